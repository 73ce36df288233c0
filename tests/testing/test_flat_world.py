"""The stand-in engine's own promises. The rules that run on it have their tests elsewhere."""

import math
import random
import re
from itertools import pairwise

import pytest

import daisy
from daisy import Outcome, orders
from daisy.testing import FlatCommander, FlatJob, FlatTarget, FlatWorld, SceneFailed
from daisy.testing.flat.space import CLEARANCE, length_of
from support.running import ROOT
from support.worlds import across, yard


def test_a_path_goes_round_a_wall_by_the_shorter_end():
    path = yard()._engine.space.find_path((5, 0, -10), (-5, 0, -10))
    assert length_of(path) == pytest.approx(2 * math.hypot(4.3, 4.5) + 1.4)


def test_an_enclosed_goal_has_no_path_but_a_nearest_point():
    world = yard()
    npc = world.add_npc((10, 0, -12))
    shut_out = npc.receive_order(orders.move_to((19, 0, -12)))
    world.advance(2)
    assert (shut_out.outcome, shut_out.reason) == (Outcome.STUCK, "no_path")
    nearest = npc.receive_order(orders.move_to((19, 0, -12), accept_nearest=True))
    world.advance_until(lambda: nearest.outcome == Outcome.COMPLETED)
    assert across(npc.position, (16.3, 0, -12)) < 0.01


@pytest.mark.parametrize("seed", range(5))
def test_no_path_comes_near_a_wall(seed):
    pick, world = random.Random(seed), FlatWorld((30, 30))

    def somewhere():
        return pick.uniform(-16, 16), 0, pick.uniform(-16, 16)

    walls = [
        world.add_wall(somewhere(), (pick.uniform(0.2, 9), 3, pick.uniform(0.2, 9)))
        for _ in range(10)
    ]
    for _ in range(10):
        path = world._engine.space.find_path(somewhere(), somewhere())
        points = [a + (b - a) * (step / 40) for a, b in pairwise(path) for step in range(41)]
        assert points
        for x, _, z in points:
            gaps = [max(w.low.x - x, x - w.high.x, w.low.z - z, z - w.high.z) for w in walls]
            assert min(gaps) >= CLEARANCE - 1e-4


def test_a_wall_that_is_added_or_removed_changes_the_way():
    world = FlatWorld((20, 20))
    npc = world.add_npc((0, 0, 8))
    order = npc.receive_order(orders.move_to((0, 0, -8)))
    world.advance(0.5)
    wall = world.add_wall((0, 1, 0), (20, 2, 1))
    world.advance(3)
    assert order.reason == "no_path" and npc.position.z > 1
    world.remove_wall(wall)
    order = npc.receive_order(orders.move_to((0, 0, -8)))
    world.advance_until(lambda: order.outcome == Outcome.COMPLETED)


@pytest.mark.parametrize("is_transparent", [True, False])
def test_only_a_transparent_wall_is_seen_through(is_transparent):
    world = FlatWorld()
    world.add_wall((0, 1.5, -3), (8, 3, 0.2), is_transparent=is_transparent)
    npc, target = world.add_npc(), world.add_target((0, 0, -6))
    world.advance(2)
    assert (npc.get_knowledge_of(target) is not None) == is_transparent


def test_a_walking_target_is_heard_and_arrives():
    world = FlatWorld()
    npc, target = world.add_npc(), world.add_target((-6, 0, 2))
    target.walk_to((6, 0, 2), speed=4)
    assert world.advance_until(lambda: target.position.x == 6) == pytest.approx(3, abs=0.05)
    assert [entry.kind for entry in npc.get_knowledge()] == ["footsteps"]


def test_the_seed_decides_the_run():
    def wander(seed):
        world = FlatWorld(seed=seed)
        fox = world.add_npc((0, 0, 0), world.add_commander("wildlife"))
        world.advance(5)
        return fox.position

    assert wander(1) == wander(1) != wander(2)


def test_files_are_found_from_the_project_and_may_import_their_neighbours(tmp_path):
    (tmp_path / "flat_words.py").write_text("GREETING = 'hello'\n")
    (tmp_path / "chief.py").write_text(
        "import daisy, flat_words\n"
        "class Chief(daisy.Commander):\n"
        "    greet = daisy.announce(flat_words.GREETING)\n"
    )
    (tmp_path / "plan.yaml").write_text("behaviour: {steps: [greet, wait]}")
    world = FlatWorld(project=tmp_path)
    npc = world.add_npc(
        (0, 0, 0), world.add_commander("res://chief.py", behaviour_file="plan.yaml")
    )
    world.advance(0.5)
    assert len(npc.announcements("hello")) == 1


class Clumsy(daisy.Commander):
    def on_start(self):
        raise KeyError("dropped")


def test_a_script_s_error_is_raised_with_its_line_unless_it_is_allowed():
    world = FlatWorld()
    world.add_commander(Clumsy, name="Chief")
    with pytest.raises(SceneFailed, match=r"Chief has stopped.*test_flat_world.py:\d+: KeyError"):
        world.advance(1)
    world = FlatWorld(allow="dropped")
    world.add_commander(Clumsy)
    world.advance(1)
    assert len(world.errors) == 1


