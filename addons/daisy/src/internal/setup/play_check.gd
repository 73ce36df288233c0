extends RefCounted
## Prints one line for each set-up mistake in a running game. Only debug builds have this system.
##
## A survey begins when one of Daisy's nodes or a new name has appeared, and takes a few nodes a
## tick. A mistake is printed once two surveys in a row have found it, so that the game has time to
## set up what it has spawned. The lines are no warnings, since a test may fail on those.

const Core := preload("../runtime/core.gd")
const Mistake := preload("mistake.gd")
const NodeKinds := preload("node_kinds.gd")
const ProjectScenes := preload("project_scenes.gd")
const SetupChecks := preload("setup_checks.gd")
const Survey := preload("survey.gd")

const PREFIX := "Daisy set-up: "
## Game seconds from the end of one survey to the start of the next.
const INTERVAL := 2.0
const NODES_PER_TICK := 16
const FILES_PER_TICK := 8

## The keys of the mistakes that have been printed, each with the path of its scene.
var printed: Dictionary[Array, bool] = {}

var _roster: Core.Roster
var _senses: Core.Senses
var _difficulties: Core.Combat.Difficulties
var _mentions: Core.Bindings.MentionCache
var _calls: Core.NamedCalls
var _tree := Engine.get_main_loop() as SceneTree
var _project := ProjectScenes.new()
var _history: Dictionary[int, Dictionary] = {}
var _ids: Dictionary[int, bool] = {}  # of the nodes to survey
var _has_new_nodes := false
var _last_revisions := []
var _suspected: Dictionary[String, bool] = {}  # the keys that the last survey was first to find
var _next_in := 0.0
var _survey: Survey
var _waiting := []  # the ids that the survey has yet to take, last first
var _checks: Array[Callable] = []  # those that have yet to run on it
var _found: Array[Mistake] = []


func _init(core: Core) -> void:
	_roster = core.roster
	_senses = core.senses
	_difficulties = core.combat.difficulties
	_mentions = core.bindings.mentions
	_calls = core.named_calls
	_project.waits = false
	_tree.node_added.connect(_on_node_added)


func apply(reply: Dictionary) -> void:
	_mentions.apply(reply)


func advance(delta: float) -> void:
	if _tree.paused:
		return
	_next_in -= delta
	if _survey == null and _next_in <= 0.0 and _is_due():
		_begin()
	if _survey == null:
		return
	if _waiting:
		for _each in mini(NODES_PER_TICK, _waiting.size()):
			_take(_waiting.pop_back())
	elif _project.is_reading():
		_project.read_some(FILES_PER_TICK)
	elif _checks:
		_run_next_check()
	else:
		_conclude()


func _on_node_added(node: Node) -> void:
	if NodeKinds.of(node):
		_ids[node.get_instance_id()] = true
		_has_new_nodes = true


func _is_due() -> bool:
	return _has_new_nodes or not _suspected.is_empty() or _revisions() != _last_revisions


func _revisions() -> Array:
	return [
		_calls.revision,
		_mentions.revision,
		_senses.factions.size(),
		_senses.kinds.size(),
		_difficulties.general(),
	]


func _begin() -> void:
	_has_new_nodes = false
	_last_revisions = _revisions()
	_waiting = _ids.keys()
	_waiting.reverse()
	_checks = SetupChecks.list_checks()
	_survey = Survey.new()
	_survey.is_playing = true
	_survey.path = _tree.current_scene.scene_file_path if _tree.current_scene else ""
	_survey.project = _project
	_survey.history = _history
	_survey.list_mentions = _list_mentions
	_survey.chosen_difficulty = _difficulties.chosen
	_survey.add_difficulty(_survey.chosen_difficulty, null)


func _take(id: int) -> void:
	var node := instance_from_id(id) as Node
	if node == null:
		_history.erase(id)
		_ids.erase(id)
	elif not _roster.is_client and node.is_inside_tree() and not _is_untouched_default(node):
		_survey.add(node)


## Whether it is the autoload's own DaisyWorld, and the game has not taken that for its own.
func _is_untouched_default(node: Node) -> bool:
	if node != _senses.scenery.worlds.get_default():
		return false
	if node.day_length > 0.0 or node.hours != 12.0:
		return false
	_survey.add_world_settings(node)
	return true


func _list_mentions(node: Node, _sources: PackedStringArray) -> Array:
	var member: Core.Member = node._record if node.has_signal(&"order_stuck") else node._member
	var state := member.script_state
	return _mentions.look_up(state.bound_with[0]) if state and state.bound_with else []


## A client may hold only a part of the game, so the checking is left to the authority.
func _run_next_check() -> void:
	if _checks.size() == 1:  # the last one checks the names
		_calls.add_to(_survey.names)
	var found: Array = [] if _roster.is_client else SetupChecks.run_check(_checks[0], _survey)
	if not _project.is_reading():  # or else it has asked about other scenes, and runs again
		_found.append_array(found)
		_checks.pop_front()


func _conclude() -> void:
	var by_key: Dictionary[String, Mistake] = {}
	for mistake in _found:
		if not printed.has([mistake.key, _survey.path]):
			by_key.get_or_add(mistake.key, mistake)
	var suspected: Dictionary[String, bool] = {}
	for key in by_key:
		if _suspected.has(key):
			printed[[key, _survey.path]] = true
			var line := PREFIX + by_key[key].describe(_tree.current_scene)
			print_rich("[color=yellow]%s[/color]" % line.replace("[", "[lb]"))
		else:
			suspected[key] = true
	_suspected = suspected
	_found.clear()
	_survey = null
	_next_in = INTERVAL
