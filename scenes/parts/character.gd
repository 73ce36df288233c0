@tool
extends Node3D
## An animated person, 1.8 m tall and facing -Z. Put it under an NPCEntity, beside one, or under
## a player's body. A DaisyAnimator animates an NPC; any other character follows its own movement.
##
## The model is built when the node is ready, and not at all in a headless run.

enum Headgear { HAIR, LONG_HAIR, CAP, STRAW_HAT, HOOD, KETTLE_HAT, HELMET }
enum Item { NONE, SWORD, KNIFE, SPEAR, AXE, PICKAXE, HOE, HAMMER, RIFLE, MACHINE_GUN, BOW }
enum Gear { NONE, PACK, ARMOUR }

const Display := preload("display.gd")
const Gait := preload("character/gait.gd")

const FIGURE := "res://scenes/parts/character/rig.tscn"
const OUTFITS := "res://scenes/parts/character/outfits.res"
const CLIPS := "res://scenes/parts/character/%s_clips.res"
const GRIPS := {Item.RIFLE: "gun", Item.MACHINE_GUN: "gun", Item.BOW: "bow"}
const MUZZLE := Vector3(0.0, -0.95, -0.08)  # from the right elbow

static var _materials: Dictionary[Color, StandardMaterial3D] = {}
static var _outfits: MeshLibrary

@export var tunic_color := Color("3f74c4"):
	set(value):
		tunic_color = value
		_dress()
@export var trousers_color := Color("2e3a52"):
	set(value):
		trousers_color = value
		_dress()
@export var skin_color := Color("e8bf9a"):
	set(value):
		skin_color = value
		_dress()
## The colour of the hair, the cap, the hood or the helmet, and of an armour's shoulder plates.
@export var headgear_color := Color("4a3526"):
	set(value):
		headgear_color = value
		_dress()
@export var headgear := Headgear.HAIR:
	set(value):
		headgear = value
		_dress()
## What the character holds. Guns and the bow bring their own poses.
@export var item := Item.NONE:
	set(value):
		item = value
		_dress()
@export var gear := Gear.NONE:
	set(value):
		gear = value
		_dress()
## The clip that loops while the character stands. If empty, it idles.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "work,sleep,sit,eat,talk,alert") var pose := "":
	set(value):
		if value != pose:
			pose = value
			_show_pose()
## Whether an NPC's head turns to where the NPC looks.
@export var turns_head := false
## The clip that an NPC loops while it stands, by a part of its activity, as in a DaisyAnimator.
@export var activities: Dictionary[String, String] = {}

## These are null in a headless run, and the animator also for a character that is no NPC.
var animator: DaisyAnimator
var player: AnimationPlayer
var skeleton: Skeleton3D

var _gait: Gait


func _ready() -> void:
	if not Display.is_drawn:
		return
	var figure: Node3D = load(FIGURE).instantiate()
	skeleton = figure.get_node(^"Skeleton3D")
	player = figure.get_node(^"AnimationPlayer")
	_dress()
	add_child(figure)
	if Engine.is_editor_hint():
		_show_pose()
		return
	var npc := (
		(get_parent() if get_parent() is NPCEntity else _find_beside("NPCEntity")) as NPCEntity
	)
	if npc:
		_add_animator(npc)
	else:
		_gait = Gait.new(self, player, skeleton, _find_beside("DaisyTarget"))
		add_child(_gait)
	_show_pose()


## Returns the global position of the end of a held gun's barrel.
func get_muzzle() -> Vector3:
	var forearm := skeleton.get_bone_global_pose(skeleton.find_bone("forearm_r"))
	return skeleton.global_transform * forearm * MUZZLE


func _find_beside(type: String) -> Node:
	var found := get_parent().find_children("*", type, false, false)
	return found[0] if found.size() == 1 else null


func _add_animator(npc: NPCEntity) -> void:
	var size := global_basis.get_scale().y
	animator = DaisyAnimator.new()
	animator.npc = npc
	animator.mixer = player
	animator.walk = "jog" if npc.profile.walk_speed > Gait.JOG_FROM * size else "walk"
	animator.walk_clip_speed = Gait.CLIP_SPEEDS[animator.walk] * size
	animator.run_clip_speed = Gait.CLIP_SPEEDS["run"] * size
	animator.crouch_walk_clip_speed = Gait.CLIP_SPEEDS["crouch_walk"] * size
	animator.weapon_attacks = {&"grenade": "throw", &"knife": "melee"}
	animator.activities = activities
	if turns_head:
		animator.look_target = _add_look_target()
	add_child(animator)


func _add_look_target() -> Node3D:
	var target := Marker3D.new()
	target.position = Vector3(0.0, 1.7, -5.0)
	add_child(target)
	var modifier := LookAtModifier3D.new()
	skeleton.add_child(modifier)
	modifier.bone_name = "head"
	modifier.forward_axis = SkeletonModifier3D.BONE_AXIS_MINUS_Z
	modifier.target_node = target.get_path()
	return target


func _show_pose() -> void:
	if animator:
		animator.idle = pose
		animator.alert_idle = pose
	elif _gait:
		_gait.idle = pose if pose else "idle"
	elif player:
		player.play(pose if player.has_animation(pose) else "idle")
		player.advance(0.0)
		player.pause()


func _dress() -> void:
	if skeleton == null:
		return
	for piece in skeleton.find_children("*", "MeshInstance3D", false, false):
		piece.free()
	for title: String in [
		"BODY", Headgear.find_key(headgear), Item.find_key(item), Gear.find_key(gear)
	]:
		if title != "NONE":
			_add_piece(title)
	var clips: AnimationLibrary = load(CLIPS % GRIPS.get(item, "hand"))
	if clips != player.get_animation_library(&""):
		player.remove_animation_library(&"")
		player.add_animation_library(&"", clips)
		if player.is_inside_tree():
			_show_pose()


func _add_piece(title: String) -> void:
	if _outfits == null:
		_outfits = load(OUTFITS)
	var colors := {
		"tunic": tunic_color,
		"trousers": trousers_color,
		"skin": skin_color,
		"headgear": headgear_color
	}
	var mesh: ArrayMesh = _outfits.get_item_mesh(_outfits.find_item_by_name(title))
	var piece := MeshInstance3D.new()
	piece.mesh = mesh
	piece.skeleton = ^".."
	for surface in mesh.get_surface_count():
		if colors.has(mesh.surface_get_name(surface)):
			piece.set_surface_override_material(
				surface, _material(colors[mesh.surface_get_name(surface)])
			)
	skeleton.add_child(piece)


static func _material(color: Color) -> StandardMaterial3D:
	if not _materials.has(color):
		_materials[color] = StandardMaterial3D.new()
		_materials[color].albedo_color = color
	return _materials[color]
