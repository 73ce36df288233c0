extends Node
## Writes who it is over each member of a crowd that has become an NPC.

@export var crowd: DaisyCrowd
@export_range(0.001, 0.05, 0.001) var size := 0.014


func _ready() -> void:
	crowd.promoted.connect(_on_promoted)


func _on_promoted(npc: NPCEntity, person: DaisyPerson) -> void:
	var tag := Label3D.new()
	tag.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	tag.pixel_size = size
	tag.position.y = 2.0 + size * 30.0
	tag.text = "%s the %s\n%s" % [person.traits.name, person.traits.trade, person.activity]
	npc.add_child(tag)
