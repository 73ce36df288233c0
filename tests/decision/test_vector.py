import pytest

from daisy import Vector3


def test_three_numbers_count_as_a_vector_on_either_side():
    vector, numbers = Vector3(1, 2, 3), (5, 5, 5)
    assert numbers + vector == vector + numbers == Vector3(6, 7, 8)
    assert numbers - vector == -(vector - numbers) == Vector3(4, 3, 2)


def test_adding_a_vector_to_a_list_in_place_extends_the_list():
    items = ["sight", 0, 0]
    items += Vector3(1, 2, 3)
    assert items == ["sight", 0, 0, 1, 2, 3]


@pytest.mark.parametrize("other", [(), (7,), ("sight", 0, 0), (1, 2, 3, 4)])
def test_any_other_tuple_is_joined_with_a_vector(other):
    assert other + Vector3(1, 2, 3) == (*other, 1, 2, 3)
