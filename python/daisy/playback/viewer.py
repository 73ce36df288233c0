"""What the editor runs to scrub a recording. Each line in is a request, and gets one line out.

A request is a JSON list: a time, the list's filter, the chosen NPC's subject, and the version of
the chart that the editor has.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

from daisy.debug import views
from daisy.playback import RecordingError, story
from daisy.playback.recording import DAMAGE, Recording
from daisy.playback.scrubbing import Scrubber
from daisy.playback.sources import Sources

MOST_MARKS = 500


def main(file: str, project: str) -> int:
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # what scripts print was printed in the game
    sys.breakpointhook = lambda *_, **__: None
    try:
        recording = Recording(Path(file))
        told, scrubber = story.read(recording), Scrubber(recording, Sources(project))
        span = {"begins": recording.begins, "ends": recording.ends, "is_cut": recording.is_cut}
        print(json.dumps(span | {"floor": told.floor}), file=answers)
        for line in sys.stdin:
            time, words, chosen, *chart = json.loads(line, strict=False)
            player = scrubber.seek(time, subject := int(chosen or 0))
            view = views.view(player.host, player.observer, scrubber.tracer, words, subject, *chart)
            print(
                json.dumps(view | _timeline(told, subject) | {"tick": scrubber.tick}), file=answers
            )
    except RecordingError as error:
        print(json.dumps({"problem": str(error)}), file=answers)
    except DAMAGE as error:
        print(json.dumps({"problem": f"{file} cannot be played: {error!r}."}), file=answers)
    return 0


def _timeline(told: story.Story, subject: int) -> dict[str, Any]:
    """Returns the chosen NPC's timeline, or everybody's troubles if none is chosen."""
    chosen = told.characters.get(subject)
    moments = chosen.moments if chosen else []
    for each in () if chosen else told.characters.values():
        troubles = [m for m in each.moments if m.kind in ("stuck", "failure")]
        moments += [m._replace(text=f"{each.name}: {m.text}") for m in troubles]
    return {
        "spans": chosen.spans(told.ends)[-MOST_MARKS:] if chosen else [],
        "moments": [each[:3] for each in moments[-MOST_MARKS:]],
    }
