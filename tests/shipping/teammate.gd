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
	var seen = {"offer": _offer(dialog), "steps": [], "failures": [], "plans": {}}
	var path = OS.get_environment("PATH")
	OS.set_environment("PATH", OS.get_environment("TEST_PATH_WITH_PYTHON"))
	seen.plans.with_python = _plan(dialog)
	OS.set_environment("FLATPAK_ID", "org.godotengine.Godot")
	seen.plans.in_flatpak = _plan(dialog)
	OS.unset_environment("FLATPAK_ID")
	OS.set_environment("PATH", path)
	dialog.offer_set_up()
	for attempt in 3:
		dialog.get_ok_button().pressed.emit()
		var is_ready = await dialog.settled
		var left = DirAccess.get_directories_at("res://.daisy")
		seen.failures.append([is_ready, dialog.ok_button_text, left, dialog.status.text])
	dialog.bar.value = 0
	dialog.bar.value_changed.connect(func(value): seen.steps.append(value))
	dialog.get_ok_button().pressed.emit()
	seen.is_ready = await dialog.settled
	dialog.get_ok_button().pressed.emit()
	dialog.check()
	seen.again = [await dialog.settled, dialog.visible]
	return seen


func too_old():
	EditorInterface.set_plugin_enabled("daisy", true)
	await get_tree().process_frame
	var dialogs = get_parent().get_child(-1).find_children("", "AcceptDialog", true, false)
	return [
		dialogs.map(func(each): return [each.visible, each.dialog_text]),
		ProjectSettings.has_setting("autoload/Daisy")
	]


func enable():
	EditorInterface.set_plugin_enabled("daisy", true)
	return ProjectSettings.get_setting("daisy/python_packages")


func disable():
	EditorInterface.set_plugin_enabled("daisy", false)


func _offer(dialog):
	return [dialog.visible, dialog.ok_button_text, dialog.status.text, dialog.plan.text]


func _plan(dialog):
	dialog.offer_set_up()
	return dialog.plan.text
