extends Node2D
## Shows over a guard how near it is to noticing the thief, and turns its lantern with its head.

## By awareness.
const COLORS: Array[Color] = [Color("fff3c4"), Color("ffd84d"), Color("ff9a3d"), Color("ff5252")]
const SIGNS: Array[String] = ["", "?", "!", "!"]

@export var npc: NPCEntity2D
@export var lantern: PointLight2D


func _process(_delta: float) -> void:
	lantern.rotation = npc.look_angle
	lantern.color = COLORS[npc.awareness]
	queue_redraw()


func _draw() -> void:
	var color := COLORS[npc.awareness]
	var level := npc.get_detection(get_tree().get_first_node_in_group(&"player"))
	if level > 0.0:
		draw_rect(Rect2(-13, 0, 26, 6), Color("14111f"))
		draw_rect(Rect2(-12, 1, 24 * level, 4), color)
	var font := ThemeDB.fallback_font
	var centred := HORIZONTAL_ALIGNMENT_CENTER
	draw_string_outline(
		font, Vector2(-16, -3), SIGNS[npc.awareness], centred, 32, 20, 6, Color("14111f")
	)
	draw_string(font, Vector2(-16, -3), SIGNS[npc.awareness], centred, 32, 20, color)
