"""The headings under which the palette and the reference list the words, and their order."""

from typing import NamedTuple

from daisy.decision.words import WORDS


class Group(NamedTuple):
    title: str
    introduction: str
    words: str


GROUPS = (
    Group(
        "Composites",
        "The words of a behaviour tree that run several children.",
        "selector sequence steps parallel weighted_random shuffle for_each",
    ),
    Group(
        "Moving and acting",
        "An action that gives the NPC an order fails if the order is stuck or its place is "
        "missing.",
        "patrol wander chase flee investigate search squad_search move_to follow interact wait "
        "animate",
    ),
    Group(
        "Seeing and knowing",
        "What an NPC knows, as conditions and values. These words skip dismissed entries.",
        "sees_hostile sees heard knows_hostile knows perceived found_body was_hurt was_told "
        "is_aware is_near hostile lead sound body suspicious_object attacker known figure_of "
        "trait_of distance_to home own_position own_health own_awareness dismiss",
    ),
    Group(
        "Looking",
        "Words that turn the body or the head, and with it the vision cone.",
        "face look_at look_around watch glance stay_watchful",
    ),
    Group(
        "Speaking and signals",
        "Words that speak to the player, to allies and to the game's own code.",
        "say shout report announce call in_background received send_event",
    ),
    Group(
        "Blackboard and logic",
        "A blackboard holds named values that a behaviour shares with game code. Each NPC has "
        "one, and so has each squad.",
        "board squad_board remember erase is_set compare all_of any_of chance between idle "
        "succeed fail",
    ),
    Group(
        "Doors, objects and trails",
        "Words for the things in a level. On its way somewhere, an NPC opens doors by itself.",
        "open_door close_door found_locked put_right follow_trail emit_stimulus",
    ),
    Group(
        "Fighting",
        "Attacks, tactical positions, and sharing out the work of a fight.",
        "attack choose_target has_weapon find_cover find_flank find_retreat with_token "
        "token_is_held difficulty",
    ),
    Group(
        "Decorators",
        "The words of a behaviour tree that have one child, and change when it runs or how it "
        "ends.",
        "cooldown timeout delay repeat retry run_limit invert force_success force_failure "
        "think_every",
    ),
    Group(
        "State machines",
        "A state runs any behaviour, so a machine in a state makes a hierarchy.",
        "machine",
    ),
    Group(
        "Utility AI",
        "Utility scores each of an NPC's options, and runs the best. A response curve turns an "
        "input from 0 to 1 into a score from 0 to 1.",
        "utility linear quadratic logistic inverse",
    ),
    Group(
        "GOAP planning",
        "Goal-oriented action planning finds the cheapest steps to the most important goal.",
        "goap",
    ),
    Group(
        "Position queries",
        "A position query finds a good place, such as one to hide in. Godot checks its points "
        "against the level, which takes a few ticks.",
        "find_place unclaim check_line ring disc grid stops_of by_distance by_path by_heading "
        "by_room by_chance by_influence visible_from hidden_from influence",
    ),
)

SYNONYMS = {
    "animate": "animation play",
    "announce": "emit signal",
    "attack": "fight hit shoot",
    "call": "method show hide play",
    "flee": "escape hide run",
    "heard": "hear listen noise",
    "interact": "button lever press use",
    "investigate": "noise",
    "move_to": "go run walk",
    "remember": "set store",
    "say": "bark speak talk",
    "sees": "see near player",
    "sound": "noise",
    "wait": "pause stand until",
    "wander": "roam stroll walk",
}
"""What people type into the palette's search when they look for a word."""

OTHER = "Other words"

_TITLES = {word: group.title for group in GROUPS for word in group.words.split()}


def title_for(word: str) -> str:
    return _TITLES.get(word, OTHER)


def all_groups() -> list[Group]:
    """`GROUPS`, and one more if there are words that they do not list."""
    others = " ".join(word for word in WORDS if word not in _TITLES)
    return [*GROUPS, Group(OTHER, "", others)] if others else list(GROUPS)
