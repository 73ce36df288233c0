extends "sensing.gd"
## The base of the cases about Commanders. Their scripts are written on the spot.

var _folder := DirAccess.create_temp("daisy")
var _files := 0


## [param lines] are the body of a class. Its first is line 3 of the file.
func python(lines, base = "Commander"):
	var body = "\n".join(lines.map(func(line): return "    " + line))
	return file_of("from daisy import *\nclass Script(%s):\n%s\n" % [base, body], "py")


func file_of(text, extension):
	_files += 1
	var path = _folder.get_current_dir().path_join("script%d.%s" % [_files, extension])
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


## From a role, the lines of a Python class, or the text of a behaviour file.
func chief(source, fields = {}):
	var commander = squad()
	if source is int:
		commander.role = source
	elif source is Array:
		commander.python_script = python(source)
	else:
		commander.behaviour_file = file_of(source, "yaml")
	for field in fields:
		commander.set_field(field, fields[field])
	_record_announcements(commander)
	return commander


func recruit(commander, at = Vector3.ZERO):
	var npc = guard(at, &"npc", commander)
	_record_announcements(npc)
	for each in [&"order_started", &"order_cancelled", &"activity_changed", &"decided"]:
		npc.connect(each, func(argument): news.append([npc, each, argument, Daisy.time]))
	return npc


## The outermost parts of its activities so far, without repeats.
func states(npc):
	var seen = []
	for activity in said(npc, &"activity_changed"):
		var state = activity.get_slice("/", 0)
		if state and seen.slice(-1) != [state]:
			seen.append(state)
	return seen


func reach_state(npc, state, within = 30):
	var began = Daisy.time
	while not npc.activity.begins_with(state) and Daisy.time - began < within:
		await ticks(1)
	expect(npc.activity.begins_with(state), "%s, not %s" % [state, npc.activity])
	return Daisy.time - began


func _record_announcements(node):
	node.announced.connect(func(what, value): news.append([node, what, value, Daisy.time]))
	node.script_failed.connect(func(text): news.append([node, &"failed", text, Daisy.time]))
