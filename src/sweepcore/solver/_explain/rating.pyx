"""Clears a layout with the simplest reasoning that will do.

More knowledge never takes a deduction away. So whatever the order of the steps, a level gets stuck
in the same position, and the next level may go on from there with no need to start again.
"""

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport uint8_t

from sweepcore._compiled.api cimport Block, is_mine
from sweepcore.solver._count.budget cimport DONE, WORK_LIMIT, out_of_memory, spend
from sweepcore.solver._count.odds cimport Odds, find_odds, mark_certain
from sweepcore.solver._count.sheet cimport (
    SAFE, Worksheet, apply_number, cell_at, mark, settle, sheet_clear, sheet_free, sheet_init,
    uncover,
)
from sweepcore.solver._explain.rules cimport (
    GUESS, MANY_NUMBERS, MINE_TOTAL, ONE_NUMBER, Pair, TWO_NUMBERS, count_without_total, find_pair,
)

from sweepcore import errors


cdef struct Rating:
    Worksheet sheet
    uint8_t* mined  # 1 for each cell with a mine, indexed as the worksheet's cells are.
    int to_open     # How many empty cells are still hidden.
    int clicked     # How many journal entries have been clicked, if they were safe.


def lowest_level(const uint8_t[::1] letters not None, int rows, int cols, int row, int col, /):
    """The value of the lowest Level that clears the board's layout from an empty cell."""
    cdef Rating rating
    cdef Worksheet* sheet = &rating.sheet
    cdef int mines = 0, level, r, c
    rating.mined = NULL
    try:
        sheet_init(sheet, rows, cols)
        rating.mined = <uint8_t*>PyMem_RawCalloc(cell_at(sheet, rows + 1, 0), 1)
        if not rating.mined:
            out_of_memory()
        with nogil:
            for r in range(rows):
                for c in range(cols):
                    rating.mined[cell_at(sheet, r, c)] = is_mine(letters[r * cols + c])
                    mines += rating.mined[cell_at(sheet, r, c)]
            sheet_clear(sheet, mines)
            rating.to_open, rating.clicked = rows * cols - mines, 0
            mark(sheet, cell_at(sheet, row, col), SAFE)
            level = climb(&rating)
        if not level:
            raise errors.TooHardError("rating this layout would pass the solver's work limit")
        return level
    finally:
        PyMem_RawFree(rating.mined)
        sheet_free(sheet)


cdef int climb(Rating* rating) except -1 nogil:
    """Plays on, raising the level when stuck. Returns the level, or 0 if it gets too hard."""
    cdef Worksheet* sheet = &rating.sheet
    cdef int level = ONE_NUMBER, paired = 0, ending
    cdef Pair pair
    cdef Odds odds
    sheet.budget.limit = WORK_LIMIT
    cdef Block board = Block(0, sheet.rows, 0, sheet.cols)
    while click_safe_cells(rating):
        level = max(level, TWO_NUMBERS)
        if find_pair(sheet, &paired, &pair):
            mark(sheet, pair.cell, pair.state)
            continue
        level = max(level, MANY_NUMBERS)
        sheet.budget.limit = sheet.budget.work + WORK_LIMIT
        if level == MANY_NUMBERS:
            ending = count_without_total(sheet, board, &odds)
        else:
            ending = find_odds(sheet, &odds)
        if ending != DONE:
            return 0
        if not mark_certain(sheet, &odds):
            if level == MINE_TOTAL:
                return GUESS
            level = MINE_TOTAL
    return level


cdef int click_safe_cells(Rating* rating) except -1 nogil:
    """Clicks until no single number shows a safe cell. False if the layout is cleared."""
    cdef Worksheet* sheet = &rating.sheet
    cdef int cell, number, i
    while rating.to_open and settle(sheet) and rating.clicked < sheet.marked:
        cell = sheet.journal[rating.clicked]
        rating.clicked += 1
        if sheet.cells[cell].state == SAFE:
            number = 0
            for i in range(8):
                number += rating.mined[cell + sheet.around[i]]
            uncover(sheet, cell, number)
            apply_number(sheet, cell)
            rating.to_open -= 1
            spend(&sheet.budget, 8, 0)  # This only listens for Ctrl-C: the clicks are linear.
    return rating.to_open > 0
