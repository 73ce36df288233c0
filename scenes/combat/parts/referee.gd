extends Node
## Checks from outside that the NPCs of its scene fight fairly, and keeps the figures.

const PATIENCE := 5.0  # seconds

var figures := {
	"attacks": 0,
	"hits": 0,
	"hits_without_wind_up": 0,
	"attacks_without_knowledge": 0,
	"longest_idle": 0.0,
	"idlers": []
}

var _busy_at: Dictionary[NPCEntity, float] = {}
var _warned_at: Dictionary[Array, float] = {}  # by NPC and weapon
var _struck_at: Dictionary[Array, float] = {}  # the same, for a strike that had its full wind-up


func _enter_tree() -> void:
	get_tree().node_added.connect(_watch)
	get_parent().find_children("*", "NPCEntity", true, false).map(_watch)


func _physics_process(_delta: float) -> void:
	if Engine.get_physics_frames() % 6 != 0:
		return
	for npc in _busy_at:
		if _is_busy(npc):
			_busy_at[npc] = Daisy.time
		else:
			var idle: float = Daisy.time - _busy_at[npc]
			figures.longest_idle = maxf(figures.longest_idle, idle)
			if idle >= PATIENCE:
				figures.idlers.append(
					"%s, %.0f s: %s" % [npc.get_parent().name, Daisy.time, npc.activity]
				)
				_busy_at[npc] = Daisy.time


func _watch(node: Node) -> void:
	if node is NPCEntity and not _busy_at.has(node):
		_busy_at[node as NPCEntity] = Daisy.time
		node.tree_exiting.connect(func() -> void: _busy_at.erase(node), CONNECT_ONE_SHOT)
		node.attack_started.connect(_on_started.bind(node))
		node.attack_struck.connect(_on_struck.bind(node))
		node.attack_hit.connect(_on_hit.bind(node))


## It is in combat while it is on its feet and knows of a living enemy from the last few seconds.
func _is_busy(npc: NPCEntity) -> bool:
	if npc.is_dead or npc.is_unconscious or npc.velocity.length() > 0.2:
		return true
	var enemies := npc.get_knowledge().filter(_is_enemy.bind(npc))
	return enemies.is_empty() or enemies.any(_is_covered_from.bind(npc))


func _is_enemy(entry: DaisyKnowledge, npc: NPCEntity) -> bool:
	var health: DaisyHealth = entry.subject.get_node_or_null(^"Health") if entry.subject else null
	var is_alive := entry.subject and (health == null or health.points > 0.0)
	return is_alive and entry.is_certain and entry.age < 6.0 and entry.faction != npc.faction


func _is_covered_from(entry: DaisyKnowledge, npc: NPCEntity) -> bool:
	var from := entry.position + Vector3.UP * 1.4
	var ray := PhysicsRayQueryParameters3D.create(npc.global_position + Vector3.UP * 0.8, from, 1)
	var hit := npc.get_world_3d().direct_space_state.intersect_ray(ray)
	var is_beside: bool = hit and hit.position.distance_to(npc.global_position) < 4.0
	return is_beside and hit.collider is StaticBody3D and npc.stance == DaisyOrder.STANCE_CROUCH


func _on_started(attack: DaisyAttack, npc: NPCEntity) -> void:
	figures.attacks += 1
	_busy_at[npc] = Daisy.time
	_warned_at[[npc, attack.weapon]] = Daisy.time


func _on_struck(attack: DaisyAttack, npc: NPCEntity) -> void:
	_busy_at[npc] = Daisy.time
	var since: float = Daisy.time - _warned_at.get([npc, attack.weapon], INF)
	var due := attack.weapon.wind_up + attack.shot * attack.weapon.burst_interval
	if since >= due - 0.001 and since < due + 0.5:
		_struck_at[[npc, attack.weapon]] = Daisy.time + attack.flight_time
	if attack.target and npc.get_knowledge_of(attack.target) == null:
		figures.attacks_without_knowledge += 1


func _on_hit(attack: DaisyAttack, npc: NPCEntity) -> void:
	figures.hits += 1
	var fuse := attack.weapon.fuse if attack.weapon.type == DaisyWeapon.Type.THROWN else 0.0
	if absf(Daisy.time - _struck_at.get([npc, attack.weapon], INF) - fuse) > 0.05:
		figures.hits_without_wind_up += 1
