"""The two classes that a game's Python scripts extend."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, ClassVar, NoReturn

from daisy.decision.origins import suggest
from daisy.decision.runner import Runner
from daisy.decision.vector import Vector3
from daisy.perception import reporting
from daisy.protocol.columns import columns_of
from daisy.protocol.constants import MAX_EVENTS
from daisy.protocol.enums import Awareness, Outcome
from daisy.protocol.frames import MovementSettings
from daisy.protocol.messages import ToAddon
from daisy.protocol.perception_tables import SenseSettings
from daisy.scripting import claims, influence, knowledge_view, order_lifecycle, stimulus_calls
from daisy.scripting.blackboards import Blackboard
from daisy.scripting.context import ScriptContext
from daisy.scripting.fields import Field, fields_of
from daisy.scripting.hosted import HostedScript
from daisy.scripting.influence import InfluenceMap
from daisy.scripting.orders import BY_COMMANDER, BY_ITSELF, Order, as_place
from daisy.scripting.script_state import ScriptState
from daisy.scripting.script_types import Difficulty, Knowledge, SceneNode, Weapon
from daisy.scripting.values import encode, storable
from daisy.world.chance import Chance


class Script:
    """The base of NPCEntity and Commander. No hook may block: it runs within the game's tick."""

    _script_host: ScriptContext[NPCEntity, Commander]
    _script_state: ScriptState
    _chance: Chance

    def on_start(self) -> None:
        """Runs once, when the node is in the tree and its fields are set. Use it for `__init__`."""

    def on_timer(self, name: str) -> None:
        """Runs when a timer from `set_timer` has run out."""

    def on_event(self, name: str) -> None:
        """Runs when the game or a script has called `send_event` on this script."""

    @property
    def name(self) -> str:
        return self._script_state.name

    @property
    def node(self) -> SceneNode:
        return self._script_host.scene.nodes.get(self._script_state.subject) or SceneNode(
            self._script_state.subject, self.name
        )

    @property
    def time(self) -> float:
        """Seconds for which the node has been in the tree and not paused."""
        return self._script_host.clock(self._row)

    @property
    def hours(self) -> float:
        """The world's clock, since the start of day 0. The time of day is `hours % 24`."""
        hours, then, rate = self._script_host.scene.game_clock
        return hours + (self._script_host.world.senses.time - then) * rate

    @property
    def blackboard(self) -> Blackboard:
        return Blackboard(self._script_host, self._script_host.states[self._row])

    @property
    def knowledge(self) -> tuple[Knowledge, ...]:
        """The entries that it knows, oldest first.

        An NPC has its own. A Commander has those that have been reported to it.
        """
        if self._row in self._script_host.npcs:
            self._check_is_running("read the knowledge")
        return knowledge_view.all_knowledge_of(self._script_host, self._script_state.row)

    def influence(self, layer: str, reach: float = influence.REACH) -> InfluenceMap:
        """Returns an influence map, as far as this script knows it.

        `layer` is "threat", "territory", "resources" or one of the game's. A character's influence
        falls to nothing at `reach` metres.
        """
        return influence.read(self._script_host, self._script_state, self._attended, layer, reach)

    def random(self, low: float = 0, high: float = 1) -> float:
        """Returns a random number, seeded from Godot's generator.

        Any other source of chance stops a run from repeating.
        """
        return low + (high - low) * self._chance.one()

    def set_timer(self, name: str, seconds: float) -> None:
        """Calls `on_timer(name)` after that long, in place of any earlier timer of that name."""
        self._check_is_running("set a timer")
        if not seconds >= 0:
            raise ValueError(f"A timer needs 0 or more seconds, not {seconds}.")
        self._script_state.timers[name] = self.time + seconds
        self._script_host.schedule.wake(self._script_state.row, seconds)

    def cancel_timer(self, name: str) -> None:
        self._check_is_running("cancel a timer")
        self._script_state.timers.pop(name, None)

    def announce(self, name: str, value: Any = None) -> None:
        """Emits the signal `announced(name, value)` on its node."""
        self._script_host.outbox.write(
            ToAddon.ANNOUNCE, self._script_state, str(name), encode(storable(value, "A signal"))
        )

    def __setattr__(self, name: str, value: Any) -> None:
        declared = getattr(type(self), name, None)
        if isinstance(declared, Field):
            declared.__set__(self, value)
        elif isinstance(declared, property):
            super().__setattr__(name, value)
        else:
            script: type = type(self)
            close = suggest(name, fields_of(script))
            raise AttributeError(
                f"{type(self).__name__} has no field '{name}'. Declare it in the class, "
                f"as in `{name} = state(None)`. {close if close.startswith('Did') else ''}".strip()
            )

    def __bool__(self) -> bool:
        """False once its node has left the tree."""
        return self._script_host.states.get(self._script_state.row) is self._script_state

    def __repr__(self) -> str:
        return self.name

    @property
    def _attended(self) -> tuple[Knowledge, ...]:
        """Like `knowledge`, but of a large squad's pool only what the NPC attends to."""
        if self._row in self._script_host.npcs:
            self._check_is_running("read the knowledge")
        return knowledge_view.knowledge_of(self._script_host, self._script_state.row)

    @property
    def _row(self) -> int:
        """The script's row. Raises once the node has left, since the row may have been reused."""
        if not self:
            raise LookupError(f"{self.name} has left the tree. Test it first, as in `if npc:`.")
        return self._script_state.row

    def _check_is_running(self, deed: str) -> None:
        running = self._script_host.execution.script
        if running is not self and running is not None:
            running._refuse(f"{deed} of {self.name}")

    def _refuse(self, deed: str) -> NoReturn:
        raise PermissionError(
            f"{self.name} cannot {deed}: what an NPC knows is its own until it reports. "
            "Use the Commander's knowledge, on_report or the squad's blackboard."
        )


