class_name CastSpell
extends DaisyAction
## Spends the mage's mana on a spell.

## Mana that the spell takes.
@export_range(0.0, 100.0) var cost := 10.0
## Seconds that the casting lasts.
@export var duration := 0.5

var _left := 0.0


func _enter() -> void:
	_left = duration
	body.scale = Vector3.ONE * 1.15


func _tick(delta: float) -> Status:
	_left -= delta
	if _left > 0.0:
		return RUNNING
	body.mana -= cost
	body.spell_landed.emit(int(cost))
	return SUCCESS


func _exit(_status: Status) -> void:
	body.scale = Vector3.ONE
