"""The manual as a site, and in the zip. `.ci/run` also builds the real one."""

import re
import zipfile

import pytest

from daisy.tools.godot import SetupError
from support.running import ROOT
from tools import archive
from tools.manual import site

# Sphinx is not installed for the tests under Wine.
needs_sphinx = pytest.mark.linux


@pytest.fixture
def docs(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/README.md").write_text("# Manual\n\n## Daisy's: all\n\n[Guards](guards.md)")
    (tmp_path / "docs/guards.md").write_text("# Guards\n\nA lantern. [Its file](../guard.yaml)")
    (tmp_path / "guard.yaml").write_text("behaviour: patrol")
    return tmp_path / "docs"


@needs_sphinx
def test_the_site_has_a_sidebar_a_search_and_the_files_that_pages_link_to(docs, tmp_path):
    front = site.build(docs, tmp_path / "site")
    sidebar = r'caption-text">Daisy.{1,6}s: all<.*toctree-l1.*href="guards.html"'
    assert re.search(sidebar, front.read_text("utf-8"), re.S)
    assert '"lantern"' in (front.parent / "searchindex.js").read_text("utf-8")
    assert [each.read_text() for each in front.parent.rglob("guard.yaml")] == ["behaviour: patrol"]


@needs_sphinx
def test_a_warning_fails_the_build(docs, tmp_path):
    (docs / "unlisted.md").write_text("# Unlisted")
    with pytest.raises(SetupError, match="could not be built"):
        site.build(docs, tmp_path / "site")


def test_the_zip_has_the_manual_where_it_says_and_all_that_its_examples_use(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/index.html").touch()
    with zipfile.ZipFile(archive.build(tmp_path, tmp_path / "site")) as zipped:
        names = set(zipped.namelist())
        said = re.search(r"open `(\S+)`", zipped.read("addons/daisy/README.md").decode())
        texts = [
            zipped.read(name).decode()
            for name in names
            if name.startswith("daisy_examples/") and name.endswith((".tscn", ".tres", ".gd"))
        ]
    assert said[1] in names
    assert len(texts) > len(list((ROOT / "daisy_examples").rglob("*.tscn"))) > 10
    assert {path for text in texts for path in re.findall(r'"res://(.+?)"', text)} <= names
