"""Whether some clues force a cell: it assumes the opposite, and counts the layouts that are left.

The worksheet holds no number but those of the trial, so nothing else can help the proof. Without
the total, a trial costs what its clues do, however large the board.
"""

cimport cython
from libc.stdint cimport int8_t

from sweepcore._compiled.api cimport Block
from sweepcore.solver._count.budget cimport (
    CONTRADICTION, DONE, TOO_HARD, WORK_LIMIT, WRONG_TOTAL, spend,
)
from sweepcore.solver._count.odds cimport Odds, find_odds
from sweepcore.solver._count.sheet cimport (
    MINE, OPEN, SAFE, Worksheet, apply_number, cell_at, col_of, mark, rewind, row_of, settle,
    sheet_free, sheet_init, sheet_load, uncover,
)
from sweepcore.solver._explain.cells cimport from_index
from sweepcore.solver._explain.rules cimport count_without_total

from sweepcore.solver._explain.facts import too_hard


cdef enum:
    STEPS_A_CELL = 32  # The work of putting a clue or a given cell in and taking it out again.


@cython.final
cdef class Trial:
    """Tries sets of clues on one view. It is of no more use once a call has raised."""

    cdef Worksheet sheet
    cdef bytes codes            # The view.
    cdef int total              # The total of mines. Only a trial `with_total` uses it.
    cdef object mines           # The set of the hidden cells that are certain to be mines.
    cdef readonly tuple totals  # If the total failed a trial, the least and most that would fit.

    def __cinit__(self, bytes codes not None, int rows, int cols, int total, mines, /):
        cdef Worksheet* sheet = &self.sheet
        cdef int row, col
        self.codes, self.total, self.mines = codes, total, mines
        sheet_init(sheet, rows, cols)
        sheet_load(sheet, <const int8_t*><const char*>codes, total)
        sheet.budget.limit = WORK_LIMIT
        for row in range(rows):
            for col in range(cols):
                if sheet.cells[cell_at(sheet, row, col)].state == OPEN:
                    self.cover(row * cols + col)

    def __dealloc__(self):
        sheet_free(&self.sheet)

    def renew(self):
        """Allows the trials that follow a whole work limit between them."""
        self.sheet.budget.limit = self.sheet.budget.work + WORK_LIMIT

    def spent(self):
        """The share of that work limit that the trials since `renew` have taken."""
        return 1 - (self.sheet.budget.limit - self.sheet.budget.work) / <double>WORK_LIMIT

    def forces(self, int index, list clues not None, list given not None, bint with_total, /):
        cdef Worksheet* sheet = &self.sheet
        cdef Block window = Block(sheet.rows, 0, sheet.cols, 0)
        cdef int ending = DONE, cell, row, col
        cdef Odds odds
        if not spend(&sheet.budget, STEPS_A_CELL * (len(clues) + len(given)), 0):
            raise too_hard()
        mark(sheet, from_index(sheet, index), SAFE if index in self.mines else MINE)
        for known in given:
            mark(sheet, from_index(sheet, known), MINE if known in self.mines else SAFE)
        sheet.settled = sheet.marked  # The loop below applies every clue anyway.
        for clue in clues:
            cell = from_index(sheet, clue)
            uncover(sheet, cell, self.codes[clue])
            if not apply_number(sheet, cell):
                ending = CONTRADICTION
            row, col = row_of(sheet, cell), col_of(sheet, cell)
            window.top, window.bottom = min(window.top, row), max(window.bottom, row + 1)
            window.left, window.right = min(window.left, col), max(window.right, col + 1)
        if ending == DONE and not settle(sheet):
            ending = CONTRADICTION
        if ending == DONE and with_total:
            ending = find_odds(sheet, &odds)
            if ending == WRONG_TOTAL:
                placed = self.total - sheet.mines_left
                self.totals = placed + odds.fewest, placed + odds.most
        elif ending == DONE and clues:
            ending = count_without_total(sheet, window, &odds)
        if ending == TOO_HARD:
            raise too_hard()
        rewind(sheet, 0)
        for clue in clues:
            self.cover(clue)
        return ending != DONE

    cdef int cover(self, int index) except -1:
        """Leaves a revealed cell's number out. The cell is still known to be empty."""
        cdef int cell = from_index(&self.sheet, index)
        self.sheet.cells[cell].state = SAFE
        self.sheet.cells[cell].need -= (<const char*>self.codes)[index]
        return 0
