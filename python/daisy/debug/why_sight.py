"""Why an NPC does or does not see someone. It goes through the rules of `perception/` in turn."""

from dataclasses import dataclass

import numpy as np

from daisy.debug import wording
from daisy.debug.observer import Observer
from daisy.perception import attention, detection_meter, factions, light, noticing, trait_sets
from daisy.perception.sight import SIGHT
from daisy.protocol.perception_tables import PAGE
from daisy.scripting.host import ScriptHost
from daisy.world.senses import Senses

IGNORES_ALLIES = "nobody looks out for an ally who is awake"


@dataclass
class Look:
    """A subject's distance, angle and light as an observer has them, and the observer's meter."""

    distance: float = 0
    hazy_distance: float = 0
    angle: float = 0  # degrees to the side
    is_in_cone: bool = False
    light: float = 1
    range: float = 0  # how far the observer sees in full light
    reach: float = 0  # how far it sees in the subject's light
    level: float = 0
    rate: float = 0
    open: float = -1
    stage: int = 0


def explain(host: ScriptHost, observer: Observer, row: int, other: int) -> str:
    senses, directory = host.world.senses, observer.directory
    perceivers = senses.perceivers
    name, subject = (directory.name(perceivers.subject.item(each)) for each in (row, other))
    is_body = bool(perceivers.condition[other])
    no = f"{name} has not found {subject}'s body" if is_body else f"{name} does not see {subject}"
    if is_body and perceivers.life[row] in senses.finders.get(perceivers.fall.item(other), ()):
        return f"{name} has found {subject}'s body."
    if why := _ruled_out(host, observer, row, other):
        return f"{no}: {why}."
    look = _look(senses, row, other)
    if is_body:
        return f"{no}: {_body(host, row, look)}."
    why = _obstacle(senses, row, look)
    if look.stage and look.rate > 0:
        how = "is certain of" if look.stage == 2 else "has glimpsed"
        subject += _traits_seen(senses, row, other)
        return f"{name} {how} {subject}: {_filling(senses, row, other, look)}."
    if why or look.rate <= 0:
        why = why or _no_look(senses, row, look)
        why += f"; meter at {look.level:.0%} and falling" * (look.level >= 0.005)
        return f"{no}: {why}.{_memory(host, row, other)}"
    threshold = perceivers.notice_threshold[row]
    end = f", and it notices at {threshold:.0%}"
    if look.level >= threshold and wording.has_notices_hook(host, row):
        end = ", but its script's notices() has turned that down"
    return f"{name} has not noticed {subject}: {_filling(senses, row, other, look)}{end}."


def _ruled_out(host: ScriptHost, observer: Observer, row: int, other: int) -> str:
    senses = host.world.senses
    perceivers = senses.perceivers
    regard = factions.regard(
        senses.relations, perceivers.faction[[row]], perceivers.faction[[other]]
    )[0]
    if incapacity := wording.incapacity(host, row):
        return f"it {incapacity}"
    if row == other:
        return "that is itself"
    if not perceivers.is_placed[other]:
        return "that has no place in the world yet"
    if regard == factions.ALLIED and not perceivers.condition[other]:
        return _alliance(senses, observer, row, other)
    if perceivers.visibility[other] <= 0:
        return "that is hidden, or its visibility is 0"
    return "its sight_range is 0" if perceivers.sight_range[row] <= 0 else ""


def _alliance(senses: Senses, observer: Observer, row: int, other: int) -> str:
    perceivers, directory = senses.perceivers, observer.directory
    own, others = (perceivers.faction.item(each) for each in (row, other))
    if own != others:
        pair = f"'{directory.faction(own)}' to '{directory.faction(others)}'"
        fix = f"change the relation of the faction {pair}"
    else:
        subject = directory.name(perceivers.subject.item(other))
        fix = f"give {subject} another Faction than '{directory.faction(own)}'"
    return f"they are allies, and {IGNORES_ALLIES}. If they should not be, {fix}"


