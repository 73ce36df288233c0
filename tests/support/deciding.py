"""Running behaviours without Godot."""

from daisy import FAILURE, RUNNING, SUCCESS, Action, Behaviour, Runner, Vector3

STATUSES = {"S": SUCCESS, "F": FAILURE, "R": RUNNING}


class Actor:
    def __init__(self, **board):
        self.blackboard, self.log, self.position = board, [], Vector3()

    def locate(self, place):
        return place


class Act(Action):
    """Each run gives the statuses in `script`, one a tick, and keeps to the last."""

    def __init__(self, name, script="R"):
        self.name, self.script = name, script

    def enter(self, npc, memo):
        memo["ticks"] = 0
        npc.log.append(f"+{self.name}")

    def tick(self, npc, memo):
        memo["ticks"] += 1
        return STATUSES[self.script[min(memo["ticks"], len(self.script)) - 1]]

    def exit(self, npc, memo, status):
        npc.log.append(f"-{self.name}:{status.value[0]}")


def flag(key):
    def read(npc):
        return npc.blackboard.get(key)

    read.__name__ = key
    return read


class Run(Runner):
    def __init__(self, root, **board):
        super().__init__(Behaviour(root), Actor(**board))

    def at(self, time, *events, **board):
        """Ticks, and returns what was entered and left."""
        self.actor.blackboard.update(board)
        self.actor.log.clear()
        self.events += events
        self.status = self.tick(time)
        return " ".join(self.actor.log)
