@tool
@icon("../icons/npc_entity.svg")
class_name NPCEntity
extends Node3D
## A character that carries out orders and notices what its senses allow.
##
## Its origin is at the feet and it looks along its own -Z. Under a [CharacterBody3D] it drives that
## body. Anywhere else it moves itself and its children along the ground.
## [br][br]
## Signals are queued until Daisy's next physics tick, so a handler may give an order or
## [method Node.queue_free] the NPC.

@warning_ignore_start("unused_signal")  # the ledger emits them

## An order was accepted. Exactly one of the next three signals follows.
signal order_started(order: DaisyOrder)
## The order was carried out.
signal order_completed(order: DaisyOrder)
## The order cannot be carried out. The NPC stands, and takes a new order at once.
signal order_stuck(order: DaisyOrder, reason: StringName)
## The order was cancelled or replaced, or the NPC died or left the tree.
signal order_cancelled(order: DaisyOrder)
## The NPC is making no progress and looks for another route. The order goes on.
signal order_repathed(order: DaisyOrder)
## The NPC stands at the start of a navigation link. While this signal is connected, it waits there
## for [method finish_link].
signal link_reached(link: DaisyLink)
## The NPC is in reach of an interaction's target, faces it, and has begun to work.
signal interaction_started(order: DaisyOrder)
## It has begun to wind up. Show the player what is coming.
signal attack_started(attack: DaisyAttack)
## That wind-up has come to nothing.
signal attack_cancelled(attack: DaisyAttack)
## It has struck one blow, fired one shot or thrown one thing.
signal attack_struck(attack: DaisyAttack)
## What it threw has exploded.
signal attack_exploded(attack: DaisyAttack)
## It has hit [member DaisyAttack.victim].
signal attack_hit(attack: DaisyAttack)
## That weapon is out of use for its [member DaisyWeapon.reload_time].
signal reload_started(weapon: DaisyWeapon)
## [method die] was called on the living NPC.
signal died
## [method knock_out] was called on the waking NPC.
signal knocked_out
## It has come round.
signal woke
## It has a new entry, or one has become certain, or has come back after a pause.
signal noticed(entry: DaisyKnowledge)
## A subject that it had noticed is out of sight. The entry holds the last known position.
signal lost_sight(entry: DaisyKnowledge)
## An entry's confidence has run out.
signal forgot(entry: DaisyKnowledge)
## It has told its squad of an entry, or shouted about it.
signal reported(entry: DaisyKnowledge)
## [member awareness] is now [param level].
signal awareness_changed(level: Awareness)
## [member tier] has changed. Scale its animation and effects by this.
signal tier_changed(tier: Tier)
## Its behaviour has made a choice.
signal decided(decision: DaisyDecision)
## [member activity] has changed.
signal activity_changed(activity: String)
## Its behaviour or its script has called [code]announce[/code].
signal announced(what: StringName, value: Variant)
## Its Python script or behaviour has raised an exception, or could not be loaded, and has stopped.
## The message names the file and line.
signal script_failed(message: String)

enum {
	STATE_IDLE,  ## It has had no order, or the last one was cancelled.
	STATE_EXECUTING,  ## It is carrying out [member current_order].
	STATE_DONE,  ## The last order was completed.
	STATE_STUCK,  ## The last order could not be carried out.
}
enum {
	DRIVE_AUTO,  ## Daisy moves and turns the body.
	DRIVE_MANUAL,  ## The game does, following [member desired_velocity] and [member desired_facing].
}
enum Awareness {
	UNAWARE,  ## Nothing has alarmed it lately.
	SUSPICIOUS,  ## It has glimpsed or heard something.
	ALERT,  ## It has heard a shot, found an ally's body, or been told of a hostile.
	COMBAT,  ## It is certain of a hostile, or has been attacked.
}
enum Tier {
	INSPECTED,  ## Pinned. It reports and thinks on every tick.
	HIGH,  ## Near a viewer, important, or fighting a player. Physics, avoidance, full senses.
	MEDIUM,  ## On screen and not far. It looks and thinks less often.
	LOW,  ## On screen and far. It glides along its route, without physics or avoidance.
	MINIMAL,  ## Not watched. It advances in long steps.
}
enum Importance {
	NORMAL,  ## Its tier depends on the viewers.
	IMPORTANT,  ## It is always high.
	PINNED,  ## It is always inspected.
}

