@tool
extends TabContainer
## The chosen NPC's running behaviour, its blackboards, and the map.

enum Tab { BEHAVIOUR, BLACKBOARD, MAP }

const BlackboardView := preload("../behaviour/panels/blackboard_view.gd")
const MapView := preload("map_view.gd")
const PageView := preload("../behaviour/views/page_view.gd")

var pages := PageView.new()
var blackboard := BlackboardView.new()
var map := MapView.new()
## The chosen NPC's chart from [code]debug/charts.py[/code], or an empty dictionary.
var chart := {}
## The version of [member chart]. The game leaves out a chart that is already here.
var version := ""

var _progress := {}
var _wanted := Tab.BEHAVIOUR  # the tab that was last clicked


func _init() -> void:
	for each: Array in [[pages, "Behaviour"], [blackboard, "Blackboard"], [map, "Map"]]:
		each[0].name = each[1]
		add_child(each[0])
	pages.turned.connect(_show_page)
	tab_clicked.connect(pick)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED and chart:
		pages.get_view().forget_page()
		_show_page.call_deferred(pages.page.id)


## [param is_live] says that the view is of a running game, whose blackboards can be written.
func show_view(view: Dictionary, is_live: bool) -> void:
	_progress = view.chosen.get("behaviour", {})
	if _progress.has("chart"):
		var is_same: bool = _progress.chart.sources == chart.get("sources")
		chart = _progress.chart
		version = _progress.version
		_show_page(pages.page.id if is_same else "behaviour")
	elif _progress.get("version") != version:
		chart = {}
		version = ""
	set_tab_disabled(Tab.BEHAVIOUR, chart.is_empty())
	set_tab_disabled(Tab.BLACKBOARD, not view.chosen.get("boards"))
	pick(_wanted)
	pages.show_progress(_progress)
	blackboard.show_boards(view.chosen.get("boards", []), is_live)
	map.show_view(view)


func pick(tab: Tab) -> void:
	_wanted = tab
	current_tab = Tab.MAP if is_tab_disabled(tab) else tab


func _show_page(id: String) -> void:
	if chart:
		var source: String = chart.sources[2] if chart.sources[2] else "".join(chart.sources)
		pages.show_page(source, chart.pages, id if chart.pages.has(id) else "behaviour")
		pages.show_progress(_progress)
