extends RefCounted
## The pieces that the demos' character is put together from: a body, headgear and held items.
##
## At rest the arms hang down. A gun lies along the forearm, and a tool points ahead from the fist.

const Rig := preload("rig.gd")

const HAND := "forearm_r only"
const EXTRA_COLOURS: Dictionary[String, Color] = {
	"headgear": Color("4a3526"),
	"wood": Color("8a5f38"),
	"gunmetal": Color("30343c"),
	"straw": Color("dcc07a"),
}


## Each item is a skinned mesh. Its name is that of a value of character.gd's enums, or BODY.
static func make_library() -> MeshLibrary:
	var pieces := {"BODY": _body(), "ARMOUR": _armour(), "PACK": _pack()}
	pieces.merge(_headgear())
	pieces.merge(_items())
	var colours := Rig.COLOURS.duplicate()
	colours.merge(EXTRA_COLOURS)
	var library := MeshLibrary.new()
	for title: String in pieces:
		var id := library.get_last_unused_item_id()
		library.create_item(id)
		library.set_item_name(id, title)
		library.set_item_mesh(
			id, Rig.make_mesh(Array(pieces[title], TYPE_ARRAY, &"", null), colours)
		)
	return library


## The guard's, without the steel on his shoulders.
static func _body() -> Array[Array]:
	var parts := Rig.body()
	for part in parts:
		if part[0] == "arm_r":
			part[1] = "tunic"
	return parts


static func _headgear() -> Dictionary[String, Array]:
	var crown := ["head", "headgear", Rig.ball(0.148), Rig.at(0, 1.69, 0.02, Vector3(1, 0.8, 1))]
	return {
		"HAIR": [crown],
		"LONG_HAIR":
		[crown, ["head", "headgear", Rig.cone(0.13, 0.14, 0.26), Rig.at(0, 1.56, 0.06)]],
		"CAP": [crown, ["head", "headgear", Rig.box(0.2, 0.025, 0.14), Rig.at(0, 1.7, -0.16)]],
		"STRAW_HAT":
		[
			["head", "straw", Rig.cone(0.1, 0.14, 0.12), Rig.at(0, 1.78, 0)],
			["head", "straw", Rig.cone(0.14, 0.3, 0.05), Rig.at(0, 1.71, 0)],
		],
		"HOOD":
		[
			["head", "headgear", Rig.ball(0.165), Rig.at(0, 1.67, 0.045)],
			[
				"spine",
				"headgear",
				Rig.cone(0.1, 0.29, 0.17),
				Rig.at(0, 1.46, 0.02, Vector3(1, 1, 0.75))
			],
		],
		"KETTLE_HAT": Rig.helmet(),
		"HELMET":
		[
			["head", "headgear", Rig.ball(0.172), Rig.at(0, 1.7, 0.015, Vector3(1, 0.8, 1.05))],
			["head", "gunmetal", Rig.box(0.22, 0.06, 0.08), Rig.at(0, 1.66, -0.125)],
		],
	}


static func _items() -> Dictionary[String, Array]:
	return {
		"SWORD": Rig.sword(),
		"KNIFE":
		[
			_held("leather", 0.04, 0.04, 0.16, 0.86, 0),
			_held("steel", 0.02, 0.07, 0.32, 0.86, -0.24)
		],
		"SPEAR":
		[
			_held("wood", 0.035, 0.035, 1.7, 0.86, -0.25),
			_held("steel", 0.02, 0.08, 0.25, 0.86, -1.2)
		],
		"AXE":
		[_held("wood", 0.04, 0.04, 0.75, 0.86, -0.25), _held("steel", 0.03, 0.2, 0.15, 0.8, -0.54)],
		"PICKAXE":
		[_held("wood", 0.04, 0.04, 0.8, 0.86, -0.28), _held("steel", 0.04, 0.5, 0.06, 0.86, -0.64)],
		"HOE":
		[
			_held("wood", 0.035, 0.035, 1.2, 0.86, -0.35),
			_held("steel", 0.15, 0.2, 0.025, 0.78, -0.94)
		],
		"HAMMER":
		[
			_held("wood", 0.035, 0.035, 0.45, 0.86, -0.14),
			_held("steel", 0.09, 0.18, 0.09, 0.86, -0.36)
		],
		"RIFLE":
		[
			_held("wood", 0.06, 0.3, 0.11, 1.05, -0.06),
			_held("gunmetal", 0.07, 0.42, 0.1, 0.72, -0.07),
			_held("gunmetal", 0.04, 0.3, 0.04, 0.38, -0.08),
			_held("gunmetal", 0.05, 0.07, 0.18, 0.74, 0.05),
		],
		"MACHINE_GUN":
		[
			_held("gunmetal", 0.14, 0.62, 0.17, 0.78, -0.08),
			[HAND, "steel", Rig.cone(0.06, 0.06, 0.34), Rig.at(0.26, 0.34, -0.08)],
			_held("leather", 0.2, 0.16, 0.2, 0.72, 0.08),
		],
		"BOW": _bow(),
	}


static func _bow() -> Array[Array]:
	var parts: Array[Array] = [
		["forearm_l", "straw", Rig.box(0.012, 0.012, 1.2), Rig.at(-0.26, 1.06, 0)]
	]
	for step in range(-2, 3):
		var bent := Rig.turn(Basis(Vector3.RIGHT, step * 0.3))
		var limb := Rig.at(-0.26, 1.7, 0) * bent * Rig.at(0, -0.85, 0)
		parts.append(["forearm_l", "wood", Rig.box(0.04, 0.045, 0.27), limb])
	return parts


static func _armour() -> Array[Array]:
	return [
		[
			"spine",
			"gunmetal",
			Rig.cone(0.26, 0.215, 0.3),
			Rig.at(0, 1.24, 0, Vector3(0.95, 1, 0.8))
		],
		["arm_r", "headgear", Rig.ball(0.135), Rig.at(0.27, 1.41, 0, Vector3(1, 0.75, 1.1))],
		["shin_r", "gunmetal", Rig.ball(0.085), Rig.at(0.11, 0.5, -0.03)],
	]


static func _pack() -> Array[Array]:
	return [["spine", "leather", Rig.box(0.3, 0.32, 0.16), Rig.at(0, 1.25, 0.21)]]


## A box in the right hand, with its size and the height and depth of its centre.
static func _held(colour: String, x: float, y: float, z: float, up: float, back: float) -> Array:
	return [HAND, colour, Rig.box(x, y, z), Rig.at(0.26, up, back)]