const _WeaponAccess := preload("internal/combat/weapon_access.gd")
const _Checks := preload("internal/runtime/checks.gd")
const _Condition := _Core.Member.Condition
const _Core := preload("internal/runtime/core.gd")
const _DEFAULT_PROFILE := preload("../profiles/light_infantry.tres")
const _DebugQuestion := preload("internal/protocol/messages.gd").DebugQuestion
const _Editing := preload("../editor/npc_editing.gd")
const _OrderCodec := preload("internal/scripting/order_codec.gd")
const _ScriptProperties := preload("internal/scripting/script_properties.gd")

## Speeds, size and senses. There are presets in [code]addons/daisy/profiles[/code].
## In a running game, changing a figure through this property changes this NPC alone.
@export var profile: DaisyProfile:
	get:
		if not _owns_profile:  # copied on first use, so that a crowd shares one until then
			_use_profile(_Editing.own_profile(_record.profile), true)
		return _record.profile
	set(value):
		if value == _record.profile:
			return
		if value and value._source:  # another NPC's own, which that one may go on to change
			_use_profile(value._personal_copy(), true)
		else:
			_use_profile(value if value else _DEFAULT_PROFILE, false)
## Different factions are hostile unless a [DaisyWorld] says otherwise.
@export var faction := &"npc":
	set(value):
		faction = value
		_note_traits()
		if _Core.current and _record.row >= 0:
			_Core.current.combat.difficulties.assign(_record)
## What it attacks with. In a running game, assign a whole array: one that it already has keeps its
## ammunition.
@export var weapons: Array[DaisyWeapon] = []:
	set(value):
		weapons = value
		_WeaponAccess.equip(_record, value)
## Whose squad it is in. If empty: the nearest [DaisyCommander] above it.
@export var commander: DaisyCommander:
	set(value):
		commander = value
		_find_commander()
## A Python file with a subclass of [code]daisy.NPCEntity[/code], which changes how this NPC acts
## and what it notices. Its [code]export()[/code] fields appear below.
@export_file_path("*.py") var python_script := "":
	set(value):
		if value != python_script:
			python_script = value
			_ScriptProperties.set_source(_record, _ScriptProperties.Source.SCRIPT, value)
## The node to move. If empty: the parent when that is a [CharacterBody3D], else this node.
@export var body: Node3D:
	set(value):
		body = value
		_find_body()
## With Manual, Daisy moves nothing. Your own controller or root motion follows
## [member desired_velocity] and [member desired_facing].
@export_enum("Auto", "Manual") var drive_mode: int = DRIVE_AUTO:
	set(value):
		if value != DRIVE_AUTO and value != DRIVE_MANUAL:
			push_error("Daisy: drive_mode must be DRIVE_AUTO or DRIVE_MANUAL, not %d." % value)
		elif value != drive_mode:
			drive_mode = value
			_record.is_manual = value == DRIVE_MANUAL
			_find_body()
## Keeps it in full detail however far it is from the viewers.
@export var importance := Importance.NORMAL:
	set(value):
		if _Checks.accepts(self, &"importance", value, 0.0, Importance.size() - 1):
			importance = value
			_record.importance = value as int as _Core.Member.Importance
			_note_traits()
			if _Core.current:
				_Core.current.tiers.note_importance(_record)

@export_group("Appearance")
## Scales how fast it fills others' meters. At 0 it cannot be seen, alive or dead.
@export_range(0.0, 2.0, 0.05, "or_greater", "suffix:×") var visibility := 1.0:
	set(value):
		if _Checks.accepts(self, &"visibility", value):
			visibility = value
			_note_traits()
## Its health as those who see it can tell. The game keeps the hit points.
@export_range(0.0, 1.0, 0.01) var apparent_health := 1.0:
	set(value):
		if _Checks.accepts(self, &"apparent_health", value, 0.0, 1.0):
			apparent_health = value
			_note_traits()

@export_group("Saves and Multiplayer")
## What a save knows it by. If empty: its path, which will do for what is placed in the editor.
@export var save_id := ""
## In a multiplayer game, the authority sends its movement, state and awareness to the others.
@export var replicate := true:
	set(value):
		replicate = value
		if _Core.current and _record.row >= 0:
			_Core.current.network.note(_record)

## One of the [code]STATE_[/code] constants.
var state: int:
	get:
		return _record.state
	set(value):
		_take_replicated("state", value, "receive_order() or cancel_order()")
