"""Parses the command line."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from daisy import __version__
from daisy.cli import doctor, init, tools
from daisy.tools.godot import SetupError, locate


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="daisy", description="NPC AI for Godot 4.")
    parser.add_argument("--version", action="version", version=f"daisy {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in (
        ("init", "add the addon to a Godot project, or update it, and switch it on"),
        ("doctor", "say what is wrong with a project's set-up, by running its copy of Daisy"),
    ):
        commands.add_parser(name, help=summary, description=summary).add_argument(
            "project",
            metavar="GAME_DIR",
            type=Path,
            nargs="?",
            default=Path(),
            help="the folder that holds project.godot (default: this one)",
        )
    summary = "find mistakes in behaviour files and Python scripts"
    checking = commands.add_parser("check", help=summary, description=summary)
    checking.add_argument(
        "paths", metavar="PATH", type=Path, nargs="*", default=[Path()], help="files or folders"
    )
    base = checking.add_mutually_exclusive_group()
    base.add_argument("--script", type=Path, help="the script that the behaviour files go with")
    base.add_argument(
        "--role",
        choices=("guard", "wildlife", "soldier", "companion", "villager", "strategist", "creature"),
        default="",
        help="or the role",
    )
    tools.add_commands(commands)
    commands.add_parser("godot", help="print the path of Godot 4.6, installing it if need be")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = make_parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows takes one code page only
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(options)
        print(end="", flush=True)  # a closed pipe has to show here, and not at exit
        return status
    except SetupError as error:
        print(f"daisy: {error}", file=sys.stderr)
    except OSError as error:
        if _is_closed_pipe(error):  # a reader such as `head` has had enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        else:
            print(f"daisy: {error}. Put that right and run the command again.", file=sys.stderr)
    return 1


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument."""
    is_invalid = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return is_invalid or isinstance(error, BrokenPipeError)


def _run(options: argparse.Namespace) -> int:
    if options.command == "godot":
        print(locate.ensure_godot())
        return 0
    if options.command in tools.SUMMARIES:
        return tools.carry_out(options)
    if options.command == "check":
        from daisy.cli import check  # it needs numpy, and `doctor` has to run without

        return check.run(options.paths, options.role, options.script)
    project: Path = options.project.expanduser().absolute()
    if project.name == "project.godot":
        project = project.parent
    return init.run(project) if options.command == "init" else doctor.run(project)
