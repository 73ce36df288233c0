from daisy import (
    SceneNode,
    dismiss,
    export,
    heard,
    interact,
    invert,
    is_aware,
    say,
    selector,
    sequence,
    sound,
    steps,
)
from daisy.roles import Guard


class HungryGuard(Guard):
    """A guard who goes to eat when the bell rings."""

    table: SceneNode | None = export(doc="Where the guards eat.")

    eat = sequence(
        invert(is_aware("alert")),
        steps(
            heard("bell"),
            say("Dinner!"),
            interact(table, duration=4, pace="run"),
            dismiss(sound("bell")),
        ),
    ).named("Eat")

    behaviour = selector(eat, Guard.behaviour)
