"""The shape of the addon's share of a save. Its `saving/scene_state.gd` writes and reads that.

It is checked here, so that Godot begins to change the world only with data that it can trust.
"""

import json
import re
from typing import Any

from daisy.brain import order_kinds
from daisy.persistence.shapes import (
    COUNT,
    MOST_LISTS,
    DamagedError,
    amount,
    check,
    finite,
    fits,
    maybe,
    number,
)
from daisy.protocol.script_tables import read_json

DEEPEST = 17


def _id(value: Any) -> bool:
    """Checks a node id. Godot reads every JSON number as a float, which cannot hold one."""
    return type(value) is str and bool(re.fullmatch(r"-?[0-9]{1,18}", value))


def _value(value: Any, depth: int = 0) -> bool:
    """Checks a script value, as the addon's `scripting/values.gd` writes it."""
    if type(value) is list:
        return depth < DEEPEST and all(_value(item, depth + 1) for item in value)
    if type(value) is not dict:
        return value is None or type(value) in (bool, str) or number(value)
    if fits(value, {"dict": [(object, object)]}):
        return depth < DEEPEST and all(_value(pair, depth) for pair in value["dict"])
    whole = {"int": lambda text: fits(text, str) and re.fullmatch(r"-?[0-9]{1,19}", text)}
    shapes = (whole, {"node": _id}, _ENDLESS, {"vector": (_real,) * 3})
    return any(fits(value, shape) for shape in shapes)


def _real(value: Any) -> bool:
    return number(value) or fits(value, _ENDLESS)


def _metres(value: Any) -> bool:
    return finite(value) and abs(value) < 1e7


def _place(value: Any) -> bool:
    is_point = fits(value, _POINT) and sum(each * each for each in value["vector"]) < 1e14
    return value is None or is_point or fits(value, {"node": _id})


def _seconds(value: Any) -> bool:
    return bool((number(value) and value >= 0) or value == {"float": "inf"})


def _speed(value: Any) -> bool:
    return finite(value) and 0 < value < 1e6


def _positive(value: Any) -> bool:
    return finite(value) and value > 0


def _share(value: Any) -> bool:
    return amount(value) and value <= 1


def _difficulty_settings(value: Any) -> bool:
    """Checks a dynamic difficulty's settings, in the order of the addon's `difficulty.gd`."""
    most = (1e9, 1, 1, 45, 1, 1, 1, 1, 100, 1)
    return value == [] or (
        fits(value, (amount,) * len(most))
        and all(setting <= limit for setting, limit in zip(value, most, strict=True))
        and value[-2] >= 0.01
    )


def _turn(value: Any) -> bool:
    return fits(value, (finite,) * 4) and abs(sum(each * each for each in value) - 1) < 0.01


