extends "../game_hook.gd"
## Brings the recipes' scenes to the moments that their pages show.


func spot_the_player() -> void:
	await wait(1.6)
	_prepare(Vector3(3, 0, -1))
	var guard: NPCEntity = scene.get_node("DaisyCommander/Guard")
	await until(func() -> bool: return guard.global_position.z < 1.5)


func glimpse_the_player() -> void:
	_prepare(Vector3(-2.5, 0, 4.5))
	var target: DaisyTarget = scene.get_node("Player/DaisyTarget")
	await until(func() -> bool: return target.detection > 0.7)


func challenge_the_player() -> void:
	_prepare(Vector3(-1.5, 0, 3))
	var guard: NPCEntity = scene.get_node("DaisyCommander/Guard")
	await until(func() -> bool: return guard.activity.begins_with("Chase"))
	await wait(0.4)


func provoke_a_stomp() -> void:
	_prepare(Vector3(-4, 0, 0))
	await wait(3.0)
	var wave: DaisyWave = scene.get_node("DaisyEncounter/DaisyCommander/BossWave")
	var boss := wave.get_living()[0]
	boss.get_node("DaisyHealth").take_damage(70.0, scene.get_node("Player"))
	await until(boss.get_node("StompWarning").is_visible)
	await wait(0.25)


func _prepare(place: Vector3) -> void:
	scene.get_node("Hint").hide()
	scene.get_node("Player").position = place
	scene.get_node("Player").rotation.y = -PI / 3.0
