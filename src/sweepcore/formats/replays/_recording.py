"""What every reader of a replay returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Literal

from sweepcore import _backend
from sweepcore.errors import BoardError
from sweepcore.formats._values import FlatBoard
from sweepcore.formats.replays._events import EVENT, Action
from sweepcore.formats.replays._remarks import Remarks
from sweepcore.formats.replays._rules import MEDDLING_MODES, Meddling, Mode

if TYPE_CHECKING or _backend.BACKEND == "compiled":
    from sweepcore.formats.replays import _quick_scan as scan
else:
    from sweepcore.formats.replays import _scan as scan

__all__ = ["scan"]

MAX_EVENTS = 200_000  # The most presses and releases. An expert game has about 500.
_MAX_WITH_PATH = 1_000_000  # The most events, when movements are kept. An expert game has 10,000.
_NO_REMARKS = Remarks()

PROGRAM = "sweepcore"  # The program that the files which are written here name.

ClaimedResult = Literal["won", "lost", "not won"]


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
    outcome: ClaimedResult | None = None  # None if the file does not say how the game ended.
    may_time_out: bool = False  # Whether the clock reached the limit at which the program stops.
    end: str = ""  # The byte or the line at which the events end, for an error to name.
    remarks: Remarks = _NO_REMARKS

    @property
    def meddling(self) -> Meddling | None:
        """None if the mines stayed where they were dealt."""
        return MEDDLING_MODES.get(self.mode)

    @property
    def most(self) -> int:
        """The limit on the number of events."""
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
