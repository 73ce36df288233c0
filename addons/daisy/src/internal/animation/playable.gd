@tool
@abstract
extends RefCounted
## Something that an animator can show by name: a clip of an AnimationPlayer, or a state, a one-shot
## or a transition's input in an AnimationTree.

## The clip that it plays, or null if it blends several.
var clip: Animation
## Whether it plays on top of the other animations and ends by itself, as a one-shot does.
var is_layered := false

## Begins to show it. If it is shown already, it goes on, unless it [param restarts].
@abstract func start(restarts: bool, fade: float) -> void

## Returns to what was shown before, if nothing else has taken its place.
@abstract func stop() -> void

@abstract func is_shown() -> bool

## Seconds from its beginning, while it is shown.
@abstract func get_position() -> float

## Seconds that one cycle of it lasts, while it is shown.
@abstract func get_length() -> float


## Returns the times of the clip's markers whose names begin with [param prefix], in order.
func find_markers(prefix: String) -> PackedFloat64Array:
	var times := PackedFloat64Array()
	for marker in clip.get_marker_names() if clip and prefix else PackedStringArray():
		if marker.begins_with(prefix):
			times.append(clip.get_marker_time(marker))
	times.sort()
	return times


## Returns how often the clip's method tracks call [param method].
func count_calls(method: StringName) -> int:
	var count := 0
	for track in clip.get_track_count() if clip else 0:
		if clip.track_get_type(track) == Animation.TYPE_METHOD:
			for key in clip.track_get_key_count(track):
				count += int(clip.method_track_get_name(track, key) == method)
	return count


## Shows it at once, if it has been started and a state machine is still on its way to it.
func cut_to() -> void:
	pass


## Goes on from that time, while it is shown. A tree's playables cannot.
func seek(_seconds: float) -> void:
	pass


## Turns a 2D character's animation toward [param _front], before it starts or while it plays.
func face(_front: Vector2, _is_playing: bool) -> void:
	pass


## Keeps the last frame once it is reached, or goes there at once. A mixer's clip does that unless
## it loops.
func hold_end(_at_once: bool) -> void:
	pass
