"""What presses and releases do in a game. Its twin is Mouse, in _mouse.py, on a Game.

Clicks, winning and losing are those of play.pxd. Flags and chords have no other compiled user, so
their rules are here. Two rare rules are left to Mouse: floods that take off flags, and a chord that
was punished with mines.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

from sweepcore._compiled.api cimport (
    BOTH_DOWN, Block, E, EARLY_FLAG, F, Grid, LANES, LEFT_DOWN, LEFT_TOGGLE, LEFT_UP,
    LEFT_UP_OPENING, LOST, M, MIDDLE_DOWN, MIDDLE_TOGGLE, MIDDLE_UP, MouseEvent, PLAYING, Play,
    QUESTION_MARKS_TOGGLE, RIGHT_DOWN, RIGHT_TOGGLE, RIGHT_UP, SHIFT_LEFT_DOWN, W, WON, block_of,
    number_of, play_click,
)

from sweepcore.game import Move, Status


cdef enum:
    OFF = -1  # In place of a cell: the pointer is off the board.
    QUESTIONED = 1  # A cell's mark: it shows a question mark.
    WAS_FLAGGED = 2  # A cell's mark: it is a mine, and has had a flag.

cdef object new_tuple = tuple.__new__
cdef dict STATUSES = {PLAYING: Status.PLAYING, WON: Status.WON, LOST: Status.LOST}


@cython.final
@cython.internal
cdef class QuickMouse:
    cdef bytearray memory  # The letters, LANES to spare, and the marks.
    cdef Play game
    cdef uint8_t* marks
    cdef list moves, times
    cdef int64_t now, start, elapsed  # The clock's start, and the time of the last move from it.
    cdef bint started  # Whether the first click has been made.
    cdef bint question_marks, left_chords, rilian_clicks
    cdef bint left, right, middle, shift  # Whether each is held.
    cdef bint left_spent  # Whether the left button has chorded since it was pressed.
    cdef bint right_idle  # Whether the right button is held, and its press changed no cell.
    cdef Py_ssize_t lefts, rights, doubles, effective

    cdef inline bint is_open(self, Py_ssize_t cell) noexcept:
        return self.game.grid.cells[cell] < E  # The letters run  1-8 B E F M W X.

    cdef inline bint is_hidden(self, Py_ssize_t cell) noexcept:
        return self.game.grid.cells[cell] in (E, M)

    cdef int act(self, int64_t action, Py_ssize_t cell) except -1:
        if action == LEFT_TOGGLE:
            action = LEFT_UP if self.left else LEFT_DOWN
        elif action == RIGHT_TOGGLE:
            action = RIGHT_UP if self.right else RIGHT_DOWN
        elif action == MIDDLE_TOGGLE:
            action = MIDDLE_UP if self.middle else MIDDLE_DOWN

        if action in (LEFT_DOWN, SHIFT_LEFT_DOWN, BOTH_DOWN):
            if not self.left:
                self.left, self.left_spent, self.shift = True, False, False
            self.shift |= action == SHIFT_LEFT_DOWN
        if action in (RIGHT_DOWN, BOTH_DOWN):
            self.right_down(cell)
        elif action in (LEFT_UP, LEFT_UP_OPENING):
            self.left_spent &= action == LEFT_UP
            self.left_up(cell)
        elif action == RIGHT_UP:
            if self.right and self.left:
                self.left_spent = True
                self.two_button_chord(cell)
            self.right = self.right_idle = False
        elif action in (MIDDLE_DOWN, MIDDLE_UP):
            self.middle = action == MIDDLE_DOWN
            if action == MIDDLE_UP:
                self.chord(cell)
        elif action == EARLY_FLAG and cell != OFF and self.is_hidden(cell):
            self.rights += 1
            self.flag(cell)
        elif action == QUESTION_MARKS_TOGGLE:
            self.question_marks = not self.question_marks
        return 0

    cdef int left_up(self, Py_ssize_t cell) except -1:
        cdef bint is_hidden = cell != OFF and self.is_hidden(cell)
        if not self.left:
            return 0
        self.left = False
        if self.right:
            self.two_button_chord(cell)
        elif self.left_spent and not (self.rilian_clicks and is_hidden):
            pass
        elif self.shift or (self.left_chords and cell != OFF and self.is_open(cell)):
            self.chord(cell)
        else:
            self.lefts += 1
            if is_hidden:
                self.open(cell)
                self.effective += self.game.status != LOST
                self.note_opening("click", cell)
        return 0

    cdef int right_down(self, Py_ssize_t cell) except -1:
        if self.right:
            return 0
        self.right, self.right_idle = True, False
        if self.left:
            return 0
        self.rights += 1
        if cell == OFF or self.is_open(cell):
            self.right_idle = True
        elif self.marks[cell] & QUESTIONED:
            self.marks[cell] ^= QUESTIONED
        else:
            if self.question_marks and not self.is_hidden(cell):
                self.marks[cell] |= QUESTIONED
            self.flag(cell)
        return 0

    cdef int two_button_chord(self, Py_ssize_t cell) except -1:
        self.rights -= self.right_idle
        self.right_idle = False
        return self.chord(cell)

    cdef int chord(self, Py_ssize_t cell) except -1:
        cdef Grid* grid = &self.game.grid
        cdef Py_ssize_t row, col, cols = grid.cols
        cdef int flags = 0, hidden = 0
        cdef Block block
        self.doubles += cell != OFF
        if cell == OFF or not self.is_open(cell):
            return 0
        block = block_of(grid.rows, cols, cell // cols, cell % cols)
        for row in range(block.top, block.bottom):
            for col in range(block.left, block.right):
                flags += grid.cells[row * cols + col] in (F, W)
                hidden += self.is_hidden(row * cols + col)
        if flags != number_of(grid.cells[cell]) or not hidden:
            return 0
        for row in range(block.top, block.bottom):
            for col in range(block.left, block.right):
                if self.is_hidden(row * cols + col) and self.game.status != LOST:
                    self.open(row * cols + col)
        self.effective += 1
        return self.note_opening("chord", cell)

    cdef int flag(self, Py_ssize_t cell) except -1:
        cdef uint8_t* cells = self.game.grid.cells
        cdef uint8_t letter = cells[cell]
        cells[cell] = W if letter == E else E if letter == W else F if letter == M else M
        if letter == M and not self.marks[cell] & WAS_FLAGGED:
            self.marks[cell] |= WAS_FLAGGED
            self.effective += 1
        return self.note("flag", cell)

    cdef int open(self, Py_ssize_t cell) except -1:
        cdef Py_ssize_t cols = self.game.grid.cols
        if play_click(&self.game, cell // cols, cell % cols, NULL) < 0:
            raise MemoryError("no memory for the flood")
        return 0

    cdef int note_opening(self, str kind, Py_ssize_t cell) except -1:
        if not self.started:
            self.started, self.start = True, self.now
        return self.note(kind, cell)

    cdef int note(self, str kind, Py_ssize_t cell) except -1:
        cdef Py_ssize_t cols = self.game.grid.cols
        if self.started:
            self.elapsed = max(self.elapsed, self.now - self.start)
        self.moves.append(new_tuple(Move, (kind, cell // cols, cell % cols)))
        self.times.append(self.elapsed / 1000.0)
        return 0


def play(recording, bint question_marks, /):
    """Returns the game's status, the moves, their seconds and the clicks."""
    cdef QuickMouse mouse = QuickMouse.__new__(QuickMouse)
    cdef Py_ssize_t rows, cols, cell
    cdef size_t at
    cdef int64_t pixels = recording.cell_pixels
    cdef bytes events = bytes(recording.events)
    cdef const char* packed = events
    cdef MouseEvent event
    letters, rows, cols = recording.layout
    if rows < 1 or cols < 1 or pixels < 1 or rows > len(letters) // cols:
        raise ValueError("the shape does not fit the layout")
    mouse.memory = letters + bytearray(LANES + rows * cols)
    mouse.game.grid = Grid(<uint8_t*>mouse.memory, rows, cols, rows * cols + LANES)
    mouse.marks = mouse.game.grid.cells + mouse.game.grid.size
    mouse.game.to_open = letters.count(E)
    mouse.game.status = PLAYING if mouse.game.to_open else WON
    mouse.moves, mouse.times = [], []
    mouse.question_marks = question_marks
    mouse.left_chords, mouse.rilian_clicks = recording.left_chords, recording.rilian_clicks
    for at in range(len(events) // sizeof(MouseEvent)):
        if mouse.game.status != PLAYING:
            break
        memcpy(&event, packed + at * sizeof(MouseEvent), sizeof(MouseEvent))
        cell = OFF
        if 0 <= event.y < rows * pixels and 0 <= event.x < cols * pixels:
            cell = event.y // pixels * cols + event.x // pixels
        mouse.now = event.milliseconds
        mouse.act(event.action, cell)
        if not mouse.moves:  # Nothing counts until the board is touched.
            mouse.lefts = mouse.rights = mouse.doubles = 0
            mouse.right_idle = False
    clicks = mouse.lefts, mouse.rights, mouse.doubles, mouse.effective
    return STATUSES[mouse.game.status], tuple(mouse.moves), tuple(mouse.times), clicks
