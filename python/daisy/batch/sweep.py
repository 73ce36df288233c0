"""`daisy sweep`: a scene over settings and seeds. Each run is written down as soon as it ends."""

import itertools
import json
import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm

from daisy.batch import game_archive, settings, tables, workers
from daisy.batch.outcomes import Job, Outcome
from daisy.batch.tables import Cell
from daisy.tools.godot import SetupError

VERSION = 1
MOST_RUNS = 1_000_000

HOPELESS = 3
"""Failures at which a sweep stops, if no run has worked."""


@dataclass(frozen=True)
class Sweep:
    project: Path
    scene: str
    values: dict[str, list[Any]]
    seeds: int
    seconds: float
    outcome: str
    measure: str
    out: Path


def run(sweep: Sweep, at_once: int, scheduler: str) -> int:
    """Returns 1 if a run failed. The same command then tries those again."""
    grid = _grid(sweep)
    fingerprint = game_archive.fingerprint(sweep.project)
    terms = {"scene": sweep.scene, "seconds": sweep.seconds, "outcome": sweep.outcome}
    done = _resume(sweep, {"version": VERSION, **terms, "game": fingerprint})
    jobs = [job for cell in grid for job in cell]
    left = [job for job in jobs if job.key not in done]
    if len(left) < len(jobs):
        print(f"{len(jobs) - len(left)} of {len(jobs)} runs are in {sweep.out} already.")
    results = workers.locally(left, sweep.project, at_once)
    if scheduler:
        results = workers.on_cluster(left, sweep.project, scheduler, fingerprint)
    failures = _collect(sweep, results, done, (len(jobs) - len(left), len(jobs))) if left else []
    for job, error in failures[:10]:
        said = [f"{name} = {settings.show(value)}" for name, value in job.chosen.items()]
        print(f"Failed with {', '.join([*said, f'seed {job.seed}'])}: {error}", file=sys.stderr)
    if any(job.key in done for job in jobs):
        cells = [Cell(c[0].chosen, [done[job.key] for job in c if job.key in done]) for c in grid]
        _present(sweep, cells)
    if failures:
        print(f"{len(failures)} failed. Once the cause is fixed, run it again.", file=sys.stderr)
    return int(bool(failures))


def _grid(sweep: Sweep) -> list[list[Job]]:
    outcome, count = Outcome.read(sweep.outcome), sweep.seeds
    for values in sweep.values.values():
        count *= len(values)
    if count > MOST_RUNS:
        raise SetupError(
            f"That is {count:,} runs, and the most is {MOST_RUNS:,}. Try fewer values."
        )
    combinations = itertools.product(*sweep.values.values())
    return [
        [Job(sweep.scene, sweep.seconds, outcome, chosen, seed) for seed in range(sweep.seeds)]
        for chosen in (dict(zip(sweep.values, each, strict=True)) for each in combinations)
    ]


def _resume(sweep: Sweep, terms: dict[str, Any]) -> dict[str, list[float]]:
    """The runs that the folder has, by key. Begins its journal if there is none."""
    journal = sweep.out / game_archive.JOURNAL
    lines = journal.read_bytes().splitlines() if journal.is_file() else []
    entries = []
    for line in lines:
        with suppress(ValueError):  # one that was cut off
            entries.append(json.loads(line))
    done = {each["key"]: each["times"] for each in entries[1:] if _is_run(each)}
    if not done:
        if not journal.exists() and sweep.out.exists() and any(sweep.out.iterdir()):
            raise SetupError(f"{sweep.out} holds other files. Give --out a new or empty folder.")
        sweep.out.mkdir(parents=True, exist_ok=True)
        (sweep.out / ".gdignore").touch()  # or Godot would import the table as translations
        journal.write_text(json.dumps(terms), "utf-8")
    elif entries[0] != terms:
        old = entries[0] if isinstance(entries[0], dict) else {}
        name = next((name for name in terms if old.get(name) != terms[name]), "version")
        what = f"with {name} {old.get(name)}"
        if name == "game":
            what = "from before the game's files changed"
        raise SetupError(f"{sweep.out} has runs {what}. Give --out a new folder, or delete it.")
    return done


def _is_run(entry: Any) -> bool:
    return isinstance(entry, dict) and "key" in entry and isinstance(entry.get("times"), list)


def _collect(
    sweep: Sweep, results: workers.Results, done: dict[str, list[float]], counts: tuple[int, int]
) -> list[tuple[Job, str]]:
    failures, others = [], set()
    with (
        closing(results),
        (sweep.out / game_archive.JOURNAL).open("a", encoding="utf-8") as journal,
        tqdm(initial=counts[0], total=counts[1], unit="run") as bar,
    ):
        for job, result in results:
            bar.update()
            if "error" in result:
                failures.append((job, result["error"]))
                if not done and len(failures) == HOPELESS:
                    break
            else:
                done[job.key] = result["times"]
                others.update(result["others"])
                journal.write("\n" + json.dumps({"key": job.key, "times": result["times"]}))
                journal.flush()
    if others and not any(done.values()):
        print(f"No run had {sweep.outcome}. The signal came with: {', '.join(sorted(others))}.")
    return failures


def _present(sweep: Sweep, cells: list[Cell]) -> None:
    rows = tables.rows(cells)
    (sweep.out / "table.csv").write_bytes(tables.spreadsheet(cells))
    (sweep.out / "plot.svg").write_text(tables.plot(cells, sweep.outcome, sweep.measure), "utf-8")
    print(f"{sweep.outcome}\n{tables.text(rows)}")
    print(f"Wrote {sweep.out / 'table.csv'} and {sweep.out / 'plot.svg'}.")
