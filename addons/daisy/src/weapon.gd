@tool
@icon("../icons/weapon.svg")
class_name DaisyWeapon
extends Resource
## The settings of a melee, ranged, thrown or area weapon. List it in an NPC's
## [member NPCEntity.weapons].
##
## NPCs may share one weapon resource, and each still has its own ammunition and cooldown. There are
## presets in [code]addons/daisy/weapons[/code].

## The ways in which a weapon reaches its target.
enum Type {
	## The weapon hits its target if, after the wind-up, that is still in reach and within 60 degrees
	## of the way that the NPC faces.
	MELEE,
	RANGED,  ## The weapon hits the first thing on a straight line, at once (hitscan).
	THROWN,  ## The weapon flies in an arc, and explodes [member fuse] seconds after it lands.
	AREA,  ## The weapon hurts every hostile within [member blast_radius] of the NPC, as a stomp does.
}

const _Checks := preload("internal/runtime/checks.gd")
const _Schema := preload("internal/protocol/schema.gd")
## The types of weapon for which the inspector shows a setting, unless that is all of them.
const _TYPES_BY_SETTING := {
	"blast_radius": [Type.THROWN, Type.AREA],
	"fuse": [Type.THROWN],
	"accuracy": [Type.RANGED, Type.THROWN],
	"sway": [Type.RANGED, Type.THROWN],
}

#region Generated settings. Edit daisy.protocol, then run `python3 run.py generate`.
## The name by which an order asks for this weapon. An order may also name its type, such as
## [code]&"melee"[/code].
@export var name := &"":
	set(value):
		name = value
		_note_setting_change(&"name")
## How the weapon reaches its target.
@export var type := Type.RANGED:
	set(value):
		if _Checks.accepts(self, &"type", value, 0.0, 3.0):
			type = value
			_note_setting_change(&"type")
## Hit points that one melee strike or shot takes, or that a blast takes at its centre.
@export_range(0.0, 200.0, 0.5, "or_greater") var damage := 10.0:
	set(value):
		if _Checks.accepts(self, &"damage", value):
			damage = value
## The weapon is not used on a target that is nearer than this many metres.
@export_range(0.0, 50.0, 0.1, "or_greater", "suffix:m") var min_range := 0.0:
	set(value):
		if _Checks.accepts(self, &"min_range", value):
			min_range = value
			_note_setting_change(&"min_range")
## The weapon is not used on a target that is farther than this many metres. A shot ends at this
## distance.
@export_range(0.1, 200.0, 0.1, "or_greater", "suffix:m") var max_range := 25.0:
	set(value):
		if _Checks.accepts(self, &"max_range", value, 0.1, 10000.0):
			max_range = value
			_note_setting_change(&"max_range")
## Whether Daisy works out what an attack hits. Switch it off if the game makes its own projectiles
## or hit boxes from [signal NPCEntity.attack_struck].
@export var resolves_hits := true
## The physics layers that stop an attack besides those in [member DaisyWorld.occlusion_mask], such
## as a layer for glass.
@export_flags_3d_physics var also_blocked_by := 0

@export_group("Timing")
## Seconds from the start of an attack to its first strike, which give the player warning.
@export_range(0.05, 3.0, 0.01, "or_greater", "suffix:s") var wind_up := 0.5:
	set(value):
		if _Checks.accepts(self, &"wind_up", value, 0.05):
			wind_up = value
## Whether the weapon strikes on the cue of the attack's animation, in place of after
## [member wind_up]. The NPC needs a [DaisyAnimator], and the clip a marker or a call of
## [method DaisyAnimator.strike].
@export var strikes_on_cue := false
## With [member strikes_on_cue], the seconds after which the weapon strikes although no cue has
## come.
@export_range(0.05, 10.0, 0.05, "or_greater", "suffix:s") var cue_timeout := 2.0:
	set(value):
		if _Checks.accepts(self, &"cue_timeout", value, 0.05):
			cue_timeout = value
