extends Node3D
## 500 villagers, and a census of them. Two fires break out on the first day. After three days the
## food is gone, and with no window the scene ends when half have starved.

signal measured(figures: Dictionary)

const Settlement := preload("parts/settlement.gd")

const DAYS := 3
## Where a fire breaks out, by the hour: beside the food, and then at a workplace.
const FIRES := {10: Vector3(32.0, 0.0, 26.0), 11: Vector3(32.0, 0.0, 38.0)}

var _figures := {
	"meals": 0,
	"uses": 0,
	"double_bookings": 0,
	"departures": [],  # the hour at which each first set off for work on the second day
	"fire_fighters": [],  # what each was doing before
	"fires_out_after": [],  # hours
	"starved": [],  # hours after the food had gone
}
var _famine_at := INF
var _last_done: Dictionary[NPCEntity, String] = {}
var _has_left: Dictionary[NPCEntity, bool] = {}

@onready var _world: DaisyWorld = $World
@onready var _settlement: Settlement = $Settlement


func _ready() -> void:
	_famine_at = ceilf(_world.hours) + 24.0 * DAYS
	_world.hour_struck.connect(_on_hour_struck)
	for npc in _settlement.folk.get_npcs() as Array[NPCEntity]:
		npc.activity_changed.connect(_on_activity_changed.bind(npc))
		npc.died.connect(func() -> void: _figures.starved.append(_world.hours - _famine_at))
		npc.died.connect(npc.hide)
	for object in _settlement.objects:
		object.use_started.connect(_on_use_started.bind(object))


func _on_hour_struck(hour: int) -> void:
	if FIRES.has(hour) and _world.day == 0:
		var fire := DaisyJob.new()
		fire.priority = DaisyJob.Priority.EMERGENCY
		fire.workers = 5
		fire.position = FIRES[hour]
		fire.done.connect(func() -> void: _figures.fires_out_after.append(_world.hours - hour))
		add_child(fire)
	for object: DaisySmartObject in _settlement.objects if _world.hours >= _famine_at else []:
		object.stock = 0 if object.satisfies.has(&"hunger") else object.stock
	var counts := [_world.day + 1, hour, _figures.meals, _figures.starved.size()]
	$Status.text = "Day %d, %02d:00. %d meals, %d starved" % counts
	if _figures.starved.size() > _settlement.count / 2.0 and DisplayServer.get_name() == "headless":
		measured.emit(_figures)
		get_tree().quit()


func _on_activity_changed(activity: String, npc: NPCEntity) -> void:
	var doing := activity.get_slice("/", 0)
	if doing == "Emergency" and _last_done.get(npc) != doing:
		_figures.fire_fighters.append(_last_done.get(npc))
	if doing == "Work" and _world.day == 1 and not _has_left.has(npc):
		_has_left[npc] = true
		_figures.departures.append(_world.time_of_day)
	_last_done[npc] = doing


func _on_use_started(npc: NPCEntity, object: DaisySmartObject) -> void:
	var slots := object.get_reservations()
	_figures.uses += 1
	_figures.meals += int(object.satisfies.has(&"hunger"))
	_figures.double_bookings += slots.values().count(slots[npc]) - 1
