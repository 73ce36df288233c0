"""What goes into a save comes out again. The types' own fields drive these tests, so a new field
fails them until it is saved, or listed here with the reason why it need not be."""

import dataclasses
import inspect
import typing
from enum import IntEnum

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

import daisy
from daisy import Decision, Knowledge, Order, Outcome, Runner, SceneNode, Stop, Vector3
from daisy.brain.order_kinds import KINDS
from daisy.persistence import knowledge_snapshots, parts, script_snapshots
from daisy.persistence.id_remapping import IdMap, Standing
from daisy.persistence.packing import Packer, Unpacker, unpack
from daisy.persistence.shapes import DamagedError, fits, shape_of
from daisy.protocol.columns import NEVER, Floats, columns_of, floats
from daisy.protocol.enums import Role
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import SenseSettings, TraitChanges, Traits
from daisy.protocol.script_tables import Messages
from daisy.scripting import snapshots, values
from daisy.scripting.orders import OPTIONS
from daisy.scripting.script_state import ScriptState
from daisy.simulation import Simulation
from daisy.world.senses import Perceivers, Senses

numbers = st.floats(0, 1e6)
vectors = st.builds(Vector3, numbers, numbers, numbers)
nodes = st.builds(SceneNode, st.integers(1, 1 << 62))
BY_TYPE = {
    bool: st.booleans(),
    int: st.integers(0, 1 << 40),
    float: numbers,
    str: st.text(),
    Vector3: vectors,
    SceneNode: nodes,
    type(None): st.none(),
}


def of_type(kind):
    if kind in BY_TYPE:
        return BY_TYPE[kind]
    if kind is typing.Any:  # a place
        return st.none() | vectors | nodes | of_type(Knowledge)
    arguments = typing.get_args(kind)
    if typing.get_origin(kind) is tuple:
        if arguments[-1] is ...:
            return st.lists(of_type(arguments[0]), max_size=2).map(tuple)
        return st.tuples(*map(of_type, arguments))
    if arguments:
        return st.one_of(*map(of_type, arguments))
    if issubclass(kind, IntEnum):
        return st.sampled_from(kind)
    hints = {name: of_type(each) for name, each in typing.get_type_hints(kind).items()}
    if kind is Order:
        hints["kind"] = st.sampled_from([each.name for each in KINDS.values()])
    return st.builds(kind, **hints)


ENUMS = [
    kind
    for kind in (getattr(daisy, name) for name in daisy.__all__)
    if inspect.isclass(kind) and issubclass(kind, IntEnum)
]
RECORDS = [kind for kind in values._ATOMS if kind not in BY_TYPE]
atoms = st.one_of(*BY_TYPE.values(), st.integers(), *map(of_type, ENUMS + RECORDS))
plain = st.recursive(
    atoms,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.lists(inner, max_size=3).map(tuple)
        | st.dictionaries(st.text() | st.integers() | vectors | nodes, inner, max_size=3)
    ),
    max_leaves=5,
)


def anatomy(value):
    """Equal only for values of the same types throughout. Orders compare by their fields."""
    if isinstance(value, Order):
        fields = [getattr(value, each.name) for each in dataclasses.fields(Order)]
        return Order, anatomy(fields), value.outcome, value.reason, value._number, value._giver
    if isinstance(value, dict):
        return dict, anatomy([list(pair) for pair in value.items()])
    if isinstance(value, list | tuple):
        return type(value), [anatomy(item) for item in value]
    return type(value), value


def through_a_save(value):
    return Unpacker(SceneNode, SceneNode).unpack(Packer().pack(value))


def through_a_snapshot(value):
    return values.Decoder(Simulation().host)(values.encode(value))


CODECS = pytest.mark.parametrize("codec", [through_a_save, through_a_snapshot])


def test_every_kind_of_record_is_tried():
    assert {Order, Knowledge, Stop, Decision} <= set(RECORDS) and len(ENUMS) >= 6


