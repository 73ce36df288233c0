extends "../game_hook.gd"
## Waits for the moments that the arena and the skirmish are pictured at.


## Returns as the first wave's squad fires its first few shots. The camera is lowered only then,
## because a wave does not spawn where a camera sees it.
func await_firefight() -> void:
	var shots := [0]
	var count := func(_attack: DaisyAttack) -> void: shots[0] += 1
	scene.get_node(^"Encounter/Scouts").spawned.connect(
		func(npc: NPCEntity) -> void: npc.attack_struck.connect(count)
	)
	await until(func() -> bool: return shots[0] >= 5)
	scene.set_physics_process(false)
	var player: Vector3 = scene.get_node(^"Player").position
	get_viewport().get_camera_3d().look_at_from_position(
		player + Vector3(4.0, 12.0, 15.5), player + Vector3(-4.5, 0.0, -5.5)
	)


## Returns when West has several towers, and one of them shoots at East's army.
func await_siege() -> void:
	var economy: DaisyEconomy = scene.get_node(^"West/Economy")
	var shots := [0]
	var count := func(_attack: DaisyAttack) -> void:
		shots[0] += int(economy.get_count(&"tower") >= 3)
	economy.built.connect(
		func(_item: DaisyBuildItem, npc: NPCEntity) -> void: npc.attack_struck.connect(count)
	)
	await until(func() -> bool: return shots[0] >= 7)
	await wait(0.1)
