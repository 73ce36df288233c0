# gdlint: disable=max-public-methods
# Generated from ../npc_entity.gd. Do not edit it: run `python3 run.py generate`.
@tool
@icon("../../icons/2d/npc_entity.svg")
class_name NPCEntity2D
extends Node2D
## A character that carries out orders and notices what its senses allow.
##
## The node's origin is at the feet, and the NPC looks along its own +X. Under a [CharacterBody2D]
## or a [RigidBody2D] it drives that body. Anywhere else it moves itself and its children. Points
## and velocities are in pixels. Settings are in metres, of which each has as many pixels as the
## project setting [code]daisy/pixels_per_metre[/code] says.
## [br][br]
## Signals are queued until Daisy's next physics tick, so a handler may give an order or
## [method Node.queue_free] the NPC.

@warning_ignore_start("unused_signal")  # the ledger emits them

## Emitted when the NPC accepts an order. Exactly one of [signal order_completed],
## [signal order_stuck] and [signal order_cancelled] follows.
signal order_started(order: DaisyOrder)
## Emitted when the NPC has carried out [param order].
signal order_completed(order: DaisyOrder)
## Emitted when [param order] cannot be carried out, with a [param reason] such as
## [code]&"no_path"[/code] or [code]&"blocked"[/code]. The NPC stands still, and can take a new
## order at once.
signal order_stuck(order: DaisyOrder, reason: StringName)
## Emitted when [param order] was cancelled or replaced, or the NPC died, was knocked out or left
## the tree. [member DaisyOrder.reason] says which.
signal order_cancelled(order: DaisyOrder)
## Emitted when the NPC is making no progress and looks for another route. The order goes on.
signal order_repathed(order: DaisyOrder)
## Emitted when the NPC stands at the start of a navigation link. While this signal is connected,
## the NPC waits there for [method finish_link].
signal link_reached(link: DaisyLink)
## Emitted when the NPC has come to the far end of a navigation link, whether it walked, leapt or
## was moved there by the game. It is not emitted for a link that was refused or left part way.
signal link_crossed(link: DaisyLink)
## Emitted when the NPC is in reach of the target of a [method DaisyOrder.interact] order, faces it,
## and has begun to work.
signal interaction_started(order: DaisyOrder)
## Emitted when the NPC begins the wind-up of an attack, which lasts [member DaisyWeapon.wind_up].
## Use this to show the player what is coming.
signal attack_started(attack: DaisyAttack)
## Emitted when a wind-up that [signal attack_started] announced ends without a strike.
signal attack_cancelled(attack: DaisyAttack)
## Emitted for each melee strike, shot or throw that the NPC makes, whether or not it hits.
signal attack_struck(attack: DaisyAttack)
## Emitted when a weapon that the NPC threw explodes at [member DaisyAttack.position].
signal attack_exploded(attack: DaisyAttack)
## Emitted when one of the NPC's attacks hits [member DaisyAttack.victim].
signal attack_hit(attack: DaisyAttack)
## Emitted when the NPC begins to reload [param weapon], which is then out of use for
## [member DaisyWeapon.reload_time].
signal reload_started(weapon: DaisyWeapon)
## Emitted when the NPC is hurt by an [param amount] above 0, through [method perceive_damage], an
## attack or a [DaisyHealth].
signal damage_perceived(amount: float)
## Emitted when the NPC's [DaisyAnimator] begins an [param animation] for the word
## [code]animate[/code] or for [method DaisyAnimator.play].
signal animate_started(animation: String)
## Emitted when an [param animation] that [signal animate_started] announced has ended or was
## stopped.
signal animate_ended(animation: String)
## Emitted when [method die] is called on an NPC that was not dead.
signal died
## Emitted when [method knock_out] is called on an NPC that was conscious.
signal knocked_out
## Emitted when the NPC regains consciousness after [method knock_out].
signal woke
## Emitted when the NPC perceives something new, becomes certain of something, or perceives it again
## after a gap. [param entry] says what it now knows.
signal noticed(entry: DaisyKnowledge)
## Emitted when a character that the NPC had noticed is out of sight. [param entry] holds the last
## known position.
signal lost_sight(entry: DaisyKnowledge)
## Emitted when the NPC forgets a knowledge entry, because its [member DaisyKnowledge.confidence]
## has fallen to 0.
signal forgot(entry: DaisyKnowledge)
## Emitted when the NPC has reported a knowledge entry to its squad, or shouted about it. See
## [member DaisyProfile.report_mode].
signal reported(entry: DaisyKnowledge)
## Emitted when the NPC's alert level, [member awareness], changes to [param level].
signal awareness_changed(level: Awareness)
## Emitted when the NPC's level of detail, [member tier], changes. Use this to scale the NPC's
## animation and effects.
signal tier_changed(tier: Tier)
## Emitted when the NPC's behaviour makes a choice, such as a new state or target.
signal decided(decision: DaisyDecision)
## Emitted when [member activity], the name of what the NPC's behaviour is doing, changes.
signal activity_changed(activity: String)
## Emitted when the NPC's behaviour or Python script calls [code]announce[/code], with that call's
## name and value.
signal announced(what: StringName, value: Variant)
## Emitted when the NPC's behaviour speaks with the word [code]say[/code]. Show [param line] as a
## subtitle, or play a recording of it.
signal said(line: String)
## Emitted when the NPC's Python script or behaviour has raised an exception or could not be loaded,
## and has stopped. [param message] names the file and line.
signal script_failed(message: String)

