"""Reading and filtering by the traits that characters showed when they were seen."""

from collections.abc import Mapping
from typing import Any

from daisy.decision.origins import DefinitionError
from daisy.decision.words import Entry, Trait, Value, getter, name_of, word
from daisy.perception.trait_sets import TraitValue
from daisy.scripting.script_types import Knowledge
from daisy.scripting.scripts import NPCEntity


def traits_known(npc: NPCEntity, entry: Knowledge) -> Mapping[str, TraitValue]:
    """Returns the traits with which the NPC last saw an entry's subject, or was told of it.

    So a blow from behind does not make it forget what its attacker looked like.
    """
    if entry.subject and entry.sense not in ("sight", "body"):
        sightings = (e for e in npc.knowledge if e.sense == "sight" and e.subject == entry.subject)
        entry = next(sightings, entry)
    return entry.traits


class TraitFilter:
    """The arguments `trait`, `trait_value` and `without_trait`, which several words share."""

    def __init__(self, trait: str, value: Any, without: str) -> None:
        if value is not None and not trait:
            raise DefinitionError("trait_value needs the name of a trait. Give trait too.")
        if trait and trait == without:
            raise DefinitionError(f"Nobody is both with and without '{trait}'. Remove one of them.")
        self.is_used = bool(trait or without)
        self._trait, self._without = trait, without
        self._value = None if value is None else getter(value)
        wanted = trait if value is None else f"{trait} = {name_of(value)}"
        self.title = f" with {wanted}" * bool(trait) + f" without {without}" * bool(without)
        """A phrase to follow the name of what is filtered, or nothing."""

    def passes(self, npc: NPCEntity, traits: Mapping[str, TraitValue]) -> bool:
        if self._without and traits.get(self._without):
            return False
        if self._value:
            return self._trait in traits and bool(traits[self._trait] == self._value(npc))
        return not self._trait or bool(traits.get(self._trait))

    def passes_entry(self, npc: NPCEntity, entry: Knowledge) -> bool:
        return not self.is_used or self.passes(npc, traits_known(npc, entry))


@word("value")
def trait_of(entry: Entry, trait: Trait) -> Value:
    """The value of a trait that a character showed when it was last seen.

    It is missing if the entry is missing, if its subject has not been seen, or if the subject did
    not show that trait.

    Args:
        entry: The entry about the character, such as `hostile`.
        trait: The name of the trait, as in Traits of a DaisyTarget or an NPCEntity.
    """
    which = getter(entry)

    def read(npc: NPCEntity) -> TraitValue | None:
        found = which(npc)
        return traits_known(npc, found).get(trait) if isinstance(found, Knowledge) else None

    return Value(f"{trait} of {name_of(entry)}", read)
