"""A game as someone sits playing it: its clock, the help that they had, and its file."""

import os
from itertools import count
from operator import index
from threading import RLock
from typing import Self

from sweepcore import formats, study
from sweepcore._settings import has_mine_types
from sweepcore._starts import SEARCHING
from sweepcore.board import Board, board_of, letters_of
from sweepcore.cells import DETONATED, HIDDEN, LOWEST_CODE, TO_LAYOUT, Cell
from sweepcore.errors import InputError
from sweepcore.game import Assistance, Changes, Game, Kind, Status, is_dealt, view_codes
from sweepcore.match._clock import Clock
from sweepcore.match._result import Result
from sweepcore.position import Position

_NOTE = "sweepcore play"  # The clock's key in a game's notes.
_COVERED = bytes(code % 256 for code in range(LOWEST_CODE, 0) if code != DETONATED)


class Match:
    """Read `game` freely, but change it only through `play` and `undo`.

    Moves and saves from several threads happen one at a time. Reading never waits for a search.
    """

    def __init__(self, game: Game, first_cell: Cell | None = None) -> None:
        self.game = game
        self.first_cell = first_cell  # The first click that came with a given layout, if one did.
        self.has_mine_types = has_mine_types(game.mine_types)
        self.assistance = Assistance.from_notes(game.notes)
        self.unsaved = False
        self.truth: Board | None = None  # The board with its mines, once the game is over.
        self.weights: dict[Cell, int] = {}  # Each mine's weight, once a game with types is over.
        self._file: tuple[str, tuple[int, ...] | None] | None = None  # Its file's name and stamp.
        self._opened = _any_open(game)  # Whether any cell is revealed.
        self._hinted = False  # Whether a hint has been shown since the last move.
        self._lock = RLock()
        noted = Clock.from_note(game.notes[_NOTE], len(game.moves)) if _NOTE in game.notes else None
        self.clock = noted or Clock(is_whole=not self._opened)
        # Each click with its time, or None if the time of some move is not known.
        self._log = study.ClickLog.of(game) if noted else None
        if self._log is None and not self._opened and not self.clock.seconds:
            self._log = study.ClickLog()
            for move in game.moves:  # These are flags, and the clock has not started.
                self._log.add(*move, stands=True)
        self._take_stock()

    @classmethod
    def on_board(cls, board: Board, first_cell: Cell | None = None) -> Self:
        """From the board as it stands, or from its bare layout if nothing is left to play."""
        game = Game.from_board(board)
        if game.status != Status.PLAYING:
            game = Game.from_board(board_of(letters_of(board).translate(TO_LAYOUT), *board.shape))
        return cls(game, first_cell)

    @classmethod
    def on_file(cls, data: bytes, legend: str | None = None) -> Self:
        """From the bytes of a save, which goes on, or of a board or a replay, which starts anew."""
        is_save = formats.is_saved_game(data)
        if not is_save and not formats.holds_replay(data):
            first = formats.first_click(data)
            match = cls.on_board(board_of(*formats.read_board(data, legend=legend)), first)
            if first is not None:
                match.play(first)
            return match
        if legend is not None:
            raise InputError("--legend is only for a board's file")
        if is_save:
            return cls.loads(data)
        # The layout is fixed, so no first click is sure to be safe. Offer the one that was played.
        replay = study.Replay.parse(data)
        clicks = ((row, col) for kind, row, col in replay.moves if kind == "click")
        return cls.on_board(replay.board, next(clicks, None))

    @classmethod
    def loads(cls, data: bytes | str) -> Self:
        """Goes on from what `dumps` or `save` wrote."""
        return cls(Game.loads(data))

    @classmethod
    def resume(cls, name: str) -> Self:
        stamp = _stamp(name)
        match = cls(Game.load(name))
        match._file = name, stamp
        return match

    @property
    def over(self) -> bool:
        return self.game.status != Status.PLAYING

    @property
    def under_way(self) -> bool:
        return is_dealt(self.game) and not self.over

    @property
    def first_click_is_safe(self) -> bool:
        return not is_dealt(self.game) and self.game.start != "any"

    # Moves

    def is_slow(self, cell: Cell, *, flag: bool = False) -> bool:
        """Whether `play` would first have to search for a board that needs no guess."""
        game = self.game
        return game.start in SEARCHING and not is_dealt(game) and self._kind(cell, flag) == "click"

    def play(self, cell: Cell, *, flag: bool = False) -> Changes:
        """Flags the cell, or else clicks it if it is hidden and chords on it if it is not.

        The click counts even if it changes nothing. One that raises, as `Game.click` does when it
        cannot deal, does not count.
        """
        with self._lock:
            kind = self._kind(cell, flag)
            if self.over:
                return Changes()
            # A search holds its game's lock, which readers need, so it runs on a copy.
            game = self.game.copy() if self.is_slow(cell, flag=flag) else self.game
            changes: Changes = getattr(game, kind)(*cell)
            self.game = game
            self.clock.clicks[kind] += 1
            if changes:
                if kind == "click" and not self._opened:
                    self._note_first_click(cell)
                self._opened |= kind != "flag"
                self._moved()
            if self._log:  # The clock is read after a last move has stopped it.
                self._log.read_clock(self.clock.seconds)
                self._log.add(kind, index(cell[0]), index(cell[1]), stands=bool(changes))
            return changes

    def undo(self) -> Changes:
        """The time and the clicks that the move took still count."""
        with self._lock:
            was_lost = self.game.status == Status.LOST
            changes = self.game.undo()
            if changes:
                had = self.assistance
                self.assistance = had._replace(undone_losses=had.undone_losses + was_lost)
                self._opened = _any_open(self.game)
                if self._log:
                    self._log.undo()
                self._moved()
            return changes

    def pause(self) -> None:
        """Stops the clock until `unpause`, a move or an undo."""
        with self._lock:
            self.clock.run(False)

    def unpause(self) -> None:
        with self._lock:
            self.clock.run(self._opened and not self.over)

    def _kind(self, cell: Cell, flag: bool) -> Kind:
        return "flag" if flag else "click" if self.game[cell] == HIDDEN else "chord"

    def _note_first_click(self, cell: Cell) -> None:
        """The click that came with the layout was known to be safe, so it is no guess."""
        if cell == self.first_cell:
            self.game.notes.update(study.replay_notes())
        elif self.first_cell is not None:
            for key in study.replay_notes():
                self.game.notes.pop(key, None)

    def _moved(self) -> None:
        self.unsaved, self._hinted = True, False
        self._take_stock()

    def _take_stock(self) -> None:
        game = self.game
        self.clock.run(self._opened and not self.over)
        self.truth = game.board() if self.over else None
        self.weights = game.weights() if self.over and self.has_mine_types else {}

    # Help and the result

    def position(self) -> Position:
        """What to make an Advice of. For a lost game it is the position before the last move."""
        game = self.game
        if game.status == Status.LOST:
            game = game.copy()
            game.undo()
        return game.position()

    def hint_shown(self) -> None:
        """Records a hint for the result. One that is shown again before a move counts once."""
        if not self._hinted and self._can_be_helped():
            self.assistance = self.assistance._replace(hints=self.assistance.hints + 1)
            self.unsaved = self._hinted = True

    def odds_shown(self) -> None:
        """Records the odds for the result."""
        if not self.assistance.odds and self._can_be_helped():
            self.assistance = self.assistance._replace(odds=True)
            self.unsaved = True

    def _can_be_helped(self) -> bool:
        """Advice gives nothing away before a safe first click, or after the end."""
        return not self.first_click_is_safe and not self.over

    def result(self) -> Result:
        """For a game that is over. Later moves do not change it."""
        with self._lock:
            return Result(self.game.copy(), self.clock, self.assistance)

    # Saving

    def file_name(self) -> str:
        """The game's own file or, if it has none yet, a name that is free."""
        if self._file is not None:
            return self._file[0]
        names = ("game.json" if number == 1 else f"game-{number}.json" for number in count(1))
        return next(name for name in names if not os.path.lexists(name))

    def owns(self, name: str) -> bool:
        """Whether this game came from that file or went to it, and nothing has changed it since."""
        return self._file == (name, _stamp(name))

    def dumps(self) -> str:
        """What `save` writes."""
        with self._lock:
            self._write_notes()
            return self.game.dumps()

    def replay(self) -> "study.Replay":
        """The game so far, with its times, or BoardError with the reason why it is no replay."""
        with self._lock:
            self._write_notes()
            return study.replay_of(self.game)

    def _write_notes(self) -> None:
        self.game.notes[_NOTE] = self.clock.note(len(self.game.moves))
        self.game.notes.update(self.assistance.as_notes())
        if self._log:
            self._log.read_clock(self.clock.seconds)
            self._log.note_in(self.game)
        else:
            study.ClickLog.drop_from(self.game)

    def save(self, name: str) -> None:
        with self._lock:
            self._write_notes()
            self.game.save(name)
            self._file = name, _stamp(name)
            self.unsaved = False


def _any_open(game: Game) -> bool:
    if game.seed is not None:  # Such a game is dealt by the click that opens its first cell.
        return is_dealt(game)
    return bool(view_codes(game).tobytes().translate(None, _COVERED))


def _stamp(name: str) -> tuple[int, ...] | None:
    """Something that changes whenever the file does, or None if there is no file."""
    try:
        status = os.stat(name)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
