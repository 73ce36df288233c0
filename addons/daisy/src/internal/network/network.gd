extends RefCounted
## Whether this peer is the authority, and the replicas through which the others follow it.

const HealthReplica := preload("health_replica.gd")
const Ledger := preload("../runtime/ledger.gd")
const Member := preload("../runtime/member.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Replica := preload("replica.gd")
const Schema := preload("../protocol/schema.gd")
const Settings := preload("../../settings.gd")
const Spatial := preload("../engine/spatial.gd")

## Whether another peer runs the NPCs.
var is_client := false

var _ledger: Ledger
var _is_online := false
var _has_hosted := false
var _authority := 1
var _replicas: Dictionary[Member, Replica] = {}
var _never_hosts := OS.has_feature(Settings.CLIENT_FEATURE)
var _replicates_combat: bool = Settings.read(Settings.REPLICATE_COMBAT)
var _healths: Dictionary[Node, Node]  # the DaisyHealth nodes, by their parents


func _init(ledger: Ledger, healths: Dictionary[Node, Node]) -> void:
	_ledger = ledger
	_healths = healths


## Looks at the autoload's peer. Returns whether [member is_client] has changed.
func review(runtime: Node) -> bool:
	var peer := runtime.multiplayer.multiplayer_peer
	var is_online := (
		peer != null
		and peer is not OfflineMultiplayerPeer
		and peer.get_connection_status() != peer.CONNECTION_DISCONNECTED
	)
	if is_online != _is_online or _authority != runtime.get_multiplayer_authority():
		_is_online = is_online
		_authority = runtime.get_multiplayer_authority()
		for member in _ledger.roster.members:
			if member:
				note(member)
		for health: Node in _healths.values():
			note_health(health)
	var was_client := is_client
	is_client = _never_hosts or (is_online and peer.get_unique_id() != _authority)
	# A host stays the authority while it connects to another, since the attempt may fail.
	if is_client and _has_hosted and not (was_client or _never_hosts):
		is_client = peer.get_connection_status() == peer.CONNECTION_CONNECTED
	_has_hosted = _has_hosted or not is_client
	return is_client != was_client


## Adds or removes the member's replica. Call this after it has entered or left the tree, or its
## `replicate` has changed.
func note(member: Member) -> void:
	if member.role == Member.Role.COMMANDER or not (_is_online or _replicas):
		return
	var replica := member.node.get_node_or_null(^"DaisyReplica") as Replica
	_replicas.erase(member)
	if member.row < 0:
		return
	if _is_online and member.node.replicate:
		var is_new := replica == null
		replica = Replica.new(member, _replicates_combat, _ledger.roster) if is_new else replica
		replica.authority = _authority
		_replicas[member] = replica
		if is_new:
			member.node.add_child(replica, false, Node.INTERNAL_MODE_BACK)
	elif replica:
		replica.free()
	for parent: Node in [member.node, member.body]:
		if parent and _healths.has(parent):
			note_health(_healths[parent])


## Adds or removes the replica of a DaisyHealth that is in the tree.
func note_health(health: Node) -> void:
	var replica := health.get_node_or_null(^"DaisyReplica") as HealthReplica
	if not (_is_online or replica):
		return
	var character: Node = health._character()
	var is_wanted: bool = health.replicate and (character == null or character.replicate)
	if _is_online and _replicates_combat and is_wanted:
		var is_new := replica == null
		replica = HealthReplica.new(health) if is_new else replica
		replica.authority = _authority
		if is_new:
			health.add_child(replica, false, Node.INTERNAL_MODE_BACK)
	elif replica:
		replica.free()


## The authority's peer id, or 0 if the game is not online.
func get_online_authority() -> int:
	return _authority if _is_online else 0


## Whether this peer is a client that gets these hit points from the authority.
func is_following(health: Node) -> bool:
	return is_client and health.has_node(^"DaisyReplica")


func advance(delta: float) -> void:
	if not is_client:
		return
	for member in _replicas:
		if member is NpcRecord and member.running:
			_replicas[member].follow(delta, _ledger.roster.now)


## Takes a read-only property's value from the authority. Returns false on the authority itself.
func take(record: NpcRecord, property: String, value: Variant) -> bool:
	if not is_client:
		return false
	match property:
		"state":
			record.state = clampi(value, 0, NpcRecord.State.size() - 1) as NpcRecord.State
		"stance":
			record.stance = clampi(value, 0, Schema.Stance.size() - 1)
		"awareness":
			var level := clampi(value, 0, Schema.Awareness.size() - 1)
			if record.awareness != level:
				record.awareness = level
				_ledger.announce(record, &"awareness_changed", record.awareness)
		"activity":
			if record.get_script_state().activity != value:
				record.script_state.activity = value
				_ledger.announce(record, &"activity_changed", value)
		"velocity" when record.mover:
			record.mover.velocity = Spatial.from_game(value)
	return true
