extends Button
## A demo's card in the menu. The mouse and the keyboard share one highlight, the focus.

const THUMBNAILS := "res://scenes/menu/thumbnails/%s.jpg"


## A pointer that merely rests where the menu opens does not take the focus.
func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		grab_focus()


## Takes an entry of demos.json.
func show_demo(demo: Dictionary) -> void:
	name = demo.name
	accessibility_name = demo.title
	%Thumbnail.texture = load(THUMBNAILS % demo.name)
	%Title.text = demo.title
	%Shows.text = demo.shows
