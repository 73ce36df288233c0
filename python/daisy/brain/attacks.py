"""The attack's state machine: choose a weapon, react and turn, strike, recover.

Godot reports each attacker ten times a second, so a volley is ordered a little early, with a delay.
Godot then times the volley exactly, and checks each shot against walls and allies as it is fired.
"""

import numpy as np

from daisy.brain import order_registry, weapon_choice
from daisy.brain.arrival import LEAST_TURN
from daisy.brain.execution import finish, time_to_turn
from daisy.brain.outbox import Outbox
from daisy.protocol.columns import NEVER, Flags, Ints
from daisy.protocol.combat_tables import ATTACK_ANGLE, Volleys, Weapons
from daisy.protocol.enums import Event, OrderFlag, State, VolleyEnd
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import ROUND
from daisy.world.fighters import AttackStep
from daisy.world.state import World

FAMILIAR = 3.0
"""Seconds without aiming at a target after which an NPC needs its reaction time again."""

RECOVERY = 0.2
"""Seconds from the last strike to the end of an `attack` order, or to the next choice of weapon."""

RETRY = 0.25
"""Seconds between two tries of an NPC that fires on the move and cannot."""

LEAD = ROUND + 0.05
"""Seconds by which a step is taken early. It covers the time to the next report and its reply."""

_CHOOSING, _PREPARING, _STRIKING, _RECOVERING = (each.value for each in AttackStep)


def run(world: World, frame: Frame, out: Outbox) -> None:
    if len(frame.aims.row):
        attacks = _Attacks(world, frame, out)
        attacks.end_volleys()
        attacks.take_orders()
        attacks.choose_weapons()
        attacks.begin_volleys()
        attacks.write_back()