def test_a_condition_that_never_holds_says_what_everyone_is_doing():
    world = FlatWorld()
    world.add_npc((1, 0, 2), world.add_commander("guard"), name="Ann")
    with pytest.raises(SceneFailed, match=r"after 1 s.\n  Ann at \(1.0, 0.0, 2.0\): Patrol"):
        world.advance_until(lambda: False, within=1)


def test_a_call_of_a_missing_method_is_an_error():
    world = FlatWorld()
    world.add_npc((0, 0, 0), world.add_commander(daisy.call("bark")), name="Rex")
    with pytest.raises(SceneFailed, match=r"Rex has no method bark\. Add it to its `methods`"):
        world.advance(1)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda w: w.add_npc(profile={"walk_sped": 1}), "Did you mean 'walk_speed'"),
        (lambda w: w.add_npc(factoin="red"), "Did you mean 'faction'"),
        (lambda w: w.add_npc((1, 2)), "three finite numbers"),
        (lambda w: w.add_target((0, math.nan, 0)), "three finite numbers"),
        (lambda w: w.add_commander("gaurd"), "Did you mean 'guard'"),
        (lambda w: w.add_commander("missing.yaml"), "There is no file"),
        (lambda w: w.add_commander(daisy.NPCEntity), "Give a daisy.Commander class"),
        (lambda w: w.add_wall((0, 0, 0), (1, 0, 1)), "must be above 0"),
        (lambda w: w.emit_sound((0, 0, 0), kind="bell"), "no usual radius"),
        (lambda w: w.advance(math.inf), "Give from 0 to"),
        (lambda w: w.add_npc().signals("notice"), "Did you mean 'noticed'"),
        (lambda w: w.add_npc((0, 0, 0), "guard"), "must be a Commander from add_commander"),
        (lambda w: w.add_npc(profile="fox"), "Give `profile` as a dict"),
        (lambda w: w.add_npc(profile={"avoidance": "no"}), "must be True or False"),
        (lambda w: w.add_npc(faction=1), "faction of NPC1 must be text"),
        (lambda w: w.add_npc(methods=print), "must be a dict"),
        (lambda w: w.add_target((0, 0, 0), is_crouched=True), "Did you mean 'crouching'"),
        (lambda w: w.add_target((0, 0, 0)).walk_to((1, 0, 0), "fast"), "a number above 0"),
        (lambda w: w.add_commander("guard", pause=2), "of: blackboard, .* goes in `fields`"),
        (lambda w: w.add_commander("guard", command="hold"), "has no setting 'command'"),
        (lambda w: w.add_commander(daisy.patrol), r"Write patrol\(\)"),
        (lambda w: w.add_commander(Clumsy()), "the class Clumsy itself"),
        (lambda w: w.add_npc().receive_order(daisy.wait()), "A word of a behaviour is no order"),
        (lambda w: w.add_npc().perceive_sight("player"), "must be an NPC or a target"),
        (lambda w: w.add_npc().get_detection("player"), "must be an NPC or a target"),
        (lambda w: w.add_npc().perceive_damage(5, (1, 0, 0)), "source of damage must be a node"),
        (lambda w: w.add_health(w.add_npc()).take_damage("5"), "must be a number from 0 up"),
        (lambda w: list(map(w.add_health, [w.add_npc()] * 2)), "already has hit points"),
        (lambda w: w.emit_sound((0, 0, 0), "stone"), "radius of a sound must be a number"),
        (lambda w: w.set_relation("a", "b", "neutral"), "daisy.Relation.NEUTRAL"),
        (lambda w: w.advance("1"), "Give from 0 to"),
    ],
)
def test_a_mistake_raises_and_leaves_the_world_working(mistake, message):
    world = FlatWorld()
    with pytest.raises((AttributeError, ValueError, TypeError, OSError), match=message):
        mistake(world)
    world.advance(0.5)
    assert world.errors == []


