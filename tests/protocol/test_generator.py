import shutil
import subprocess
import sys
from dataclasses import dataclass, fields
from enum import IntEnum

import pytest

from daisy.protocol import constants, profile
from daisy.protocol.columns import Floats, Table
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.settings import ABOVE_ZERO, SHARE, Limits, defaults_of, setting, settings_of
from daisy.tools import generator
from daisy.tools.generator import exports, gdscript, scripts
from support.running import ROOT
from tools import tasks


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(ROOT / generator.ADDON, tmp_path / generator.ADDON)
    return tmp_path


def edit(root, file, old, new):
    path = root / generator.ADDON / file
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")


def exported(*kinds):
    resource = exports.Resource("sample.gd", ("Legs",), settings_of(*kinds))
    return exports.fill(f"# head\n{exports.BEGIN}old\n{exports.END}# tail\n", resource)


def test_the_committed_files_are_up_to_date():
    assert generator.problems(ROOT) == []


def test_stale_files_are_named_with_the_fix_and_generating_mends_them(copy):
    edit(copy, "plugin.cfg", 'version="', 'version="9')
    edit(copy, "src/profile.gd", "walk_speed := 3.0", "walk_speed := 4.0")
    (copy / generator.GENERATED / "layouts.gd").unlink()
    stale = ["src/internal/protocol/layouts.gd", "src/profile.gd", "plugin.cfg"]
    assert generator.problems(copy) == [
        f"addons/daisy/{file} is stale. Run `python3 run.py generate`." for file in stale
    ]
    for path in generator.generate(copy):
        assert (copy / path).read_bytes() == (ROOT / path).read_bytes()
    assert generator.problems(copy) == []


def test_lint_fails_after_a_declaration_changes_and_writes_nothing(copy, monkeypatch, capsys):
    monkeypatch.setattr(tasks, "ROOT", copy)
    monkeypatch.setattr(subprocess, "call", lambda command: 0)
    monkeypatch.setattr(tasks, "generate_reference", lambda is_check: [])  # the copy has no manual
    monkeypatch.setattr(constants, "MAX_EVENTS", 5)
    schema = copy / generator.GENERATED / "schema.gd"
    assert tasks.lint() == 1
    assert "schema.gd is stale. Run `python3 run.py generate`" in capsys.readouterr().err
    assert "const MAX_EVENTS := 5\n" not in schema.read_text()
    assert tasks.main("generate", []) == 0
    assert "const MAX_EVENTS := 5\n" in schema.read_text()


@pytest.mark.parametrize("key", ["PACE_SPRINT,\n\tPACE_RUN,", "PACE_RUN = 2,"])
def test_a_public_enum_that_differs_from_the_server_s_is_reported(copy, key):
    edit(copy, "src/order.gd", "PACE_RUN,", key)
    [problem] = generator.enums.problems(copy / generator.ADDON / "src")
    assert "order.gd does not match the server's Pace" in problem
    assert "PACE_WALK, PACE_RUN." in problem


def test_an_enum_with_a_gap_is_refused():
    with pytest.raises(gdscript.GeneratorError, match="Gappy from 0"):
        gdscript.keys_of(IntEnum("Gappy", {"A": 0, "B": 2}))


def test_the_layouts_hold_every_table_with_its_columns_in_order():
    frame, reply = "".join(scripts.layouts().split()).split("constREPLY")
    for message, text in ((Frame, frame), (Reply, reply)):
        assert all(f'"{each.name}":{{' in text for each in fields(message) if each.metadata)
    assert '"points":{"point":VECTOR,"link":BYTE}' in frame
    assert '"motions":{"row":INT,"trip":INT,"route":INT,"speed":FLOAT,"count":INT}' in reply


def test_a_declared_setting_is_a_column_a_default_and_an_export():
    @dataclass(eq=False)
    class Legs(Table):
        stride: Floats = setting("Legs", 0.7, "Metres in a step.", (0.1, 2, 0.1), "m", ABOVE_ZERO)
        limp: Floats = setting("Legs", 0.0, "How lame it is.", (0, 1, 0.01), limits=SHARE)
        hops: Floats = setting("Legs", True, "Whether it hops.", before="limp")

    table = Legs.of(2, **defaults_of(Legs))
    assert (table.stride.tolist(), table.hops.tolist()) == ([0.7, 0.7], [1, 1])
    assert exported(Legs).splitlines() == [
        "# head",
        exports.BEGIN.strip(),
        '@export_group("Legs")',
        "## Metres in a step.",
        '@export_range(0.1, 2.0, 0.1, "or_greater", "suffix:m") var stride := 0.7:',
        "\tset(value):",
        '\t\tif _Checks.accepts_positive(self, &"stride", value):',
        "\t\t\tstride = value",
        '\t\t\t_note_setting_change(&"stride")',
        "## Whether it hops.",
        "@export var hops := true:",
        "\tset(value):",
        "\t\thops = value",
        '\t\t_note_setting_change(&"hops")',
        "## How lame it is.",
        "@export_range(0.0, 1.0, 0.01) var limp := 0.0:",
        "\tset(value):",
        '\t\tif _Checks.accepts(self, &"limp", value, 0.0, 1.0):',
        "\t\t\tlimp = value",
        '\t\t\t_note_setting_change(&"limp")',
        "#endregion",
        "# tail",
    ]


@pytest.mark.parametrize(
    ("group", "limits", "complaint"),
    [("Arms", None, "Add it to GROUPS"), ("Legs", Limits(2, 3), "outside its limits")],
)
def test_a_faulty_setting_is_refused(group, limits, complaint):
    @dataclass
    class Faulty:
        stride: float = setting(group, 1.0, "Metres in a step.", limits=limits)

    with pytest.raises(gdscript.GeneratorError, match=complaint):
        exported(Faulty)


def test_a_script_without_its_region_is_left_alone(copy):
    edit(copy, "src/weapon.gd", exports.END, "")
    with pytest.raises(gdscript.GeneratorError, match=r"weapon\.gd has lost its region"):
        generator.generate(copy)


def test_the_profile_s_defaults_can_be_read():
    defaults = defaults_of(profile.MovementSettings, profile.SenseSettings, profile.AddonSettings)
    assert (defaults["walk_speed"], defaults["sight_range"], defaults["height"]) == (3, 30, 1.8)


def test_the_server_does_not_import_the_generator():
    code = "import sys, daisy.server.loop; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "daisy.protocol.messages" in loaded
    assert not {"daisy.tools.generator", "gdtoolkit"} & set(loaded)


def test_a_setting_that_is_added_to_a_3d_class_reaches_its_2d_class(copy):
    setting = "## The [Node3D] at a [DaisyZone]'s edge.\n@export var edge := Vector3.ZERO\n"
    edit(copy, "src/interest.gd", "\nconst ", f"\n{setting}\nconst ")
    assert generator.problems(copy) == [
        "addons/daisy/src/2d/interest_2d.gd is stale. Run `python3 run.py generate`."
    ]
    [path] = generator.generate(copy)
    assert "[Node2D] at a [DaisyZone2D]'s edge.\n@export var edge := Vector2.ZERO\n" in (
        copy / path
    ).read_text("utf-8")


def test_a_difference_of_2d_that_no_longer_applies_is_reported():
    with pytest.raises(gdscript.GeneratorError, match=r"door.gd no longer has .*differences_2d.py"):
        generator.classes_2d.script("door.gd", "@tool\nextends Node3D\n")