enum {
	STATE_IDLE,  ## The NPC has had no order, or its last order was cancelled.
	STATE_EXECUTING,  ## The NPC is carrying out [member current_order].
	STATE_DONE,  ## The NPC's last order was completed.
	STATE_STUCK,  ## The NPC's last order could not be carried out.
}
enum {
	## Daisy moves and turns the NPC's body.
	DRIVE_AUTO,
	## The game moves and turns the NPC's body, following [member desired_velocity] and
	## [member desired_facing].
	DRIVE_MANUAL,
}
## The alert levels of an NPC, from the calmest up.
enum Awareness {
	UNAWARE,  ## Nothing has alarmed the NPC lately.
	SUSPICIOUS,  ## The NPC has glimpsed or heard something.
	ALERT,  ## The NPC has heard a shot, found an ally's body, or been told of a hostile.
	COMBAT,  ## The NPC is certain of a hostile, or has been attacked.
}
## The levels of detail of an NPC, from the finest down. [DaisyDetail] has their settings.
enum Tier {
	## The NPC is pinned by [member importance] or chosen in the debugger. It has full detail, and
	## reports its position and thinks on every tick.
	INSPECTED,
	## The NPC is near a viewer (the current camera or a [DaisyViewer2D]), is important, or is
	## fighting a player. It has physics, avoidance and full senses.
	HIGH,
	## The NPC is on screen within [member DaisyDetail.medium_distance]. It looks and thinks less
	## often.
	MEDIUM,
	## The NPC is on screen within [member DaisyDetail.low_distance]. It glides along its route,
	## without physics or avoidance.
	LOW,
	## The NPC is off screen or very far away. It advances along its route in long jumps.
	MINIMAL,
}
## The ways in which an NPC's level of detail can be chosen.
enum Importance {
	## The NPC's level of detail depends on its distance from the viewers, and on whether it is on
	## screen.
	NORMAL,
	## The NPC is always in the tier [constant HIGH].
	IMPORTANT,
	## The NPC is always in the tier [constant INSPECTED].
	PINNED,
}

const _Checks := preload("../internal/runtime/checks.gd")
const _Controls := preload("../internal/runtime/npc_controls.gd")
const _Condition := _Core.Member.Condition
const _Core := preload("../internal/runtime/core.gd")
const _DEFAULT_PROFILE := preload("../../profiles/light_infantry.tres")
const _Editing := preload("../../editor/npc_editing.gd")
const _Lifecycle := preload("../internal/runtime/npc_lifecycle.gd")
const _Pixels := preload("../internal/engine/2d/pixels.gd")
const _ScriptProperties := preload("../internal/scripting/script_properties.gd")
const _ShownWarnings := preload("../internal/setup/shown_warnings.gd")
const _TraitSync := preload("../internal/perception/trait_sync.gd")
const _WeaponAccess := preload("../internal/combat/weapon_access.gd")

