"""What looks wrong in a run. `docs/guides/reports.md` has the rules."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from daisy.playback.story import Character, Story

WINDOW = 5.0
"""Seconds within which two choices have to come `RETURNS` times each to be flip-flopping."""

RETURNS = 3

LONG = 10.0
"""Seconds. A shorter stay in a state is no cause for a warning."""

LONGER = 3.0
"""Nor is one that is less than so many times the longest that ended."""


class Finding(NamedTuple):
    time: float
    name: str
    text: str


def of(story: Story) -> list[Finding]:
    """Failures first, and otherwise in order of time."""
    everyone = story.characters.values()
    failures = [
        Finding(moment.time, each.name, f"had its script stopped: {moment.text}")
        for each in everyone
        for moment in each.moments
        if moment.kind == "failure"
    ]
    others = [found for each in story.npcs for found in (*_flip_flops(each), *_stuck(each))]
    return sorted(failures) + sorted([*others, *_never_left(story)])


def _flip_flops(npc: Character) -> Iterator[Finding]:
    for decider in dict.fromkeys(by for _, by, *_ in npc.decisions):
        changes: list[tuple[float, str]] = []
        for time, by, choice, *_ in npc.decisions:
            if by == decider and (not changes or changes[-1][1] != choice):
                changes.append((time, choice))
        counts: Counter[str] = Counter()
        first = 0
        for time, choice in changes:
            counts[choice] += 1
            while changes[first][0] < time - WINDOW:
                counts[changes[first][1]] -= 1
                first += 1
            names = sorted(name or "nothing" for name, count in counts.items() if count >= RETURNS)
            if len(names) > 1:
                fix = _FIXES.get(decider, "Add a min_time, inertia or a cooldown.")
                text = f"flip-flops between {' and '.join(names)}, in {decider}. {fix}"
                yield Finding(changes[first][0], npc.name, text)
                break


_FIXES = {
    "machine": "Give a state a min_time.",
    "utility": "Raise its inertia.",
    "selector": "Add a cooldown, or give it memory.",
}


def _stuck(npc: Character) -> Iterator[Finding]:
    moments = [moment for moment in npc.moments if moment.kind == "stuck"]
    for reason, count in Counter(moment.text for moment in moments).items():
        first = next(moment.time for moment in moments if moment.text == reason)
        yield Finding(first, npc.name, f"got stuck{f' {count} times' * (count > 1)}: {reason}.")


def _never_left(story: Story) -> Iterator[Finding]:
    longest: dict[str, float] = {}  # of the stays that ended
    stays: list[tuple[Character, str, float]] = []
    for npc in story.npcs:
        since: dict[str, float] = {}
        for time, activity in npc.activities:
            states = [name for name in activity.split("/") if name in story.states]
            for name in since.keys() - states:
                longest[name] = max(longest.get(name, 0), time - since[name])
            since = {name: since.get(name, time) for name in states}
        stays += [(npc, name, time) for name, time in since.items()]
    for npc, name, time in stays:
        lasted, kind = min(npc.leaves, story.ends) - time, story.states[name]
        is_home = kind == "final" or (kind == "first" and name in longest)
        if not is_home and lasted >= max(LONG, LONGER * longest.get(name, 0)):
            fix = "If nothing held it there, check its transitions, or mark it final."
            yield Finding(time, npc.name, f"never left {name}, in {lasted:.0f} s. {fix}")
