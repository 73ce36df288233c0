"""The guard. `docs/ai-behavior-design.md` has its diagram."""

import daisy
from daisy import (
    Awareness,
    Knowledge,
    NPCEntity,
    Pace,
    Relation,
    ReportMode,
    SceneNode,
    State,
    Transition,
    Vector3,
    action,
    announce,
    board,
    by_chance,
    by_distance,
    by_heading,
    by_path,
    chase,
    check_line,
    cooldown,
    delay,
    disc,
    dismiss,
    erase,
    export,
    find_place,
    force_success,
    hidden_from,
    hostile,
    look_around,
    machine,
    move_to,
    own_position,
    parallel,
    patrol,
    remember,
    repeat,
    retry,
    sees_hostile,
    selector,
    shout,
    state,
    steps,
    think_every,
    timeout,
    wait,
)

CLUE = board("clue")  # the entry that it is acting on
SOUGHT = board("sought")  # the entry that its search is about
HEAD_START = 4.0
"""Metres that a quarry is thought to have got before any time has passed."""


def best_lead(npc: NPCEntity) -> Knowledge | None:
    """What is faint is left to whoever noticed it, or one stone would empty every post."""
    leads = [e for e in npc.leads if e.alarm >= (Awareness.ALERT if e.is_reported else 1)]
    return max(leads, key=lambda entry: (entry.alarm, entry.time), default=None)


def has_lead(npc: NPCEntity) -> bool:
    return best_lead(npc) is not None


def has_better_lead(npc: NPCEntity) -> bool:
    best, clue = best_lead(npc), CLUE(npc)
    if best is None or clue is None:
        return best is not None
    is_other = not best.is_about_the_same(clue)
    return bool(is_other and (best.alarm, best.time) > (clue.alarm, clue.time))


def is_serious(npc: NPCEntity) -> bool:
    clue = CLUE(npc)
    return clue is not None and clue.alarm >= Awareness.ALERT


def was_searching(npc: NPCEntity) -> bool:
    """Something faint has drawn it from a search whose cause it still remembers."""
    return SOUGHT(npc) is not None


@action
def take_up_search(npc: NPCEntity) -> None:
    clue = CLUE(npc) if is_serious(npc) else SOUGHT(npc) or CLUE(npc)
    npc.blackboard.update(clue=clue, sought=clue)


def has_seen_it_itself(npc: NPCEntity) -> bool:
    """With manual reports the game decides who is told, so it keeps quiet."""
    clue = CLUE(npc)
    is_own = clue is not None and not clue.is_reported and clue.sense != "sound"
    return is_own and npc.commander.calls_for_help and npc.profile.report_mode != ReportMode.MANUAL


def has_caught_up(npc: NPCEntity) -> bool:
    clue, reach = CLUE(npc), npc.commander.catch_distance + 0.5
    return bool(clue and npc.position.distance_to(clue.position) <= reach)


def quarry(npc: NPCEntity) -> SceneNode | None:
    clue: Knowledge = CLUE(npc)
    return clue.subject


def just_past_quarry(npc: NPCEntity) -> Vector3 | None:
    """Any nearer point may be within reach of this side of a pane."""
    place = npc.locate(CLUE(npc))
    return place and place + (place - npc.position).normalized()


def nearest_stop(npc: NPCEntity) -> Vector3:
    stops = [stop.position for stop in (npc.commander.route or npc.commander.node).stops]
    return min(stops, key=npc.position.distance_to, default=npc.home)


def quarry_range(npc: NPCEntity) -> float:
    """How far the quarry can have got by now."""
    clue, guard = CLUE(npc), npc.commander
    return float(
        min(HEAD_START + guard.quarry_speed * (clue.age if clue else 0), guard.search_radius)
    )


@action
def note_searched(npc: NPCEntity) -> None:
    npc.blackboard["searched"] = [*npc.blackboard.get("searched", []), npc.position]


# It takes as long to call out as to report, so that a quick takedown stops both.
call_for_help = delay(
    lambda npc: npc.profile.report_delay,
    repeat(force_success(steps(has_seen_it_itself, is_serious, shout))),
)