## The NPC's speeds, size and senses. There are presets in [code]addons/daisy/profiles[/code]. In a
## running game, changing a setting through this property changes this NPC alone.
@export var profile: DaisyProfile:
	get:
		# The profile is copied on first use, so a crowd shares one until then.
		if not _owns_profile:
			_use_profile(_Editing.own_profile(_record.profile), true)
		return _record.profile
	set(value):
		if value == _record.profile:
			return
		# The value is another NPC's own copy, which that NPC may change.
		if value and value._source:
			_use_profile(value._personal_copy(), true)
		else:
			_use_profile(value if value else _DEFAULT_PROFILE, false)
## The side that the NPC is on. Different factions are hostile to each other, unless
## [member DaisyWorld.relations] says otherwise.
@export var faction := &"npc":
	set(value):
		faction = value
		_Lifecycle.note_traits(_record)
		if _Core.current and _record.row >= 0:
			_Core.current.combat.difficulties.assign(_record)
## The weapons that the NPC attacks with. To change them in a running game, assign a whole array. A
## weapon that the NPC already had keeps its ammunition.
@export var weapons: Array[DaisyWeapon] = []:
	set(value):
		weapons = value
		_WeaponAccess.equip(_record, value)
## The [DaisyCommander2D] that runs this NPC's behaviour and whose squad it is in. If empty, the
## nearest one above this node is used.
@export var commander: DaisyCommander2D:
	set(value):
		commander = value
		_Lifecycle.find_commander(_record)
## Path of a Python file with a subclass of [code]daisy.NPCEntity2D[/code], which changes how this
## NPC acts and what it notices. The script's [code]export()[/code] fields appear in the inspector
## under Fields.
@export_file_path("*.py") var python_script := "":
	set(value):
		if value != python_script:
			python_script = value
			_ScriptProperties.set_source(_record, _ScriptProperties.Source.SCRIPT, value)
## The node that Daisy moves. If empty, that is the parent if it is a [CharacterBody2D] or a
## [RigidBody2D], and otherwise this node. Set it to this node for an NPC that rides on its parent.
@export var body: Node2D:
	set(value):
		body = value
		_find_body()
## Whether the NPC's body turns to where it looks, as that of a tank does. If off, the body and its
## sprite stay upright. This node then turns alone, unless it is the body itself.
@export var turn_body := false:
	set(value):
		turn_body = value
		_find_body()
## Who moves the NPC's body. With Auto, Daisy does. With Manual, Daisy moves nothing, and your own
## controller follows [member desired_velocity] and [member desired_facing].
@export_enum("Auto", "Manual") var drive_mode: int = DRIVE_AUTO:
	set(value):
		if value != DRIVE_AUTO and value != DRIVE_MANUAL:
			push_error("Daisy: drive_mode must be DRIVE_AUTO or DRIVE_MANUAL, not %d." % value)
		elif value != drive_mode:
			drive_mode = value
			_record.is_manual = value == DRIVE_MANUAL
			_find_body()
## Important or Pinned keeps the NPC in full detail, however far it is from the camera or a
## [DaisyViewer2D]. Pinned also makes it think on every tick.
@export var importance := Importance.NORMAL:
	set(value):
		if _Checks.accepts(self, &"importance", value, 0.0, Importance.size() - 1):
			importance = value
			_record.importance = value as int as _Core.Member.Importance
			_Lifecycle.note_traits(_record)
			if _Core.current:
				_Core.current.tiers.note_importance(_record)

@export_group("Appearance")
## Multiplies how fast this NPC fills the detection meters of those who see it. With 0 it cannot be
## seen, alive or dead.
@export_range(0.0, 2.0, 0.05, "or_greater", "suffix:×") var visibility := 1.0:
	set(value):
		if _Checks.accepts(self, &"visibility", value):
			visibility = value
			_Lifecycle.note_traits(_record)
## The NPC's health as observers and behaviours see it, from 0 to 1. The game keeps the real hit
## points and sets this value, or a [DaisyHealth] does.
@export_range(0.0, 1.0, 0.01) var apparent_health := 1.0:
	set(value):
		if _Checks.accepts(self, &"apparent_health", value, 0.0, 1.0):
			apparent_health = value
			_Lifecycle.note_traits(_record)
