"""One wind-up and its burst, timed to the tick as by the addon's `combat/volley.gd`."""

import math
from dataclasses import dataclass, replace

from daisy.protocol.enums import Event, VolleyEnd
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.strikes import AttackTarget, FlatAttack, Strikes
from daisy.testing.flat.weapons import Arm

LEAST_WIND_UP = 0.05
"""Seconds of warning that an attack gives, however early its cue is."""


def begin_reload(npc: FlatNPC, arm: Arm) -> None:
    if arm.is_empty:
        arm.reload(npc._outbox.time)
        npc._emit("reload_started", arm.weapon)


@dataclass
class Volley:
    strikes: Strikes
    npc: FlatNPC
    arm: Arm
    due_at: float  # of the wind-up or the next shot; infinite if it only checks and reloads
    checks_line: bool
    reloads: bool
    attack: FlatAttack | None = None  # as it was last aimed; None before the wind-up
    shots: int = 0
    began_at: float = 0.0  # when the wind-up did

    @property
    def can_be_interrupted(self) -> bool:
        return bool(self.attack and not self.shots and self.arm.weapon.is_interruptible)

    def advance(self, target: AttackTarget, now: float) -> Event | None:
        """Returns None while the volley goes on, and then `DONE` or why it has failed."""
        npc, weapon = self.npc, self.arm.weapon
        if self.arm not in npc._arms:
            return Event.NO_WEAPON
        is_due = now >= self.due_at - 1e-4
        if self.checks_line and not is_due and not self.strikes.aim(npc, weapon, target):
            return Event.NO_LINE_OF_FIRE
        if self.reloads:
            begin_reload(npc, self.arm)
        self.checks_line = self.reloads = False
        if not is_due:
            return None if self.due_at < math.inf else Event.DONE
        aimed = self.strikes.aim(npc, weapon, target)
        if self.attack:  # a target that has ducked is attacked where it was
            return self._strike(replace(aimed or self.attack, shot=self.shots), now)
        if not aimed:
            return Event.NO_LINE_OF_FIRE
        self.attack, self.began_at = aimed, now
        self._schedule(now, weapon.wind_up)
        npc._emit("attack_started", aimed)
        return None

    def stop(self) -> VolleyEnd:
        """Returns how far the volley got. A wind-up without a shot is announced as cancelled."""
        if self.attack and not self.shots:
            self.npc._emit("attack_cancelled", self.attack)
            return VolleyEnd.WOUND_UP
        return VolleyEnd.STRUCK if self.shots else VolleyEnd.NONE

    def _schedule(self, now: float, usual_wait: float) -> None:
        """The first strike waits for a cue, and a later one does if the animation has one left."""
        weapon, cues = self.arm.weapon, self.npc._strike_cues
        if not weapon.strikes_on_cue or cues is None or self.shots >= max(len(cues), 1):
            self.due_at = now + usual_wait
        else:
            cue = self.began_at + max(cues[self.shots], LEAST_WIND_UP) if cues else math.inf
            self.due_at = min(cue, now + weapon.cue_timeout)

    def _strike(self, attack: FlatAttack, now: float) -> Event | None:
        arm, weapon, self.attack = self.arm, self.arm.weapon, attack
        if not self.strikes.strike(attack):
            return Event.DONE if self.shots else Event.NO_LINE_OF_FIRE
        self.npc._emit("attack_struck", attack)
        self.shots += 1
        arm.loaded, arm.ready_at = max(arm.loaded - 1, 0), now + weapon.cooldown
        self._schedule(now, weapon.burst_interval)
        return None if self.shots < weapon.burst and not arm.is_empty else Event.DONE
