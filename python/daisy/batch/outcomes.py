"""What a sweep counts, and one run of it. This is what a worker process or machine executes."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from daisy.batch import settings
from daisy.protocol.enums import Awareness
from daisy.testing import SceneEvent, SceneFailed, run_scene
from daisy.tools.godot import SetupError


@dataclass(frozen=True)
class Outcome:
    signal: str
    detail: str = ""
    npc: str = ""

    @classmethod
    def read(cls, text: str) -> "Outcome":
        found = re.fullmatch(r"(\w+)(?::([^@]+))?(?:@(.+))?", text.strip())
        if not found:
            raise SetupError(
                f"--outcome {text} is not SIGNAL, SIGNAL:DETAIL or SIGNAL:DETAIL@NPC, "
                "as in announced:caught."
            )
        return cls(*found.groups(""))

    def fits(self, event: SceneEvent) -> bool:
        return not self.detail or self.detail in _details(event)


@dataclass(frozen=True)
class Job:
    scene: str
    seconds: float
    outcome: Outcome
    chosen: dict[str, Any]
    seed: int

    @property
    def key(self) -> str:
        return json.dumps([self.chosen, self.seed], sort_keys=True)


def perform(job: Job, project: Path) -> dict[str, Any]:
    """The times at which the outcome came, or else an `error`."""
    try:
        run = run_scene(
            job.scene,
            project=project,
            seed=job.seed,
            seconds=job.seconds,
            until_idle=False,
            timeout=600 + 20 * job.seconds,
            **settings.split(job.chosen),
        )
        events = run.of(job.outcome.signal, job.outcome.npc or None)
    except (SceneFailed, SetupError, ValueError) as error:
        return {"error": str(error).partition("\n")[0]}
    if mistakes := settings.mistakes_in(run.warnings):
        return {"error": mistakes[0].partition("\n")[0]}
    times = [round(each.time, 4) for each in events if job.outcome.fits(each)]
    others = [] if times else sorted({detail for each in events for detail in _details(each)})
    return {"times": times, "others": others[:20]}


def _details(event: SceneEvent) -> list[str]:
    first = event.args[0] if event.args else ""
    details = [first, event.reason, event.order_kind, event.decision.get("choice")]
    details += [event.entry.get(name) for name in ("sense", "kind", "subject")]
    if event.kind == "activity_changed":
        details += first.split("/")
    elif event.kind == "awareness_changed" and first in range(len(Awareness)):
        details.append(Awareness(int(first)).name.lower())
    return [_spelt(each) for each in details if each not in (None, "")]


def _spelt(value: Any) -> str:
    return settings.show(int(value) if isinstance(value, float) and value.is_integer() else value)
