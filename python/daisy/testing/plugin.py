"""The pytest plugin. Installing Daisy registers it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pytest

from daisy.testing import SceneRun, run_scene
from daisy.tools.godot import SetupError
from daisy.tools.godot.locate import ensure_godot


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("daisy_project", "the folder of project.godot, relative to pytest's root")


@pytest.fixture(scope="session")
def daisy_godot() -> Path:
    """The Godot binary, installed if there is none."""
    try:
        return ensure_godot()
    except SetupError as error:
        pytest.fail(str(error), pytrace=False)


@pytest.fixture
def daisy_scene(request: pytest.FixtureRequest, daisy_godot: Path) -> Callable[..., SceneRun]:
    """Runs a scene in headless Godot: `daisy_scene("res://level.tscn", seed=1, seconds=20)`."""
    chosen = request.config.getini("daisy_project")
    folders = [request.config.rootpath / chosen] if chosen else list(request.path.parents)
    project = next((each for each in folders if (each / "project.godot").is_file()), folders[0])
    return partial(run_scene, project=project, godot=daisy_godot)
