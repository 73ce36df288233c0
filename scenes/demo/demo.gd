extends Node3D
## Three NPCs run errands around a fort, past an intruder. A click sends them all somewhere else.

signal narrated(line: String)

const LOG_LINES := 6
const STATES: PackedStringArray = ["idle", "executing", "done", "stuck"]

@export var npcs: Array[NPCEntity] = []

var _lines := PackedStringArray()
var _clicks: Array[Vector2] = []

@onready var _log: Label = $Hud/Log


func _ready() -> void:
	for npc in npcs:
		var tag := Label3D.new()
		tag.name = "Tag"
		tag.billboard = BaseMaterial3D.BILLBOARD_ENABLED
		tag.no_depth_test = true
		tag.pixel_size = 0.018
		tag.position.y = npc.profile.height + 1.6
		npc.add_child(tag)
		npc.order_completed.connect(_on_completed.bind(npc))
		npc.order_repathed.connect(_on_repathed.bind(npc))
		npc.order_stuck.connect(_on_stuck.bind(npc))
		npc.noticed.connect(_on_noticed.bind(npc))


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		_clicks.append(click.position)


func _physics_process(_delta: float) -> void:
	for npc in npcs:
		var doing := str(npc.current_order) if npc.current_order else STATES[npc.state]
		var tag: Label3D = npc.get_node("Tag")
		tag.text = "%s\n%s" % [_name_of(npc), doing]
	while _clicks:
		_send_everyone(_clicks.pop_front())


func _send_everyone(on_screen: Vector2) -> void:
	var camera := get_viewport().get_camera_3d()
	var from := camera.project_ray_origin(on_screen)
	var to := from + camera.project_ray_normal(on_screen) * 200.0
	var ray := PhysicsRayQueryParameters3D.create(from, to, 1)
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	if hit:
		$Click.position = hit.position
		$Click.show()
		for npc in npcs:
			npc.receive_order(DaisyOrder.move_to($Click)).pace = DaisyOrder.PACE_RUN


func _on_completed(order: DaisyOrder, npc: NPCEntity) -> void:
	if order.kind == &"move_to":
		_narrate(npc, "completed %s" % order)


func _on_repathed(order: DaisyOrder, npc: NPCEntity) -> void:
	_narrate(npc, "is getting nowhere on %s and looks for another route" % order)


func _on_stuck(order: DaisyOrder, reason: StringName, npc: NPCEntity) -> void:
	_narrate(npc, "gave up %s: %s" % [order, reason])


func _on_noticed(entry: DaisyKnowledge, npc: NPCEntity) -> void:
	_narrate(npc, "noticed %s" % entry)


func _narrate(npc: NPCEntity, what: String) -> void:
	_lines.append("%s %s" % [_name_of(npc), what])
	_log.text = "\n".join(_lines.slice(-LOG_LINES))
	narrated.emit(_lines[-1])
	_lines = _lines.slice(-LOG_LINES)


func _name_of(npc: NPCEntity) -> String:
	return npc.get_parent().name if npc.get_parent() is CharacterBody3D else npc.name