class Guard(daisy.Commander):
    """Patrols, investigates, calls for help, chases, searches, gives up and returns."""

    route: SceneNode | None = export(
        doc="A Path3D, or a node with Marker3Ds below it. If empty: those below the Commander. "
        "With no route, each guard keeps its post."
    )
    pause: float = export(1.5, range=(0, 30), unit="s", doc="How long it stands at each stop.")
    hesitation: float = export(
        1.0, range=(0, 10), unit="s", doc="How long it stares at something faint before it goes."
    )
    look_time: float = export(
        2.0, range=(0, 10), unit="s", doc="How long it looks around where it finds nothing."
    )
    calls_for_help: bool = export(True, doc="Shout about a hostile, a blow or an ally's body.")
    catch_distance: float = export(
        2.0, range=(1.5, 30), unit="m", doc="Within this it stops and announces 'caught'."
    )
    give_up_time: float = export(10.0, range=(0, 120), unit="s", doc="How long it searches.")
    search_radius: float = export(
        15.0, range=(2, 50), unit="m", doc="The farthest that it searches from its last clue."
    )
    quarry_speed: float = export(
        3.0, range=(0, 10), unit="m/s", doc="How fast it supposes that its quarry moves."
    )

    mourned: list[SceneNode] = state([])

    _place_keys = ("spot", "searched")  # on its NPCs' blackboards; they move with a deck

    # What it can see through, such as glass, it has to walk round.
    _walk_round = parallel(
        move_to(just_past_quarry, pace=Pace.RUN, accept_nearest=True),
        retry(delay(0.25, check_line(CLUE, touch=True))),
        succeed_on="any",
    )
    _catch = selector(
        steps(
            check_line(CLUE, touch=True).named("chase"),
            force_success(cooldown(1, announce("caught", quarry))),
        ),
        _walk_round,
        memory=True,
    )
    _pursue = steps(
        remember("clue", hostile),
        force_success(chase(CLUE, catch_distance)),
        sees_hostile,
        force_success(steps(has_caught_up, _catch)),
    )
    _investigate = selector(
        steps(is_serious, force_success(chase(CLUE))).named("Rush"),
        steps(
            wait(hesitation, facing=CLUE),
            force_success(move_to(CLUE, arrival_distance=1, accept_nearest=True)),
            look_around(look_time),
        ).named("Check"),
        memory=True,
    )
    _search_one_place = steps(
        note_searched,
        find_place(
            "spot",
            disc(quarry_range, around=CLUE),
            by_path(most=quarry_range),
            by_distance(board("searched"), least=2, weight=0.5),
            by_heading(CLUE),
            hidden_from(own_position, weight=1),
            by_chance(0.5),
            start=CLUE,
        ),
        move_to(board("spot"), Pace.RUN),
    )
    _search = timeout(
        give_up_time, repeat(steps(force_success(_search_one_place), look_around(look_time)))
    )

    behaviour = machine(
        # Only news ends a patrol, so there is little to think about in between.
        State(
            "Patrol", think_every(5, patrol(route, pause)), Transition("Investigate", when=has_lead)
        ),
        State(
            "Investigate",
            steps(
                remember("clue", best_lead),
                parallel(_investigate, call_for_help, succeed_on="any"),
            ),
            Transition("Investigate", when=has_better_lead),
            Transition("Search", on="done", when=is_serious, urgent=True),
            Transition("Search", on="done", when=was_searching, urgent=True),
            Transition("Return", on="done", urgent=True),
            min_time=1,
        ),
        State("Chase", parallel(repeat(_pursue), call_for_help), Transition("Search", on="done")),
        State(
            "Search",
            steps(dismiss, erase("searched"), take_up_search, parallel(_search, call_for_help)),
            Transition("Return", on="done", urgent=True),
            Transition("Investigate", when=has_lead),
            min_time=1,
        ),
        State(
            "Return",
            steps(
                dismiss, erase("clue"), erase("sought"), move_to(nearest_stop, accept_nearest=True)
            ),
            Transition("Investigate", when=has_lead),
            Transition("Patrol", on="done"),
        ),
        any_state=[Transition("Chase", when=sees_hostile, priority=1, urgent=True)],
    )

    def on_report(self, npc: NPCEntity, entry: Knowledge) -> None:
        is_comrade = entry.sense == "body" and entry.relation == Relation.ALLIED
        if is_comrade and entry.subject and entry.subject not in self.mourned:
            self.mourned = [*self.mourned[-31:], entry.subject]
            self.blackboard["alarm"] = True
            self.announce("alarm", entry)
