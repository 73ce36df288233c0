extends Control
## Draws the skirmish's field from above, with a dot for each living NPC and a ring for the view.

const Display := preload("../../parts/display.gd")

const FIELD := Rect2(-48.0, -25.0, 96.0, 50.0)
const GRASS := Color(0.2, 0.3, 0.2)

## Each side's Commander, with its colour in the same place of [member colors].
@export var sides: Array[DaisyCommander] = []
@export var colors := PackedColorArray()


func _ready() -> void:
	set_process(Display.is_drawn)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), GRASS)
	for index in sides.size():
		for npc: NPCEntity in sides[index].find_children("*", "NPCEntity", true, false):
			if not npc.is_dead:
				draw_circle(
					_to_map(npc.global_position), 1.0 + npc.profile.radius * 2.5, colors[index]
				)
	var camera := get_viewport().get_camera_3d()
	var focus: Variant = Plane.PLANE_XZ.intersects_ray(
		camera.global_position, -camera.global_basis.z
	)
	if focus != null:
		draw_circle(_to_map(focus), size.y * 0.3, Color(1.0, 1.0, 1.0, 0.4), false, 1.0, true)


func _to_map(place: Vector3) -> Vector2:
	return (Vector2(place.x, place.z) - FIELD.position) / FIELD.size * size
