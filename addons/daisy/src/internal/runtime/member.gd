extends RefCounted
## What the addon keeps about an NPC, a target or a Commander, in the tree or out of it.

const KnownEntries := preload("../perception/known_entries.gd")
const Schema := preload("../protocol/schema.gd")
const ScriptState := preload("../scripting/script_state.gd")

const Condition := Schema.Condition
const Importance := Schema.Importance
const Role := Schema.Role
const Tier := Schema.Tier

var node: Node
var is_2d: bool
var role := Role.NPC
## The member's row in the server's columns, or -1 while it is out of the tree.
var row := -1
## A generation number that is never used twice. It changes with the row and at death, and the
## server's updates for an earlier generation are dropped.
var life := 0
var is_leaving := false  # a crowd has demoted the NPC, which stays until its instance is drawn
var running := false  # in the tree and not paused
## The member's queued signals, as a flat list of pairs: a name, then an argument or null.
var unsent := []

## The game's own node for the character, or null while that is not known.
var body: Node
var condition := Condition.AWAKE
## While the member is dead or unconscious, the id of its fallen body, which is never used twice.
## Otherwise 0.
var fall := 0
var awareness := 0
var tier := Tier.HIGH
var importance := Importance.NORMAL
var is_chosen := false  # selected in the debugger
var light := 1.0
var knowledge := KnownEntries.new()
## An NPC's Commander, and a Commander's NPCs. Both are members, linked only while in the tree.
var commander: RefCounted
var squad: Dictionary[RefCounted, bool] = {}

## The state of the member's scripts. Null until it has a script, a Commander with a behaviour, or a
## blackboard.
var script_state: ScriptState

## The nearest encounter above the member, or null, and the difficulty that applies to the member,
## or null for normal.
var encounter: Node
var difficulty: DaisyDifficulty

var _lived := 0.0
var _since := 0.0


func _init(its_node: Node, its_role: Role) -> void:
	node = its_node
	is_2d = node is Node2D
	role = its_role


func get_script_state() -> ScriptState:
	if script_state == null:
		script_state = ScriptState.new()
		script_state.board._member_id = get_instance_id()
		script_state.board._is_2d = is_2d
		script_state.fields.is_2d = is_2d
	return script_state


func get_importance() -> Importance:
	return Importance.PINNED if is_chosen else importance


## Returns the factor by which the difficulty scales the member's sight range and hearing.
func get_perception() -> float:
	return difficulty.perception_range if difficulty and role == Role.NPC else 1.0


## Returns the name by which messages refer to the member.
func get_title() -> String:
	return body.name if body else node.name


## Returns the seconds of game time for which the member has been running, without its pauses.
func own_time(now: float) -> float:
	return _lived + (now - _since if running else 0.0)


func set_running(value: bool, now: float) -> void:
	_lived = own_time(now)
	_since = now
	running = value
