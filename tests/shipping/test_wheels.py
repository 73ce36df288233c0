"""Which packages a game gets, from a folder of wheels that stands in for the index."""

import json
import zipfile

import pytest

from daisy.tools.godot import SetupError
from daisy.tools.shipping import bundle, interpreter, runtime, wheels
from daisy.tools.shipping.targets import Target
from support.exporting import files_in, write

WINDOWS, LINUX, MAC = (
    Target("Windows", "x86_64"),
    Target("Linux", "x86_64"),
    Target("macOS", "arm64"),
)


def described(name, version, tag, needs):
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    info = f"{name}-{version}.dist-info"
    return info, {
        f"{info}/METADATA": "\n".join([*lines, *(f"Requires-Dist: {each}" for each in needs)]),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-{tag}\n",
        f"{info}/RECORD": "",
    }


class Machine:
    """Its Python is for Linux. Each package's module tells where it came from."""

    def __init__(self, folder):
        self.index, self.site, self.game = (folder / each for each in ("index", "site", "game"))
        self.index.mkdir()

    def publish(self, name, version, *tags, needs=()):
        for tag in tags:
            with zipfile.ZipFile(self.index / f"{name}-{version}-py3-none-{tag}.whl", "w") as wheel:
                files = described(name, version, tag, needs)[1] | {f"{name}.py": f"{version} {tag}"}
                for path, text in files.items():
                    wheel.writestr(path, text)

    def install(self, name, version, tag, needs=(), origin=None):
        info, files = described(name, version, tag, needs)
        files |= {f"{name}.py": "installed", f"{info}/licenses/LICENSE": "Free"}
        if origin:
            files[f"{info}/direct_url.json"] = json.dumps(origin)
        write(self.site, files | {f"{info}/RECORD": "".join(f"{each},,\n" for each in files)})

    def export(self, target, *requirements):
        self.warnings = wheels.install(list(requirements), target, self.game)
        return {file.stem: file.read_text() for file in self.game.glob("*.py")}


@pytest.fixture
def machine(tmp_path, monkeypatch):
    made = Machine(tmp_path)
    monkeypatch.syspath_prepend(made.site)
    write(tmp_path, {"uv.toml": f"no-index = true\nfind-links = ['{made.index}']"})
    monkeypatch.setenv("UV_CONFIG_FILE", str(tmp_path / "uv.toml"))
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(Target, "is_this_machine", lambda target: target == LINUX)
    monkeypatch.setattr(interpreter, "OWN_VERSION", interpreter.VERSION)
    return made


def test_a_game_gets_the_installed_version_and_what_that_needs_on_the_target(machine):
    needs = ["colours; os_name == 'nt'", "terminal; os_name == 'posix'"]
    for version in ("1.0", "2.0"):
        machine.publish("fast", version, "win_amd64", needs=needs)
    machine.publish("colours", "1.0", "any")
    machine.install("fast", "1.0", "linux_x86_64", needs)
    assert machine.export(WINDOWS, "fast") == {"fast": "1.0 win_amd64", "colours": "1.0 any"}
    assert machine.warnings == []


@pytest.mark.parametrize(
    ("target", "new", "old"),
    [
        (MAC, "macosx_14_0_arm64", "macosx_11_0_arm64"),
        (LINUX, "manylinux_2_34_x86_64", "manylinux_2_28_x86_64"),
    ],
)
def test_a_wheel_for_a_newer_system_is_passed_over(machine, target, new, old):
    machine.publish("fast", "2.0", new)
    machine.publish("fast", "1.0", new, old)
    machine.install("fast", "2.0", "linux_x86_64")
    assert machine.export(target, "fast") == {"fast": f"1.0 {old}"}
    assert "gets fast 1.0, since 2.0, which the project uses" in machine.warnings[0]


