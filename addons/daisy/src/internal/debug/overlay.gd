extends CanvasLayer
## Draws over the game what the nearest NPCs sense and do. It exists only while it is shown.

const Core := preload("../runtime/core.gd")
const DebugDraw := preload("debug_draw.gd")
const LabelLayout := preload("label_layout.gd")
const Messages := preload("../protocol/messages.gd")
const NavRegions := preload("../engine/nav_regions.gd")
const OverlayText := preload("overlay_text.gd")
const Schema := preload("../protocol/schema.gd")
const Screen := preload("screen.gd")
const SearchMapView := preload("search_map_view.gd")
const Spatial := preload("../engine/spatial.gd")

## Maximum number of NPCs that are drawn. The nearest on screen come first.
const MOST := 24
const CHOICE_TICKS := 15
const UPRIGHT := 0.999  # an NPC counts as upright while its up vector's y is above this
const CONE_RAYS := 40
const SOUND_SECONDS := 1.2
const MOST_SOUNDS := 32
const LIFT := Vector3(0.0, 0.06, 0.0)
## The colour for each level of awareness.
const COLORS: Array[Color] = [
	Color(0.6, 0.9, 1.0), Color(1.0, 0.9, 0.3), Color(1.0, 0.55, 0.15), Color(1.0, 0.25, 0.25)
]
const NAVMESH := Color(0.3, 0.8, 0.7)
const PATH := Color(0.5, 1.0, 0.4, 0.9)
const STIMULUS := Color(0.85, 0.4, 1.0)
const PAPER := Color(1.0, 0.98, 0.9)
const CENTRED := HORIZONTAL_ALIGNMENT_CENTER
# These are in pixels.
const TEXT_SIZE := 13
const CAPTION_SIZE := 15
const CAPTION_WIDTH := 240.0
const LINE_HEIGHT := 16.0
const METER_HEIGHT := 4.0
const MARGIN := 4.0
## How many places are tried for an NPC's label, and for that of a sound or a memory.
const NPC_TRIES := 60
const NOTE_TRIES := 4

## What is drawn for each NPC, with the keys npc, cone, route, known, meter, lines and caption.
var markers: Array[Dictionary] = []
## The text on screen, with the keys lines, caption, caption_height, meter, color, point and rect.
var labels: Array[Dictionary] = []
## The recent sounds. Each is a position, a radius, a kind and when it was made.
var sounds: Array[Array] = []
## The nearest live stimuli of the game's own senses. Each is x, y, z, its sense and its strength.
var stimuli := []
var search_maps := SearchMapView.new()
## By the id of a region: a hash of its mesh, and its DebugDraw.
var floors: Dictionary[int, Array] = {}

var _core: Core
var _text: OverlayText
var _font := ThemeDB.fallback_font
var _npcs: Array[Node] = []
var _shapes := DebugDraw.new(1)
var _canvas := Control.new()
var _ticks := 0
var _is_asking := false


func _init(core: Core) -> void:
	_core = core
	_text = OverlayText.new(core)
	layer = 120
	process_physics_priority = 1000
	_canvas.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_canvas.draw.connect(_write)
	add_child(_canvas)
	core.senses.knowledge_cache.sound_made.connect(_on_sound_made)


func _process(_delta: float) -> void:
	_lay_out()
	_canvas.queue_redraw()


func _physics_process(_delta: float) -> void:
	var world := _core.senses.transforms.world
	if world == null:
		return
	if _ticks % CHOICE_TICKS == 0:
		_choose()
		_draw_floors(world)
		_ask_for_stimuli()
		search_maps.refresh(_core.debug_service, world)
	if _ticks % 2 == 0:
		markers.clear()
		for index in _npcs.size():
			if is_instance_valid(_npcs[index]) and _npcs[index]._record.mover:
				markers.append(_marker(_npcs[index]))
		_draw_markers(world)
	for id in floors:
		var region := instance_from_id(id) as Node3D
		if region and region.is_inside_tree():
			floors[id][1].move_to(region.global_transform)
	_ticks += 1


func _choose() -> void:
	var ranked := []
	var screen: Screen = null
	for record in _core.roster.records:
		if record and record.mover:
			screen = screen if screen else Screen.new(record.node.get_viewport(), record.is_2d)
			var feet := record.mover.get_feet()
			var metres := screen.distance_to(feet) if screen.is_shown() else 0.0
			var is_off := metres > 5.0 and not screen.has_point(feet)
			ranked.append(
				Vector2(0.0 if record.is_chosen else metres + 1e5 * int(is_off), record.row)
			)
	ranked.sort()
	_npcs.clear()
	for each: Vector2 in ranked.slice(0, MOST):
		_npcs.append(_core.roster.records[int(each.y)].node)


