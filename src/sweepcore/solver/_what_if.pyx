"""What a click would lead to: it is tried with each number, and the layouts are counted again.

The lookahead does the same, but cuts corners for speed. Nothing here is an estimate.
"""

from libc.math cimport round
from libc.stdint cimport int64_t

from sweepcore._compiled.api cimport SPARE_BLOCK, Spare
from sweepcore.solver._choose.best_play cimport DETONATES
from sweepcore.solver._choose.branches cimport Peek, peek_at, show_number, take_back
from sweepcore.solver._choose.endgame cimport exact_win_chance
from sweepcore.solver._choose.shortlist cimport Shortlist, make_shortlist
from sweepcore.solver._choose.strategy cimport Effort, STRONG, effort_of
from sweepcore.solver._count.budget cimport DONE, TOO_HARD, WORK_LIMIT
from sweepcore.solver._count.counts cimport Count, add_product, count_of, ratio, risk_from, times
from sweepcore.solver._count.odds cimport find_odds, mark_certain, risk_at
from sweepcore.solver._count.sheet cimport Worksheet, cell_at, count_safe, settle, sheet_free
from sweepcore.solver._solve cimport Solver
from sweepcore.solver._views cimport begin, place_of


cdef struct Tries:  # One click, tried with all that it could show.
    Peek peek
    Count layouts[DETONATES + 1]  # How many layouts show each number, or their weight.
    int possible                  # Bit n is set if the cell can show n.
    int helpful                   # Bit n is set if an n wins the game or leaves a cell safe.
    int safe[DETONATES]           # How many cells in view are safe after each number.


def click(question, int row, int col, Spare spare, double share, /):
    """The fields of an Outcome, or None if they take more than that share of the work limit.

    The cell must be hidden. `spare` is what the start rule keeps free of mines round this click.
    """
    cdef Solver solver
    cdef Worksheet* sheet = &solver.sheet
    cdef Tries tries
    cdef double risk, win_chance = -1
    cdef int counted, number
    try:
        if begin(&solver, question) != DONE:
            return None
        tries.peek = peek_at(sheet, cell_at(sheet, row + sheet.view.top, col + sheet.view.left))
        risk = 0 if spare else risk_at(sheet, &solver.odds, tries.peek.cell)
        if risk == 1:
            return 1.0, (0.0,) * DETONATES, 0.0, 0.0, 0.0
        tries.layouts[<int>DETONATES] = Count(0, 0)
        if risk:
            tries.layouts[<int>DETONATES] = times(solver.odds.layouts, count_of(risk))
        with nogil:
            sheet.budget.limit = sheet.budget.work + <int64_t>(share * <double>WORK_LIMIT)
            counted = try_numbers(&solver, &tries, 0 if spare == SPARE_BLOCK else 8)
            if counted:
                win_chance = chance_to_win(&solver, &tries)
        if not counted:
            return None
        numbers = tuple([chance_of(&tries, 1 << number) for number in range(DETONATES)])
        return (
            risk,
            numbers,
            chance_of(&tries, tries.helpful),
            <object>win_chance if win_chance >= 0 else None,
            sum([numbers[number] * tries.safe[number] for number in range(DETONATES)]),
        )
    finally:
        sheet_free(sheet)


def candidates(question, int most, /):
    """A few guesses that are nearly the safest and likely to tell something, the best first."""
    cdef Solver solver
    cdef Shortlist shortlist
    try:
        if begin(&solver, question) != DONE:
            return []
        mark_certain(&solver.sheet, &solver.odds)
        make_shortlist(&solver.sheet, &solver.odds, most, &shortlist)
        return [place_of(&solver.sheet, shortlist.best[i].cell) for i in range(shortlist.count)]
    finally:
        sheet_free(&solver.sheet)


cdef int try_numbers(Solver* solver, Tries* tries, int highest) except -1 nogil:
    """Counts the layouts that show each number. False past the work limit."""
    cdef int number, ending
    tries.possible = tries.helpful = 0
    for number in range(DETONATES):
        tries.layouts[number], tries.safe[number] = Count(0, 0), 0
    for number in range(highest + 1):
        ending = show(solver, tries, number)
        if ending == TOO_HARD:
            return False
        if ending == DONE:
            tries.layouts[number] = solver.odds.layouts
            tries.possible |= 1 << number
            tries.safe[number] = count_safe(&solver.sheet)
            if tries.safe[number] or is_decided(&solver.sheet):
                tries.helpful |= 1 << number
        take_back(&solver.sheet, &tries.peek)
    return True


cdef int show(Solver* solver, const Tries* tries, int number) except -1 nogil:
    """Opens the cell, counts and marks what is then certain. Follow it with `take_back`."""
    cdef int ending = show_number(&solver.sheet, &tries.peek, number, &solver.odds)
    if ending == DONE:
        mark_certain(&solver.sheet, &solver.odds)
    return ending


cdef inline bint is_decided(const Worksheet* sheet) noexcept nogil:
    """A game that goes on beyond a cut is not won by clearing the view."""
    return not sheet.unknown and not sheet.is_cut


cdef double chance_to_win(Solver* solver, const Tries* tries) except -2 nogil:
    """With best play after the click, or -1 if the search does not end after some number."""
    cdef int left = tries.possible, number
    cdef double won = 0, chance
    solver.sheet.budget.limit = solver.sheet.budget.work + WORK_LIMIT
    while left:
        number = likeliest(tries, left)  # If any search fails, it is most often this one.
        left ^= 1 << number
        chance = chance_after(solver, tries, number)
        take_back(&solver.sheet, &tries.peek)
        if chance < 0:
            return -1
        won += round(chance * tries.layouts[number].digit)
    cdef Count layouts = layouts_of(tries, ~0)
    if solver.sheet.density:  # There is no search, so each number has decided the game.
        return chance_of(tries, tries.possible)
    # Whole numbers give the very float that the search of the whole position does.
    return ratio(Count(won, 0), layouts) if layouts.power else won / round(layouts.digit)


cdef double chance_after(Solver* solver, const Tries* tries, int number) except -2 nogil:
    cdef Worksheet* sheet = &solver.sheet
    cdef Effort effort = effort_of(STRONG)
    if show(solver, tries, number) != DONE:
        return -1
    if is_decided(sheet):
        return 1
    settle(sheet)
    # The search wants a count without the cells that have just been marked.
    if sheet.density or find_odds(sheet, &solver.odds) != DONE:
        return -1
    return exact_win_chance(sheet, &solver.odds, &effort)


cdef int likeliest(const Tries* tries, int numbers) noexcept nogil:
    cdef int best = -1, number
    for number in range(DETONATES):
        if numbers >> number & 1:
            if best < 0 or ratio(tries.layouts[number], tries.layouts[best]) > 1:
                best = number
    return best


cdef double chance_of(const Tries* tries, int numbers) noexcept nogil:
    """The chance that the click shows a number whose bit is set. 0 and 1 are certain."""
    return risk_from(layouts_of(tries, numbers), layouts_of(tries, ~numbers))


cdef Count layouts_of(const Tries* tries, int numbers) noexcept nogil:
    cdef Count total = Count(0, 0)
    cdef int number
    for number in range(DETONATES + 1):
        if numbers >> number & 1:
            add_product(&total, tries.layouts[number], Count(1, 0))
    return total
