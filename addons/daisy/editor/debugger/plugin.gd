@tool
extends EditorDebuggerPlugin
## Gives each of the debugger's sessions a Daisy tab. [code]debugger_link.gd[/code] answers it.

const Live := preload("live.gd")
const Tab := preload("tab.gd")

## The running game, for the behaviour editor.
var live := Live.new()

var _tabs: Dictionary[int, Tab] = {}


func _has_capture(capture: String) -> bool:
	return capture == "daisy"


func _capture(message: String, data: Array, session_id: int) -> bool:
	if _tabs.has(session_id):
		_tabs[session_id].receive(message.trim_prefix("daisy:"), data)
	return true


func _setup_session(session_id: int) -> void:
	var session := get_session(session_id)
	_tabs[session_id] = Tab.new(session, live)
	session.add_session_tab(_tabs[session_id])
