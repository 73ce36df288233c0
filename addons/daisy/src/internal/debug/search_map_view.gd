extends RefCounted
## Draws the probability maps of the searches that are going on: the brighter a cell, the likelier
## it is that the quarry is there.

const DebugDraw := preload("debug_draw.gd")
const DebugService := preload("debug_service.gd")
const Messages := preload("../protocol/messages.gd")

const COLD := Color(0.3, 0.3, 1.0, 0.08)
const WARM := Color(0.75, 0.2, 1.0, 0.55)
const HOT := Color(1.0, 0.75, 0.95, 0.95)
const LIFT := 0.05  # metres
## The share of its width at which a cell is drawn, which leaves gaps between the cells.
const FILL := 0.8

## The cells that are drawn. Each is x, y, z, its width in metres, and its heat from 0 to 1.
var cells := []

var _shapes := DebugDraw.new()
var _is_asking := false


## Asks the server for the maps, and draws them when the answer comes.
func refresh(service: DebugService, world: World3D) -> void:
	if not _is_asking:
		_is_asking = true
		service.ask(Messages.DebugQuestion.make_searches()).answered.connect(_show.bind(world))


func _show(answer: Variant, world: World3D) -> void:
	_is_asking = false
	cells = answer if answer is Array else []
	for cell: Array in cells:
		var middle := Vector3(cell[0], cell[1] + LIFT, cell[2])
		var half := Vector3.RIGHT * float(cell[3]) * FILL / 2.0
		var heat: float = cell[4] * 2.0
		var color := COLD.lerp(WARM, heat) if heat < 1.0 else WARM.lerp(HOT, heat - 1.0)
		_shapes.add_line([middle - half, middle + half], cell[3] * FILL, color)
	_shapes.show(world)
