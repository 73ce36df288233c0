"""Chooses the smart object that a villager asks for. The addon's `kits/village.gd` books it.

The server counts the slots that it has asked for, so that villagers who choose in the same tick
spread out. Where that count is wrong, the addon refuses the booking and the villager chooses again.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum

from daisy.protocol.frames import Frame, Reply
from daisy.protocol.kit_tables import Claim, Kits
from daisy.scripting.host import ScriptHost

FRIEND_DETOUR = 40.0
"""Metres that a villager walks farther for each friend who has a slot at an object."""

USUAL_PURPOSES = ("hunger", "rest", "company", "work")


class Shortage(StrEnum):
    """Why there is no object to choose. Recordings by 0.1.0 hold these texts as answers."""

    NOT_OFFERED = "nothing offers it"
    ALL_TAKEN = "every slot is taken"


def choose(
    kits: Kits,
    subject: int,
    position: Sequence[float],
    purpose: str,
    friend_rows: Iterable[int] = (),
    refused: Collection[int] = (),
) -> int | Shortage:
    """Returns the id of the villager's own object, or else of the nearest with a free slot."""
    with_friends = [kits.claims[row].object for row in friend_rows if row in kits.claims]
    costs, shortage = {}, Shortage.NOT_OFFERED
    for number, each in kits.objects.items():
        if purpose not in each.purposes or each.owner not in (0, subject):
            continue
        guests = kits.claim_counts.get(number, 0)
        if 0 <= each.supply <= guests:
            continue
        if guests >= each.slots or number in refused:
            shortage = Shortage.ALL_TAKEN
            continue
        metres = math.dist(position, each.position) - FRIEND_DETOUR * with_friends.count(number)
        costs[number] = (not each.owner, metres)
    return min(costs, key=costs.__getitem__, default=shortage)


def claim(kits: Kits, row: int, number: int, ticket: int) -> None:
    drop_claim(kits, row)
    kits.claims[row] = Claim(number, ticket)
    kits.claim_counts[number] = kits.claim_counts.get(number, 0) + 1


def drop_claim(kits: Kits, row: int, ticket: int | None = None) -> None:
    """With a ticket, it drops the claim only if that ticket made it."""
    held = kits.claims.get(row)
    if held and ticket in (None, held.ticket):
        del kits.claims[row]
        kits.claim_counts[held.object] -= 1
        if not kits.claim_counts[held.object]:
            del kits.claim_counts[held.object]


def drop_claims_of_departed(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    if host.world.kits.claims:
        for row in frame.gone.row.tolist():
            drop_claim(host.world.kits, row)


def misspellings(kits: Kits, purpose: str, trades: Iterable[str]) -> list[str]:
    """Returns new warnings about the words that may have been meant as a purpose that is missing.

    Any word may be a trade or a script's own, so none is suspect while every purpose is offered.
    """
    if purpose in kits.checked_purposes:
        return []
    kits.checked_purposes.append(purpose)
    if any(purpose in each.purposes for each in kits.objects.values()):
        return []
    known, warnings = {*USUAL_PURPOSES, *trades}, []
    for each in kits.objects.values():
        for word in each.purposes:
            if word not in known and word not in kits.misspellings:
                kits.misspellings.append(word)
                warnings.append(
                    f"nothing offers {purpose}, and {each.name} satisfies '{word}', which is no "
                    f"need or trade. Use {', '.join(USUAL_PURPOSES)} or a villager's Trade."
                )
    return warnings
