"""Putting edited scripts and behaviour files in the place of those that are running."""

import importlib
from contextlib import suppress
from typing import Any

from daisy.decision import retries
from daisy.decision.nodes import Action
from daisy.decision.origins import DefinitionError, Origin, Problem
from daisy.decision.runner import Behaviour, Runner
from daisy.decision.state_migration import StateMigration, outline
from daisy.protocol.constants import BINDING_SLOT, LOADING
from daisy.protocol.messages import ToAddon
from daisy.scripting import error_reports, game_senses, script_runner
from daisy.scripting.fields import Kept, exports_of, fields_of
from daisy.scripting.file_contents import Content, from_message, python_text
from daisy.scripting.gdscript import watching
from daisy.scripting.host import ScriptHost
from daisy.scripting.library import Definition
from daisy.scripting.scripts import Commander, NPCEntity, Script

Key = tuple[Any, ...]
"""The key of a definition: a base class and three sources."""


def reload(host: ScriptHost, edits: dict[str, Any]) -> None:
    """Files that were saved together may need each other, but a broken one holds up no other."""
    host.execution.breadcrumb[BINDING_SLOT] = LOADING
    importlib.invalidate_caches()
    texts = {path: from_message(content) or "" for path, content in edits.items()}
    if not _attempt(host, texts, is_last_try=len(texts) == 1) and len(texts) > 1:
        for path, text in texts.items():
            _attempt(host, {path: text}, is_last_try=True)
    host.execution.breadcrumb[BINDING_SLOT] = 0


def _attempt(host: ScriptHost, texts: dict[str, Content], is_last_try: bool) -> bool:
    library = host.library
    for row in host.states:
        key = _key_of(host.script_at(row))
        library.define(key[0], key[1:])
    game_senses.define_all(host)
    library.banned -= texts.keys()  # an edit gets another chance
    old, go_back = dict(library.definitions), library.bookmark()
    faulty = _syntax_errors(host, texts)
    for path, text in texts.items() if not faulty else ():
        library.add(path, text)
    new = {key: library.define(key[0], key[1:]) for key in old}
    new = {key: each for key, each in new.items() if each is not old[key]}
    # A file that was broken before has no old version to keep, so it need not stop the others.
    is_good = not faulty and not any(each.errors and not old[k].errors for k, each in new.items())
    if is_good:
        _take_over(host, {key: each for key, each in new.items() if not each.errors})
        game_senses.reload(host, new)
    else:
        go_back()
    if is_good or is_last_try:
        errors = faulty + [problem for each in new.values() for problem in each.errors]
        warnings = [
            problem for each in new.values() for problem in each.warnings_for_godot()
        ] * is_good
        said = ["\n".join(dict.fromkeys(map(library.say, each))) for each in (errors, warnings)]
        host.outbox.messages.append(ToAddon.RELOADED.make(-1, 0, list(texts), is_good, *said))
    return is_good


def _syntax_errors(host: ScriptHost, texts: dict[str, Content]) -> list[Problem]:
    """Compiles each Python file.

    A module that is imported within a function would otherwise show its syntax errors only when
    that function runs.
    """
    for path, text in texts.items():
        file = host.library.file_of(path)
        try:
            if path.lower().endswith(".py"):
                compile(python_text(file, text), file, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, DefinitionError) as error:
            return error_reports.problems_in(error, Origin(file))
    return []


def _key_of(script: Script) -> Key:
    return (
        Commander if isinstance(script, Commander) else NPCEntity,
        *script._script_state.sources,
    )


def _take_over(host: ScriptHost, new: dict[Key, Definition]) -> None:
    scripts = [script for row in host.states if _key_of(script := host.script_at(row)) in new]
    led = [host.npcs[row] for script in scripts for row in script._script_state.squad]
    for npc in led:  # Actions exit while the old classes are still in place.
        if npc._runner and not npc._script_state.is_failed:
            npc._runner.time = npc.time
            script_runner.run(npc, _stop_actions, npc._runner, behaving=True)
    for script in scripts:
        _change_class(script, new[_key_of(script)].script)
    migrations: dict[tuple[Behaviour, Behaviour], StateMigration] = {}
    for npc in led:
        _rebind(host, npc, migrations)
    for script in (*scripts, *led):
        state = script._script_state
        if state.is_failed and not host.library.definitions[_key_of(script)].errors:
            state.is_failed = False
            if isinstance(script, NPCEntity) and state.sources[1]:
                host.scripted.add(state.row)
            host.queue(state.row, "on_start")
        host.schedule.wake(state.row)


def _stop_actions(runner: Runner) -> None:
    """Stops the running actions. They begin again on the next tick, with new code and settings."""
    for node in runner.behaviour.nodes:
        if isinstance(node, Action):
            node._halt(runner)
    retries.drop_unreached(runner, runner.behaviour.nodes)


def _change_class(script: Script, kind: type) -> None:
    object.__setattr__(script, "__class__", kind)
    state, fields, exports = script._script_state, fields_of(kind), exports_of(kind)
    state.values = {k: v for k, v in state.values.items() if isinstance(fields.get(k), Kept)}
    settings, state.settings = state.settings, {}
    for name in [name for name in settings if name in exports]:
        with suppress(ValueError):  # Godot sends the fields again, and gets the warning then
            exports[name].convert(settings[name])
            state.settings[name] = settings[name]


def _rebind(
    host: ScriptHost, npc: NPCEntity, migrations: dict[tuple[Behaviour, Behaviour], StateMigration]
) -> None:
    old = npc._runner
    watching.stop(host, npc._script_state)
    npc._script_state.leaf_faults = {}
    script_runner.bind(host, npc)
    runner = npc._runner
    if runner is None:
        script_runner.show_activity(npc)
    elif old:
        pair = old.behaviour, runner.behaviour
        if pair not in migrations:
            migrations[pair] = StateMigration(
                outline(old.behaviour), runner.behaviour, is_edited=True
            )
        runner.memory = migrations[pair].carry(old.memory)
        runner.events, runner.decisions = old.events, old.decisions
        slots = {slot: migrations[pair].slot_for(slot) for slot in old.notes}
        runner.notes = {new: old.notes[slot] for slot, new in slots.items() if new is not None}
        runner.is_running, runner.has_changed = runner.memory[0] is not None, True
