@tool
extends "low_poly_mesh.gd"
## A fence of posts and rails that runs from its origin along +X.

## Length of the fence in metres.
@export_range(0.5, 100.0, 0.1, "suffix:m") var length := 6.0:
	set(value):
		length = value
		request_update()
## Colour of the wood.
@export var color := WOOD:
	set(value):
		color = value
		request_update()


func _build() -> void:
	var spans := maxi(roundi(length / 1.8), 1)
	for post in spans + 1:
		var foot := Vector3.RIGHT * length * post / spans
		_box(foot, Vector3(0.16, _random.randf_range(0.95, 1.1), 0.16), color.darkened(0.2))
	for span in spans:
		for height: float in [0.35, 0.72]:
			var foot := Vector3(length * (span + 0.5) / spans, height + _random.randf() * 0.06, 0.0)
			_box(foot, Vector3(length / spans, 0.12, 0.07), _vary(color, 0.15))