## Whether an NPC that is hurt during the wind-up calls the attack off.
@export var is_interruptible := false
## Number of melee strikes, shots or throws after one wind-up.
@export_range(1, 20, 1, "or_greater") var burst := 1:
	set(value):
		if _Checks.accepts(self, &"burst", value, 1.0):
			burst = value
## Seconds between two melee strikes, shots or throws of one burst.
@export_range(0.02, 1.0, 0.01, "or_greater", "suffix:s") var burst_interval := 0.1:
	set(value):
		if _Checks.accepts(self, &"burst_interval", value, 0.01):
			burst_interval = value
## Seconds from the end of a burst to the next wind-up.
@export_range(0.0, 20.0, 0.05, "or_greater", "suffix:s") var cooldown := 1.0:
	set(value):
		if _Checks.accepts(self, &"cooldown", value):
			cooldown = value

@export_group("Ammunition")
## Number of rounds between two reloads. With 0 the weapon needs no ammunition.
@export_range(0, 200, 1, "or_greater") var magazine := 0:
	set(value):
		if _Checks.accepts(self, &"magazine", value):
			magazine = value
## Number of rounds that the NPC has to reload with. With -1 they never run out.
@export_range(-1, 500, 1, "or_greater") var spare_ammo := -1:
	set(value):
		if _Checks.accepts(self, &"spare_ammo", value, -1.0):
			spare_ammo = value
## Seconds that a reload takes. If [member cooldown] is shorter, the reload takes its place.
@export_range(0.0, 10.0, 0.05, "or_greater", "suffix:s") var reload_time := 2.0:
	set(value):
		if _Checks.accepts(self, &"reload_time", value):
			reload_time = value

@export_group("Aim")
## Multiplies [member DaisyDifficulty.reaction_time] for this weapon.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:×") var reaction_time := 1.0:
	set(value):
		if _Checks.accepts(self, &"reaction_time", value):
			reaction_time = value
## Multiplies the accuracy that the [DaisyDifficulty] gives, for this weapon.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:×") var accuracy := 1.0:
	set(value):
		if _Checks.accepts(self, &"accuracy", value):
			accuracy = value
## Multiplies [member DaisyDifficulty.aim_sway] for this weapon.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:×") var sway := 1.0:
	set(value):
		if _Checks.accepts(self, &"sway", value):
			sway = value

@export_group("Blast")
## Metres from a blast at which its damage has fallen evenly to nothing. Walls shield from a blast,
## and allies take no damage.
@export_range(0.5, 20.0, 0.1, "or_greater", "suffix:m") var blast_radius := 4.0:
	set(value):
		if _Checks.accepts(self, &"blast_radius", value, 0.1, 1000.0):
			blast_radius = value
			_note_setting_change(&"blast_radius")
## Seconds from when a thrown weapon lands to when it explodes.
@export_range(0.0, 10.0, 0.05, "or_greater", "suffix:s") var fuse := 1.5:
	set(value):
		if _Checks.accepts(self, &"fuse", value):
			fuse = value

@export_group("Sound")
## The kind of sound that NPCs hear from an attack, or from its blast. If it is empty, they hear
## nothing.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "gunshot,explosion,noise") var sound := &"gunshot"
## Metres within which NPCs can hear the weapon. 0 uses the radius that
## [member DaisyWorld.sound_radii] lists for [member sound], or 10 m if it lists none.
@export_range(0.0, 200.0, 0.5, "or_greater", "suffix:m") var sound_radius := 0.0:
	set(value):
		if _Checks.accepts(self, &"sound_radius", value):
			sound_radius = value
#endregion


func _validate_property(property: Dictionary) -> void:
	var types: Array = _TYPES_BY_SETTING.get(property.name, [type])
	if type not in types:
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _to_string() -> String:
	return name if name else _type_name()


func _type_name() -> StringName:
	return _Schema.WEAPON_TYPE_NAMES[type]


func _note_setting_change(setting: StringName) -> void:
	if setting == &"type":
		notify_property_list_changed()
	emit_changed()
