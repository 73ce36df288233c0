class_name HasMana
extends DaisyCondition
## Holds if the mage has enough mana.

## The least mana that is enough.
@export var amount := 10.0


func _check() -> bool:
	return body.mana >= amount
