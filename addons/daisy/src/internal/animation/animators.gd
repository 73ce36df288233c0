extends RefCounted
## The system that runs every DaisyAnimator, and answers the behaviours that ask for animations.

const Action := preload("action.gd")
const AnimationDriver := preload("animation_driver.gd")
const Core := preload("../runtime/core.gd")
const Messages := preload("../protocol/messages.gd")
const NpcRecord := preload("../runtime/npc_record.gd")

const ToAddon := Messages.ToAddon

var _drivers: Dictionary[Node, AnimationDriver] = {}  # by animator
var _by_record: Dictionary[RefCounted, AnimationDriver] = {}
var _stale: Dictionary[Node, bool] = {}  # the animators that are new or have been changed
var _requests: Array[Array] = []  # each is a record and a message
var _warned: Dictionary[String, bool] = {}


func _init(_core: Core) -> void:
	pass


## Call this when an animator has entered the tree, or one of its settings has changed.
func note(animator: Node) -> void:
	_stale[animator] = true


func remove(animator: Node) -> void:
	_stale.erase(animator)
	var driver: AnimationDriver = _drivers.get(animator)
	if driver:
		driver.release()
		_drivers.erase(animator)
		_by_record.erase(driver.record)


## Returns null for an animator that lacks an NPC or a mixer.
func driver_of(animator: Node) -> AnimationDriver:
	if _stale.has(animator):
		_set_up(animator)
	return _drivers.get(animator)


## Takes a behaviour's ANIMATE or STOP_ANIMATION.
func take_message(record: NpcRecord, message: Array) -> void:
	_requests.append([record, message])


## Plays an animation by name. Returns the action, or null if there is none of that name.
func play(driver: AnimationDriver, title: String, duration: float) -> Action:
	var action := driver.request(title, duration)
	if action and not Core.current.network.is_client:
		Core.current.ledger.announce(driver.record, &"animate_started", title)
	return action


## Mixers are stepped here, because their method tracks and signals run the game's code.
func flush() -> void:
	for animator: Node in _stale.keys() if _stale else []:
		_set_up(animator)
	for request in _requests:
		_answer(request[0], request[1])
	_requests.clear()
	var delta: float = Core.current.roster.delta
	for animator: Variant in _drivers.keys():
		var driver: AnimationDriver = (
			_drivers.get(animator) if is_instance_valid(animator) else null
		)
		if (
			driver
			and not (is_instance_valid(driver.mixer) and is_instance_valid(driver.record.node))
		):
			remove(animator)
		elif driver and driver.record.row >= 0 and animator.can_process():
			var action := driver.action
			if action and action.binding and action.binding != driver.record.script_state.binding:
				driver.stop_request()
			driver.update(delta)


func describe(record: NpcRecord, lines: Array[String]) -> void:
	var driver: AnimationDriver = _by_record.get(record)
	if driver and driver.action and driver.action.title:
		lines.append("playing " + driver.action.title)


func stop() -> void:
	for animator: Node in _drivers.keys():
		remove(animator)


func _set_up(animator: Node) -> void:
	remove(animator)
	for text: String in animator._get_configuration_warnings():
		_warn("%s of %s: %s" % [animator.name, animator.get_parent().name, text])
	var npc: Node = animator._find_npc()
	var mixer: Node = animator._find_mixer()
	if npc and _by_record.has(npc._record):
		_warn("%s has two animators. Remove one." % npc._record.get_title())
	elif npc and mixer:
		var driver := AnimationDriver.new(animator, npc, mixer)
		driver.request_ended.connect(_on_request_ended.bind(driver.record))
		_drivers[animator] = driver
		_by_record[driver.record] = driver


func _answer(record: NpcRecord, message: Array) -> void:
	var driver: AnimationDriver = _by_record.get(record)
	var playing := driver.action if driver else null
	if message[ToAddon.Header.KIND] == ToAddon.STOP_ANIMATION:
		if playing and playing.ticket == int(message[ToAddon.StopAnimation.TICKET]):
			driver.stop_request()
		return
	var ticket := int(message[ToAddon.Animate.TICKET])
	var title: String = message[ToAddon.Animate.ANIMATION]
	var where: String = message[ToAddon.Animate.WHERE]
	if record.row < 0 or (ticket == 0 and playing and playing.title == title):
		return
	var action := play(driver, title, message[ToAddon.Animate.SECONDS]) if driver else null
	if action:
		action.ticket = ticket
		action.binding = int(message[ToAddon.Header.BINDING])
	elif driver:
		var fix := "Use one of: %s." % ", ".join(driver.mapping.catalogue.playables.keys())
		_refuse(ticket, where, "there is no animation '%s'" % title, fix)
	else:
		_refuse(
			ticket, where, "the NPC has no DaisyAnimator", "Add one to %s." % record.get_title()
		)


func _refuse(ticket: int, where: String, cause: String, fix: String) -> void:
	_warn("%sanimate failed: %s. %s" % [where, cause, fix])
	_reply(ticket, cause)


func _reply(ticket: int, failure: String) -> void:
	if ticket != 0:
		Core.current.bindings.write(Messages.ToServer.make_returned(ticket, failure))


func _warn(text: String) -> void:
	if not _warned.has(text):
		_warned[text] = true
		push_warning("Daisy: " + text)


func _on_request_ended(action: Action, record: NpcRecord) -> void:
	var core: Core = Core.current
	if core and record.row >= 0 and not core.network.is_client:
		core.ledger.announce(record, &"animate_ended", action.title)
		if action.binding and action.binding == record.script_state.binding:
			_reply(action.ticket, action.failure)
