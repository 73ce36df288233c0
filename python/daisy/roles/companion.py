"""The companion. `docs/guides/companions.md` has its rules, and `escorting.py` where it stands."""

import math
from typing import Any

import daisy
from daisy import (
    Knowledge,
    NPCEntity,
    Order,
    Pace,
    SceneNode,
    Vector3,
    action,
    announce,
    attack,
    board,
    by_chance,
    by_distance,
    by_path,
    call,
    chase,
    check_line,
    cooldown,
    delay,
    erase,
    export,
    find_place,
    force_success,
    hidden_from,
    interact,
    orders,
    parallel,
    repeat,
    ring,
    selector,
    sequence,
    steps,
    succeed,
    think_every,
    timeout,
    wait,
    with_token,
)
from daisy.roles import escorting
from daisy.roles.enemies import TARGET, enemies, settle_on
from daisy.roles.escorting import SPOT, Go, WalkTrail, aim, anchor, lags, leader, post
from daisy.scripting.warning import warn

AIMED_AT = math.cos(math.radians(12))

QUIET = 30.0
"""Seconds for which an enemy must be unseen before it is called out again."""


def has_leader(npc: NPCEntity) -> bool:
    """Whether the leader's position is known.

    A leader who is no ally, as in disguise, is followed by sight.
    """
    who = npc.commander.leader
    if who and npc.facing_of(who):
        return True
    return any(e.subject == who and e.sense == "sight" and e.health for e in npc.knowledge if who)


@action
def check_leader(npc: NPCEntity) -> None:
    """Warns about a leader who has never been the companion's ally."""
    who = npc.commander.leader
    if has_leader(npc) and npc.blackboard.get("checked_leader") != who:
        npc.blackboard["checked_leader"] = who
        if not npc.facing_of(who):
            warn(npc, f"{who} is no ally of {npc.name}. Give the two the same Faction.")


@action
def take_command(npc: NPCEntity) -> None:
    latest = npc.squad_blackboard.get("command", [0, "", None])
    obeyed = npc.blackboard.get("obeyed", 0)
    if latest[0] != obeyed:
        for number, what, target, _ in npc.squad_blackboard.get("recent_commands", []):
            if obeyed < number < latest[0]:
                _obey(npc, number, what, target)
        _obey(npc, *latest)


def _obey(npc: NPCEntity, number: int, what: str, target: Any) -> None:
    place = {"hold": npc.position, "go_to": npc.locate(target)}.get(what)
    if what not in ("attack", "use"):
        npc.blackboard.update(post=place, spot=None)
    npc.blackboard.update(
        obeyed=number,
        marked=target if what == "attack" else None,
        errand=target if what == "use" else None,
    )
    npc.announce("acknowledged", what)


def foes(npc: NPCEntity, within: float) -> list[Knowledge]:
    """The known enemies, which never include the leader, whatever faction that appears to have."""
    return [entry for entry in enemies(npc, within) if entry.subject != npc.commander.leader]


def anchor_is_known(npc: NPCEntity) -> bool:
    return bool(post(npc)) or has_leader(npc)


def has_errand(npc: NPCEntity) -> bool:
    return "errand" in npc.blackboard


def is_marked(npc: NPCEntity) -> bool:
    """Whether the leader has commanded an attack on the companion's target."""
    target = npc.blackboard.get("target")
    return bool(target and target.subject == npc.blackboard.get("marked"))


def may_kill(npc: NPCEntity) -> bool:
    return is_marked(npc) or npc.commander.leave_kill_below == 0 or not has_leader(npc)


@action
def pick_target(npc: NPCEntity) -> None:
    companion, here, scored = npc.commander, npc.position, []
    before = getattr(npc.blackboard.get("target"), "subject", None)
    is_led, marked = has_leader(npc), npc.blackboard.get("marked")
    for entry in foes(npc, 30 if marked else 2) if npc.weapons else ():
        metres = here.distance_to(entry.position)
        is_spared = is_led and entry.health <= companion.leave_kill_below
        if entry.subject == marked:
            scored.append((10.0, entry, "pointed out"))
        elif entry.age < 2 and metres <= companion.fight_radius and not is_spared:
            is_taken = (
                is_led and (entry.position - leader(npc)).normalized().dot(aim(npc)) > AIMED_AT
            )
            score = 1 / (1 + metres / 10) + 0.2 * (entry.subject == before) - 2 * is_taken
            scored.append((score, entry, "the leader's" * is_taken))
    settle_on(npc, scored)


