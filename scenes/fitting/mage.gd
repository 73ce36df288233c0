extends CharacterBody3D
## A character of a game that knows nothing of Daisy.

signal spell_landed(damage: int)

var mana := 30.0
var is_meditating := false


func _physics_process(delta: float) -> void:
	if is_meditating:
		mana = minf(mana + 15.0 * delta, 30.0)
	$Glow.visible = is_meditating
