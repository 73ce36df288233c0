extends "../case.gd"


func expect_warning(npc, text):
	var warnings = npc._get_configuration_warnings()
	expect(warnings.size() == 1 and text in warnings[0], "only '%s' in %s" % [text, warnings])


func test_the_example_scenes_have_none():
	var paths = ["demo/demo", "orders/crossing", "orders/blocked", "parts/soldier", "parts/fox"]
	for file in DirAccess.get_files_at("res://scenes/movement"):
		if file.ends_with(".tscn"):
			paths.append("movement/" + file.get_basename())
	for path in paths:
		open("res://scenes/%s.tscn" % path)
		for npc in [level] + level.find_children("*", "NPCEntity"):
			if npc is NPCEntity:
				expect_equal(npc._get_configuration_warnings(), PackedStringArray())
		level.free()


func test_mistakes_in_the_level():
	var npc = open("res://scenes/orders/crossing.tscn").get_node("Soldier/NPCEntity")
	npc.profile.radius = 1.5
	expect_warning(npc, "Add a DaisyNavRegion for its size")
	npc.profile.radius = 0.4
	var area = DaisyArea.new()
	level.add_child(area)
	expect_warning(area, "Put it under a DaisyNavRegion")
	level.get_node("Level").navigation_mesh = null
	expect_warning(npc, "press Bake NavigationMesh")
	level.get_node("Level").free()
	expect_warning(npc, "Add a NavigationRegion3D")


func test_mistakes_in_a_character():
	var npc = spawn(Vector3.ZERO, "soldier")
	npc.position.y = 0.9
	expect_warning(npc, "Move it down by 0.90 m")
	npc.position.y = 0.0
	var second = NPCEntity.new()
	npc.add_sibling(second)
	expect_warning(npc, "drives the same body")
	second.free()
	npc.get_parent().get_node("Shape").free()
	expect_warning(npc, "Give it a CollisionShape3D")


func test_mistakes_in_a_plain_node():
	var npc = NPCEntity.new()
	add_child(npc)
	expect_warning(npc, "Nothing visible will move")
	npc.add_child(Node3D.new())
	npc.profile.run_speed = 1.0
	expect_warning(npc, "Run Speed is below")
	npc.profile = null
	npc.profile.step_height = 2.0
	expect_warning(npc, "Step Height")
	npc.profile = null
	ProjectSettings.clear("autoload/Daisy")
	expect_warning(npc, "Enable Daisy in Project Settings")
	ProjectSettings.set_setting("autoload/Daisy", "*")
	var rigid = RigidBody3D.new()
	add_child(rigid)
	npc.reparent(rigid)
	expect_warning(npc, "Give it a CollisionShape3D")


# error: the project setting daisy/paths_per_tick is "many", so 16 is used
func test_a_senseless_project_setting_falls_back():
	ProjectSettings.set_setting("daisy/paths_per_tick", "many")
	expect_equal(load("res://addons/daisy/src/settings.gd").read("daisy/paths_per_tick"), 16)
	ProjectSettings.clear("daisy/paths_per_tick")
