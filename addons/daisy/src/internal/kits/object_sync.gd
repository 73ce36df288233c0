extends RefCounted
## Tells the server of each smart object once, and again when it has changed.
##
## Nothing is sent until the server makes its first request about a villager.

const Bindings := preload("../scripting/bindings.gd")
const Bodies := preload("../perception/bodies.gd")
const Spatial := preload("../engine/spatial.gd")
const ToServer := preload("../protocol/messages.gd").ToServer

## Least seconds between two searches for the changes that run no setter, such as a move.
const SEARCH_INTERVAL := 0.25

var _objects: Dictionary
var _bindings: Bindings
var _bodies: Bodies
var _told: Dictionary[int, Array] = {}  # the stamp of each object as the server has it, by id
var _suspects: Dictionary[int, bool] = {}  # the ids of the objects that may have changed since
var _searched_at := -INF


func _init(objects: Dictionary, bindings: Bindings, bodies: Bodies) -> void:
	_objects = objects
	_bindings = bindings
	_bodies = bodies


## Call it when an object may have changed, or has entered or left the tree.
func note(object: Node) -> void:
	if _searched_at > -INF:
		_suspects[object.get_instance_id()] = true


## Whether any object differs from what the server has been told.
func has_news(now: float) -> bool:
	if now >= _searched_at + SEARCH_INTERVAL:
		_searched_at = now
		for object: Node in _objects:
			if _told.get(object.get_instance_id(), []) != _stamp(object):
				note(object)
	return _suspects.keys().any(_has_changed)


func send_news() -> void:
	if _suspects:
		for id: int in _suspects.keys().filter(_has_changed):
			_send(id)
		_suspects.clear()


func start_over() -> void:
	_told.clear()
	_suspects.clear()
	_searched_at = -INF


## The id by which the server knows the NPC that [param node] is, or is the body of. Any other node
## gives its own id, which matches no NPC. A null or freed node gives 0.
func subject_of(node: Variant) -> int:
	if not is_instance_valid(node):
		return 0
	var member := _bodies.member_of(node)
	return (member.node if member and member.body == node else node).get_instance_id()


func _has_changed(id: int) -> bool:
	var object := instance_from_id(id) as Node
	return _told.get(id, []) != _stamp(object) if _objects.has(object) else _told.has(id)


## A summary of the object that is cheap to make, and that changes whenever its message would.
func _stamp(object: Node) -> Array:
	return [
		Spatial.position_of(object),
		object.satisfies.hash(),
		subject_of(object.belongs_to),
		object.slots,
		object.get_child_count(),
		object._workings.count_supply()
	]


func _send(id: int) -> void:
	var object := instance_from_id(id) as Node
	if not _objects.has(object):
		_told.erase(id)
		_bindings.write(ToServer.make_object_gone(id))
		return
	_told[id] = _stamp(object)
	_bindings.write(
		ToServer.make_object(
			id,
			object.name,
			_bindings.values.encode(Spatial.position_of(object)),
			object.satisfies.keys().filter(object._workings.can_satisfy),
			subject_of(object.belongs_to),
			object._workings.list_places().size(),
			object._workings.count_supply()
		)
	)
