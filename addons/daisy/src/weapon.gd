@tool
@icon("../icons/weapon.svg")
class_name DaisyWeapon
extends Resource
## Something to attack with. List it in an NPC's [member NPCEntity.weapons].
##
## NPCs may share one: each has its own ammunition and cooldown. There are presets in
## [code]addons/daisy/weapons[/code].

enum Type {
	MELEE,  ## Hits its target if that is still in reach and in front after the wind-up.
	RANGED,  ## Hits the first thing on a straight line, at once.
	THROWN,  ## Flies in an arc, and explodes after its fuse.
}

const _Checks := preload("checks.gd")

## What an order calls it. An order may also name its type, such as [code]&"melee"[/code].
@export var name := &"":
	set(value):
		name = value
		emit_changed()
## How it reaches its target.
@export var type := Type.RANGED:
	set(value):
		if _Checks.accepts(self, &"type", value, 0.0, Type.size() - 1):
			type = value
			notify_property_list_changed()
			emit_changed()
## Of one blow or shot, or at the middle of a blast.
@export_range(0.0, 200.0, 0.5, "or_greater") var damage := 10.0:
	set(value):
		if _Checks.accepts(self, &"damage", value):
			damage = value
## It is not used on a nearer target.
@export_range(0.0, 50.0, 0.1, "or_greater", "suffix:m") var min_range := 0.0:
	set(value):
		if _Checks.accepts(self, &"min_range", value):
			min_range = value
			emit_changed()
## Nor on a farther one, and a shot ends here.
@export_range(0.1, 200.0, 0.1, "or_greater", "suffix:m") var max_range := 25.0:
	set(value):
		if _Checks.accepts(self, &"max_range", value, 0.1, 10000.0):
			max_range = value
			emit_changed()
## Off if the game makes its own projectiles or hit boxes from [signal NPCEntity.attack_struck].
@export var resolves_hits := true
## What stops it besides the world's [member DaisyWorld.occlusion_mask], such as glass.
@export_flags_3d_physics var also_blocked_by := 0

@export_group("Timing")
## The warning that comes before each attack.
@export_range(0.05, 3.0, 0.01, "or_greater", "suffix:s") var wind_up := 0.5:
	set(value):
		if _Checks.accepts(self, &"wind_up", value, 0.05):
			wind_up = value
## Damage during the wind-up calls the attack off.
@export var is_interruptible := false
## Blows, shots or throws after one wind-up.
@export_range(1, 20, 1, "or_greater") var burst := 1:
	set(value):
		if _Checks.accepts(self, &"burst", value, 1.0):
			burst = value
## Between two of them.
@export_range(0.02, 1.0, 0.01, "or_greater", "suffix:s") var burst_interval := 0.1:
	set(value):
		if _Checks.accepts(self, &"burst_interval", value, 0.01):
			burst_interval = value
## From the last of them to the next wind-up.
@export_range(0.0, 20.0, 0.05, "or_greater", "suffix:s") var cooldown := 1.0:
	set(value):
		if _Checks.accepts(self, &"cooldown", value):
			cooldown = value

@export_group("Ammunition")
## Rounds between two reloads. 0 if it needs none.
@export_range(0, 200, 1, "or_greater") var magazine := 0:
	set(value):
		if _Checks.accepts(self, &"magazine", value):
			magazine = value
## Rounds to reload with. -1 for no end.
@export_range(-1, 500, 1, "or_greater") var spare_ammo := -1:
	set(value):
		if _Checks.accepts(self, &"spare_ammo", value, -1.0):
			spare_ammo = value
## It takes the place of a shorter cooldown.
@export_range(0.0, 10.0, 0.05, "or_greater", "suffix:s") var reload_time := 2.0:
	set(value):
		if _Checks.accepts(self, &"reload_time", value):
			reload_time = value

@export_group("Aim")
## Scales the difficulty's reaction time.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:×") var reaction_time := 1.0:
	set(value):
		if _Checks.accepts(self, &"reaction_time", value):
			reaction_time = value
## Scales the difficulty's accuracy.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:×") var accuracy := 1.0:
	set(value):
		if _Checks.accepts(self, &"accuracy", value):
			accuracy = value
## Scales the difficulty's aim sway.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:×") var sway := 1.0:
	set(value):
		if _Checks.accepts(self, &"sway", value):
			sway = value

@export_group("Blast")
## Damage falls evenly to nothing here. Walls shield, and allies take none.
@export_range(0.5, 20.0, 0.1, "or_greater", "suffix:m") var blast_radius := 4.0:
	set(value):
		if _Checks.accepts(self, &"blast_radius", value, 0.1, 1000.0):
			blast_radius = value
			emit_changed()
## From landing to exploding.
@export_range(0.0, 10.0, 0.05, "or_greater", "suffix:s") var fuse := 1.5:
	set(value):
		if _Checks.accepts(self, &"fuse", value):
			fuse = value

@export_group("Sound")
## What NPCs hear of an attack, or of its blast. Empty for nothing.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "gunshot,explosion,noise") var sound := &"gunshot"
## 0 uses [member DaisyWorld.sound_radii], or 10 m for a kind that is not there.
@export_range(0.0, 200.0, 0.5, "or_greater", "suffix:m") var sound_radius := 0.0:
	set(value):
		if _Checks.accepts(self, &"sound_radius", value):
			sound_radius = value


func _validate_property(property: Dictionary) -> void:
	var is_for_blasts: bool = property.name in ["blast_radius", "fuse"]
	var is_for_aiming: bool = property.name in ["accuracy", "sway"]
	if (is_for_blasts and type != Type.THROWN) or (is_for_aiming and type == Type.MELEE):
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _to_string() -> String:
	return name if name else _type_name()


func _type_name() -> StringName:
	return [&"melee", &"ranged", &"thrown"][type]
