from daisy.batch import findings
from daisy.playback.story import Character, Story
from daisy.protocol.enums import Role


def found(*npcs):
    characters = {n: Character(n, Role.NPC, f"N{n}", **terms) for n, terms in enumerate(npcs)}
    states = {"Patrol": "first", "Search": "", "Rest": "final"}
    story = Story(0, 60, characters, states=states)
    return [f"{each.name} {each.text.partition(',')[0]}" for each in findings.of(story)]


def alternating(gap):
    return {"decisions": [(gap * n, "utility", "AB"[n % 2]) for n in range(12)]}


def test_only_quick_alternation_is_flip_flopping():
    looping = {"decisions": [(n / 10, "machine", "A") for n in range(12)]}
    assert found(alternating(0.9), alternating(1.1), looping) == ["N0 flip-flops between A and B"]


def test_a_state_is_never_left_if_the_stay_is_unlike_any_that_ended():
    lost = {"activities": [(0, "Patrol"), (5, "Search/move_to"), (9, "Search/wait")]}
    back = {"activities": [(0, "Search"), (8, "Patrol")]}
    late = {"activities": [(40, "Search")]}
    assert found(lost, back, late, {"activities": [(0, "Rest")]}) == ["N0 never left Search"]
    assert found({"activities": [(0, "Patrol")]}) == ["N0 never left Patrol"]