## What other NPCs learn about this one by seeing it, such as [code]rank: "captain"[/code]. Each
## value is a boolean, a number or text. A knowledge entry keeps the traits as they were when this
## NPC was last seen.
@export_custom(PROPERTY_HINT_TYPE_STRING, "21:;0:") var traits := {}:
	get:
		_watch_shown_traits()
		return _shown_traits
	set(value):
		_shown_traits = value.duplicate()
		_watch_shown_traits()

@export_group("Saves and Multiplayer")
## Unique name that identifies this NPC in a save. If empty, its node path is used, which is enough
## for a node that is placed in the editor.
@export var save_id := ""
## Whether, in a multiplayer game, the authority sends this NPC's movement, state, awareness,
## attacks and spoken lines to the other peers.
@export var replicate := true:
	set(value):
		replicate = value
		if _Core.current and _record.row >= 0:
			_Core.current.network.note(_record)

## The state of the NPC's current or last order: [constant STATE_IDLE], [constant STATE_EXECUTING],
## [constant STATE_DONE] or [constant STATE_STUCK]. Read-only.
var state: int:
	get:
		return _record.state
	set(value):
		_take_replicated("state", value, "receive_order() or cancel_order()")
## The order that the NPC is carrying out, or null if it has none. Read-only.
var current_order: DaisyOrder:
	get:
		return _record.order_handle
	set(_value):
		_refuse_write("current_order", "receive_order()")
## The NPC's actual velocity in pixels per second. Read-only.
var velocity: Vector2:
	get:
		return _Pixels.of(_record.mover.actual_velocity()) if _record.mover else Vector2.ZERO
	set(value):
		_take_replicated("velocity", value, "receive_order()")
## The velocity at which the NPC wants to move after avoidance, in pixels per second. Read-only.
var desired_velocity: Vector2:
	get:
		return _Pixels.of(_record.mover.desired_velocity) if _record.mover else Vector2.ZERO
	set(_value):
		_refuse_write("desired_velocity", "receive_order()")
## The direction that the NPC wants to face, in global space. It is never zero while the NPC is in
## the tree. Read-only.
var desired_facing: Vector2:
	get:
		return _Pixels.direction_of(_record.get_desired_facing())
	set(_value):
		_refuse_write("desired_facing", "an order's facing")
## Radians that the NPC's head is turned clockwise from its front, as when a guard glances about.
## Set a head's [code]rotation[/code] to it. Read-only.
var look_angle: float:
	get:
		return (
			-deg_to_rad(_record.get_look_angle(_Core.current.roster.now)) if _record.head else 0.0
		)
	set(_value):
		_refuse_write("look_angle", "the words watch and glance")
## The direction in which the NPC looks, in global space and of length 1. It is the middle of its
## vision cone. Read-only.
var look_direction: Vector2:
	get:
		return _Pixels.direction_of(
			_record.get_look_direction(_Core.current.roster.now if _Core.current else 0.0)
		)
	set(_value):
		_refuse_write("look_direction", "the words watch and glance")
## The [member DaisyOrder.stance] of the NPC's current order, or else of its last one. Read-only.
var stance: int:
	get:
		return _record.order.get_stance() if _record.order else _record.stance
	set(value):
		_take_replicated("stance", value, "an order's stance")
## Whether the NPC is dead, which it is from [method die] until [method revive]. Read-only.
var is_dead: bool:
	get:
		return _record.condition == _Condition.DEAD
	set(_value):
		_refuse_write("is_dead", "die() or revive()")
## Whether the NPC is unconscious, which it is from [method knock_out] until it wakes or dies.
## Read-only.
var is_unconscious: bool:
	get:
		return _record.condition == _Condition.UNCONSCIOUS
	set(_value):
		_refuse_write("is_unconscious", "knock_out() or revive()")
## The NPC's alert level, which rises with what it perceives and falls with time. Read-only.
var awareness: Awareness:
	get:
		return _record.awareness as Awareness
	set(value):
		_take_replicated(
			"awareness", value, "perceive_sight(), perceive_hearing() or perceive_damage()"
		)
