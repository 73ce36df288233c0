"""One run of the benchmark's scene, and what it cost."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from daisy.testing import run_scene

SCENE = "res://scenes/bench/bench.tscn"
TICK_RATE = 60
SAMPLE_TICKS = 10


@dataclass(frozen=True)
class Costs:
    """Milliseconds, one per tick."""

    whole: NDArray[np.float64]
    main: NDArray[np.float64]
    python: NDArray[np.float64]
    worker: NDArray[np.float64]

    @classmethod
    def from_samples(cls, samples: list[list[int]]) -> "Costs":
        whole, slept, python, worker = np.array(samples).T / 1000
        return cls(whole, whole - slept, python, worker)

    @property
    def in_all(self) -> NDArray[np.float64]:
        return self.main + self.python + self.worker


@dataclass(frozen=True)
class Side:
    steady: Costs
    ordering: Costs
    figures: dict[str, Any]


def pooled(runs: list[dict[str, Any]]) -> Side:
    """Pools the rounds' ticks and takes their median freeze. The work done repeats exactly."""
    steady = Costs.from_samples([tick for run in runs for tick in run["ticks"]])
    orderings = [Costs.from_samples(run["ordering"]) for run in runs]
    orderings.sort(key=lambda costs: costs.whole.max())
    return Side(steady, orderings[len(runs) // 2], runs[-1])


@dataclass(frozen=True)
class Bench:
    godot: Path
    project: Path

    def measure(self, ticks: int, rays: int | None = None, **properties: Any) -> dict[str, Any]:
        """`properties` are those of the scene's root, and `rays` replaces the usual budget."""
        return self.play(
            SCENE,
            settings={"daisy/rays_per_tick": rays} if rays else {},
            properties={"warming_ticks": ticks // 2, "measuring_ticks": ticks, **properties},
        )

    def play(self, scene: str, **options: Any) -> dict[str, Any]:
        """Runs a scene until it emits `measured`. The options are those of `run_scene`."""
        run = run_scene(
            scene,
            project=self.project,
            godot=self.godot,
            seconds=3600,
            timeout=3600,
            until_idle=False,
            record_npcs=False,
            **options,
        )
        return dict(run.of("measured")[0].args[0])

    def play_seeds(self, scene: str, seeds: int, **properties: Any) -> list[dict[str, Any]]:
        """For runs in which nothing is timed, as they share the machine."""

        def play(seed: int) -> dict[str, Any]:
            return self.play(scene, seed=seed, properties=properties)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(play, range(seeds)))


def print_result(label: str, value: float, limit: float | None = None) -> None:
    verdict = ""
    if limit is not None:
        verdict = f"  target {limit:g}: {'met' if value <= limit else 'MISSED'}"
    print(f"  {label:36}{value:9.3f}{verdict}")