USES_OF_AN_NPC = {
    "sight": lambda world, npc: world.add_npc().perceive_sight(npc),
    "sound": lambda world, npc: world.emit_sound((0, 0, 0), source=npc),
    "health": lambda world, npc: world.add_health(npc),
    "villager": lambda world, npc: world.add_villager(npc),
    "commander": lambda world, npc: world.add_npc((0, 0, 0), npc.commander),
}
USES_OF_A_STRANGER = USES_OF_AN_NPC | {
    "field": lambda world, npc: world.add_commander("companion", fields={"leader": npc}),
    "blackboard": lambda world, npc: world.add_npc().blackboard.update(all={"foes": [npc]}),
    "order": lambda world, npc: world.add_npc().receive_order(orders.move_to(npc)),
    "command": lambda world, npc: world.add_commander().command("use", npc),
    "assignee": lambda world, npc: world.add_job((0, 0, 0), assignee=npc),
    "owner": lambda world, npc: world.add_smart_object((0, 0, 0), belongs_to=npc),
}
USES_AFTER_FREE = USES_OF_AN_NPC | {
    "order": lambda _, npc: npc.receive_order(orders.wait(1)),
    "event": lambda _, npc: npc.send_event("alarm"),
    "field": lambda _, npc: npc.commander.set_field("pause", 1),
    "blackboard": lambda _, npc: npc.blackboard.update(mood=1),
    "setting": lambda _, npc: setattr(npc, "position", (1, 0, 0)),
    "death": lambda _, npc: npc.die(),
    "hearing": lambda _, npc: npc.perceive_hearing((1, 0, 0)),
    "cancel": lambda _, npc: npc.cancel_order(),
    "complete": lambda _, npc: npc.complete_order(),
    "stuck": lambda _, npc: npc.report_stuck("jammed"),
    "suspend": lambda _, npc: npc.suspend_commander(),
    "resume": lambda _, npc: npc.resume_commander(),
    "report": lambda _, npc: npc.report(),
    "ammunition": lambda _, npc: npc.add_ammo(1),
}


@pytest.mark.parametrize("use", USES_OF_A_STRANGER)
def test_a_node_of_another_world_is_refused(use):
    other = FlatWorld()
    with pytest.raises(ValueError, match="belongs to another FlatWorld"):
        USES_OF_A_STRANGER[use](FlatWorld(), other.add_npc((0, 0, 0), other.add_commander()))


@pytest.mark.parametrize("use", USES_AFTER_FREE)
def test_a_freed_node_is_refused_and_keeps_its_history(use):
    world = FlatWorld()
    npc = world.add_npc((0, 0, 0), world.add_commander("guard"))
    world.advance(0.5)
    npc.free()
    npc.commander.free()
    with pytest.raises(ValueError, match="has been freed"):
        USES_AFTER_FREE[use](world, npc)
    world.advance(0.5)
    assert (npc.activity, npc.states) == ("", ["Patrol"])


@pytest.mark.parametrize("change", [FlatJob.free, lambda job: setattr(job, "priority", "idle")])
def test_a_job_can_be_changed_just_after_its_worker_was_freed(change):
    world = FlatWorld()
    worker = world.add_npc((0, 0, 0), world.add_commander("villager"))
    job = world.add_job((3, 0, 0), priority="emergency")
    world.advance_until(job.get_workers)
    worker.free()
    change(job)
    world.advance(0.5)
    assert job.get_workers() == []


def test_an_interest_can_be_added_just_after_a_commander_was_freed():
    world = FlatWorld()
    freed, kept = world.add_commander("companion"), world.add_commander("companion")
    freed.free()
    interest = world.add_interest((0, 0, 0))
    assert kept.blackboard["interests"][0][0] == interest


@pytest.mark.parametrize(
    ("place", "warning"), [((0, 0, 0), "is inside a wall"), ((500, 0, 0), "is off the floor")]
)
def test_a_misplaced_npc_is_warned_of(place, warning):
    world = FlatWorld()
    npc = world.add_npc(place, name="Ann")
    world.add_npc((2.1, 0, 0))
    world.add_wall((0, 1, 0), (4, 2, 4))
    npc.receive_order(orders.move_to((8, 0, 0)))
    with pytest.raises(SceneFailed, match=rf"(?s)stuck on <move_to .*no_path>.*Ann {warning}"):
        world.advance_until(lambda: False, within=1)
    assert len(world.warnings) == 1


def test_a_target_that_cannot_arrive_is_warned_of():
    world = FlatWorld()
    world.add_wall((5, 1, 0), (1, 2, 400))
    target = world.add_target((0, 0, 0), name="Player")
    target.walk_to((4.4, 0, 0))
    assert world.warnings == []
    target.walk_to((10, 0, 0))
    assert "Player has no path to (10.0, 0.0, 0.0)" in world.warnings[0]


@pytest.mark.parametrize(
    ("kind", "title"), [(FlatTarget, "DaisyTarget"), (FlatCommander, "DaisyCommander")]
)
def test_the_defaults_are_those_of_the_addon(kind, title):
    listing = (ROOT / "tests/released/0.1.0/interface.txt").read_text()
    released = dict(re.findall(rf"godot {title}\.(\w+) is stored, default (.*)", listing))
    plain = {
        k: v for k, v in vars(kind).items() if k[0].islower() and isinstance(v, float | int | str)
    }
    assert len(plain) >= 2
    assert {name: str(value).lower() for name, value in plain.items()} == {
        name: released[name] for name in plain
    }


def test_a_condition_that_is_no_function_is_refused():
    with pytest.raises(TypeError, match="Give a function"):
        FlatWorld().advance_until(False)


def test_a_profile_refuses_what_godot_would():
    with pytest.raises(
        ValueError, match="walk_speed of a profile must be a number above 0, not -1"
    ):
        FlatWorld().add_npc(profile={"walk_speed": -1})
