extends RefCounted
## Names the script that was running when a server was lost, and bans one that keeps doing that.

const Launcher := preload("launcher.gd")
const Member := preload("../member.gd")
const Roster := preload("../roster.gd")

const STRIKES := 3

## Files that no new server runs.
var banned := PackedStringArray()

var _roster: Roster
var _strikes: Dictionary[String, int] = {}


func _init(roster: Roster) -> void:
	_roster = roster


## Returns words that go on from "the server hung", or "" if no script was running.
func accuse(brief: int, line: String) -> String:
	for member in _roster.members if brief else []:
		if member and member.post and member.post.brief == absi(brief):
			var author: Member = member.commander if brief < 0 and member.commander else member
			return _charge(member, author.get_post().sources, line)
	return ""


func _charge(member: Member, sources: PackedStringArray, line: String) -> String:
	var file := ResourceUID.ensure_path(sources[1] if sources[1] else sources[2])
	var words := (
		" while %s ran %s" % [member.get_title(), file if file else "the role " + sources[0]]
	)
	if line:
		var folder := Launcher.project_folder().trim_suffix("/") + "/"
		words += ", at " + line.replace("\\", "/").replace(folder, "res://")
	_strikes[file] = _strikes.get(file, 0) + 1
	if file and _strikes[file] == STRIKES:
		banned.append(file)
		words += ". That makes %d times, so the file is off until the game restarts" % STRIKES
	return words
