"""`daisy replay`: runs a recording again, and compares every reply."""

import bdb
import pdb
import sys
from pathlib import Path
from typing import Any

from daisy import __version__
from daisy.debug import recording_format
from daisy.playback import RecordingError, branch_names, differences, sources
from daisy.playback.player import Player
from daisy.playback.recording import Part, Recording, Step
from daisy.playback.sources import Sources
from daisy.protocol import wire


def run(
    recording: Recording, project: Path | None, as_recorded: bool, stop_at: float | None
) -> int:
    """Replays a recording, and returns 1 if a reply differs.

    With `stop_at`, pdb opens before the first frame from that time, and wherever a script fails.
    """
    code = Sources(str(project or ""))
    if not as_recorded:
        code, gone = sources.as_they_are(recording, project)
        for path in code.edits:
            print(f"{path} has changed since, and runs as it is now.")
        if gone:
            raise RecordingError(
                f"Not found: {', '.join(gone)}. Name the game with --project, "
                "or run the recorded scripts with --as-recorded."
            )
    replay = _Replay(recording, code, stop_at)
    try:
        for part in recording.parts:
            if not replay.play(part):
                return 1
    except bdb.BdbQuit:
        return 0
    if replay.restless:
        print(f"{_when(replay.restless)}: a timer runs out at another time. Nothing else differs.")
        return 1
    span = f"from {recording.begins:.2f} s to {recording.ends:.2f} s"
    print(f"All {replay.compared:,} replies {span} are identical.")
    return 0


class _Replay:
    def __init__(self, recording: Recording, code: Sources, stop_at: float | None) -> None:
        self.compared = 0
        self.restless: Step | None = None  # the first reply whose `rest` differs
        self._recording, self._code, self._stop_at = recording, code, stop_at
        self._is_debugged = stop_at is not None

    def play(self, part: Part) -> bool:
        player = Player.at_start(part.start, self._code)
        player.host.execution.on_fault = _examine if self._is_debugged else None
        for step, body, recorded in self._recording.read(part):
            if recorded is None and not self._is_debugged:
                continue  # it may be what hung or crashed the server
            if self._stop_at is not None and step.time >= self._stop_at:
                self._stop_at = None
                _pause(step, player)
            reply = recording_format.digest(wire.encode_reply(player.step(body, recorded)))
            if recorded and not self._matches(part, step, player, recorded, reply):
                return False
        return True

    def _matches(
        self, part: Part, step: Step, player: Player, old: dict[str, Any], new: dict[str, Any]
    ) -> bool:
        self.compared += 1
        if old["rest_usec"] != new["rest_usec"]:
            self.restless = self.restless or step
        old = branch_names.modernised(player.host, old, new)
        found = differences.between(part.start["layout"], old, new)
        if found is None:
            return True
        directory = player.observer.directory
        name, path = directory.names.get(directory.subjects.get(found.row, 0), ("", ""))
        who = f", for {name} ({path})" * bool(name)
        print(f"{_when(step)}: the first difference{who}.")
        print(f"  recorded: {found.then}\n  now:      {found.now}")
        if part.start["daisy"] != __version__:
            print(f"It was recorded by Daisy {part.start['daisy']}, and this is {__version__}.")
        elif not self._code.edits:
            print(
                "No script has changed. Look for one that reads a clock, a file or `random`, "
                "or keeps state outside its state() fields."
            )
        return False


def _when(step: Step) -> str:
    return f"Tick {step.tick}, at {step.time:.2f} s"


def _pause(step: Step, player: Player) -> None:
    npcs = {npc.name: npc for npc in player.host.npcs.values()}  # noqa: F841
    print(f"{_when(step)}. Set a breakpoint with `b FILE:LINE`, and go on with `c`.")
    print("`npcs` has the scripts by name.")
    pdb.Pdb().set_trace(sys._getframe())


def _examine(error: BaseException) -> None:
    if isinstance(error, bdb.BdbQuit):
        raise error
    print(f"A script has failed. {type(error).__name__}: {error}")
    pdb.post_mortem(error.__traceback__)
