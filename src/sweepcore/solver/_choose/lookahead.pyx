"""Tries each candidate with every number that it could show.

The safest cell is often not the best: one that shows nothing useful only puts off the next
guess. A score adds up the click's own worth and the mean outlook after it. A difference of 0.01
is about one win in a hundred.
"""

from libc.math cimport log

from sweepcore.solver._choose.branches cimport (
    Branches, branches_of, has_more, is_useless, next_number, take_back,
)
from sweepcore.solver._choose.outlook cimport (
    IN_TOSS, NEIGHBOURS, OFF_FRONTIER, Outlook, SAFETY, TERMS, WALL_OF_TOSS, describe, set_weights,
)
from sweepcore.solver._choose.shortlist cimport Candidate, Shortlist, make_shortlist, sort_by_score
from sweepcore.solver._choose.strategy cimport Effort
from sweepcore.solver._choose.tosses cimport Tosses, tosses_at
from sweepcore.solver._count.counts cimport Count
from sweepcore.solver._count.odds cimport Odds, mark_certain
from sweepcore.solver._count.sheet cimport Worksheet, settle


cdef double NO_SCORE = -1e9
cdef double TIE = 1e-9  # Scores this close differ only by rounding.
cdef double RARE = 0.01  # A cell's highest numbers are not tried if together they are this rare.
cdef double HOPE = 0.03  # A higher number's outlook seldom beats the lower ones' by more than this.
# How far the outlook after a second click is trusted over the outlook before it, where that click
# is safe and where it is a guess. Both were fitted to games, as the weights were.
cdef double AFTER_SAFE_CELL = 0.8
cdef double AFTER_GUESS = 0.95
# This is added to a score that looks past a second guess, since the outlook there pays for a
# further guess that the other scores do not.
cdef double GUESS_REFUND = 0.013


cdef struct Lookahead:
    const Effort* effort
    int marked                  # How long the journal was before the guess.
    double weights[<int>TERMS]  # The weight of each Term at this stage of the game.


cdef int best_candidate(
    Worksheet* sheet, Count layouts, Shortlist* shortlist, const Tosses* tosses,
    const Effort* effort,
) except -1 nogil:
    """The cell that scores best, in a position with that many layouts. It invalidates all odds."""
    cdef Lookahead search
    search.effort, search.marked = effort, sheet.marked
    set_weights(sheet, search.weights)
    cdef Candidate* best = shortlist.best
    cdef double lead = NO_SCORE
    cdef int i
    for i in range(shortlist.count):
        credit_tosses(&search, tosses, &best[i])
        best[i].score = score(sheet, &search, best[i], layouts, 1, lead - effort.margin - TIE)
        lead = max(lead, best[i].score)
    sort_by_score(sheet, best, shortlist.count)
    settle_close_call(sheet, &search, layouts, shortlist)
    return best[0].cell


cdef void credit_tosses(
    const Lookahead* search, const Tosses* tosses, Candidate* candidate
) noexcept nogil:
    """Some of a cell's risk is no loss, if its mine would have left a toss to lose anyway."""
    cdef double inside, wall
    inside, wall = tosses_at(tosses, candidate.cell)
    candidate.credit = (
        search.weights[<int>IN_TOSS] * inside + search.weights[<int>WALL_OF_TOSS] * wall
    ) / candidate.safety


cdef int settle_close_call(
    Worksheet* sheet, const Lookahead* search, Count layouts, Shortlist* shortlist
) except -1 nogil:
    """Sorts the leading candidates again, by a look at the click after each of them."""
    cdef Candidate* best = shortlist.best
    cdef double floor = max(best[0].score - search.effort.margin, NO_SCORE), lead = NO_SCORE
    cdef int finalists = 1, i
    while finalists < min(shortlist.count, search.effort.finalists):
        if best[finalists].score <= floor:
            break
        finalists += 1
    if finalists == 1:
        return 0
    for i in range(finalists):
        best[i].score = score(sheet, search, best[i], layouts, 2, lead - TIE)
        lead = max(lead, best[i].score)
        if lead == NO_SCORE:  # The favourite was too hard to score, so it stays the favourite.
            return 0
    sort_by_score(sheet, best, finalists)
    return 0


cdef double score(
    Worksheet* sheet, const Lookahead* search, Candidate candidate, Count layouts, int clicks,
    double to_beat,
) except? -1 nogil:
    """Looks `clicks` ahead, the candidate's included, from a position with that many layouts.

    NO_SCORE if it is a guess that tells nothing, is too hard, or will hardly pass `to_beat`.
    """
    cdef double own = own_worth(sheet, search, candidate), total = 0, hope
    cdef Branches click = branches_of(sheet, candidate.cell, candidate.safety, layouts)
    cdef Odds odds
    while next_number(sheet, &click, &odds, RARE):
        total += click.chance * worth_of(sheet, search, &odds, clicks - 1)
        hope = own + total / click.tried + (1 - click.tried) * HOPE
        if hope < to_beat and has_more(&click, RARE):
            take_back(sheet, &click.peek)
            return NO_SCORE
    return NO_SCORE if is_useless(&click) else own + total / click.tried


cdef inline double own_worth(
    const Worksheet* sheet, const Lookahead* search, Candidate candidate
) noexcept nogil:
    if candidate.safety == 1:
        return 0
    return (
        search.weights[<int>SAFETY] * log(candidate.safety) + candidate.credit
        + search.weights[<int>OFF_FRONTIER] * candidate.outside
        + search.weights[<int>NEIGHBOURS] * sheet.cells[candidate.cell].unknown
    )


cdef double worth_of(
    Worksheet* sheet, const Lookahead* search, const Odds* odds, int clicks
) except? -1 nogil:
    """The position's outlook, corrected by that many more clicks. It invalidates all odds."""
    cdef Outlook outlook
    cdef double worth = 0
    cdef int i
    mark_certain(sheet, odds)
    describe(sheet, odds, search.marked, &outlook)
    for i in range(<int>SAFETY):
        worth += search.weights[i] * outlook.terms[i]
    if not clicks:
        return worth

    cdef Shortlist replies
    cdef Count layouts = odds.layouts
    cdef double best = NO_SCORE, trust = AFTER_GUESS, refund = GUESS_REFUND
    settle(sheet)
    if outlook.safe_cell:
        replies.count, replies.best[0] = 1, Candidate(outlook.safe_cell, False, 1, 0, 0, 0)
        trust, refund = AFTER_SAFE_CELL, 0
    else:
        make_shortlist(sheet, odds, search.effort.replies, &replies)
    for i in range(replies.count):
        best = max(best, score(sheet, search, replies.best[i], layouts, clicks, best))
    return worth if best == NO_SCORE else worth + trust * (best - worth) + refund
