"""Every click of a game that is played in sweepcore, with its time, as a game's notes keep them."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple, Self, cast

from sweepcore.formats import replays
from sweepcore.game import Game, Kind

_NOTE = "sweepcore times"  # The key in a game's notes.
# The clicks are one string, which is quick to copy and to save.
_CLICK = re.compile(r"([0-9]{1,15}) (click|flag|chord) ([0-9]{1,9}) ([0-9]{1,9}) ([01])")


class LoggedClick(NamedTuple):
    milliseconds: int  # What the player's clock showed.
    kind: Kind
    row: int
    col: int
    stands: bool  # Whether it is one of the game's moves: it changed something, and was not undone.


@dataclass
class ClickLog:
    entries: list[LoggedClick] = field(default_factory=list)
    date: datetime | None = None  # When the clock first started.
    milliseconds: int = 0  # What the clock showed when it was last read.

    def read_clock(self, seconds: float) -> None:
        self.milliseconds = max(self.milliseconds, round(seconds * 1000))

    def add(self, kind: Kind, row: int, col: int, *, stands: bool) -> None:
        self.entries.append(LoggedClick(self.milliseconds, kind, row, col, stands))
        if stands and kind != "flag" and self.date is None:
            self.date = datetime.now(UTC).astimezone()

    def undo(self) -> None:
        """The last move becomes a click that did nothing."""
        last = next(i for i in reversed(range(len(self.entries))) if self.entries[i].stands)
        self.entries[last] = self.entries[last]._replace(stands=False)

    def note_in(self, game: Game) -> None:
        game.notes[_NOTE] = {
            "date": self.date and self.date.astimezone(UTC).isoformat(),
            "milliseconds": self.milliseconds,
            "clicks": ",".join("{} {} {} {} {:d}".format(*entry) for entry in self.entries),
        }

    @staticmethod
    def drop_from(game: Game) -> None:
        """A log that has missed some moves could fit the game again after an undo."""
        game.notes.pop(_NOTE, None)

    @classmethod
    def of(cls, game: Game) -> Self | None:
        """None unless the notes have a log of just these moves: any program may change either."""
        note: Any = game.notes.get(_NOTE)
        match note:
            case {"milliseconds": int(total), "clicks": str(text)} if 0 <= total < 10**15:
                pass
            case _:
                return None
        (rows, cols), entries, before = game.shape, [], 0
        for found in map(_CLICK.fullmatch, text.split(",") if text else ()):
            if not found:
                return None
            time, row, col = map(int, found.group(1, 3, 4))
            if not (before <= time <= total and row < rows and col < cols):
                return None
            entries.append(LoggedClick(time, cast(Kind, found[2]), row, col, found[5] == "1"))
            before = time
        if tuple(entry[1:4] for entry in entries if entry.stands) != game.moves:
            return None
        date = note.get("date")
        return cls(entries, replays.date_from_text(date) if isinstance(date, str) else None, total)

    def from_first_click(self) -> list[LoggedClick]:
        """The entries as a replay has them, which starts with the first click that stands, at 0.

        The flags before it are at 0 too. Clicks before it that do not stand are put after it.
        """
        opening = (i for i, one in enumerate(self.entries) if one.stands and one.kind != "flag")
        end = next(opening, len(self.entries) - 1) + 1
        early = self.entries[:end]
        moves = [entry._replace(milliseconds=0) for entry in early if entry.stands]
        return moves + [entry for entry in early if not entry.stands] + self.entries[end:]
