"""Finds uses of Godot's physics and navigation outside the addon's `engine/` folder, the seam.

The check goes by names. It cannot see a call made by a string, or a member with a common name, such
as `velocity`, on an untyped value. Since code outside the seam may not name a physics class as a
type, it cannot hold a typed one.
"""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

ADDON = PurePosixPath("addons/daisy")
SEAM = ADDON / "src/internal/engine"

# The public classes are the face of the addon, and the editor warns about the game's nodes.
# Scripts in these folders may extend a physics or navigation node, and test for one with `is`.
FACES = (ADDON / "src", ADDON / "src/kits", ADDON / "src/2d", ADDON / "editor")

EXEMPT = {
    # DaisyNavRegion inherits these two from NavigationRegion3D.
    ADDON / "src/nav_region.gd": {"navigation_mesh", "get_navigation_map"},
    # These are the types of DaisyLink.node and node_2d.
    ADDON / "src/link.gd": {"NavigationLink3D", "NavigationLink2D"},
}

NODE_CLASSES = re.compile(
    r"(Physics|Character|Rigid|Static|Animatable|Vehicle|Soft)Body[23]D | VehicleWheel3D"
    r"| Area[23]D | Collision(Object|Shape|Polygon)[23]D | CSG\w+3D | GridMap"
    r"| Navigation(Region|Link|Obstacle)[23]D",
    re.VERBOSE,
)

FIXES = {
    "Use space.gd or probe.gd": re.compile(
        r"Physics\w+[23]D | (Ray|Shape)Cast[23]D | direct_space_state"
        r"| intersect_(ray|point|shape) | cast_motion | collide_shape | get_rest_info"
        r"| (get|has)_overlapping_(bodies|areas) | overlaps_(body|area)",
        re.VERBOSE,
    ),
    "Use character_body.gd or vehicle_body.gd": re.compile(
        r"KinematicCollision[23]D | move_and_(slide|collide) | test_move | apply_floor_snap"
        r"| is_on_(floor|wall|ceiling)(_only)? | get_(last_)?slide_collision(_count)?"
        r"| get_(floor|wall)_normal | get_floor_angle | floor_max_angle | get_gravity"
        r"| get_(real|platform|platform_angular)_velocity | ([gs]et_)?(linear|angular)_velocity"
        r"| (apply|add_constant)_(central_)?(force|impulse|torque|torque_impulse)",
        re.VERBOSE,
    ),
    "Use colliders.gd": re.compile(
        r"\w*Shape[23]D | shape_owner_\w+ | get_shape_owners | get_debug_mesh"
        r"| ([gs]et_)?collision_(layer|mask)(_value)?",
        re.VERBOSE,
    ),
    "Use space.gd, maps.gd or nav_regions.gd": re.compile(
        r"Navigation\w+[23]D | NavigationMesh(Generator)? | NavigationPolygon"
        r"| ([gs]et_|bake_)?navigation_(map|mesh|polygon)",
        re.VERBOSE,
    ),
}

# Comments, strings and node paths are matched only so that the names in them are passed over.
TOKENS = re.compile(
    r"""\#[^\n]*
    | (?P<quote>\"\"\"|'''|"|') (?:\\.|[^\\])*? (?P=quote)
    | \$[\w/]+
    | (?P<test>\b(?:is\s+not|is|extends)\s+)? (?P<name>[A-Za-z_]\w*)""",
    re.VERBOSE | re.DOTALL,
)


def problems(root: Path) -> list[str]:
    """A line for each use outside the seam in the project at `root`, with its place and its fix."""
    found: list[str] = []
    for file in sorted((root / ADDON).rglob("*.gd")):
        path = PurePosixPath(file.relative_to(root).as_posix())
        if not path.is_relative_to(SEAM):
            found.extend(_problems_in(path, file.read_text(encoding="utf-8")))
    return found


def _problems_in(path: PurePosixPath, source: str) -> Iterator[str]:
    for token in TOKENS.finditer(source):
        name = token["name"]
        if not name or name in EXEMPT.get(path, ()):
            continue
        if fix := _fix(name, may_name_node=bool(token["test"]) and path.parent in FACES):
            line = source.count("\n", 0, token.start("name")) + 1
            yield (
                f"{path}:{line}: {name} is physics or navigation, which only {SEAM}/ may use. "
                f"{fix} in that folder, and add a method if none fits."
            )


def _fix(name: str, may_name_node: bool) -> str | None:
    """What to use in place of `name`, or None if the name is allowed."""
    if NODE_CLASSES.fullmatch(name):
        return None if may_name_node else "Use colliders.gd or another adapter"
    return next((fix for fix, names in FIXES.items() if names.fullmatch(name)), None)
