extends Node3D
## Shows its parent's fight from the NPC's signals: a glow for a wind-up, shots and grenades.
## It also lets shots and walkers pass over a fighter that is down.

const Character := preload("../../parts/character.gd")
const Display := preload("../../parts/display.gd")
const Effects := preload("effects.gd")

@export var tracer_color := Color(1.0, 0.6, 0.2)

var _glow: MeshInstance3D

@onready var _npc: NPCEntity = $"../NPCEntity"
@onready var _health: DaisyHealth = $"../Health"
@onready var _character: Character = $"../Character"


func _ready() -> void:
	for news: Signal in [_npc.activity_changed, _npc.order_started]:
		news.connect(_refresh.unbind(1))
	for news: Signal in [_npc.died, _npc.knocked_out, _health.revived]:
		news.connect(_refresh)
	_health.damaged.connect(_refresh.unbind(2))
	set_process(Display.is_drawn)
	if Display.is_drawn:
		_npc.attack_started.connect(_on_attack_started)
		_npc.attack_cancelled.connect(_stop_glowing.unbind(1))
		_npc.attack_struck.connect(_on_attack_struck)
		_npc.attack_exploded.connect(_on_attack_exploded)


func _process(_delta: float) -> void:
	if is_instance_valid(_glow):
		_glow.position = _character.get_muzzle()


func _refresh() -> void:
	get_parent().collision_layer = 0 if _npc.is_dead or _npc.is_unconscious else 2


func _on_attack_started(attack: DaisyAttack) -> void:
	_stop_glowing()
	if attack.weapon.type == DaisyWeapon.Type.RANGED:
		_glow = Effects.puff(
			self, _character.get_muzzle(), 0.16, tracer_color, attack.weapon.wind_up
		)


func _stop_glowing() -> void:
	if is_instance_valid(_glow):
		_glow.queue_free()


func _on_attack_struck(attack: DaisyAttack) -> void:
	if attack.weapon.type == DaisyWeapon.Type.THROWN:
		Effects.missile(self, attack)
	elif attack.weapon.type == DaisyWeapon.Type.RANGED:
		Effects.shot(self, _character.get_muzzle(), attack.position, tracer_color)


func _on_attack_exploded(attack: DaisyAttack) -> void:
	Effects.explosion(self, attack.position, attack.weapon.blast_radius)
