"""A recorded game: another program's file, or a game that was played here, with its times."""

import os
from copy import deepcopy
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from sweepcore import _old_pickles, formats
from sweepcore.board import Board, board_of, letters_of
from sweepcore.cells import M
from sweepcore.errors import BoardError, InputError, brief
from sweepcore.formats import replays
from sweepcore.game import Assistance, Game, Move, Status
from sweepcore.study import _export
from sweepcore.study._log import ClickLog
from sweepcore.study._moves import layout_of, make
from sweepcore.study._playback import play_back
from sweepcore.study._rules import replay_notes
from sweepcore.study._statistics import Clicks, clicks_of

_OUTCOMES: dict[Status, replays.ClaimedResult] = {
    Status.WON: "won",
    Status.LOST: "lost",
    Status.PLAYING: "not won",
}
# What a written file must give back, and its name in an error.
_KEPT = {
    "board": "layout",
    "moves": "moves",
    "times": "times",
    "seconds": "time",
    "clicks": "clicks that did nothing",
    "player": "player's name",
    "date": "date",
}


class Replay:
    r"""A game that a Minesweeper program recorded. Get one from `Replay.load` or `Replay.parse`.

    >>> replay = Replay.parse(
    ...     "Width: 3\nHeight: 1\nBoard:\n0*0\nEvents:\n"
    ...     "0.00 lc (8 8)\n0.00 lr (8 8)\n0.40 lc (40 8)\n0.50 lr (40 8)\n"
    ... )
    >>> replay.won, replay.seconds, replay.moves[-1]
    (True, 0.5, Move(kind='click', row=0, col=2))
    """

    __module__ = "sweepcore"
    __slots__ = (
        "_board",
        "_clicks",
        "_date",
        "_file",
        "_game",
        "_lifted_flags",
        "_moves",
        "_notes",
        "_player",
        "_seconds",
        "_status",
        "_times",
    )
    _file: tuple[bytes | str, bool] | None  # Its content, and whether question marks were on.
    _game: Game | None  # For a file, this is None until it is asked for.
    _notes: dict[str, Any]  # What `game` adds to the notes of `_game`.

    def __init__(self, *_: object) -> None:
        raise TypeError("get a Replay from Replay.load(path) or Replay.parse(data)")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Reads a file by its content, whatever its suffix. Raises OSError, or as `parse` does."""
        return cls.parse(formats.read_file(path))

    @classmethod
    def parse(cls, data: bytes | str) -> Self:
        """Reads the bytes of an .avf, .evf, .mvf or .rmv file, RAWVF, or a save with its times.

        Raises BoardError, with the byte or the line, if the file is damaged or cut off, or if the
        game was played under rules that sweepcore lacks. An .evfs must hold just one game. For a
        path, use `load`.
        """
        if isinstance(data, bytearray | memoryview):
            data = bytes(data)
        if not isinstance(data, bytes | str):
            raise TypeError(f"data must be bytes or str, not {type(data).__name__}")
        replay = cls.__new__(cls)
        if formats.is_saved_game(data):
            replay._take_up_game(Game.loads(data))
        else:
            replay._take_up_file(data)
        return replay

    def _take_up_file(self, data: bytes | str) -> None:
        recording = replays.read_recording(data)
        playback = play_back(recording)
        self._file, self._game = (data, playback.question_marks), None
        self._board = board_of(*recording.layout)
        self._status, self._moves, self._times = playback.status, playback.moves, playback.times
        self._lifted_flags = playback.lifted_flags
        self._player, self._date = recording.player, recording.date
        stated, remarks = recording.milliseconds, recording.remarks
        left, right, double, effective = playback.clicks
        self._clicks = Clicks(
            left + remarks.earlier_left,
            right + remarks.earlier_right,
            double + remarks.earlier_double,
            effective,
        )
        self._seconds = self._times[-1] if stated is None else stated / 1000
        self._notes = Assistance(
            remarks.hints, bool(remarks.odds), remarks.undone_losses
        ).as_notes()
        if not remarks.unsafe_start:
            has_odds = recording.meddling is None
            self._notes |= replay_notes(has_odds=has_odds, maybe_added=playback.maybe_added)

    def _take_up_game(self, game: Game) -> None:
        log = ClickLog.of(game)
        if not _has_begun(game):
            raise BoardError("the game is no replay yet: its first click has not been made")
        if log is None:
            raise BoardError(
                "the game is no replay: it lacks the time of each move, which sweepcore play and"
                " web keep, after version 0.2, for a game that they saw from first click to last;"
                " it can still be reviewed as a saved game"
            )
        self._file, self._game, self._notes, self._lifted_flags = None, game, {}, 0
        self._board = layout_of(game.board())
        self._status, self._moves = game.status, game.moves
        self._times = tuple(one.milliseconds / 1000 for one in log.from_first_click() if one.stands)
        kinds: list[str] = [entry.kind for entry in log.entries]
        left, right, double = map(kinds.count, ("click", "flag", "chord"))
        self._clicks = Clicks(left, right, double, clicks_of(game).effective)
        self._player, self._date, self._seconds = "", log.date, log.milliseconds / 1000

    def __setstate__(self, state: tuple[dict[str, Any] | None, dict[str, Any]]) -> None:
        of_subclass, slots = state[0] or {}, _old_pickles.replay_slots(state[1], replay_notes())
        for name, value in (of_subclass | slots).items():
            setattr(self, name, value)

    @property
    def board(self) -> Board:
        """A copy of the layout, with nothing played on it."""
        return self._board.copy()

    @property
    def moves(self) -> tuple[Move, ...]:
        """The clicks, flags and chords that changed something."""
        return self._moves

    @property
    def times(self) -> tuple[float, ...]:
        """The second of each move. The first click, and any flag before it, is at 0."""
        return self._times

    @property
    def seconds(self) -> float:
        """The time of the whole game."""
        return self._seconds

    @property
    def won(self) -> bool:
        """False if the game was lost or given up; `game().status` tells which."""
        return self._status is Status.WON

    @property
    def player(self) -> str:
        """The player's name, or ""."""
        return self._player

    @property
    def date(self) -> datetime | None:
        """When it was played, in this computer's time zone, or None if the file has no sound date.

        A date that the file gives without a zone is taken to be in that zone already. One that is
        partial, damaged or outside 1990 to 2199 is not sound.
        """
        return self._date

    @property
    def clicks(self) -> Clicks:
        """The counts of clicks, wasted ones included: .left, .right, .double and .effective."""
        return self._clicks

    def game(self) -> Game:
        """A new Game with the moves played, which `undo` can take back.

        Its notes hold the rules that it was played under, so that `review` judges it by those.
        """
        if self._game is None:
            game = Game.from_board(self._board)
            for move in self._moves:
                make(game, move)
            self._game = game
        game = self._game.copy()
        game.notes = deepcopy(self._notes) | game.notes
        return game

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes an .evf or a .rawvf, as the suffix says. A failure leaves the old file whole.

        Another suffix, or a game that the format cannot hold, is a ValueError with the cause.
        """
        formats.write_file(path, replay_bytes(self, Path(path).suffix))

    def __repr__(self) -> str:
        (rows, cols), mines = self._board.shape, letters_of(self._board).count(M)
        result = "unfinished" if self._status is Status.PLAYING else self._status
        return (
            f"<Replay of {rows} rows, {cols} cols and {mines} mines:"
            f" {result} after {self._seconds} s>"
        )


def _has_begun(game: Game) -> bool:
    return any(move.kind != "flag" for move in game.moves)


# For the layers above. They are not methods, because users would see those.


def lifted_flags(replay: Replay) -> int:
    """How many of its moves took off a flag for the flood of a losing chord, and took no click."""
    return replay._lifted_flags


def has_times(game: Game) -> bool:
    """Whether `replay_of` takes the game."""
    return ClickLog.of(game) is not None and _has_begun(game)


def replay_of(game: Game) -> Replay:
    """The replay of a game that was played here, or BoardError with the reason why it is none."""
    replay = Replay.__new__(Replay)
    replay._take_up_game(game.copy())
    return replay


def replay_bytes(replay: Replay, suffix: str) -> bytes:
    """A file that reads back as the same game, or InputError."""
    if suffix.lower() not in replays.WRITTEN:
        raise InputError(
            f"{brief(suffix)} names no format that a replay is written in; use .evf or .rawvf"
        )
    try:
        data = _written(replay, suffix.lower())
        again = Replay.parse(data)
        for name, words in _KEPT.items():
            if getattr(again, name) != getattr(replay, name):
                raise InputError(f"its {words} would not read back the same")
    except InputError as error:
        raise InputError(f"{suffix.lower()} cannot hold this game: {error}") from None
    return data


def _written(replay: Replay, suffix: str) -> bytes:
    if replay._file:
        recording, gestures = _export.from_file(*replay._file)
    elif log := ClickLog.of(game := replay.game()):
        recording, gestures = _export.from_game(game, log)
    else:
        raise InputError("its clicks are not in a pickle of sweepcore 0.2; load its file again")
    recording.player, recording.date = replay.player, replay.date
    recording.milliseconds = round(replay.seconds * 1000)
    recording.outcome = _OUTCOMES[replay._status]
    return _export.written(recording, gestures, replay.times, suffix)
