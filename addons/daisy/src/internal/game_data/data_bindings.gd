extends RefCounted
## The system that runs every DaisyBinding.

const Checks := preload("../runtime/checks.gd")
const Core := preload("../runtime/core.gd")
const PropertySync := preload("property_sync.gd")

var _roster: Core.Roster
var _syncs: Dictionary[Node, PropertySync] = {}
var _stale: Dictionary[Node, bool] = {}  # the bindings that are new or have been changed


func _init(core: Core) -> void:
	_roster = core.roster


## Call this when a binding has entered or left the tree, or one of its settings has changed.
func note(binding: Node, is_present: bool) -> void:
	_syncs.erase(binding)
	_stale.erase(binding)
	if is_present:
		_stale[binding] = true


## It runs just before a frame is built, so that an event and the values that go with it travel
## together.
func prepare() -> void:
	for binding: Node in _stale.keys() if _stale else []:
		_stale.erase(binding)
		if binding._get_configuration_warnings():
			Checks.repeat_warnings(binding)
		else:
			_syncs[binding] = binding._make_sync()
	if _roster.is_held:
		return
	for binding: Variant in _syncs.keys():
		var sync: PropertySync = _syncs.get(binding) if is_instance_valid(binding) else null
		if sync and sync.is_due(_roster.now) and binding.can_process():
			sync.due_at = _roster.now + binding.interval - 0.001
			sync.compare()
