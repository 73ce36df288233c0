@tool
@icon("../icons/health.svg")
class_name DaisyHealth
extends Node
## Hit points for the parent node: an NPC, a character with a [DaisyTarget], or a destructible
## object.
##
## This node is optional. A game that keeps its own hit points gives the victim a
## [code]daisy_hit(attack)[/code] method, or connects to [signal NPCEntity.attack_hit].

## Emitted when [method take_damage] has taken [param amount] hit points. [param source] is the
## attacker, and may be null.
signal damaged(amount: float, source: Node)
## Emitted when the hit points reach 0 while [member can_be_downed] is true.
signal downed
## Emitted when the hit points reach 0 while [member can_be_downed] is false.
signal died
## Emitted when a downed or dead character has been revived.
signal revived

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _NodeKinds := preload("internal/setup/node_kinds.gd")

## Hit points at full health, which the character starts with. Changing this scales [member points]
## in proportion.
@export_range(1.0, 1000.0, 1.0, "or_greater") var max_points := 100.0:
	set(value):
		if _Checks.accepts(self, &"max_points", value, 0.001):
			max_points = value
## If true, hits take no hit points. An NPC still perceives them.
@export var invulnerable := false

@export_group("Downed")
## If true, the character is downed at 0 hit points and does not die. A downed NPC is unconscious
## until it is revived.
@export var can_be_downed := false
## A downed character is revived by a living ally with a [DaisyTarget] who stays within this many
## metres for [member revive_time]. With 0, only [method revive] revives it.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m") var revive_radius := 1.8:
	set(value):
		if _Checks.accepts(self, &"revive_radius", value):
			revive_radius = value
## Seconds for which an ally must stay within [member revive_radius] to revive the downed character.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:s") var revive_time := 2.0:
	set(value):
		if _Checks.accepts(self, &"revive_time", value):
			revive_time = value
## The share of [member max_points] that a downed character has after it is revived.
@export_range(0.01, 1.0, 0.01) var revive_share := 0.5:
	set(value):
		if _Checks.accepts(self, &"revive_share", value, 0.001, 1.0):
			revive_share = value

@export_group("Multiplayer")
## Whether, in a multiplayer game, the authority sends these hit points to the other peers, which
## then cannot change them. It does not if the character's own Replicate is off.
@export var replicate := true:
	set(value):
		replicate = value
		if _Core.current and is_inside_tree():
			_Core.current.network.note_health(self)

## The hit points that are left. Raise this to heal. At 0 the character dies or is downed, and only
## [method revive] raises the value again.
var points: float:
	get:
		return _share * max_points
	set(value):
		if _Checks.accepts(self, &"points", value, -1e30) and _share > 0.0 and _can_change():
			_set_share(clampf(value / max_points, 0.0, 1.0))
			if _share == 0.0:
				_fall()
## Whether the character is downed, which it is from [signal downed] until [signal revived].
## Read-only.
var is_downed: bool:
	get:
		return _is_downed
	set(_value):
		_Checks.refuse_write(self, "is_downed", "take_damage() or revive()")

var _share := 1.0
var _is_downed := false
var _helped_for := 0.0
var _has_warned := false


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.combat.set_health(self, what == NOTIFICATION_ENTER_TREE)
		if what == NOTIFICATION_ENTER_TREE:
			_Core.current.network.note_health(self)
	if what == NOTIFICATION_READY and not Engine.is_editor_hint():
		_Checks.repeat_warnings(self)


func _get_configuration_warnings() -> PackedStringArray:
	var character := get_parent()
	var is_body := _Core.Mover.Colliders.is_character
	while character and not (_NodeKinds.of(character) == &"NPCEntity" or is_body.call(character)):
		character = character.get_parent()
	var is_outermost := character == null or character == get_parent()
	if _Core.Mover.Spatial.is_placed(get_parent()):
		if is_outermost or _NodeKinds.of(get_parent()) == &"DaisyTarget":
			return []
	return ["Nothing can hit this. Put it right under a character's body, or under its NPCEntity."]


