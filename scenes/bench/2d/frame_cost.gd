extends "../frame_cost.gd"
## The same round in 2D, with a Camera2D that shows a window of Godot's default size.

const Cast2D := preload("cast.gd")
const Town2D := preload("town.gd")

const WINDOW := Vector2i(1152, 648)


func _add_camera() -> void:
	get_window().size = WINDOW  # a headless one is tiny
	_camera = Camera2D.new()
	_camera.position = Vector2.ONE * _town.blocks * Town2D.PITCH / 2.0
	add_child(_camera)


func _make_cast() -> Node:
	return Cast2D.new(_town)


func _is_in_view(npc: Node) -> bool:
	return Rect2(_camera.position - WINDOW / 2.0, WINDOW).has_point(npc.global_position)
