extends RefCounted
## The skeleton and the skinned mesh of a guard who is 1.8 m tall and faces -Z.

const HIP_HEIGHT := 0.94
const THIGH := 0.43
const SHIN := 0.43
## Each bone's parent, and its joint in the figure's own space. A bone that ends in _r has a mirror
## image that ends in _l. No bone is turned at rest.
const BONES: Dictionary[String, Array] = {
	"root": ["", Vector3.ZERO],
	"hips": ["root", Vector3(0, HIP_HEIGHT, 0)],
	"spine": ["hips", Vector3(0, 1.04, 0)],
	"head": ["spine", Vector3(0, 1.48, 0)],
	"arm_r": ["spine", Vector3(0.26, 1.4, 0)],
	"forearm_r": ["arm_r", Vector3(0.26, 1.13, 0)],
	"thigh_r": ["hips", Vector3(0.11, HIP_HEIGHT, 0)],
	"shin_r": ["thigh_r", Vector3(0.11, HIP_HEIGHT - THIGH, 0)],
	"foot_r": ["shin_r", Vector3(0.11, HIP_HEIGHT - THIGH - SHIN, 0)],
}
## The mesh has a surface for each, in this order, so that a scene can override one.
const COLOURS: Dictionary[String, Color] = {
	"tunic": Color("3f74c4"),
	"trousers": Color("2e3a52"),
	"skin": Color("e8bf9a"),
	"leather": Color("4a3526"),
	"steel": Color("b4bcc6"),
}


static func make_skeleton() -> Skeleton3D:
	var skeleton := Skeleton3D.new()
	skeleton.name = "Skeleton3D"
	for bone in BONES:
		var parent: String = BONES[bone][0]
		var offset: Vector3 = BONES[bone][1] - (BONES[parent][1] if parent else Vector3.ZERO)
		_add_bone(skeleton, bone, parent, offset)
		if bone.ends_with("_r"):
			_add_bone(skeleton, _left(bone), _left(parent), offset * Vector3(-1, 1, 1))
	skeleton.reset_bone_poses()
	return skeleton


## Each part is its bone, its colour, its shape and its place. One on a right limb is mirrored,
## unless the bone's name is followed by "only".
static func make_mesh(parts: Array[Array], colours := COLOURS) -> ArrayMesh:
	var skeleton := make_skeleton()
	var mesh := ArrayMesh.new()
	for colour in colours:
		if not parts.any(func(part: Array) -> bool: return part[1] == colour):
			continue
		var surface := SurfaceTool.new()
		surface.begin(Mesh.PRIMITIVE_TRIANGLES)
		for part in parts:
			if part[1] != colour:
				continue
			var bone: String = part[0]
			var place: Transform3D = part[3]
			_add_part(surface, part[2], place, skeleton.find_bone(bone.trim_suffix(" only")))
			if bone.ends_with("_r"):
				place.origin.x *= -1
				_add_part(surface, part[2], place, skeleton.find_bone(_left(bone)))
		var material := StandardMaterial3D.new()
		material.resource_name = colour
		material.albedo_color = colours[colour]
		material.roughness = 0.4 if colour == "steel" else 0.9
		surface.set_material(material)
		surface.index()
		surface.commit(mesh)
		mesh.surface_set_name(mesh.get_surface_count() - 1, colour)
	skeleton.free()
	return mesh


