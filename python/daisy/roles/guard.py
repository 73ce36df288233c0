"""The guard. `docs/guides/guards.md` has its diagram."""

import daisy
from daisy import (
    Knowledge,
    NPCEntity,
    Pace,
    SceneNode,
    State,
    Transition,
    announce,
    attack,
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
    follow_trail,
    force_success,
    hidden_from,
    hostile,
    invert,
    look_around,
    machine,
    move_to,
    own_position,
    parallel,
    patrol,
    put_right,
    remember,
    repeat,
    retry,
    ring,
    sees_hostile,
    selector,
    shout,
    state,
    stay_watchful,
    steps,
    think_every,
    timeout,
    wait,
)
from daisy.roles import speech, teamwork
from daisy.roles.guard_rules import (
    best_lead,
    can_put_right,
    can_track,
    fighting_distance,
    has_better_lead,
    has_caught_up,
    has_found_an_ally,
    has_lead,
    has_lost_sight,
    has_searched,
    has_seen_it_itself,
    hesitation_in_company,
    is_faint,
    is_serious,
    just_past_quarry,
    may_fight,
    note_searched,
    own_post,
    plans_its_search,
    quarry,
    quarry_range,
    take_up_search,
    was_alarmed,
    was_searching,
)
from daisy.roles.guard_rules import nearest_stop as nearest_stop  # released under this module
from daisy.roles.speech import Remark
from daisy.roles.tactics import arm_length
from daisy.roles.teamwork import CLUE
from daisy.scripting.searches import HEAD_START as HEAD_START  # released under this module
from daisy.scripting.words.squad_search import Sweep

MURMUR = 4.5
"""Seconds between two remarks of a searching guard."""

COVERING = 6.0
"""Metres from a faint clue at which a guard stands to cover the one that goes there."""


# A shout is delayed as long as a report, so that a quick takedown stops both.
call_for_help = delay(
    lambda npc: npc.profile.report_delay,
    repeat(force_success(steps(has_seen_it_itself, is_serious, shout))),
)


