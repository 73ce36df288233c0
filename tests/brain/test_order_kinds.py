import numpy as np
import pytest

from daisy import Outcome, move_to, orders, sequence, wait
from daisy.brain import execution, order_registry
from daisy.brain.order_registry import OrderKind, register
from daisy.protocol.enums import OrderFlag
from daisy.scripting.orders import Order
from daisy.testing import FlatWorld
from support.worlds import across, finish


@pytest.fixture
def registry(monkeypatch):
    monkeypatch.setattr(order_registry, "KINDS", dict(order_registry.KINDS))
    monkeypatch.setattr(order_registry, "_flags", np.copy(order_registry._flags))


def test_a_registered_kind_is_carried_out_by_its_hooks(registry):
    move = order_registry.named("move_to")
    hooks = {"on_pose": move.on_pose, "on_arrival": execution.begin_countdown}
    register(OrderKind(40, "linger", OrderFlag.MOVES, "follow_distance", **hooks))
    world = FlatWorld()
    npc = world.add_npc(profile={"follow_distance": 4})
    order = npc.receive_order(Order("linger", (0, 0, -10), duration=2))
    assert finish(world, order) == (Outcome.COMPLETED, "")
    assert 3 < across(npc.position, (0, 0, -10)) <= 4
    assert world.time == pytest.approx(2 + 2, abs=0.3)  # the walk and the stay


@pytest.mark.parametrize(("number", "name"), [(1, "hop"), (39, "wait"), (0, "hop"), (64, "hop")])
def test_a_name_or_number_that_is_not_free_is_refused(registry, number, name):
    free = max(order_registry.KINDS) + 1
    with pytest.raises(ValueError, match=f"The next free number is {free}"):
        register(OrderKind(number, name, OrderFlag.FACES))


def test_each_kind_has_its_function_in_python():
    assert {kind.name for kind in order_registry.KINDS.values()} <= set(orders.__all__)


def test_a_scripts_move_sets_off_as_soon_after_its_order_as_a_path_can_come_back():
    world = FlatWorld()
    scripted = world.add_npc((0, 0, 0), world.add_commander(sequence(wait(1), move_to((9, 0, 0)))))
    world.advance_until(lambda: scripted.current_order and scripted.current_order.kind == "move_to")
    plain = world.add_npc((0, 0, 5))
    early = world.advance_until(lambda: scripted.position.x > 0)
    plain.receive_order(orders.move_to((9, 0, 5)))
    usual = world.advance_until(lambda: plain.position.x > 0)
    assert (round(early * 60), round(usual * 60)) == (1, 3)
