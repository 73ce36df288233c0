"""All four in one: a machine whose day is a utility choice between a plan and a tree."""

import daisy
from daisy import (
    Consideration,
    Goal,
    Option,
    SceneNode,
    State,
    Step,
    Transition,
    board,
    export,
    goap,
    heard,
    home,
    interact,
    inverse,
    invert,
    is_set,
    look_around,
    machine,
    move_to,
    sound,
    steps,
    utility,
    wait,
)


class Keeper(daisy.Commander):
    store: SceneNode = export(doc="Where the oil is.")
    lamp: SceneNode = export()

    light_the_lamp = goap(
        goals=[Goal("Light", {"is_lit": True})],
        steps=[
            Step("Fetch oil", interact(store), gives={"has_oil": True}),
            Step("Fill", interact(lamp, "fill", 1), {"is_lit": True}, needs={"has_oil": True}),
        ],
    )
    work = utility(
        Option("Tend", light_the_lamp, Consideration(is_set(board("is_lit")), inverse)),
        Option("Rest", steps(move_to(home), look_around), weight=0.3),
    )
    behaviour = machine(
        State("Work", work, Transition("Listen", when=heard(within=1))),
        State("Listen", wait(facing=sound), Transition("Work", when=invert(heard(within=2)))),
    )
