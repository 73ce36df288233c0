import itertools
from functools import reduce

import pytest

from daisy.kits import build_orders, opponent_model
from daisy.kits.build_orders import Item, Plan

WORKER = Item("worker", "economy", 50, 4, 2, 0, "")
SOLDIER = Item("soldier", "army", 50, 4, 0, 1, "")
TOWER = Item("Guard tower", "defence", 100, 8, 0, 4, "")
KNIGHT = Item("knight", "army", 80, 4, 0, 2.5, "Guard tower")
ITEMS = [WORKER, SOLDIER, TOWER]


def test_an_order_is_read_with_counts_kinds_and_any_case():
    order = build_orders.read(" 2\tWorker,guard TOWER,, army ,", ITEMS)
    assert order == ["worker", "worker", "Guard tower", "army"]
    with pytest.raises(ValueError, match=r"'wroker', which is no item or kind.*worker"):
        build_orders.read("3 wroker", ITEMS)


def test_a_script_replaces_losses_meets_requirements_and_ends_in_army():
    order = ["worker", "worker", "defence"]
    assert build_orders.scripted(order, ITEMS, [WORKER, TOWER]) == WORKER
    assert build_orders.scripted(order, ITEMS, [WORKER, WORKER]) == TOWER
    assert build_orders.scripted(order, ITEMS, [WORKER, WORKER, TOWER]) == SOLDIER
    few = [SOLDIER]
    assert build_orders.scripted(build_orders.read("economy, defence", few), few, []) == SOLDIER
    assert build_orders.scripted(["knight"], [*ITEMS, KNIGHT], []) == TOWER


@pytest.mark.parametrize(("items", "strength"), [([WORKER, SOLDIER], 1), (ITEMS, 5), (ITEMS, 7)])
def test_the_search_finds_what_trying_every_order_does(items, strength):
    orders = (
        order
        for length in range(1, 12)
        for order in itertools.product([WORKER, SOLDIER], repeat=length)
        if order.count(SOLDIER) == strength
    )
    best = min(reduce(Plan.then, order, Plan((), 0, 100, 3)).finished_at for order in orders)
    assert build_orders.search(items, [], 100, 3, strength).finished_at == pytest.approx(best)


def test_the_search_invests_in_what_a_better_unit_requires():
    order = build_orders.search([*ITEMS, KNIGHT], [], 100, 3, 30).order
    assert order.index(WORKER) < order.index(TOWER) < order.index(KNIGHT)


@pytest.mark.parametrize(
    ("threats", "style"),
    [([1, 1, 1, 0], "rush"), ([4, 0, 0], "turtle"), ([0, 0, 0, 0, 1], "boom")],
)
def test_an_opponent_is_judged_by_its_spending(threats, style):
    shares = opponent_model.judge([*threats, 40], ITEMS)
    assert shares[style] > 0.5 and shares == opponent_model.judge(threats, ITEMS)