class _Attacks:
    """One frame's pass. Each array has one element for each row of the frame's `aims`."""

    def __init__(self, world: World, frame: Frame, out: Outbox) -> None:
        self._world, self._out = world, out
        self._aims = aims = frame.aims
        self._own = world.fighters_at(aims.row, aims.life).take(aims.row)
        self._now = world.npcs.clock[aims.row]
        self._is_whole_order = order_registry.have(world.npcs.kind[aims.row], OrderFlag.ATTACKS)
        self._is_active: Flags = (
            (aims.engagement != 0)
            & (aims.order == world.npcs.order[aims.row])
            & (world.npcs.state[aims.row] == State.EXECUTING.value)
        )
        self._all_weapons = frame.weapons
        self._owners = np.repeat(np.arange(len(aims.row)), aims.weapons)
        is_held = frame.weapons.slot == self._own.slot[self._owners]
        self._held = np.full(len(aims.row), -1)
        self._held[self._owners[is_held]] = is_held.nonzero()[0]
        self._volleys = Volleys.of(len(aims.row), row=aims.row, engagement=aims.engagement)

    def end_volleys(self) -> None:
        """Takes in how volleys went. An NPC whose magazine is empty reloads, whatever its order."""
        aims, own, now = self._aims, self._own, self._now
        has_ended = aims.volley != VolleyEnd.NONE.value
        if not has_ended.any():
            return
        weapon = self._weapon()
        has_aimed = aims.volley >= VolleyEnd.WOUND_UP.value
        has_struck = aims.volley == VolleyEnd.STRUCK.value
        own.last_target[has_aimed] = own.subject[has_aimed]
        own.last_aimed_at[has_aimed] = (now + has_struck * weapon.ready_in)[has_aimed]
        self._volleys.reloads[:] = has_struck & weapon.needs_reload & weapon.has_ammo

        has_ended &= self._is_active & aims.is_same_engagement
        own.order[has_ended] = aims.order[has_ended]  # the volley has served that order
        own.engagement[has_ended] = aims.engagement[has_ended]  # a new server has yet to know it
        self._fail(has_ended & ~has_struck, aims.failure)
        recovers = has_ended & has_struck
        own.step[recovers], own.until[recovers] = _RECOVERING, now[recovers] + RECOVERY
        completes = recovers & self._is_whole_order
        ends_at = np.where(aims.failure == Event.DONE.value, own.until, now)
        self._world.npcs.wait_until[aims.row[completes]] = ends_at[completes]

    def take_orders(self) -> None:
        """A new order against the same target keeps the reaction and the wind-up that has begun."""
        aims, own = self._aims, self._own
        is_between = (own.step == _CHOOSING) | (own.step == _RECOVERING)
        begins = (aims.engagement != own.engagement) | (is_between & (aims.order != own.order))
        # Godot has dropped the volley, or it would not report the NPC.
        begins |= own.step == _STRIKING
        is_preparing = own.step == _PREPARING
        if is_preparing.any():
            begins |= is_preparing & (self._held >= 0) & ~self._weapon().is_asked_for
        own.step[begins], own.until[begins], own.failure[begins] = _CHOOSING, self._now[begins], 0
        own.engagement[:], own.order[:], own.metres[:] = aims.engagement, aims.order, aims.metres
        self._is_active &= self._world.npcs.running[aims.row]

    def choose_weapons(self) -> None:
        aims, own, now = self._aims, self._own, self._now
        goes_on = (own.step == _RECOVERING) & ~self._is_whole_order
        due = self._is_active & ((own.step == _CHOOSING) | goes_on)
        due &= own.until <= now + np.where(goes_on, LEAD, ROUND / 2)
        due &= ~self._volleys.reloads  # its weapons are about to change
        if not due.any():
            return
        best, reasons = weapon_choice.choose(self._all_weapons, self._owners, aims.metres)
        self._fail(due & (best < 0), np.where(aims.metres < NEVER, reasons, Event.TARGET_LOST))
        due &= best >= 0
        self._held[due] = best[due]
        weapon, start = self._weapon(), np.maximum(own.until, now)
        is_familiar = (aims.subject == own.last_target) & (start - own.last_aimed_at <= FAMILIAR)
        reacts_until = start + ~is_familiar * aims.reaction_time * weapon.reaction_time
        own.step[due], own.turn_left[due], own.failure[due] = _PREPARING, 180, 0
        own.slot[due], own.subject[due] = weapon.slot[due], aims.subject[due]
        own.reacts_until[due] = own.until[due] = reacts_until[due]
        self._volleys.checks_line[due] = True

    def begin_volleys(self) -> None:
        aims, own, now = self._aims, self._own, self._now
        waits = self._is_active & (own.step == _PREPARING)
        if not waits.any():
            return
        weapon = self._weapon()
        for is_missing, event in (
            (self._held < 0, Event.NO_WEAPON),
            (~weapon.has_ammo, Event.NO_AMMO),
            (~(aims.metres < NEVER), Event.TARGET_LOST),
        ):
            self._fail(waits & is_missing, event)
            waits &= ~is_missing
        self._volleys.reloads[waits] = weapon.needs_reload[waits]
        own.until[waits] = np.maximum(own.until, now + weapon.ready_in)[waits]
        due = waits & ~weapon.needs_reload & (own.until <= now + LEAD)
        faces = aims.angle <= ATTACK_ANGLE
        self._keep_turning(due & ~faces)
        is_in_range = aims.metres <= weapon.max_range
        self._fail(due & faces & ~is_in_range, Event.OUT_OF_RANGE)
        due &= faces & is_in_range
        own.step[due] = _STRIKING
        self._volleys.delay[due] = np.maximum(own.until - now, 0)[due]

    def write_back(self) -> None:
        self._world.fighters.put(self._aims.row, self._own)
        volleys = self._volleys
        volleys.slot[:] = self._own.slot
        has_news = volleys.checks_line | volleys.reloads | (volleys.delay < NEVER)
        if has_news.any():
            self._out.tables["volleys"] = volleys.take(has_news.nonzero()[0])

    def _keep_turning(self, turns: Flags) -> None:
        """An NPC whose turn makes no progress for too long is blocked."""
        if turns.any():
            aims, own, now = self._aims, self._own, self._now
            gains = turns & (aims.angle < own.turn_left - LEAST_TURN)
            own.turn_left[gains] = aims.angle[gains]
            own.until[gains] = np.maximum(own.until, now)[gains]
            is_late = now - own.until > time_to_turn(self._world.npcs, aims.row)
            self._fail(turns & is_late, Event.BLOCKED)

    def _fail(self, fails: Flags, events: Ints | Event) -> None:
        """Ends `attack` orders. An order that only fires on the way goes on, and tries again."""
        if not fails.any():
            return
        own, events = self._own, np.broadcast_to(events, len(fails))
        own.step[fails], own.until[fails] = _CHOOSING, self._now[fails] + RETRY
        own.failure[fails] = events[fails]
        ends = fails & self._is_whole_order
        self._is_active &= ~ends
        for event in np.unique(events[ends]).tolist():
            rows = self._aims.row[ends & (events == event)]
            finish(self._world.npcs, rows, Event(event), self._out)

    def _weapon(self) -> Weapons:
        """The weapon that each NPC has chosen. Its row is blank if there is none."""
        return self._all_weapons.grown(len(self._all_weapons) + 1).take(self._held)
