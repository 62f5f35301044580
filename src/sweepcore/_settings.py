"""What a game is dealt from: its size, its mines and its start rule."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple, SupportsIndex

from sweepcore import _arguments, errors
from sweepcore._starts import SEARCHING, STARTS, Spare, check_start, spared
from sweepcore.cells import MAX_WEIGHT

BEGINNER: Final = (9, 9, 10)
INTERMEDIATE: Final = (16, 16, 40)
EXPERT: Final = (16, 30, 99)
LEVELS: Final = {"beginner": BEGINNER, "intermediate": INTERMEDIATE, "expert": EXPERT}
SIZES: Final = f"{', '.join(LEVELS)}, or ROWS COLS MINES"  # what `parse_size` reads

MAX_CELLS = 10**8  # A saved game of this size is still within the limit on files.


class Settings(NamedTuple):
    """Made by `checked`. It stays a tuple, with its fields in this order, for old pickles."""

    rows: int
    cols: int
    mines: int  # How many cells hold a mine, of any weight.
    mine_types: dict[int, int]  # {weight: how many cells}, in order of weight, with no count of 0.
    start: str

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    @property
    def has_mine_types(self) -> bool:
        return has_mine_types(self.mine_types)

    @property
    def spare(self) -> Spare:
        return STARTS[self.start]

    @property
    def searches(self) -> bool:
        return self.start in SEARCHING


def checked(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex | Mapping[int, int],
    start: str,
) -> Settings:
    """Settings that can be dealt, at least from a corner."""
    rows, cols = _arguments.shape(rows, cols, MAX_CELLS)
    check_start(start)
    if type(mines) is not int and isinstance(mines, Mapping):
        counts = sorted(
            (checked_weight(key), _arguments.integer("a count of mines", count, 0))
            for key, count in list(mines.items())
        )
    else:
        counts = [(1, _arguments.integer("mines", mines, 0))]
    mine_types = {key: count for key, count in counts if count}
    if start in SEARCHING and has_mine_types(mine_types):
        raise errors.InputError(
            "a no-guess game cannot have mine types; the solver knows weight 1 only"
        )
    settings = Settings(rows, cols, sum(mine_types.values()), mine_types, start)
    if settings.mines > rows * cols - STARTS[start]:
        check_room(settings, 0)
    return settings


def has_mine_types(counts: Mapping[int, int]) -> bool:
    """Whether {weight: how many cells} has a weight other than 1."""
    return bool(counts.keys() - {1})


def checked_weight(value: SupportsIndex) -> int:
    return _arguments.integer("a mine's weight", value, 1, MAX_WEIGHT)


def check_room(settings: Settings, first: int) -> None:
    rows, cols, mines, start = settings.rows, settings.cols, settings.mines, settings.start
    room = rows * cols - len(spared(rows, cols, first, settings.spare))
    if mines > room:
        place = f" at {divmod(first, cols)}" if settings.spare is Spare.BLOCK else ""
        raise errors.InputError(
            f"{errors.brief(mines)} mines do not fit a {rows}x{cols} board:"
            f" start {start!r}{place} leaves room for {room}"
        )


def parse_size(words: Sequence[str]) -> tuple[int, int, int]:
    if len(words) == 1 and words[0].lower() in LEVELS:
        return LEVELS[words[0].lower()]
    try:
        rows, cols, mines = map(int, words)
    except ValueError:
        raise errors.InputError(
            f"{errors.brief(' '.join(words))} is not a size; give {SIZES}"
        ) from None
    return rows, cols, mines
