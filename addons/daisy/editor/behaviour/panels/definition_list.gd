@tool
extends Tree
## Lists what the file defines: its behaviour, its subtrees and its fields.

signal menu_wanted

const Session := preload("../session.gd")
const Style := preload("../style.gd")

const SECTIONS := {
	"subtrees": ["Subtrees", "Adds a subtree: a word of your own."],
	"exports": ["Fields", "Adds a field that the Commander shows in the inspector."],
}

var _session: Session
var _shown: Array = []
var _items: Dictionary[String, TreeItem] = {}


func _init(session: Session) -> void:
	_session = session
	hide_root = true
	theme_type_variation = &"TreeSecondary"
	allow_rmb_select = true
	allow_reselect = true
	allow_search = false
	scroll_horizontal_enabled = false
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	item_selected.connect(_on_selected, CONNECT_DEFERRED)
	item_mouse_selected.connect(_on_clicked, CONNECT_DEFERRED)
	button_clicked.connect(_on_add.unbind(3))
	session.viewed.connect(_fill)
	session.navigated.connect(_show_selected)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_shown = []
		_fill()


func _fill() -> void:
	var view := _session.view
	var wanted := [view.get("subtrees", []), view.get("exports", []), _session.can_edit()]
	if wanted != _shown:
		_shown = wanted
		clear()
		_items.clear()
		var main := {
			"id": "behaviour", "opens": "behaviour", "icon": "tree", "cells": ["Behaviour"]
		}
		_add(create_item(), main)
		for section: String in SECTIONS:
			var group := get_root().create_child()
			group.set_text(0, SECTIONS[section][0])
			group.set_custom_color(0, Style.color(&"accent_color"))
			group.set_selectable(0, false)
			group.set_metadata(0, section)
			group.add_button(0, Style.icon("Add"), 0, not _session.can_edit(), SECTIONS[section][1])
			for row: Dictionary in view.get(section, []):
				_add(group, row)
	_show_selected()


func _add(parent: TreeItem, row: Dictionary) -> void:
	var item := parent.create_child()
	var has_problem := row.has("problem") or row.has("has_problem_within")
	item.set_text(0, row.cells[0])
	item.set_icon(0, Style.problem_icon(true) if has_problem else Style.icon(row.icon))
	item.set_tooltip_text(0, Style.wrapped(row.get("problem", row.cells[-1])))
	item.set_metadata(0, row)
	_items[row.id] = item


func _show_selected() -> void:
	if _session.document == null or _items.is_empty():
		return
	var id := _session.document.selected
	if not _items.has(id):
		id = _session.document.page
	while id and not _items.has(id):
		id = id.get_base_dir()
	set_block_signals(true)
	_items.get(id, _items.behaviour).select(0)
	set_block_signals(false)


func _on_selected() -> void:
	var row: Dictionary = get_selected().get_metadata(0)
	_session.select(row.id, row.get("opens", ""))


func _on_clicked(_at: Vector2, button: int) -> void:
	if button == MOUSE_BUTTON_RIGHT:
		menu_wanted.emit()


func _on_add(group: TreeItem) -> void:
	var section: String = group.get_metadata(0)
	var id := await _session.edit("add_element", section)
	if id and section == "subtrees":
		_session.select(id, id + "/do")
