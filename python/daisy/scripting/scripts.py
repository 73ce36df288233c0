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
        """Runs once, when the node is in the tree and its fields are set.

        Use it in place of `__init__`, for example to start a timer. Do not wait or sleep in it: the
        game's tick waits for every hook.
        """

    def on_timer(self, name: str) -> None:
        """Runs when the timer `name` from `set_timer` has run out.

        A timer runs once, so call `set_timer` again here to repeat it. Do not wait or sleep in this
        hook.
        """

    def on_event(self, name: str) -> None:
        """Runs when game code or a script has called `send_event` on this script's node.

        Events come in the order in which they were sent. Do not wait or sleep in this hook.
        """

    @property
    def name(self) -> str:
        """The name of the script's node in the scene."""
        return self._script_state.name

    @property
    def node(self) -> SceneNode:
        """The script's node in the scene. Compare it with an entry's `Knowledge.subject`."""
        return self._script_host.scene.nodes.get(self._script_state.subject) or SceneNode(
            self._script_state.subject, self.name
        )

    @property
    def time(self) -> float:
        """Game seconds for which the script's node has been in the tree and not paused."""
        return self._script_host.clock(self._row)

    @property
    def hours(self) -> float:
        """The world's clock in hours since the start of day 0. The time of day is `hours % 24`."""
        hours, then, rate = self._script_host.scene.game_clock
        return hours + (self._script_host.world.senses.time - then) * rate

    @property
    def blackboard(self) -> Blackboard:
        """The named values that the script shares with behaviours and game code, used like a dict.

        Each NPC has a blackboard of its own. A Commander's blackboard is that of its squad.
        """
        return Blackboard(self._script_host, self._script_host.states[self._row])

    @property
    def knowledge(self) -> tuple[Knowledge, ...]:
        """The knowledge entries that the NPC or the Commander remembers, oldest first.

        An NPC has what it has perceived or been told. A Commander has only what its NPCs have
        reported. Reading an NPC's knowledge from any other script raises `PermissionError`.
        """
        if self._row in self._script_host.npcs:
            self._check_is_running("read the knowledge")
        return knowledge_view.all_knowledge_of(self._script_host, self._script_state.row)

    def influence(self, layer: str, reach: float = influence.REACH) -> InfluenceMap:
        """Returns an influence map: a number for each place, made from what this script knows.

        Args:
            layer: The map to read: "threat", "territory", "resources" or one of the game's own.
            reach: Metres from a character at which its influence has fallen to nothing.
        """
        return influence.read(self._script_host, self._script_state, self._attended, layer, reach)

    def random(self, low: float = 0, high: float = 1) -> float:
        """Returns a random number from `low` to `high`, seeded from Godot's generator.

        Use it in place of the module `random`, with which runs and recordings would not repeat.
        """
        return low + (high - low) * self._chance.one()

    def set_timer(self, name: str, seconds: float) -> None:
        """Has `on_timer` called with `name` once, after that many seconds of game time.

        It replaces a running timer of the same name.
        """
        self._check_is_running("set a timer")
        if not seconds >= 0:
            raise ValueError(f"A timer needs 0 or more seconds, not {seconds}.")
        self._script_state.timers[name] = self.time + seconds
        self._script_host.schedule.wake(self._script_state.row, seconds)

    def cancel_timer(self, name: str) -> None:
        """Stops the timer `name`. It does nothing if no such timer is running."""
        self._check_is_running("cancel a timer")
        self._script_state.timers.pop(name, None)

    def announce(self, name: str, value: Any = None) -> None:
        """Emits the signal `announced(name, value)` on the script's node, for game code.

        `value` can be anything that a `Blackboard` holds.
        """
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
        """A script is false once its node has left the tree.

        Test an NPC that you have kept with `if npc:`, since reading most of its members then raises
        `LookupError`.
        """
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
            "A Commander has its own knowledge and on_report. An NPC tells it anything else "
            "on npc.squad_blackboard, which the Commander can read on a timer."
        )