## The NPC's level of detail, as set out in [DaisyDetail]. In a scene with no viewer (the current
## camera or a [DaisyViewer2D]), NPCs are in the tier [constant HIGH]. Read-only.
var tier: Tier:
	get:
		return _record.tier as int as Tier
	set(_value):
		_refuse_write("tier", "importance, or forced_tier in a DaisyDetail")
## The named values that game code shares with the NPC's behaviour.
var blackboard: DaisyBlackboard:
	get:
		return _record.get_script_state().board
	set(_value):
		_Checks.refuse_write(self, "blackboard", "its set_value()")
## What the NPC's behaviour is doing: the names of the running states, options, steps and action,
## outermost first, as in [code]"Search/move_to"[/code]. Read-only.
var activity: String:
	get:
		return _record.script_state.activity if _record.script_state else ""
	set(value):
		_take_replicated("activity", value, "send_event() or the blackboard")
## The difficulty that applies to the NPC, or null for the normal preset. Read-only.
var difficulty: DaisyDifficulty:
	get:
		return _record.difficulty
	set(_value):
		_refuse_write("difficulty", "that of a DaisyEncounter2D or the DaisyWorld")
## Whether game code has taken the NPC from its [DaisyCommander2D], by giving it an order or by
## [method suspend_commander]. The Commander's orders are refused meanwhile. Read-only.
var is_borrowed: bool:
	get:
		return _record.is_borrowed()
	set(_value):
		_refuse_write("is_borrowed", "suspend_commander() or resume_commander()")

# The record is not made in _init(), because a subclass can override that without calling it.
var _record := _make_record()
var _front_angle := 0.0  # radians from its +X to its front, if no node turns with it
var _owns_profile := false
var _shown_traits := {}


# Notifications still arrive when a subclass overrides this, unlike _ready() and similar methods.
func _notification(what: int) -> void:
	if what == NOTIFICATION_VISIBILITY_CHANGED and _record.is_down():
		_Lifecycle.note_traits(_record)
	elif _record:
		_Lifecycle.notify(_record, what)


func _get_property_list() -> Array[Dictionary]:
	return _ScriptProperties.list_properties(_record)


func _get(property: StringName) -> Variant:
	return _ScriptProperties.get_property(_record, property)


func _set(property: StringName, value: Variant) -> bool:
	return _ScriptProperties.set_property(_record, property, value)


func _property_can_revert(property: StringName) -> bool:
	return property.begins_with(_ScriptProperties.PREFIX)


func _property_get_revert(property: StringName) -> Variant:
	return _ScriptProperties.default_of(_record, property)


func _get_configuration_warnings() -> PackedStringArray:
	return (
		_Editing.warnings(self, _chosen_body(), _record.profile)
		+ _ShownWarnings.of(self)
		+ _ScriptProperties.warnings(_record)
	)


## Starts [param order] in place of the current order, and returns it. An order that was given
## before is copied, and the copy is returned. An NPC that is out of the tree starts once it enters.
## [br][br]
## A dead or unconscious NPC refuses every order. An invalid order is refused with an error, and the
## current order goes on.
func receive_order(order: DaisyOrder) -> DaisyOrder:
	return _Controls.receive_order(_record, order)


## Cancels the current order. If [param order] is given, this does nothing unless that is still the
## current order.
func cancel_order(order: DaisyOrder = null) -> void:
	_Controls.end(_record, order, DaisyOrder.CANCELLED, &"cancelled")


## Ends the current order as completed. If [param order] is given, this does nothing unless that is
## still the current order.
func complete_order(order: DaisyOrder = null) -> void:
	_Controls.end(_record, order, DaisyOrder.COMPLETED, &"")


## Ends the current order as stuck, with a [param reason] of the game's own. If [param order] is
## given, this does nothing unless that is still the current order.
func report_stuck(reason: StringName, order: DaisyOrder = null) -> void:
	_Controls.end(_record, order, DaisyOrder.STUCK, reason)


## Takes the NPC from its [DaisyCommander2D] until [method resume_commander], as for a cutscene, and
## cancels the Commander's order. The NPC goes on sensing and reporting. An order from game code has
## the same effect for as long as it lasts.
func suspend_commander() -> void:
	_Controls.suspend_commander(_record, true)


