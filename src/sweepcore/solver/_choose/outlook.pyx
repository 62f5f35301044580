"""How good a position is: a weighted sum of a few terms, in place of a search to the end.

The sum estimates the logarithm of the chance to win, less a constant. The weights are a least
squares fit, which tools/fit_weights.py makes: the best few candidates of each guess are played out
on the same layout, and the differences in their results are fitted to those in their terms. The
weights here are from an earlier fit, on nearly twice the scale that the script prints. The margins
in lookahead.pyx and strategy.pxd assume their scale.
"""

from libc.math cimport log
from libc.string cimport memset

from sweepcore.solver._choose.news cimport News, most_promise, news_at, promise_at
from sweepcore.solver._count.odds cimport Odds, risk_at
from sweepcore.solver._count.sheet cimport MINE, SAFE, UNKNOWN, Worksheet


cdef double OUTSIDE_PROMISE = 1.05  # The promise assumed off the frontier, about a corner's.


cdef void set_weights(const Worksheet* sheet, double* weights) noexcept nogil:
    """Each weight slides from its first value to its second as the board is cleared."""
    cdef double done = 1 - sheet.unknown / <double>(sheet.rows * sheet.cols)
    weights[<int>FRONTIER] = slide(0.0054, 0.0033, done)
    weights[<int>DOUBT] = slide(-0.023, -0.011, done)
    weights[<int>MINES_FOUND] = slide(0.0029, 0.005, done)
    weights[<int>ONE_SAFE] = slide(0.014, 0.022, done)
    weights[<int>TWO_SAFE] = slide(0.008, 0.0081, done)
    weights[<int>MANY_SAFE] = slide(0.021, 0.014, done)
    weights[<int>RISK_PUT_OFF] = slide(0.13, 0.0072, done)
    weights[<int>RISK_IF_STUCK] = slide(-0.38, -0.14, done)
    weights[<int>RISK_IF_SILENT] = slide(-0.48, -0.54, done)
    weights[<int>LEAST_RISK] = slide(-0.67, -0.52, done)
    weights[<int>BEST_PROMISE] = slide(0.13, 0.1, done)
    weights[<int>NEXT_PROMISE] = slide(0.23, 0.25, done)
    weights[<int>SAFETY] = slide(0.64, 0.49, done)
    weights[<int>IN_TOSS] = slide(0.47, 0.26, done)
    weights[<int>WALL_OF_TOSS] = slide(0.38, 0.086, done)
    weights[<int>OFF_FRONTIER] = slide(-0.0056, -0.011, done)
    weights[<int>NEIGHBOURS] = slide(-0.0014, -0.0004, done)


cdef inline double slide(double first, double last, double done) noexcept nogil:
    return first + done * (last - first)


cdef void describe(
    const Worksheet* sheet, const Odds* odds, int marked, Outlook* outlook
) noexcept nogil:
    """The certain cells must be in the journal. Entries from `marked` on follow the guess."""
    memset(outlook, 0, sizeof(Outlook))
    cdef double least_risk = describe_frontier(sheet, odds, outlook.terms)
    if not describe_progress(sheet, odds, marked, least_risk, outlook):
        describe_next_guess(sheet, odds, least_risk, outlook.terms)


cdef double describe_frontier(
    const Worksheet* sheet, const Odds* odds, double* terms
) noexcept nogil:
    """Returns the risk of the safest guess. One with no unknown neighbour leads nowhere."""
    cdef double least = 0.5 if sheet.unknown else 0, risk
    cdef int cell, i
    if 0 < odds.outside_risk < least:
        least = odds.outside_risk
    for i in range(odds.frontier.cell_count):
        cell = odds.frontier.boxes[i].cell
        if sheet.cells[cell].state == UNKNOWN:
            risk = risk_at(sheet, odds, cell)
            terms[<int>FRONTIER] += 1
            terms[<int>DOUBT] += risk * (1 - risk)
            if sheet.cells[cell].unknown:
                least = min(least, risk)
    return least


cdef bint describe_progress(
    const Worksheet* sheet, const Odds* odds, int marked, double least_risk, Outlook* outlook
) noexcept nogil:
    """False if no cell is safe. A safe cell is worth little unless its number is news."""
    cdef double* terms = outlook.terms
    cdef double stuck = 1, most = -1
    cdef int safe = 0, cell, i
    cdef News news
    for i in range(marked, sheet.marked):
        cell = sheet.journal[i]
        terms[<int>MINES_FOUND] += sheet.cells[cell].state == MINE
        safe += sheet.cells[cell].state == SAFE
        if sheet.cells[cell].state == SAFE and sheet.cells[cell].unknown:
            news = news_at(sheet, odds, cell)
            stuck *= 1 - news.clear
            if news.clear + news.spread > most + 1e-12:
                outlook.safe_cell, most = cell, news.clear + news.spread
    if not sheet.unknown:  # The game is won, which is as good as several safe cells.
        safe = max(safe, 3)
    if safe:
        terms[<int>ONE_SAFE], terms[<int>TWO_SAFE], terms[<int>MANY_SAFE] = 1, safe > 1, log(safe)
        terms[<int>RISK_PUT_OFF] = least_risk
        terms[<int>RISK_IF_STUCK] = least_risk * stuck
        terms[<int>RISK_IF_SILENT] = least_risk * (most <= 0)
    return safe > 0


cdef void describe_next_guess(
    const Worksheet* sheet, const Odds* odds, double least_risk, double* terms
) noexcept nogil:
    cdef double safest = 1 - least_risk, best = safest - 0.05, safety, promise
    cdef int cell, i
    if odds.outside:
        best = max(best, OUTSIDE_PROMISE * (1 - odds.outside_risk))
    cdef double second = best
    for i in range(odds.frontier.cell_count):
        cell = odds.frontier.boxes[i].cell
        safety = 1 - risk_at(sheet, odds, cell)
        if most_promise(safety) > second:
            promise = safety * promise_at(sheet, odds, cell)
            best, second = max(best, promise), max(second, min(best, promise))
    terms[<int>LEAST_RISK] = least_risk
    terms[<int>BEST_PROMISE], terms[<int>NEXT_PROMISE] = best - safest, second - safest
