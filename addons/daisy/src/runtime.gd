extends Node
## The [code]Daisy[/code] autoload. It runs the Python server and moves every NPC.

## The server has started, or a new one has taken over.
signal server_ready
## The server died, hung or sent nonsense. Orders carry on once a new one is ready.
signal server_lost

const _Core := preload("core.gd")

## Whether the server is running. Orders may be given before it is.
var is_server_ready: bool:
	get:
		return _core.bridge.state == _Core.Bridge.State.READY
## The server's process id, or 0 while there is none.
var server_pid: int:
	get:
		return _core.bridge.pid

var _core := _Core.new()


func _init() -> void:
	_Core.current = _core
	process_mode = Node.PROCESS_MODE_ALWAYS  # each NPC pauses by its own process mode
	_core.bridge.connected.connect(_on_connected, CONNECT_DEFERRED)
	_core.bridge.lost.connect(_on_lost, CONNECT_DEFERRED)


func _ready() -> void:
	_core.bridge.start()


func _physics_process(delta: float) -> void:
	_core.tick(delta)


func _notification(what: int) -> void:
	if what == NOTIFICATION_EXIT_TREE:
		_core.stop()
	elif what == NOTIFICATION_PREDELETE and _Core.current == _core:
		_core.ledger.flush()  # a coroutine that still awaits an order would leak it
		_Core.current = null


func _on_connected() -> void:
	server_ready.emit()


func _on_lost() -> void:
	server_lost.emit()
