"""The companion. `docs/companions.md` has its rules, and `escorting.py` where it stands."""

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
"""Seconds out of mind after which an enemy is worth calling out again."""


def has_leader(npc: NPCEntity) -> bool:
    """A leader who is no ally, as in disguise, is followed by sight."""
    who = npc.commander.leader
    if who and npc.facing_of(who):
        return True
    return any(e.subject == who and e.sense == "sight" and e.health for e in npc.knowledge if who)


@action
def check_leader(npc: NPCEntity) -> None:
    """Only a leader who has never been its ally is a mistake."""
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
    """It never turns on its leader, whatever faction that passes for."""
    return [entry for entry in enemies(npc, within) if entry.subject != npc.commander.leader]


def anchor_is_known(npc: NPCEntity) -> bool:
    return bool(post(npc)) or has_leader(npc)


def has_errand(npc: NPCEntity) -> bool:
    return "errand" in npc.blackboard


def is_marked(npc: NPCEntity) -> bool:
    """The leader has pointed its target out."""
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
    """With nothing to shoot, it goes to the enemy, unless that takes it far from the leader."""
    target, radius = npc.blackboard.get("target"), npc.commander.fight_radius
    is_free = target and not post(npc) and npc.weapon("melee") and not npc.weapon("ranged")
    return bool(is_free and target.position.distance_to(leader(npc)) <= radius)


def beside_target(npc: NPCEntity) -> Vector3 | None:
    """Within reach of it, and out of the leader's line to it."""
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
    """One call does for all that are in sight."""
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
    """It says nothing of them in a fight. Those in range take turns to be looked for."""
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
    """Follows the player, keeps out of the way, takes commands, helps to fight, and calls out."""

    leader: SceneNode | None = export(
        doc="The player: a character of the same faction, who aims along its DaisyTarget's -Z."
    )
    follow_distance: float = export(2.5, range=(2, 15), unit="m", doc="How far behind it keeps.")
    side_distance: float = export(1.5, range=(0, 10), unit="m", doc="And how far to the side.")
    teleport_distance: float = export(
        25.0, range=(0, 200), unit="m", doc="Beyond this it catches up, if unseen. 0 for never."
    )
    fight_radius: float = export(25.0, range=(0, 100), unit="m", doc="It fights enemies this near.")
    leave_kill_below: float = export(
        0.25, range=(0, 1), doc="It leaves an enemy with this little health to the leader."
    )
    callout_gap: float = export(6.0, range=(0, 120), unit="s", doc="The least between two calls.")

    # On its NPCs' blackboards. They move with a deck.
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
