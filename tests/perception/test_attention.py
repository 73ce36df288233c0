"""What an NPC attends to among many enemies, and how a large squad shares what it knows."""

import pytest

from daisy import Awareness, NPCEntity
from daisy.perception import attention
from daisy.testing import FlatWorld
from support.worlds import emitted

BLIND = {"sight_range": 0.5, "hearing": 0}


def line_up(world, count, first=0):
    """Enemies in a fan in front of the origin, each farther away than the last."""
    return [
        world.add_npc((at % 5 - 2, 0, -4 - at * 0.3), faction="blue", profile=BLIND)
        for at in range(first, first + count)
    ]


def in_sight(npc):
    return {each.subject for each in npc.get_knowledge() if each.is_in_sight}


def test_among_many_enemies_an_npc_keeps_its_eyes_on_the_nearest():
    world = FlatWorld()
    npc, enemies = world.add_npc((0, 0, 0), faction="red"), line_up(world, 30)
    world.advance(8)
    assert in_sight(npc) == set(enemies[:6])
    assert "attends to the nearest 6" in npc.explain_noticing(enemies[-1])


@pytest.mark.parametrize(("count", "profile"), [(11, {}), (30, {"attention": 0})])
def test_a_few_enemies_are_all_seen_and_so_are_many_without_a_limit(count, profile):
    world = FlatWorld()
    npc, enemies = world.add_npc((0, 0, 0), faction="red", profile=profile), line_up(world, count)
    world.advance(8)
    assert in_sight(npc) == set(enemies)


def test_a_target_and_a_nearer_enemy_are_noticed_by_an_npc_whose_attention_is_full():
    world = FlatWorld()
    npc = world.add_npc((0, 0, 0), faction="red")
    line_up(world, 30)
    world.advance(5)
    player = world.add_target((6, 0, -14))
    near = world.add_npc((0.5, 0, -2), faction="blue", profile=BLIND)
    world.advance(5)
    assert {player, near} <= in_sight(npc)


class Reader(NPCEntity):
    def on_event(self, name, *args):
        self.announce("knows", len(self.knowledge))


class LargeSquad:
    """A witness who sees twenty enemies, and nine mates who see nothing."""

    def __init__(self, **witness):
        self.world = world = FlatWorld()
        self.commander = world.add_commander()
        profile = {"attention": 30, **witness}
        self.witness = world.add_npc((0, 0, 0), self.commander, faction="red", profile=profile)
        self.mates = [self.add_mate(at) for at in range(9)]
        self.enemies = line_up(world, 14)
        world.advance(8)
        self.enemies += line_up(world, 6, first=14)

    def add_mate(self, at, **options):
        return self.world.add_npc(
            (at, 0, 9), self.commander, faction="red", profile=BLIND, **options
        )

    def count_entries(self):
        return int((self.world._engine.simulation.world.senses.entries.entry > 0).sum())


def test_a_large_squad_holds_a_report_once_and_every_member_knows_it():
    squad = LargeSquad()
    before = squad.count_entries()
    squad.world.advance(8)
    assert squad.count_entries() - before <= 2 * 6, "the witness's and the Commander's"
    for mate in squad.mates:
        assert {each.subject for each in mate.get_knowledge()} == set(squad.enemies)
        assert {each.subject for each in emitted(mate)} == set(squad.enemies)
        assert mate.awareness >= Awareness.ALERT
        assert not in_sight(mate)


def test_a_script_and_a_newcomer_read_the_whole_pool():
    squad = LargeSquad()
    squad.world.advance(8)
    late = squad.add_mate(10, script=Reader)
    squad.world.advance(1)
    late.send_event("count")
    squad.world.advance(0.5)
    known = {each.subject for each in late.get_knowledge()}
    assert known >= set(squad.enemies[14:])
    assert late.announcements("knows")[0].value == len(known)


def test_a_glimpse_of_someone_whom_the_pool_is_sure_of_is_certain():
    squad = LargeSquad()
    squad.world.advance(8)
    slow = {"fill_time_near": 20, "fill_time_far": 20, "notice_threshold": 0.05, "attention": 30}
    late = squad.world.add_npc((0, 0, 3), squad.commander, faction="red", profile=slow)
    squad.world.advance(3)
    glimpses = [each for each in late.get_knowledge() if each.is_in_sight]
    assert len(glimpses) >= 6 and all(each.is_certain for each in glimpses)


def test_the_pool_holds_nothing_that_was_not_reported():
    squad = LargeSquad(report_delay=3)
    squad.world.advance(2.5)
    assert in_sight(squad.witness) & set(squad.enemies[14:])
    squad.witness.die()
    squad.world.advance(6)
    assert {each.subject for each in squad.mates[0].get_knowledge()} == set(squad.enemies[:14])


def test_a_swamped_npc_forgets_the_oldest_of_its_enemies_and_never_a_target():
    world = FlatWorld()
    npc = world.add_npc((0, 0, 0), faction="red")
    player = world.add_target((0, 0, -3))
    world.advance(3)
    player.position = (0, 0, 25)
    for _ in range(4):
        enemies = line_up(world, 10)
        world.advance(3)
        for at, each in enumerate(enemies):
            each.position = (at, 0, 18)
    world.advance(2)
    assert set(enemies) <= {each.subject for each in npc.get_knowledge()}, "it has just seen these"
    world.advance(attention.RECENT)
    known = {each.subject for each in npc.get_knowledge()}
    assert player in known and len(known) < attention.SWAMPED
