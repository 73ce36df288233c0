extends Label3D
## Shows each line that an NPC says. Connect the NPC's signal said to show_line().

## Seconds for which a line stays.
@export var duration := 3.0

var _time_left := 0.0


func _process(delta: float) -> void:
	_time_left -= delta
	visible = _time_left > 0.0


func show_line(line: String) -> void:
	text = line
	_time_left = duration