# The source has no type, so that a subclass may go on declaring it a Node3D.
## Subtracts [param amount] from [member points], and lets an NPC perceive the damage from
## [param source]. If [param lethal] is false, a hundredth of [member max_points] is left.
func take_damage(amount: float, source = null, lethal := true) -> void:
	if not amount >= 0.0:
		push_error("Daisy: damage to %s must be 0 or more, not %s." % [get_parent(), amount])
		return
	if _share == 0.0 or not _can_change():
		return
	var character := _character()
	if character and character.has_method(&"perceive_damage"):
		character.perceive_damage(amount, source)
	var lost := minf(amount, points - (0.0 if lethal else max_points / 100.0))
	if lost > 0.0 and not invulnerable:
		_set_share(0.0 if lost >= points - 1e-6 else _share - lost / max_points)
		damaged.emit(lost, source)
		if _share == 0.0:
			_fall()


## Revives the character: a downed one with [member revive_share] of its hit points, and a dead one
## with all of them. [method NPCEntity.revive] and clearing [member DaisyTarget.is_dead] do the
## same.
func revive() -> void:
	if _share > 0.0 or not _can_change():
		return
	_set_share(revive_share if _is_downed else 1.0)
	_get_up()


func _can_change() -> bool:
	if not (_Core.current and _Core.current.network.is_following(self)):
		return true
	if not _has_warned:
		_has_warned = true
		var fix := "Change them there, or switch off Replicate on its DaisyHealth."
		var whose := get_parent().name
		push_warning("Daisy: the multiplayer authority owns %s's hit points. %s" % [whose, fix])
	return false


## On a client, takes the authority's hit points, and emits what the authority has emitted.
func _follow_authority(share: float, downs: bool, lost := 0.0, source: Node = null) -> void:
	var was_down := _share == 0.0
	_set_share(share)
	if lost > 0.0:
		damaged.emit(lost, source)
	if share == 0.0 and not was_down:
		_fall(downs)
	elif share > 0.0 and was_down:
		_get_up()
	elif share == 0.0:
		_is_downed = downs


func _member() -> _Core.Member:
	if _Core.current == null or not is_inside_tree():
		return null
	var member := _Core.current.senses.bodies.member_of(get_parent()) as _Core.Member
	return member if member and get_parent() in [member.node, member.body] else null


## Returns the NPCEntity or DaisyTarget that these hit points belong to, or null.
func _character() -> Node:
	var member := _member()
	return member.node if member else null


func _set_share(share: float) -> void:
	_share = share
	if _character():
		_character().apparent_health = share


func _get_up() -> void:
	_is_downed = false
	var character := _character()
	if character and character.has_method(&"revive"):
		character.revive()
	elif character:
		character.is_dead = false
	revived.emit()


func _fall(downs := can_be_downed) -> void:
	_is_downed = downs
	_lay_down()
	(downed if _is_downed else died).emit()


func _lay_down() -> void:
	_helped_for = 0.0
	var character := _character()
	if character and character.has_method(&"die"):
		character.call(&"knock_out" if _is_downed else &"die")
	elif character:
		character.is_dead = true
	if _is_downed and character:
		_Core.current.combat.downed[self] = true


## Runs on each tick while the character is downed, and lets allies revive it.
func _advance(delta: float) -> void:
	var member := _member()
	if (
		member == null
		or member.condition == _Core.Member.Condition.DEAD and member is _Core.NpcRecord
	):
		_is_downed = false
		return
	var is_helped := false
	for other: _Core.Member in _Core.current.combat.players_near(member.node, revive_radius):
		var world: Node = _Core.current.senses.scenery.world
		if world.get_relation(other.node.faction, member.node.faction) == DaisyRelation.ALLIED:
			is_helped = revive_radius > 0.0
	_helped_for = _helped_for + delta if is_helped else 0.0
	if is_helped and _helped_for >= revive_time:
		revive()


func _save() -> Array:
	return [_share, _is_downed]


func _restore_saved_state(saved: Array) -> void:
	var was_down := _share == 0.0
	_set_share(saved[0])
	_is_downed = saved[1] and _share == 0.0
	var character := _character()
	if _share == 0.0:
		_lay_down()
	elif was_down and character and not character.has_method(&"die"):
		character.is_dead = false
	if was_down != (_share == 0.0):
		(revived if was_down else downed if _is_downed else died).emit()
