extends Node
## Fits each villager's character to the smart object that it uses: it lies down in a bed, turns to
## a table, and takes up a tool. The NPC itself is not moved.

const Character := preload("../../parts/character.gd")
const Display := preload("../../parts/display.gd")

const TOOLS := {&"work": Character.Item.HOE, &"smith": Character.Item.HAMMER}
const MATTRESS := 0.32  # metres above the ground
const TURN_RATE := 6.0  # per second

@export var folk: DaisyCommander

var _objects: Dictionary[NPCEntity, DaisySmartObject] = {}  # null while a villager uses none


func _ready() -> void:
	set_process(Display.is_drawn)
	if not Display.is_drawn:
		return
	for object: DaisySmartObject in owner.find_children("*", "DaisySmartObject"):
		object.use_started.connect(_use.bind(object))
		object.use_ended.connect(_use.bind(null))
	for npc: NPCEntity in folk.get_npcs():
		npc.announced.connect(_on_announced.bind(npc))
		var character: Character = npc.get_node(^"Character")
		character.animator.crouch_idle = "sleep"  # the role crouches to sleep


func _process(delta: float) -> void:
	for npc in _objects:
		var character: Character = npc.get_node(^"Character")
		var weight := minf(delta * TURN_RATE, 1.0)
		character.transform = character.transform.interpolate_with(_place_of(npc), weight)


func _use(npc: NPCEntity, object: DaisySmartObject) -> void:
	_objects[npc] = object
	var needs: Array = object.satisfies.keys() if object else [&""]
	var character: Character = npc.get_node(^"Character")
	character.item = TOOLS.get(needs[0], Character.Item.NONE)


## Returns where the character belongs, relative to its NPC.
func _place_of(npc: NPCEntity) -> Transform3D:
	var object := _objects[npc]
	if object == null:
		return Transform3D.IDENTITY
	var place := Transform3D(Basis(Vector3.UP, PI), object.global_position + Vector3.UP * MATTRESS)
	if not object.satisfies.has(&"rest"):
		var way := object.global_position - npc.global_position
		place = Transform3D(Basis(Vector3.UP, atan2(-way.x, -way.z)), npc.global_position)
	return npc.global_transform.affine_inverse() * place


func _on_announced(what: StringName, _value: Variant, npc: NPCEntity) -> void:
	if what == &"fidget":
		(npc.get_node(^"Character") as Character).animator.play("talk", 1.4)
