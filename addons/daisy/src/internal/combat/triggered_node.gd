extends Node3D
## The base of [DaisyEncounter], [DaisyWave] and [DaisyPhase], which each wait for one of their
## [DaisyTrigger] children.

## Whether this encounter, wave or phase has begun. Read-only.
var has_begun: bool:
	get:
		return _has_begun
	set(_value):
		push_error("Daisy: has_begun of %s is read-only. Use start()." % name)

var _has_begun := false
var _waited := 0.0  # seconds for which the node has been able to begin


func _triggers() -> Array[Node]:
	return get_children().filter(func(each: Node) -> bool: return each.has_method(&"_is_met"))


## Returns whether a trigger is met, or there is none. Call this on each tick on which the node
## could begin. A health trigger without a subject watches [param npcs].
func _is_due(delta: float, encounter: Node3D, npcs: Array) -> bool:
	_waited += delta
	var triggers := _triggers()
	for trigger in triggers:
		if trigger._is_met(_waited, encounter, npcs):
			trigger.fired.emit()
			return true
	return triggers.is_empty()


func _find_encounter() -> Node3D:
	var above := get_parent()
	while above and not above.has_method(&"_note_death"):
		above = above.get_parent()
	return above
