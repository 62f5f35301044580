"""One view's odds and move, without the GIL. The single calls and the batches both come here."""

from libc.stdint cimport int8_t

from sweepcore.solver._choose.choice cimport Choice
from sweepcore.solver._choose.guess cimport next_move
from sweepcore.solver._choose.strategy cimport Strategy
from sweepcore.solver._count.budget cimport (
    CONTRADICTION, DONE, TOO_HARD, WORK_LIMIT, WRONG_TOTAL, release,
)
from sweepcore.solver._count.odds cimport Odds, find_odds, risk_at
from sweepcore.solver._count.sheet cimport (
    CellNotes, OPEN, SAFE, UNKNOWN, Worksheet, apply_number, end_of, in_view, settle, sheet_load,
)
from sweepcore.solver._count.survey cimport mine_bounds, survey


cdef struct Solver:
    Worksheet sheet
    Odds odds     # Valid if the ending is DONE. After WRONG_TOTAL, only its bounds are.
    int ending    # The CountEnd that `count` last returned.
    int estimate  # If the ending is TOO_HARD, the unknown cell that seems safest.


cdef inline int count(Solver* solver, const int8_t* codes, int mines) except -1 nogil:
    """Finds the odds, and returns a CountEnd. `mines` is 0 if the worksheet has a density."""
    cdef Worksheet* sheet = &solver.sheet
    cdef Odds* odds = &solver.odds
    cdef int ending = CONTRADICTION
    sheet_load(sheet, codes, mines)
    release(&sheet.budget)
    sheet.budget.limit = sheet.budget.work + WORK_LIMIT
    if _apply_numbers(sheet):
        ending = find_odds(sheet, odds)
    if ending == TOO_HARD and survey(sheet, &solver.estimate) == CONTRADICTION:
        ending = CONTRADICTION
    if ending == TOO_HARD and not sheet.density:
        odds.fewest, odds.most = mine_bounds(sheet)
        if not odds.fewest <= sheet.mines_left <= odds.most:
            ending = WRONG_TOTAL
    solver.ending = ending
    return ending


cdef inline bint _apply_numbers(Worksheet* sheet) noexcept nogil:
    cdef int cell
    cdef CellNotes here
    for cell in range(end_of(sheet)):
        here = sheet.cells[cell]
        if (here.state == OPEN) & (here.unknown | here.need != 0):
            if not apply_number(sheet, cell):
                return False
    return settle(sheet)


cdef inline int choose(Solver* solver, Strategy strategy, Choice* choice) except -1 nogil:
    """The move after DONE or TOO_HARD, or 0 if none is left. It invalidates the odds."""
    cdef int cell = _safe_cell(solver), guess = solver.estimate
    if solver.ending == DONE and (choice or not cell):
        guess = next_move(&solver.sheet, &solver.odds, strategy, choice)
    return cell or guess


cdef inline int _safe_cell(const Solver* solver) noexcept nogil:
    """The first safe cell without a flag, else the first with one, else 0."""
    cdef const Worksheet* sheet = &solver.sheet
    cdef int flagged = 0, cell, state
    for cell in range(end_of(sheet)):
        state = sheet.cells[cell].state
        if state == SAFE or (
            state == UNKNOWN and solver.ending == DONE
            and risk_at(sheet, &solver.odds, cell) == 0
        ):
            if not in_view(sheet, cell):
                continue
            if not sheet.cells[cell].flagged:
                return cell
            flagged = flagged or cell
    return flagged
