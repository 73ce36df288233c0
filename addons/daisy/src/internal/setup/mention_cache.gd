extends RefCounted
## The names that the running scripts and behaviours mention. The server is asked once for each set
## of sources, and only in a debug build.

const ToAddon := preload("../protocol/messages.gd").ToAddon

## Rises with each answer.
var revision := 0

var _answers: Dictionary[PackedStringArray, Array] = {}
var _asked: Dictionary[PackedStringArray, bool] = {}
var _waiting: Dictionary[int, PackedStringArray] = {}  # by the binding that was asked about


## Returns whether the server has to be asked about a member that is bound with those sources.
func begin_asking(sources: PackedStringArray, binding: int) -> bool:
	if _asked.has(sources) or not OS.is_debug_build():
		return false
	_asked[sources] = true
	_waiting[binding] = sources
	return true


## Has everything asked again, because files have been edited or the server is new.
func expire() -> void:
	_asked.clear()


func apply(reply: Dictionary) -> void:
	if _waiting.is_empty() or not reply.has("messages"):
		return
	for message: Array in reply.messages.messages:
		var binding := int(message[ToAddon.Header.BINDING])
		if message[ToAddon.Header.KIND] == ToAddon.MENTIONS and _waiting.has(binding):
			_answers[_waiting[binding]] = message[ToAddon.Mentions.MENTIONS]
			_waiting.erase(binding)
			revision += 1


func start_over() -> void:
	expire()
	_waiting.clear()


## Returns the mentions as Python's Library.list_mentions gives them. There are none at first.
func look_up(sources: PackedStringArray) -> Array:
	return _answers.get(sources, [])
