"""What sweepcore knows of a game that the formats have no field for.

It is written as options in RAWVF, and as the names of metrics in .evf. Other programs pass both by.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self

_LINE = re.compile(r"sweepcore_([a-z_]+): ([0-9]{1,18})")


class Remarks(NamedTuple):
    played_here: int = 0  # 1 if the game was played in sweepcore, and 0 if another recorded it.
    unsafe_start: int = 0  # 1 if the first click could have hit a mine.
    hints: int = 0  # How many hints were shown.
    odds: int = 0  # 1 if the odds were shown.
    undone_losses: int = 0  # How many times a click on a mine was taken back.
    # The idle and undone clicks before a game that ended on its first click. As events they would
    # not count, since they come before the board is touched or after the game is over.
    earlier_left: int = 0
    earlier_right: int = 0
    earlier_double: int = 0

    def lines(self) -> list[str]:
        return [f"sweepcore_{name}: {value:d}" for name, value in self._asdict().items() if value]

    @classmethod
    def from_lines(cls, lines: Iterable[str]) -> Self:
        """Any line that is not one of those above is passed over."""
        found = filter(None, map(_LINE.fullmatch, lines))
        return cls(**{one[1]: int(one[2]) for one in found if one[1] in cls._fields})