class Guard(daisy.Commander):
    """The role of a guard, who patrols, investigates, calls for help, chases, searches, gives up
    and returns.

    To use it without code, set a `DaisyCommander`'s **Role** to Guard. To add to it, extend this
    class. These guards run from grenades, and are otherwise as usual:

    ```python
    from daisy import flee, selector, sound
    from daisy.roles import Guard


    class WaryGuard(Guard):
        behaviour = selector(flee(sound("grenade")), Guard.behaviour)
    ```

    If you override `on_report`, call `super().on_report(npc, entry)`, which raises the alarm for a
    fallen ally.
    """

    route: SceneNode | None = export(
        doc="The patrol route: a Path3D, or a node with Marker3Ds below it. If empty, the path or "
        "markers below the Commander are used. With no route, each guard stays where it "
        "started."
    )
    pause: float = export(
        1.5, range=(0, 30), unit="s", doc="Seconds that a guard stands at each stop of its patrol."
    )
    hesitation: float = export(
        1.0,
        range=(0, 10),
        unit="s",
        doc="Seconds that a guard stares toward a glimpse or a faint sound before it goes to look.",
    )
    look_time: float = export(
        2.0,
        range=(0, 10),
        unit="s",
        doc="Seconds that a guard looks around at each place where it finds nothing.",
    )
    calls_for_help: bool = export(
        True, doc="Whether a guard shouts when it sees a hostile, is hurt or finds an ally's body."
    )
    puts_right: bool = export(
        True,
        doc="Whether a guard puts right the suspicious objects that it notices, such as by closing "
        "a door that was left open.",
    )
    catch_distance: float = export(
        2.0,
        range=(1.5, 30),
        unit="m",
        doc="A chasing guard stops within this many metres of its target, and announces 'caught'.",
    )
    give_up_time: float = export(
        10.0,
        range=(0, 120),
        unit="s",
        doc="Seconds that a guard searches before it gives up and returns to its patrol.",
    )
    search_radius: float = export(
        15.0,
        range=(2, 50),
        unit="m",
        doc="The farthest that a guard searches from the last thing that it saw or heard, in "
        "metres.",
    )
    quarry_speed: float = export(
        3.0,
        range=(0, 10),
        unit="m/s",
        doc="Speed in metres per second at which a guard assumes that a lost target moves. The "
        "search area grows at this rate.",
    )

    plans_search: bool = export(
        True,
        doc="Whether guards search by a shared map of where their quarry can be, and divide it "
        "among themselves. Otherwise each tries places by itself, and is easier to hide from.",
    )
    exit_watch_from: int = export(
        4,
        range=(0, 20),
        doc="Number of searchers from which one of them stays at the way out of the search area. "
        "With 0 nobody does. It needs Plans Search.",
    )
    shares_work: bool = export(
        True,
        doc="Whether only the best placed guard goes to a faint clue, and whether chasers cut a "
        "quarry off. Otherwise each guard goes straight to whatever it notices.",
    )
    covers: bool = export(
        True,
        doc="Whether a second guard that has noticed a faint clue comes within 6 m of it, to cover "
        "the one that goes there. It needs Shares Work.",
    )
    keeps_spacing: bool = export(
        True,
        doc="Whether guards on one route restore the spacing that they began with after an "
        "interruption. Otherwise each goes on from its nearest stop.",
    )
    glance_angle: float = export(
        35.0,
        range=(0, 90),
        unit="°",
        doc="Degrees that a patrolling guard glances to each side while it walks. Its vision cone "
        "turns with its head. With 0 it looks the way that its body faces.",
    )
    watchful_time: float = export(
        45.0,
        range=(0, 600),
        unit="s",
        doc="Seconds after a search for which a guard notices characters 1.5 times as fast, and "
        "also glances about while it stands. With 0 a search has no such effect.",
    )
    fights: bool = export(
        False, doc="Whether a guard that has a weapon attacks what it has caught."
    )
    speaks: bool = speech.switch()
    noticing_lines: str = speech.lines("noticing")
    spotting_lines: str = speech.lines("spotting")
    losing_lines: str = speech.lines("losing")
    searching_lines: str = speech.lines("searching")
    giving_up_lines: str = speech.lines("giving_up")
    all_clear_lines: str = speech.lines("all_clear")
    body_lines: str = speech.lines("body")
    flanking_lines: str = speech.lines("flanking")
    reloading_lines: str = speech.lines("reloading")

    mourned: list[SceneNode] = state([])
    """The allies whose bodies have been reported, so that each raises the alarm only once."""

    # These keys of the NPCs' blackboards hold positions, which move with a moving floor.
    _place_keys = ("spot", "searched", "return_to")

    # A recording by 0.1.0 replays with these values for the fields that it did not have.
    _first_release_values = dict.fromkeys(
        ("plans_search", "shares_work", "keeps_spacing", "speaks"), False
    ) | dict.fromkeys(("glance_angle", "watchful_time"), 0.0)

    # The guard walks round a barrier that it can see through, such as glass.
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
    _step_round = steps(
        find_place("spot", ring(fighting_distance, around=CLUE, count=6), by_chance, snap=0.5),
        timeout(2, move_to(board("spot"), Pace.RUN, arrival_distance=0.2)),
    )
    _fight = selector(
        attack(CLUE),
        steps(timeout(2, chase(CLUE, arm_length)), attack(CLUE)),
        _step_round,  # a friend is in the way
        memory=True,
    ).named("Fight")
    _stand_by = repeat(
        steps(
            teamwork.is_quarry_watched,
            force_success(teamwork.chase_together(catch_distance)),
            force_success(
                selector(check_line(CLUE, touch=True), timeout(5, _walk_round), memory=True)
            ),
            wait(1, facing=CLUE),
        )
    )
    _pursue = steps(
        remember("clue", hostile),
        force_success(teamwork.chase_together(catch_distance)),
        sees_hostile,
        force_success(steps(has_caught_up, _catch, may_fight, _fight)),
    )
    _cover = steps(
        teamwork.is_next_best_placed,
        force_success(move_to(CLUE, arrival_distance=COVERING, accept_nearest=True)),
        wait(look_time, facing=CLUE),
    )
    _hang_back = steps(
        invert(teamwork.is_best_placed),
        selector(_cover.named("Cover"), wait(look_time, facing=CLUE).named("Stay"), memory=True),
    )
    _go_or_stay = steps(invert(_hang_back), move_to(CLUE, arrival_distance=1, accept_nearest=True))
    _investigate = selector(
        steps(can_track, force_success(follow_trail(CLUE)), look_around(look_time)).named("Track"),
        steps(
            can_put_right,
            wait(hesitation, facing=CLUE),
            force_success(put_right(CLUE)),
            look_around(look_time),
        ).named("Put right"),
        steps(
            is_serious, force_success(teamwork.chase_together(1.5)), force_success(_stand_by)
        ).named("Rush"),
        steps(
            wait(hesitation_in_company, facing=CLUE),
            force_success(_go_or_stay),
            look_around(look_time),
            Remark("all_clear", teamwork.is_best_placed, is_faint),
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
    _sweep = Sweep(
        CLUE, search_radius, quarry_speed, look_time, Pace.RUN, exit_watch_from, into="spot"
    )
    # A finished sweep ends the search. Without a map, as on a moving floor, the sweep fails at
    # once, and the guard tries one place after another by itself.
    _search = timeout(
        give_up_time,
        repeat(
            steps(
                invert(steps(plans_its_search, _sweep)),
                force_success(_search_one_place),
                look_around(look_time),
            )
        ),
    )
    _murmur = repeat(delay(MURMUR, Remark("searching")))

    behaviour = machine(
        # Only new knowledge ends a patrol, so the guard rarely needs to think in between.
        State(
            "Patrol",
            think_every(5, patrol(route, pause, glance=glance_angle, keep_spacing=keeps_spacing)),
            Transition("Investigate", when=has_lead),
        ),
        State(
            "Investigate",
            steps(
                remember("clue", best_lead),
                Remark("body", has_found_an_ally),
                Remark("noticing", is_faint),
                parallel(_investigate, call_for_help, teamwork.Volunteer, succeed_on="any"),
            ),
            Transition("Investigate", when=has_better_lead),
            Transition("Search", on="done", when=is_serious, urgent=True),
            Transition("Search", on="done", when=was_searching, urgent=True),
            Transition("Return", on="done", urgent=True),
            min_time=1,
        ),
        State(
            "Chase",
            parallel(
                repeat(_pursue),
                call_for_help,
                Remark("spotting"),
                repeat(Remark("reloading", speech.has_begun_reloading)),
            ),
            Transition("Search", on="done"),
        ),
        State(
            "Search",
            steps(
                dismiss,
                erase("searched"),
                Remark("losing", has_lost_sight),
                take_up_search,
                parallel(_search, call_for_help, _murmur),
            ),
            Transition("Return", on="done", urgent=True),
            Transition("Investigate", when=has_lead),
            min_time=1,
        ),
        State(
            "Return",
            steps(
                Remark("giving_up", has_searched),
                force_success(steps(was_alarmed, stay_watchful(watchful_time))),
                remember("return_to", own_post),
                dismiss,
                erase("clue"),
                erase("sought"),
                move_to(board("return_to"), accept_nearest=True),
            ),
            Transition("Investigate", when=has_lead),
            Transition("Patrol", on="done"),
        ),
        any_state=[Transition("Chase", when=sees_hostile, priority=1, urgent=True)],
    )
    """The guard's state machine. It reads the role's fields, so use it only in a subclass of
    `Guard`."""

    def on_report(self, npc: NPCEntity, entry: Knowledge) -> None:
        if speech.is_fallen_ally(entry) and entry.subject and entry.subject not in self.mourned:
            self.mourned = [*self.mourned[-31:], entry.subject]
            self.blackboard["alarm"] = True
            self.announce("alarm", entry)
