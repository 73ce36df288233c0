"""Named values that behaviours, scripts and game code share."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING, Any

from daisy.perception import knowledge_sharing
from daisy.scripting import knowledge_view
from daisy.scripting.script_state import Post
from daisy.scripting.values import plain, storable

if TYPE_CHECKING:
    from daisy.scripting.host import Staff


class Blackboard(MutableMapping[str, Any]):
    """A dict of plain data. Values are copied in and out, and setting None removes the key.

    What an NPC writes to its squad's while it has alarming news of its own to report, only that
    NPC can read until the report has got through.
    """

    def __init__(self, staff: Staff, post: Post) -> None:
        self._staff, self._post = staff, post

    def get(self, key: str, default: Any = None) -> Any:
        value = self._visible().get(key, default)
        return plain(value, key) if type(value) in (list, dict) else value

    def __getitem__(self, key: str) -> Any:
        return plain(self._visible()[key], key)

    def __setitem__(self, key: str, value: Any) -> None:
        if not isinstance(key, str):
            raise TypeError(f"A blackboard's keys are strings, not {key!r}.")
        staff = self._staff
        value = storable(value, f"The key '{key}' of {self._post.name}'s blackboard")
        viewer = staff.viewer
        if viewer is None or viewer._post is self._post or viewer._post.row in staff.commanders:
            store(staff, self._post, key, value)
        elif viewer._post.commander == self._post.row:
            _confide(staff, viewer._post, key, value)
        else:
            viewer._refuse("write to another NPC's blackboard")

    def __delitem__(self, key: str) -> None:
        self._visible()[key]
        self[key] = None

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._visible()))

    def __len__(self) -> int:
        return len(self._visible())

    def _visible(self) -> dict[str, Any]:
        viewer, post = self._staff.viewer, self._post
        if viewer is None or viewer._post is post:
            return post.board
        if post.row in self._staff.npcs:
            viewer._refuse("read another NPC's blackboard")
        if not viewer._post.secrets:
            return post.board
        both = post.board | {key: value for key, value, _ in viewer._post.secrets}
        return {key: value for key, value in both.items() if value is not None}


def store(staff: Staff, post: Post, key: str, value: Any, is_news_to_godot: bool = True) -> None:
    old = post.board.get(key)
    if type(old) is type(value) and old == value:
        return
    if value is None:
        del post.board[key]
    else:
        post.board[key] = value
    if is_news_to_godot:
        staff.rewritten.setdefault(post.row, {})[key] = None
    for row in post.squad or [post.row]:
        if staff.viewer is None or staff.viewer._post.row != row:
            staff.wake(row)


def release(staff: Staff, post: Post) -> None:
    """Passes on the writes whose reports have got through, and drops those whose never will."""
    untold = _untold(staff, post.row)
    known = {entry.id for entry in knowledge_view.knowledge_of(staff, post.row)}
    kept = []
    for secret in post.secrets:
        key, value, times = secret
        for number in [n for n in times if n in known and untold.get(n, times[n]) >= times[n]]:
            del times[number]
        if not times:
            store(staff, staff.posts[post.commander], key, value)
        elif known.issuperset(times):
            kept.append(secret)
    post.secrets = kept


def _confide(staff: Staff, post: Post, key: str, value: Any) -> None:
    untold = _untold(staff, post.row)
    times = {e.id: e.time for e in knowledge_view.knowledge_of(staff, post.row) if e.id in untold}
    # The first write of a key is kept too, or one that is made again and again would never pass.
    earlier = [at for at, secret in enumerate(post.secrets) if secret[0] == key]
    for at in reversed(earlier[bool(times) :]):
        del post.secrets[at]
    if times:
        post.secrets.append([key, value, times])
        staff.secretive[post.row] = None
    else:
        store(staff, staff.posts[post.commander], key, value)


def _untold(staff: Staff, row: int) -> dict[int, float]:
    """Its own alarming entries that are ahead of its Commander's, with the time that that knows."""
    senses = staff.world.senses
    if row not in senses.slots:
        return {}
    alarming = {
        e.id for e in knowledge_view.knowledge_of(staff, row) if e.alarm and e.kind != "shout"
    }
    entries = senses.entries
    return {
        int(entries.entry[slot]): float(entries.shared_at[slot])
        for slot in knowledge_sharing.own_entries(senses, row).tolist()
        if entries.entry[slot] in alarming and entries.shared_at[slot] < entries.seen_at[slot]
    }
