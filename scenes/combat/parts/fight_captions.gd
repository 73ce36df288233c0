extends "../../parts/captions.gd"
## Captions that name only the innermost state or option of each fighter, such as "Flank".


func _describe(npc: NPCEntity) -> String:
	if npc.is_unconscious:
		return "Downed"
	var titles := Array(npc.activity.split("/")).filter(_is_title)
	return titles[-1] if titles else ""


func _is_title(part: String) -> bool:
	return part.left(1) != part.left(1).to_lower()
