"""Many views in, arrays of odds and moves out, without the GIL."""

from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport int8_t, int64_t, uint8_t

from sweepcore._compiled.api cimport Block
from sweepcore.solver._choose.strategy cimport Strategy
from sweepcore.solver._codes cimport copy_codes
from sweepcore.solver._count.budget cimport (
    CONTRADICTION, DONE, MEMORY_LIMIT, TOO_HARD, WORK_LIMIT, out_of_memory,
)
from sweepcore.solver._count.odds cimport Odds, estimate_odds, risk_at
from sweepcore.solver._count.sheet cimport (
    CellNotes, MINE, UNKNOWN, Worksheet, cell_at, col_of, row_of, sheet_free, sheet_init,
)
from sweepcore.solver._solve cimport Solver, choose, count

MEMORY = MEMORY_LIMIT


cdef enum:  # What became of a view. _batches.py says what each of these means.
    SOLVED
    ESTIMATED
    FINISHED
    IMPOSSIBLE
    CROWDED


def solve_range(
    views,
    const int64_t[::1] mines not None,
    double[:, :, ::1] odds,
    int64_t[:, ::1] moves,
    uint8_t[::1] results not None,
    Strategy strategy,
    int refused,
    const Py_ssize_t[::1] chosen not None,
    size_t share,
    Py_ssize_t start,
    Py_ssize_t end,
    /,
):
    """Solves the views whose indexes are chosen[start:end], in `share` bytes unless that is 0.

    Returns False as soon as a view is CROWDED, or has a result whose bit is set in `refused`.
    The caller has checked the indexes, and that the arrays' shapes agree.
    """
    cdef Py_buffer array
    cdef Solver solver
    cdef Worksheet* sheet = &solver.sheet
    cdef bint with_odds = odds is not None, with_moves = moves is not None, is_refused = False
    cdef int8_t* codes = NULL
    cdef Py_ssize_t view = chosen[start], cells, i
    cdef int cell, result
    PyObject_GetBuffer(views, &array, PyBUF_RECORDS_RO)
    try:
        sheet_init(sheet, <int>array.shape[1], <int>array.shape[2])
        sheet.budget.share = share
        cells = array.shape[1] * array.shape[2]
        codes = <int8_t*>PyMem_RawMalloc(cells)
        if not codes:
            out_of_memory()
        with nogil:
            for i in range(start, end):
                view, solver.ending = chosen[i], CONTRADICTION
                if copy_codes(&array, view, codes):
                    count(&solver, codes, <int>max(-1, min(mines[view], cells + 1)))
                result = (
                    SOLVED if solver.ending == DONE
                    else ESTIMATED if solver.ending == TOO_HARD else IMPOSSIBLE
                )
                if with_odds and result == SOLVED:
                    write_odds(&solver, &odds[view, 0, 0])
                elif with_odds and result == ESTIMATED and not refused >> ESTIMATED & 1:
                    write_estimates(sheet, &odds[view, 0, 0])
                if with_moves and result != IMPOSSIBLE:
                    cell = choose(&solver, strategy, NULL)
                    moves[view, 0] = row_of(sheet, cell) if cell else -1
                    moves[view, 1] = col_of(sheet, cell) if cell else -1
                    if not cell:
                        result = FINISHED
                results[view] = result
                if refused >> result & 1:
                    is_refused = True
                    break
        return not is_refused
    except MemoryError:
        if not share:
            raise
        results[view] = CROWDED
        return False
    finally:
        PyMem_RawFree(codes)
        sheet_free(sheet)
        PyBuffer_Release(&array)


cdef void write_odds(const Solver* solver, double* odds) noexcept nogil:
    cdef const Worksheet* sheet = &solver.sheet
    cdef double by_state[5]
    cdef const CellNotes* cells
    cdef Py_ssize_t row, col
    cdef int cell, i
    for i in range(5):
        by_state[i] = i == MINE
    by_state[UNKNOWN] = solver.odds.outside_risk
    for row in range(sheet.rows):
        cells = sheet.cells + cell_at(sheet, row, 0)
        for col in range(sheet.cols):
            odds[row * sheet.cols + col] = by_state[cells[col].state]
    for i in range(solver.odds.frontier.cell_count):
        cell = solver.odds.frontier.boxes[i].cell
        odds[row_of(sheet, cell) * sheet.cols + col_of(sheet, cell)] = risk_at(
            sheet, &solver.odds, cell
        )


cdef int write_estimates(Worksheet* sheet, double* odds) except -1 nogil:
    """Gives each 2x2 square its odds from the numbers of the 6x6 window round it.

    A risk of 0 or 1 is still a proof, because leaving numbers out only adds layouts.
    """
    cdef int rows = sheet.rows, cols = sheet.cols, top, left, row, col
    cdef Block window
    cdef Odds nearby
    for top in range(0, rows, 2):
        for left in range(0, cols, 2):
            window.top, window.bottom = max(top - 2, 0), min(top + 4, rows)
            window.left, window.right = max(left - 2, 0), min(left + 4, cols)
            sheet.budget.limit = sheet.budget.work + WORK_LIMIT  # No window comes near it.
            if estimate_odds(sheet, window, &nearby) != DONE:
                with gil:
                    raise ValueError("no layout fits the view")
            for row in range(top, min(top + 2, rows)):
                for col in range(left, min(left + 2, cols)):
                    odds[row * cols + col] = risk_at(sheet, &nearby, cell_at(sheet, row, col))
    return 0
