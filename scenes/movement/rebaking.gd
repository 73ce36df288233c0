extends Timer
## Bakes a region again each time it runs out, with a wall nudged so that the result differs.

@export var region: NavigationRegion3D
@export var nudged: Node3D

var _way := 1.0


func _ready() -> void:
	timeout.connect(_rebake)


func _rebake() -> void:
	if not region.is_baking():
		nudged.position.x += 0.3 * _way
		_way = -_way
		region.bake_navigation_mesh(not ProjectSettings.get_setting("daisy/lockstep", false))