static func body() -> Array[Array]:
	var flat := Vector3(1, 1, 0.7)
	return [
		["hips", "tunic", cone(0.19, 0.24, 0.26), at(0, 0.91, 0, flat)],
		["hips", "leather", cone(0.2, 0.205, 0.07), at(0, 1.03, 0, flat)],
		["hips", "steel", box(0.07, 0.06, 0.02), at(0, 1.03, -0.145)],
		["spine", "tunic", cone(0.235, 0.185, 0.36), at(0, 1.22, 0, flat)],
		["spine", "tunic", ball(0.235), at(0, 1.39, 0, Vector3(1, 0.45, 0.7))],
		["head", "skin", cone(0.055, 0.06, 0.1), at(0, 1.5, 0)],
		["head", "skin", ball(0.135), at(0, 1.64, 0)],
		["head", "skin", ball(0.028), at(0, 1.615, -0.135)],
		["head", "leather", ball(0.018), at(0.05, 1.65, -0.118)],
		["head", "leather", ball(0.018), at(-0.05, 1.65, -0.118)],
		["arm_r", "steel", ball(0.09), at(0.255, 1.4, 0, Vector3(1, 0.8, 1))],
		["arm_r", "tunic", cone(0.068, 0.056, 0.27), at(0.26, 1.265, 0)],
		["forearm_r", "tunic", ball(0.058), at(0.26, 1.13, 0)],
		["forearm_r", "leather", cone(0.058, 0.045, 0.22), at(0.26, 1.01, 0)],
		["forearm_r", "skin", ball(0.055), at(0.26, 0.86, 0)],
		["thigh_r", "trousers", cone(0.095, 0.072, THIGH), at(0.11, 0.725, 0)],
		["shin_r", "trousers", ball(0.073), at(0.11, 0.51, 0)],
		["shin_r", "trousers", cone(0.07, 0.064, 0.16), at(0.11, 0.43, 0)],
		["shin_r", "leather", cone(0.078, 0.06, 0.3), at(0.11, 0.22, 0)],
		["foot_r", "leather", ball(0.07), at(0.11, 0.055, -0.05, Vector3(1, 0.8, 2))],
	]


static func helmet() -> Array[Array]:
	return [
		["head", "steel", ball(0.142), at(0, 1.71, 0, Vector3(1, 0.7, 1))],
		["head", "steel", cone(0.14, 0.2, 0.035), at(0, 1.7, 0)],
	]


static func sword() -> Array[Array]:
	var forward := Basis(Vector3.RIGHT, -PI / 2)
	return [
		["forearm_r only", "leather", cone(0.02, 0.02, 0.18), at(0.26, 0.86, 0) * turn(forward)],
		["forearm_r only", "steel", box(0.03, 0.16, 0.025), at(0.26, 0.86, -0.08)],
		["forearm_r only", "steel", box(0.014, 0.055, 0.55), at(0.26, 0.86, -0.36)],
	]


static func _left(bone: String) -> String:
	return bone.trim_suffix("_r") + "_l" if bone.ends_with("_r") else bone


static func _add_bone(skeleton: Skeleton3D, bone: String, parent: String, offset: Vector3) -> void:
	var index := skeleton.add_bone(bone)
	skeleton.set_bone_parent(index, skeleton.find_bone(parent) if parent else -1)
	skeleton.set_bone_rest(index, Transform3D(Basis(), offset))


static func _add_part(surface: SurfaceTool, shape: Mesh, place: Transform3D, bone: int) -> void:
	var arrays := shape.surface_get_arrays(0)
	var for_normals := place.basis.inverse().transposed()
	for index: int in arrays[Mesh.ARRAY_INDEX]:
		surface.set_bones([bone, 0, 0, 0])
		surface.set_weights([1.0, 0.0, 0.0, 0.0])
		surface.set_normal((for_normals * arrays[Mesh.ARRAY_NORMAL][index]).normalized())
		surface.add_vertex(place * arrays[Mesh.ARRAY_VERTEX][index])


static func at(x: float, y: float, z: float, scale := Vector3.ONE) -> Transform3D:
	return Transform3D(Basis.from_scale(scale), Vector3(x, y, z))


static func turn(basis: Basis) -> Transform3D:
	return Transform3D(basis, Vector3.ZERO)


static func cone(top: float, bottom: float, height: float) -> Mesh:
	var mesh := CylinderMesh.new()
	mesh.top_radius = top
	mesh.bottom_radius = bottom
	mesh.height = height
	mesh.radial_segments = 12
	mesh.rings = 0
	return mesh


static func ball(radius: float) -> Mesh:
	var mesh := SphereMesh.new()
	mesh.radius = radius
	mesh.height = radius * 2.0
	mesh.radial_segments = 12
	mesh.rings = 6
	return mesh


static func box(x: float, y: float, z: float) -> Mesh:
	var mesh := BoxMesh.new()
	mesh.size = Vector3(x, y, z)
	return mesh
