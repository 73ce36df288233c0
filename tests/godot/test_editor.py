import json
import re
import shutil
import subprocess

from daisy.cli.main import main
from daisy.godot import output
from support.running import ROOT

PLUGIN = '[plugin]\nname="t"\ndescription=""\nauthor=""\nversion="1"\nscript="in_editor.gd"\n'


def test_tuning_in_the_editor_changes_one_npc_and_the_plugin_cleans_up(tmp_path, daisy_godot):
    (tmp_path / "addons/test").mkdir(parents=True)
    (tmp_path / "addons/test/plugin.cfg").write_text(PLUGIN)
    shutil.copy(ROOT / "tests/godot/in_editor.gd", tmp_path / "addons/test")
    (tmp_path / "level.tscn").write_text('[gd_scene format=3]\n[node name="L" type="Node3D"]\n')
    (tmp_path / "project.godot").write_text(
        'config_version=5\n[editor_plugins]\nenabled=PackedStringArray("res://addons/test/plugin.cfg")'
    )
    main(["init", str(tmp_path)])
    printed = subprocess.run(
        [daisy_godot, "--headless", "--editor", "--path", tmp_path],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=120,
    ).stdout
    assert output.errors_in(printed) == []
    assert json.loads(re.search("SEEN (.*)", printed)[1]) == {
        "default": 3,
        "preset": 2.5,
        "warnings": 2,
        "setting": 16,
        "autoload": [False, True],
    }
    saved = (tmp_path / "saved.tscn").read_text()
    assert re.findall(r"walk_speed = (\S+)", saved) == ["4.0", "5.0"]
    assert saved.count("run_speed = 9.0") == 2
