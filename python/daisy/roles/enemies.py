"""Whom an NPC could fight, by what it knows."""

from daisy import Awareness, Knowledge, NPCEntity, SceneNode, board

TARGET = board("target")


def enemies(npc: NPCEntity, within: float) -> list[Knowledge]:
    """The freshest entry about each hostile, if it is at most `within` seconds old.

    Hostiles that were seen to die are left out. Each entry has the health and threat of the last
    sighting. An uncertain entry counts only while the NPC is in combat.
    """
    best: dict[SceneNode, Knowledge] = {}
    seen: dict[SceneNode, Knowledge] = {}
    for entry in npc.leads:
        subject = entry.subject
        if subject and entry.is_hostile and entry.is_about_a_character:
            if entry.sense == "sight":
                seen[subject] = entry
            old = best.get(subject)
            if old is None or (not entry.is_in_sight, entry.age) < (not old.is_in_sight, old.age):
                best[subject] = entry
    found, is_fighting = [], npc.awareness == Awareness.COMBAT
    for subject, entry in best.items():
        looks = seen.get(subject, entry)
        has_fallen = looks.health == 0 and entry.age > looks.age - 2
        if entry.age <= within and (entry.is_certain or is_fighting) and not has_fallen:
            is_same = looks is entry
            found.append(
                entry if is_same else entry._replace(health=looks.health, threat=looks.threat)
            )
    return found


def settle_on(npc: NPCEntity, scored: list[tuple[float, Knowledge, str]]) -> bool:
    """Makes the best-scored entry the target, and explains a change of target.

    Each item is a score, an entry and a remark, which may be empty.
    """
    if not scored:
        npc.blackboard["target"] = None
        return False
    scored.sort(key=lambda each: -each[0])
    if scored[0][1].subject != getattr(npc.blackboard.get("target"), "subject", None):
        npc.blackboard["target"] = scored[0][1]
        accounts = [(str(e.subject), _account(npc, s, e, why)) for s, e, why in scored[:4]]
        npc.explain("target", *accounts[0], accounts[1:])
    return True


def _account(npc: NPCEntity, score: float, entry: Knowledge, remark: str) -> str:
    where = f"at {npc.position.distance_to(entry.position):.0f} m, {entry.age:.0f} s ago"
    return f"score {score:.2f}: {where}" + f", {remark}" * bool(remark)
