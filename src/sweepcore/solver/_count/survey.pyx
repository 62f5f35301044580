"""What can still be learned of a position that is too hard to count.

Leaving numbers out only adds layouts, so a cell that is certain in a window of the board is
certain, and a contradiction there is one. The windows share a budget evenly, so that a tangle in
one place does not hide a plain deduction in another.
"""

from libc.stdint cimport int64_t

from sweepcore._compiled.api cimport Block
from sweepcore.solver._count.budget cimport CONTRADICTION, DONE, WORK_LIMIT
from sweepcore.solver._count.odds cimport Odds, estimate_odds, mark_certain, risk_at
from sweepcore.solver._count.sheet cimport (
    CellNotes, OPEN, UNKNOWN, Worksheet, cell_at, end_of, in_view, settle,
)


cdef int survey(Worksheet* sheet, int* guess) except -1 nogil:
    """Marks the cells that it proves. `guess` gets the unknown cell that seems safest, or 0."""
    cdef int guesses[3]
    cdef int i
    if not (
        scan(sheet, 2, 1, &guesses[0])
        and scan(sheet, max(sheet.rows, sheet.cols), 0, &guesses[1])
        and scan(sheet, 4, 2, &guesses[2])
    ):
        return CONTRADICTION
    guess[0] = 0
    for i in range(end_of(sheet) - 1, 0, -1):
        if sheet.cells[i].state == UNKNOWN and in_view(sheet, i):
            guess[0] = i
    for i in range(3):  # Take the guess of the latest scan, unless it has been marked since.
        if sheet.cells[guesses[i]].state == UNKNOWN:
            guess[0] = guesses[i]
    return DONE


cdef int scan(Worksheet* sheet, int side, int margin, int* guess) except -1 nogil:
    """Solves each square of that side, with a margin of numbers. False on a contradiction."""
    cdef int down = (sheet.rows - 1) // side + 1, across = (sheet.cols - 1) // side + 1
    cdef int64_t limit = sheet.budget.work + WORK_LIMIT // 4
    cdef double least = 2, risk
    cdef int square, top, left, row, col, cell, ending
    cdef Odds odds
    guess[0] = 0
    for square in range(down * across):
        top, left = square // across * side, square % across * side
        sheet.budget.limit = sheet.budget.work
        sheet.budget.limit += (limit - sheet.budget.work) // (down * across - square)
        ending = estimate_odds(
            sheet,
            Block(
                max(top - margin, 0), min(top + side + margin, sheet.rows),
                max(left - margin, 0), min(left + side + margin, sheet.cols),
            ),
            &odds,
        )
        if ending == CONTRADICTION:
            return False
        if ending != DONE:
            continue
        for row in range(top, min(top + side, sheet.rows)):
            for col in range(left, min(left + side, sheet.cols)):
                cell = cell_at(sheet, row, col)
                risk = risk_at(sheet, &odds, cell) + 1e-12 * sheet.cells[cell].flagged
                if sheet.cells[cell].state == UNKNOWN and risk < least and in_view(sheet, cell):
                    guess[0], least = cell, risk
        mark_certain(sheet, &odds)
        if not settle(sheet):
            return False
    return True


cdef (int, int) mine_bounds(const Worksheet* sheet) noexcept nogil:
    """Loose bounds on the mines in unknown cells: numbers three apart share no neighbour."""
    cdef int fewest = 0, most = sheet.unknown, lattice, row, col, mines, empty
    cdef CellNotes number
    for lattice in range(9):
        mines = empty = 0
        for row in range(lattice // 3, sheet.rows, 3):
            for col in range(lattice % 3, sheet.cols, 3):
                number = sheet.cells[cell_at(sheet, row, col)]
                if number.state == OPEN:
                    mines += number.need
                    empty += number.unknown - number.need
        fewest, most = max(fewest, mines), min(most, sheet.unknown - empty)
    return fewest, most
