extends CharacterBody2D
## The player. The keyboard or the autopilot sets where it goes.

signal acted(line: String)

## Pixels per second while it crouches, walks and runs.
const SPEEDS := Vector3(56, 96, 170)
const REACH := 44.0  # pixels
const THROW := 260.0  # pixels

var direction := Vector2.ZERO
var is_running := false
var has_jewel := false

var _way := "down"

@onready var target: DaisyTarget2D = $Target
@onready var _sprite: AnimatedSprite2D = $Sprite


func _physics_process(_delta: float) -> void:
	velocity = direction * (SPEEDS.x if target.crouching else SPEEDS.z if is_running else SPEEDS.y)
	move_and_slide()
	if direction:
		_way = (
			"side"
			if absf(direction.x) >= absf(direction.y)
			else "down" if direction.y > 0 else "up"
		)
		_sprite.flip_h = _way == "side" and direction.x < 0
	_sprite.play(
		("crouch_" if target.crouching else "") + ("walk_" if direction else "idle_") + _way
	)


## Takes the jewel, or else opens or closes a door, if one is within reach.
func act() -> void:
	var jewel := get_tree().get_first_node_in_group(&"jewel") as Node2D
	if not has_jewel and jewel.global_position.distance_to(global_position) < REACH:
		has_jewel = true
		jewel.hide()
		acted.emit("You take the jewel.")
		return
	for door: DaisyDoor2D in get_tree().get_nodes_in_group(&"doors"):
		if door.global_position.distance_to(global_position) < REACH * 1.5:
			door.toggle(self)


## Throws a pebble, which makes a sound where it lands. A wall stops it.
func throw_at(place: Vector2) -> void:
	var end := global_position + (place - global_position).limit_length(THROW)
	var ray := PhysicsRayQueryParameters2D.create(global_position, end, 1, [get_rid()])
	var wall := get_world_2d().direct_space_state.intersect_ray(ray)
	end = wall.position + wall.normal * 8.0 if wall else end
	var pebble := Polygon2D.new()
	pebble.polygon = [Vector2(-2, -2), Vector2(2, -2), Vector2(2, 2), Vector2(-2, 2)]
	pebble.position = position
	add_sibling(pebble)
	var flight := pebble.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	flight.tween_property(pebble, ^"global_position", end, 0.4)
	flight.tween_callback(Daisy.emit_sound.bind(end, 12.0, &"pebble"))
	flight.tween_callback(pebble.queue_free).set_delay(2.0)
	acted.emit("You throw a pebble.")
