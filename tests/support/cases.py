"""Runs several functions of tests/godot/cases in one Godot."""

from daisy.testing import run_scene
from daisy.tools.godot import output
from support.running import ROOT


def run_batch(godot, names, limit, **options):
    """Maps each `file:function` that began to what Godot printed during it."""
    parts = run_scene(
        "res://tests/godot/stage.tscn",
        project=ROOT,
        godot=godot,
        properties={"cases": " ".join(names), "limit": limit},
        until_idle=False,
        record_npcs=False,
        seconds=1e6,
        timeout=600,
        allow=[""],
        **options,
    ).output.split("CASE ")
    assert not output.errors_in(parts[0]), parts[0]
    return dict(part.split("\n", 1) for part in parts[1:])
