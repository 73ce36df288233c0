"""Putting edited scripts and behaviour files in the place of those that are running."""

import importlib
from contextlib import suppress
from typing import Any

from daisy.decision.nodes import Action
from daisy.decision.origins import DefinitionError, Origin, Problem
from daisy.decision.runner import Behaviour, Runner
from daisy.decision.state_migration import Graft, outline
from daisy.protocol.constants import BRIEF_SLOT, LOADING
from daisy.protocol.messages import ToAddon
from daisy.scripting import error_reports, script_runner
from daisy.scripting.fields import Kept, exports_of, fields_of
from daisy.scripting.file_contents import Content, from_letter, python_text
from daisy.scripting.host import Staff
from daisy.scripting.library import Definition
from daisy.scripting.scripts import Commander, NPCEntity, Script

Key = tuple[Any, ...]
"""Of a definition: a base class and three sources."""


def reload(staff: Staff, edits: dict[str, Any]) -> None:
    """Files that were saved together may need each other, but a broken one holds up no other."""
    staff.trail[BRIEF_SLOT] = LOADING
    importlib.invalidate_caches()
    texts = {path: from_letter(content) or "" for path, content in edits.items()}
    if not _attempt(staff, texts, is_last_try=len(texts) == 1) and len(texts) > 1:
        for path, text in texts.items():
            _attempt(staff, {path: text}, is_last_try=True)
    staff.trail[BRIEF_SLOT] = 0


def _attempt(staff: Staff, texts: dict[str, Content], is_last_try: bool) -> bool:
    library = staff.library
    for row in staff.posts:
        key = _key_of(staff.script_at(row))
        library.define(key[0], key[1:])
    library.banned -= texts.keys()  # an edit gets another chance
    old, go_back = dict(library.definitions), library.bookmark()
    faulty = _syntax_errors(staff, texts)
    for path, text in texts.items() if not faulty else ():
        library.add(path, text)
    new = {key: library.define(key[0], key[1:]) for key in old}
    new = {key: each for key, each in new.items() if each is not old[key]}
    # A file that was broken before has no old version to keep, so it need not stop the others.
    is_good = not faulty and not any(each.errors and not old[k].errors for k, each in new.items())
    if is_good:
        _take_over(staff, {key: each for key, each in new.items() if not each.errors})
    else:
        go_back()
    if is_good or is_last_try:
        errors = faulty + [problem for each in new.values() for problem in each.errors]
        warnings = [problem for each in new.values() for problem in each.warnings] * is_good
        said = ["\n".join(dict.fromkeys(map(library.say, each))) for each in (errors, warnings)]
        staff.letters.append(ToAddon.RELOADED.make(-1, 0, list(texts), is_good, *said))
    return is_good


def _syntax_errors(staff: Staff, texts: dict[str, Content]) -> list[Problem]:
    """A module that is imported within a function would show its own only when that runs."""
    for path, text in texts.items():
        file = staff.library.file_of(path)
        try:
            if path.lower().endswith(".py"):
                compile(python_text(file, text), file, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, DefinitionError) as error:
            return error_reports.problems_in(error, Origin(file))
    return []


def _key_of(script: Script) -> Key:
    return (Commander if isinstance(script, Commander) else NPCEntity, *script._post.sources)


def _take_over(staff: Staff, new: dict[Key, Definition]) -> None:
    scripts = [script for row in staff.posts if _key_of(script := staff.script_at(row)) in new]
    led = [staff.npcs[row] for script in scripts for row in script._post.squad]
    for npc in led:  # while the old classes are still in place
        if npc._runner and not npc._post.is_failed:
            npc._runner.time = npc.time
            script_runner.run(npc, _stop_actions, npc._runner, behaving=True)
    for script in scripts:
        _recast(script, new[_key_of(script)].script)
    grafts: dict[tuple[Behaviour, Behaviour], Graft] = {}
    for npc in led:
        _rebind(staff, npc, grafts)
    for script in (*scripts, *led):
        post = script._post
        if post.is_failed and not staff.library.definitions[_key_of(script)].errors:
            post.is_failed = False
            if isinstance(script, NPCEntity) and post.sources[1]:
                staff.scripted.add(post.row)
            staff.queue(post.row, "on_start")
        staff.wake(post.row)


def _stop_actions(runner: Runner) -> None:
    """They begin again on the next tick, with the new code and figures."""
    for node in runner.behaviour.nodes:
        if isinstance(node, Action):
            node._halt(runner)


def _recast(script: Script, kind: type) -> None:
    object.__setattr__(script, "__class__", kind)
    post, fields, exports = script._post, fields_of(kind), exports_of(kind)
    post.values = {k: v for k, v in post.values.items() if isinstance(fields.get(k), Kept)}
    settings, post.settings = post.settings, {}
    for name in [name for name in settings if name in exports]:
        with suppress(ValueError):  # Godot sends the fields again, and is told then
            exports[name].convert(settings[name])
            post.settings[name] = settings[name]


def _rebind(staff: Staff, npc: NPCEntity, grafts: dict[tuple[Behaviour, Behaviour], Graft]) -> None:
    old = npc._runner
    script_runner.bind(staff, npc)
    runner = npc._runner
    if runner is None:
        script_runner.show_activity(npc)
    elif old:
        pair = old.behaviour, runner.behaviour
        if pair not in grafts:
            grafts[pair] = Graft(outline(old.behaviour), runner.behaviour, is_edited=True)
        runner.memory = grafts[pair].carry(old.memory)
        runner.events, runner.decisions = old.events, old.decisions
        slots = {slot: grafts[pair].slot_for(slot) for slot in old.notes}
        runner.notes = {new: old.notes[slot] for slot, new in slots.items() if new is not None}
        runner.is_running, runner.has_changed = runner.memory[0] is not None, True