def test_a_package_with_no_wheel_is_named_and_still_exports_for_this_machine(machine):
    machine.install("plain", "1.0", "any", ["fast"])
    machine.install("fast", "1.0", "linux_x86_64")
    machine.publish("fast", "1.0", "macosx_12_0_arm64")
    with pytest.raises(SetupError, match=r"^fast has no wheel for Windows on x86_64"):
        machine.export(WINDOWS, "plain")
    with pytest.raises(SetupError, match=r"^fast has no wheel for macOS.*Min macOS Version"):
        machine.export(MAC, "plain")
    assert machine.export(LINUX, "plain") == {"plain": "installed", "fast": "installed"}
    assert "fast has no wheel for every Linux" in machine.warnings[0]


def test_a_package_for_the_target_alone_is_named_too(machine):
    with pytest.raises(SetupError, match=r"^absent has no wheel for Windows"):
        machine.export(WINDOWS, "absent; os_name == 'nt'")


def test_plain_python_from_git_goes_to_any_target_with_its_licence_and_no_path(machine):
    machine.publish("plain", "1.0", "any")  # somebody else's
    machine.install("plain", "1.0", "any", origin={"url": "file:///gone", "vcs_info": {}})
    assert machine.export(WINDOWS, "plain @ git+file:///gone") == {"plain": "installed"}
    assert "plain-1.0.dist-info/licenses/LICENSE" in files_in(machine.game)
    assert not [
        each for each in files_in(machine.game) if b"file:" in (machine.game / each).read_bytes()
    ]


def test_a_package_that_is_being_edited_goes_as_it_is_now(machine, tmp_path, monkeypatch):
    machine.install(
        "plain", "1.0", "any", origin={"url": "file:///", "dir_info": {"editable": True}}
    )
    (machine.site / "plain.py").unlink()
    write(tmp_path, {"src/plain.py": "edited", "site/plain-1.0.dist-info/top_level.txt": "plain"})
    monkeypatch.syspath_prepend(tmp_path / "src")
    assert machine.export(WINDOWS, "plain") == {"plain": "edited"}


def test_a_package_that_an_old_pip_installed_from_source_keeps_its_modules_and_needs(machine):
    egg = {
        "PKG-INFO": "Metadata-Version: 1.1\nName: old\nVersion: 1.0\n",
        "SOURCES.txt": "setup.py\nsrc/old.py\n",
        "top_level.txt": "old\n",
        "requires.txt": "plain\n",
    }
    write(machine.site / "old-1.0.egg-info", egg)
    write(machine.site, {"old.py": "installed"})
    machine.install("plain", "1.0", "any")
    assert machine.export(WINDOWS, "old") == {"old": "installed", "plain": "installed"}


def test_compiled_code_from_a_folder_is_never_replaced_by_its_namesake(machine):
    machine.publish("fast", "1.0", "win_amd64", "manylinux_2_28_x86_64")
    machine.install("fast", "1.0", "linux_x86_64", origin={"url": "file:///gone", "dir_info": {}})
    with pytest.raises(SetupError, match=r"^fast has no wheel for Windows.*built here"):
        machine.export(WINDOWS, "fast")
    assert machine.export(LINUX, "fast @ ./my libs/fast") == {"fast": "installed"}


def test_a_universal_app_keeps_this_macs_server_if_the_other_cannot_be_built(monkeypatch, tmp_path):
    def build(target, *_):
        if target != MAC:
            raise wheels.NoWheel("fast has no wheel.")
        return target

    monkeypatch.setattr(runtime, "build", build)
    both, warnings = [MAC, Target("macOS", "x86_64")], []
    monkeypatch.setattr(Target, "is_this_machine", lambda target: target == MAC)
    assert bundle._build(both, [], tmp_path, warnings) == [MAC]
    assert warnings == ["The game has no server for macOS on x86_64. fast has no wheel."]
    monkeypatch.setattr(Target, "is_this_machine", lambda _: False)
    with pytest.raises(wheels.NoWheel):
        bundle._build(both, [], tmp_path, warnings)
