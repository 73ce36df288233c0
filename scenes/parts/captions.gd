extends Node
## Writes over each NPC of its scene what that NPC's behaviour is doing.

@export_range(0.005, 0.05, 0.001) var size := 0.014
## Only the outermost state, option or goal.
@export var is_brief := false


func _ready() -> void:
	for npc: NPCEntity in get_parent().find_children("*", "NPCEntity", true, false):
		var caption := Label3D.new()
		caption.billboard = BaseMaterial3D.BILLBOARD_ENABLED
		caption.no_depth_test = true
		caption.pixel_size = size
		caption.position.y = npc.profile.height + 0.6
		caption.offset.y = 0.6 / size
		npc.add_child(caption)
		npc.activity_changed.connect(_on_activity_changed.bind(caption))


func _on_activity_changed(activity: String, caption: Label3D) -> void:
	caption.text = activity.get_slice("/", 0) if is_brief else activity
