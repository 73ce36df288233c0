@tool
extends VBoxContainer
## A tab for each of the chosen NPC's graphs, and one for the map.

const GraphView := preload("graph_view.gd")
const MapView := preload("map_view.gd")

const KINDS := {"tree": "Tree", "machine": "Machine", "utility": "Utility", "goap": "GOAP"}

var tabs := TabBar.new()
var caption := Label.new()
var graph := GraphView.new()
var map := MapView.new()

var _scroller := ScrollContainer.new()
var _graphs := []
var _wanted := 0  # the tab that was last clicked, or -1 for the map


func _init() -> void:
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	caption.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_scroller.size_flags_vertical = SIZE_EXPAND_FILL
	map.size_flags_vertical = SIZE_EXPAND_FILL
	_scroller.add_child(graph)
	for part: Control in [tabs, caption, _scroller, map]:
		add_child(part)
	_scroller.resized.connect(_update, CONNECT_DEFERRED)
	tabs.tab_clicked.connect(pick)
	_update()


func show_view(view: Dictionary) -> void:
	_graphs = view.chosen.get("graphs", [])
	map.show_view(view)
	_update()


func pick(tab: int) -> void:
	_wanted = tab if tab < _graphs.size() else -1
	_update()


func _update() -> void:
	tabs.tab_count = _graphs.size() + 1
	for index in _graphs.size():
		var title: String = _graphs[index].title
		tabs.set_tab_title(index, KINDS[_graphs[index].kind] + (": " + title if title else ""))
	tabs.set_tab_title(_graphs.size(), "Map")
	map.visible = _wanted < 0 or _graphs.is_empty()
	tabs.current_tab = _graphs.size() if map.visible else mini(_wanted, _graphs.size() - 1)
	_scroller.visible = not map.visible
	caption.text = "" if map.visible else _graphs[tabs.current_tab].caption
	caption.visible = caption.text != ""
	if not map.visible:
		graph.show_graph(_graphs[tabs.current_tab], _scroller.size)
