extends Node3D
## Lets the player hit the boss with Space, and shows the boss's health and phase.

@onready var _wave: DaisyWave = $DaisyEncounter/DaisyCommander/BossWave


func _process(_delta: float) -> void:
	var living := _wave.get_living()
	$HUD/BossHealth.value = living[0].apparent_health if living else 0.0


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_accept"):
		for boss in _wave.get_living():
			if boss.global_position.distance_to($Player.global_position) < 4.0:
				boss.get_node("DaisyHealth").take_damage(5.0, $Player)


func _on_phase_started(phase: Node3D) -> void:
	$HUD/PhaseName.text = "Boss: %s" % phase.name
