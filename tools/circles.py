"""Finds a circle of imports that passes through a package's `__init__.py`.

The contracts in pyproject.toml compare siblings only, and so would miss such a circle.
"""

from graphlib import CycleError, TopologicalSorter

import grimp


def problems() -> list[str]:
    graph = grimp.build_graph("daisy", cache_dir=None)
    importers = {each: graph.find_modules_that_directly_import(each) for each in graph.modules}
    try:
        TopologicalSorter(importers).prepare()
    except CycleError as error:
        circle = " -> ".join(error.args[1])
        return [f"These modules import each other: {circle}. Move what they share below them."]
    return []
