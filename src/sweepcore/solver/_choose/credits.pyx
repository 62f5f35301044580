"""What the possible tosses do to each guess, for the search over the forecast.

A guess that dies on the layouts that a toss would have lost anyway costs less than its risk. So
each toss is supposed in turn, and a count shows which cells it makes likelier to be mines.
"""

from sweepcore.solver._choose.chains cimport add_chains
from sweepcore.solver._choose.news cimport promise_at
from sweepcore.solver._choose.shortlist cimport Candidate, MAX_CANDIDATES, Shortlist, offer
from sweepcore.solver._choose.tosses cimport Toss, Tosses, drop_idle_tosses, list_tosses, suppose
from sweepcore.solver._count.budget cimport DONE
from sweepcore.solver._count.counts cimport Count, ratio
from sweepcore.solver._count.odds cimport Odds, find_odds, risk_at
from sweepcore.solver._count.sheet cimport Worksheet, rewind


cdef double MOST_RISK = 0.55  # No credit makes a riskier cell the best guess.
cdef double SLIGHT = 0.01  # A smaller credit than this brings no cell into the shortlist.
cdef double NEARLY = 0.9  # The share of the best promise that a cell needs, with its credit.


cdef int find_credits(
    Worksheet* sheet, const Odds* odds, Shortlist* shortlist, Credits* credits
) except -1 nogil:
    """Also adds to the shortlist the cells that their credit makes good. It invalidates `odds`."""
    cdef int listed = shortlist.count, cell, i
    cdef Count layouts = odds.layouts
    cdef Tosses tosses
    credits.count = credits.forced = 0
    for i in range(listed):
        open_credit(sheet, odds, shortlist.best[i].cell, credits)
    for i in range(odds.frontier.cell_count):
        cell = odds.frontier.boxes[i].cell
        if risk_at(sheet, odds, cell) <= MOST_RISK and not credit_of(credits, cell):
            open_credit(sheet, odds, cell, credits)
    list_tosses(sheet, odds, &tosses)
    add_chains(sheet, odds, &tosses)
    drop_idle_tosses(shortlist, &tosses)
    for i in range(tosses.count):
        count_toss(sheet, layouts, &tosses.all[i], credits)

    cdef double floor = NEARLY * shortlist.best[0].promise, total, promise
    cdef Credit* credit
    for i in range(listed, credits.count):
        credit = &credits.all[i]
        total = credit.settled + credit.ruled_out + credit.linked
        promise = credit.promise * (1 + total / (1 - credit.risk))
        if total >= SLIGHT and promise >= floor:
            offer(
                sheet, shortlist, Candidate(credit.cell, False, 1 - credit.risk, promise, 0, 0),
                MAX_CANDIDATES,
            )
    return 0


cdef void open_credit(
    const Worksheet* sheet, const Odds* odds, int cell, Credits* credits
) noexcept nogil:
    cdef double risk = risk_at(sheet, odds, cell)
    if credits.count < MAX_CREDITS:
        credits.all[credits.count] = Credit(
            cell, risk, (1 - risk) * promise_at(sheet, odds, cell), 0, 0, 0, 0
        )
        credits.count += 1


cdef const Credit* credit_of(const Credits* credits, int cell) noexcept nogil:
    """NULL if the cell has none."""
    cdef int i
    for i in range(credits.count):
        if credits.all[i].cell == cell:
            return &credits.all[i]
    return NULL


cdef int count_toss(
    Worksheet* sheet, Count layouts, const Toss* toss, Credits* credits
) except -1 nogil:
    cdef int marked = sheet.marked, i
    cdef double chance, overlap
    cdef Credit* credit
    cdef Odds odds
    if suppose(sheet, toss) and find_odds(sheet, &odds) == DONE:
        chance = ratio(odds.layouts, layouts)
        for i in range(toss.size if chance > 0.5 - 1e-12 else 0):
            if not (credits.forced or sheet.cells[toss.cells[i]].flagged):
                credits.forced = toss.cells[i]
        for i in range(credits.count):
            credit = &credits.all[i]
            if is_among(credit.cell, toss.cells, toss.size):
                # Take two tosses as independent, given that the cell is a mine.
                overlap = chance * credit.settled / credit.risk
                credit.settled += chance - overlap
                credit.shared += overlap
            elif is_among(credit.cell, toss.walls, toss.wall_count):
                credit.ruled_out += chance
            else:
                credit.linked += chance * (risk_at(sheet, &odds, credit.cell) - credit.risk)
    rewind(sheet, marked)
    return 0


cdef inline bint is_among(int cell, const int* cells, int count) noexcept nogil:
    cdef int i
    for i in range(count):
        if cells[i] == cell:
            return True
    return False
