extends Node3D
## Shows one side of the skirmish: its colour, its arrows, its building sites and its losses.

const Character := preload("../../parts/character.gd")
const Display := preload("../../parts/display.gd")
const Effects := preload("../../combat/parts/effects.gd")
const Stronghold := preload("stronghold_mesh.gd")

const LIES_FOR := 5.0  # seconds for which the fallen stay

@export var economy: DaisyEconomy
@export var keep: NPCEntity
## The side's workers turn toward it.
@export var mine: Node3D
@export var color := Color.WHITE

var _meshes: Dictionary[int, Mesh] = {}  # by kind


func _ready() -> void:
	if Display.is_drawn:
		economy.built.connect(func(_item: DaisyBuildItem, npc: NPCEntity) -> void: _dress(npc))
		economy.work_started.connect(_on_work_started)
		_dress(keep)


func _dress(npc: NPCEntity) -> void:
	var model: Node3D = npc.get_node(^"Model")
	if model is Character:
		model.tunic_color = color
		model.headgear_color = color.darkened(0.3)
	else:
		model.mesh = _mesh_of(model.mesh.kind)
	if model is Character and model.pose == "work":
		var way := mine.global_position - npc.global_position
		model.global_rotation.y = atan2(-way.x, -way.z)
	npc.attack_struck.connect(_on_attack_struck)
	npc.died.connect(_on_died.bind(npc, model), CONNECT_ONE_SHOT)


func _mesh_of(kind: Stronghold.Kind) -> Mesh:
	if not _meshes.has(kind):
		var mesh := Stronghold.new()
		mesh.kind = kind
		mesh.color = color
		_meshes[kind] = mesh
	return _meshes[kind]


func _on_work_started(item: DaisyBuildItem, place: Vector3) -> void:
	if item.kind == DaisyBuildItem.Kind.DEFENCE:
		var site := MeshInstance3D.new()
		site.mesh = _mesh_of(Stronghold.Kind.SCAFFOLD)
		add_child(site)
		site.global_position = place
		site.create_tween().tween_callback(site.queue_free).set_delay(item.build_time)


func _on_attack_struck(attack: DaisyAttack) -> void:
	Effects.arrow(self, attack.origin, attack.position, color.lightened(0.6))


## The skirmish hides the dead at once, so the model leaves its NPC before it falls.
func _on_died(npc: NPCEntity, model: Node3D) -> void:
	if model is Character:
		model.remove_child(model.animator)
		model.animator.queue_free()
	model.reparent(self)
	var tween := model.create_tween()
	if model is Character:
		model.player.play(&"die")
		tween.tween_property(model, "position:y", -0.7, 1.5).set_delay(LIES_FOR)
	else:
		for index in 6:
			var out := Vector3(1.5, 1.0 + index % 2, 0.0).rotated(Vector3.UP, index)
			Effects.puff(
				self, npc.global_position, npc.profile.radius * 1.2, Effects.DUST, 2.0, out
			)
		tween.tween_property(model, "position:y", -npc.profile.height * 2.6, 2.5)
	tween.tween_callback(model.queue_free)
