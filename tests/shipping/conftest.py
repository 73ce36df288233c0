from pathlib import Path

import pytest

from daisy.tools.godot import debian, locate, release


@pytest.fixture(scope="session")
def linux_template(real_godot):
    """The one beside Debian's Godot, or the official one where the editor installs it."""
    version = release.VERSION.replace("-", ".")
    official = Path.home() / f".local/share/godot/export_templates/{version}"
    found = [real_godot.with_name(debian.TEMPLATE), *official.glob("linux_release.x86_64")]
    if not any(path.is_file() for path in found) and debian.is_debian():
        found = [debian.install(locate.cache_folder() / "export").with_name(debian.TEMPLATE)]
    assert any(path.is_file() for path in found), "Install the export templates in Godot's editor."
    return next(path for path in found if path.is_file())
