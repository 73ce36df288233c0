"""Checkpoints pack only the scripts that have changed, and still hold the present."""

from daisy.persistence import parts, script_snapshots
from daisy.persistence.checkpoints import Checkpoints
from daisy.persistence.save_service import checkpoint
from daisy.protocol.enums import ChunkKind
from support.worlds import yard


def take(checkpoints, world, seconds=0.25):
    """The parts that are due after that time, by number."""
    world.advance(seconds)
    items = checkpoints.take(world._engine.simulation.host, world._engine._sent_rows, seconds)
    return {number: data for kind, number, data in items if kind == ChunkKind.CHECKPOINT}


def test_a_checkpoint_is_the_same_as_one_packed_afresh():
    world, checkpoints = yard(), Checkpoints()
    route = world.add_route([(-10, 0, 10), (10, 0, 10), (10, 0, 2)])
    guards = world.add_commander("guard", fields={"route": route})
    npcs = [world.add_npc((3 * at, 0, 15), guards) for at in range(3)]
    deeds = {
        20: lambda: world.emit_sound((5, 0, 5), 30),
        40: lambda: npcs[0].blackboard.update(mood="glum"),
        50: lambda: guards.set_field("pause", 0.5),
        60: lambda: world.add_target(npcs[1].position + npcs[1].look_direction * 3),
        90: npcs[2].die,
    }
    for step in range(110):
        deeds.get(step, list)()
        taken = take(checkpoints, world)
        assert taken[0] == checkpoint(world._engine.simulation.host, 0)[0][2], step


def test_scripts_that_have_not_run_are_not_packed_again(monkeypatch):
    world, checkpoints, packed = yard(), Checkpoints(), []
    route = world.add_route([(-25, 0, 15), (25, 0, 15)])
    world.add_npc((-25, 0, 15), world.add_commander("guard", fields={"route": route}))
    take(checkpoints, world, 6)
    dump = script_snapshots._pack
    monkeypatch.setattr(script_snapshots, "_pack", lambda *a: packed.append(a) or dump(*a))
    assert all(take(checkpoints, world) for _ in range(20))
    assert len(packed) <= 2


def test_a_part_that_has_emptied_is_sent_once_more_and_then_left_out():
    world, checkpoints = yard(), Checkpoints()
    npcs = [world.add_npc((at % 20, 0, at // 20)) for at in range(parts.ROWS + 1)]
    assert {number for _ in range(4) for number in take(checkpoints, world)} == {0, 1}
    npcs[-1].free()
    assert [sorted(take(checkpoints, world)) for _ in range(3)] == [[0, 1], [0], [0]]
