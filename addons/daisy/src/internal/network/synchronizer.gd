extends MultiplayerSynchronizer
## The base of the internal nodes that carry state from the authority to the other peers.

const INTERVAL := 0.05  # seconds

var authority := 1:
	set(value):
		authority = value
		set_multiplayer_authority(value)


## Returns a configuration that sends each of [param always] in every interval, and each of
## [param on_change] when it changes or a peer joins.
static func make_config(
	always: Array[NodePath], on_change: Array[NodePath]
) -> SceneReplicationConfig:
	var config := SceneReplicationConfig.new()
	for path in always + on_change:
		config.add_property(path)
		config.property_set_spawn(path, false)
		if path in on_change:
			config.property_set_replication_mode(path, config.REPLICATION_MODE_ON_CHANGE)
	return config


func _init() -> void:
	name = &"DaisyReplica"
	root_path = ^"."
	replication_interval = INTERVAL
	delta_interval = INTERVAL


## Keeps the authority. A game may hand a player's whole branch to that player's peer, which would
## include this node.
func _process(_delta: float) -> void:
	if get_multiplayer_authority() != authority:
		set_multiplayer_authority(authority)


## Whether this is the authority's copy, and has somebody to call.
func _can_call_peers() -> bool:
	return (
		is_inside_tree()
		and multiplayer.has_multiplayer_peer()
		and not multiplayer.get_peers().is_empty()
		and multiplayer.get_unique_id() == authority
	)
