"""The cases: positions that real play reaches, each with a click on a hidden cell."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from sweepcore.cells import Cell
from sweepcore.update import update_board

Lists = list[list[str]]

HIDDEN_LETTERS = "EM"
_MAX_SIDE = 50
_LARGE_FLOOD = 100  # cells

GROUPS = ("mines", "thin boards", "mid-game", "large floods", "edges", "interior")

# The longest side of a random board, and how many boards are dealt at that size.
_RANDOM_SIZES = ((4, 60), (8, 80), (16, 40), (_MAX_SIDE, 20))
_DENSITIES = (0.02, 0.05, 0.1, 0.2, 0.5)

# Each hidden cell of these boards is clicked in a case of its own.
_DRAWN = (
    "E",
    "M",
    "EE",
    "E E",
    "EEMEEE",
    "E E M E E E",
    "EEE EEE EEE",
    "MEE EEE EEE",
    "EEE EEE EEM",
    "EEEM EEEE MEEE",
    "MEEE EEEE EEEM",
    "EEEM EEEE EEEE MEEE",  # blanks that touch only at a corner, on each diagonal
    "MEEE EEEE EEEE EEEM",
    "B1EEE B1MEE B1EEE",  # a flood that ends at what earlier clicks revealed
    "EE1EE EEM1E E1EEE",
    "EE1M EE2E EE1M",
)


class Case(NamedTuple):
    board: tuple[str, ...]
    click: Cell

    def grid(self) -> Lists:
        return [list(row) for row in self.board]

    def expected(self) -> Lists:
        return update_board(self.grid(), self.click)


@lru_cache(maxsize=512)  # every student has the same cases
def opened(case: Case) -> int:
    """How many empty cells the click reveals."""
    return sum(row.count("E") for row in case.board) - sum(
        row.count("E") for row in case.expected()
    )


def group_of(case: Case) -> str:
    """The first of GROUPS that the case fits."""
    (row, col), rows, cols = case.click, len(case.board), len(case.board[0])
    fits = (
        case.board[row][col] == "M",
        min(rows, cols) == 1,
        any(line.strip(HIDDEN_LETTERS) for line in case.board),
        opened(case) >= _LARGE_FLOOD,
        row in (0, rows - 1) or col in (0, cols - 1),
        True,
    )
    return GROUPS[fits.index(True)]


def replay(drawing: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """The position after a click on each cell that is drawn as revealed.

    Only the mines and the clicks are taken from the drawing, so whatever was done to it, real
    play reaches the result.
    """
    board = [["M" if letter == "M" else "E" for letter in row] for row in drawing]
    for row, col in cells(drawing):
        if drawing[row][col] not in HIDDEN_LETTERS and board[row][col] == "E":
            update_board(board, (row, col))
    return tuple(map("".join, board))


def cells(board: Sequence[Sequence[str]], letters: str | None = None) -> list[Cell]:
    """The cells of a board in row order; with `letters`, only those that hold one of them."""
    return [
        (row, col)
        for row, line in enumerate(board)
        for col, letter in enumerate(line)
        if letters is None or letter in letters
    ]


def generate(seed: int) -> Iterator[Case]:
    """The fixed cases, then the random ones. Small boards come first: they fail more legibly."""
    yield Case(("EEEEE", "EEMEE", "EEEEE", "EEEEE"), (3, 0))  # the problem's two examples
    yield Case(("B1E1B", "B1M1B", "B111B", "BBBBB"), (1, 2))
    for drawing in _DRAWN:
        board = replay(drawing.split())
        yield from (Case(board, click) for click in cells(board, HIDDEN_LETTERS))
    yield from _every_digit()
    yield from _long_floods()
    random = Random(seed)
    for side, count in _RANDOM_SIZES:
        yield from (_random_case(random, side) for _ in range(count))


def _every_digit() -> Iterator[Case]:
    for mines in range(1, 9):
        ring = ("M" * mines).ljust(8, "E")
        yield Case((ring[:3], ring[3] + "E" + ring[4], ring[5:]), (1, 1))


def _long_floods() -> Iterator[Case]:
    last = _MAX_SIDE - 1
    for side in (5, 8, 12, 20):
        yield Case(("E" * side,) * side, (side // 2, side // 2))
    for end in (0, last):
        yield Case(("E" * _MAX_SIDE,), (0, end))
        yield Case(("E",) * _MAX_SIDE, (end, 0))
    # Which corner takes a recursive flood deepest depends on its order of directions.
    for row, col in product((0, last), repeat=2):
        yield Case(("E" * _MAX_SIDE,) * _MAX_SIDE, (row, col))
    # From the centre, a queue grows longest. Scattered mines put digits in every row and col.
    centre, span = (_MAX_SIDE // 2,) * 2, range(_MAX_SIDE)
    yield Case(("E" * _MAX_SIDE,) * _MAX_SIDE, centre)
    for shift in range(1, 6):
        rows = (("E" if (7 * row + col + shift) % 47 else "M" for col in span) for row in span)
        yield Case(tuple(map("".join, rows)), centre)
    wall, corridor = "M" * (_MAX_SIDE - 3) + "EEE", ("E" * _MAX_SIDE,) * 3
    yield Case((*corridor, wall, *corridor, wall[::-1], *corridor), (0, 0))
    yield Case(("M" * _MAX_SIDE,) * _MAX_SIDE, (last, last))


def _random_case(random: Random, side: int) -> Case:
    rows, cols = random.randint(1, side), random.randint(1, side)
    density = random.choice(_DENSITIES)
    board = [["M" if random.random() < density else "E" for _ in range(cols)] for _ in range(rows)]
    for _ in range(random.choice((0, 0, 1, 3, 8))):
        if empty := cells(board, "E"):
            later = update_board([row[:] for row in board], random.choice(empty))
            if cells(later, "E"):  # the game goes on
                board = later
    targets = cells(board, "M" if random.random() < 0.1 else "E") or cells(board, HIDDEN_LETTERS)
    return Case(tuple(map("".join, board)), random.choice(targets))