_ENDLESS = {"float": frozenset(("inf", "-inf", "nan"))}
_POINT = {"vector": (_metres,) * 3}
_ORDER = {
    "kind": lambda number: type(number) is int and number in order_kinds.KINDS,
    "id": COUNT,
    "command": COUNT,
    "place": _place,
    "subject": maybe({"node": _id}),
    "has_subject": bool,
    "seconds": _seconds,
    "spent": amount,
    "action": str,
    "pace": range(2),
    "stance": range(2),
    "amended_stance": range(-1, 2),
    "facing": _place,
    "offset": {"vector": (finite,) * 3},
    "arrival_distance": amount,
    "accept_nearest": bool,
    "is_channelling": bool,
    "fire_at": _place,
    "fire_subject": maybe({"node": _id}),
    "weapon": str,
    "lethal": bool,
}
_NPC = {
    "condition": range(3),
    "sleep": _seconds,
    "state": range(4),
    "stance": range(2),
    "pose": maybe({"position": _POINT, "turn": _turn, "velocity": _POINT}),
    "order": maybe(_ORDER),
    "route": maybe(
        {"points": lambda points: fits(points, [_POINT]) and len(points) > 1, "speed": _speed}
    ),
}
_SCRIPT_STATE = {
    "board": [(str, _value)],
    "written": [str],
    "is_suspended": bool,
    "home": lambda value: value == [] or fits(value, (_POINT, _POINT)),
    "decisions": [(finite, str, str, str, [(str, str)])],
    "endings": [(COUNT, COUNT, range(5), str)],
    "events": [str],  # events that the game has sent, and that the parts do not hold
}
_XYZ = (_metres,) * 3
_CROWD = {
    "time": amount,
    "shifts": [(COUNT, finite)],
    "gone": [COUNT],
    "npcs": [(COUNT, bool, *_XYZ)],  # a member, and whether the game holds it
}
_POPULATION = {
    "count": lambda count: amount(count) and count <= 1e9,
    "last_number": COUNT,
    "npcs": [(COUNT, str, bool, *_XYZ)],  # a number, an activity, and whether it is in the count
}
_AMBIENT = {
    "time_of_day": maybe(lambda hour: amount(hour) and hour <= 24),
    "day": COUNT,
    "crowds": [(_id, _CROWD)],
    "populations": [(_id, _POPULATION)],
    "swarms": [(_id, amount, amount)],  # its time, and how far it has come
    # A layer, who knows of it, its place, its strength, its radius and the seconds that are left.
    "marks": [(str, str, *_XYZ, finite, _positive, _positive)],
}
_WAVE = {"is_cleared": bool, "sent": COUNT, "next_in": amount, "npcs": [(COUNT, *_XYZ)]}
_ENCOUNTER = {
    "kills": COUNT,
    "deaths": COUNT,
    "health_lost": amount,
    "is_completed": bool,
    "events": [str],
    "figures": _difficulty_settings,
    "cues": [(str, bool, amount, maybe(_WAVE))],  # a path, whether it has begun, and its wait
}
_COMBAT = {
    "figures": _difficulty_settings,
    "encounters": [(_id, _ENCOUNTER)],
    "healths": [(_id, (_share, bool))],  # and whether it is downed
    "kits": [(_id, [(str, COUNT, range(-1, 1 << 53), amount)])],  # loaded, spare, and the cooldown
    # Who threw what, whether it is lethal, where to, and the seconds until it lands and explodes.
    "missiles": [(_id, str, bool, *_XYZ, amount, amount)],
}
_ECONOMY = {
    "funds": amount,
    "last_number": COUNT,
    "works": [(str, amount, *_XYZ)],  # an item, and the seconds that are left
    "built": [(COUNT, str, *_XYZ)],
}
_KITS = {
    "objects": [(_id, (range(-1, 1 << 53), COUNT))],  # its stock, and the uses under way
    "jobs": [(_id, (amount, bool))],  # the hours that have been worked, and whether it is done
    "economies": [(_id, _ECONOMY)],
    "drivers": [(_id, (COUNT, finite, amount))],  # laps, metres from the start, seconds of this lap
}
_OPTIONAL_KITS = {  # a save has these only if the game uses them
    "doors": [(_id, (bool, bool, bool, bool, range(-1, 2)))],  # see `door.gd`
    "suspects": [(_id, (bool,))],  # whether the game has made the object suspicious
}


def _kits(value: Any) -> bool:
    used = _OPTIONAL_KITS.keys() & value.keys() if type(value) is dict else ()
    check(value, _KITS | {name: _OPTIONAL_KITS[name] for name in used}, "the addon's share/kits")
    return True


_SHAPE = {
    "kits": _kits,
    "combat": _COMBAT,
    "ambient": _AMBIENT,
    "nodes": [(_id, str, str, bool)],  # its id, a save_id, a path, and whether scripts refer to it
    "beats": (amount, amount),
    "factions": [str],
    "kinds": [str],
    "trait_sets": [str],
    "relations": [(str, str, range(3), bool)],
    "members": [{"node": _id, "npc": maybe(_NPC), "script_state": maybe(_SCRIPT_STATE)}],
}


def parse(text: bytes) -> Any:
    """Returns the share's JSON, not yet checked. Raises DamagedError."""
    if text.count(b"[") + text.count(b"{") + text.count(b",") // 8 > MOST_LISTS:
        raise DamagedError("the addon's share has too many lists")
    try:
        return read_json(text)
    except (ValueError, RecursionError) as error:
        raise DamagedError("the addon's share cannot be read") from error


def checked(data: Any) -> bytes:
    """Returns the share in JSON that Godot is sure to parse. Raises DamagedError."""
    try:
        if isinstance(data, dict):
            data.setdefault("trait_sets", [])  # older saves have none
        check(data, _SHAPE, "the addon's share")
        written = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        return written.replace("\\u0000", "\\ufffd").encode()
    except DamagedError:
        raise
    except (ValueError, RecursionError) as error:
        raise DamagedError("the addon's share cannot be read") from error
