"""What the palette and the pickers offer, in JSON's own types."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from daisy.decision.machines import DONE, RESULTS
from daisy.editor import schema, values, word_groups
from daisy.editor.items import File, Item
from daisy.editor.pages import category
from daisy.editor.schema import Kind, Shape, Signature
from daisy.perception.registry import SENSES
from daisy.scripting.fields import TYPES, Exported
from daisy.scripting.files.grammar import field_fits
from daisy.scripting.script_runner import NpcRunner

Choice = dict[str, Any]
"""Has a `name`, a `group`, an `icon`, its `help`, and the `edit` that picking it makes, with that
edit's `arguments`. With `asks`, the addon first asks for a "name" or a scene's "node"."""

Names = Mapping[str, Sequence[str]]
"""What the scene or the running game knows: the names of each sort, such as "event"."""

_OWN_GROUPS = (schema.SUBTREES, schema.GDSCRIPT, schema.LEAVES)
_GROUPS = {
    "key": "Blackboard keys",
    "event": "Events",
    "state": "States",
    "faction": "Factions",
    "sound": "Kinds of sound",
    "sense": "Senses",
    "fact": "Facts",
    "animation": "Animations",
    "trait": "Traits",
    "function": "Python functions",
}
_CONSTANTS: dict[str, tuple[Any, tuple[str, ...]]] = {
    "A number": (1, ("number", "whole", "value", "any")),
    "True or false": (True, ("flag", "value", "any")),
    "A text": ("text", ("text", "value", "any")),
    "A point": ([0, 0, 0], ("place", "value", "any")),
}
_NEW_FIELDS = {"number": "float", "flag": "bool", "text": "text", "curve": "curve", "place": "node"}


def signatures(file: File) -> list[Signature]:
    """Returns every word that the file can use."""
    groups = word_groups.all_groups()
    words = [word for group in groups for word in group.words.split()]
    names = dict.fromkeys([*file.subtrees, *file.context.leaves, *words])
    found = filter(None, (file.look_up(name, schema.BEHAVIOUR) for name in names))
    titles = [*_OWN_GROUPS, *(group.title for group in groups)]
    return sorted(found, key=lambda each: titles.index(each.group))


def palette(file: File) -> list[Choice]:
    return [_word(each, "add_word") for each in signatures(file)]


def wrappers(file: File) -> list[Choice]:
    """Returns the words that can hold another."""
    sorts = ("composite", "decorator", "machine", "utility", "goap")
    return [_word(each, "wrap") for each in signatures(file) if category(each) in sorts]


def causes(transition: Item, known: Names) -> list[Choice]:
    """Returns what a new transition can wait for. The edits are for the transition itself."""
    words = [each for each in signatures(transition.file) if each.gives == "condition"]
    events = names_for(transition.arguments["on"], "event", known)
    return [
        _choice("After a time", "Time", "set_cause", "Is taken after some seconds.", after=2),
        *(_word(each, "set_cause") for each in words),
        *(_choice(e, "Events", "set_cause", _event_help(e), on=e) for e in events),
    ]


def for_key(item: Item, known: Names) -> list[Choice]:
    """Returns the names that the key of a mapping's entry can have."""
    sort = item.parent.kind.names if item.parent else ""
    found = [_choice(e, _GROUPS[sort], "set_key", name=e) for e in names_for(item, sort, known)]
    return found + _renaming(item.name) * (sort == "fact")


def for_value(item: Item, known: Names) -> list[Choice]:
    kind = item.kind
    if kind.names:
        found = [
            _choice(each, _GROUPS[kind.names], "set_constant", value=each)
            for each in names_for(item, kind.names, known)
        ]
        return found + _renaming(item.text) * bool(item.text and kind.names in ("key", "event"))
    found = [_choice(each, "Constants", "set_constant", value=each) for each in kind.choices]
    for name, (value, labels) in _CONSTANTS.items():
        if kind.label in labels and not kind.choices:
            found.append(_choice(name, "Constants", "set_constant", value=value))
    if kind.label in ("route", "points") and not item.elements:
        found.append(_choice("A list of places", "Constants", "add_element"))
    if kind.shape is not Shape.VALUE:
        return found
    found += _fields(item)
    if values.fits(schema.word_signature("board"), kind):
        text = "Reads this key of the NPC's blackboard."
        keys = names_for(item, "key", known)
        found += [_choice(e, _GROUPS["key"], "set_word", text, word="board", first=e) for e in keys]
    words = [_word(each, "set_word") for each in words_for(item.file, kind)]
    return words + found if kind.is_node else found + words


