extends "deciding.gd"
## The base of the cases about scale. The stage's camera is no viewer in them.

const Core := preload("res://addons/daisy/src/internal/runtime/core.gd")
const Tier := NPCEntity.Tier


func _ready():
	name = "Case"  # so that paths in saves hold
	Daisy.detail.use_camera = false


## It looks along -Z.
func viewer(at = Vector3.ZERO, angle = 90.0):
	var eye = DaisyViewer.new()
	eye.position = at
	eye.field_of_view = angle
	add_child(eye)
	return eye


func reach_tier(npc, tier, within = 2.0):
	var began = now()
	while npc.tier != tier and now() - began < within:
		await ticks(1)
	expect_equal(npc.tier, tier)


func tiers_of(npcs):
	return npcs.map(func(npc): return npc.tier)


## The longest way that the node goes in one tick, in metres per second.
func top_speed(node, time):
	var most = 0.0
	for _tick in roundi(time * 60):
		var from = node.global_position
		await ticks(1)
		most = maxf(most, across(from, node.global_position) * 60)
	return most


## Levels are ready once the navmesh has stood still for a moment.
func settled(_level = null):
	await seconds(0.6)


func load_again(bytes):
	expect_equal(await Daisy.load_state(bytes), OK)
	await ticks(2)
