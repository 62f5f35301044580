"""The rules that a recorded game may have been played under, and those that are refused."""

from enum import Enum, IntEnum, auto

from sweepcore.errors import BoardError

LAST_RILIAN_ARBITER = 44  # Up to Arbiter 0.44, the left release that ends a chord opens a cell.


class Meddling(Enum):
    """What a program does to the mines during a game. Its file has the layout at the end."""

    MOVES_MINES = auto()  # It spares a guess, and keeps the total and every number that is open.
    ADDS_MINES = auto()  # It may do that too, and punishes a guess by putting a mine under it.


class Mode(IntEnum):
    """The kinds of game that have a name outside .rmv and .evf too, as those two number them."""

    STANDARD = 0
    KNOWN_LAYOUT = 1
    DENSITY = 3
    OPENING = 4
    NO_GUESS = 5


_REFUSED_MODES = {
    2: "cheat",
    11: "recursive chords",
    12: "recursive flags",
    13: "recursive chords and flags",
    14: "solvable, with recursive chords",
    15: "solvable, with recursive flags",
    16: "solvable, with recursive chords and flags",
    65535: "no rule",
}
_LAST_PLAIN_MODE = 10  # Up to this mode, clicks, flags and chords act as they do in a Game.
MEDDLING_MODES = {
    6: Meddling.ADDS_MINES,  # strong solvable
    7: Meddling.ADDS_MINES,  # weak solvable
    8: Meddling.MOVES_MINES,  # to be solvable
    9: Meddling.MOVES_MINES,  # strong guessable
    10: Meddling.MOVES_MINES,  # weak guessable
}


def unknown_rules(place: str, name: str) -> BoardError:
    return BoardError(f"{place}: the game was played under rules that sweepcore lacks: {name}")


def checked_mode(mode: int, at: int) -> int:
    """For a mode as .rmv and .evf number them. Refuses one in which moves act differently."""
    if mode in _REFUSED_MODES or mode > _LAST_PLAIN_MODE:
        raise unknown_rules(f"byte {at}", _REFUSED_MODES.get(mode, f"mode {mode}"))
    return mode
