import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from support.programs import python_with
from support.running import ROOT

# Otherwise each import of numpy, in a worker or in what it starts, sets a thread spinning per core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_configure(config):
    config.addinivalue_line("markers", "bench: runs a part of the benchmark in Godot")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run only the tests that need no Godot")
    parser.addoption("--shard", default="0/1", help="I/N: run every Nth test, from the Ith")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Not allowed here. {report.longrepr[-1]}"
    return report


def pytest_collection_finish():
    gc.freeze()  # so that no later garbage collection walks through all that was imported


def needs_godot(item):
    return "daisy_godot" in item.fixturenames


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=list(filter(needs_godot, items)))
        items[:] = [item for item in items if not needs_godot(item)]
    first, step = map(int, config.getoption("shard").split("/"))
    items[:] = [
        item for item in items if sys.platform == "linux" or not item.get_closest_marker("linux")
    ][first::step]
    # The slowest go first, so that no worker is left alone with them at the end.
    slow = (
        "test_500_villagers",
        "shipping",
        "test_random_levels",
        "test_tools",
        "test_installing",
        "test_behaviour_editor",
        "test_editor_tools",
        "test_batch",
        "test_simulation",
        "test_against_the_obvious",
        "test_nesting",
    )
    items.sort(key=lambda item: not any(name in item.nodeid for name in slow))


@pytest.fixture(scope="session")
def daisy_godot(daisy_godot):
    """The plugin's Godot, by way of a script that starts it faster."""
    os.environ.setdefault("REAL_GODOT", str(daisy_godot))
    return ROOT / "tests/support/textless_godot.sh" if os.name == "posix" else daisy_godot


@pytest.fixture(scope="session")
def real_godot(daisy_godot):
    """Godot as a user starts it. With `daisy_godot`, the editor warns about locales."""
    return Path(os.environ["REAL_GODOT"])


@pytest.fixture(autouse=True)
def no_godot_unless_asked_for(request, monkeypatch):
    """A test that starts Godot without `daisy_godot` fails, as `--quick` could not leave it out."""
    if needs_godot(request.node):
        monkeypatch.setenv("GODOT", str(request.getfixturevalue("daisy_godot")))
    else:
        suffix = "cmd" if os.name == "nt" else "sh"
        monkeypatch.setenv("GODOT", str(ROOT / f"tests/support/no_godot.{suffix}"))


@pytest.fixture
def play(daisy_scene):
    """`daisy_scene`, but a warning fails the test too unless it is allowed."""

    def run(scene, **options):
        result = daisy_scene(f"res://{scene}", **options)
        assert options.get("allow") or result.warnings == [], result.output
        return result

    return run


@pytest.fixture
def play_case(play):
    """Runs one function of a file in tests/godot/cases."""

    def run(file, function, seconds=120, **options):
        result = play(
            "tests/godot/stage.tscn",
            properties={"cases": f"{file}:{function}"},
            until_idle=False,
            seconds=seconds,
            **options,
        )
        assert not result.reached_time_limit, result.events[-5:]
        assert result.of("passed")[0].args[0] > 0, "the case checked nothing"
        return result

    return run


@pytest.fixture
def stand_in(tmp_path):
    """The environment in which Godot starts a misbehaving server: see stand_in_server.py."""

    def make(fault):
        script = Path(ROOT, "tests/support/stand_in_server.py")
        launcher = python_with(tmp_path / "python", "-u", script, fault, tmp_path)
        return {"DAISY_PYTHON": str(launcher)}

    return make
