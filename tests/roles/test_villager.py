"""Unless a test winds it, the clock stands at noon."""

import pytest

from daisy import orders
from support.worlds import across, announced, emitted, reach_state, until, yard

NO_WORK = {"work_starts": 0, "work_ends": 0}


class Village:
    def __init__(self, fields=NO_WORK, day_length=0):
        self.world, self.souls = yard(day_length=day_length), {}
        alike = {"schedule_spread": 0, "personality_spread": 0}
        self.folk = self.world.add_commander("villager", fields=alike | fields)

    def villager(self, position=(0, 0, 0), **traits):
        npc = self.world.add_npc(position, self.folk)
        self.souls[npc] = self.world.add_villager(npc, **traits)
        return npc

    def object(self, position, purpose, **settings):
        return self.world.add_smart_object(position, satisfies={purpose: 2.0}, **settings)

    def feel(self, *npcs, **needs):
        """Waits until they have begun to live, and then sets their needs."""
        self.world.advance_until(lambda: all(npc.activity for npc in npcs), 1)
        for npc in npcs:
            for need in ("hunger", "rest", "company"):
                self.souls[npc].set_need(need, needs.get(need, 0))

    def need(self, npc, need):
        return self.souls[npc].get_need(need)


def reasons(npc):
    return [each.reason for each in npc.decisions if each.by == "smart object"]


def test_needs_follow_the_clock_at_each_ones_own_rate():
    village = Village()
    usual, frugal = village.villager(), village.villager(hunger_rate=0.5, company_rate=0)
    village.feel(usual, frugal)
    village.world.time_of_day += 2
    levels = [village.need(usual, need) for need in ("hunger", "company", "rest")]
    assert levels == pytest.approx([0.25, 0.125, 1 / 12])
    assert [village.need(frugal, "hunger"), village.need(frugal, "company")] == [0.125, 0]


def test_personalities_differ_by_the_spread():
    village = Village({"personality_spread": 0.5})
    npcs = [village.villager((index, 0, 5)) for index in range(8)]
    village.feel(*npcs)
    village.world.time_of_day += 2
    levels = [village.need(npc, "hunger") for npc in npcs]
    assert 0.125 <= min(levels) < max(levels) - 0.08 and max(levels) <= 0.375


def test_the_hungry_eat_their_fill_from_the_nearest_stock_and_say_why():
    village = Village(day_length=120)
    world, npc = village.world, village.villager()
    far = village.object((12, 0, 5), "hunger")
    near = village.object((4, 0, 0), "hunger", stock=1)
    village.feel(npc, hunger=0.8)
    until(world, near, "use_started")
    assert npc.activity.startswith("Eat") and reasons(npc) == ["the best free slot for hunger"]
    until(world, near, "use_ended")
    assert (near.stock, near.get_reservations()) == (0, {})
    assert village.need(npc, "hunger") <= 0.1
    village.feel(npc, hunger=0.8)
    assert 2.5 <= until(world, far, "use_started") <= 12


def test_a_slot_takes_one_at_a_time_and_is_freed_by_death():
    village = Village()
    world, table = village.world, village.object((4, 0, 0), "hunger", slots=2)
    npcs = [village.villager((0, 0, index)) for index in range(3)]
    village.feel(*npcs, hunger=0.9)
    until(world, table, "use_started", 2)
    world.advance(2)
    first, second = emitted(table, "use_started")
    (waiting,) = set(npcs) - {first, second}
    assert across(first.position, second.position) > 1
    assert reasons(waiting)[0] == "hunger: every slot is taken"
    assert "found_no_food" not in waiting.blackboard
    first.die()
    until(world, table, "use_started", 3, within=15)
    assert set(table.get_reservations()) == {second, waiting}


def test_those_who_choose_in_one_tick_spread_out_without_asking_twice():
    village = Village({})
    benches = [village.object((3 + index, 0, 0), "work") for index in range(5)]
    npcs = [village.villager(hunger_rate=0) for _ in range(5)]
    village.world.advance_until(benches[0].get_reservations, 1)
    assert [bench.get_reservations() for bench in benches] == [{npc: 0} for npc in npcs]