def _look(senses: Senses, row: int, other: int) -> Look:
    perceivers, look = senses.perceivers, Look()
    if page := senses.pages.get(row // PAGE):
        lines = page.lines
        line = ((lines.observer == row) & (lines.other == other)).nonzero()[0]
        if len(line):
            look.level = noticing.levels(lines, line, perceivers.clock[[row]]).item()
            look.rate, look.open = lines.rate[line].item(), lines.open[line].item()
            look.stage = lines.stage[line].item()
    rows, others = np.array([row]), np.array([other])
    pair = detection_meter.measure_pairs(senses, rows, others, np.array([look.stage > 0]))
    look.distance, look.hazy_distance = pair.distance.item(), pair.hazy_distance.item()
    look.angle = detection_meter.bearings(perceivers, rows, others)[0].item()
    look.is_in_cone = pair.gain.item() > 0
    look.light = perceivers.light.item(other)
    if look.light < 0:  # only targets' light is stored, so assume that no lamp is blocked
        beams, _ = light.beams_on(senses, others)
        look.light = light.with_lamps(light.without_lamps(senses, others), others, beams).item()
    look.range = perceivers.sight_range.item(row) * pair.stretch.item()
    dark = min(perceivers.dark_range.item(row), perceivers.sight_range.item(row))
    look.reach = dark + (look.range - dark) * _felt_light(senses, row, look)
    return look


def _felt_light(senses: Senses, row: int, look: Look) -> float:
    return look.light + (1 - look.light) * senses.perceivers.night_vision.item(row)


def _obstacle(senses: Senses, row: int, look: Look) -> str:
    at = f"at {look.distance:.0f} m" if look.distance >= 10 else f"at {look.distance:.1f} m"
    if look.distance > look.range:
        return f"out of range at {look.distance:.1f} m, and it sees {look.range:.1f} m"
    if not look.is_in_cone:
        return _outside(senses, row, look)
    if look.hazy_distance > look.range:
        hazy = f"{look.hazy_distance:.0f} m"
        return f"in the cone {at}, but fog makes that {hazy}, and it sees {look.range:.0f} m"
    if look.hazy_distance > look.reach:
        fog = " and fog" * (look.hazy_distance > look.distance + 0.05)
        return (
            f"in the cone {at}, but light {look.light:.2g}{fog}: it sees {look.reach:.1f} m there"
        )
    return f"in the cone {at}, but behind a wall or other cover" if look.open == 0 else ""


def _outside(senses: Senses, row: int, look: Look) -> str:
    edge = senses.perceivers.sight_angle[row] / 2
    if look.angle > edge:
        return f"outside the cone, {look.angle:.0f}° to the side, and it sees {edge:.0f}° each way"
    up = senses.perceivers.vertical_angle[row] / 2
    if up < 90 and (senses.perceivers.peripheral_strength[row] > 0 or look.angle < edge):
        return f"too far above or below, and it sees {up:.0f}° up and down"
    return "at the very edge of the cone"


def _no_look(senses: Senses, row: int, look: Look) -> str:
    if look.open > 0:
        return "in clear line, but too dark at its last look"
    if not senses.perceivers.running[row]:
        return "it is paused"
    if attention.is_overtaxed(senses, row):
        most = senses.perceivers.attention[row]
        return f"too many enemies are before it, and it attends to the nearest {most:g} in view"
    interval = senses.perceivers.look_interval[row]
    return f"it has yet to look that way, which it does every {interval:g} s"


def _filling(senses: Senses, row: int, other: int, look: Look) -> str:
    perceivers = senses.perceivers
    hindrances = [
        f"light {look.light:.2g}" * (_felt_light(senses, row, look) < 0.995),
        f"{1 - look.open:.0%} in cover" * (0 < look.open < 1),
        "fog" * (look.hazy_distance > look.distance + 0.05),
        f"{look.angle:.0f}° to the side" * (look.angle > perceivers.focus_angle.item(row) / 2),
        f"visibility {perceivers.visibility[other]:.2g}" * (perceivers.visibility.item(other) < 1),
    ]
    but = wording.listed([each for each in hindrances if each])
    but = f", {'with' if look.stage else 'but'} {but}" * bool(but)
    return f"in the cone at {look.distance:.0f} m{but}: meter at {look.level:.0%}"


def _body(host: ScriptHost, row: int, look: Look) -> str:
    senses = host.world.senses
    perceivers = senses.perceivers
    reach = min(perceivers.body_range.item(row), perceivers.sight_range.item(row))
    if look.rate > 0 and look.level >= 1 and wording.has_notices_hook(host, row):
        return "its script's notices() has turned that down"
    if look.rate > 0:
        return f"in view at {look.distance:.1f} m: meter at {look.level:.0%}, and it takes 100%"
    if look.distance > perceivers.body_close_range[row]:
        if look.hazy_distance > reach:
            fog = " in fog" * (look.distance <= reach)
            return f"at {look.distance:.1f} m{fog}, and it finds bodies within {reach:.1f} m"
        if not look.is_in_cone:
            return _outside(senses, row, look)
        if _felt_light(senses, row, look) < perceivers.body_light[row]:
            return f"light {look.light:.2g}, and a body takes {perceivers.body_light[row]:.2g}"
    return "behind a wall or other cover" if look.open == 0 else _no_look(senses, row, look)


def _sighting(senses: Senses, row: int, other: int) -> int | None:
    """The slot of the observer's entry of sight about the subject."""
    return senses.slots.get(row, {}).get((SIGHT.number, 0, senses.perceivers.subject.item(other)))


def _traits_seen(senses: Senses, row: int, other: int) -> str:
    slot = _sighting(senses, row, other)
    number = 0 if slot is None else senses.entries.trait_set.item(slot)
    return trait_sets.describe(trait_sets.text_of(senses.trait_sets, number))


def _memory(host: ScriptHost, row: int, other: int) -> str:
    senses = host.world.senses
    slot = _sighting(senses, row, other)
    if slot is None:
        return ""
    age = host.clock(row) - senses.entries.seen_at[slot]
    how = "was told of a sighting" if senses.entries.reporter[slot] else "last saw them"
    how += _traits_seen(senses, row, other)
    return f" It {how} {age:.1f} s ago, at {wording.place(senses.entries.position[slot])}."
