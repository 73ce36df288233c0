from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# project.godot overrides the physics engine for this feature tag.
ENGINES = {"jolt": {}, "godot_physics": {"GODOT_EDITOR_CUSTOM_FEATURES": "godot_physics"}}


def notes(run, what):
    """The values that a case passed to `note(what, value)`."""
    return [event.args[1] for event in run.of("noted") if event.args[0] == what]
