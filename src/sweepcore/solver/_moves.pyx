"""From odds to a move: the certain cells first, then a guess, and an estimate as a last resort."""

from sweepcore._compiled.grid cimport Block
from sweepcore.solver._budget cimport DONE, WORK_LIMIT
from sweepcore.solver._guess cimport choose_guess
from sweepcore.solver._odds cimport Odds, estimate_odds, find_odds, risk_at
from sweepcore.solver._position cimport MINE, Position, SAFE, UNKNOWN, cell_at, mark, settle


cdef enum:
    STRIDE = 4  # each window is a square of this side, with a margin of numbers round it
    MARGIN = 2


cdef inline int mark_if_certain(Position* position, const Odds* odds, int cell) noexcept nogil:
    if position.cells[cell].state != UNKNOWN:
        return 0
    cdef double risk = risk_at(position, odds, cell)
    if risk == 0 or risk == 1:
        mark(position, cell, MINE if risk else SAFE)
    return risk == 0


cdef int mark_certain(Position* position, const Odds* odds) noexcept nogil:
    """Returns how many cells it marked safe."""
    cdef int safe = 0, i
    if odds.outside and (odds.outside_risk == 0 or odds.outside_risk == 1):
        for i in range(cell_at(position, position.rows, 0)):
            safe += mark_if_certain(position, odds, i)
    else:
        for i in range(odds.frontier.cell_count):
            safe += mark_if_certain(position, odds, odds.frontier.boxes[i].cell)
    return safe


cdef int next_move(Position* position, Odds* odds, int outcome) except -1 nogil:
    """Marks the safe cells and returns 0 or, if it finds none, returns a guess.

    `outcome` is what find_odds gave: DONE or TOO_HARD. It also returns 0 if only mines are left.
    """
    cdef int marked = position.marked
    if outcome == DONE:
        if mark_certain(position, odds) or not position.unknown:
            return 0
        # Count again without the new mines, so that the guess, down to its rounding, depends on
        # the view and not on the order in which things were found out.
        if position.marked > marked:
            settle(position)
            position.budget.limit = position.budget.work + WORK_LIMIT
            outcome = find_odds(position, odds)
    return choose_guess(position, odds) if outcome == DONE else estimated_move(position)


cdef int estimated_move(Position* position) except -1 nogil:
    """As next_move, from small overlapping windows of the board."""
    cdef int best = 0, top, left, row, col, cell, i, marked = position.marked
    cdef double least = 2, risk
    cdef Block window
    cdef Odds odds
    cdef bint counted
    position.budget.limit = position.budget.work + WORK_LIMIT // 2
    for top in range(0, position.rows, 4):
        for left in range(0, position.cols, 4):
            window = Block(
                max(top - MARGIN, 0), min(top + STRIDE + MARGIN, position.rows),
                max(left - MARGIN, 0), min(left + STRIDE + MARGIN, position.cols),
            )
            counted = estimate_odds(position, window, &odds) == DONE
            for row in range(top, min(top + STRIDE, position.rows)):
                for col in range(left, min(left + STRIDE, position.cols)):
                    cell = cell_at(position, row, col)
                    risk = risk_at(position, &odds, cell) if counted else 1 - 1e-9
                    risk += 1e-12 * position.cells[cell].flagged
                    if position.cells[cell].state == UNKNOWN and risk < least:
                        best, least = cell, risk
            if counted:
                mark_certain(position, &odds)
                if not settle(position):
                    return best
    for i in range(marked, position.marked):
        if position.cells[position.journal[i]].state == SAFE:
            return 0
    if best and position.cells[best].state != UNKNOWN:  # a later window proved it a mine
        return estimated_move(position)
    return best
