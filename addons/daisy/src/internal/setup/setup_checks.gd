@tool
extends RefCounted
## Runs every set-up check on a survey, for the editor's warnings and for a running game alike.

const DimensionChecks := preload("dimension_checks.gd")
const LevelChecks := preload("level_checks.gd")
const Mistake := preload("mistake.gd")
const NameChecks := preload("name_checks.gd")
const SquadChecks := preload("squad_checks.gd")
const Survey := preload("survey.gd")
const TileChecks := preload("tile_checks.gd")
const TypedMemberChecks := preload("typed_member_checks.gd")

## A node in this group gets no set-up warning.
const EXEMPT_GROUP := &"daisy_unchecked"


static func find_mistakes(survey: Survey) -> Array[Mistake]:
	var found: Array[Mistake] = []
	for check in list_checks():
		found.append_array(run_check(check, survey))
	return found


static func list_checks() -> Array[Callable]:
	return [
		DimensionChecks.run,
		TileChecks.run,
		TypedMemberChecks.run,
		SquadChecks.run,
		LevelChecks.run,
		NameChecks.run
	]


static func run_check(check: Callable, survey: Survey) -> Array[Mistake]:
	var found: Array[Mistake] = []
	for mistake: Mistake in check.call(survey):
		var is_in_call := mistake.nodes.is_empty()
		mistake.nodes = mistake.nodes.filter(_is_checked)
		if is_in_call or mistake.nodes:
			found.append(mistake)
	return found


static func _is_checked(id: int) -> bool:
	var node := instance_from_id(id) as Node
	return node != null and not node.is_in_group(EXEMPT_GROUP)
