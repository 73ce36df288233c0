"""`daisy why`: what the debugger would have said of one NPC at one moment of a recording."""

from pathlib import Path

from daisy import __version__
from daisy.debug import pixels, views, why, wording
from daisy.debug.explanation import Explanation
from daisy.playback import RecordingError, story
from daisy.playback.recording import Recording
from daisy.playback.scrubbing import MEMORY, Scrubber
from daisy.playback.sources import Sources
from daisy.protocol.enums import Role


def run(path: Path, project: Path | None, name: str, time: float, about: str) -> int:
    """Reads only the stretch before that time, unless an error has to speak of the whole."""
    try:
        recording = Recording(path, time - MEMORY, time)
        npc, other = _find(recording, name, time, about)
        is_found = all(each.arrives <= time < each.leaves for each in filter(None, (npc, other)))
    except RecordingError:
        is_found = False
    if not is_found:
        recording = Recording(path)
    if recording.is_cut:
        print(recording.describe_cut())
    if not is_found:
        npc, other = _find(recording, name, time, about)
    # A busy scene is slow to replay, but its last seconds hold as many sounds as an answer lists.
    for looks_back in (True,) if other else (False, True):
        scrubber = Scrubber(recording, Sources(str(project or "")), leaves_marks=False)
        player = scrubber.seek(time, looks_back=looks_back)
        if scrubber.has_all_sounds(time) or why.has_enough_sounds(player.observer):
            break
    rows = []
    for each in filter(None, (npc, other)):
        if (row := wording.row_of(player.host, each.subject)) is None:
            span = f"from {each.arrives:.2f} s to {min(each.leaves, recording.ends):.2f} s"
            raise RecordingError(f"{each.name} is not there at {time:g} s, only {span}.")
        rows.append(row)
    if other:
        print(pixels.add_to_text(player.host, why.noticing(player.host, player.observer, *rows)))
    else:
        portrait = views.portrait(player.host, player.observer, scrubber.tracer, rows[0])
        print(f"{npc.name} at {time:g} s, tick {scrubber.tick}: {portrait['summary']}")
        for title, lines in views.sections(player.host, player.observer, rows[0]).items():
            print(f"\n{Explanation(title, tuple(lines))}")
    if (version := recording.parts[0].start["daisy"]) != __version__:
        doing = [text for since, text in npc.activities if since <= time + 1e-6 and text]
        print(
            f"\nDaisy {version} recorded this, and the answer follows the rules of {__version__}."
            + (f" The last recorded activity was {doing[-1]}." if doing else "")
        )
    return 0


def _find(
    recording: Recording, name: str, time: float, about: str
) -> tuple[story.Character, story.Character | None]:
    check_time(recording, time)
    told = story.read(recording)
    npc, other = told.find(name, time), told.find(about, time) if about else None
    if npc.role != Role.NPC:
        raise RecordingError(f"{name} is no NPC. Ask an NPC about it, with --about {name}.")
    return npc, other


def check_time(recording: Recording, time: float) -> None:
    if not recording.begins - 0.1 <= time <= recording.ends + 0.1:
        raise RecordingError(
            f"{recording.path} runs from {recording.begins:.2f} s to {recording.ends:.2f} s. "
            "Give a time between those."
        )
