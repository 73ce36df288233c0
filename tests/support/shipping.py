"""Running Godot and Python as a user would, with nothing of this test run in the environment."""

import os
import subprocess

PLUGIN = '[plugin]\nname="t"\ndescription=""\nauthor=""\nversion="1"\nscript="plugin.gd"\n'


def attempt(*command, env=None, **options):
    """Returns the exit code and all that was printed. `env` replaces the whole environment."""
    usual = {k: v for k, v in os.environ.items() if not k.startswith(("DAISY_", "PYTEST_"))}
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        env=usual if env is None else env,
        **{"timeout": 400, **options},
    )
    return done.returncode, done.stdout


def run(*command, **options):
    code, printed = attempt(*command, **options)
    assert code == 0, printed
    return printed
