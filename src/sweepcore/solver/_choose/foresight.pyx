"""How "strong" compares its candidates: a search of the next few clicks, over the forecast.

A score is an estimate of the chance to win. Every candidate gets one from the positions right
after it. Then, round by round, those that are still close to the best are searched deeper. A line
of play is followed only while it is likely enough to matter.
"""

from sweepcore.solver._choose.branches cimport (
    Branches, branches_of, is_useless, next_number, take_back,
)
from sweepcore.solver._choose.choice cimport Choice, FREE_GUESS, LOOKAHEAD, on_ground
from sweepcore.solver._choose.credits cimport Credit, Credits, credit_of, find_credits
from sweepcore.solver._choose.forecast cimport forecast, guess_factor
from sweepcore.solver._choose.shortlist cimport (
    Candidate, MAX_CANDIDATES, Shortlist, make_shortlist, sort_by_score,
)
from sweepcore.solver._choose.traits cimport GUESS_TRAITS, Traits, find_guess_traits, find_traits
from sweepcore.solver._count.counts cimport Count
from sweepcore.solver._count.odds cimport Odds, mark_certain
from sweepcore.solver._count.sheet cimport Worksheet, settle


cdef struct Round:
    int finalists  # The most candidates that take part.
    double reach   # A line of play is followed while its weight is at least this.
    double margin  # The share of the best score by which a candidate may trail, and play on.


cdef struct Foresight:
    int marked    # How long the journal was before the guess.
    double haze   # How far off a forecast may be, as a multiple of what it is on a vast board.
    double reach  # As in the current Round.


cdef Round ROUNDS[4]
ROUNDS[:] = [
    Round(MAX_CANDIDATES, 9, 0.028), Round(7, 0.13, 0.013), Round(4, 0.035, 0.005),
    Round(3, 0.012, 0),
]

cdef double NO_SCORE = 0
cdef double TIE = 1e-9  # Scores this close differ only by rounding.
cdef double RARE = 0.005  # A cell's highest numbers are not tried if together they are this rare.
cdef double HOPE = 0.09  # A higher number's forecast seldom beats the lower ones' by this share.
cdef double TRUST = 0.85  # How far a search is trusted over the forecast of where it starts.
cdef double FADE = 0.8  # Each click keeps this share of a line's weight, so that every line ends.
cdef int REPLIES = 3  # How many guesses are tried where a line of play has no safe cell.
cdef int OPENING = 20  # With no more known cells than this, the lookahead chooses better.


cdef bint is_familiar(const Worksheet* sheet) noexcept nogil:
    """Whether the position is like those on which the forecast was fitted and does well."""
    return (
        not sheet.density and sheet.unknown <= 480 and min(sheet.rows, sheet.cols) >= 4
        and sheet.rows * sheet.cols - sheet.unknown > OPENING
        and sheet.mines_left >= 0.05 * sheet.unknown
        and abs(sheet.mines_left - 0.2 * sheet.unknown) <= 15
    )


cdef int foresee(
    Worksheet* sheet, const Odds* odds, Shortlist* shortlist, Choice* choice
) except -1 nogil:
    """The guess, from the shortlist or from a toss. It invalidates all odds."""
    cdef Count layouts = odds.layouts
    cdef Credits credits
    find_credits(sheet, odds, shortlist, &credits)
    if credits.forced:  # It must be made some time, and making it now may show something.
        return on_ground(choice, FREE_GUESS, credits.forced)
    compare(sheet, layouts, shortlist, &credits)
    return on_ground(choice, LOOKAHEAD, shortlist.best[0].cell)


cdef int compare(
    Worksheet* sheet, Count layouts, Shortlist* shortlist, const Credits* credits
) except -1 nogil:
    """Puts the best candidate first."""
    cdef Candidate* best = shortlist.best
    cdef Foresight search = Foresight(sheet.marked, 1 + 100.0 / (30 + sheet.unknown), 0)
    cdef int count = shortlist.count, stage, i
    cdef double lead, share
    for stage in range(4):
        count = min(count, ROUNDS[stage].finalists)
        if count == 1:
            break
        search.reach = ROUNDS[stage].reach / search.haze
        lead, share = NO_SCORE, 1 - ROUNDS[stage].margin * search.haze
        for i in range(count):
            best[i].score = score(
                sheet, &search, best[i], credit_of(credits, best[i].cell), layouts, 1,
                share * lead - TIE,
            )
            lead = max(lead, best[i].score)
            if stage and lead == NO_SCORE:  # The favourite was too hard, so it stays the favourite.
                return 0
        sort_by_score(sheet, best, count)
        while count > 1 and best[count - 1].score <= share * lead:
            count -= 1
    return 0


cdef double score(
    Worksheet* sheet, const Foresight* search, Candidate move, const Credit* credit, Count layouts,
    double weight, double to_beat,
) except -1 nogil:
    """The chance to win by this click, at the end of a line of play that has that weight.

    NO_SCORE if it is a guess that tells nothing, is too hard, or will hardly pass `to_beat`.
    """
    cdef float traits[2 * <int>GUESS_TRAITS]
    cdef double factor = move.safety, total = 0, hope = HOPE * search.haze
    if move.safety < 1:
        find_guess_traits(sheet, credit, move, traits)
        factor *= guess_factor(traits)
    cdef Branches click = branches_of(sheet, move.cell, move.safety, layouts)
    cdef Odds odds
    while next_number(sheet, &click, &odds, RARE):
        total += click.chance * worth(sheet, search, &odds, weight * move.safety * click.chance)
        if factor * total / click.tried * (1 + (1 - click.tried) * hope) < to_beat:
            take_back(sheet, &click.peek)
            return NO_SCORE
    return NO_SCORE if is_useless(&click) else factor * total / click.tried


cdef double worth(
    Worksheet* sheet, const Foresight* search, const Odds* odds, double weight
) except -1 nogil:
    """The position's forecast, corrected by a search if it has the weight. Invalidates all odds."""
    cdef Traits traits
    mark_certain(sheet, odds)
    find_traits(sheet, odds, search.marked, &traits)
    cdef double first = forecast(traits.of), second
    # With several safe cells to go on, the next number makes little difference.
    if weight < search.reach * max(traits.news_count, 1) or not sheet.unknown:
        return first
    settle(sheet)
    if traits.safe_cell:
        second = score(
            sheet, search, Candidate(traits.safe_cell, False, 1, 0, 0, 0), NULL, odds.layouts,
            FADE * weight, NO_SCORE,
        )
    else:
        second = best_reply(sheet, search, odds, FADE * weight)
    return first if second == NO_SCORE else first + TRUST * (second - first)


cdef double best_reply(
    Worksheet* sheet, const Foresight* search, const Odds* odds, double weight
) except -1 nogil:
    """The score of the best guess. Only that one is searched further. It invalidates all odds."""
    cdef Shortlist replies
    cdef Count layouts = odds.layouts
    cdef double lead = NO_SCORE, found
    cdef int best = 0, i
    make_shortlist(sheet, odds, REPLIES, &replies)
    for i in range(replies.count):
        found = score(sheet, search, replies.best[i], NULL, layouts, 0, lead)
        if found > lead:
            best, lead = i, found
    if lead == NO_SCORE or weight < 3 * search.reach:  # No one number would have the weight.
        return lead
    return score(sheet, search, replies.best[best], NULL, layouts, weight, NO_SCORE)