def has_target(npc: NPCEntity) -> bool:
    return "target" in npc.blackboard


def wants_to_close_in(npc: NPCEntity) -> bool:
    """Whether the companion has only a melee weapon, and its target is near the leader."""
    target, radius = npc.blackboard.get("target"), npc.commander.fight_radius
    is_free = target and not post(npc) and npc.weapon("melee") and not npc.weapon("ranged")
    return bool(is_free and target.position.distance_to(leader(npc)) <= radius)


def beside_target(npc: NPCEntity) -> Vector3 | None:
    """A point within reach of the target, and out of the leader's line of fire."""
    target, blade = npc.blackboard.get("target"), npc.weapon("melee")
    if not (target and blade):
        return None
    there: Vector3 = target.position
    side = (there - leader(npc)).normalized().turned(90)
    return there + side * math.copysign(0.7 * blade.max_range, (npc.position - there).dot(side))


def is_left_behind(npc: NPCEntity) -> bool:
    metres, most = npc.position.distance_to(leader(npc)), npc.commander.teleport_distance
    is_cut_off = npc.blackboard.get("is_stuck") and metres > 2 * npc.commander.follow_distance + 2
    return bool(most and not post(npc) and has_leader(npc) and (metres > most or is_cut_off))


def is_off_its_spot(npc: NPCEntity) -> bool:
    spot = SPOT(npc)
    is_as_near_as_it_gets = (
        npc.blackboard.get("reached") == spot and "is_stuck" not in npc.blackboard
    )
    return bool(spot and npc.position.distance_to(spot) > (1.5 if is_as_near_as_it_gets else 0.3))


def view(npc: NPCEntity) -> Any:
    return TARGET(npc) or npc.position + aim(npc) * 20


def behind_leader(npc: NPCEntity) -> Vector3:
    return leader(npc) - aim(npc) * 6


class GoToSpot(Go):
    def goal(self, npc: NPCEntity) -> Vector3 | None:
        spot: Vector3 | None = SPOT(npc)
        return spot

    def order_for(self, npc: NPCEntity, goal: Vector3) -> Order:
        here = npc.position
        is_in_way = escorting.clearance(npc, here) < 1.5 or here.distance_to(leader(npc)) < 2
        pace = Pace.RUN if is_in_way or here.distance_to(goal) > 2 else Pace.WALK
        target = TARGET(npc) if npc.weapon("ranged") else None
        return orders.move_to(
            goal, pace=pace, arrival_distance=0.25, fire_at=target, lethal=may_kill(npc)
        )

    def give_up(self, npc: NPCEntity) -> None:
        npc.blackboard["spot"] = None


def new_enemies(npc: NPCEntity) -> list[Knowledge]:
    called = npc.blackboard.get("called", {})
    seen = (e for e in foes(npc, 1) if e.is_in_sight)
    return [e for e in seen if npc.time - called.get(e.subject, -QUIET) >= QUIET]


@action
def call_out_enemies(npc: NPCEntity) -> bool:
    """Makes one callout for all new enemies that are in sight."""
    news, here = new_enemies(npc), npc.position
    called = npc.blackboard.get("called", {})
    called = {who: time for who, time in called.items() if npc.time - time < QUIET}
    npc.blackboard["called"] = called | {
        e.subject: npc.time // 1 for e in foes(npc, 1) if e.is_in_sight
    }
    if news:
        nearest = min(news, key=lambda entry: here.distance_to(entry.position))
        npc.announce("callout", {"kind": "enemy", "node": nearest.subject})
    return bool(news)


@action
def pick_interest(npc: NPCEntity) -> bool:
    """Picks the next point of interest in range to look for, except during a fight."""
    told, here = npc.blackboard.get("told", []), npc.position
    near = [
        {"kind": kind, "node": node}
        for node, kind, metres in npc.squad_blackboard.get("interests", [])
        if node not in told and node and node.position and here.distance_to(node.position) <= metres
    ]
    if not near or foes(npc, 5):
        return False
    last = npc.blackboard.get("interest")
    npc.blackboard["interest"] = near[(near.index(last) + 1) % len(near) if last in near else 0]
    return True


