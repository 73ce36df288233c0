"""A behaviour file as a Commander class."""

import keyword
from typing import Any, Literal

import yaml

from daisy.decision.nodes import Node
from daisy.decision.origins import DefinitionError, written_at
from daisy.decision.reserved_words import RESERVED_WORDS
from daisy.decision.words import Child
from daisy.scripting.fields import TYPES, Exported, fields_of
from daisy.scripting.files import reader
from daisy.scripting.files.grammar import Grammar, Reported, Subtree, TooLarge
from daisy.scripting.files.parts import Parts, is_bare, is_empty, is_flag, is_number
from daisy.scripting.gdscript import catalogue

VERSION = 1
MOST_ERRORS = 20

_SECTIONS = ("version", "exports", "subtrees", "behaviour")
_DETAILS = ("type", "default", "range", "choices", "unit", "doc")


def build(script: type, file: str, text: bytes | str) -> type:
    """A subclass of `script` with the file's exports and behaviour.

    Raises DefinitionError, or an ExceptionGroup of them.
    """
    has_tabs = "\t" in text if isinstance(text, str) else b"\t" in text
    misread: list[Exception] = []
    mistaken: list[Exception] = []  # the errors from tab widths that gave valid YAML
    for tab_width in reader.TAB_WIDTHS if has_tabs else reader.TAB_WIDTHS[:1]:
        root = None
        try:
            root = reader.read(file, text, tab_width)
            return from_nodes(script, file, root)
        except (DefinitionError, ExceptionGroup) as error:
            (mistaken if root else misread).append(error)
    raise (mistaken or misread)[0]


def from_nodes(script: type, file: str, root: yaml.Node) -> type:
    """Like `build`, for a file that has been read."""
    parts = Parts(file)
    sections = {name: value for name, (_, value) in parts.pairs(root, _SECTIONS).items()}
    if "version" in sections and parts.whole(sections["version"]) != VERSION:
        parts.refuse(sections["version"], f"This Daisy reads version {VERSION}. Upgrade it.")
    if "behaviour" not in sections:
        parts.refuse(root, "This file has no 'behaviour:'. Add it.")
    exports = {
        name: _export(parts, script, key, value)
        for name, (key, value) in _section(parts, sections, "exports").items()
    }
    kind = type(script.__name__, (script,), exports)
    for each in exports.values():
        each.settle()
    grammar = Grammar(file, fields_of(kind), nodes_of(script), catalogue.usable_by(script))
    for name, (key, value) in _section(parts, sections, "subtrees").items():
        if name in RESERVED_WORDS:
            parts.refuse(key, f"Daisy already has a word '{name}'. Rename this subtree.")
        grammar.subtrees[name] = _subtree(parts, value)
    kind.behaviour = _behaviour(grammar, sections["behaviour"])  # type: ignore[attr-defined]
    return kind


def nodes_of(script: type) -> dict[str, Node]:
    """Returns the behaviours that a script has as attributes, which a file can use by name."""
    members = {name: getattr(script, name) for name in dir(script) if not name.startswith("_")}
    return {name: each for name, each in members.items() if isinstance(each, Node)}


def _section(parts: Parts, sections: dict[str, yaml.Node], name: str) -> dict[str, Any]:
    return parts.pairs(sections[name]) if name in sections and not is_empty(sections[name]) else {}


def _behaviour(grammar: Grammar, node: yaml.Node) -> Any:
    try:
        return grammar.read(node, Child, {})
    except DefinitionError as error:
        grammar.errors.append(error)
    except TooLarge as error:
        grammar.errors.append(error.args[0])
    except Reported:
        pass
    errors = {error.problem: error for error in grammar.errors}
    raise ExceptionGroup("", [errors[problem] for problem in sorted(errors)[:MOST_ERRORS]])


def _subtree(parts: Parts, node: yaml.Node) -> Subtree:
    if not (isinstance(node, yaml.MappingNode) and {"do", "parameters"} & parts.pairs(node).keys()):
        return Subtree({}, node)
    pairs = parts.pairs(node, ("do", "parameters"))
    if "do" not in pairs:
        parts.refuse(node, "A subtree with parameters needs 'do:'.")
    listed = pairs["parameters"][1] if "parameters" in pairs else yaml.SequenceNode("", [])
    if isinstance(listed, yaml.MappingNode):
        defaults = {name: value for name, (_, value) in parts.pairs(listed).items()}
    else:
        defaults = {parts.text(each): yaml.ScalarNode("", "") for each in parts.items(listed)}
    return Subtree(defaults, pairs["do"][1])


def _export(parts: Parts, script: type, key: yaml.Node, node: yaml.Node) -> Exported:
    name = key.value
    if not name.isidentifier() or keyword.iskeyword(name) or name.startswith("_"):
        parts.refuse(key, f"'{name}' cannot name an export. Use letters, digits and underscores.")
    if hasattr(script, name) and not isinstance(getattr(script, name), Exported):
        parts.refuse(key, f"The Commander already has '{name}'. Give the export another name.")
    details = {"default": node}
    if isinstance(node, yaml.MappingNode):
        details = {word: value for word, (_, value) in parts.pairs(node, _DETAILS).items()}
    default = details.get("default")
    default = None if default is None or is_empty(default) else default
    if "type" in details:
        label = parts.choice(details["type"], TYPES)
    elif default is not None or "choices" in details:
        label = "text" if default is None or "choices" in details else _type_of(default)
    else:
        parts.refuse(key, f"The export {name} needs a default, or a type such as {{type: node}}.")
    readers: dict[str, Any] = {"bool": parts.flag, "text": parts.text, "vector": parts.vector}
    if default is not None and label in ("node", "curve"):
        parts.refuse(default, f"A {label} has no default. It is chosen in the inspector.")
    value = None if default is None else readers.get(label, parts.number)(default)
    kind: Any = TYPES[label]
    if "choices" in details:
        kind = Literal[tuple(map(parts.text, parts.items(details["choices"])))]
    span = tuple(map(parts.number, parts.items(details["range"]))) if "range" in details else None
    doc, unit = (parts.text(details[each]) if each in details else "" for each in ("doc", "unit"))
    with written_at(parts.origin(key)):
        return Exported(value, span, doc, unit, kind)


def _type_of(default: yaml.Node) -> str:
    if isinstance(default, yaml.SequenceNode):
        return "vector"
    if is_bare(default) and (is_number(default) or default.value.lstrip("+-.")[:1].isdigit()):
        return "float"  # so that "2 s" is refused as a number, and not taken for text
    return "bool" if is_bare(default) and is_flag(default) else "text"