@CODECS
@pytest.mark.parametrize("kind", RECORDS + ENUMS, ids=lambda kind: kind.__name__)
@given(data=st.data())
def test_each_type_keeps_every_field(codec, kind, data):
    value = data.draw(of_type(kind))
    if kind is Order:
        vars(value).update(outcome=Outcome.STUCK, reason="blocked", _number=7, _giver=4)
    assert anatomy(codec(value)) == anatomy(value)


@CODECS
@given(plain)
def test_nested_values_keep_their_types(codec, value):
    assert anatomy(codec(value)) == anatomy(value)


SCRIPTS = {
    "chief.py": "import daisy\nclass Chief(daisy.Commander):\n    behaviour = daisy.idle()\n",
    "own.py": "import daisy\nclass Own(daisy.NPCEntity):\n    kept = daisy.state()\n",
}


def squad():
    """A Commander in row 0, and its NPC with a script of its own in row 1."""
    simulation, frame = Simulation(), Frame(0.1, 2)
    frame.sense_settings = SenseSettings.blank(1)
    frame.traits = TraitChanges.of(
        2, row=[0, 1], life=[1, 2], subject=[10, 11], role=[Role.COMMANDER, Role.NPC]
    )
    frame.messages = Messages.holding(
        [
            *(["source", path, text] for path, text in SCRIPTS.items()),
            ["commander", [0, 1, 10, "Chief", ["", "chief.py", ""]], 0],
            ["npc", [1, 2, 11, "Ann", ["", "own.py", ""]], 0, 0, values.encode([Vector3()] * 2)],
        ]
    )
    simulation.step(frame)
    return simulation.host


def restored(host, faults=None, packed=None):
    packed = packed or parts.dump(host, 0, Packer(), [] if faults is None else faults)
    parts.verify([packed])
    fresh = squad()
    id_map = IdMap.read(
        {"is_load": False, "rows": [0, 1], "standings": [], "subjects": {}, "names": {}},
        fresh.world.senses.perceivers,
    )
    id_map.standings[1] = Standing(5, 9, 9, [], [], [])
    parts.restore(fresh, [packed], id_map)
    return fresh


def given_order(number):
    def give(order):
        vars(order).update(_number=number, place=Vector3(1), facing=None, fire_at=Vector3(2))
        return order

    return of_type(Order).map(give)


NOT_SAVED = {
    "Godot tells each server": "row binding subject name sources settings interval commander home "
    "home_facing is_held arms tactics",
    "asked for or worked out again": "surveys on_duty",
    "it matters for a moment only": "reloaded_at head_slot",
    "worked out from the ledger and the behaviour": "aims sent activity squad",
    "no answer outlasts the server": "watch leaf_faults ally_look",
    "a script that has stopped begins afresh": "is_failed",
}
SAVED_STATE = {
    "values": st.fixed_dictionaries({"kept": plain}),
    "board": st.dictionaries(st.text(), plain, max_size=2),
    "timers": st.dictionaries(st.text(), numbers, max_size=2),
    "inbox": st.lists(st.text().map(lambda name: ["on_event", name]), max_size=2),
    "beat": st.integers(0, 999),
    "is_down": st.booleans(),
    "is_known_down": st.booleans(),
    "order": given_order(5),
    "carried": given_order(-9),
    "amendments": st.fixed_dictionaries({"duration": numbers}),
    "dismissed": st.dictionaries(st.integers(1, 99), numbers, max_size=2),
    "held_writes": st.lists(st.tuples(st.text(), plain, st.just({3: 1.5})).map(list), max_size=1),
    "spot": st.tuples(vectors, numbers).map(list),
    "settled": st.lists(vectors, max_size=2),
    "quiet_until": st.dictionaries(st.text(), numbers, max_size=2),
    "said_lines": st.dictionaries(st.text(), st.lists(st.integers(0, 9), max_size=2), max_size=2),
    "attention": st.none() | nodes,
    "attended_at": numbers,
    "meetings": st.lists(st.tuples(st.text(), nodes, numbers).map(list), max_size=2),
    "silences": st.dictionaries(st.text(), st.text(), max_size=2),
    "duties": st.dictionaries(
        st.text(), st.tuples(numbers, st.lists(vectors, max_size=2)).map(list), max_size=2
    ),
    "patrol_lead": st.tuples(st.integers(2, 9), st.floats(0, 1)).map(list),
    "searches": st.lists(
        st.fixed_dictionaries(
            dict.fromkeys(("centre", "heading", "start"), st.just(Vector3(1.0, 2.0, 3.0)))
            | dict.fromkeys(("clue_time", "heeded_time", "worked_at", "speed"), st.floats(0, 99))
            | dict.fromkeys(("weights", "arrived"), st.sampled_from(["", "AAAAAA=="]))
            | {"number": st.integers(1, 9), "radius": st.floats(1, 100)}
        ),
        max_size=2,
    ),
    "seen_allies": st.none() | st.lists(nodes, max_size=2),
}


