extends Node2D


func _on_guard_announced(what: StringName, value: Variant) -> void:
	if what == &"caught":
		print("The guard has caught ", value.name)
