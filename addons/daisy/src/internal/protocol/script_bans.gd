extends RefCounted
## Names the script that was running when a server was lost, and bans a script that keeps causing
## losses.

## The ban on [param file] has ended, so it may run again.
signal ban_lifted(file: String)

const Launcher := preload("launcher.gd")
const Member := preload("../runtime/member.gd")
const Roster := preload("../runtime/roster.gd")

const STRIKES := 3
## Seconds for which a strike counts. Within this time after a ban, one strike causes the next ban.
const STRIKE_LASTS := 120.0
## Length of the first ban in seconds. Each ban in a row lasts twice as long as the one before.
const FIRST_BAN := 60.0
const LONGEST_BAN := 960.0

## The files that no new server runs, each with the time at which its ban ends.
var bans: Dictionary[String, float] = {}

var _roster: Roster
var _now := 0.0
var _strikes: Dictionary[String, Array] = {}  # by file, the time of each strike
var _last_bans: Dictionary[String, float] = {}  # by file, the length of its last ban


func _init(roster: Roster) -> void:
	_roster = roster


func advance_to(now: float) -> void:
	_now = now
	for file: String in bans.keys() if bans else []:
		if now >= bans[file]:
			bans.erase(file)
			_strikes[file] = [now, now]
			ban_lifted.emit(file)


## Clears the bans and strikes of files that have been edited.
func forgive(files: PackedStringArray) -> void:
	for file in files:
		bans.erase(file)
		_strikes.erase(file)
		_last_bans.erase(file)


func forgive_all() -> void:
	forgive(_strikes.keys())


## Counts a strike against the running script. Returns text that continues "the server hung", or ""
## if no script was running.
func report_loss(binding: int, line: String) -> String:
	for member in _roster.members if binding else []:
		if member and member.script_state and member.script_state.binding == absi(binding):
			var author: Member = member.commander if binding < 0 and member.commander else member
			# A difficulty's variants may have replaced the sources, so the bound ones are used.
			var script_state := author.get_script_state()
			return _charge(
				member,
				script_state.bound_with[0] if script_state.binding else script_state.sources,
				line
			)
	return ""


func _charge(member: Member, sources: PackedStringArray, line: String) -> String:
	var file := ResourceUID.ensure_path(sources[1] if sources[1] else sources[2])
	var words := (
		" while %s ran %s" % [member.get_title(), file if file else "the role " + sources[0]]
	)
	if line:
		var folder := Launcher.project_folder().trim_suffix("/") + "/"
		words += ", at " + line.replace("\\", "/").replace(folder, "res://")
	return words + (_strike(file) if file else "")


func _strike(file: String) -> String:
	_strikes[file] = _strikes.get(file, []).filter(
		func(time: float) -> bool: return _now - time < STRIKE_LASTS
	)
	if _strikes[file].is_empty():
		_last_bans.erase(file)
	_strikes[file].append(_now)
	if _strikes[file].size() < STRIKES:
		return ""
	var why := "It has done so again" if _last_bans.has(file) else "That makes %d times" % STRIKES
	_last_bans[file] = clampf(2.0 * _last_bans.get(file, 0.0), FIRST_BAN, LONGEST_BAN)
	bans[file] = _now + _last_bans[file]
	return ". %s, so the file is off for %d s" % [why, _last_bans[file]]
