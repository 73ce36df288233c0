"""`attack`: stand, and make one attack. `brain/attacks.py` carries it out and ends it."""

from daisy.brain.order_registry import OrderKind, register
from daisy.protocol.enums import OrderFlag

ATTACK = register(OrderKind(6, "attack", OrderFlag.FACES | OrderFlag.ATTACKS))
