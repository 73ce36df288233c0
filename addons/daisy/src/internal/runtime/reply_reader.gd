extends RefCounted
## Acts on the tables of a reply, and skips whatever the game has made obsolete since the frame.

const Colliders := preload("../engine/colliders.gd")
const FlightHeights := preload("../motion/flight_heights.gd")
const Ledger := preload("ledger.gd")
const Motion := preload("../motion/motion.gd")
const NpcRecord := preload("npc_record.gd")
const OrderRecord := preload("order_record.gd")
const PathFinder := preload("../engine/path_finder.gd")
const PathSearch := preload("../engine/path_search.gd")
const Roster := preload("roster.gd")
const Schema := preload("../protocol/schema.gd")
const Spatial := preload("../engine/spatial.gd")

const ELSEWHERE := 2.0  # metres beyond which two goals count as different places
const NO_NAVMESH := (
	"there is no navmesh to walk on. Add a DaisyNavRegion, "
	+ "and under it a floor that has a collision shape on layer 1."
)
const NO_NAVMESH_2D := (
	"there is no navmesh to walk on. Add a DaisyNavRegion2D, or give the floor tiles navigation "
	+ "polygons. If you have, the body is too wide for the level: check daisy/pixels_per_metre."
)

var _roster: Roster
var _ledger: Ledger
var _motion: Motion
var _paths: PathFinder
## The NPCs that have arrived and are still braking, each with its order.
var _braking: Dictionary[NpcRecord, OrderRecord] = {}
var _warned: Dictionary[String, bool] = {}


func _init(roster: Roster, ledger: Ledger, motion: Motion, paths: PathFinder) -> void:
	_roster = roster
	_ledger = ledger
	_motion = motion
	_paths = paths


func apply(reply: Dictionary) -> void:
	if reply.has("motions"):
		_apply_motions(reply.motions, reply.points.point if reply.has("points") else [])
	if reply.has("events"):
		_apply_events(reply.events)
	if reply.has("queries"):
		_apply_queries(reply.queries)
	if reply.has("contacts"):
		for index: int in reply.contacts.row.size():
			var one := _roster.at(reply.contacts.row[index])
			var other := _roster.at(reply.contacts.other[index])
			if one and one.mover and other and other.mover:
				_motion.keep_apart(one.mover, other.mover)
	if reply.has("avoidance_priorities"):
		for index: int in reply.avoidance_priorities.row.size():
			var record := _roster.at(reply.avoidance_priorities.row[index])
			if record and record.mover:
				_motion.set_priority(
					record.mover, clampf(reply.avoidance_priorities.priority[index], 0.0, 1.0)
				)


## Completes the orders of the NPCs that have come to rest.
func advance(_delta: float) -> void:
	for record: NpcRecord in _braking.keys():
		if record.order != _braking[record]:
			_braking.erase(record)
		elif record.mover == null or record.mover.momentum == Vector3.ZERO:
			_braking.erase(record)
			_ledger.settle(record, DaisyOrder.COMPLETED, &"")


## Starts the path searches that came with scripts' commands, once those have become orders. A stand
## point changes an order's reach, and a character's position or a flier's goal has to be projected
## to the ground, so those orders wait for an ordinary query.
func apply_early_queries(queries: Dictionary) -> void:
	for index: int in queries.row.size():
		var record := _roster.at(queries.row[index])
		var order := record.order if record and record.mover and record.running else null
		if order and FlightHeights.applies_to(record.mover):
			continue
		if order and order.command == queries.number[index] and order.stand_point == null:
			if not (order.is_tracking() and Colliders.is_character(order.get_target())):
				order.ticket = queries.ticket[index]
				_ask(record, order.ticket, order.get_goal(), queries.reach[index])


func _apply_motions(motions: Dictionary, points: PackedVector3Array) -> void:
	var end := 0
	for index: int in motions.row.size():
		var count: int = motions.count[index]
		end += maxi(count, 0)
		var record := _roster.at(motions.row[index])
		if record == null or record.mover == null or record.trip != motions.trip[index]:
			continue
		if count == 0:
			_motion.halt(record.mover, true)
		elif count == Schema.KEEP_ROUTE:
			_motion.set_speed(record.mover, motions.speed[index])
		else:
			if record.order.is_turning:  # the target has moved away again
				record.order.is_turning = false
				_motion.set_gaze(record.mover, record.order.get_gaze(), record.order.get_gaze_pin())
			var route := points.slice(end - count, end)
			_motion.walk(record.mover, route, motions.route[index], motions.speed[index])