func _ask_for_stimuli() -> void:
	if _is_asking or _npcs.is_empty() or _core.senses.game_senses.size() == 0:
		return
	_is_asking = true
	var at := Spatial.position_of(_npcs[0])
	var question := _core.debug_service.ask(Messages.DebugQuestion.make_stimuli([at.x, at.y, at.z]))
	question.answered.connect(_on_stimuli_listed)


func _marker(npc: Node) -> Dictionary:
	var record: Core.NpcRecord = npc._record
	var mover := record.mover
	var marker := {"npc": npc, "cone": [], "route": [], "known": [], "meter": 0.0}
	if not record.is_down() and record.profile.sight_range > 0.0:
		marker.cone = _cone(record)
		marker.meter = _core.senses.knowledge_cache.fullest_meter(record)
	if mover.is_under_way():
		marker.route = PackedVector3Array([mover.get_feet()])
		marker.route += mover.route.slice(mover.cursor)
	marker.known = npc.get_knowledge().filter(
		func(entry: DaisyKnowledge) -> bool: return not entry.is_in_sight
	)
	marker.lines = _text.lines_of(npc)
	marker.caption = _text.caption_of(npc)
	return marker


## Returns the rim of what the NPC could see in full light. The rim is at the height of its feet,
## unless it is tilted.
func _cone(record: Core.NpcRecord) -> PackedVector3Array:
	var pose := record.mover.get_pose()
	var up := pose.basis.y.normalized()
	var eye := pose.origin + up * record.profile.height * Schema.EYE
	var ahead := record.get_look_direction(_core.roster.now)
	var world := record.mover.world
	var mask: int = _core.senses.scenery.world.occlusion_mask
	var rim := PackedVector3Array()
	for slice in CONE_RAYS + 1:
		var angle := deg_to_rad(record.profile.sight_angle) * (slice / float(CONE_RAYS) - 0.5)
		var reach := record.profile.sight_range * record.get_perception()
		var end := eye + ahead.rotated(up, angle) * reach
		end = _core.senses.solids.first_hit(world, mask, eye, end).get("position", end)
		end.y = pose.origin.y if up.y > UPRIGHT else end.y
		rim.append(end + LIFT)
	return rim


func _draw_markers(world: World3D) -> void:
	for marker in markers:
		var color := COLORS[marker.npc.awareness]
		var feet: Vector3 = marker.npc._record.mover.get_feet() + LIFT
		if marker.cone:
			_shapes.add_fan(feet, marker.cone, Color(color, 0.3), Color(color, 0.07))
			_shapes.add_line(marker.cone, 0.06, Color(color, 0.6))
		if marker.route:
			var route := (
				Transform3D(Basis.IDENTITY, LIFT * 2.0) * (marker.route as PackedVector3Array)
			)
			_shapes.add_line(route, 0.12, PATH)
			_shapes.add_ring(route[-1], 0.25, 0.1, PATH)
		for entry: DaisyKnowledge in marker.known:
			_shapes.add_ring(
				entry._position + LIFT, 0.5, 0.12, Color(color, 0.3 + entry.confidence)
			)
			_shapes.add_line([feet, entry._position + LIFT], 0.03, Color(color, 0.4))
	for each: Array in stimuli:
		var tint := Color(STIMULUS, clampf(each[4], 0.15, 0.9))
		_shapes.add_ring(Vector3(each[0], each[1], each[2]) + LIFT, 0.12, 0.12, tint)
	while sounds and _core.roster.now - sounds[0][3] > SOUND_SECONDS:
		sounds.pop_front()
	for sound in sounds:
		var share: float = (_core.roster.now - sound[3]) / SOUND_SECONDS
		_shapes.add_ring(
			sound[0], sound[1] * minf(share * 4.0, 1.0), 0.1, Color(1, 1, 1, 1 - share)
		)
	_shapes.show(world)


func _draw_floors(world: World3D) -> void:
	var old := floors
	floors = {}
	for region in _core.maps.regions_of(world):
		var id := region.get_instance_id()
		var signature := NavRegions.signature_of(region)
		floors[id] = old.get(id, [0])
		if floors[id][0] != signature:
			floors[id] = [signature, DebugDraw.new()]
			for corners in NavRegions.polygons_of(region):
				var tint := Color(NAVMESH, 0.06)
				floors[id][1].add_fan(corners[0], corners.slice(1), tint, tint)
				floors[id][1].add_line(corners + corners.slice(0, 1), 0.03, Color(NAVMESH, 0.3))
			floors[id][1].show(world)


