"""The stand-in's side of scripting: bindings and events go out, and commands and news come in."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from daisy.brain import order_kinds
from daisy.decision.runner import Decision
from daisy.decision.vector import Vector3
from daisy.protocol.enums import Condition, OrderFlag, Outcome, Pace, Stance
from daisy.protocol.frames import Reply
from daisy.scripting.file_contents import to_message
from daisy.scripting.host import ScriptHost
from daisy.scripting.script_types import Difficulty, Knowledge, SceneNode
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.values import Decoder, encode
from daisy.testing.flat.animator import Animators
from daisy.testing.flat.background import FlatBackground
from daisy.testing.flat.leaves import Leaves
from daisy.testing.flat.motion import Motion
from daisy.testing.flat.nodes import FlatCommander, FlatNode, Scripted
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.orders import FlatOrder, Place
from daisy.testing.flat.outbox import Outbox
from daisy.testing.flat.tables import rows_of
from daisy.testing.flat.village import Village
from daisy.world.chance import Chance

_CALLABLE = ("die", "knock_out", "revive", "report", "send_event", "teleport_if_unseen")
"""The methods of an NPC that the word `call` finds without the test's help."""


@dataclass
class _Binding:
    """What the server has been told about one node's scripts."""

    node: Scripted
    number: int
    commander: FlatCommander | None
    fields: Any = None
    arms: Any = None
    is_borrowed: bool = False
    options: dict[str, str] = field(default_factory=dict)  # texts of the command that is to come


