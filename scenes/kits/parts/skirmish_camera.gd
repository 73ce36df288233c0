extends Camera3D
## Follows the action: a fight, or else the soldier who is furthest from home, or else each base in
## turn. Space switches to the whole field. The camera starts there, and stays in a headless run.

const Display := preload("../../parts/display.gd")

const OFFSET := Vector3(0.0, 18.0, 20.0)  # from the point that it looks at
const FIGHT_SECONDS := 4.0  # for which a shot holds its interest
const BASE_SECONDS := 8.0
const AWAY := 14.0  # metres from its base at which a soldier is on the march
const REACH := 32.0  # metres from the middle that it looks at, at most

@export var economies: Array[DaisyEconomy] = []
@export var shows_whole_field := false

var _soldiers: Dictionary[NPCEntity, Vector3] = {}  # each with its base
var _fight := Vector3.ZERO
var _fought_at := -INF

@onready var _overview := transform


func _ready() -> void:
	set_process(Display.is_drawn)
	if Display.is_drawn:
		for economy in economies:
			economy.built.connect(_on_built.bind(economy))


func _process(delta: float) -> void:
	var focus := _find_focus()
	focus.x = clampf(focus.x, -REACH, REACH)
	var close := Transform3D(Basis.looking_at(-OFFSET), focus + OFFSET + Vector3.FORWARD * 1.5)
	transform = transform.interpolate_with(
		_overview if shows_whole_field else close, 1.0 - exp(-delta * 1.6)
	)


func _unhandled_key_input(event: InputEvent) -> void:
	if (
		event.is_pressed()
		and not event.is_echo()
		and (event as InputEventKey).physical_keycode == KEY_SPACE
	):
		shows_whole_field = not shows_whole_field


func _find_focus() -> Vector3:
	if Daisy.time - _fought_at < FIGHT_SECONDS:
		return _fight
	var focus := economies[int(Daisy.time / BASE_SECONDS) % economies.size()].global_position
	var furthest := AWAY
	for soldier in _soldiers:
		var distance := soldier.global_position.distance_to(_soldiers[soldier])
		if distance > furthest:
			furthest = distance
			focus = soldier.global_position
	return focus


func _on_built(item: DaisyBuildItem, npc: NPCEntity, economy: DaisyEconomy) -> void:
	npc.attack_struck.connect(_on_attack_struck)
	if item.kind == DaisyBuildItem.Kind.ARMY:
		_soldiers[npc] = economy.global_position
		for end: Signal in [npc.died, npc.tree_exiting]:
			end.connect(func() -> void: _soldiers.erase(npc))


## The camera stays with one fight while that lasts, even if another begins elsewhere.
func _on_attack_struck(attack: DaisyAttack) -> void:
	var middle := (attack.origin + attack.position) * Vector3(0.5, 0.0, 0.5)
	var is_new: bool = Daisy.time - _fought_at >= FIGHT_SECONDS
	if is_new or middle.distance_to(_fight) < AWAY:
		_fight = middle if is_new else _fight.lerp(middle, 0.2)
		_fought_at = Daisy.time
