"""An explanation as an outline: one reason first, and the details in lists below it."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from daisy.decision.runner import Decision


class Explanation(NamedTuple):
    text: str
    details: tuple["Explanation", ...] = ()
    key: str = ""
    """Identifies it among its siblings while its text changes, so that a fold stays as it is."""
    is_open: bool = False
    """Whether its details are unfolded at first."""

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def lines(self, indent: str = "") -> Iterator[str]:
        yield indent + self.text
        for each in self.details:
            yield from each.lines(indent + "  ")

    def plain(self) -> str | dict[str, Any]:
        """Returns it as JSON's own types. One that has no details is just its text."""
        if not self.details:
            return self.text
        return self._asdict() | {"details": [each.plain() for each in self.details]}


def listing(title: str, lines: Iterable[str]) -> tuple[Explanation, ...]:
    """Returns a folded list under that title, or nothing if there are no lines."""
    details = tuple(map(Explanation, lines))
    return (Explanation(f"{title} ({len(details)})", details, title),) if details else ()


def of_decision(decision: Decision, lead: str = "") -> Explanation:
    """Explains a decision. `lead` goes in front of what was chosen."""
    return Explanation(
        f"{lead}{decision.choice or 'nothing'} ({decision.reason})",
        tuple(Explanation(f"not {name}: {why}") for name, why in decision.rejected),
        f"{decision.time} {decision.by} {decision.choice}",
    )
