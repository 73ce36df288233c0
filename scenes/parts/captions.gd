extends Node
## Writes over each NPC of its scene what that NPC's behaviour is doing, and what it says.
##
## Captions keep their size on screen, and overlap neither each other nor the scene's
## PanelContainers. Where there is too little room, speech comes first, and the rest is stacked or
## left out. NPCs that are spawned later get captions too. A headless run does nothing.

const Display := preload("display.gd")
const Layout := preload("caption_layout.gd")

const SPEECH_SECONDS := 2.5
const THREAT_SECONDS := 1.0
const SPEECH := Color(1.0, 0.96, 0.82)
const THREAT := Color(1.0, 0.45, 0.35)
const INK := Color(0.07, 0.08, 0.11)
const PLATE := Color(INK, 0.7)
const PADDING := Vector2(6.0, 1.0)  # pixels
const BAR := Vector2(34.0, 6.0)

## The height of the text, in thousands of pixels: 0.014 is 14 pixels.
@export_range(0.005, 0.05, 0.001) var size := 0.014
## Only the outermost state, option or goal.
@export var is_brief := false
## The factions whose NPCs show only what they say or threaten.
@export var unlabelled: Array[StringName] = []
## The distance from the top of an NPC to its caption.
@export_range(0.0, 3.0, 0.05, "suffix:m") var lift := 0.8
## NPCs that are further from the camera have no caption.
@export_range(1.0, 500.0, 1.0, "suffix:m") var max_distance := 150.0
## The most captions of activities that are shown at once. Speech does not count.
@export_range(0, 100) var max_count := 24
## The factions whose NPCs show a health bar, each with the bar's colour.
@export var health_bars: Dictionary[StringName, Color] = {}
## Whether an NPC that is unhurt shows its health bar too.
@export var shows_full_bars := true

## Takes an NPCEntity and returns its caption, which may have several lines or be empty.
var describe := _describe
## The places on screen of the captions that were last drawn.
var boxes: Array[Rect2] = []

var _healths: Dictionary[NPCEntity, DaisyHealth] = {}  # has every NPC, with null for no health
var _speeches: Dictionary[NPCEntity, Speech] = {}
var _panels: Array[Node] = []
var _canvas: Control
var _plate := StyleBoxFlat.new()


class Speech:
	var text: String
	var color: Color
	var seconds_left: float


func _ready() -> void:
	set_process(Display.is_drawn)
	if not Display.is_drawn:
		return
	_plate.set_corner_radius_all(5)
	var layer := CanvasLayer.new()
	layer.layer = 0
	_canvas = Control.new()
	_canvas.draw.connect(_draw_all)
	layer.add_child(_canvas)
	add_child(layer)
	for node in get_parent().find_children("*", "", true, false):
		_watch(node)
	get_tree().node_added.connect(_watch)


func _process(delta: float) -> void:
	for npc: NPCEntity in _speeches.keys():
		_speeches[npc].seconds_left -= delta
		if _speeches[npc].seconds_left <= 0.0:
			_speeches.erase(npc)
	_canvas.queue_redraw()


## Shows a line over an NPC, as if it had said it.
func say(line: String, npc: NPCEntity, color := SPEECH, seconds := SPEECH_SECONDS) -> void:
	if _healths.has(npc):
		var speech := Speech.new()
		speech.text = line
		speech.color = color
		speech.seconds_left = seconds
		_speeches[npc] = speech


func _watch(node: Node) -> void:
	if node is PanelContainer and get_parent().is_ancestor_of(node):
		_panels = _panels.filter(is_instance_valid)
		_panels.append(node)
	var npc := node as NPCEntity
	if npc == null or not get_parent().is_ancestor_of(npc):
		return
	var healths := npc.find_children("*", "DaisyHealth", false, false)
	healths += npc.get_parent().find_children("*", "DaisyHealth", false, false)
	_healths[npc] = healths[0] if healths else null
	if not npc.said.is_connected(say):
		npc.said.connect(say.bind(npc))
		npc.announced.connect(_on_announced.bind(npc))
		npc.tree_exiting.connect(_forget.bind(npc))


