@warning_ignore("missing_tool")
extends DaisyCrowd
## A crowd that fills the town, and keeps count of what it has done.

const Town := preload("town.gd")

## Members whose way is measured.
const SAMPLE := 200

## Sums over the samples so far. The pace is that of the measured members together.
var work := {"metres": 0.0, "drawn": 0, "promoted": 0, "pace": 0.0}

var _places := PackedVector3Array()


func fill(town: Town, members: int) -> void:
	var side := town.blocks * Town.PITCH
	var middle := (town.blocks >> 1) * Town.PITCH
	position = Vector3(middle, 0.0, middle)
	size = Vector3(side, 4.0, side)
	count = members
	route_count = town.blocks * town.blocks >> 1


func start_counting() -> void:
	for index in mini(SAMPLE, count):
		_places.append(get_person(index).position)
		work.pace += get_person(index).pace


func take_sample() -> void:
	for index in _places.size():
		var place := get_person(index).position
		work.metres += place.distance_to(_places[index])
		_places[index] = place
	for model in _crowd_runtime.models:
		work.drawn += model.multimesh.visible_instance_count
	work.promoted += get_promoted().size()
