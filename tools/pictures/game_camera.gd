extends "res://addons/daisy/testing/harness.gd"
## Plays a scene for game.py without drawing it, then draws and saves the frames of one picture.

const View := preload("view.gd")

var _picture: Dictionary = _options.picture
var _camera: Node


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	super()
	await process_frame
	if _picture.view:
		_camera = Camera3D.new() if _picture.view.has("target") else Camera2D.new()
		root.add_child(_camera)
		_camera.make_current()
	if _picture.hook:
		var hook: Node = (
			load("res://tools/pictures/subjects/" + _picture.hook.get_slice(":", 0)).new()
		)
		root.add_child(hook)
		await Callable(hook, _picture.hook.get_slice(":", 1)).call()
	while _time < _picture.seconds:
		await process_frame
	for _frame in int(_picture.lead_in):
		await _draw()
	for index in int(_picture.frames):
		await _draw()
		root.get_texture().get_image().save_png("%s/%d.png" % [_picture.folder, index])
		for _frame in int(_picture.frame_step) - 1:
			await process_frame
	quit()


func _process(_delta: float) -> bool:
	if _camera is Camera3D:
		_camera.fov = _picture.view.fov
		_camera.transform = View.transform_3d(_picture.view, current_scene)
	elif _camera is Camera2D:
		_camera.zoom = Vector2.ONE * _picture.view.zoom
		_camera.position = View.centre_2d(_picture.view, current_scene)
	return false


## Draws the current frame, and returns at the start of the next.
func _draw() -> void:
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	await process_frame