def test_a_refused_villager_takes_the_next_best_object():
    village = Village({})
    near, far = village.object((3, 0, 0), "work"), village.object((9, 0, 0), "work")
    first = village.villager(hunger_rate=0)
    village.world.advance_until(near.get_reservations, 1)
    kits = village.world._engine.simulation.world.kits
    kits.claims.clear()  # The server's count is now wrong.
    kits.claim_counts.clear()
    second = village.villager(hunger_rate=0)
    village.world.advance(0.2)
    assert (near.get_reservations(), far.get_reservations()) == ({first: 0}, {second: 0})


def test_the_last_portion_is_promised_to_one_only():
    village = Village()
    table = village.object((9, 0, 0), "hunger", slots=2, stock=1)
    npcs = [village.villager(), village.villager()]
    village.feel(*npcs, hunger=0.9)
    village.world.advance(1.5)
    (late,) = set(npcs) - set(table.get_reservations())
    assert reasons(late)[0] == "hunger: nothing offers it" and late.blackboard["found_no_food"]


def test_a_freed_villager_gives_up_its_slot_and_a_freed_object_its_guest():
    village = Village()
    world, table = village.world, village.object((2, 0, 0), "hunger")
    first, second = village.villager(), village.villager()
    village.feel(first, second)
    village.feel(first, hunger=0.9)
    until(world, table, "use_started")
    first.free()
    world.advance(0.1)
    village.feel(second, hunger=0.9)
    until(world, table, "use_started", 2, within=2)
    table.free()
    reach_state(world, second, "Idle", 1)
    assert emitted(table, "use_ended") == [first, second]


def test_it_sleeps_in_its_own_bed_and_rough_when_that_is_switched_off():
    village = Village()
    world, npc = village.world, village.villager()
    village.object((2, 0, 0), "rest", belongs_to=world.add_node((0, 0, 0)))
    shared = village.object((3, 0, 0), "rest")
    own = village.object((6, 0, 0), "rest", belongs_to=npc, radius=3)
    village.feel(npc)
    world.time_of_day = 23
    until(world, own, "use_started")
    assert across(npc.position, (6, 0, 3)) <= 0.6
    own.enabled = shared.enabled = False
    world.advance_until(lambda: "SleepRough" in npc.activity, 3)
    world.time_of_day = 6.5
    reach_state(world, npc, "Idle", 3)
    assert world.hours == 30.5


def test_a_shift_moves_the_day_and_a_trade_picks_the_workplace():
    village = Village({})
    field, anvil = village.object((2, 0, 0), "work", slots=3), village.object((5, 0, 0), "smith")
    smith, watchman = village.villager(trade="smith"), village.villager(schedule_shift=12)
    until(village.world, anvil, "use_started")
    assert (emitted(anvil, "use_started"), emitted(field, "use_started")) == ([smith], [])
    assert watchman.activity.startswith("Sleep") and village.world.warnings == []


def test_jobs_are_done_by_priority_and_an_emergency_interrupts():
    village = Village(day_length=96)
    world, npc = village.world, village.villager(hunger_rate=0)
    village.feel(npc)
    chore = world.add_job((1, 0, 0), priority="idle", hours=0.25)
    task = world.add_job((0, 0, 4))
    until(world, task, "started")
    world.advance(1)
    fire = world.add_job((-4, 0, 4), priority="emergency", hours=0.25)
    reach_state(world, npc, "Emergency", 0.5)
    until(world, fire, "done")
    assert 0.1 <= task.progress <= 0.7
    until(world, task, "done")
    assert chore.progress == 0
    until(world, chore, "done")
    assert [len(job.signals("done")) for job in (fire, task, chore)] == [1, 1, 1]


def test_a_job_goes_to_those_whom_it_names_and_only_an_emergency_wakes():
    village = Village()
    world, sleeper = village.world, village.villager(schedule_shift=12)
    smith, named = village.villager((8, 0, 0), trade="smith"), village.villager((18, 0, 0))
    village.feel(sleeper, smith, named)
    personal = world.add_job((0, 0, 0), assignee=named)
    forging, anyone = world.add_job((12, 0, 2), trade="smith"), world.add_job((0, 0, 0))
    world.advance(1)
    assert [job.get_workers() for job in (personal, forging, anyone)] == [[named], [smith], []]
    fire = world.add_job((0, 0, 0), priority="emergency", workers=2)
    reach_state(world, sleeper, "Emergency", 2)
    assert fire.get_workers() == [sleeper, smith]
    fire.free()
    reach_state(world, sleeper, "Sleep", 3)