## Hands the NPC back to its [DaisyCommander2D] after [method suspend_commander]. The behaviour
## restarts once any order from game code has ended.
func resume_commander() -> void:
	_Controls.suspend_commander(_record, false)


## Sets a field that [member python_script] exports, as the inspector does under Fields. Null
## restores the default.
func set_field(field: String, value: Variant) -> void:
	_ScriptProperties.set_property(_record, _ScriptProperties.PREFIX + field, value)


## Returns the value that the inspector or [method set_field] has given to a field of
## [member python_script]. In a running game, returns null for a field that neither has set.
func get_field(field: String) -> Variant:
	return _ScriptProperties.get_property(_record, _ScriptProperties.PREFIX + field)


## Sends a named event to the NPC. Its behaviour can react through a transition or the
## [code]received[/code] condition, and its script through [code]on_event[/code]. Events are handled
## one by one, in the order in which they were sent.
func send_event(event: StringName) -> void:
	_ScriptProperties.send_event(_record, event)


## Returns the last 16 choices that the NPC's behaviour has made, oldest first.
func get_decisions() -> Array[DaisyDecision]:
	return _record.get_script_state().get_decisions()


## Returns one line on why the NPC has its order, and below it an indented list of what holds it up
## and which alternatives lost. Call this with [code]await[/code]. The text is for people to read,
## and its wording may change.
func explain() -> String:
	return await _Controls.why(_record, "order", "")


## Returns a few sentences on why the NPC does or does not notice [param character], which may also
## be a suspicious object. Call this with [code]await[/code]. The text is for people to read, and
## its wording may change.
func explain_noticing(character: Node2D) -> String:
	return await _Controls.explain_noticing(_record, character)


## Returns a few sentences on why the NPC did or did not hear the last sound of that [param kind],
## or of any kind if that is empty. Call this with [code]await[/code].
func explain_hearing(kind := &"") -> String:
	return await _Controls.why(_record, "hearing", kind)


## Returns a few sentences on why the NPC does or does not perceive the nearest stimuli of one of
## the game's own senses. Call this with [code]await[/code].
func explain_sense(sense: StringName) -> String:
	return await _Controls.why(_record, "sense", sense)


## Precomputes the path from each of [param stops] to the next while there is time to spare. Later
## orders along those paths need no search, for any NPC with the same size of body. A change to the
## navmesh discards the paths.
func prepare_route(stops: PackedVector2Array) -> void:
	_Controls.prepare_route(_record, Array(stops).map(_Checks.to_point))


## Lets an NPC that waits after [signal link_reached] go on. If [param ok] is true, the NPC
## continues from the link's far end if the game has moved it there, and otherwise crosses by
## itself. If false, it looks for a route without that link.
func finish_link(ok := true) -> void:
	if _record.mover:
		_Core.current.motion.crossings.finish(_record.mover, ok)


## Makes the NPC see [param source] for certain at its present position, whatever lies in between.
func perceive_sight(source: Node2D) -> void:
	_Controls.perceive_sight(_record, source)


## Makes the NPC hear a sound of that [param kind] at exactly [param place], however far away that
## is.
func perceive_hearing(place: Vector2, kind: StringName = &"noise") -> void:
	_Controls.perceive_hearing(_record, place, kind)


## Tells the NPC that it has been hurt by [param amount]. This interrupts an interaction or an
## interruptible wind-up, and gives the NPC a knowledge entry with the direction of [param source].
## It takes no hit points, which the game or a [DaisyHealth] keeps.
func perceive_damage(amount: float, source: Node2D = null) -> void:
	_Controls.perceive_damage(_record, amount, source)


## Makes the NPC report all that it has noticed itself to its [DaisyCommander2D] and squad, at once
## and at any distance.
func report() -> void:
	_Controls.report(_record)


## Returns every knowledge entry that the NPC remembers, oldest first.
func get_knowledge() -> Array[DaisyKnowledge]:
	var none: Array[DaisyKnowledge] = []
	return _Core.current.senses.knowledge_cache.knowledge_of(_record) if _Core.current else none


