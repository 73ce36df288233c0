extends CharacterBody3D
## What the intruder can do. The keys or the autopilot say when.

signal acted(line: String)

const Stone := preload("stone.gd")

const SNEAK := 1.8
const WALK := 3.2
const RUN := 6.5
const REACH := 1.9
const KNOCKED_OUT_FOR := 40.0
const THROW_RANGE := 20.0

@export var plans: Node3D

## Level, and no longer than 1.
var direction := Vector3.ZERO
var is_running := false
var is_frozen := false
var has_plans := false

@onready var target: DaisyTarget = $DaisyTarget


func _physics_process(delta: float) -> void:
	var speed := SNEAK if target.crouching else (RUN if is_running else WALK)
	var fall := velocity.y + get_gravity().y * delta
	velocity = direction * speed * float(not is_frozen) + Vector3.UP * fall
	move_and_slide()
	if direction != Vector3.ZERO and not is_frozen:
		rotation.y = lerp_angle(rotation.y, atan2(-direction.x, -direction.z), delta * 12.0)


func throw_at(place: Vector3) -> void:
	if not is_frozen:
		var hand := position + Vector3.UP * 1.4
		add_sibling(Stone.new(hand, hand + (place - hand).limit_length(THROW_RANGE)))
		acted.emit("You throw a stone.")


## Takes the plans, or takes down a guard who is not yet sure of an intruder.
func act() -> void:
	if is_frozen:
		return
	if not has_plans and position.distance_to(plans.global_position) < REACH:
		has_plans = true
		plans.hide()
		acted.emit("You take the plans.")
		return
	for guard: Node3D in get_tree().get_nodes_in_group(&"guards"):
		var npc: NPCEntity = guard.get_node(^"NPCEntity")
		var is_open := npc.awareness != NPCEntity.Awareness.COMBAT and not npc.is_unconscious
		if is_open and position.distance_to(guard.global_position) < REACH:
			npc.knock_out(KNOCKED_OUT_FOR)
			acted.emit("You take down the %s." % guard.name)
			return
