extends Node
## Writes its tier over each NPC of the scene. A game would scale animation in the same way.


func _ready() -> void:
	for npc: NPCEntity in get_parent().find_children("*", "NPCEntity", true, false):
		var caption := Label3D.new()
		caption.billboard = BaseMaterial3D.BILLBOARD_ENABLED
		caption.no_depth_test = true
		caption.pixel_size = 0.03
		caption.position.y = 3.0
		npc.add_child(caption)
		npc.tier_changed.connect(_show.bind(caption))
		_show(npc.tier, caption)


func _show(tier: NPCEntity.Tier, caption: Label3D) -> void:
	caption.text = NPCEntity.Tier.find_key(tier).capitalize()
