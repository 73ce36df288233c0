"""The check of the manual's links, which lint runs."""

import pytest

from tools.manual import links

MANUAL = {
    "README.md": "[Guards](docs/guides/guards.md#catch-the-move_to-player)",
    "docs/README.md": "# Manual\n[Guards](guides/guards.md) [More](guides/more/README.md)",
    "docs/guides/guards.md": "# Guards\n## Catch the `move_to` player!\n## Limits\n## Limits\n",
    "docs/guides/more/README.md": "# More\n[Doors](doors.md) [Web](https://example.invalid/x#y)",
    "docs/guides/more/doors.md": "# Doors\n[a](../guards.md#limits-1) `tools/x.py` `[b](c.md)`",
    "tools/x.py": "# See docs/guides/guards.md",
}


def problems_with(folder, name, text):
    for path, contents in (MANUAL | {name: MANUAL.get(name, "") + text}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(contents)
    return links.problems(folder)


def test_sound_links_pass(tmp_path):
    assert problems_with(tmp_path, "README.md", "") == []


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "README.md",
            "\nand\n[a](docs/gone.md)",
            "README.md:3: The link to docs/gone.md leads to no",
        ),
        ("README.md", "\n\n|a|\n|-|\n|![a](gone.png)|", "gone.png leads to no file"),
        ("README.md", "[a](docs/guides)", "a folder"),
        ("docs/guides/guards.md", "[a](#limits-2)", "no heading of guards.md"),
        ("docs/guides/guards.md", "`scenes/gone.tscn`", "names scenes/gone.tscn"),
        ("docs/guides/more/keys.md", "# Keys", "keys.md: No index lists"),
        ("tools/x.py", " and docs/gone.md", "tools/x.py: It names docs/gone.md"),
    ],
)
def test_a_fault_is_named(tmp_path, name, text, message):
    (problem,) = problems_with(tmp_path, name, text)
    assert message in problem
