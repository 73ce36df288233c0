"""Lines of fire, and what a blow, a shot or a grenade hits. A shot that strays hits nothing."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from daisy.decision.vector import Vector3
from daisy.protocol.enums import Condition, Relation
from daisy.protocol.weapon import WeaponType
from daisy.testing.flat.health import FlatHealth
from daisy.testing.flat.nodes import Agent, Character, FlatNode
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.outbox import Outbox
from daisy.testing.flat.senses import SOUND_RADII, Senses
from daisy.testing.flat.space import Space
from daisy.testing.flat.weapons import FlatWeapon
from daisy.world.chance import Chance

MUZZLE, CHEST, HEAD = 0.78, 0.65, 0.93
"""Heights on a character, as shares of its height."""

USUAL_HEIGHT = 1.8
"""Metres that an NPC takes for the height of a character that it cannot see."""

CLEARANCE = 0.15
"""Metres by which a shot has to clear a friend."""

SUPPRESSED = 2.5
"""Cover within this many metres in front of a last known position may be shot at."""

MOVING = 0.5
"""Metres per second from which somebody counts as moving."""

SWEEP = 60.0
"""Degrees to either side that a melee strike sweeps."""

LOBS = 0.5, 1.0, 2.0
"""Tangents of the angles at which a throw is tried."""

GRAVITY = 9.8

_UP = Vector3(0, 1, 0)


@dataclass
class AttackTarget:
    """The target of an attack, as far as the NPC may know it."""

    node: FlatNode | None
    feet: Vector3  # not finite if the target is gone, down or unknown
    is_exact: bool  # the NPC sees it, or the game has named it

    @property
    def is_lost(self) -> bool:
        return not math.isfinite(self.feet.x)

    def points(self) -> list[Vector3]:
        """The points to aim at, best first."""
        if not isinstance(self.node, Character):
            return [self.feet + _UP * 0.1]
        height = self.node._height if self.is_exact else USUAL_HEIGHT
        return [self.feet + _UP * (height * share) for share in (CHEST, HEAD)]

    def metres_from(self, place: Vector3) -> float:
        radius = self.node._radius if isinstance(self.node, Character) else 0.0
        return max(place.distance_to(self.feet) - radius, 0.0)


@dataclass(frozen=True)
class FlatAttack:
    """Stands in for a `DaisyAttack`. It is the value of a `FlatNPC`'s signals such as
    `attack_hit`."""

    weapon: FlatWeapon
    attacker: FlatNPC
    """The NPC that attacks."""
    target: FlatNode | None
    origin: Vector3
    position: Vector3
    """The point that was aimed at, also for a shot that missed."""
    is_lethal: bool
    shot: int = 0
    flight_time: float = 0.0
    victim: FlatNode | None = None
    """The node that was hit. None unless the signal reports a hit."""
    amount: float = 0.0

    @property
    def direction(self) -> Vector3:
        return (self.position - self.origin).normalized()


class Strikes:
    def __init__(
        self, outbox: Outbox, space: Space, senses: Senses, agents: dict[int, Agent], seed: int
    ) -> None:
        self.healths: dict[FlatNode, FlatHealth] = {}  # by character
        self._outbox, self._space, self._senses, self._agents = outbox, space, senses, agents
        self._chance = Chance(seed + 1)  # scripts draw their seeds from `seed` itself
        self._hits: list[FlatAttack] = []
        self._missiles: list[tuple[FlatAttack, float]] = []  # with the time at which each lands

    def aim(self, npc: FlatNPC, weapon: FlatWeapon, target: AttackTarget) -> FlatAttack | None:
        """Returns None if a wall or a friend is in the way."""
        origin = npc.position + _UP * (npc._height * MUZZLE)
        is_lethal = bool(npc._order and npc._order.lethal)
        attack = FlatAttack(weapon, npc, target.node, origin, target.feet, is_lethal)
        if weapon.type == WeaponType.THROWN:
            return self._lob(attack)
        if weapon.type == WeaponType.AREA:
            return replace(attack, position=npc.position)
        points = target.points()
        for point in points:
            if weapon.type == WeaponType.MELEE:
                is_clear = self._space.is_passable(origin, point)
            else:
                share = self._space.first_opaque(origin, point)
                is_cover = share > 0.5 and (1 - share) * origin.distance_to(point) < SUPPRESSED
                is_clear = share == 1 or (is_cover and not target.is_exact and point == points[-1])
            if is_clear and not self._has_friend_between(attack, origin, point):
                return replace(attack, position=point)
        return None

    def strike(self, attack: FlatAttack) -> bool:
        """Carries out an attack. Returns false if the NPC has to hold its fire."""
        if attack.weapon.type == WeaponType.THROWN:
            if (thrown := self._lob(attack)) and attack.weapon.resolves_hits:
                self._missiles.append((thrown, self._outbox.time + thrown.flight_time))
            return thrown is not None
        if attack.weapon.type == WeaponType.AREA:
            self._explode(attack)
            return True
        if attack.weapon.type == WeaponType.MELEE:
            self._swing(attack)
        elif not self._shoot(attack):
            return False
        if attack.shot == 0:
            self._make_sound(attack, attack.origin)
        return True

    def advance(self, seconds: float) -> None:
        """Lands and explodes grenades, delivers the hits, and revives the downed who have help."""
        now = self._outbox.time
        for attack, lands_at in list(self._missiles):
            if now - seconds < lands_at <= now:
                metres = 2 * attack.weapon.blast_radius
                self._senses.add_sound(attack.position, metres, "grenade", attack.attacker)
            if now >= lands_at + attack.weapon.fuse:
                self._missiles.remove((attack, lands_at))
                self._explode(attack)
        while self._hits:
            self._deliver(self._hits.pop(0))
        for health in self.healths.values():
            if health.is_downed:
                health._await_help(self._agents.values(), seconds)

    def _swing(self, attack: FlatAttack) -> None:
        npc, node = attack.attacker, attack.target
        if node is None or node.position is None or (isinstance(node, Agent) and node._fall):
            return
        there = AttackTarget(node, node.position, True)
        if (
            there.metres_from(npc.position) <= attack.weapon.max_range
            and abs(npc._body.angle_to(there.feet)) <= SWEEP
            and self.aim(npc, attack.weapon, there)
        ):
            self._add_hit(attack, node, 1)

    def _shoot(self, attack: FlatAttack) -> bool:
        npc, target, origin = attack.attacker, attack.target, attack.origin
        end = origin + attack.direction * (attack.weapon.max_range + 1)
        end = origin + (end - origin) * self._space.first_opaque(origin, end)
        victim: FlatNode | None = self._first_character(attack, origin, end)
        if isinstance(victim, Character) and self._is_friend(attack, victim):
            return False
        if victim is None and not isinstance(target, Character):
            is_reached = origin.distance_to(attack.position) <= origin.distance_to(end)
            victim = target if is_reached else None
        movers = [each for each in (npc, target) if isinstance(each, Character)]
        is_moving = any(each.velocity.length() > MOVING for each in movers)
        accuracy = npc.difficulty.accuracy_moving if is_moving else npc.difficulty.accuracy_still
        is_steady = npc.difficulty.aim_sway * attack.weapon.sway == 0
        if victim and (self._chance.one() < accuracy * attack.weapon.accuracy or is_steady):
            self._add_hit(attack, victim, 1)
        return True

    def _lob(self, attack: FlatAttack) -> FlatAttack | None:
        """Returns None if no arc is clear, or if a friend is within the blast."""
        if any(self._is_friend(attack, each) for each, _ in self._in_blast(attack)):
            return None
        way = attack.position + _UP * 0.15 - attack.origin
        for slope in LOBS:
            drop = max(math.hypot(way.x, way.z) * slope - way.y, 0.5)
            shares = (piece / 8 for piece in range(9))
            arc = [attack.origin + way * at + _UP * (drop * at * (1 - at)) for at in shares]
            if not any(
                self._space.count_opaque(a, b) or self._has_friend_between(attack, a, b)
                for a, b in pairwise(arc)
            ):
                return replace(attack, flight_time=math.sqrt(2 * drop / GRAVITY))
        return None

    def _explode(self, attack: FlatAttack) -> None:
        self._make_sound(attack, attack.position + _UP * 0.3)
        attack.attacker._emit("attack_exploded", attack)
        for character, share in self._in_blast(attack):
            is_own_stomp = attack.weapon.type == WeaponType.AREA and character is attack.attacker
            if not (self._is_friend(attack, character) or is_own_stomp):
                self._add_hit(attack, character, share)

    def _in_blast(self, attack: FlatAttack) -> Iterator[tuple[Character, float]]:
        """Each character in the blast that no wall shields, with its share of the damage."""
        for each in self._standing():
            there = AttackTarget(each, each.position, True)
            share = 1 - there.metres_from(attack.position) / attack.weapon.blast_radius
            if share > 0 and not self._space.count_opaque(
                attack.position + _UP * 0.3, there.points()[0]
            ):
                yield each, share

    def _standing(self) -> Iterator[Character]:
        for each in self._agents.values():
            if isinstance(each, Character) and each._condition == Condition.AWAKE:
                yield each

    def _first_character(
        self, attack: FlatAttack, start: Vector3, end: Vector3
    ) -> Character | None:
        """Characters are upright cylinders, and friends count as a little larger."""
        way, first, least = end - start, None, math.inf
        for each in self._standing():
            offset = each.position - start
            along = (offset.x * way.x + offset.z * way.z) / max(way.x**2 + way.z**2, 1e-6)
            if 0 < along < least and each is not attack.attacker:
                gap = way * min(along, 1) - offset
                spare = CLEARANCE * self._is_friend(attack, each)
                is_beside = math.hypot(gap.x, gap.z) > each._radius + spare
                if not is_beside and 0 <= gap.y <= each._height + spare:
                    first, least = each, along
        return first

    def _has_friend_between(self, attack: FlatAttack, start: Vector3, end: Vector3) -> bool:
        first = self._first_character(attack, start, end)
        return first is not None and self._is_friend(attack, first)

    def _is_friend(self, attack: FlatAttack, other: Character) -> bool:
        relation = self._outbox.relation(attack.attacker.faction, other.faction)
        return other is not attack.target and relation != Relation.HOSTILE

    def _make_sound(self, attack: FlatAttack, place: Vector3) -> None:
        if kind := attack.weapon.sound:
            metres = attack.weapon.sound_radius or SOUND_RADII.get(kind, SOUND_RADII["noise"])
            self._senses.add_sound(place, metres, kind, attack.attacker)

    def _add_hit(self, attack: FlatAttack, victim: FlatNode, share: float) -> None:
        if attack.weapon.resolves_hits:
            self._hits.append(replace(attack, victim=victim, amount=attack.weapon.damage * share))

    def _deliver(self, hit: FlatAttack) -> None:
        assert hit.victim
        hit.attacker._emit("attack_hit", hit)
        if health := self.healths.get(hit.victim):
            health.take_damage(hit.amount, hit.attacker, hit.is_lethal)
        elif isinstance(hit.victim, FlatNPC):
            hit.victim.perceive_damage(hit.amount, hit.attacker)
        hit.victim._call_if_defined("daisy_hit", hit)