def test_a_chore_goes_only_to_the_idle_and_no_job_to_the_fallen_or_borrowed():
    village = Village({})
    world = village.world
    village.object((1, 0, 0), "work")
    worker, dead, borrowed = (village.villager() for _ in range(3))
    idler = village.villager((15, 0, 0))
    village.feel(worker, dead, borrowed, idler)
    dead.die()
    borrowed.receive_order(orders.wait(10))
    reach_state(world, idler, "Idle", 1)
    chore = world.add_job((0, 0, 0), priority="idle", workers=4)
    world.advance(0.5)
    assert chore.get_workers() == [idler] and worker.activity.startswith("Work")
    chore.priority = "assigned"
    world.advance(0.5)
    assert chore.get_workers() == [worker, idler]


def test_one_who_cannot_reach_a_job_is_passed_over_for_an_hour():
    village = Village()
    world, npc = village.world, village.villager((12, 0, -12))
    village.feel(npc)
    penned = world.add_job((20, 0, -12), priority="emergency")
    reach_state(world, npc, "Emergency", 3)
    reach_state(world, npc, "Idle", 20)
    world.advance(1)
    assert (penned.get_workers(), penned.is_done) == ([], False)
    world.hours += 1.1
    world.advance_until(penned.get_workers, 0.5)


def test_meeting_makes_friends_and_friends_are_worth_a_detour():
    village = Village()
    world, host = village.world, village.villager((10, 0, 0))
    near, far = (village.object((x, 0, 0), "company", slots=3) for x in (2, 9))
    friend, stranger = village.villager(friends=[host]), village.villager((8, 0, 3))
    village.feel(host, friend, stranger)
    village.feel(host, company=0.9)
    until(world, far, "use_started")
    village.feel(friend, stranger, company=0.9)
    until(world, far, "use_started", 3)
    assert near.signals("use_started") == []
    world.advance(0.1)
    assert village.souls[stranger].get_friends()[host] == pytest.approx(0.2)
    assert village.souls[host].get_friends()[stranger] == pytest.approx(0.2)


def test_the_idle_fidget():
    village = Village(NO_WORK | {"fidgets": "whistle, hum", "fidget_interval": 1})
    npc = village.villager()
    village.world.advance_until(lambda: len(announced(npc, "fidget")) >= 6, 40)
    assert set(announced(npc, "fidget")) == {"whistle", "hum"}


def test_after_a_long_absence_it_has_lived_its_days():
    village = Village()
    world, npc = village.world, village.villager()
    village.object((20, 0, 10), "hunger")
    village.feel(npc)
    npc.commander = None
    world.hours += 5 * 24 + 6
    world.advance(1)
    npc.commander = village.folk
    world.advance(2)
    assert not npc.is_dead and village.need(npc, "hunger") <= 0.5
    assert village.need(npc, "rest") == pytest.approx(0.5, abs=0.02)


def test_it_starves_without_food():
    village = Village(NO_WORK | {"starve_hours": 2})
    world, npc = village.world, village.villager()
    village.feel(npc, hunger=1)
    world.hours += 1.9
    world.advance(1.5)
    assert not npc.is_dead
    world.hours += 0.2
    world.advance_until(lambda: npc.is_dead, 1.5)
    assert len(npc.announcements("starved")) == 1


def test_a_misspelt_need_is_named_but_a_trade_is_not():
    village = Village()
    village.object((0, 0, 0), "food", name="Table")
    village.object((0, 0, 0), "smith")
    npc = village.villager(trade="smith")
    village.feel(npc, hunger=1)
    village.world.advance(3)
    assert village.need(npc, "hunger") == 1
    assert village.world.warnings == [
        "nothing offers hunger, and Table satisfies 'food', which is no need or trade. "
        "Use hunger, rest, company, work or a villager's Trade."
    ]


def test_mistakes_in_a_test_are_named():
    village = Village()
    soul = village.souls[village.villager()]
    with pytest.raises(ValueError, match="once its Commander's role has begun"):
        soul.set_need("hunger", 0.5)
    with pytest.raises(ValueError, match="no need 'thirst'"):
        soul.get_need("thirst")
    with pytest.raises(AttributeError, match=r"no setting 'trad'.*trade"):
        village.villager(trad="smith")
    with pytest.raises(ValueError, match=r"no priority 'emergancy'.*emergency"):
        village.world.add_job((0, 0, 0), priority="emergancy")