func _forget(npc: NPCEntity) -> void:
	_healths.erase(npc)
	_speeches.erase(npc)


func _describe(npc: NPCEntity) -> String:
	return npc.activity.get_slice("/", 0) if is_brief else npc.activity


func _draw_all() -> void:
	boxes.clear()
	var layout := Layout.new(_canvas.get_viewport_rect())
	for panel: Variant in _panels:
		if is_instance_valid(panel) and panel.is_visible_in_tree():
			layout.reserve(panel.get_global_rect())
	var anchors := _find_anchors()
	for npc in anchors:
		if _has_bar(npc):
			layout.reserve(_draw_bar(npc, anchors[npc]))
	for npc in _speeches:
		if anchors.has(npc):
			_draw_caption(layout, anchors[npc], _speeches[npc].text, INK, _speeches[npc].color)
	var limit := boxes.size() + max_count
	for npc in anchors:
		if boxes.size() < limit and npc.faction not in unlabelled and not _speeches.has(npc):
			_draw_caption(layout, anchors[npc], describe.call(npc), Color.WHITE, PLATE)


## Returns the point on screen over each living NPC that is in view.
func _find_anchors() -> Dictionary[NPCEntity, Vector2]:
	var anchors: Dictionary[NPCEntity, Vector2] = {}
	var camera := get_viewport().get_camera_3d()
	for npc: NPCEntity in _healths if camera else {}:
		var top := npc.global_position + Vector3.UP * (npc.profile.height + lift)
		var is_near := top.distance_to(camera.global_position) < max_distance
		if (
			is_near
			and not npc.is_dead
			and npc.is_visible_in_tree()
			and camera.is_position_in_frustum(top)
		):
			anchors[npc] = camera.unproject_position(top)
	return anchors


func _has_bar(npc: NPCEntity) -> bool:
	if not (health_bars.has(npc.faction) and is_instance_valid(_healths[npc])):
		return false
	return shows_full_bars or _healths[npc].points < _healths[npc].max_points


## A bar is wider for more hit points. Returns its place.
func _draw_bar(npc: NPCEntity, anchor: Vector2) -> Rect2:
	var health := _healths[npc]
	var width := roundf(BAR.x * sqrt(clampf(health.max_points / 60.0, 0.5, 5.0)))
	var bar := Rect2((anchor - Vector2(width / 2.0, BAR.y)).round(), Vector2(width, BAR.y))
	var filled := bar.grow(-1.0)
	filled.size.x *= health.points / health.max_points
	_canvas.draw_rect(bar, Color(INK, 0.85))
	_canvas.draw_rect(filled, health_bars[npc.faction])
	return bar


func _draw_caption(layout: Layout, anchor: Vector2, text: String, ink: Color, plate: Color) -> void:
	if text.is_empty():
		return
	var font := _canvas.get_theme_default_font()
	var height := roundi(size * 1000.0)
	var extent := font.get_multiline_string_size(text, HORIZONTAL_ALIGNMENT_CENTER, -1, height)
	var box := layout.place(anchor, extent + PADDING * 2.0)
	if not box.has_area():
		return
	boxes.append(box)
	if anchor.y - box.end.y > BAR.y * 2.0:
		_canvas.draw_line(
			Vector2(anchor.x, box.end.y), anchor + Vector2.UP * BAR.y, Color(plate, 0.4)
		)
	_plate.bg_color = plate
	_canvas.draw_style_box(_plate, box)
	var start := box.position + PADDING + Vector2.DOWN * font.get_ascent(height)
	_canvas.draw_multiline_string(
		font, start, text, HORIZONTAL_ALIGNMENT_CENTER, extent.x + 1.0, height, -1, ink
	)


func _on_announced(what: StringName, _value: Variant, npc: NPCEntity) -> void:
	if what == &"telegraph":
		say("Grrr!", npc, THREAT, THREAT_SECONDS)
