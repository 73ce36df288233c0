@tool
extends "../editor_hook.gd"
## The debugger's tab while the outpost plays itself. Its sentry hears a stone after 7 s.

const Tab := preload("res://addons/daisy/editor/debugger/tab.gd")

const HEIGHT := 560

var _tab: Tab = EditorInterface.get_base_control().find_child("Daisy", true, false)


func show_live() -> Control:
	await _watch_the_sentry("Investigate")
	await _pause(2)
	_tab.buttons["Pause"].button_pressed = true
	_tab.buttons["Pause"].pressed.emit()
	await _pause(1)
	return _tab


func show_recording() -> Control:
	await _watch_the_sentry("Return")
	await _until(_is_sentry_doing.bind("Patrol"))
	await _pause(2)
	_tab.buttons["Rewind"].pressed.emit()
	await _until(func() -> bool: return _tab.status.text.contains("tick"))
	_tab.drawings.pick(Tab.Drawings.Tab.MAP)
	await _click(_middle(_tab.timeline))
	await _pause(3)
	return _tab


func _watch_the_sentry(until_state: String) -> void:
	await play()
	_tab.custom_minimum_size.y = HEIGHT
	_tab.list.size_flags_stretch_ratio = 0.55
	_tab.drawings.pick(Tab.Drawings.Tab.BEHAVIOUR)
	var child: Node = _tab
	while child.get_parent():
		if child.get_parent() is TabContainer:
			child.show()
		child = child.get_parent()
	await _until(func() -> bool: return _is_sentry_doing("Patrol"))
	await _click(_sentry_row())
	await _until(_is_sentry_doing.bind(until_state))


func _is_sentry_doing(state: String) -> bool:
	return _sentry_row() != null and _sentry_row().get_text(1).begins_with(state)


func _sentry_row() -> TreeItem:
	for row in _tab.list.tree.get_root().get_children():
		if row.get_text(0) == "Sentry":
			return row
	return null
