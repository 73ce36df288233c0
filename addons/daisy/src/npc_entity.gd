@tool
@icon("../icons/npc_entity.svg")
class_name NPCEntity
extends Node3D
## A character that carries out orders.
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
## [method die] was called on the living NPC.
signal died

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

const _Core := preload("core.gd")
const _DEFAULT_PROFILE := preload("../profiles/light_infantry.tres")
const _Editing := preload("../editor/npc_editing.gd")

## Speeds, size and thresholds. There are presets in [code]addons/daisy/profiles[/code].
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

## One of the [code]STATE_[/code] constants.
var state: int:
	get:
		return _record.state
	set(_value):
		_refuse_write("state", "receive_order() or cancel_order()")
## The order that it is carrying out, or null.
var current_order: DaisyOrder:
	get:
		return _record.order
	set(_value):
		_refuse_write("current_order", "receive_order()")
## How it is really moving, in metres per second in global space, not counting a platform
## that carries it.
var velocity: Vector3:
	get:
		return _record.mover.actual_velocity() if _record.mover else Vector3.ZERO
	set(_value):
		_refuse_write("velocity", "receive_order()")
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
		return _record.order.stance if _record.order else _record.stance
	set(_value):
		_refuse_write("stance", "an order's stance")
## True from [method die] until [method revive].
var is_dead: bool:
	get:
		return _record.dead
	set(_value):
		_refuse_write("is_dead", "die() or revive()")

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
			core.roster.add(_record)
			_find_body()
		NOTIFICATION_EXIT_TREE:
			core.leave(_record)
		NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED, NOTIFICATION_DISABLED, NOTIFICATION_ENABLED:
			core.refresh(_record)
		NOTIFICATION_PREDELETE:
			_record.being_freed = true
			core.leave(_record)
			core.ledger.flush_one(_record)


func _get_configuration_warnings() -> PackedStringArray:
	return _Editing.warnings(self, _chosen_body(), _record.profile)


## Starts on [param order] in place of the current one, and returns it. An order that was given
## before is copied, and the copy returned. Out of the tree, the NPC starts once it enters.
## [br][br]
## A dead NPC refuses every order. An order that makes no sense is refused with an error, and the
## current one goes on.
func receive_order(order: DaisyOrder) -> DaisyOrder:
	if order == null:
		push_error("Daisy: %s was given null as an order. Use cancel_order() to stop it." % name)
		return _refuse(DaisyOrder.new(), &"invalid_order")
	if order._id != 0 or order._outcome != DaisyOrder.PENDING:
		order = order._fresh_copy()
	var fault := order._fault()
	if fault:
		push_error("Daisy: %s refuses %s: %s." % [name, order, fault])
		return _refuse(order, &"invalid_order")
	if _record.dead or _record.being_freed:
		return _refuse(order, &"dead")
	if _Core.current == null:
		return _refuse(order, &"no_server")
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


## Answers [signal link_reached]. With true the NPC goes on: from the far end if the game has moved
## it there, and otherwise crossing by itself. With false it looks for a route without that link.
func finish_link(ok := true) -> void:
	if _record.mover:
		_Core.current.motion.crossings.finish(_record.mover, ok)


## Tells the NPC that it has been hurt, which interrupts an interaction.
## The game keeps the hit points.
func perceive_damage(amount: float, _source: Node3D = null) -> void:
	if not amount >= 0.0:
		push_error("Daisy: damage to %s must be 0 or more, not %s." % [name, amount])
	elif amount > 0.0 and _record.row >= 0 and _record.order and _record.order._is_channelling:
		_Core.current.roster.hurt[_record.row] = true


## Cancels its order and leaves its body to the game. It refuses orders until [method revive].
func die() -> void:
	if _record.dead:
		return
	_record.dead = true
	_end(null, DaisyOrder.CANCELLED, &"died")
	if _Core.current:
		_Core.current.refresh(_record)
		_Core.current.ledger.announce(_record, &"died")


## Makes a dead NPC take orders again, as when it comes out of a pool.
func revive() -> void:
	_record.dead = false
	_refresh()


func _make_record() -> _Core.Record:
	if is_inside_tree() and _Core.current:  # the script has just been swapped for a subclass
		for record: _Core.Record in _Core.current.roster.records:
			if record and record.npc == self:
				return record
	var record := _Core.Record.new()
	record.npc = self
	record.profile = _DEFAULT_PROFILE
	if not _DEFAULT_PROFILE.changed.is_connected(_refresh):
		_DEFAULT_PROFILE.changed.connect(_refresh)
	return record


func _end(order: DaisyOrder, outcome: int, reason: StringName) -> void:
	if _Core.current and (order == null or order == _record.order):
		_Core.current.ledger.end(_record, outcome, reason)


func _refuse(order: DaisyOrder, reason: StringName) -> DaisyOrder:
	order._outcome = DaisyOrder.REFUSED
	order._reason = reason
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


func _refuse_write(property: String, instead: String) -> void:
	push_error("Daisy: %s of %s is read-only. Use %s." % [property, name, instead])
