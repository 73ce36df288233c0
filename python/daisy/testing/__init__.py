"""Running scenes in headless Godot, for tests. The `daisy_scene` pytest fixture is built on it."""

from daisy.testing.results import SceneEvent, SceneFailed, SceneRun
from daisy.testing.runner import run_scene

__all__ = ["SceneEvent", "SceneFailed", "SceneRun", "run_scene"]