## The order that it is carrying out, or null.
var current_order: DaisyOrder:
	get:
		return _record.order_handle
	set(_value):
		_refuse_write("current_order", "receive_order()")
## How it is really moving, in metres per second in global space, not counting a platform
## that carries it.
var velocity: Vector3:
	get:
		return _record.mover.actual_velocity() if _record.mover else Vector3.ZERO
	set(value):
		_take_replicated("velocity", value, "receive_order()")
## How it wants to move, after avoidance, in metres per second in global space.
var desired_velocity: Vector3:
	get:
		return _record.mover.desired_velocity if _record.mover else Vector3.ZERO
	set(_value):
		_refuse_write("desired_velocity", "receive_order()")
## The level direction that it wants to face, in global space. Never zero while it is in the tree.
var desired_facing: Vector3:
	get:
		var mover := _record.mover
		if mover == null:
			return Vector3.ZERO
		var front := (-mover.anchor.global_basis.z * Vector3(1, 0, 1)).normalized()
		return mover.desired_facing if mover.desired_facing != Vector3.ZERO else front
	set(_value):
		_refuse_write("desired_facing", "an order's facing")
## The stance of its current order, or else of the last one.
var stance: int:
	get:
		return _record.order.get_stance() if _record.order else _record.stance
	set(value):
		_take_replicated("stance", value, "an order's stance")
## True from [method die] until [method revive].
var is_dead: bool:
	get:
		return _record.condition == _Condition.DEAD
	set(_value):
		_refuse_write("is_dead", "die() or revive()")
## True from [method knock_out] until it comes round or dies.
var is_unconscious: bool:
	get:
		return _record.condition == _Condition.UNCONSCIOUS
	set(_value):
		_refuse_write("is_unconscious", "knock_out() or revive()")
## How alarmed it is.
var awareness: Awareness:
	get:
		return _record.awareness as Awareness
	set(value):
		_take_replicated(
			"awareness", value, "perceive_sight(), perceive_hearing() or perceive_damage()"
		)
## How much detail it gets. With no viewer in the scene, everyone is high.
var tier: Tier:
	get:
		return _record.tier as int as Tier
	set(_value):
		_refuse_write("tier", "importance, or forced_tier in a DaisyDetail")
## The values that game code shares with its behaviour.
var blackboard: DaisyBlackboard:
	get:
		return _record.get_script_state().board
	set(_value):
		_Checks.refuse_write(self, "blackboard", "its set_value()")
## What its behaviour is doing: the running states, options, steps and action, outermost first,
## as in [code]"Search/move_to"[/code].
var activity: String:
	get:
		return _record.script_state.activity if _record.script_state else ""
	set(value):
		_take_replicated("activity", value, "send_event() or the blackboard")
## The difficulty that applies to it, or null for normal.
var difficulty: DaisyDifficulty:
	get:
		return _record.difficulty
	set(_value):
		_refuse_write("difficulty", "that of a DaisyEncounter or the DaisyWorld")
## True while an order from game code, or [method suspend_commander], keeps its Commander out.
var is_borrowed: bool:
	get:
		return _record.is_borrowed()
	set(_value):
		_refuse_write("is_borrowed", "suspend_commander() or resume_commander()")

# Not made in _init(), which a subclass can override without calling it.
var _record := _make_record()
var _owns_profile := false
var _watched_body: Node3D  # a body that can come and go apart from this node


# Notifications, unlike _ready() and its kin, still arrive when a subclass overrides them.
func _notification(what: int) -> void:
	var core: _Core = _Core.current
	if core == null:
		if Engine.is_editor_hint() and what == NOTIFICATION_ENTER_TREE:
			_Editing.unshare_profile.call_deferred(get_instance_id())
		elif what == NOTIFICATION_READY and not Engine.is_editor_hint():
			push_error("Daisy: %s cannot act. %s" % [name, _Editing.NO_AUTOLOAD])
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			core.enter(_record)
			_find_body()
			_find_commander()
			core.network.note(_record)
		NOTIFICATION_EXIT_TREE:
			core.leave(_record)
		NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED, NOTIFICATION_DISABLED, NOTIFICATION_ENABLED:
			core.refresh(_record)
		NOTIFICATION_VISIBILITY_CHANGED when _record.is_down():
			_note_traits()
		NOTIFICATION_PREDELETE:
			_record.being_freed = true
			core.leave(_record)
			core.ledger.flush_one(_record)
			if _record.is_down():
				core.sleepers.set_condition(_record, _Condition.DEAD)
				core.senses.traits.remove_fall(_record)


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
		+ _ScriptProperties.warnings(_record)
	)


