# Generated from Daisy's Python declarations. Do not edit it: run `python3 run.py generate`.
extends RefCounted
## The JSON messages. One that the addon sends has a function that builds it, without its header.
## One that it receives has a constant for its kind, and an enum of its indexes.


class Tuples:
	## Lists of a fixed shape within messages.

	enum Entry {
		ID,
		SENSE,
		KIND,
		SUBJECT,
		FACTION,
		RELATION,
		ALARM,
		POSITION,
		HEADING,
		TIME,
		AGE,
		CONFIDENCE,
		IS_CERTAIN,
		IS_IN_SIGHT,
		IS_REPORTED,
		HEALTH,
		THREAT,
		AMOUNT,
		TRAIT_SET
	}
	enum NodeFacts { IS_CHARACTER, POSITION, STOPS, LOOPS }

	static func make_script_head(
		row: int, binding: int, subject: int, name: String, sources: Array
	) -> Array:
		return [row, binding, subject, name, sources]

	static func make_node_facts(
		is_character: bool, position: Variant, stops: Array, loops: bool
	) -> Array:
		return [is_character, position, stops, loops]

	static func make_node_name(row: int, subject: int, name: String, path: String) -> Array:
		return [row, subject, name, path]

	static func make_weapon(
		name: String,
		type: String,
		min_range: float,
		max_range: float,
		blast_radius: float,
		has_ammo: bool,
		is_ready: bool
	) -> Array:
		return [name, type, min_range, max_range, blast_radius, has_ammo, is_ready]

	static func make_difficulty(
		aggression: float,
		flank_chance: float,
		grenade_frequency: float,
		cover_preference: float,
		squad_coordination: bool
	) -> Array:
		return [aggression, flank_chance, grenade_frequency, cover_preference, squad_coordination]


class ToServer:
	## What the addon tells the script host, in a frame's `messages`.

	static func make_setup(project: String, quota: int) -> Array:
		return ["setup", project, quota]

	static func make_source(path: String, content: Variant) -> Array:
		return ["source", path, content]

	static func make_reload(edits: Dictionary) -> Array:
		return ["reload", edits]

	static func make_ban(path: String) -> Array:
		return ["ban", path]

	static func make_lift_ban(path: String) -> Array:
		return ["lift_ban", path]

	static func make_names(table: String, more: Array) -> Array:
		return ["names", table, more]

	static func make_node(number: int, name: String, facts: Array) -> Array:
		return ["node", number, name, facts]

	static func make_node_gone(number: int) -> Array:
		return ["node_gone", number]

	static func make_commander(head: Array, seed: int) -> Array:
		return ["commander", head, seed]

	static func make_npc(head: Array, seed: int, commander: int, pose: Array) -> Array:
		return ["npc", head, seed, commander, pose]

	static func make_dismiss(row: int) -> Array:
		return ["dismiss", row]

	static func make_fields(row: int, settings: Variant, interval: float) -> Array:
		return ["fields", row, settings, interval]

	static func make_list_mentions(row: int) -> Array:
		return ["list_mentions", row]

	static func make_board(row: int, values: Variant) -> Array:
		return ["board", row, values]

	static func make_home(row: int, pose: Array) -> Array:
		return ["home", row, pose]

	static func make_held(row: int, is_held: bool) -> Array:
		return ["held", row, is_held]

	static func make_arms(row: int, arms: Array, tactics: Array) -> Array:
		return ["arms", row, arms, tactics]

	static func make_clock(hours: float, time: float, rate: float) -> Array:
		return ["clock", hours, time, rate]

	static func make_event(row: int, name: String) -> Array:
		return ["event", row, name]

	static func make_order(row: int, place: Variant, action: String, options: Variant) -> Array:
		return ["order", row, place, action, options]

	static func make_returned(ticket: int, value: Variant) -> Array:
		return ["returned", ticket, value]

	static func make_background_limits(workers: int, queue: int) -> Array:
		return ["background_limits", workers, queue]

	static func make_background_ended(ticket: int, ending: int, text: String) -> Array:
		return ["background_ended", ticket, ending, text]

	static func make_object(
		number: int,
		name: String,
		position: Variant,
		purposes: Array,
		owner: int,
		slots: int,
		supply: int
	) -> Array:
		return ["object", number, name, position, purposes, owner, slots, supply]

	static func make_object_gone(number: int) -> Array:
		return ["object_gone", number]

	static func make_senses(senses: Array) -> Array:
		return ["senses", senses]

	static func make_pause_stimuli(is_paused: bool) -> Array:
		return ["pause_stimuli", is_paused]

	static func make_watched(row: int, ticket: int, answers: Array) -> Array:
		return ["watched", row, ticket, answers]