@given(st.fixed_dictionaries(SAVED_STATE), st.lists(st.text(), max_size=3))
def test_a_script_keeps_all_its_state(state, events):
    listed = {*SAVED_STATE, *" ".join(NOT_SAVED.values()).split()}
    assert {*SAVED_STATE, *script_snapshots.CHECKS} <= snapshots.SAVED.keys()
    assert listed == {each.name for each in dataclasses.fields(ScriptState)}
    host = squad()
    vars(host.states[1]).update(state)
    host.npcs[1]._runner.events = list(events)
    fresh = restored(host)
    for name, value in state.items():
        assert anatomy(getattr(fresh.states[1], name)) == anatomy(value), name
    assert fresh.npcs[1]._runner.events == events


def test_all_that_a_runner_and_the_senses_remember_is_accounted_for():
    explanations, derived = {"decisions", "notes", "failure"}, {"is_running", "has_changed"}
    asked_of_godot = {"retries"}  # no answer outlasts the server
    assert set(Runner.KEPT) == {"memory", "events"} | explanations | derived | asked_of_godot
    entries = columns_of(type(Senses().entries)).keys()
    assert entries - columns_of(knowledge_snapshots.Memories).keys() == {
        "in_sight"
    }  # from the gazes
    told_again = {*columns_of(Traits), *columns_of(SenseSettings)}
    assert columns_of(Perceivers).keys() - columns_of(
        knowledge_snapshots.Selves
    ).keys() - told_again == {
        *("position", "front", "is_placed", "is_sensing", "placed_at", "synced_at"),  # by looking
        *("look_point", "look_goal"),  # the action sets the first again, and the second follows
        *("is_tilted", "ahead", "up"),
        "trait_set",  # Godot tells each server
        *("masking_kind", "masking_distance", "masking_until"),  # they last a second
        *("light", "look_interval", "think_interval", "kept_until"),  # from lamps and viewers
        *("step_at", "last_pace"),  # of a target's footsteps, which the game moves
    }


def test_all_that_an_order_has_beside_its_options_is_written():
    extras = {name for name, each in vars(Order).items() if isinstance(each, int | float | str)}
    lasts_one_call = {"_is_amendable"}
    extras -= {*OPTIONS, *lasts_one_call, "__doc__", "__module__", "__firstlineno__"}
    assert extras == {"outcome", "reason", "_number", "_giver"}


def test_a_record_that_lacks_its_last_fields_takes_their_defaults():
    unpacker = Unpacker(SceneNode, SceneNode)
    old = [{b"stop": [{b"vector": [1, 2, 3]}]}, {b"order": [[0, "", 0, -1], "wait"]}]
    stop, order = unpacker.unpack(msgpack.packb(old))
    assert stop == Stop(Vector3(1, 2, 3)) and anatomy(order) == anatomy(Order("wait"))
    for bad in ({b"stop": []}, {b"stop": ["here"]}, {b"order": [[0, "", 0, -1], "fly"]}):
        with pytest.raises(DamagedError):
            unpacker.unpack(msgpack.packb(bad))


