"""How the indexes group the classes, and which guide explains each."""

from collections.abc import Iterator, Sequence

from tools.reference.links import guide_link

Topics = dict[str, dict[str, str]]
"""By the index's heading: the names of a guide's classes, with spaces between, by that guide."""

GODOT: Topics = {
    "NPCs and orders": {
        "orders": "NPCEntity DaisyOrder",
        "profiles": "DaisyProfile",
        "commanders": "DaisyCommander DaisyBlackboard DaisyDecision",
        "": "Daisy DaisyWorld",
    },
    "Senses": {
        "senses": "DaisyTarget DaisySoundEmitter DaisyZone",
        "knowledge": "DaisyKnowledge DaisyRelation",
        "suspicious-objects": "DaisySuspiciousObject",
        "custom-senses": "DaisySense DaisyStimulusEmitter",
    },
    "Navigation": {"navigation": "DaisyNavRegion DaisyArea DaisyLink", "doors": "DaisyDoor"},
    "Your game's code and art": {
        "animation": "DaisyAnimator",
        "game-data": "DaisyBinding DaisySignalEvent",
        "gdscript-leaves": "DaisyAction DaisyCondition DaisyLeaf",
    },
    "Combat": {
        "combat": "DaisyWeapon DaisyAttack DaisyHealth DaisyBattle",
        "encounters": "DaisyEncounter DaisyWave DaisyPhase DaisyTrigger",
        "difficulty": "DaisyDifficulty",
        "companions": "DaisyInterest",
    },
    "Many NPCs": {
        "scale": "DaisyDetail DaisyViewer",
        "influence-maps": "DaisyInfluence",
        "crowds": "DaisyCrowd DaisyPopulation DaisyPerson DaisyFlock DaisyTraffic",
    },
    "Kits": {
        "villagers": "DaisyVillager DaisySmartObject DaisyJob",
        "strategy": "DaisyEconomy DaisyBuildItem",
        "racing": "DaisyDriver DaisyTrack",
        "turn-based": "DaisyTurnPlayer DaisyMove",
    },
}

PYTHON: Topics = {
    "Scripts": {
        "python-scripts": "Commander NPCEntity daisy Blackboard Profile Vector3 SceneNode Stop",
        "knowledge": "Knowledge Awareness Relation ReportMode",
        "orders": "orders Order Outcome Pace Stance",
        "combat": "Weapon",
        "difficulty": "Difficulty",
        "influence-maps": "InfluenceMap",
    },
    "Parts of a behaviour": {
        "python-scripts": "Action OrderAction Condition Node Status",
        "words": "Curve Decision DefinitionError Behaviour Runner",
    },
    "Senses of your own": {"custom-senses": "Sense Perceiver Stimulus"},
    "Roles": {
        "guards": "Guard",
        "soldiers": "Soldier",
        "companions": "Companion",
        "creatures": "Creature",
        "wildlife": "Wildlife",
        "villagers": "Villager",
        "strategy": "Strategist",
    },
    "Turn-based games": {"turn-based": "Game Choice turns"},
    "Unit tests, without Godot": {
        "unit-testing": "FlatWorld FlatNPC FlatCommander FlatTarget FlatNode FlatOrder Emission "
        "FlatWall FlatDoor FlatSuspiciousObject FlatHealth FlatWeapon FlatAttack FlatAnimator "
        "FlatRun FlatBackground FlatCall FlatStimulusEmitter FlatVillager FlatSmartObject FlatJob "
        "FlatEconomy FlatBuildItem",
    },
    "Tests of scenes, in Godot": {"testing": "testing SceneRun SceneEvent SceneFailed"},
}


def grouped(topics: Topics, names: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Yields each heading with its names. A name that no topic has comes last."""
    left = list(names)
    for title, guides in topics.items():
        members = [name for name in " ".join(guides.values()).split() if name in left]
        left = [name for name in left if name not in members]
        yield title, members
    if left:
        yield "Others", left


def guide_note(topics: Topics, name: str) -> str:
    for guides in topics.values():
        for guide, names in guides.items():
            if guide and name in names.split():
                return f"{guide_link('The guide', f'guides/{guide}.md')} shows how to use it."
    return ""