## Returns the NPC's latest knowledge entry about [param character], or null if it has none.
func get_knowledge_of(character: Node2D) -> DaisyKnowledge:
	return (
		_Core.current.senses.knowledge_cache.latest_about(_record, character)
		if _Core.current
		else null
	)


## Returns the level of the NPC's detection meter for [param character], from 0 to 1. The meter
## fills while the character is in sight, and at 1 the NPC is certain of it.
func get_detection(character: Node2D) -> float:
	return (
		_Core.current.senses.knowledge_cache.gauge(_record, character).x if _Core.current else 0.0
	)


## Returns the share of the body of [param character] that is in the NPC's view, from 0 to 1,
## whether or not the NPC has noticed it.
func get_view(character: Node2D) -> float:
	return (
		_Core.current.senses.knowledge_cache.gauge(_record, character).y if _Core.current else 0.0
	)


## Returns the rounds in the magazine of the NPC's first weapon whose name or type is
## [param weapon], or of its first weapon if that is empty. Returns -1 for a weapon that needs no
## ammunition.
func get_ammo(weapon := &"") -> int:
	var arm := _WeaponAccess.arm_of(_record, weapon)
	return 0 if arm == null else arm.loaded if arm.weapon.magazine > 0 else -1


## Returns the rounds that the NPC has left to reload a weapon with, or -1 if they are unlimited.
## [param weapon] is a name or a type, as for [method get_ammo].
func get_spare_ammo(weapon := &"") -> int:
	var arm := _WeaponAccess.arm_of(_record, weapon)
	return arm.spare if arm else 0


## Adds [param rounds] to a weapon's spare ammunition, or takes some away if the number is negative.
## Unlimited ammunition stays unlimited. [param weapon] is a name or a type, as for
## [method get_ammo].
func add_ammo(rounds: int, weapon := &"") -> void:
	_WeaponAccess.add_ammo(_record, rounds, weapon)


## Moves the NPC to [param place] at once, unless a viewer (the current camera or a [DaisyViewer2D])
## could see it leave or arrive. Returns whether the NPC was moved.
func teleport_if_unseen(place: Vector2) -> bool:
	return _Controls.teleport_if_unseen(_record, _Checks.to_point(place))


## Kills the NPC: cancels its order, wipes its knowledge and leaves its body to the game, for other
## NPCs to find. The NPC refuses orders until [method revive].
func die() -> void:
	_Controls.die(_record)


## Makes the NPC unconscious. This is like [method die], but the NPC keeps its knowledge and wakes
## after [param seconds]. With INF it wakes only on [method revive]. Calling this again restarts the
## time.
func knock_out(seconds := INF) -> void:
	_Controls.knock_out(_record, seconds)


## Makes a dead or unconscious NPC act and sense again, as when it is taken from an object pool.
func revive() -> void:
	_Controls.revive(_record)


func _watch_shown_traits() -> void:
	if _Core.current and _record.row >= 0:
		_Core.current.use(_TraitSync).watch(_record, _shown_traits)


func _make_record() -> _Core.NpcRecord:
	var record := _Lifecycle.find_record(self)
	if record.profile == null:
		record.profile = _DEFAULT_PROFILE
		if not _DEFAULT_PROFILE.changed.is_connected(_refresh):
			_DEFAULT_PROFILE.changed.connect(_refresh)
	return record


func _use_profile(value: DaisyProfile, owned: bool) -> void:
	_record.profile.changed.disconnect(_refresh)
	_record.profile = value
	_owns_profile = owned
	value.changed.connect(_refresh)
	_refresh()


func _refresh() -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
	elif _Core.current and _record.row >= 0:
		_Core.current.refresh(_record)


func _chosen_body() -> Node2D:
	return _Lifecycle.choose_body(_record)


func _find_body() -> void:
	_Lifecycle.find_body(_record)


func _lose_body() -> void:
	_Lifecycle.lose_body(_record)


## Sets a read-only property on a multiplayer client, where a synchronizer may write it. Anywhere
## else, refuses with an error.
func _take_replicated(property: String, value: Variant, instead: String) -> void:
	if not (_Core.current and _Core.current.network.take(_record, property, value)):
		_refuse_write(property, instead)


func _refuse_write(property: String, instead: String) -> void:
	_Checks.refuse_write(self, property, instead)