## Starts on [param order] in place of the current one, and returns it. An order that was given
## before is copied, and the copy returned. Out of the tree, the NPC starts once it enters.
## [br][br]
## A dead or unconscious NPC refuses every order. An order that makes no sense is refused with an
## error, and the current one goes on.
func receive_order(order: DaisyOrder) -> DaisyOrder:
	if order == null:
		push_error("Daisy: %s was given null as an order. Use cancel_order() to stop it." % name)
		return _refuse(DaisyOrder.new(), &"invalid_order")
	if order._record.id != 0 or order.outcome != DaisyOrder.PENDING:
		order = _OrderCodec.copy(order._record)
	var fault := order._record.fault()
	if fault:
		push_error("Daisy: %s refuses %s: %s." % [name, order, fault])
		return _refuse(order, &"invalid_order")
	if _record.is_down() or _record.being_freed:
		return _refuse(order, &"unconscious" if is_unconscious else &"dead")
	if _Core.current == null or _Core.current.network.is_client:
		return _refuse(order, &"not_authority" if _Core.current else &"no_server")
	_Core.current.ledger.accept(_record, order)
	return order


## Calls off the current order. With [param order], only if that is still the current one.
func cancel_order(order: DaisyOrder = null) -> void:
	_end(order, DaisyOrder.CANCELLED, &"cancelled")


## Counts the current order as done. With [param order], only if that is still the current one.
func complete_order(order: DaisyOrder = null) -> void:
	_end(order, DaisyOrder.COMPLETED, &"")


## Ends the current order as stuck, for a [param reason] of the game's own.
## With [param order], only if that is still the current one.
func report_stuck(reason: StringName, order: DaisyOrder = null) -> void:
	_end(order, DaisyOrder.STUCK, reason)


## Takes the NPC from its Commander, for a cutscene say, and cancels the Commander's order.
## It goes on sensing and reporting. An order from game code does the same for as long as it lasts.
func suspend_commander() -> void:
	_record.get_script_state().is_suspended = true
	if _record.order and _record.order.command != 0:
		_end(null, DaisyOrder.CANCELLED, &"borrowed")
	_ScriptProperties.note(_record)


## Hands it back. Its behaviour begins afresh, once any order from game code has ended.
func resume_commander() -> void:
	_record.get_script_state().is_suspended = false
	_ScriptProperties.note(_record)


## Sets a field that its script exports, as the inspector does. Null goes back to the default.
func set_field(field: String, value: Variant) -> void:
	_ScriptProperties.set_property(_record, _ScriptProperties.PREFIX + field, value)


## What the inspector or [method set_field] has set. In a game it is null if neither has.
func get_field(field: String) -> Variant:
	return _ScriptProperties.get_property(_record, _ScriptProperties.PREFIX + field)


## For its behaviour's transitions and [code]received[/code], and its script's
## [code]on_event[/code]. Events are handled one by one, in the order in which they were sent.
func send_event(event: StringName) -> void:
	_ScriptProperties.send_event(_record, event)


## Its behaviour's last 16 choices, oldest first.
func get_decisions() -> Array[DaisyDecision]:
	return _record.get_script_state().get_decisions()


## Await this for a few sentences: why it has its order, what lost, and why it last got stuck.
## They are for people to read, and their wording may change.
func explain() -> String:
	return await _why("order", "")


## Await this for why it does or does not notice [param character], as [method explain].
func explain_noticing(character: Node3D) -> String:
	if character == null or not character.is_inside_tree() or _Core.current == null:
		return "That character is not in the tree."
	var member := _Core.current.senses.bodies.member_of(character) as _Core.Member
	if member == null:
		return "%s cannot be noticed: it has no DaisyTarget. Add one under it." % character.name
	return await _why("noticing", member.node.get_instance_id())


## Await this for why it did or did not hear the last sound of that [param kind], or of any.
func explain_hearing(kind := &"") -> String:
	return await _why("hearing", kind)


## Has the ways from each of [param stops] to the next searched for while there is time to spare, so
## that later orders along them, of any NPC of this build, need no search. A change to the navmesh
## forgets them.
func prepare_route(stops: PackedVector3Array) -> void:
	if _record.mover:
		_Core.current.paths.precomputed_routes.compute_ahead(_record.mover, stops)
	else:
		push_error("Daisy: %s cannot prepare a route. Add it to the tree first." % name)


