extends Node3D
## Draws the city's NPCs by tier: an animated character in the high tier, and otherwise an instance
## of one MultiMesh. A ring at each NPC's feet has the colour of its tier.

const Character := preload("../../parts/character.gd")
const Display := preload("../../parts/display.gd")

const TIER_COLORS: Dictionary[NPCEntity.Tier, Color] = {
	NPCEntity.Tier.HIGH: Color("5ee87a"),
	NPCEntity.Tier.MEDIUM: Color("ffd23f"),
	NPCEntity.Tier.LOW: Color("ff7a59"),
	NPCEntity.Tier.MINIMAL: Color("9aa3b5"),
}
const WATCH_COLOR := Color("2f55a8")
const VILLAGER_COLOR := Color("d98c40")
const POSES: Dictionary[String, String] = {"Work": "work", "Eat": "eat", "Meet": "talk"}

@export var crowd: DaisyCrowd

var _colors: Dictionary[NPCEntity, Color] = {}  # has every NPC
var _characters: Dictionary[NPCEntity, Character] = {}

@onready var _walkers: MultiMesh = $Walkers.multimesh
@onready var _rings: MultiMesh = $Rings.multimesh


func _ready() -> void:
	set_process(Display.is_drawn)
	if Display.is_drawn:
		crowd.promoted.connect(_on_promoted)
		crowd.demoting.connect(_on_demoting)
		_adopt_all.call_deferred()  # after the city has spawned its watch


func _process(_delta: float) -> void:
	if _walkers.instance_count < _colors.size():
		_walkers.instance_count = _colors.size() + crowd.most_promoted
		_rings.instance_count = _walkers.instance_count
	var walker_count := 0
	var ring_count := 0
	for npc in _colors:
		var tier := maxi(npc.tier, NPCEntity.Tier.HIGH)
		var place := npc.global_transform
		_update_character(npc, tier == NPCEntity.Tier.HIGH)
		if not _characters.has(npc):
			var is_walking := not npc.velocity.is_zero_approx()
			_walkers.set_instance_transform(walker_count, place)
			_walkers.set_instance_color(walker_count, Color(_colors[npc], float(is_walking)))
			walker_count += 1
		_rings.set_instance_transform(ring_count, place)
		_rings.set_instance_color(ring_count, TIER_COLORS[tier])
		ring_count += 1
	_walkers.visible_instance_count = walker_count
	_rings.visible_instance_count = ring_count


func _adopt_all() -> void:
	for commander: DaisyCommander in owner.find_children("*", "DaisyCommander", true, false):
		var is_watch := commander.role == DaisyCommander.Role.GUARD
		for npc: NPCEntity in commander.get_npcs():
			_adopt(
				npc, WATCH_COLOR if is_watch else VILLAGER_COLOR.darkened(_colors.size() % 5 * 0.05)
			)


func _adopt(npc: NPCEntity, color: Color) -> void:
	for model: Node3D in npc.find_children("*", "GeometryInstance3D", false, false):
		model.hide()
	_colors[npc] = color


func _make_character(npc: NPCEntity) -> Character:
	var character := Character.new()
	character.tunic_color = _colors[npc]
	character.activities = POSES
	if _colors[npc] == WATCH_COLOR:
		character.headgear = Character.Headgear.KETTLE_HAT
		character.headgear_color = Color.LIGHT_SLATE_GRAY
	else:
		character.headgear = (npc.name.hash() % 3) as Character.Headgear
	return character


func _update_character(npc: NPCEntity, is_near: bool) -> void:
	if is_near and not _characters.has(npc) and _characters.size() < Daisy.detail.most_high:
		_characters[npc] = _make_character(npc)
		npc.add_child(_characters[npc])
	elif not is_near and _characters.has(npc):
		_characters[npc].queue_free()
		_characters.erase(npc)


func _on_promoted(npc: NPCEntity, person: DaisyPerson) -> void:
	_adopt(npc, person.color)


func _on_demoting(npc: NPCEntity, _person: DaisyPerson) -> void:
	_colors.erase(npc)
	_characters.erase(npc)