class Profile:
    """The settings of an NPC's `DaisyProfile`, as read-only attributes: `npc.profile.walk_speed`.

    Each is a float, so a switch is 0 or 1. The settings that only Godot uses, such as `height`,
    `acceleration` and `avoidance`, raise `AttributeError`.
    """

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
    """One NPC, as Python sees it. Leaves and a Commander's hooks get it as `npc`.

    To change how one NPC acts or what it notices, write a subclass with some hooks, and choose its
    file as the NPC node's **Python Script**. This NPC limps when it is hurt, and is deaf to
    footsteps:

    ```python
    import daisy
    from daisy import Knowledge, Order, Pace, export


    class Veteran(daisy.NPCEntity):
        limps_below: float = export(0.5, range=(0, 1), doc="The health below which he cannot run.")

        def on_order(self, order: Order) -> None:
            if self.health < self.limps_below:
                order.pace = Pace.WALK

        def notices(self, entry: Knowledge) -> bool:
            return entry.kind != "footsteps"
    ```

    A script keeps its data in `daisy.state` fields, and assigning any other attribute is an error.
    An NPC's knowledge, health, awareness and blackboard are its own: reading them from a
    Commander's hook or from another NPC raises `PermissionError`.
    """

    _commander: Commander | None = None
    _runner: Runner | None = None

    def on_order(self, order: Order) -> None:
        """Runs before the NPC begins any order, whoever gave it.

        It may change the order's `pace`, `stance`, `duration`, `arrival_distance`, `accept_nearest`
        and `weapon`, or end the order with `complete_order` or `report_stuck`. Do not set the
        order's other options, which is an error, and do not wait or sleep.
        """

    def on_interaction_started(self, order: Order) -> None:
        """Runs when the NPC has reached the target of an interact order, faces it, and begins to
        work.

        Call `complete_order` or `report_stuck`, here or from a later hook, to end the work early.
        Do not wait or sleep in this hook: set a timer.
        """

    def on_order_ended(self, order: Order) -> None:
        """Runs when an order that `on_order` saw has ended. Its `outcome` and `reason` say how.

        Do not wait or sleep in this hook.
        """

    def notices(self, entry: Knowledge) -> bool:
        """Runs before a sighting, a sound or a body becomes knowledge. Return False to have the NPC
        miss it.

        Do not change anything in it, and keep it quick: whatever stays in view is offered again and
        again. Damage, reports and what game code makes the NPC perceive get through without it.
        """
        return True

    def on_noticed(self, entry: Knowledge) -> None:
        """Runs when the NPC perceives something new, becomes certain of it, or perceives it again
        after a gap.

        The entry is already in `knowledge`. Do not wait or sleep in this hook.
        """

    @property
    def position(self) -> Vector3:
        """The position of the NPC's feet in global space, as it was at most 0.1 s ago.

        For a far NPC, in the low or minimal tier of detail, it is as of the NPC's last step. Only
        the NPC, its allies and its Commander may read it.
        """
        self._check_is_shown()
        return self._whereabouts()

    @property
    def facing(self) -> Vector3:
        """The direction that the NPC's body faces, level and of length 1.

        It is the -Z axis of the NPC's node, or in 2D its +X axis. Turning the head does not change
        it.
        """
        perceivers, row = self._script_host.world.senses.perceivers, self._check_is_shown()
        is_placed = perceivers.is_placed[row]
        return (
            Vector3(*perceivers.front[row].tolist())
            if is_placed
            else self._script_state.home_facing
        )

    @property
    def home(self) -> Vector3:
        """Where the NPC stood when it first had a script, or a Commander with a role, a script or a
        behaviour."""
        return self._script_state.home

    @property
    def home_facing(self) -> Vector3:
        """The direction that the NPC faced when its `home` was set."""
        return self._script_state.home_facing

    @property
    def faction(self) -> str:
        """The name of the side that the NPC is on, which is its node's **Faction**."""
        number = int(self._script_host.world.senses.perceivers.faction[self._row])
        return self._script_host.scene.names["factions"][number]

    @property
    def health(self) -> float:
        """The NPC's health from 0 to 1, which is its node's **Apparent Health**."""
        self._check_is_running("read the health")
        return float(self._script_host.world.senses.perceivers.health[self._script_state.row])

    @property
    def awareness(self) -> Awareness:
        """The NPC's alert level, which rises with what it perceives and falls with time."""
        self._check_is_running("read the awareness")
        return Awareness(
            self._script_host.world.senses.perceivers.awareness[self._script_state.row]
        )

    @property
    def profile(self) -> Profile:
        """The NPC's speeds and senses, as in `npc.profile.walk_speed`."""
        return Profile(self)

    @property
    def weapons(self) -> list[Weapon]:
        """The weapons that the NPC carries, in the order of its node's **Weapons**."""
        return [Weapon(*each) for each in self._script_state.arms]

    @property
    def difficulty(self) -> Difficulty:
        """The tactical settings of the difficulty that applies to the NPC."""
        return Difficulty(*self._script_state.tactics)

    @property
    def commander(self) -> Any:
        """The script of the NPC's `Commander`, or None if it has none. A leaf reads that script's
        fields through it."""
        return self._commander

    @property
    def squad_blackboard(self) -> Blackboard:
        """The blackboard that the NPC's squad shares, which is its Commander's.

        Reading it raises `LookupError` if `commander` is None.
        """
        if self._commander is None:
            raise LookupError(f"{self.name} has no Commander that decides, and so no squad.")
        return self._commander.blackboard

    @property
    def is_borrowed(self) -> bool:
        """Whether game code has taken the NPC from its Commander, by giving it an order or by
        `suspend_commander()`.

        Meanwhile its behaviour does not run, and a script's orders are refused with the reason
        "borrowed".
        """
        return self._script_state.is_held

    @property
    def order(self) -> Order | None:
        """The order that the NPC is carrying out, if a behaviour or a script gave it. Otherwise
        None.

        A Commander's hook sees only the orders that the Commander's hooks gave.
        """
        order = self._script_state.order
        is_shown = self._script_host.execution.script is self or (
            order and order._giver == BY_COMMANDER
        )
        return order if is_shown else None

    @property
    def events(self) -> tuple[str, ...]:
        """The names of the NPC's events.

        In a behaviour it has only the event that is being handled, if any. In a hook it has all
        that wait.
        """
        self._check_is_running("read the events")
        if self._runner is None:
            return ()
        self._runner.has_read_events = True
        return tuple(self._runner.events)

    @property
    def leads(self) -> list[Knowledge]:
        """The entries of `knowledge` that the NPC has yet to deal with. Words such as `heard` read
        these.

        It leaves out what the NPC has dismissed, and what it knew of a character before it found
        their body. In a large battle, it has only the entries that the NPC attends to.
        """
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
        """Marks entries as dealt with, which leaves them out of `leads` until they are perceived
        again.

        Without arguments, it dismisses all entries. A character who is in sight is never left out.
        """
        old = self._script_state.dismissed
        self._script_state.dismissed = {
            each.id: each.time
            if not entries or any(each.is_about_the_same(entry) for entry in entries)
            else old.get(each.id, -1e9)
            for each in self.knowledge
        }

    def latest(self, about: Knowledge | SceneNode) -> Knowledge | None:
        """Returns the NPC's newest entry about a node, or about the subject of an older entry.
        Returns None if it has none.

        An entry never changes, so use this to bring one up to date that you have kept.
        """
        self._check_is_running("read the knowledge")
        return order_lifecycle.latest(self._script_host, self._script_state, about, BY_ITSELF)

    def locate(self, place: Any) -> Vector3 | None:
        """Returns where a place is as far as the NPC knows, or None if it does not know.

        `place` is a point, an entry, a `SceneNode` or an NPC. An ally or an object gives its true
        position, and any other character its last known one.
        """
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
        """Returns the level direction that an ally's body faces, or None for anyone but a conscious
        ally."""
        row = order_lifecycle.ally_row(self._script_host, self._script_state, ally)
        perceivers = self._script_host.world.senses.perceivers
        is_there = row is not None and perceivers.is_placed[row] and not perceivers.condition[row]
        return Vector3(*perceivers.front[row].tolist()) if is_there else None

    def weapon(self, which: str) -> Weapon | None:
        """Returns the NPC's first weapon that has ammunition and the name or type `which`, or
        None."""
        fits = (each for each in self._script_state.arms if which in each[:2])
        return next((each for each in map(Weapon._make, fits) if each.has_ammo), None)

    def holders(self, token: str, on: Any = None) -> list[NPCEntity]:
        """Returns the members of the squad that hold a token, which they take with the word
        `with_token`.

        Args:
            token: The name of the token.
            on: A target. If it is given, only the tokens for that target count.
        """
        return claims.holders(self._script_host, self, token, on)

    def receive_order(self, order: Order) -> Order:
        """Gives the NPC an order from `daisy.orders`, in place of the one that it has, and returns
        the order.

        The call returns at once, and the order's `outcome` changes when it has ended. While
        `is_borrowed` is true, the order is refused. An order that was given before is copied, so
        keep the one that is returned. Only the NPC itself and its Commander may call this.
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
        """Cancels the NPC's current order, if a behaviour or a script gave it.

        If `order` is passed, nothing happens unless that is still the current order. A Commander's
        hook can cancel only the orders that the Commander's hooks gave.
        """
        if self:
            self._giver("cancel the order of")
        if self.order and order in (None, self.order):
            order_lifecycle.end(
                self._script_host, self._script_state, Outcome.CANCELLED, "cancelled"
            )

    def complete_order(self) -> None:
        """Ends the order that `on_order` last saw, as completed. It is for the NPC's own script."""
        self._end_carried(Outcome.COMPLETED, "")

    def report_stuck(self, reason: str) -> None:
        """Ends the order that `on_order` last saw, as stuck with `reason`. It is for the NPC's own
        script."""
        self._end_carried(Outcome.STUCK, str(reason))

    def report(self) -> None:
        """Tells the NPC's Commander and squad all that the NPC has noticed itself, at once and at
        any distance."""
        self._check_is_running("make the report")
        reporting.call_in(
            self._script_host.world.senses, self._script_state.row, self._script_host.reply_builder
        )
        self._script_host.knowledge_views.clear()

    def shout(self) -> None:
        """Shouts, so that allies who hear it learn what alarms the NPC.

        An NPC shouts at most once in its profile's **Shout Interval**.
        """
        self._check_is_running("raise the voice")
        reporting.call_out(
            self._script_host.world.senses, self._script_state.row, self._script_host.reply_builder
        )

    def emit_stimulus(
        self, sense: str, place: Vector3 | None = None, strength: float = 1, kind: str = ""
    ) -> None:
        """Emits a stimulus for one of the game's own senses, with the NPC as its source.

        Args:
            sense: The name of the sense, such as "smell".
            place: Where to emit it. The default is the NPC's feet.
            strength: How strong the stimulus is, where 1 is usual.
            kind: The `Knowledge.kind` of the entries that it causes.
        """
        self._check_is_running("emit the stimulus")
        point = self.position if place is None else place
        stimulus_calls.emit(self._script_host, self._script_state, sense, point, strength, kind)

    def send_event(self, name: str) -> None:
        """Sends an event to the NPC: to its `on_event`, its behaviour's transitions and the word
        `received`."""
        if self:
            self._giver("send events to")
            self._hear(name)
            self._script_host.queue(self._script_state.row, "on_event", name)

    def prepare_route(self, stops: Iterable[Vector3]) -> None:
        """Has Godot search for the path from each stop to the next while it has time to spare, so
        that later moves along them start without a search."""
        self._script_host.outbox.write(
            ToAddon.PREPARE, self._script_state, encode([Vector3(*stop) for stop in stops])
        )

    def think_in(self, seconds: float) -> None:
        """Has the NPC's behaviour ticked again within that many seconds.

        Call it from an action that must not wait for the Commander's **Think Interval**.
        """
        self._script_host.schedule.wake(self._row, seconds)

    def explain(self, by: str, choice: str, reason: str, rejected: Any = ()) -> None:
        """Records a decision of your own, which the debugger shows and the node's signal `decided`
        carries.

        Args:
            by: The name of the part that decided.
            choice: The name of what was chosen.
            reason: Why it was chosen, in a few words.
            rejected: A dict from each alternative to the reason why it lost.
        """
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
    """The script of a `DaisyCommander` node, which decides for a squad of NPCs.

    Write a subclass, and choose its file as the node's **Python Script**. Its `behaviour` runs for
    each NPC, on that NPC's own knowledge. Its hooks run for the squad as a whole, and know only
    what the NPCs have reported. These sentries patrol, chase what they see, and tell the game of
    the first intruder:

    ```python
    import daisy
    from daisy import Knowledge, chase, export, patrol, sees_hostile, selector, sequence, state


    class Sentries(daisy.Commander):
        pause: float = export(2.0, range=(0, 10), unit="s", doc="How long to stand at each stop.")
        is_alarmed: bool = state(False)

        behaviour = selector(sequence(sees_hostile, chase), patrol(pause=pause))

        def on_report(self, npc: daisy.NPCEntity, entry: Knowledge) -> None:
            if entry.is_hostile and not self.is_alarmed:
                self.is_alarmed = True
                self.announce("alarm", entry.position)
    ```

    A script keeps its data in `daisy.state` fields, and assigning any other attribute is an error.
    To build on a role, extend its class, such as `Guard`.
    """

    behaviour: ClassVar[Any] = None
    """The behaviour that runs for each of the Commander's NPCs, on that NPC's own knowledge.

    Build it from words in the class body. With None, the NPCs do only what the hooks order. A
    **Behaviour File** on the node takes its place.
    """

    def on_report(self, npc: NPCEntity, entry: Knowledge) -> None:
        """Runs when `npc` has told the Commander something new, which `entry` holds.

        Do not read the NPC's own `knowledge`, `health` or `awareness` here, which raises
        `PermissionError`, and do not wait or sleep.
        """

    def on_order_ended(self, npc: NPCEntity, order: Order) -> None:
        """Runs when an order that one of the Commander's hooks gave to `npc` has ended.

        The order's `outcome` and `reason` say how. The hook does not run for the orders of
        `behaviour`. If the NPC is killed or knocked out, its order ends only when its body is
        reported or it gets up. Do not wait or sleep in this hook.
        """

    @property
    def npcs(self) -> list[NPCEntity]:
        """The NPCs of the squad. One that has fallen stays in the list until its body is
        reported."""
        everyone = (self._script_host.npcs[row] for row in self._script_state.squad)
        return [npc for npc in everyone if not npc._script_state.is_known_down]

    def send_event(self, name: str) -> None:
        """Sends an event to the Commander's own `on_event` and to all its NPCs."""
        self._check_is_running("send the events")
        self._script_host.queue(self._script_state.row, "on_event", name)
        for npc in self.npcs:
            npc.send_event(name)
