extends "../case.gd"
## Run by test_fixture.py.


func script_error():
	expect(is_inside_tree(), "a tree")
	var node = self
	node.no_such_method()


func engine_error():
	expect(get_node("Missing") == null, "no node")


func freeze():
	OS.delay_msec(60_000)


func describe():
	expect(ProjectSettings.get_setting("daisy/lockstep"), "lockstep")
	note("random", randi())
	note("space", get_world_3d().direct_space_state.get_class())
