extends "synchronizer.gd"
## Carries the hit points of its parent, a DaisyHealth, from the authority to the other peers.

const SignalRelay := preload("signal_relay.gd")

static var _config := make_config([], [^":state"])

## The maximum, the share that is left, whether the character is downed, and the number of hits.
## That number makes a hit count as a change even if it has healed by the next interval.
var state: PackedFloat64Array:
	get = _get_state,
	set = _set_state

var _health: Node
var _hits := 0


func _init(health: Node = null) -> void:
	super()
	_health = health
	replication_config = _config
	if health:
		health.damaged.connect(_on_damaged)


func _get_state() -> PackedFloat64Array:
	if _health == null:
		return []
	return [_health.max_points, _health._share, float(_health.is_downed), _hits]


func _set_state(value: PackedFloat64Array) -> void:
	if value.size() == 4:
		_health.max_points = value[0]
		_health._follow_authority(clampf(value[1], 0.0, 1.0), value[2] != 0.0)


func _on_damaged(amount: float, source: Node) -> void:
	if _can_call_peers():
		_hits += 1
		var path := SignalRelay.path_to(self, source)
		_take_hit.rpc(_health.max_points, _health._share, _health.can_be_downed, amount, path)


@rpc("authority", "reliable")
func _take_hit(most: float, share: float, downs: bool, amount: float, source: NodePath) -> void:
	_health.max_points = most
	_health._follow_authority(share, downs, amount, get_node_or_null(source) as Node)
