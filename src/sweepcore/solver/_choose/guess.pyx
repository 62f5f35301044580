"""The guess, where no cell is certain. The first of these methods that applies decides.

    tosses      two cells hold one mine, and no number can ever tell which
    endgame     few layouts are left, and a search of them ends
    foresight   for "strong", in a position like those that its forecast was fitted to
    tosses      a cell can be a mine only as part of a toss
    lookahead   any other position
"""

from sweepcore.solver._choose.choice cimport (
    Choice, FREE_GUESS, LOOKAHEAD, TOSS, UNSTATED, on_ground,
)
from sweepcore.solver._choose.endgame cimport endgame_guess, exact_win_chance
from sweepcore.solver._choose.foresight cimport foresee, is_familiar
from sweepcore.solver._choose.lookahead cimport best_candidate
from sweepcore.solver._choose.shortlist cimport Shortlist, make_shortlist
from sweepcore.solver._choose.strategy cimport Effort, Strategy, effort_of
from sweepcore.solver._choose.tosses cimport (
    Tosses, add_toss_cells, count_tosses, drop_idle_tosses, forced_toss, free_guess, list_tosses,
)
from sweepcore.solver._count.budget cimport DONE, WORK_LIMIT
from sweepcore.solver._count.counts cimport Count
from sweepcore.solver._count.odds cimport Odds, find_odds, mark_certain
from sweepcore.solver._count.sheet cimport Worksheet, count_safe, settle


cdef int next_move(
    Worksheet* sheet, Odds* odds, Strategy strategy, Choice* choice
) except -1 nogil:
    """Marks the safe cells and returns 0 or, if there are none, returns a guess.

    It also returns 0 if the view has only mines left. `odds` must be exact; this invalidates them.
    Unless `choice` is NULL, it is filled in, which never changes the guess. Only then may a cell
    in view be marked safe beforehand.
    """
    cdef int marked = sheet.marked
    cdef bint safe = mark_certain(sheet, odds) or not sheet.unknown
    cdef Effort effort = effort_of(strategy)
    if sheet.is_cut:  # A safe cell beyond the cut is no move.
        safe = count_safe(sheet) > 0 or not sheet.unknown
    if choice:  # A game that goes on beyond a cut is not won by clearing the view.
        choice[0] = Choice(UNSTATED, -1 if sheet.unknown or sheet.is_cut else 1)
        safe = safe or count_safe(sheet) > 0
    if safe and (choice == NULL or not sheet.unknown or sheet.density != 0):
        return 0
    cdef Shortlist safest
    if sheet.marked > marked:
        # Count again without the new mines, so that the guess, down to its rounding, depends on
        # the view and not on the order in which things were found out.
        make_shortlist(sheet, odds, 1, &safest)
        settle(sheet)
        sheet.budget.limit = sheet.budget.work + WORK_LIMIT
        if find_odds(sheet, odds) != DONE:
            return 0 if safe or not safest.count else safest.best[0].cell
    if safe:
        choice.win_chance = exact_win_chance(sheet, odds, &effort)
        return 0
    return choose_guess(sheet, odds, &effort, choice)


cdef int choose_guess(
    Worksheet* sheet, const Odds* odds, const Effort* effort, Choice* choice
) except -1 nogil:
    """Returns a guess, or 0 if no cell in view is unknown. None may be certain.

    It invalidates `odds`.
    """
    cdef int toss = forced_toss(sheet, odds), cell
    cdef bint toss_first = toss and not sheet.cells[toss].flagged
    if toss_first and not choice:
        return toss

    cdef Shortlist shortlist
    cdef Tosses tosses
    cdef Count layouts = odds.layouts
    make_shortlist(sheet, odds, effort.candidates, &shortlist)
    if not shortlist.count:
        return 0
    cdef bint foresight = effort.foresight and is_familiar(sheet)
    if not foresight:
        list_tosses(sheet, odds, &tosses)
    cell = endgame_guess(sheet, odds, effort, choice)
    if toss_first or (toss and not cell):
        return on_ground(choice, TOSS, toss)
    if cell:
        return cell

    sheet.budget.limit = sheet.budget.work + effort.work
    cdef Odds afresh  # The endgame search may have invalidated the odds.
    if foresight:
        if find_odds(sheet, &afresh) != DONE:
            return shortlist.best[0].cell
        return foresee(sheet, &afresh, &shortlist, choice)
    drop_idle_tosses(&shortlist, &tosses)
    count_tosses(sheet, layouts, &tosses)
    cell = free_guess(sheet, &tosses)
    if cell:
        return on_ground(choice, FREE_GUESS, cell)
    add_toss_cells(sheet, &tosses, &shortlist)
    if shortlist.count == 1:
        return shortlist.best[0].cell
    cell = best_candidate(sheet, layouts, &shortlist, &tosses, effort)
    return on_ground(choice, LOOKAHEAD, cell)
