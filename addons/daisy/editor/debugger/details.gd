@tool
extends RichTextLabel
## Shows the text about the chosen NPC. Nothing from the game is read as BBCode.

var _shown: Variant


func _init() -> void:
	selection_enabled = true
	context_menu_enabled = true
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED


func show_npc(npc: Dictionary) -> void:
	var parts := [npc.get("name"), npc.get("summary"), npc.get("sections")]
	if parts == _shown:
		return
	_shown = parts
	clear()
	if npc.is_empty():
		add_text("Pick an NPC in the list or on the map.")
		return
	_add_heading(npc.name)
	add_text("  " + npc.summary)
	for section: Array in npc.sections:
		newline()
		_add_heading(section[0])
		for line: String in section[1]:
			add_text("\n" + line)


func _add_heading(heading: String) -> void:
	push_color(get_theme_color(&"accent_color", &"Editor"))
	push_bold()
	add_text(heading)
	pop_all()