## Places the labels anew. The nearest NPC's comes first, and sounds and memories take what is left.
func _lay_out() -> void:
	labels.clear()
	var present := markers.filter(
		func(each: Dictionary) -> bool:
			return is_instance_valid(each.npc) and each.npc._record.mover
	)
	var viewport: Viewport = present[0].npc.get_viewport() if present else get_viewport()
	var screen := Screen.new(viewport, Spatial.is_2d(_core.senses.transforms.world))
	if not screen.is_shown():
		return
	if custom_viewport != viewport:
		custom_viewport = viewport
	var layout := LabelLayout.new(viewport.get_visible_rect())
	for marker: Dictionary in present:
		var record: Core.NpcRecord = marker.npc._record
		var feet := record.mover.get_feet()
		var head := feet + Vector3.UP * (record.profile.height + 0.3)
		if screen.has_point(head) or screen.has_point(feet):
			var label := {"lines": marker.lines, "color": COLORS[marker.npc.awareness]}
			label.merge({"caption": marker.caption, "meter": marker.meter})
			_place(layout, label, screen.project(head), NPC_TRIES)
	var written: Dictionary[Array, bool] = {}  # a squad shares its memories, and steps repeat
	for note in _notes(present):
		var topic := [note[0].round(), note[1]]
		if not written.has(topic) and screen.has_point(note[0]):
			written[topic] = true
			var label := {"lines": [note[1]], "color": note[2], "caption": "", "meter": 0.0}
			_place(layout, label, screen.project(note[0]), NOTE_TRIES)


## Returns a position, a text and a colour for each memory and sound.
func _notes(present: Array) -> Array[Array]:
	var notes: Array[Array] = []
	for marker: Dictionary in present:
		for entry: DaisyKnowledge in marker.known:
			notes.append([entry._position, _text.memory_of(entry), COLORS[marker.npc.awareness]])
	for sound in sounds:
		notes.append([sound[0], String(sound[2]), Color(1, 1, 1, 0.7)])
	return notes


## Adds the label, centred above [param point] or near there, unless there is no room for it.
func _place(layout: LabelLayout, label: Dictionary, point: Vector2, tries: int) -> void:
	var size := Vector2(0.0, label.lines.size() * LINE_HEIGHT + METER_HEIGHT)
	for text: String in label.lines:
		size.x = maxf(size.x, _font.get_string_size(text, CENTRED, -1, TEXT_SIZE).x)
	label.caption_height = 0.0
	if label.caption:
		var caption := _font.get_multiline_string_size(
			label.caption, HORIZONTAL_ALIGNMENT_LEFT, CAPTION_WIDTH, CAPTION_SIZE
		)
		label.caption_height = caption.y + MARGIN
		size = Vector2(maxf(size.x, caption.x), size.y + label.caption_height)
	size.x += 2.0 * MARGIN
	label.point = point
	label.rect = layout.take(Rect2((point - size * Vector2(0.5, 1.0)).round(), size), tries)
	if label.rect.has_area():
		labels.append(label)


func _write() -> void:
	for label in labels:
		var edge: Vector2 = label.point.clamp(label.rect.position, label.rect.end)
		if edge.distance_to(label.point) > MARGIN:
			_canvas.draw_line(edge, label.point, Color.WHITE, 1.5, true)
			_canvas.draw_circle(label.point, 2.5, Color.WHITE)
	for label in labels:
		_write_label(label)


func _write_label(label: Dictionary) -> void:
	var rect: Rect2 = label.rect
	_canvas.draw_rect(rect, Color(0, 0, 0, 0.85))  # the game may have labels there too
	if label.caption:
		_canvas.draw_rect(Rect2(rect.position, Vector2(rect.size.x, label.caption_height)), PAPER)
		var at := rect.position + Vector2(0.0, _font.get_ascent(CAPTION_SIZE) + MARGIN / 2.0)
		_canvas.draw_multiline_string(
			_font, at, label.caption, CENTRED, rect.size.x, CAPTION_SIZE, -1, Color.BLACK
		)
	for index: int in label.lines.size():
		var at := rect.position + Vector2(0.0, label.caption_height + (index + 1) * LINE_HEIGHT - 3)
		var color: Color = Color.WHITE if index else label.color
		_canvas.draw_string(_font, at, label.lines[index], CENTRED, rect.size.x, TEXT_SIZE, color)
	var meter := Vector2(rect.size.x * label.meter, METER_HEIGHT)
	_canvas.draw_rect(Rect2(Vector2(rect.position.x, rect.end.y - meter.y), meter), label.color)


func _on_stimuli_listed(answer: Variant) -> void:
	stimuli = answer if answer is Array else []
	_is_asking = false


func _on_sound_made(place: Variant, radius: float, kind: StringName) -> void:
	if sounds.size() == MOST_SOUNDS:
		sounds.pop_front()
	sounds.append([Spatial.from_game(place), radius, kind, _core.roster.now])
