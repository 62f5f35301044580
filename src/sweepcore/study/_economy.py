"""A player's clicks beside the fewest, and where the others went."""

from contextlib import suppress
from typing import NamedTuple

from sweepcore._words import counted, listed
from sweepcore.cells import FLAG, Cell
from sweepcore.errors import TooHardError
from sweepcore.game import Game, Move, Status
from sweepcore.study._cells import block_of
from sweepcore.study._fewest import shortest_way
from sweepcore.study._moves import is_resumed, make, rewound
from sweepcore.study._statistics import Clicks, clicks_of


class Economy(NamedTuple):
    """`clicks` is the sum of `fewest`, `idle`, `unused_flags` and `longer_way`."""

    clicks: int  # Left, right and double, as IOE counts them.
    idle: int  # The clicks that changed nothing.
    unused_flags: int  # The clicks on flags, less one for each flag that a chord used.
    way: tuple[Move, ...] | None  # A shortest way to the 3BV that was solved, if it is known.
    status: Status
    is_resumed: bool  # Whether the board had been played on before the first of the moves.

    @property
    def fewest(self) -> int | None:
        return None if self.way is None else len(self.way)

    @property
    def longer_way(self) -> int | None:
        """The clicks that did something, and that a better plan would have saved."""
        useful = self.clicks - self.idle - self.unused_flags
        return None if self.way is None else useful - len(self.way)

    def labelled(self) -> dict[str, str]:
        return {"Clicks": str(self.clicks), "Fewest": "-" if self.way is None else str(self.fewest)}

    def __str__(self) -> str:
        clicks = counted(self.clicks, "click")
        goal = "clear the board" if self.status is Status.WON else "solve as much 3BV"
        rest = self.longer_way or 0
        # A losing chord may be part of a shortest way, and is then not an extra click.
        losing = min(rest, int(self.status is Status.LOST))
        parts = listed(
            [
                f"{count:,} {words}"
                for count, words in (
                    (self.idle, "did nothing"),
                    (self.unused_flags, "went on flags that no chord used"),
                    (rest - losing, "went on a longer way"),
                    (losing, "was the losing move"),
                )
                if count
            ]
        )
        if self.fewest is None:
            why = "the game was begun elsewhere" if self.is_resumed else "the board is too hard"
            return f"{clicks}{parts and f', of which {parts}'}. The fewest is not known: {why}."
        if not parts:
            return f"{clicks}: no fewer would {goal}."
        extra = self.clicks - self.fewest
        return f"{clicks}, where {self.fewest:,} would {goal}. Of the {extra:,} more, {parts}."


def economy(game: Game, clicks: Clicks, lifted: int) -> Economy:
    """Of a dealt game as it stands. One that is not won is held only to the 3BV that it solved.

    `lifted` counts the flags that the recording program took off, with no click after them.
    """
    moves, resumed, used = game.moves, is_resumed(game), _flags_in_chords(game)
    if resumed:  # A flag that was there already took no click.
        used &= {(row, col) for kind, row, col in moves if kind == "flag"}
    # Where a program's flood takes off a flag and opens its cell, those two moves took no click.
    free = clicks_of(game).effective - clicks.effective
    flags = sum(move.kind == "flag" for move in moves) - free - lifted
    way = None
    if not resumed:
        with suppress(TooHardError):
            way = shortest_way(game.board(), is_whole=False)
    total = clicks.left + clicks.right + clicks.double
    idle = total - (len(moves) - 2 * free - lifted)
    return Economy(total, idle, flags - len(used), way, game.status, resumed)


def _flags_in_chords(game: Game) -> set[Cell]:
    """The cells whose flags some chord used."""
    used: set[Cell] = set()
    if any(move.kind == "chord" for move in game.moves):
        played = rewound(game)
        for move in game.moves:
            if move.kind == "chord":
                used.update(at for at in block_of(played, move[1:]) if played[at] == FLAG)
            make(played, move)
    return used