## Answers [signal link_reached]. With true the NPC goes on: from the far end if the game has moved
## it there, and otherwise crossing by itself. With false it looks for a route without that link.
func finish_link(ok := true) -> void:
	if _record.mover:
		_Core.current.motion.crossings.finish(_record.mover, ok)


## Gives it a certain sighting of [param source] where that stands now, whatever lies in between.
func perceive_sight(source: Node3D) -> void:
	if source == null or not source.is_inside_tree():
		push_error("Daisy: %s cannot be shown a node that is null or not in the tree." % name)
	elif _can_perceive():
		_Core.current.senses.stimuli.plant_sight(_record, source)


## Has it hear a sound of that [param kind] at exactly [param place], however far off that is.
func perceive_hearing(place: Vector3, kind: StringName = &"noise") -> void:
	if not place.length() < DaisyOrder._FARTHEST:
		push_error("Daisy: %s cannot hear a sound at %s. Give a finite place." % [name, place])
	elif _can_perceive():
		_Core.current.senses.stimuli.plant_sound(_record, place, kind)


## Tells it that it has been hurt. That interrupts an interaction, and gives it an entry with the
## direction of [param source]. The game keeps the hit points.
func perceive_damage(amount: float, source: Node3D = null) -> void:
	if not amount >= 0.0:
		push_error("Daisy: damage to %s must be 0 or more, not %s." % [name, amount])
	elif _can_perceive():
		_Core.current.senses.stimuli.plant_damage(_record, amount, source)
		if amount > 0.0 and _record.order and _record.order.is_channelling:
			_Core.current.roster.hurt[_record.row] = true
		if amount > 0.0 and _record.order and _record.order.is_attacking():
			_Core.current.use_attacks().interrupt(_record)


## Tells its Commander and squad, at once and at any distance, all that it has noticed itself.
func report() -> void:
	if _can_perceive():
		_Core.current.senses.stimuli.call_in(_record)


## All that it remembers, oldest first.
func get_knowledge() -> Array[DaisyKnowledge]:
	var none: Array[DaisyKnowledge] = []
	return _Core.current.senses.knowledge_cache.knowledge_of(_record) if _Core.current else none


## Its latest entry about [param character], or null.
func get_knowledge_of(character: Node3D) -> DaisyKnowledge:
	return (
		_Core.current.senses.knowledge_cache.latest_about(_record, character)
		if _Core.current
		else null
	)


## How full its meter for [param character] is, from 0 to 1.
func get_detection(character: Node3D) -> float:
	return (
		_Core.current.senses.knowledge_cache.gauge(_record, character).x if _Core.current else 0.0
	)


## The share of [param character] that it has in view, from 0 to 1, noticed or not.
func get_view(character: Node3D) -> float:
	return (
		_Core.current.senses.knowledge_cache.gauge(_record, character).y if _Core.current else 0.0
	)


## The rounds in its first weapon of that name or type, or -1 if that needs none.
func get_ammo(weapon := &"") -> int:
	var arm := _WeaponAccess.arm_of(_record, weapon)
	return 0 if arm == null else arm.loaded if arm.weapon.magazine > 0 else -1


## The rounds that it has left to reload that weapon with, or -1 for no end.
func get_spare_ammo(weapon := &"") -> int:
	var arm := _WeaponAccess.arm_of(_record, weapon)
	return arm.spare if arm else 0


## Adds to those, or with a negative number takes some away.
func add_ammo(rounds: int, weapon := &"") -> void:
	_WeaponAccess.add_ammo(_record, rounds, weapon)


## Moves it to [param place] at once, unless a viewer could see it go or arrive.
func teleport_if_unseen(place: Vector3) -> bool:
	var core: _Core = _Core.current
	var mover := _record.mover
	if mover == null or not place.length() < DaisyOrder._FARTHEST:
		return false
	for feet: Vector3 in [mover.anchor.global_position, place]:
		if not core.tiers.viewers.hides(
			feet, mover.world, core.senses.scenery.world.occlusion_mask
		):
			return false
	core.motion.teleport(mover, place)
	_record.note_order()
	return true


## Cancels its order, wipes its knowledge and leaves its body to the game, for others to find.
## It refuses orders until [method revive].
func die() -> void:
	if not is_dead:
		_fall(_Condition.DEAD, INF, &"died", &"died")