@pytest.mark.parametrize(
    ("annotation", "good", "bad"),
    [
        (int, 3, True),
        (float, 3, "3"),
        (Vector3 | None, None, (1, 2, 3)),
        (int | str, "a", None),
        (list[str], ["a"], [1]),
        (dict[str, list[float]], {"a": [1.5]}, {"a": [None]}),
    ],
)
def test_a_saved_field_is_checked_by_its_annotation(annotation, good, bad):
    assert fits(good, shape_of(annotation)) and not fits(bad, shape_of(annotation))


def test_a_column_is_saved_once_it_is_declared_and_older_saves_leave_it_blank(monkeypatch):
    @dataclasses.dataclass(eq=False)
    class More(knowledge_snapshots.Selves):
        step_at: Floats = floats()  # of the senses
        left_at_stall: Floats = floats(NEVER)  # of the small brain

    def columns(host):
        return host.world.senses.perceivers.step_at[1], host.world.npcs.left_at_stall[1]

    host = squad()
    host.world.senses.perceivers.step_at[1], host.world.npcs.left_at_stall[1] = 2, 3
    older = parts.dump(host, 0, Packer(), [])
    assert "step_at" not in unpack(older)["knowledge"]["selves"]
    monkeypatch.setattr(knowledge_snapshots, "Selves", More)
    monkeypatch.setitem(knowledge_snapshots.TABLES, "selves", More)
    assert columns(restored(host)) == (2, 3)
    assert columns(restored(host, packed=older)) == (0, NEVER)


def test_a_saved_column_is_stored_like_the_one_that_it_mirrors():
    own = {"owner", "subject", "is_body", "is_report"}
    for kind, sources in knowledge_snapshots.MIRRORED.items():
        for name in columns_of(kind).keys() - own:
            source = next(columns_of(each)[name] for each in sources if name in columns_of(each))
            column = columns_of(kind)[name]
            assert (column.dtype, column.shape) == (source.dtype, source.shape), name


def test_the_longest_list_is_saved():
    host = squad()
    host.npcs[1].blackboard["tiles"] = list(range(values.LONGEST_LIST))
    assert len(restored(host).states[1].board["tiles"]) == values.LONGEST_LIST


@pytest.mark.parametrize(
    ("value", "limit"),
    [
        ([0] * 270_000, "a list of 270,000 items .the limit is 262,144"),
        ({"rows": [(0,) * 270_000]}, "a list of 270,000 items"),
        ([[0.5] * 2000] * 2000, "1,048,576 items in all"),
        (dict.fromkeys(range(600_000), 0), "1,048,576 items in all"),
        ("x" * 9_000_000, "1,048,576 items in all"),
    ],
    ids=["list", "inner tuple", "grid", "dict", "text"],
)
def test_a_value_that_is_too_large_is_refused_where_it_is_set(value, limit):
    npc = squad().npcs[1]
    with pytest.raises(ValueError, match=f"The key 'tiles' of Ann's blackboard .*{limit}"):
        npc.blackboard["tiles"] = value
    with pytest.raises(ValueError, match=f"The field kept of Ann .*{limit}"):
        npc.kept = value
    assert not npc.blackboard and npc.kept is None


def test_a_list_that_has_grown_too_long_in_place_spoils_no_other_script():
    host, faults = squad(), []
    host.states[0].board["alarm"] = 3
    host.states[1].values["kept"] = [0] * 270_000
    assert restored(host, faults).states[0].board == {"alarm": 3}
    assert faults == [
        (
            host.npcs[1],
            "the field kept has grown to a list of 270,000 items (the limit is 262,144)",
        )
    ]