class Profile:
    """The settings of an NPC's DaisyProfile that the server has, such as `walk_speed`."""

    def __init__(self, npc: NPCEntity) -> None:
        self._npc = npc

    def __getattr__(self, name: str) -> float:
        world, row = self._npc._script_host.world, self._npc._row
        for table, kind in (
            (world.npcs, MovementSettings),
            (world.senses.perceivers, SenseSettings),
        ):
            if name in columns_of(kind):
                return float(getattr(table, name)[row])
        known = [*columns_of(MovementSettings), *columns_of(SenseSettings)]
        raise AttributeError(f"A profile has no figure '{name}'. {suggest(name, known)}")


class NPCEntity(Script):
    """One NPC, as behaviours and Commanders see it. Extend it to change how it acts and notices."""

    _commander: Commander | None = None
    _runner: Runner | None = None

    def on_order(self, order: Order) -> None:
        """Runs before any order is begun, whoever gave it. It may change the order's pace, stance,
        duration, arrival_distance, accept_nearest and weapon, or end it."""

    def on_interaction_started(self, order: Order) -> None:
        """Runs when the NPC is in reach, faces the target, and has begun to work."""

    def on_order_ended(self, order: Order) -> None:
        """Runs when an order that `on_order` saw has its `outcome` and `reason`."""

    def notices(self, entry: Knowledge) -> bool:
        """Whether a sighting, a sound or a body becomes knowledge. It must change nothing.
        What stays in view is offered again. Damage and reports always get through."""
        return True

    def on_noticed(self, entry: Knowledge) -> None:
        """Runs when an entry is new, has become certain, or has come back after a pause."""

    @property
    def position(self) -> Vector3:
        """The position of the NPC's feet, at most 0.1 s ago.

        In the low and minimal tiers, it is as of the NPC's last step.
        """
        self._check_is_shown()
        return self._whereabouts()

    @property
    def facing(self) -> Vector3:
        perceivers, row = self._script_host.world.senses.perceivers, self._check_is_shown()
        is_placed = perceivers.is_placed[row]
        return (
            Vector3(*perceivers.front[row].tolist())
            if is_placed
            else self._script_state.home_facing
        )

    @property
    def home(self) -> Vector3:
        """Where it stood when it first had a script or a Commander that decides."""
        return self._script_state.home

    @property
    def home_facing(self) -> Vector3:
        return self._script_state.home_facing

    @property
    def faction(self) -> str:
        number = int(self._script_host.world.senses.perceivers.faction[self._row])
        return self._script_host.scene.names["factions"][number]

    @property
    def health(self) -> float:
        """Its `apparent_health`, from 0 to 1."""
        self._check_is_running("read the health")
        return float(self._script_host.world.senses.perceivers.health[self._script_state.row])

    @property
    def awareness(self) -> Awareness:
        self._check_is_running("read the awareness")
        return Awareness(
            self._script_host.world.senses.perceivers.awareness[self._script_state.row]
        )

    @property
    def profile(self) -> Profile:
        return Profile(self)

    @property
    def weapons(self) -> list[Weapon]:
        return [Weapon(*each) for each in self._script_state.arms]

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty(*self._script_state.tactics)

    @property
    def commander(self) -> Any:
        """Its Commander's script, or None."""
        return self._commander

    @property
    def squad_blackboard(self) -> Blackboard:
        if self._commander is None:
            raise LookupError(f"{self.name} has no Commander that decides, and so no squad.")
        return self._commander.blackboard

    @property
    def is_borrowed(self) -> bool:
        """True while game code has given the NPC an order or suspended its Commander."""
        return self._script_state.is_held

    @property
    def order(self) -> Order | None:
        """The pending order, if a script gave it. A Commander sees only those of its own hooks."""
        order = self._script_state.order
        is_shown = self._script_host.execution.script is self or (
            order and order._giver == BY_COMMANDER
        )
        return order if is_shown else None

    @property
    def events(self) -> tuple[str, ...]:
        """In a behaviour, the one event whose turn it is, if any. In a hook, all that wait."""
        self._check_is_running("read the events")
        if self._runner is None:
            return ()
        self._runner.has_read_events = True
        return tuple(self._runner.events)

    @property
    def leads(self) -> list[Knowledge]:
        """The NPC's knowledge, less what it has dismissed and what it knew of characters before it
        found their bodies. In a large battle, it has only the entries that the NPC attends to."""
        dismissed, known = self._script_state.dismissed, self._attended
        fallen = {e.subject: e.time for e in known if e.sense == "body" and e.subject}
        if fallen:
            known = tuple(
                e
                for e in known
                if e.sense == "body" or fallen.get(e.subject, -1e9) < e.time  # type: ignore[arg-type]
            )
        if not dismissed:
            return list(known)
        return [e for e in known if e.is_in_sight or dismissed.get(e.id, -1e9) < e.time]

    def dismiss(self, *entries: Knowledge) -> None:
        """Leaves entries out of `leads` until they are perceived again.

        Without arguments, it dismisses all entries.
        """
        old = self._script_state.dismissed
        self._script_state.dismissed = {
            each.id: each.time
            if not entries or any(each.is_about_the_same(entry) for entry in entries)
            else old.get(each.id, -1e9)
            for each in self.knowledge
        }

    def latest(self, about: Knowledge | SceneNode) -> Knowledge | None:
        """Returns the NPC's freshest entry on the same character or sound."""
        self._check_is_running("read the knowledge")
        return order_lifecycle.latest(self._script_host, self._script_state, about, BY_ITSELF)

    def locate(self, place: Any) -> Vector3 | None:
        """Returns where a thing or an ally is, or where anyone else was last known to be, or
        None."""
        self._check_is_running("read the knowledge")
        host, place = self._script_host, as_place(place)
        aim = order_lifecycle.aim_at(host, self._script_state, place, BY_ITSELF)
        if aim is None or aim.point:
            return aim and aim.point
        node = host.scene.node(aim.node)
        row = (
            order_lifecycle.ally_row(host, self._script_state, node) if node.is_character else None
        )
        if row is None or not host.world.senses.perceivers.is_placed[row]:
            return node.position
        return Vector3(*host.world.senses.perceivers.position[row].tolist())

    def facing_of(self, ally: SceneNode) -> Vector3 | None:
        """The level direction in which an ally looks, or None for anyone else."""
        row = order_lifecycle.ally_row(self._script_host, self._script_state, ally)
        perceivers = self._script_host.world.senses.perceivers
        is_there = row is not None and perceivers.is_placed[row] and not perceivers.condition[row]
        return Vector3(*perceivers.front[row].tolist()) if is_there else None

    def weapon(self, which: str) -> Weapon | None:
        """Returns the NPC's first weapon of that name or type that has ammunition."""
        fits = (each for each in self._script_state.arms if which in each[:2])
        return next((each for each in map(Weapon._make, fits) if each.has_ammo), None)

    def holders(self, token: str, on: Any = None) -> list[NPCEntity]:
        """Returns the squad's members, in order, that are running a `with_token` of that name."""
        return claims.holders(self._script_host, self, token, on)

    def receive_order(self, order: Order) -> Order:
        """Gives the NPC an order, which replaces any but the game's own.

        An order that was given before is copied.
        """
        if not isinstance(order, Order):
            raise TypeError(f"{order!r} is no order. Make one with orders.move_to() or its like.")
        if not self:
            order = order._copy()
            vars(order).update(outcome=Outcome.REFUSED, reason="left_tree")
            return order
        return order_lifecycle.give(
            self._script_host, self._script_state, order, self._giver("give orders to")
        )

    def cancel_order(self, order: Order | None = None) -> None:
        """Cancels the order that the property `order` shows.

        If an order is passed, it is cancelled only if it is still that one.
        """
        if self:
            self._giver("cancel the order of")
        if self.order and order in (None, self.order):
            order_lifecycle.end(
                self._script_host, self._script_state, Outcome.CANCELLED, "cancelled"
            )

    def complete_order(self) -> None:
        """Counts the order that `on_order` last saw as done."""
        self._end_carried(Outcome.COMPLETED, "")

    def report_stuck(self, reason: str) -> None:
        """Ends the order that `on_order` last saw, for a reason of the script's own."""
        self._end_carried(Outcome.STUCK, str(reason))

    def report(self) -> None:
        """Tells its Commander and squad, at once, all that it has noticed itself."""
        self._check_is_running("make the report")
        reporting.call_in(
            self._script_host.world.senses, self._script_state.row, self._script_host.reply_builder
        )
        self._script_host.knowledge_views.clear()

    def shout(self) -> None:
        """Shouts, so that allies who hear it learn what alarms the NPC.

        An NPC shouts at most once in the profile's shout_interval.
        """
        self._check_is_running("raise the voice")
        reporting.call_out(
            self._script_host.world.senses, self._script_state.row, self._script_host.reply_builder
        )

    def emit_stimulus(
        self, sense: str, place: Vector3 | None = None, strength: float = 1, kind: str = ""
    ) -> None:
        """Emits a stimulus for one of the game's own senses, at the NPC's feet or at `place`."""
        self._check_is_running("emit the stimulus")
        point = self.position if place is None else place
        stimulus_calls.emit(self._script_host, self._script_state, sense, point, strength, kind)

    def send_event(self, name: str) -> None:
        """Sends an event to the behaviour's transitions and `received`, and to `on_event`."""
        if self:
            self._giver("send events to")
            self._hear(name)
            self._script_host.queue(self._script_state.row, "on_event", name)

    def prepare_route(self, stops: Iterable[Vector3]) -> None:
        """Has the paths from each stop to the next searched for while there is time to spare."""
        self._script_host.outbox.write(
            ToAddon.PREPARE, self._script_state, encode([Vector3(*stop) for stop in stops])
        )

    def think_in(self, seconds: float) -> None:
        """Has its behaviour ticked again within that time."""
        self._script_host.schedule.wake(self._row, seconds)

    def explain(self, by: str, choice: str, reason: str, rejected: Any = ()) -> None:
        """Records a decision. `rejected` pairs each alternative with why it lost."""
        if self._runner:
            pairs = [(str(name), str(why)) for name, why in dict(rejected).items()]
            self._runner.record(str(by), str(choice), str(reason), pairs)

    def _whereabouts(self) -> Vector3:
        x, y, z = self._script_host.world.senses.perceivers.position[
            self._script_state.row
        ].tolist()
        return Vector3(x, y, z) if math.isfinite(x + y + z) else self._script_state.home

    def _check_is_shown(self) -> int:
        """Returns the NPC's row. Raises if the running script may not see where the NPC is."""
        row, running = self._row, self._script_host.execution.script
        if running is not self and not self._is_friend_of(running):
            raise PermissionError(f"{self.name} is no ally, so only entries say where it is.")
        return row

    def _is_friend_of(self, running: HostedScript | None) -> bool:
        if running is None or running is self._commander:
            return True
        state = running._script_state if isinstance(running, NPCEntity) else None
        return bool(
            state and order_lifecycle.ally_row(self._script_host, state, self.node) is not None
        )

    def _hear(self, event: str, within: float = 0) -> None:
        if self._runner and not self._script_state.is_down:
            execution = self._script_host.execution
            is_thinking = execution.script is self and execution.is_behaving
            queue = self._runner.later if is_thinking else self._runner.events
            queue.append(event)
            if len(queue) > MAX_EVENTS:  # as can happen while the NPC is paused
                del queue[0]
                what = f"{MAX_EVENTS} events wait for {self.name}, so the oldest are dropped."
                self._script_host.outbox.write(
                    ToAddon.WARNING, self._script_state, what + " Send fewer."
                )
            self._script_host.schedule.wake(self._script_state.row, within)

    def _giver(self, deed: str) -> int:
        host = self._script_host
        if host.execution.script is self:
            return self._runner.acting if self._runner and host.execution.is_behaving else BY_ITSELF
        if host.execution.script is not None and host.execution.script is not self._commander:
            host.execution.script._refuse(f"{deed} {self.name}")
        return BY_COMMANDER

    def _end_carried(self, outcome: Outcome, reason: str) -> None:
        self._check_is_running("end the order")
        if carried := self._script_state.carried:
            self._script_host.outbox.write(
                ToAddon.END, self._script_state, 0, -carried._number, outcome, reason
            )


class Commander(Script):
    """Decides for a squad. Its hooks know only what has been reported to it."""

    behaviour: ClassVar[Any] = None
    """The behaviour that runs for each of the Commander's NPCs, on that NPC's own knowledge."""

    def on_report(self, npc: NPCEntity, entry: Knowledge) -> None:
        """Runs when one of the Commander's NPCs has told it something new."""

    def on_order_ended(self, npc: NPCEntity, order: Order) -> None:
        """Runs when an order from one of these hooks has its `outcome` and `reason`.

        The order of a silenced NPC ends when its body is reported or it gets up.
        """

    @property
    def npcs(self) -> list[NPCEntity]:
        """Its squad, less those whose bodies have been reported."""
        everyone = (self._script_host.npcs[row] for row in self._script_state.squad)
        return [npc for npc in everyone if not npc._script_state.is_known_down]

    def send_event(self, name: str) -> None:
        """Sends an event to the Commander's own `on_event` and to all its NPCs."""
        self._check_is_running("send the events")
        self._script_host.queue(self._script_state.row, "on_event", name)
        for npc in self.npcs:
            npc.send_event(name)
