"""How each 2D class differs from its 3D namesake, apart from the names of types.

Each pair is a text of the 3D script and what takes its place. Three dots stand for any text, and
each paragraph of a comment counts as one line.
"""

Pairs = list[tuple[str, str]]

_TURN_BODY = """\
## Whether the NPC's body turns to where it looks, as that of a tank does. If off, the body and \
its sprite stay upright. This node then turns alone, unless it is the body itself.
@export var turn_body := false:
\tset(value):
\t\tturn_body = value
\t\t_find_body()
## Who moves the NPC's body."""

_NPC: Pairs = [
    (
        "The node's origin is at the feet, and...along the ground.",
        "The node's origin is at the feet, and the NPC looks along its own +X. Under a "
        "[CharacterBody3D] or a [RigidBody3D] it drives that body. Anywhere else it moves itself "
        "and its children. Points and velocities are in pixels. Settings are in metres, of which "
        "each has as many pixels as the project setting [code]daisy/pixels_per_metre[/code] says.",
    ),
    (
        "const _ScriptProp",
        'const _Pixels := preload("internal/engine/2d/pixels.gd")\nconst _ScriptProp',
    ),
    ("## Who moves the NPC's body.", _TURN_BODY),
    ("own controller or root motion follows", "own controller follows"),
    ("in metres per second, in global space. The motion...included.", "in pixels per second."),
    ("avoidance, in metres per second, in global space.", "avoidance, in pixels per second."),
    ("The horizontal direction", "The direction"),
    ("_record.mover.actual_velocity()", "_Pixels.of(_record.mover.actual_velocity())"),
    ("_record.mover.desired_velocity", "_Pixels.of(_record.mover.desired_velocity)"),
    ("_record.get_desired_facing()", "_Pixels.direction_of(_record.get_desired_facing())"),
    (
        "_record.get_look_direction(...0.0)",
        "_Pixels.direction_of("
        "_record.get_look_direction(_Core.current.roster.now if _Core.current else 0.0))",
    ),
    ("turned to the left of its body's front", "turned clockwise from its front"),
    ("rotation.y", "rotation"),
    ("return deg_to_rad(", "return -deg_to_rad("),
    (
        "var _owns_profile",
        "var _front_angle := 0.0  # radians from its +X to its front, if no node turns with it\n"
        "var _owns_profile",
    ),
]

_TARGET: Pairs = [
    ("whose -Z axis", "whose +X axis"),
    ("if the model turns", "if a sprite or a weapon turns"),
    ("## Whether the character faces along +Z...\n\n", "\n"),
]

_BOX_SIZE = "## Size in pixels, centred on this node.\n"
_BOX_SIZE += '@export_custom(PROPERTY_HINT_NONE, "suffix:px") var size := Vector2(128, 128):'
_NO_BOX_PREVIEW: Pairs = [("const _BoxPreview...\n", ""), ("var _preview: _BoxPreview\n", "")]

_ZONE: Pairs = [
    *_NO_BOX_PREVIEW,
    ("A box, centred", "A rectangle, centred"),
    ("the point 0.2 m above its feet is", "its feet are"),
    ("## Size of the zone's box...4, 4):", _BOX_SIZE),
    ("\t\tNOTIFICATION_ENTER_TREE when Engine...\t\t\t_note_change()\n", ""),
    ("if _preview:\n\t\t_preview.resize(size)", "if Engine.is_editor_hint():"),
]

_AREA: Pairs = [
    *_NO_BOX_PREVIEW,
    ("A box that", "A rectangle that"),
    ("Put the area under the same...[DaisyNavRegion]. ", ""),
    ('const _GROUP := &"_daisy_areas"\n', ""),
    ("## Size of the box...2, 4):", _BOX_SIZE),
    ("\t\tif _preview:\n\t\t\t_preview.resize(size)\n", ""),
    ("inside the box", "inside the area"),
    ("func _notification...func _travel_cost", "func _travel_cost"),
]

_INFLUENCE: Pairs = [
    ("var _preview: MeshInstance3D\n", ""),
    ("\telif what == NOTIFICATION_ENTER_TREE and Engine..._note_change()\n", ""),
    ("if _preview:...outer_radius = radius", "if Engine.is_editor_hint():"),
]

_DOOR: Pairs = [
    ("The panel rises by its own height.", "The panel fades out, as a gate that rises would."),
]

DIFFERENCES: dict[str, Pairs] = {
    "area.gd": _AREA,
    "battle.gd": [],
    "commander.gd": [],
    "door.gd": _DOOR,
    "encounter.gd": [],
    "influence.gd": _INFLUENCE,
    "interest.gd": [],
    "kits/job.gd": [],
    "kits/smart_object.gd": [],
    "npc_entity.gd": _NPC,
    "phase.gd": [],
    "sound_emitter.gd": [],
    "stimulus_emitter.gd": [],
    "target.gd": _TARGET,
    "trigger.gd": [],
    "viewer.gd": [("own -Z", "own +X"), ("camera's frustum", "camera's screen")],
    "wave.gd": [("off screen or behind something for", "off screen for")],
    "zone.gd": _ZONE,
}
"""By the path of the 3D script within the addon's `src`. Each of these has a 2D class."""