func _apply_queries(queries: Dictionary) -> void:
	for index: int in queries.row.size():
		var record := _roster.at(queries.row[index])
		if record and record.mover and record.trip != 0:
			var is_wary: bool = queries.wary[index] != 0 and record.mover.stalled_at.is_finite()
			_ask(record, queries.ticket[index], queries.goal[index], queries.reach[index], is_wary)


func _ask(record: NpcRecord, ticket: int, goal: Vector3, reach: float, is_wary := false) -> void:
	var mover := record.mover
	_motion.settle(mover)
	var search := PathSearch.new()
	search.mover = mover
	search.ticket = ticket
	search.goal = goal
	search.reach = reach
	search.is_wary = is_wary
	search.target = record.order.get_line_target()
	if mover.is_held and mover.route and mover.route[-1].distance_to(goal) > reach + ELSEWHERE:
		_motion.halt(mover)  # the link that the NPC waits at may no longer be on its way
	_paths.ask(search)


func _apply_events(events: Dictionary) -> void:
	for index: int in events.row.size():
		var record := _roster.at(events.row[index])
		if record == null or record.order == null or record.order.id != events.order[index]:
			continue  # the event is about an order that has been replaced
		var order := record.order
		var event: int = events.event[index]
		match event:
			Schema.Event.REPATHED:
				_note_stall(record)
			Schema.Event.TURNING:
				order.is_turning = true
				var gaze: Variant = order.get_target() if order.is_tracking() else order.place
				_motion.set_gaze(record.mover, gaze, order.pin)
			Schema.Event.INTERACTING, Schema.Event.DONE when _is_missing(order):
				_ledger.end(record, DaisyOrder.STUCK, &"target_lost")
			Schema.Event.INTERACTING:
				if not order.is_channelling:  # a new server repeats the event
					order.is_channelling = true
					record.ordered_at = record.own_time(_roster.now)
					_ledger.announce(record, &"interaction_started", record.order_handle)
			Schema.Event.DONE:
				_complete(record)
			_:
				_explain(record, event)
				_ledger.settle(record, DaisyOrder.STUCK, Schema.EVENT_NAMES[event])


## Game code may rely on an NPC standing still once its move has completed. A behaviour's next move
## keeps what is left of the momentum.
func _complete(record: NpcRecord) -> void:
	_motion.halt(record.mover, true)
	if record.order.command == 0 and record.mover and record.mover.momentum != Vector3.ZERO:
		_braking[record] = record.order
	else:
		_ledger.settle(record, DaisyOrder.COMPLETED, &"")


## Whether the order is to interact with a character who has left its last known position.
func _is_missing(order: OrderRecord) -> bool:
	if order.flags & OrderRecord.Flag.TOUCHES == 0 or order.is_tracking() or not order.has_subject:
		return false
	var subject := order.get_target()
	if subject == null or not subject.is_inside_tree():
		return true
	return Spatial.position_of(subject).distance_to(order.get_goal()) > ELSEWHERE


func _note_stall(record: NpcRecord) -> void:
	_ledger.announce(record, &"order_repathed", record.order_handle)
	var mover := record.mover
	if mover:
		mover.stalled_at = mover.get_feet()
		if mover.link and not mover.is_held:
			_motion.crossings.refuse(mover)


## Prints an error or a warning when a failure comes from the set-up and not from the level.
func _explain(record: NpcRecord, event: int) -> void:
	var mover := record.mover
	if event == Schema.Event.INVALID_POSITION:
		var cause := "its position is not finite. Put it somewhere real first"
		if mover == null:
			cause = "its body is not in the tree. Add it, or set Body to another node"
		push_error(
			"Daisy: %s cannot carry out %s: %s." % [record.node.name, record.order_handle, cause]
		)
	elif (
		event == Schema.Event.INTERRUPTED
		or mover == null
		or mover.map == null
		or mover.profile.flies
	):
		return
	elif event == Schema.Event.NO_PATH and not mover.map.has_polygons:
		_warn(NO_NAVMESH_2D if mover.is_2d else NO_NAVMESH)
	elif (
		mover.character
		and not mover.is_manual
		and event == Schema.Event.NO_PATH
		and mover.actual_velocity().y < -4.0
	):
		_warn("%s is falling. Give both it and the floor a collision shape." % mover.body.name)


func _warn(text: String) -> void:
	if not _warned.has(text) and _warned.size() < 16:
		_warned[text] = true
		push_warning("Daisy: " + text)
