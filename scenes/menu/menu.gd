extends Control
## The project's main scene: a card for each demo of demos.json, which `run.py demo` reads too.
##
## A demo has its "name" for the command line and for its thumbnail, a "title", a line on what it
## "shows", its "scene", and the most "seconds" for which it plays itself when there is no screen.
## The user argument `--demo=NAME` starts that demo at once.

const Card := preload("card.gd")

const CARD := preload("card.tscn")
const DEMOS := preload("demos.json")
const WAY_BACK := preload("way_back.tscn")

## The name of the demo that was started last. Its card has the focus when the menu opens again.
static var _last_name := ""


func _ready() -> void:
	for demo: Dictionary in DEMOS.data:
		var card: Card = CARD.instantiate()
		card.show_demo(demo)
		card.pressed.connect(_start.bind(demo))
		%Cards.add_child(card)
		if demo.name == _last_name or card.get_index() == 0:
			card.grab_focus()
		if _last_name.is_empty() and "--demo=" + demo.name in OS.get_cmdline_user_args():
			_start.call_deferred(demo)


func _start(demo: Dictionary) -> void:
	_last_name = demo.name
	var tree := get_tree()
	if tree.change_scene_to_file(demo.scene) == OK:
		tree.root.add_child(WAY_BACK.instantiate())