class Scripts:
    def __init__(
        self,
        outbox: Outbox,
        host: ScriptHost,
        nodes: dict[int, FlatNode],
        motion: Motion,
        seed: int,
    ) -> None:
        self.errors: list[str] = []
        self.village = Village(outbox)
        self.animators = Animators(outbox)
        self.background = FlatBackground(outbox, host.library)
        self.leaves = Leaves(outbox, self._decode)
        self._outbox, self._script_host, self._nodes, self._motion = outbox, host, nodes, motion
        self._chance = Chance(seed)
        self._bindings: dict[int, _Binding] = {}  # by row
        self._homes: dict[FlatNPC, list[Vector3]] = {}
        self._told: dict[str, int] = {}  # how many names of each list the server has

    def describe(self, node: FlatNode) -> None:
        """A character's position is never told, so that no script learns it without noticing."""
        if node.is_freed:
            self._send("node_gone", node._id)
            return
        place = None if node.is_character else encode(node.position)
        stops = [
            number
            for stop in node.stops
            for number in (*stop.position, *(stop.facing or Vector3()), int(stop.is_waypoint))
        ]
        self._send("node", node._id, node.name, [node.is_character, place, stops, node.loops])

    def report_changes(self, node: Scripted) -> None:
        """Call this for Commanders before their NPCs."""
        commander = getattr(node, "commander", None)
        commander = None if commander is None or commander.is_freed else commander
        binding = self._bindings.get(node._row)
        if binding is None or binding.commander is not commander:
            binding = self._bind(node, commander)
        fields = node._fields, getattr(node, "think_interval", 0.0)
        if fields != binding.fields:
            binding.fields = fields
            self._send("fields", node._row, encode(fields[0]), fields[1])
        if isinstance(node, FlatNPC) and node.is_borrowed != binding.is_borrowed:
            binding.is_borrowed = node.is_borrowed
            self._send("held", node._row, node.is_borrowed)
        if isinstance(node, FlatNPC):
            self._report_arms(node, binding)
        if node.blackboard._unsent:
            self._send("board", node._row, encode(node.blackboard._unsent))
            node.blackboard._unsent = {}

    def report_events(self, nodes: list[Scripted]) -> None:
        for _, row, name in sorted((at, n._row, name) for n in nodes for at, name in n._events):
            self._send("event", row, name)
        for node in nodes:
            node._events.clear()

    def report_order(self, npc: FlatNPC) -> None:
        """Gives `on_order` the options that the table of orders lacks."""
        if (order := npc._order) and npc._sources[1]:
            names = "offset", "facing", "fire_at", "weapon", "lethal"
            options = encode({name: getattr(order, name) for name in names})
            self._send(
                "order", npc._row, encode(order.target or order.place), order.action, options
            )

    def report_names(self) -> None:
        for table, names in self._outbox.names.items():
            if more := names[self._told.get(table, 0) :]:
                self._outbox.messages.insert(0, ["names", table, more])
                self._told[table] = len(names)

    def apply(self, reply: Reply) -> None:
        for kind, row, number, *parts in reply.messages.decode():
            binding = self._bindings.get(row)
            if binding and binding.number == number and not binding.node.is_freed:
                self._read(binding, kind, parts)
            elif kind == "cancel_background":
                self.background._cancel(*parts)
        for command in rows_of(reply.commands):
            binding = self._bindings[command.row]
            if binding.number == command.binding and not binding.node.is_freed:
                self._obey(binding, command)

    def binding_of(self, npc: FlatNPC) -> int:
        return self._bindings[npc._row].number

    def to_game(self, value: Any) -> Any:
        """Replaces what scripts have for nodes with the stand-in's own."""
        if isinstance(value, SceneNode | NPCEntity):
            node = self._nodes.get((value.node if isinstance(value, NPCEntity) else value)._id)
            return None if node is None or node.is_freed else node
        if isinstance(value, Knowledge):
            return value._replace(subject=self.to_game(value.subject))
        if isinstance(value, dict):
            return {key: self.to_game(item) for key, item in value.items()}
        return [self.to_game(item) for item in value] if type(value) in (list, tuple) else value

    def _send(self, *message: Any) -> None:
        self._outbox.messages.append(list(message))

    def _report_arms(self, npc: FlatNPC, binding: _Binding) -> None:
        tactics = [getattr(npc.difficulty, name) for name in Difficulty._fields]
        arms = [arm.describe(self._outbox.time) for arm in npc._arms], tactics
        if arms != binding.arms:
            binding.arms = arms
            self._send("arms", npc._row, *arms)

    def _decode(self, data: Any) -> Any:
        return self.to_game(Decoder(self._script_host)(data))

    def _bind(self, node: Scripted, commander: FlatCommander | None) -> _Binding:
        for path in filter(None, node._sources[1:]):
            if path not in self._script_host.library.classes:
                self._send("source", path, to_message(Path(path).read_bytes()))
        binding = self._bindings[node._row] = _Binding(node, next(self._outbox.ids), commander)
        head = [node._row, binding.number, node._id, node.name, node._sources]
        seed = int(self._chance.one() * (1 << 32))
        node.blackboard._unsent |= node.blackboard._values
        if isinstance(node, FlatNPC):
            home = self._homes.setdefault(node, [node.position, node.facing])
            self._send("npc", head, seed, commander._row if commander else -1, encode(home))
            node._activity = ""
            if node._order and node._order.is_from_commander:
                node._end(Outcome.CANCELLED, "cancelled")
        else:
            self._send("commander", head, seed)
        return binding

    def _read(self, binding: _Binding, kind: str, parts: list[Any]) -> None:
        node = binding.node
        match kind, parts:
            case "board", [values]:
                for key, value in self._decode(values).items():
                    if key not in node.blackboard._unsent:  # the game's write wins
                        node.blackboard._store(key, value)
            case "announce", [name, value]:
                node._emit("announced", (name, self._decode(value)))
            case "say", [line]:
                node._emit("said", line)
            case "warning", [text]:
                self._outbox.warn(text)
            case "action_error", [text]:
                self.errors.append(text)
            case "start_background", [ticket, title, _, request, time_limit, _]:
                self.background._begin(node, ticket, title, request, time_limit)
            case "failed", [text]:
                self.errors.append(f"The script of {node.name} has stopped. {text}")
                node._emit("script_failed", text)
            case "action", [action, weapon]:
                binding.options = {"action": action, "weapon": weapon}
            case _ if isinstance(node, FlatNPC):
                self._read_for_npc(node, kind, parts)

    def _read_for_npc(self, npc: FlatNPC, kind: str, parts: list[Any]) -> None:
        order = npc._order
        match kind, parts:
            case "activity", [activity] if activity != npc._activity:
                npc._activity = activity
                npc._emit("activity_changed", activity)
            case "decision", [by, choice, reason, rejected]:
                pairs = tuple(map(tuple, rejected))
                npc._emit("decided", Decision(self._outbox.time, by, choice, reason, pairs))
            case "end", [command, number, outcome, reason]:
                if order and (order._command == command if command else order._id == number):
                    npc._end(Outcome(outcome), reason)
            case "stance", [number, stance] if order and order._id == number:
                order.stance, npc._has_new_order = Stance(stance), True
            case "animate", _:
                self.animators.play(npc, *parts)
            case "stop_animation", [ticket]:
                self.animators.stop(npc, ticket)
            case "enter_leaf" | "exit_leaf" | "watch", _:
                self.leaves.take(npc, self.binding_of(npc), kind, parts)
            case "reach", [ticket, point, _]:
                is_clear = self._motion.can_reach(npc, npc.position, self._decode(point))
                self._send("returned", ticket, is_clear)
            case "survey", [ticket, centre, radius]:
                corners = self._motion.survey(npc, self._decode(centre), radius)
                self._send("returned", ticket, [corners, []])
            case "village", [ticket, what, arguments]:
                answer = self.village.answer(npc, ticket, what, self._decode(arguments))
                if ticket:
                    self._send("returned", ticket, encode(answer))
            case "call", [ticket, node, method, arguments, where]:
                callee = self._decode(node) if node else npc
                result = self._call(callee, method, self._decode(arguments), where)
                self._send("returned", ticket, encode(result))

    def _call(self, node: FlatNode | None, method: str, arguments: list[Any], where: str) -> Any:
        if node is None:
            return False
        if method in node.methods:
            return node.methods[method](*arguments)
        if method in _CALLABLE and hasattr(node, method):
            return getattr(node, method)(*arguments)
        self.errors.append(f"{where}{node.name} has no method {method}. Add it to its `methods`.")
        return False

    def _obey(self, binding: _Binding, command: Any) -> None:
        npc = binding.node
        assert isinstance(npc, FlatNPC)
        current = npc._order if npc._order and npc._order._command == command.number else None
        if command.kind == order_kinds.NO_ORDER:
            if current:
                npc._end(Outcome.CANCELLED, "cancelled")
        elif not command.is_new:
            if current:
                self._aim(current, command)
                npc._has_new_order = True
        else:
            self._begin(npc, command, binding.options)
            binding.options = {}

    def _begin(self, npc: FlatNPC, command: Any, options: dict[str, Any]) -> None:
        order = FlatOrder(
            order_kinds.name_of(command.kind),
            duration=command.seconds,
            pace=Pace(command.pace),
            stance=Stance(command.stance),
            arrival_distance=command.arrival,
            accept_nearest=command.nearest,
            lethal=command.lethal,
            **options,
        )
        order._command = command.number
        if npc._condition != Condition.AWAKE or npc.is_borrowed:
            npc._report_outcome(order, Outcome.REFUSED, "borrowed" if npc.is_borrowed else "fell")
            return
        self._aim(order, command)
        npc._accept(order)
        if not math.isfinite(order._goal().x):
            npc._end(Outcome.STUCK, "target_lost")

    def _aim(self, order: FlatOrder, command: Any) -> None:
        if not order._has(OrderFlag.HAS_NO_PLACE):
            order.target = self._nodes.get(command.node)
            order.place = self._place(command.node, command.place) or Vector3(*command.place)
            order.offset = Vector3(*command.offset) * isinstance(order.place, FlatNode)
        order._fire_subject = self._nodes.get(command.facing_node)
        faced = self._place(command.facing_node, command.facing)
        setattr(order, "fire_at" if command.fires else "facing", faced)

    def _place(self, node: int, point: list[float]) -> Place | None:
        return Vector3(*point) if math.isfinite(point[0]) else self._nodes.get(node)
