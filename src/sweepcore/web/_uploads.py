"""What is pasted or dropped on the page. Its content says what it is; it has no name."""

from collections.abc import Mapping
from typing import Any

from sweepcore import formats, render, solver, study
from sweepcore.errors import BoardError, InputError, brief
from sweepcore.formats import replays
from sweepcore.match import Match
from sweepcore.position import Position
from sweepcore.web import _games
from sweepcore.web._wire import fields_of, indexes

MAX_BYTES = 2**25  # Room for an uncompressed 4K screenshot.
# Over 50 bytes for each cell of the largest board. Reading a text can take 100 times its size.
_MAX_TEXT = 2**19

_Found = dict[str, Any]


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is past the page's limit of {MAX_BYTES >> 20} MiB")


def read(data: bytes, options: Mapping[str, str]) -> _Found:
    """Any of a `position` to ask about, a `save` to play and a `review`."""
    if formats.is_picture(data):
        return _picture(data)
    if replays.holds_session(data):
        return _session(data, options.get("game", "0"))
    if formats.holds_replay(data):
        return review(data)
    if formats.is_saved_game(data):
        return _game(_games.loaded(data)) | {"isSave": True}
    return _text(data, options.get("legend") or None)


def _text(data: bytes, legend: str | None) -> _Found:
    """A board that says where its mines are can be played, as well as asked about."""
    if len(data) > _MAX_TEXT:
        raise InputError(
            "the file is no PNG, JPEG, WebP, replay or save, and is past the page's limit of"
            f" {_MAX_TEXT >> 10} KiB for a board as text"
        )
    _games.check_stated_shape(data)
    try:
        cells, rows, cols = formats.read_board(data, legend=legend)
    except BoardError:
        cells, rows, cols = bytearray(), 0, 0
    render.check_shape(rows, cols)
    found = _game(Match.on_file(data, legend)) if b"M" in cells else {}
    if not found or formats.first_click(data) is None:
        found["position"] = fields_of(Position.parse(data, legend=legend))
    return found


def _game(match: Match) -> _Found:
    found: _Found = {"save": match.dumps()}
    if not match.has_mine_types:
        found["position"] = fields_of(match.game.position())
    return found


def _picture(data: bytes) -> _Found:
    from sweepcore import vision  # It needs an extra of its own, and says so.

    reading = vision.read(data)
    doubtful = indexes([*reading.unread, *reading.doubtful], reading.position.view)
    return {"position": fields_of(reading.position), "box": reading.box, "doubtful": doubtful}


def _session(data: bytes, number: str) -> _Found:
    games = list(replays.split_session(data))
    if number not in map(str, range(len(games))):
        raise InputError(f"the session has no game {brief(number)}")
    return review(games[int(number)][1]) | {"games": [label for label, _ in games]}


def review(data: bytes) -> _Found:
    """Of a replay or a save."""
    game = _games.loaded(data).game if formats.is_saved_game(data) else study.Replay.parse(data)
    render.check_shape(*(game.board if isinstance(game, study.Replay) else game).shape)

    def go_on(_done: int, _total: int) -> None:
        solver.check_stop()

    return {"review": render.write_page(study.film_of(study.Review(game, go_on), go_on))}
