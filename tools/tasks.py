"""The tasks of `run.py`."""

import argparse
import json
import os
import secrets
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from daisy.testing import SceneFailed, run_scene
from daisy.tools import generator
from daisy.tools.generator.gdscript import GeneratorError
from daisy.tools.godot import SetupError
from daisy.tools.godot.importing import import_if_stale
from daisy.tools.godot.locate import ensure_godot
from tools import archive, bench, circles, pin_pythons, reference, seam, soak, wine
from tools.manual import links, site
from tools.pictures import command as pictures

ROOT = Path(__file__).resolve().parent.parent
MENU = "res://scenes/menu/menu.tscn"
DEMOS = {each["name"]: each for each in json.loads((ROOT / "scenes/menu/demos.json").read_bytes())}
"""The menu's list of demos. `scenes/menu/menu.gd` describes an entry."""


def demo(godot: Path, arguments: list[str]) -> int:
    has_screen = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    is_named = bool(arguments) and not arguments[0].startswith("-")
    name, arguments = (arguments[0], arguments[1:]) if is_named else ("stealth", arguments)
    if name not in DEMOS:
        raise SetupError(f"There is no demo '{name}'. Choose one of {', '.join(DEMOS)}.")
    if has_screen and "--headless" not in arguments:
        if is_named:  # The menu starts the demo, so that Esc leads back to it.
            arguments = [*arguments, *([] if "--" in arguments else ["--"]), f"--demo={name}"]
        return subprocess.call([godot, "--path", ROOT, MENU, *arguments])
    scene, seconds = DEMOS[name]["scene"], DEMOS[name]["seconds"]
    print("There is no window, so the demo plays itself.\n")
    run = run_scene(
        scene, project=ROOT, godot=godot, seconds=seconds, until_idle=False, record_npcs=False
    )
    for event in run.of("narrated"):
        print(f"{event.time:5.1f} s  {event.args[0]}")
    return 0


def test(godot: Path | None, arguments: list[str]) -> int:
    """`godot` is None for `--quick`, an option that `tests/conftest.py` adds to pytest."""
    if "--wine" in arguments:
        return wine.run_tests(ROOT, ["--quick" if each == "--wine" else each for each in arguments])
    workers = str((os.cpu_count() or 1) + 1)  # the spare one runs while a test waits in real time
    command = [sys.executable, "-m", "pytest", "-n", workers, "--dist", "loadgroup"]
    command += ["-m", "not bench", *arguments]  # a later -m takes the place of this one
    return subprocess.call(command, env={**os.environ, "GODOT": str(godot)} if godot else None)


def fuzz(godot: Path, arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="run.py fuzz")
    parser.add_argument("--cases", type=int, default=20_000, help="for each reader")
    parser.add_argument("--seed", default=secrets.token_hex(4))
    options = parser.parse_args(arguments)
    print(f"Seed {options.seed}", flush=True)
    os.environ.update(DAISY_FUZZ_CASES=str(options.cases), DAISY_FUZZ_SEED=options.seed)
    return test(godot, ["tests/test_fuzzing.py"])


def lint() -> int:
    scripts = ["addons", "daisy_examples", "scenes", "tests", "tools"]
    commands = [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["gdtoolkit.linter", *scripts],
        ["gdtoolkit.formatter", "--check", *scripts],
    ]
    commands = [[sys.executable, "-m", *command] for command in commands]
    # import-linter cannot be run as a module.
    commands.append([str(Path(sys.executable).with_name("lint-imports")), "--no-logo"])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        codes = list(pool.map(subprocess.call, commands))
    problems = circles.problems() + seam.problems(ROOT) + links.problems(ROOT)
    return max(*codes, generate(is_check=True), _report(problems))


def generate(is_check: bool = False) -> int:
    try:
        for path in () if is_check else generator.generate(ROOT):
            print(f"Wrote {path.as_posix()}")
        problems = generator.problems(ROOT) + generate_reference(is_check)
    except (GeneratorError, SetupError) as error:
        problems = [str(error)]
    return _report(problems)


def generate_reference(is_check: bool) -> list[str]:
    """Returns the reference's problems. Godot reads the addon, so generate its scripts first."""
    godot = ensure_godot()
    import_if_stale(godot, ROOT)
    pages = reference.build(godot, ROOT)
    for path in () if is_check else reference.write(ROOT, pages):
        print(f"Wrote {path.as_posix()}")
    return reference.problems(ROOT, pages)


def _report(problems: list[str]) -> int:
    for problem in problems:
        print(problem, file=sys.stderr)
    return int(bool(problems))


def main(task: str, arguments: list[str]) -> int:
    if task == "lint":
        return lint()
    if task == "generate":
        return generate()
    if task == "pin":
        pin_pythons.write(ROOT)
        return 0
    try:
        if task == "docs":
            return site.main(ROOT, arguments)
        if task == "archive":
            manual = site.build(ROOT / "docs", ROOT / site.FOLDER).parent
            print(archive.build(ROOT / "dist", manual))
            return 0
        if task == "test" and {"--quick", "--wine"}.intersection(arguments):
            return test(None, arguments)
        godot = ensure_godot()
        import_if_stale(godot, ROOT)
        if task == "pictures":
            return pictures.main(godot, ROOT, arguments)
        if task in ("bench", "soak"):
            return (bench.main if task == "bench" else soak.main)(godot, ROOT, arguments)
        return {"demo": demo, "test": test, "fuzz": fuzz}[task](godot, arguments)
    except (SetupError, SceneFailed) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