## Like [method die], but it keeps its memory and comes round after [param seconds], or with INF on
## [method revive]. Calling this again sets the time anew.
func knock_out(seconds := INF) -> void:
	if not seconds >= 0.0:
		push_error("Daisy: %s can be knocked out for 0 or more seconds, not %s." % [name, seconds])
	elif not is_dead:
		_fall(_Condition.UNCONSCIOUS, seconds, &"unconscious", &"knocked_out")


## Makes a dead or unconscious NPC act and sense again, as when it comes out of a pool.
func revive() -> void:
	if _Core.current:
		_Core.current.sleepers.set_condition(_record, _Condition.AWAKE)
	_record.condition = _Condition.AWAKE


func _why(about: String, what: Variant) -> String:
	var answer: Variant = null
	if _Core.current:
		var question := _DebugQuestion.make_why(get_instance_id(), about, what)
		answer = await _Core.current.debug_service.ask(question).answered
	return answer if answer is String else "There is no server to ask."


func _fall(condition: _Condition, seconds: float, reason: StringName, news: StringName) -> void:
	_end(null, DaisyOrder.CANCELLED, reason)
	if _Core.current:
		if _record.condition != condition:
			_Core.current.ledger.announce(_record, news)
		_Core.current.sleepers.set_condition(_record, condition, seconds)
	_record.condition = condition


func _can_perceive() -> bool:
	return _record.mover != null and not _record.is_down()


func _note_traits() -> void:
	if _Core.current:
		_Core.current.senses.traits.note(_record)


func _find_commander() -> void:
	if _record.row >= 0:
		var above: Node = commander if is_instance_valid(commander) else get_parent()
		while above and above is not DaisyCommander:
			above = above.get_parent()
		_Core.current.senses.enlist(_record, above._member if above else null)
		_ScriptProperties.note(_record)


func _make_record() -> _Core.NpcRecord:
	if is_inside_tree() and _Core.current:  # the script has just been swapped for a subclass
		for record: _Core.NpcRecord in _Core.current.roster.records:
			if record and record.node == self:
				return record
	var record := _Core.NpcRecord.new(self, _Core.Member.Role.NPC)
	record.profile = _DEFAULT_PROFILE
	if not _DEFAULT_PROFILE.changed.is_connected(_refresh):
		_DEFAULT_PROFILE.changed.connect(_refresh)
	return record


func _end(order: DaisyOrder, outcome: int, reason: StringName) -> void:
	if _Core.current and (order == null or order == _record.order_handle):
		_Core.current.ledger.end(_record, outcome, reason)


func _refuse(order: DaisyOrder, reason: StringName) -> DaisyOrder:
	order._record.outcome = _Core.Schema.Outcome.REFUSED
	order._record.reason = reason
	return order


func _use_profile(value: DaisyProfile, owned: bool) -> void:
	_record.profile.changed.disconnect(_refresh)
	_record.profile = value
	_owns_profile = owned
	value.changed.connect(_refresh)
	_refresh()


func _refresh() -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
		update_gizmos()
	elif _Core.current and _record.row >= 0:
		_Core.current.refresh(_record)


func _chosen_body() -> Node3D:
	if is_instance_valid(body):
		return body
	return get_parent() if get_parent() is CharacterBody3D else self


func _find_body() -> void:
	if _record.row < 0:
		_refresh()
		return
	var chosen := _chosen_body()
	if is_instance_valid(_watched_body):
		_watched_body.tree_entered.disconnect(_find_body)
		_watched_body.tree_exiting.disconnect(_lose_body)
	_watched_body = null if chosen == self or chosen.is_ancestor_of(self) else chosen
	if _watched_body:
		_watched_body.tree_entered.connect(_find_body)
		_watched_body.tree_exiting.connect(_lose_body)
	_Core.current.set_body(_record, chosen if chosen.is_inside_tree() else null)


func _lose_body() -> void:
	if _record.row >= 0:
		_end(null, DaisyOrder.CANCELLED, &"left_tree")
		_Core.current.set_body(_record, null)


## On a multiplayer client a synchronizer may write it.
func _take_replicated(property: String, value: Variant, instead: String) -> void:
	if not (_Core.current and _Core.current.network.take(_record, property, value)):
		_refuse_write(property, instead)


func _refuse_write(property: String, instead: String) -> void:
	_Checks.refuse_write(self, property, instead)
