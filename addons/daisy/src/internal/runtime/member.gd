extends RefCounted
## What the addon keeps about an NPC, a target or a Commander, in the tree or out of it.

const ScriptState := preload("../scripting/script_state.gd")
const Schema := preload("../protocol/schema.gd")

const Condition := Schema.Condition
const Importance := Schema.Importance
const Role := Schema.Role
const Tier := Schema.Tier

var node: Node3D
var role := Role.NPC
## Its row in the server's columns, or -1 out of the tree.
var row := -1
## Never used twice. It changes with the row and at death; news for an earlier one is dropped.
var life := 0
var is_leaving := false  # a crowd has taken it back, and it stays only until that is drawn
var running := false  # in the tree and not paused
## Its queued signals: a name, then an argument or null, and so on.
var unsent := []

## The game's own node for the character, or null while that is not known.
var body: Node3D
var condition := Condition.AWAKE
## Never used twice. It stays the same for as long as this lies there, and is 0 otherwise.
var fall := 0
var awareness := 0
var tier := Tier.HIGH
var importance := Importance.NORMAL
var is_chosen := false  # in the debugger
var light := 1.0
## By entry: a table of the server's, the row in it, and Daisy's and its own time when it was made.
var knowledge: Dictionary[int, Array] = {}
## An NPC's Commander, and a Commander's NPCs. Both are members, linked only while in the tree.
var commander: RefCounted
var squad: Dictionary[RefCounted, bool] = {}

## Null until it has a script, a Commander that decides, or a blackboard.
var script_state: ScriptState

## The nearest above it, and the difficulty that applies to it. Null for none, and for normal.
var encounter: Node3D
var difficulty: DaisyDifficulty

var _lived := 0.0
var _since := 0.0


func _init(its_node: Node3D, its_role: Role) -> void:
	node = its_node
	role = its_role


func get_script_state() -> ScriptState:
	if script_state == null:
		script_state = ScriptState.new()
		script_state.board._member_id = get_instance_id()
	return script_state


func get_importance() -> Importance:
	return Importance.PINNED if is_chosen else importance


## What its difficulty makes of its sight range and hearing.
func get_perception() -> float:
	return difficulty.perception_range if difficulty and role == Role.NPC else 1.0


## As people know it.
func get_title() -> String:
	return body.name if body else node.name


## Seconds of game time that it has spent running.
func own_time(now: float) -> float:
	return _lived + (now - _since if running else 0.0)


func set_running(value: bool, now: float) -> void:
	_lived = own_time(now)
	_since = now
	running = value
