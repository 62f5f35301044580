"""What a game is dealt from: its size, its mines and its start rule."""

from collections.abc import Mapping
from itertools import compress
from typing import Final, NamedTuple, SupportsIndex

from sweepcore import _arguments, _backend, errors
from sweepcore.cells import MAX_WEIGHT, MINES, E
from sweepcore.reference._flood import block
from sweepcore.solver import _no_guess

BEGINNER: Final = (9, 9, 10)
INTERMEDIATE: Final = (16, 16, 40)
EXPERT: Final = (16, 30, 99)

MAX_CELLS = 10**8  # a saved game of this size is still within the limit on files

SPARED: Final = {"any": 0, "safe": 1, "opening": 9, "no-guess": 9}  # cells, at the first click
_ONE_AT_MINES = bytes(letter in MINES for letter in range(256))


class Settings(NamedTuple):
    rows: int
    cols: int
    mines: int
    mine_types: dict[int, int]  # in order of weight, with no zero counts
    start: str


def checked(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex | Mapping[int, int],
    start: str,
) -> Settings:
    """Settings that can be dealt, at least from a corner."""
    rows, cols = _arguments.shape(rows, cols, MAX_CELLS)
    if not isinstance(start, str):
        raise TypeError(f"start must be a string, not {errors.brief(start)}")
    if start not in SPARED:
        raise ValueError(f"start must be one of {', '.join(SPARED)}, not {errors.brief(start)}")
    if type(mines) is not int and isinstance(mines, Mapping):
        counts = sorted(
            (_weight(key), _arguments.integer("a count of mines", count, 0))
            for key, count in list(mines.items())
        )
    else:
        counts = [(1, _arguments.integer("mines", mines, 0))]
    mine_types = {key: count for key, count in counts if count}
    if start == "no-guess" and has_mine_types(mine_types):
        raise ValueError("a no-guess game cannot have mine types; the solver knows weight 1 only")
    settings = Settings(rows, cols, sum(mine_types.values()), mine_types, start)
    if settings.mines > rows * cols - SPARED[start]:
        check_room(settings, 0)
    return settings


def has_mine_types(counts: Mapping[int, int]) -> bool:
    """Whether {weight: how many cells} has a weight other than 1."""
    return bool(counts.keys() - {1})


def _weight(value: SupportsIndex) -> int:
    return _arguments.integer("a mine's weight", value, 1, MAX_WEIGHT)


def spared(settings: Settings, first: int) -> list[int]:
    """The cells that the start rule keeps free of mines."""
    count = SPARED[settings.start]
    return block(settings.rows, settings.cols, first) if count == 9 else [first] * count


def check_room(settings: Settings, first: int) -> None:
    rows, cols, mines, _, start = settings
    room = rows * cols - len(spared(settings, first))
    if mines > room:
        place = f" at {divmod(first, cols)}" if SPARED[start] == 9 else ""
        raise ValueError(
            f"{errors.brief(mines)} mines do not fit a {rows}x{cols} board:"
            f" start {start!r}{place} leaves room for {room}"
        )


def deal(settings: Settings, seed: int, first: int) -> tuple[bytearray, bytes | None]:
    """The layout for a first click and, if there are mine types, each cell's weight."""
    rows, cols, mines, mine_types, start = settings
    if mines > rows * cols - SPARED[start]:
        check_room(settings, first)
    if start == "no-guess":
        seed = _no_guess.first_seed(rows, cols, mines, seed, first)
    cells = bytearray([E]) * (rows * cols)
    _backend.twin.deal(cells, rows, cols, mines, seed, first, SPARED[start])
    if mine_types.get(1, 0) == mines:
        return cells, None

    # Each weight in turn is dealt over the mines that have none yet.
    weights = cells.translate(_ONE_AT_MINES)
    waiting = list(compress(range(rows * cols), weights))
    for mine_weight, count in mine_types.items():
        picks = bytearray([E]) * len(waiting)
        own_seed = _backend.twin.child_seed(seed, mine_weight)
        _backend.twin.deal(picks, 1, len(picks), count, own_seed, 0, 0)
        for cell in compress(waiting, picks.translate(_ONE_AT_MINES)):
            weights[cell] = mine_weight
        waiting = [cell for cell, pick in zip(waiting, picks, strict=True) if pick == E]
    return cells, bytes(weights)


def laid_weights(
    cells: bytearray, rows: int, cols: int, given: Mapping[tuple[int, int], int] | None
) -> bytearray:
    """Each cell's weight: as given, or else 1 for a mine and 0 for the rest."""
    if given is not None and not isinstance(given, Mapping):
        raise TypeError(f"weights must map (row, col) to a weight, not {errors.brief(given)}")
    weights = cells.translate(_ONE_AT_MINES)
    for place, value in list((given or {}).items()):
        row, col = _arguments.cell(*_arguments.pair(place), rows, cols)
        if not weights[row * cols + col]:
            raise ValueError(f"row {row}, col {col}: the cell has a weight but no mine")
        weights[row * cols + col] = _weight(value)
    return weights


def of_weights(weights: bytearray, rows: int, cols: int) -> tuple[Settings, bytes | None]:
    """The settings of a board that is already laid and, if there are mine types, its weights."""
    counts = {key: weights.count(key) for key in range(1, MAX_WEIGHT + 1) if key in weights}
    return checked(rows, cols, counts, "any"), bytes(weights) if has_mine_types(counts) else None
