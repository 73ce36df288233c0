extends Node3D
## Shows its parent's fight from the NPC's signals: a glow for a wind-up, tracers, grenades and a
## caption. A real game plays its animations here.

const Effects := preload("effects.gd")

var _caption: Label3D
var _glow: MeshInstance3D
var _model: Node3D

@onready var _npc: NPCEntity = $"../NPCEntity"
@onready var _health: DaisyHealth = $"../Health"


func _ready() -> void:
	_model = Node3D.new()
	_caption = Label3D.new()
	_caption.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	_caption.no_depth_test = true
	_caption.pixel_size = 0.016
	_caption.position.y = 3.0
	add_child(_caption)
	add_child(_model)
	for part in get_parent().get_children():
		if part is MeshInstance3D:
			_model.add_child(part.duplicate())
			part.hide()
	_npc.attack_started.connect(_on_attack_started)
	_npc.attack_cancelled.connect(_stop_glowing.unbind(1))
	_npc.attack_struck.connect(_on_attack_struck)
	_npc.attack_exploded.connect(_on_attack_exploded)
	for news: Signal in [_npc.activity_changed, _npc.order_started]:
		news.connect(_refresh.unbind(1))
	for news: Signal in [_npc.died, _npc.knocked_out, _health.revived]:
		news.connect(_refresh)
	_health.damaged.connect(_refresh.unbind(2))


func _refresh() -> void:
	var is_down := _npc.is_dead or _npc.is_unconscious
	_model.rotation.x = PI / 2.0 if is_down else 0.0
	_model.position.y = 0.3 if is_down else 0.0
	_model.scale.y = 0.55 if _npc.stance == DaisyOrder.STANCE_CROUCH and not is_down else 1.0
	var doing := Array(_npc.activity.split("/")).filter(_is_title)
	_caption.text = "%s\n%d" % [doing[-1] if doing else "", ceili(_health.points)]
	if is_down:
		_caption.text = "" if _npc.is_dead else "Downed"
	get_parent().collision_layer = 0 if is_down else 2


func _is_title(part: String) -> bool:
	return part.left(1) != part.left(1).to_lower()


func _on_attack_started(attack: DaisyAttack) -> void:
	_stop_glowing()
	_glow = Effects.ball(self, attack.origin, 0.3, Color(1.0, 0.85, 0.2), attack.weapon.wind_up)
	_glow.position = Vector3(0.28, 1.1, -1.0)


func _stop_glowing() -> void:
	if is_instance_valid(_glow):
		_glow.queue_free()


func _on_attack_struck(attack: DaisyAttack) -> void:
	if attack.weapon.type == DaisyWeapon.Type.THROWN:
		Effects.missile(self, attack)
	else:
		Effects.tracer(self, attack.origin, attack.position, Color(1.0, 0.9, 0.5))


func _on_attack_exploded(attack: DaisyAttack) -> void:
	var fire := Color(1.0, 0.5, 0.1, 0.45)
	Effects.ball(self, attack.position, attack.weapon.blast_radius, fire, 0.3).top_level = true
