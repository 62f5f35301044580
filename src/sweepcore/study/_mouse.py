"""What presses and releases do in a game: the one state machine for every replay format.

A left release clicks, and a right press flags. With both buttons held, the first release chords
and the second does nothing. The middle button, and the left with Shift, chord on their own.

Its twin is _quick_mouse.pyx, which keeps no gestures.
"""

from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from typing import Literal, NamedTuple

from sweepcore.board import board_of
from sweepcore.cells import DETONATED, FLAG, HIDDEN, Cell
from sweepcore.formats import Action, Meddling, Recording, replays
from sweepcore.game import Changes, Game, Kind, Status
from sweepcore.study._cells import block_of
from sweepcore.study._statistics import Clicks, clicks_of

_Place = Cell | None  # None is off the board.

CLOCK_SLACK = 10  # Milliseconds by which a stated time may differ from that of the last event.


class Gesture(NamedTuple):
    """A click that counts, or a movement of the pointer."""

    milliseconds: int
    kind: Kind | Literal["move"]
    x: int
    y: int
    moved: bool  # Whether it made one of the game's moves.


class Mouse:
    """Plays events into a game, and counts the clicks as players' programs do."""

    def __init__(self, recording: Recording, *, question_marks: bool) -> None:
        self.game = _game_on(recording)
        self.times: list[int] = []  # The millisecond of each move.
        self.gestures: list[Gesture] = []
        self.cleared_flags = 0  # How many were taken off by a flood, and not by the player.
        self._recording = recording
        self._question_marks = question_marks
        self._questioned: set[Cell] = set()
        self._flags: set[Cell] = set()
        self._now = self._x = self._y = 0
        self._first_click: int | None = None  # Its millisecond, once it has been made.
        self._left = self._right = self._middle = self._shift = False  # Whether each is held.
        self._left_spent = False  # Whether the left button has chorded since it was pressed.
        # The place in `gestures` of the right button's press, if that changed no cell.
        self._right_idle: int | None = None
        self._failed_chord: tuple[int, Cell] | None = None  # The last that did nothing, and when.
        self._punished: list[Cell] = []  # The mines under a last chord that did nothing.
        self._unasked_clicks = 0  # The moves that opened a cell whose flag a flood took off.

    def play(self) -> None:
        """Plays until the game or the events end."""
        (rows, cols), pixels = self.game.shape, self._recording.cell_pixels
        events = replays.EVENT.iter_unpack(self._recording.events)
        for self._now, action, self._x, self._y in events:
            moves, row, col = len(self.times), self._y // pixels, self._x // pixels
            _HANDLERS[action](self, (row, col) if 0 <= row < rows and 0 <= col < cols else None)
            if not self.times:  # Nothing counts until the board is touched.
                self.gestures.clear()
                self._right_idle = None
            elif len(self.times) > moves and self.game.status is not Status.PLAYING:
                return
        if self._recording.meddling is Meddling.ADDS_MINES:
            self._end_on_punished_chord()

    @property
    def clicks(self) -> Clicks:
        effective = clicks_of(self.game).effective - self._unasked_clicks
        counts = Counter(gesture.kind for gesture in self.gestures)
        return Clicks(counts["click"], counts["flag"], counts["chord"], effective)

    @property
    def lifted_flags(self) -> int:
        """The moves that took off a flag for a losing chord's flood, with no click after them."""
        return self.cleared_flags - self._unasked_clicks

    @property
    def seconds(self) -> tuple[float, ...]:
        """Of each move. The clock starts at the first click, and a recorder's may step back."""
        early = next((i for i, move in enumerate(self.game.moves) if move.kind != "flag"), None)
        since = [time - self.start for time in self.times[early:]] if early is not None else []
        before = (0.0,) * (len(self.times) - len(since))
        return before + tuple(time / 1000 for time in accumulate(since, max))

    @property
    def start(self) -> int:
        """The millisecond at which the clock starts: that of the first click, if there is one."""
        return self.times[-1] if self._first_click is None else self._first_click

    def stops_clock(self, time: int) -> bool:
        """Whether the time that the file gives for the game ends at this millisecond."""
        stated = self._recording.milliseconds
        return stated is not None and abs(time - self.start - stated) <= CLOCK_SLACK

    @property
    def mines_hit(self) -> list[Cell]:
        """The mines under the move that lost the game."""
        game = self.game
        return self._punished or [mine for mine in game.weights() if game[mine] == DETONATED]

    def _count(self, kind: Kind | Literal["move"], moved: bool = False) -> None:
        self.gestures.append(Gesture(self._now, kind, self._x, self._y, moved))

    def _move(self, cell: _Place) -> None:
        self._count("move")

    def _left_down(self, cell: _Place) -> None:
        if not self._left:
            self._left, self._left_spent, self._shift = True, False, False

    def _shift_left_down(self, cell: _Place) -> None:
        self._left_down(cell)
        self._shift = True

    def _left_up(self, cell: _Place) -> None:
        if not self._left:
            return
        self._left = False
        if self._right:
            self._two_button_chord(cell)
        elif self._left_spent and not self._is_rilian_click(cell):
            pass
        elif self._shift or (self._recording.left_chords and cell and self.game[cell] >= 0):
            self._chord(cell)
        else:
            self._count("click", self._open("click", cell))

    def _is_rilian_click(self, cell: _Place) -> bool:
        return self._recording.rilian_clicks and cell is not None and self.game[cell] == HIDDEN

    def _left_up_opening(self, cell: _Place) -> None:
        """Old programs let the second release of a chord click."""
        self._left_spent = False
        self._left_up(cell)

    def _right_down(self, cell: _Place) -> None:
        if self._right:
            return
        self._right, self._right_idle = True, None
        if self._left:
            return
        if cell is None or self.game[cell] >= 0:
            self._right_idle = len(self.gestures)
            self._count("flag")
        elif cell in self._questioned:
            self._questioned.remove(cell)
            self._count("flag")
        else:
            if self._question_marks and self.game[cell] == FLAG:
                self._questioned.add(cell)
            self._count("flag", self._flag(cell))

    def _right_up(self, cell: _Place) -> None:
        if self._right and self._left:
            self._left_spent = True
            self._two_button_chord(cell)
        self._right, self._right_idle = False, None

    def _both_down(self, cell: _Place) -> None:
        self._left_down(cell)
        self._right_down(cell)

    def _middle_down(self, cell: _Place) -> None:
        self._middle = True

    def _middle_up(self, cell: _Place) -> None:
        self._middle = False
        self._chord(cell)

    def _left_toggle(self, cell: _Place) -> None:
        (self._left_up if self._left else self._left_down)(cell)

    def _right_toggle(self, cell: _Place) -> None:
        (self._right_up if self._right else self._right_down)(cell)

    def _middle_toggle(self, cell: _Place) -> None:
        (self._middle_up if self._middle else self._middle_down)(cell)

    def _early_flag(self, cell: _Place) -> None:
        if cell and self.game[cell] == HIDDEN:
            self._count("flag", self._flag(cell))

    def _question_marks_toggle(self, cell: _Place) -> None:
        self._question_marks = not self._question_marks

    def _two_button_chord(self, cell: _Place) -> None:
        if self._right_idle is not None:  # That press was only the start of this chord.
            self.gestures[self._right_idle] = self.gestures[self._right_idle]._replace(kind="move")
        self._right_idle = None
        self._chord(cell)

    def _chord(self, cell: _Place) -> None:
        if cell:
            moved = self._open("chord", cell)
            self._count("chord", moved)
            if not moved:
                self._failed_chord = self._now, cell

    def _flag(self, cell: Cell) -> bool:
        if moved := bool(self.game.flag(*cell)):
            self.times.append(self._now)
            self._flags ^= {cell}
        return moved

    def _open(self, kind: Kind, cell: _Place) -> bool:
        """Makes a click or a chord, and returns whether it changed anything."""
        if not (cell and (changes := getattr(self.game, kind)(*cell))):
            return False
        if self._first_click is None:
            self._first_click = self._now
        if self._recording.floods_clear_flags and self.game.status is Status.LOST:
            self._clear_flags_before(kind, cell, changes)
        self.times.append(self._now)
        if self._recording.floods_clear_flags:
            self._clear_flags(changes)
        return True

    def _clear_flags_before(self, kind: Kind, cell: Cell, changes: Changes) -> None:
        """No move can follow a losing chord, so the flags in the way of its floods come off first.

        The flags round the chord's own number stay, since without them it would do nothing.
        """
        bare, near = _game_on(self._recording), block_of(self.game, cell)
        blanks = [one for one in near if one in changes and self.game[one] == 0]
        flooded = {one for blank in blanks for one in bare.click(*blank)}
        if flags := sorted(self._flags.intersection(flooded).difference(near)):
            self.game.undo()
            self.cleared_flags += sum(map(self._flag, flags))
            getattr(self.game, kind)(*cell)

    def _clear_flags(self, changes: Changes) -> None:
        """A Game's flood stops at a flag, so two more moves take the flag off and open its cell."""
        reached = self._flags_reached(changes)
        while reached and self.game.status is Status.PLAYING:
            if (cell := reached.pop()) in self._flags:
                self._flag(cell)
                reached += self._flags_reached(self.game.click(*cell))
                self.times.append(self._now)
                self.cleared_flags += 1
                self._unasked_clicks += 1

    def _flags_reached(self, changes: Changes) -> list[Cell]:
        """The flags beside a blank that a move opened. It goes through the fewer of the two."""
        game = self.game
        fewer = changes if len(changes) < len(self._flags) else self._flags
        near = self._flags & {one for cell in fewer for one in block_of(game, cell)}
        return sorted(flag for flag in near if any(game[one] == 0 for one in block_of(game, flag)))

    def _end_on_punished_chord(self) -> None:
        """Mines that were added under a chord raise its number, so here that chord does nothing.

        The clock stopped on it, though. A click on one of its mines loses the game in its place.
        """
        if not (self._failed_chord and self.times):
            return
        game, (time, cell) = self.game, self._failed_chord
        if game[cell] > 0 and self.stops_clock(time):
            near, weights = block_of(game, cell), game.weights()
            mines = [one for one in near if game[one] == HIDDEN and one in weights]
            if mines and len(self._flags.intersection(near)) < game[cell]:
                self._now, self._punished = time, mines
                self._open("click", mines[0])


def _game_on(recording: Recording) -> Game:
    return Game.from_board(board_of(*recording.layout))


_HANDLERS: dict[Action, Callable[[Mouse, _Place], None]] = {
    Action.MOVE: Mouse._move,
    Action.LEFT_DOWN: Mouse._left_down,
    Action.LEFT_UP: Mouse._left_up,
    Action.RIGHT_DOWN: Mouse._right_down,
    Action.RIGHT_UP: Mouse._right_up,
    Action.MIDDLE_DOWN: Mouse._middle_down,
    Action.MIDDLE_UP: Mouse._middle_up,
    Action.EARLY_FLAG: Mouse._early_flag,
    Action.BOTH_DOWN: Mouse._both_down,
    Action.LEFT_TOGGLE: Mouse._left_toggle,
    Action.RIGHT_TOGGLE: Mouse._right_toggle,
    Action.MIDDLE_TOGGLE: Mouse._middle_toggle,
    Action.SHIFT_LEFT_DOWN: Mouse._shift_left_down,
    Action.LEFT_UP_OPENING: Mouse._left_up_opening,
    Action.QUESTION_MARKS_TOGGLE: Mouse._question_marks_toggle,
}
