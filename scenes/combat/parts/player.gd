extends "res://scenes/parts/intruder.gd"
## A player with a gun. The keys or the autopilot steer it. After a death it gets up again.

const Display := preload("../../parts/display.gd")
const Effects := preload("effects.gd")

const RUN := 4.4
const DAMAGE := 15.0
const RANGE := 25.0
const COOLDOWN := 0.35
const DOWN_FOR := 3.0
const SHOOTABLE := 0b11  # the level, and NPCs

## Level, and no longer than 1.
var direction := Vector3.ZERO

var _cooldown := 0.0
var _down_for := 0.0

@onready var health: DaisyHealth = $Health


func _physics_process(delta: float) -> void:
	super(delta)
	_cooldown -= delta
	_down_for = _down_for + delta if target.is_dead else 0.0
	if _down_for >= DOWN_FOR:
		health.revive()
	var pace := 0.0 if target.is_dead else RUN * (0.5 if target.crouching else 1.0)
	velocity = direction * pace + Vector3.UP * (velocity.y + get_gravity().y * delta)
	move_and_slide()


func aim_at(place: Vector3) -> void:
	if not target.is_dead:
		rotation.y = atan2(position.x - place.x, position.z - place.z)


## What a shot toward that point would hit, as [method PhysicsDirectSpaceState3D.intersect_ray].
func line_to(point: Vector3) -> Dictionary:
	var to := _muzzle() + _muzzle().direction_to(point) * RANGE
	var ray := PhysicsRayQueryParameters3D.create(_muzzle(), to, SHOOTABLE, [get_rid()])
	return get_world_3d().direct_space_state.intersect_ray(ray).merged({"position": to})


func fire_at(point: Vector3) -> void:
	if _cooldown > 0.0 or target.is_dead:
		return
	_cooldown = COOLDOWN
	var hit := line_to(point)
	if Display.is_drawn:
		Effects.shot(self, $Character.get_muzzle(), hit.position, Color(0.4, 1.0, 0.85))
	Daisy.emit_sound(_muzzle(), Daisy.BY_KIND, &"gunshot", self)
	var npc: NPCEntity = (
		hit.collider.get_node_or_null(^"NPCEntity") if hit.has("collider") else null
	)
	if npc and npc.faction != target.faction:
		hit.collider.get_node(^"Health").take_damage(DAMAGE, self)


func _muzzle() -> Vector3:
	return global_position + Vector3.UP * (0.8 if target.crouching else 1.4)
