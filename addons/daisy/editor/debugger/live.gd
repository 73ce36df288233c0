@tool
extends RefCounted
## The running game, as the behaviour editor sees it. A tab of the debugger does the asking.

## There is a new [member view], or the game has ended.
signal changed
## The user has asked to edit the behaviour that a chart shows.
signal edit_wanted(of: Dictionary)

## The latest view from [code]debug/views.py[/code], or an empty dictionary.
var view := {}
## The chosen NPC's chart from [code]debug/charts.py[/code], or an empty dictionary.
var chart := {}
## Whether views are wanted even while the debugger's tab is hidden.
var is_wanted := false
## The ids of the chart's rows at which the game pauses.
var breakpoints: Array = []

var _tab_id := 0  # the tab that the view is from


func is_running() -> bool:
	return not view.is_empty()


## Takes a tab's view. Of several running games, the first that has NPCs is followed.
func take(tab: Control, new_view: Dictionary, new_chart: Dictionary) -> void:
	if is_from(tab) or (_tab_id == 0 and new_view.get("npcs")):
		_tab_id = tab.get_instance_id() if new_view else 0
		view = new_view
		chart = new_chart
		changed.emit()


func is_from(tab: Control) -> bool:
	return tab.get_instance_id() == _tab_id


func choose(npc: String) -> void:
	if _tab_id:
		instance_from_id(_tab_id).list.choose(npc)


## Sends the game one of the messages of [code]debugger_link.gd[/code].
func send(message: String, data := []) -> void:
	if _tab_id:
		instance_from_id(_tab_id).send(message, data)


## Sets a key of the chosen NPC's blackboard, or of its squad's.
func write(is_squads: bool, key: String, value: Variant) -> void:
	if view.get("chosen"):
		send("write", [view.chosen.id, is_squads, key, value])
