"""Many games as one page of charts, with the position of each mistake. progress.js draws it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple

from sweepcore.errors import printable
from sweepcore.render._page.film import MAX_CELLS, Frame
from sweepcore.render._page.pack import packed_frames
from sweepcore.render._page.page import assemble, asset

Ending = Literal["won", "bad-luck", "needless-guess", "blunder", "unjudged", "unfinished"]


class ChartedGame(NamedTuple):
    """One game. Every string in it is plain text, and a figure that is not known is None."""

    file: str
    fingerprint: bytes  # A hash of its mines, moves and times, by which copies are known.
    player: str
    level: str  # Games are charted together if this is the same.
    date: datetime | None  # It is shown as its own clock reads.
    ending: Ending
    help: str  # The help that the player had, or "".
    seconds: float | None
    solved: int | None  # How much of the 3BV was solved.
    bbbv: int | None
    speed: float | None  # 3BV/s
    ioe: float | None
    clicks: tuple[int, int, int, int] | None  # The fewest, a longer way, unused flags, and idle.
    mistake: dict[str, Any] | None  # As `still` gives it.


def still(shape: tuple[int, int], frame: Frame) -> dict[str, Any]:
    """A frame in little room, since thousands are kept. Past a page's limit, only its caption."""
    rows, cols = shape
    if rows * cols > MAX_CELLS:
        return {"caption": frame.caption}
    [packed] = packed_frames([frame], rows, cols)
    faces = ["E"] * (rows * cols)
    for cell, _, face in packed.pop("changes", ()):
        faces[cell] = face
    return packed | {"rows": rows, "cols": cols, "faces": "".join(faces)}


def write_progress(games: Sequence[ChartedGame]) -> str:
    """The whole page. Games with no date come first, as given, and then the others by date.

    A game that is in several files counts once.
    """
    copies: dict[ChartedGame, list[ChartedGame]] = {}
    for game in games:
        copies.setdefault(game._replace(file="", mistake=None), []).append(game)
    in_order = sorted(copies.values(), key=lambda same: (bool(same[0].date), same[0].date or 0))
    players = {game.player for game in games} - {""}
    return assemble(
        title=f"Games by {min(players)}" if len(players) == 1 else "Games of Minesweeper",
        body=asset("progress.html"),
        style="progress.css",
        scripts=("charts.js", "progress.js"),
        data=[_packed(game, len(others)) for game, *others in in_order],
    )


def _packed(game: ChartedGame, copies: int) -> dict[str, Any]:
    fields = game._asdict()
    del fields["fingerprint"]
    return fields | {
        "file": printable(game.file),
        "player": printable(game.player),
        "date": game.date and game.date.replace(tzinfo=None).isoformat(timespec="minutes"),
        "copies": copies,
    }
