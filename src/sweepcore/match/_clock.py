"""A player's time and clicks, which a save keeps in the game's notes."""

from time import perf_counter  # On Windows, `monotonic` may tick only every 16 ms.
from typing import Self

from sweepcore.game import Kind

_MOST = 10**12  # A note with more seconds or clicks than this was not written by a clock.


class Clock:
    def __init__(self, *, is_whole: bool) -> None:
        self.is_whole = is_whole  # Whether it has counted since the first cell was opened.
        # How many clicks of each kind the player made, the wasted and the undone ones too.
        self.clicks: dict[Kind, int] = {"click": 0, "flag": 0, "chord": 0}
        self._seconds = 0.0
        self._running_since: float | None = None

    @property
    def seconds(self) -> float:
        since = self._running_since
        return self._seconds + (0 if since is None else perf_counter() - since)

    def run(self, running: bool) -> None:
        self._seconds = self.seconds
        self._running_since = perf_counter() if running else None

    def note(self, moves: int) -> dict[str, object]:
        """The count of the game's moves will show if another program has played on since."""
        return {
            "moves": moves,
            "seconds": round(self.seconds, 3),
            "whole": self.is_whole,
            "clicks": self.clicks.copy(),
        }

    @classmethod
    def from_note(cls, note: object, moves: int) -> Self | None:
        """None if it is not what `note` gives: the notes are free for any program to write."""
        match note:
            case {
                "moves": int(moves_then),
                "seconds": int() | float() as seconds,
                "whole": bool(whole),
                "clicks": {"click": int(left), "flag": int(right), "chord": int(double)},
            } if all(0 <= value < _MOST for value in (seconds, left, right, double)):
                clock = cls(is_whole=whole and moves_then == moves)
                clock._seconds = float(seconds)
                clock.clicks = {"click": left, "flag": right, "chord": double}
                return clock
        return None
