"""The stand-in's tick: apply the reply, move the bodies, answer queries, send the next frame."""

from daisy.debug import why
from daisy.debug.observer import Observer
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.perception_tables import PAGE
from daisy.protocol.script_tables import Messages
from daisy.scripting import knowledge_view
from daisy.scripting.script_types import Knowledge
from daisy.simulation import Simulation
from daisy.testing.flat import tables
from daisy.testing.flat.attacks import Attacks
from daisy.testing.flat.doors import Doors
from daisy.testing.flat.game_senses import GameSenses
from daisy.testing.flat.motion import Motion
from daisy.testing.flat.nodes import Agent, Character, FlatCommander, FlatNode, Scripted
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.objects import Objects
from daisy.testing.flat.outbox import Outbox
from daisy.testing.flat.scripts import Scripts
from daisy.testing.flat.senses import Senses
from daisy.testing.flat.space import Space
from daisy.testing.flat.strikes import Strikes
from daisy.testing.flat.trait_sets import TraitSets

TICK = 1 / 60
"""Seconds in a physics tick, as in a new Godot project."""

PATHS_PER_TICK, THOUGHTS_PER_TICK = 16, 128


class Engine:
    def __init__(self, space: Space, project: str, seed: int) -> None:
        self.space, self.outbox, self.simulation = space, Outbox(), Simulation()
        self.nodes: dict[int, FlatNode] = {}  # by id, freed ones too
        self.agents: dict[int, Agent] = {}  # by row, like the next
        self.npcs: dict[int, FlatNPC] = {}
        self.motion = Motion(self.outbox, space, self.npcs)
        self.doors = Doors(self.outbox, space, self.npcs)
        self.senses = Senses(self.outbox, space, self.agents)
        self.strikes = Strikes(self.outbox, space, self.senses, self.agents, seed)
        self.attacks = Attacks(self.outbox, self.strikes, self.npcs)
        self.trait_sets = TraitSets(self.outbox)
        self.scripts = Scripts(self.outbox, self.simulation.host, self.nodes, self.motion, seed)
        self.objects = Objects(self.outbox, space, self.npcs)
        host, errors = self.simulation.host, self.scripts.errors
        self.game_senses = GameSenses(self.outbox, host, self.agents, errors)
        self.outbox.messages.append(["setup", project, THOUGHTS_PER_TICK])
        self._rows = self._ticks = self._sent_rows = self._sent_tick = 0
        self._reply: Reply | None = None
        self._rest = 0.0
        self._observer = Observer()

    def add(self, node: FlatNode) -> None:
        if isinstance(node, Agent):
            if self._rows >= PAGE:
                raise ValueError(f"A FlatWorld holds {PAGE} characters at most. Use daisy_scene.")
            node._row, self._rows = self._rows, self._rows + 1
            self.agents[node._row] = node
        if isinstance(node, Scripted):
            node._recall = lambda: self._knowledge_of(node)
        if isinstance(node, FlatNPC):
            self.npcs[node._row] = node
            node._interrupt = lambda: self.attacks.interrupt(node)
            node._explain = lambda about: self._explain(node, about)
        if isinstance(node, FlatCommander):
            node._squad = lambda: [
                npc for npc in self.npcs.values() if npc.commander is node and not npc.is_freed
            ]
        self.nodes[node._id], node._is_added = node, True
        node._note_change()

    def tick(self) -> None:
        reply, self._reply = self._reply, None
        if reply:
            for system in (self.motion, self.doors, self.senses, self.attacks, self.scripts):
                system.apply(reply)
            self.objects.apply(reply)
            self.game_senses.apply(reply)
        self._ticks += 1
        self.outbox.time = self._ticks * TICK
        for agent in self.agents.values():
            if isinstance(agent, Character):
                self.motion.advance(agent, TICK)
            if isinstance(agent, FlatNPC) and self.outbox.time >= agent._wakes_at:
                agent.revive()
        self.doors.advance(TICK)
        self.attacks.advance()
        self.strikes.advance(TICK)
        self.scripts.animators.advance()
        self.scripts.background._advance()
        self.scripts.leaves.advance(self.scripts.binding_of)
        if reply:
            self.motion.answer_queries(reply)
            self.senses.answer_queries(reply)
        self._report()
        elapsed = (self._ticks - self._sent_tick) * TICK
        if (
            self.outbox.rows
            or self.outbox.messages
            or self.doors.news
            or elapsed >= self._rest - 1e-4
        ):
            self._exchange(elapsed)

    def _knowledge_of(self, node: Scripted) -> list[Knowledge]:
        if node.is_freed or node._row not in self.simulation.host.states:
            return []
        known = knowledge_view.all_knowledge_of(self.simulation.host, node._row)
        return [self.scripts.to_game(entry) for entry in known]

    def _explain(self, npc: FlatNPC, about: FlatNode | str | None = None) -> str:
        """Explains its order, or whether it notices a node, or what it perceives by a sense."""
        if npc.is_freed or npc._row >= self._sent_rows:
            return f"{npc.name} is not in play. It has been freed, or no time has passed for it."
        host, observer = self.simulation.host, self._observer
        observer.directory.names = {key: (node.name, "") for key, node in self.nodes.items()}
        observer.directory.kinds = host.scene.names["kinds"]
        observer.directory.factions = host.scene.names["factions"]
        if isinstance(about, str):
            return why.sensing(host, observer, npc._row, about)
        if isinstance(about, Character):
            return why.noticing(host, observer, npc._row, about._row)
        if about is not None:
            lines = why.by_other_senses(host, observer, npc._row, about._id)
            return "\n  ".join(lines) or f"{about.name} is nothing that can be noticed."
        return why.order(host, observer, npc._row)

    def _report(self) -> None:
        if self.outbox.changed:
            self._report_changes()
        for npc in self.npcs.values():
            if npc._has_new_order:
                self.motion.report_order(npc)
                self.scripts.report_order(npc)
        self.trait_sets.report(self.agents.values())
        self.objects.report()
        self.game_senses.report()
        self.motion.report_poses()
        self.attacks.report(is_round=self.senses.report_round(TICK))

    def _report_changes(self) -> None:
        changed = list(self.outbox.changed)
        for node in changed:
            self.scripts.describe(node)
            if node.is_freed and isinstance(node, Agent) and self.agents.pop(node._row, None):
                self.npcs.pop(node._row, None)
                self.outbox.add("gone", row=node._row)
                changed += [npc for npc in self.npcs.values() if npc.commander is node]
        agents = [each for each in dict.fromkeys(changed) if isinstance(each, Agent)]
        agents = [each for each in agents if not each.is_freed]
        for agent in sorted(agents, key=lambda each: isinstance(each, FlatNPC)):
            self.senses.report_traits(agent)
            if isinstance(agent, FlatNPC):
                self.motion.report_settings(agent)
            if isinstance(agent, Scripted):
                self.scripts.report_changes(agent)
        self.scripts.report_events([each for each in agents if isinstance(each, Scripted)])
        self.outbox.changed.clear()

    def _exchange(self, seconds: float) -> None:
        outbox = self.outbox
        frame = Frame(seconds, self._rows, PATHS_PER_TICK, False, self.space.revision, self._ticks)
        for name, rows in outbox.rows.items():
            tables.put(frame, name, rows)
        self.doors.add_to(frame)
        self.objects.add_to(frame)
        self.scripts.report_names()
        self.trait_sets.add_to(frame)
        if outbox.messages:
            frame.messages = Messages.holding(outbox.messages)
        outbox.rows.clear()
        outbox.messages = []
        self._reply, self._sent_tick = self.simulation.step(frame), self._ticks
        self._rest, self._sent_rows = self._reply.rest, self._rows
        self._observer.watch(self.simulation.host, frame, self._reply)
