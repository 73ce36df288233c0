extends SceneTree
## Writes the rigged character in daisy_examples/parts/figure: its scene, its mesh and its clips.
##
## Run it with [code]godot --headless --script tools/figure/make.gd[/code].

const Clips := preload("clips.gd")
const Rig := preload("rig.gd")

const FOLDER := "res://daisy_examples/parts/figure/"


func _initialize() -> void:
	var figure := Node3D.new()
	figure.name = "Figure"
	var skeleton := Rig.make_skeleton()
	var skin := MeshInstance3D.new()
	skin.name = "Skin"
	skin.mesh = _saved(Rig.make_mesh(), "mesh.res")
	skin.skeleton = ^".."
	var player := AnimationPlayer.new()
	player.name = "AnimationPlayer"
	player.add_animation_library(&"", _saved(Clips.make_library(), "clips.res"))
	figure.add_child(skeleton)
	skeleton.add_child(skin)
	figure.add_child(player)
	for node: Node in [skeleton, skin, player]:
		node.owner = figure
	var scene := PackedScene.new()
	scene.pack(figure)
	_saved(scene, "figure.tscn")
	figure.free()
	quit()


func _saved(resource: Resource, file: String) -> Resource:
	var error := ResourceSaver.save(resource, FOLDER + file, ResourceSaver.FLAG_COMPRESS)
	assert(error == OK, error_string(error))
	resource.take_over_path(FOLDER + file)
	return resource
