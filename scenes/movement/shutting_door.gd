extends Timer
## Shuts a door when it runs out, and tells the navmesh by way of the door's link.

const Door := preload("../parts/door.gd")

@export var door: Door
@export var link: NavigationLink3D


func _ready() -> void:
	timeout.connect(set_open.bind(false))


func set_open(value: bool) -> void:
	door.is_open = value
	link.enabled = value