class DebugNote:
	## What the addon tells the debug service, in a frame's `questions`. It gets no answer.

	static func make_names(names: Array) -> Array:
		return ["names", names]

	static func make_words(factions: Array, kinds: Array, senses: Array) -> Array:
		return ["words", factions, kinds, senses]

	static func make_floor(polygons: Array) -> Array:
		return ["floor", polygons]

	static func make_stuck(row: int, order: int, reason: String, obstacle: String) -> Array:
		return ["stuck", row, order, reason, obstacle]

	static func make_keep(seconds: float, folder: String) -> Array:
		return ["keep", seconds, folder]

	static func make_stream(path: String, goes_on: bool) -> Array:
		return ["stream", path, goes_on]


class DebugQuestion:
	## What the addon asks the debug service, in a frame's `questions`.

	static func make_view(
		words: String, chosen: int, with_floor: bool, chart: String, breakpoints: Array
	) -> Array:
		return ["view", words, chosen, with_floor, chart, breakpoints]

	static func make_why(subject: int, about: String, what: Variant) -> Array:
		return ["why", subject, about, what]

	static func make_save(path: String) -> Array:
		return ["save", path]

	static func make_cost() -> Array:
		return ["cost"]

	static func make_stimuli(around: Array) -> Array:
		return ["stimuli", around]

	static func make_searches() -> Array:
		return ["searches"]


class ToAddon:
	## What scripts tell the addon, in a reply's `messages`. The row is -1 if it concerns nobody.

	enum Header { KIND, ROW, BINDING }
	enum Board { VALUES = 3 }
	enum Activity { NAME = 3 }
	enum Decision { BY = 3, CHOICE, REASON, REJECTED }
	enum Announce { NAME = 3, VALUE }
	enum Say { LINE = 3 }
	enum Action { ACTION = 3, WEAPON }
	enum End { COMMAND = 3, ORDER, OUTCOME, REASON }
	enum Stance { ORDER = 3, STANCE }
	enum Prepare { STOPS = 3 }
	enum Call { TICKET = 3, NODE, METHOD, ARGUMENTS, WHERE }
	enum HangUp { TICKET = 3 }
	enum Animate { TICKET = 3, ANIMATION, SECONDS, WHERE }
	enum StopAnimation { TICKET = 3 }
	enum EnterLeaf { TICKET = 3, COMMAND, SLOT, LEAF, SETTINGS, WHERE }
	enum ExitLeaf { TICKET = 3 }
	enum Watch { TICKET = 3, CHANGES }
	enum Reach { TICKET = 3, POINT, SUBJECT }
	enum Survey { TICKET = 3, CENTRE, RADIUS }
	enum Village { TICKET = 3, WHAT, ARGUMENTS }
	enum Mentions { MENTIONS = 3 }
	enum StartBackground { TICKET = 3, TITLE, PATH, REQUEST, TIME_LIMIT, WORKERS }
	enum CancelBackground { TICKET = 3 }
	enum Stimulus { SENSE = 3, PLACE, STRENGTH, VARIETY }
	enum SenseProblem { TEXT = 3, IS_ERROR }
	enum Warning { TEXT = 3 }
	enum ActionError { TEXT = 3 }
	enum Failed { TEXT = 3 }
	enum Reloaded { PATHS = 3, IS_TAKEN, ERRORS, WARNINGS }

	const BOARD := "board"
	const ACTIVITY := "activity"
	const DECISION := "decision"
	const ANNOUNCE := "announce"
	const SAY := "say"
	const ACTION := "action"
	const END := "end"
	const STANCE := "stance"
	const PREPARE := "prepare"
	const CALL := "call"
	const HANG_UP := "hang_up"
	const ANIMATE := "animate"
	const STOP_ANIMATION := "stop_animation"
	const ENTER_LEAF := "enter_leaf"
	const EXIT_LEAF := "exit_leaf"
	const WATCH := "watch"
	const REACH := "reach"
	const SURVEY := "survey"
	const VILLAGE := "village"
	const MENTIONS := "mentions"
	const START_BACKGROUND := "start_background"
	const CANCEL_BACKGROUND := "cancel_background"
	const STIMULUS := "stimulus"
	const SENSE_PROBLEM := "sense_problem"
	const WARNING := "warning"
	const ACTION_ERROR := "action_error"
	const FAILED := "failed"
	const RELOADED := "reloaded"


class DebugNotice:
	## What the debug service says unasked, in a reply's `answers`.

	enum Header { KIND }
	enum Imported { PATHS = 1 }
	enum Warning { TEXT = 1 }
	enum Saved { PATH = 1 }
	enum Break { TIME = 1 }

	const IMPORTED := "imported"
	const WARNING := "warning"
	const SAVED := "saved"
	const BREAK := "break"
