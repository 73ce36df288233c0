@tool
extends World3D
## Stands in for a World2D wherever the addon takes a world. Its physics queries go to the 2D world.
## Its navigation map is its own, and holds the avoidance agents.

static var _by_id: Dictionary[int, WeakRef] = {}

var world_2d: World2D
## The physics layers of low cover and its height in metres, as the DaisyWorld in force has them.
var low_cover_mask := 0
var low_cover_height := 0.0


## Returns the one stand-in of [param world].
static func of(world: World2D) -> World3D:
	var id := world.get_instance_id()
	var known: World3D = _by_id[id].get_ref() if _by_id.has(id) else null
	if known == null:
		known = new()
		known.world_2d = world
		_by_id[id] = weakref(known)
	return known
