class_name AwaitingCondition
extends DaisyCondition
## A condition with a mistake, for cases/leaves.gd.


func _check():
	await get_tree().physics_frame
	return true
