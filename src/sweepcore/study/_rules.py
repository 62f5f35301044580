"""The rules that a game was played under, which decide what its player could know.

Another program's rules may differ from a Game's, so a replay's game has them in its notes.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sweepcore.cells import HIDDEN, Cell
from sweepcore.game import Game, Status, view_codes
from sweepcore.position import Position, position_of
from sweepcore.study._cells import block_of

_NOTE = "sweepcore replay"  # The key in a game's notes.
_MOST_ADDED = 8  # Mines are added only under the last move, which at most is a chord.


class Rules(NamedTuple):
    start: str  # The start rule that the player's first click was made under.
    has_odds: bool = True  # False if the program moved or added mines to suit the clicks.
    doubted: frozenset[Cell] = frozenset()  # Cells whose numbers may count a mine that was added.

    def position(self, game: Game) -> Position:
        """What the player is sure to have known, in a game that is being played again."""
        codes, (rows, cols) = bytearray(view_codes(game)), game.shape
        for row, col in self.doubted:
            codes[row * cols + col] = HIDDEN % 256
        total = None if self.doubted else sum(game.mine_types.values())
        start = "any" if self.doubted else self.start  # Every open cell may have been hidden.
        return position_of(bytes(codes), rows, cols, total, start=start)


def replay_notes(*, has_odds: bool = True, maybe_added: Sequence[Cell] = ()) -> dict[str, Any]:
    """The notes that mark a game as one that another program recorded."""
    return {_NOTE: {"has_odds": has_odds, "maybe_added": list(map(list, maybe_added))}}


def rules_of(game: Game) -> Rules:
    """A note of any other shape is ignored, because any program may write to the notes."""
    match game.notes.get(_NOTE):
        case {"has_odds": bool(has_odds), "maybe_added": list(listed)} if game.seed is None:
            listed = listed[:_MOST_ADDED]
            added = [mine for mine in game.weights() if list(mine) in listed] if listed else []
            doubted = frozenset(near for mine in added for near in block_of(game, mine))
            # These programs spare the first click, unless the player has loaded a board.
            opened = sum(move.kind != "flag" for move in game.moves)
            is_spared = not (opened == 1 and game.status is Status.LOST)
            return Rules("safe" if is_spared else "any", has_odds, doubted)
    return Rules(game.start)