def words_for(file: File, kind: Kind) -> list[Signature]:
    found = (file.look_up(each.name, kind) for each in signatures(file))
    return [each for each in found if each and values.fits(each, kind)]


def names_for(item: Item, sort: str, known: Names) -> list[str]:
    """Returns the keys, events, states, factions, sounds or facts that the item could name."""
    if sort == "state":
        machine = item.enclosing("machine")
        states = machine.arguments["states"].elements if machine else []
        return [*filter(None, (each.arguments["name"].text for each in states)), *RESULTS]
    found = [DONE, *RESULTS, *sorted(NpcRunner.ROUTINE_EVENTS)] * (sort == "event")
    found += SENSES.names * (sort == "sense")
    for each in item.file.walk():
        if each.kind.names == sort or (sort, each.kind.names) == ("key", "fact"):
            is_mapping = each.kind.shape is Shape.MAPPING
            found += [entry.name for entry in each.elements] if is_mapping else [each.text]
        elif sort == "key" and each.word and each.signature:  # a word may write a key by default
            parameters = each.signature.parameters.values()
            found += [p.default for p in parameters if p.kind.names == "key"]
    return list(filter(None, dict.fromkeys([*found, *known.get(sort, ())])))


def fields_for(item: Item) -> dict[str, str]:
    """Returns the parameters and fields that fit the item, each with its help."""
    label, file, subtree = item.kind.label, item.file, item.enclosing("subtree")
    parameters = subtree.arguments["parameters"].elements if subtree else []
    found = {each.name: "A parameter of this subtree." for each in parameters}
    for name, export in file.exports.items():
        if field_fits(_type_of(export), label):
            found[name] = export.arguments["doc"].text or "A field that this file exports."
    for name, each in file.context.fields.items():
        if not isinstance(each, Exported) or field_fits(each.kind, label):
            found.setdefault(name, getattr(each, "doc", "") or "A field of the Commander's script.")
    return found


def _type_of(export: Item) -> type | None:
    default = values.constant_of(export.arguments["default"])
    guess = {bool: "bool", int: "float", float: "float", list: "vector"}.get(type(default), "text")
    return TYPES.get(export.arguments["type"].text.lower() or guess)


def _fields(item: Item) -> Iterator[Choice]:
    for name, text in fields_for(item).items():
        yield _choice(f"${name}", "Fields", "set_field", text, name=name) | {"icon": "export"}
    if item.kind.label in ("place", "route", "value"):
        text = "Exports a field for a node, and sets it on the Commander to the node that you pick."
        choice = _choice("A node of the scene…", "Fields", "set_new_field", text, type="node")
        yield choice | {"asks": "node", "icon": "node"}
    if item.kind.label in _NEW_FIELDS and not item.kind.choices:
        text = "Exports a field, so that each Commander can set this in the inspector."
        kind = _NEW_FIELDS[item.kind.label]
        choice = _choice("A new field…", "Fields", "set_new_field", text, type=kind)
        yield choice | {"asks": "name", "icon": "export"}


def _renaming(name: str) -> list[Choice]:
    text = f"Gives '{name}' another name wherever this file uses it."
    return [_choice("Rename everywhere…", "Edit", "rename", text) | {"asks": "name", "draft": name}]


def _event_help(event: str) -> str:
    if event in (DONE, *RESULTS):
        ending = "either way" if event == DONE else f"with {event}"
        return f"Is taken when what the state does has ended {ending}."
    return f"Is taken when the NPC gets the event '{event}'."


def _word(signature: Signature, edit: str) -> Choice:
    lines = [f"{each.name}: {each.help}".rstrip(": ") for each in signature.parameters.values()]
    text = "\n\n".join(filter(None, [signature.help, "\n".join(lines)]))
    choice = _choice(signature.name, signature.group, edit, text, word=signature.name)
    choice["synonyms"] = word_groups.SYNONYMS.get(signature.name, "").split()
    return choice | {"icon": category(signature)}


def _choice(title: str, group: str, edit: str, text: str = "", /, **arguments: Any) -> Choice:
    described = {"name": title, "group": group, "icon": "value", "help": text}
    return described | {"edit": edit, "arguments": arguments}