def interest(npc: NPCEntity) -> SceneNode:
    node: SceneNode = npc.blackboard["interest"]["node"]
    return node


@action
def note_told(npc: NPCEntity) -> None:
    npc.blackboard["told"] = [*npc.blackboard.get("told", []), interest(npc)]


class Companion(daisy.Commander):
    """The role of a companion, who follows the player, keeps out of the way, takes commands, helps
    to fight and calls out.

    To use it without code, set a `DaisyCommander`'s **Role** to Companion. To add to it, extend
    this class.
    """

    leader: SceneNode | None = export(
        doc="The character that companions follow, usually the player. The leader needs the same "
        "faction and a DaisyTarget, whose -Z axis, or in 2D +X, is the direction of its aim."
    )
    follow_distance: float = export(
        2.5, range=(2, 15), unit="m", doc="Metres that a companion keeps behind its leader."
    )
    side_distance: float = export(
        1.5, range=(0, 10), unit="m", doc="Metres that a companion keeps to one side of its leader."
    )
    teleport_distance: float = export(
        25.0,
        range=(0, 200),
        unit="m",
        doc="A companion more than this many metres from its leader teleports to catch up, if no "
        "camera could see that. With 0 it never teleports.",
    )
    fight_radius: float = export(
        25.0,
        range=(0, 100),
        unit="m",
        doc="A companion fights enemies that are within this many metres of it.",
    )
    leave_kill_below: float = export(
        0.25,
        range=(0, 1),
        doc="A companion stops attacking an enemy whose apparent health, from 0 to 1, is at most "
        "this value, and leaves the kill to its leader. With 0, companions may kill.",
    )
    callout_gap: float = export(
        6.0,
        range=(0, 120),
        unit="s",
        doc="Minimum seconds between two callouts of enemies or points of interest.",
    )

    # These keys of the NPCs' blackboards hold positions, which move with a moving floor.
    _place_keys = ("post", "spot", "reached", "placed", "trail")

    _strike = attack(TARGET, lethal=may_kill)
    _act = selector(
        sequence(
            has_errand,
            steps(force_success(interact(board("errand"), pace=Pace.RUN)), erase("errand")),
        ).named("Use"),
        sequence(
            is_marked, selector(_strike, force_success(timeout(1, chase(TARGET))), memory=True)
        ).named("Attack"),
        sequence(
            wants_to_close_in,
            selector(_strike, force_success(timeout(1, chase(beside_target, 0.2))), memory=True),
        ).named("Close in"),
        sequence(lags, WalkTrail().named("trail")).named("Follow"),
        sequence(is_off_its_spot, GoToSpot().named("move")).named("Follow"),
        sequence(has_target, selector(_strike, wait(0.5, facing=TARGET), memory=True)).named(
            "Fight"
        ),
        wait(1, facing=view).named("Stand"),
    )
    _catch_up = steps(
        is_left_behind,
        find_place(
            "landing",
            ring(6, around=anchor),
            by_path(most=10),
            by_distance(behind_leader, weight=-1),
            hidden_from(escorting.leader, 1.8, weight=0.5),
            by_chance(0.5),
            start=anchor,
        ),
        call("teleport_if_unseen", board("landing")),
        erase("trail"),
        erase("is_stuck"),
        announce("caught_up"),
    )
    _speak = steps(
        selector(
            call_out_enemies,
            steps(
                pick_interest,
                check_line(interest, 0.5),
                note_told,
                announce("callout", board("interest")),
            ),
            memory=True,
        ),
        delay(callout_gap, succeed),
    )

    _keep_informed = steps(
        take_command, pick_target, check_leader, has_leader, escorting.note_trail
    )

    # Only the first branch gives orders.
    behaviour = think_every(
        0.1,
        parallel(
            repeat(force_success(_act)),
            repeat(force_success(_keep_informed)),
            repeat(force_success(steps(anchor_is_known, escorting.choose_spot))),
            repeat(force_success(cooldown(0.5, _catch_up))),
            repeat(force_success(with_token("voice", repeat(force_success(_speak))))),
        ),
    )
    """The companion's behaviour tree. In a subclass, put a branch of your own first:
    `selector(my_branch, Companion.behaviour)`."""
