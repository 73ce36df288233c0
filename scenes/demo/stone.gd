extends MeshInstance3D
## Flies in an arc, makes a sound where it lands, and puts out a lamp that it hits.

const SPEED := 18.0
const LOUDNESS := 12.0  # metres
const LAMP_SIZE := 0.7

var _from: Vector3
var _to: Vector3
var _share := 0.0


func _init(from: Vector3, to: Vector3) -> void:
	_from = from
	_to = to
	position = from
	var ball := SphereMesh.new()
	ball.radius = 0.12
	ball.height = 0.24
	var glow := StandardMaterial3D.new()
	glow.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	ball.material = glow
	mesh = ball


func _physics_process(delta: float) -> void:
	var length := maxf(_from.distance_to(_to), 1.0)
	_share = minf(_share + delta * SPEED / length, 1.0)
	position = _from.lerp(_to, _share) + Vector3.UP * length * _share * (1.0 - _share)
	if _share < 1.0:
		return
	for lamp: Node3D in get_tree().get_nodes_in_group(&"lamps"):
		if lamp.global_position.distance_to(_to) < LAMP_SIZE:
			lamp.hide()
	Daisy.emit_sound(_to + Vector3.UP * 0.1, LOUDNESS, &"stone")
	queue_free()
