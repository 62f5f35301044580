"""What every reader returns, and the checks that they share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, IntEnum, auto
from typing import TYPE_CHECKING, Literal

from sweepcore import _backend
from sweepcore.errors import BoardError
from sweepcore.formats._encoding import decode
from sweepcore.formats._values import FlatBoard
from sweepcore.formats.replays._events import EVENT, Action
from sweepcore.formats.replays._remarks import Remarks

if TYPE_CHECKING or _backend.BACKEND == "compiled":
    from sweepcore.formats.replays import _quick_scan as scan
else:
    from sweepcore.formats.replays import _scan as scan

__all__ = ["scan"]

MAX_EVENTS = 200_000  # The most presses and releases. An expert game has about 500.
_MAX_WITH_PATH = 1_000_000  # The most events, when movements are kept. An expert game has 10,000.
_NO_REMARKS = Remarks()

PROGRAM = "sweepcore"  # The program that the files which are written here name.

Outcome = Literal["won", "lost", "not won"]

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


@dataclass(slots=True)
class Recording:
    """A layout, what the mouse did over it, and what the file claims of the game."""

    layout: FlatBoard
    has_path: bool = False  # Whether `events` keeps the movements too.
    cell_pixels: int = 16  # The width of a cell on the player's screen.
    events: bytearray = field(default_factory=bytearray)  # One packed EVENT after another.
    player: str = ""
    date: datetime | None = None
    mode: int = Mode.STANDARD  # As .rmv and .evf number it.
    question_marks: bool | None = False  # Whether they are switched on, or None if not known.
    left_chords: bool = False  # Whether a left click on a number chords.
    rilian_clicks: bool = False  # Whether a chord that ends with a left release also clicks.
    floods_clear_flags: bool = False  # Whether a flood takes off a flag and opens its cell.
    milliseconds: int | None = None  # The time of the game, or None if the file does not give it.
    outcome: Outcome | None = None  # The result that the file claims, or None if it claims none.
    may_time_out: bool = False  # Whether the clock reached the limit at which the program stops.
    end: str = ""  # The byte or the line at which the events end, for an error to name.
    remarks: Remarks = _NO_REMARKS

    @property
    def meddling(self) -> Meddling | None:
        """None if the mines stayed where they were dealt."""
        return _MEDDLING_MODES.get(self.mode)

    @property
    def most(self) -> int:
        return _MAX_WITH_PATH if self.has_path else MAX_EVENTS

    def add(self, milliseconds: int, action: Action, x: int, y: int) -> None:
        """Adds an event at a point, in pixels from the top left corner of the board."""
        self.events += EVENT.pack(milliseconds, action, x, y)
        self.check_size()

    def add_scanned(self, loop: Callable[..., int], data: bytes, at: int, *more: object) -> int:
        """Adds what a function of `scan` finds, and returns where it stopped."""
        at = loop(data, at, self.events, self.has_path, self.most, *more)
        self.check_size()
        return at

    def check_size(self) -> None:
        if len(self.events) > self.most * EVENT.size:
            what = "mouse events" if self.has_path else "presses and releases"
            raise BoardError(f"the replay is past the limit of {self.most:,} {what}")


def name_of(raw: bytes) -> str:
    """A name is in a code page or UTF-8. `decode` would take zeros, FE or FF to mean UTF-16."""
    if raw.isascii():
        return raw.replace(b"\0", b"").decode().strip(" ")
    return decode(b" " + raw.replace(b"\0", b"")).strip(" ")


def unknown_rules(place: str, name: str) -> BoardError:
    return BoardError(f"{place}: the game was played under rules that sweepcore lacks: {name}")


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
_MEDDLING_MODES = {
    6: Meddling.ADDS_MINES,  # strong solvable
    7: Meddling.ADDS_MINES,  # weak solvable
    8: Meddling.MOVES_MINES,  # to be solvable
    9: Meddling.MOVES_MINES,  # strong guessable
    10: Meddling.MOVES_MINES,  # weak guessable
}


def checked_mode(mode: int, at: int) -> int:
    """For a mode as .rmv and .evf number them. Refuses one in which moves act differently."""
    if mode in _REFUSED_MODES or mode > _LAST_PLAIN_MODE:
        raise unknown_rules(f"byte {at}", _REFUSED_MODES.get(mode, f"mode {mode}"))
    return mode
