extends SceneTree
## Writes the rigged character in daisy_examples/parts/figure: its scene, its mesh and its clips.
## Also writes the demos' rig, outfits and clips, in scenes/parts/character.
##
## Run it with [code]godot --headless --script tools/figure/make.gd[/code].

const Clips := preload("clips.gd")
const DemoClips := preload("demo_clips.gd")
const Outfits := preload("outfits.gd")
const Rig := preload("rig.gd")

const FOLDER := "res://daisy_examples/parts/figure/"
const DEMO_FOLDER := "res://scenes/parts/character/"


func _initialize() -> void:
	_write_figure()
	_write_demo_rig()
	_saved(Outfits.make_library(), DEMO_FOLDER + "outfits.res")
	for grip: String in DemoClips.GRIPS:
		_saved(DemoClips.make_library(grip), DEMO_FOLDER + grip + "_clips.res")
	quit()


func _write_figure() -> void:
	var figure := Node3D.new()
	figure.name = "Figure"
	var skeleton := Rig.make_skeleton()
	var skin := MeshInstance3D.new()
	skin.name = "Skin"
	skin.mesh = _saved(Rig.make_mesh(Rig.body() + Rig.helmet() + Rig.sword()), FOLDER + "mesh.res")
	skin.skeleton = ^".."
	var player := AnimationPlayer.new()
	player.name = "AnimationPlayer"
	player.add_animation_library(&"", _saved(Clips.make_library(), FOLDER + "clips.res"))
	figure.add_child(skeleton)
	skeleton.add_child(skin)
	figure.add_child(player)
	for node: Node in [skeleton, skin, player]:
		node.owner = figure
	var scene := PackedScene.new()
	scene.pack(figure)
	_saved(scene, FOLDER + "figure.tscn")
	figure.free()


## It has no mesh and no clips: the character adds those that it needs.
func _write_demo_rig() -> void:
	var figure := Node3D.new()
	figure.name = "Figure"
	var player := AnimationPlayer.new()
	player.name = "AnimationPlayer"
	player.add_animation_library(&"", AnimationLibrary.new())
	for node: Node in [Rig.make_skeleton(), player]:
		figure.add_child(node)
		node.owner = figure
	var scene := PackedScene.new()
	scene.pack(figure)
	_saved(scene, DEMO_FOLDER + "rig.tscn")
	figure.free()


func _saved(resource: Resource, path: String) -> Resource:
	var error := ResourceSaver.save(resource, path, ResourceSaver.FLAG_COMPRESS)
	assert(error == OK, error_string(error))
	resource.take_over_path(path)
	return resource
