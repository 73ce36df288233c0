"""Carrying a runner's memory over to a behaviour that may have been edited since."""

import difflib
from typing import Any, NamedTuple

from daisy.decision.composites import _Composite, _Sequence
from daisy.decision.nodes import Action, Node
from daisy.decision.runner import Behaviour


class Sketch(NamedTuple):
    """Enough of one node to know it again. Saves hold these, so a class's name has to stay."""

    kind: str
    name: str
    children: list[int]  # in the outline
    parts: list[str] | None
    terms: list[str]


def stored_name(node: Node) -> str:
    """Returns the node's name in saves. There, an unnamed sequence goes by its last step, and so
    do the decorators around it. This has to stay, however explanations name a branch."""
    has_own_name = isinstance(node, _Composite) or node._parts()
    is_decorator = (
        not has_own_name and len(node.children) == 1 and node.name == node.children[0].name
    )
    if not node._label and (is_decorator or isinstance(node, _Sequence)):
        return stored_name(node.children[-1])
    return str(node.name)


def outline(behaviour: Behaviour) -> list[Sketch]:
    return [
        Sketch(
            type(node).__name__,
            stored_name(node),
            [child._slot // 2 for child in node.children],
            [str(name) for name in node._parts() or ()] or None,
            [str(term) for term in node._terms()],
        )
        for node in behaviour.nodes
    ]


class StateMigration:
    """Which node of an old outline each node of a behaviour continues."""

    def __init__(self, old: list[Sketch], behaviour: Behaviour, is_edited: bool = False) -> None:
        """`is_edited` says that settings may have changed, which no outline shows."""
        self._old, self._new, self._behaviour = old, outline(behaviour), behaviour
        self._pairs: dict[int, tuple[int, dict[int, int]]] = {}  # by new node: old, moved children
        self._asking = [n._slot for n in behaviour.nodes if isinstance(n, Action) and n._asks_godot]
        self._is_same = old == self._new and not is_edited
        if not self._is_same and _is_alike(old[0], self._new[0]):
            self._pair(0, 0)

    def carry(self, old: list[Any], keeps_queries: bool = False) -> list[Any]:
        """Returns the old memory, fitted to the new behaviour.

        What no longer fits is dropped with no exit, since its code may be gone. So is an action
        that waits for Godot, unless its answer is still to come, as `keeps_queries` says.
        """
        memory = list(old)
        if not self._is_same:
            memory = [None] * (2 * len(self._new))
            self._carry(self._behaviour.root, old, memory, True)
        for slot in () if keeps_queries else self._asking:
            memory[slot] = None
        return memory

    def is_whole(self, old: list[Any]) -> bool:
        """Whether `carry` drops nothing."""
        return self._is_same and all(old[slot] is None for slot in self._asking)

    def slot_for(self, old_slot: int) -> int | None:
        if self._is_same:
            return old_slot if old_slot < 2 * len(self._new) else None
        return next((2 * new for new, (old, _) in self._pairs.items() if 2 * old == old_slot), None)

    def _carry(self, node: Node, old: list[Any], memory: list[Any], may_run: bool) -> None:
        slot = node._slot
        if slot // 2 not in self._pairs:
            return
        index, moved = self._pairs[slot // 2]
        running, lasting = old[2 * index : 2 * index + 2]
        try:
            memory[slot + 1] = None if lasting is None else node._lasting_after(lasting, moved)
            if may_run and running is not None:
                memory[slot] = node._running_after(running, moved)
        except (LookupError, TypeError):
            pass
        for child in node.children:
            self._carry(child, old, memory, memory[slot] is not None)

    def _pair(self, old: int, new: int) -> None:
        before, after = self._old[old], self._new[new]
        olds = [self._old[at] for at in before.children]
        news = [self._new[at] for at in after.children]
        moved = _align(
            before.parts or [f"{each.kind} {each.name}" for each in olds],
            after.parts or [f"{each.kind} {each.name}" for each in news],
        )
        if not after.parts:  # a branch goes by the name of a leaf, which may be what was edited
            for was, each in enumerate(olds):
                free = (at for at in range(len(news)) if at not in moved.values())
                if was not in moved and each.children:
                    moved.update([(was, at) for at in free if _is_alike(each, news[at])][:1])
        self._pairs[new] = old, moved
        for was, now in moved.items():
            if _is_alike(olds[was], news[now]):
                self._pair(before.children[was], after.children[now])


def _is_alike(old: Sketch, new: Sketch) -> bool:
    is_same_kind = (old.kind, old.terms) == (new.kind, new.terms)
    return is_same_kind and (bool(new.children) or old.name == new.name)


def _align(old: list[str], new: list[str]) -> dict[int, int]:
    """Pairs the indices of equal names, keeping their order as far as possible."""
    blocks = difflib.SequenceMatcher(None, old, new).get_matching_blocks()
    moved = {was + at: now + at for was, now, size in blocks for at in range(size)}
    free: dict[str, list[int]] = {}
    for now in sorted(set(range(len(new))) - set(moved.values())):
        free.setdefault(new[now], []).append(now)
    for was, name in enumerate(old):
        if was not in moved and free.get(name):
            moved[was] = free[name].pop(0)
    return moved
