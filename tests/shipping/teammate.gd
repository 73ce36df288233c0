@tool
extends EditorPlugin
## test_teammates.py installs this as a plugin. TEST_TASK names what it does in the editor.


func _ready():
	if not OS.has_environment("TEST_TASK"):
		return
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	await get_tree().create_timer(1).timeout
	print("SEEN ", JSON.stringify(await call(OS.get_environment("TEST_TASK"))))
	await get_tree().create_timer(0.5).timeout
	get_tree().quit()


func set_up():
	EditorInterface.set_plugin_enabled("daisy", true)
	var dialog = EditorInterface.get_base_control().get_child(-1)
	dialog.check()  # which an editor with a screen does by itself
	await dialog.settled
	var seen = {"offer": [dialog.visible, dialog.status.text], "steps": []}
	dialog.bar.value_changed.connect(func(value): seen.steps.append(value))
	dialog.get_ok_button().pressed.emit()
	seen.is_ready = await dialog.settled
	dialog.get_ok_button().pressed.emit()
	dialog.check()
	seen.again = [await dialog.settled, dialog.visible]
	return seen


func enable():
	EditorInterface.set_plugin_enabled("daisy", true)
	return ProjectSettings.get_setting("daisy/python_packages")


func disable():
	EditorInterface.set_plugin_enabled("daisy", false)
