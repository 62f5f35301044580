"""One question in, probabilities and moves out. The question has been checked."""

from libc.stdint cimport int8_t
from libc.string cimport memset

from sweepcore._compiled.api cimport Block, DETONATED, area
from sweepcore.solver._choose.choice cimport Choice, UNSTATED
from sweepcore.solver._choose.strategy cimport FAST, Strategy
from sweepcore.solver._count.budget cimport CONTRADICTION, TOO_HARD, WRONG_TOTAL
from sweepcore.solver._count.odds cimport risk_at
from sweepcore.solver._count.sheet cimport (
    Worksheet, cell_at, col_of, row_of, sheet_free, sheet_init,
)
from sweepcore.solver._solve cimport Solver, choose, count

from sweepcore import errors


def probabilities(question, /):
    cdef Solver solver
    try:
        if begin(&solver, question) == TOO_HARD:
            raise errors.too_hard()
        return odds_as_lists(&solver)
    finally:
        sheet_free(&solver.sheet)


def best_move(question, Strategy strategy, /):
    """None if no cell is left to click."""
    cdef Solver solver
    try:
        begin(&solver, question)
        return move(&solver, strategy, NULL)
    finally:
        sheet_free(&solver.sheet)


def metered(question, /):
    """The odds (None if they are too hard), the fast move, and the steps of work that they took."""
    cdef Solver solver
    try:
        odds = None if begin(&solver, question) == TOO_HARD else odds_as_lists(&solver)
        cell = move(&solver, FAST, NULL)
        return odds, cell, solver.sheet.budget.work
    finally:
        sheet_free(&solver.sheet)


def analyse(question, Strategy strategy, /):
    """The odds, the certain cells, the move and the chance to win, or Nones; and the Ground."""
    cdef Solver solver
    cdef Choice choice = Choice(UNSTATED, -1)
    try:
        odds = certain = None
        if begin(&solver, question) != TOO_HARD:
            odds, certain = odds_as_lists(&solver), certain_cells(&solver, question.codes)
        cell = move(&solver, strategy, &choice)
        win_chance = <object>choice.win_chance if choice.win_chance >= 0 else None
        return odds, certain, cell, win_chance, choice.ground
    finally:
        sheet_free(&solver.sheet)


cdef int begin(Solver* solver, question) except -1:
    """Returns DONE or TOO_HARD, and raises if nothing fits. Call sheet_free in either case."""
    cdef Worksheet* sheet = &solver.sheet
    cdef bytes codes
    cdef int rows, cols, total = 0
    memset(sheet, 0, sizeof(Worksheet))
    codes, rows, cols, mines = question.codes, question.rows, question.cols, question.total
    sheet_init(sheet, rows, cols)
    if mines is None:  # Only a position with no total can be cut.
        sides = question.margins
        sheet.view = Block(sides.top, rows - sides.bottom, sides.left, cols - sides.right)
        sheet.is_cut = area(sheet.view) < rows * cols
        sheet.density = question.density
    else:
        total = max(-1, min(mines, rows * cols + 1))
    cdef const int8_t* first = <const int8_t*><const char*>codes
    with nogil:
        count(solver, first, total)
    if solver.ending == CONTRADICTION:
        raise errors.contradiction(*place_of(sheet, sheet.culprit))
    cdef int known = total - sheet.mines_left
    if solver.ending == WRONG_TOTAL:
        raise errors.wrong_total(mines, known + solver.odds.fewest, known + solver.odds.most)
    return solver.ending


cdef list odds_as_lists(const Solver* solver):
    cdef const Worksheet* sheet = &solver.sheet
    cdef double risk, last = 0
    cdef Py_ssize_t row, col
    result, value = [], 0.0
    for row in range(sheet.view.top, sheet.view.bottom):
        line = []
        for col in range(sheet.view.left, sheet.view.right):
            risk = risk_at(sheet, &solver.odds, cell_at(sheet, row, col))
            if risk != last:  # Cells in a run mostly have one risk, and so can share one float.
                value = <object>risk
                last = risk
            line.append(value)
        result.append(line)
    return result


cdef tuple certain_cells(const Solver* solver, bytes codes):
    """The safe hidden cells and the mined ones, as indexes of `codes`, in view or not."""
    cdef const Worksheet* sheet = &solver.sheet
    cdef const int8_t* code = <const int8_t*><const char*>codes
    cdef Py_ssize_t row, col, index
    cdef list safe = [], mines = []
    cdef double risk
    for row in range(sheet.rows):
        for col in range(sheet.cols):
            index = row * sheet.cols + col
            if code[index] < 0 and code[index] != DETONATED:
                risk = risk_at(sheet, &solver.odds, cell_at(sheet, row, col))
                if risk == 0 or risk == 1:
                    (mines if risk else safe).append(index)
    return frozenset(safe), frozenset(mines)


cdef object move(Solver* solver, Strategy strategy, Choice* choice):
    cdef int cell
    with nogil:
        cell = choose(solver, strategy, choice)
    return place_of(&solver.sheet, cell) if cell else None


cdef tuple place_of(const Worksheet* sheet, int cell):
    """The cell's (row, col) in the view."""
    return row_of(sheet, cell) - sheet.view.top, col_of(sheet, cell) - sheet.view.left
