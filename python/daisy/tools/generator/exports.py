"""Writes a resource's exported properties into the marked region of its script."""

import math
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from daisy.protocol import difficulty, profile, stimulus_tables, weapon
from daisy.protocol.settings import ABOVE_ZERO, FROM_ZERO, Limits, Setting, settings_of
from daisy.tools.generator.gdscript import COMMAND, GeneratorError, comment, formatted, literal

BEGIN = f"#region Generated settings. Edit daisy.protocol, then run `{COMMAND}`.\n"
END = "#endregion\n"

_ENUM_NAMES: dict[type, str] = {weapon.WeaponType: "Type"}
_SUFFIXES = {"x": "\N{MULTIPLICATION SIGN}"}


class Resource(NamedTuple):
    """Its script defines `_Checks`, and `_note_setting_change(setting)` for the setters to call."""

    file: str
    groups: tuple[str, ...]
    settings: dict[str, Setting]
    announced: tuple[str, ...] | None = None  # None stands for all settings
    skips_same_value: bool = False


RESOURCES = (
    Resource(
        "profile.gd",
        profile.GROUPS,
        settings_of(*profile.KINDS),
    ),
    Resource(
        "weapon.gd",
        weapon.GROUPS,
        settings_of(weapon.WeaponNames, weapon.WeaponSettings),
        weapon.ANNOUNCED,
    ),
    Resource(
        "difficulty.gd",
        difficulty.GROUPS,
        settings_of(difficulty.DifficultySettings),
        skips_same_value=True,
    ),
    Resource("sense.gd", stimulus_tables.GROUPS, settings_of(stimulus_tables.SenseRules)),
)


def fill(source: str, resource: Resource) -> str:
    """The script with its region written afresh."""
    head, _, rest = source.partition(BEGIN)
    _, end, tail = rest.partition(END)
    if not end:
        raise GeneratorError(f"{resource.file} has lost its region. Add these lines:\n{BEGIN}{END}")
    return head + BEGIN + formatted(_groups(resource)) + END + tail


def _groups(resource: Resource) -> Iterator[str]:
    settings = resource.settings
    order = list(settings)
    for name, each in settings.items():
        if each.group not in resource.groups:
            raise GeneratorError(
                f"The group '{each.group}' of {name} is unknown. "
                "Add it to GROUPS in the module that declares the setting."
            )
        if each.before:
            order.remove(name)
            order.insert(order.index(each.before), name)
    for group in resource.groups:
        if group:
            yield from ("", f"@export_group({literal(group)})")
        for name in order:
            if settings[name].group == group:
                yield from _property(name, settings[name], resource)


def _property(name: str, setting: Setting, resource: Resource) -> Iterator[str]:
    default, limits = setting.default, setting.limits
    if limits and not limits.least <= default <= limits.most:
        raise GeneratorError(f"The default of {name} is outside its limits. Change one of them.")
    shown = "&" * isinstance(default, str) + literal(default)
    if isinstance(default, IntEnum):
        kind = type(default)
        shown = f"{_ENUM_NAMES.get(kind, kind.__name__)}.{default.name}"
        limits = Limits(0, len(kind) - 1)
    conditions = [f"value != {name}"] * resource.skips_same_value
    conditions += [_check(name, limits)] if limits else []
    steps = [f"{name} = value"]
    if resource.announced is None or name in resource.announced:
        steps.append(f'_note_setting_change(&"{name}")')
    if conditions:
        steps = [f"if {' and '.join(conditions)}:", *(f"\t{step}" for step in steps)]
    yield from comment(setting.tooltip)
    declaration = f"@{_annotation(setting)} var {name} := {shown}"
    if len(steps) == 1:
        yield declaration
    else:
        yield from (f"{declaration}:", "\tset(value):", *(f"\t\t{step}" for step in steps))


def _check(name: str, limits: Limits) -> str:
    if limits == ABOVE_ZERO:
        return f'_Checks.accepts_positive(self, &"{name}", value)'
    bounds = [] if limits == FROM_ZERO else [float(each) for each in limits if each < math.inf]
    return f'_Checks.accepts(self, &"{name}", {", ".join(["value", *map(literal, bounds)])})'


def _annotation(setting: Setting) -> str:
    if not (setting.slider and setting.limits):
        return setting.export
    arguments = [type(setting.default)(each) for each in setting.slider]
    if setting.limits.most > setting.slider[1]:
        arguments.append("or_greater")
    if setting.unit:
        arguments.append(f"suffix:{_SUFFIXES.get(setting.unit, setting.unit)}")
    return f"export_range({', '.join(map(literal, arguments))})"
