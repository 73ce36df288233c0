extends Node
## Writes over each NPC of its scene what that NPC's behaviour is doing, and what it says.

const SPEECH_SECONDS := 2.5
const SPEECH := Color(1.0, 0.95, 0.6)
const THREAT := Color(1.0, 0.3, 0.25)

@export_range(0.005, 0.05, 0.001) var size := 0.014
## Only the outermost state, option or goal.
@export var is_brief := false
## The factions whose NPCs show only what they say or threaten.
@export var unlabelled: Array[StringName] = []


func _ready() -> void:
	for npc: NPCEntity in get_parent().find_children("*", "NPCEntity", true, false):
		if npc.faction not in unlabelled:
			npc.activity_changed.connect(_on_activity_changed.bind(_add_label(npc, 0.6)))
		var bubble := _add_label(npc, 1.3)
		npc.said.connect(_show.bind(SPEECH, SPEECH_SECONDS, bubble))
		npc.announced.connect(_on_announced.bind(bubble))


func _add_label(npc: NPCEntity, lift: float) -> Label3D:
	var label := Label3D.new()
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.no_depth_test = true
	label.pixel_size = size
	label.position.y = npc.profile.height + 0.6
	label.offset.y = lift / size
	npc.add_child(label)
	return label


func _show(text: String, color: Color, seconds: float, bubble: Label3D) -> void:
	bubble.text = text
	bubble.modulate = color
	bubble.create_tween().tween_callback(_hide.bind(text, bubble)).set_delay(seconds)


func _hide(text: String, bubble: Label3D) -> void:
	if bubble.text == text:
		bubble.text = ""


func _on_activity_changed(activity: String, caption: Label3D) -> void:
	caption.text = activity.get_slice("/", 0) if is_brief else activity


func _on_announced(what: StringName, _value: Variant, bubble: Label3D) -> void:
	if what == &"telegraph":
		_show("Grrr!", THREAT, 1.0, bubble)
