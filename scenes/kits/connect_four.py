"""Connect Four. A state is the first player's discs, the second's, and the number of moves made.

Discs are bits: seven for each column, of which the top one stays empty.
"""

from collections.abc import Sequence
from functools import reduce

from daisy.kits.turns import Game

State = tuple[int, int, int]

MIDDLE_FIRST = (3, 2, 4, 1, 5, 0, 6)
TOPS = [(column, 1 << (7 * column + 5)) for column in MIDDLE_FIRST]
COLUMNS = [0b111111 << (7 * column) for column in range(7)]
WAYS = (1, 7, 6, 8)  # up, right, and the two diagonals


class ConnectFour(Game):
    def read(self, data: list[int]) -> State:
        """Godot sends the columns that have been played."""
        return reduce(self.play, data, (0, 0, 0))

    def player(self, state: State) -> int:
        return state[2] % 2

    def moves(self, state: State) -> Sequence[int]:
        taken = state[0] | state[1]
        return [column for column, top in TOPS if not taken & top]

    def play(self, state: State, move: int) -> State:
        first, second, count = state
        disc = ((first | second) + (1 << (7 * move))) & COLUMNS[move]
        return (first, second | disc, count + 1) if count % 2 else (first | disc, second, count + 1)

    def result(self, state: State) -> float | None:
        last = 1 - state[2] % 2
        discs = state[last]
        for way in WAYS:
            pairs = discs & (discs >> way)
            if pairs & (pairs >> (2 * way)):
                return 1 - 2 * last
        return 0 if state[2] == 42 else None

    def evaluate(self, state: State) -> float:
        return (_worth(state[0]) - _worth(state[1])) / 60


def _worth(discs: int) -> int:
    """Discs in the middle, and rows of two and three."""
    worth = 2 * (discs & COLUMNS[3]).bit_count()
    for way in WAYS:
        pairs = discs & (discs >> way)
        worth += pairs.bit_count() + 3 * (pairs & (discs >> (2 * way))).bit_count()
    return worth
