"""What the forecast sees of a position: some counts and sums, and the best few next clicks."""

from libc.math cimport log
from libc.string cimport memset

from sweepcore.solver._choose.credits cimport Credit
from sweepcore.solver._choose.news cimport News, most_promise, news_at, promise_of
from sweepcore.solver._choose.shortlist cimport Candidate
from sweepcore.solver._choose.tosses cimport forced_toss
from sweepcore.solver._count.counts cimport BASE
from sweepcore.solver._count.odds cimport Odds, risk_at
from sweepcore.solver._count.parts cimport Box, box_at
from sweepcore.solver._count.sheet cimport SAFE, UNKNOWN, Worksheet, cell_at


cdef struct NextClick:
    int cell      # 0 if there is none.
    double merit  # What the clicks are ranked by. Any safe cell's is above any guess's.
    News news


cdef void find_traits(
    const Worksheet* sheet, const Odds* odds, int marked, Traits* traits
) noexcept nogil:
    """The certain cells must be marked, and the safe ones in the journal from `marked` on."""
    cdef NextClick best[MOVES + 1]  # The last entry is a spare.
    cdef int i
    memset(traits, 0, sizeof(Traits))
    memset(best, 0, sizeof(best))
    if not sheet.unknown:
        return
    frontier_traits(sheet, odds, traits.of)
    board_traits(sheet, odds, traits.of)
    traits.news_count = safe_traits(sheet, odds, marked, traits.of, best)
    traits.safe_cell = best[0].cell
    if traits.news_count < MOVES:
        rank_guesses(sheet, odds, best)
    for i in range(MOVES):
        move_traits(sheet, odds, &best[i], traits.of + <int>FIRST_MOVE + i * <int>MOVE_TRAITS)


cdef void frontier_traits(const Worksheet* sheet, const Odds* odds, float* traits) noexcept nogil:
    cdef const Box* boxes = odds.frontier.boxes
    cdef double density = sheet.mines_left / <double>sheet.unknown, safest = 0.5, risk
    cdef int near, i
    for i in range(odds.frontier.cell_count):
        if sheet.cells[boxes[i].cell].state != UNKNOWN:
            continue
        risk, near = boxes[boxes[i].leader].risk, sheet.cells[boxes[i].cell].unknown
        traits[<int>FRONTIER_CELLS] += 1
        traits[<int>FRONTIER_MINES] += risk - density
        traits[<int>BOXES] += boxes[i].leader == i
        traits[<int>ROOM] += near
        traits[<int>DOUBT_1 + min(max(near - 1, 0), 4)] += risk * (1 - risk)
        traits[<int>NEARLY_SAFE] += max(1 - risk / 0.15, 0.0)
        traits[<int>NEARLY_MINES] += max(1 - (1 - risk) / 0.3, 0.0)
        safest = min(safest, risk if near else 1.0)
    for i in range(odds.frontier.number_count):
        traits[<int>NUMBERS] += sheet.cells[odds.frontier.numbers[i].cell].unknown != 0
    traits[<int>LOG_FRONTIER] = log(1.0 + traits[<int>FRONTIER_CELLS])
    traits[<int>MINE_RANGE] = odds.most - odds.fewest - odds.outside
    traits[<int>SAFEST] = min(safest, odds.outside_risk) if odds.outside_risk else safest
    traits[<int>HAS_TOSS] = forced_toss(sheet, odds) != 0


cdef void board_traits(const Worksheet* sheet, const Odds* odds, float* traits) noexcept nogil:
    """The traits of the frontier must have been found."""
    cdef int outside = sheet.unknown - <int>traits[<int>FRONTIER_CELLS], cell, i
    cdef double density = sheet.mines_left / <double>sheet.unknown
    cdef double entropy = max(log(odds.layouts.digit) + odds.layouts.power * log(BASE), 0.0)
    traits[<int>LOG_UNKNOWN] = log(1 + sheet.unknown)
    traits[<int>UNKNOWN_CELLS] = sheet.unknown
    traits[<int>LOG_OUTSIDE] = log(1 + outside)
    traits[<int>EXTRA_MINES] = sheet.mines_left - 0.2 * sheet.unknown
    traits[<int>DENSITY] = density
    traits[<int>OUTSIDE_RISK] = odds.outside_risk if outside else density
    traits[<int>LOG_ENTROPY] = log(1 + entropy)
    traits[<int>LATE_ENTROPY] = min(entropy, 30.0)
    traits[<int>KNOWLEDGE] = -entropy - sheet.unknown * (
        density * log(density) + (1 - density) * log(1 - density)
    )
    for i in range(4):
        cell = cell_at(sheet, (i >> 1) * (sheet.rows - 1), (i & 1) * (sheet.cols - 1))
        if sheet.cells[cell].state == UNKNOWN and not box_at(sheet, &odds.frontier, cell):
            traits[<int>CORNERS] += 1


cdef int safe_traits(
    const Worksheet* sheet, const Odds* odds, int marked, float* traits, NextClick* best
) noexcept nogil:
    """Ranks the safe cells whose numbers would be news, and returns how many there are."""
    cdef double none_clear = 1, none_settled = 1, spread = 0
    cdef int safe = 0, telling = 0, outside = 0, cell, i
    cdef News news
    for i in range(marked, sheet.marked):
        cell = sheet.journal[i]
        safe += sheet.cells[cell].state == SAFE
        if sheet.cells[cell].state != SAFE or not sheet.cells[cell].unknown:
            continue
        news = news_at(sheet, odds, cell)
        if news.spread:
            telling += 1
            none_clear *= 1 - news.clear
            none_settled *= 1 - news.clear - news.full
            spread += news.spread
            outside += news.outside
            rank(best, cell, 2 + news.clear + news.full + 0.5 * news.spread, &news)
    traits[<int>NONE_CLEAR], traits[<int>NONE_SETTLED] = none_clear, none_settled
    if safe:
        traits[<int>HAS_SAFE], traits[<int>LOG_SAFE] = 1, log(1 + safe)
        traits[<int>HAS_NEWS], traits[<int>LOG_NEWS] = telling > 0, log(1 + telling)
        traits[<int>ALL_SPREAD], traits[<int>ALL_OUTSIDE] = log(1 + spread), log(1 + outside)
    return telling


cdef void rank_guesses(const Worksheet* sheet, const Odds* odds, NextClick* best) noexcept nogil:
    cdef const Box* boxes = odds.frontier.boxes
    cdef double safest = 0, safety
    cdef int cell, i
    cdef News news
    for i in range(odds.frontier.cell_count):
        if sheet.cells[boxes[i].cell].state == UNKNOWN:
            safest = max(safest, 1 - boxes[boxes[i].leader].risk)
    for i in range(odds.frontier.cell_count):
        cell, safety = boxes[i].cell, 1 - boxes[boxes[i].leader].risk
        if sheet.cells[cell].state != UNKNOWN:
            continue
        if most_promise(safety) > max(best[MOVES - 1].merit, 0.95 * safest):
            news = news_at(sheet, odds, cell)
            rank(best, cell, safety * promise_of(&news), &news)


cdef inline void rank(NextClick* best, int cell, double merit, const News* news) noexcept nogil:
    cdef int i = MOVES
    while i and merit > best[i - 1].merit + 1e-12:
        best[i] = best[i - 1]
        i -= 1
    best[i].cell, best[i].merit, best[i].news = cell, merit, news[0]


cdef void move_traits(
    const Worksheet* sheet, const Odds* odds, const NextClick* click, float* traits
) noexcept nogil:
    if not click.cell:
        traits[<int>RISK] = 0.5
        return
    cdef const Box* boxes = odds.frontier.boxes
    cdef double risk = risk_at(sheet, odds, click.cell)
    cdef int linked = 0, i
    if risk:
        for i in range(odds.frontier.cell_count):
            linked += abs(boxes[boxes[i].leader].risk - risk) < 1e-9
        linked -= box_at(sheet, &odds.frontier, click.cell).size
    traits[<int>RISK], traits[<int>LINKED] = risk, min(linked, 4)
    traits[<int>CLEAR], traits[<int>FULL] = click.news.clear, click.news.full
    traits[<int>SPREAD] = click.news.spread
    traits[<int>FRESH_INSIDE] = click.news.fresh
    traits[<int>NEAR_INSIDE], traits[<int>NEAR_OUTSIDE] = click.news.inside, click.news.outside
    traits[<int>NEARLY_SEEN] = min(click.news.nearly_seen, 3)
    traits[<int>PINS] = click.news.pins


cdef void find_guess_traits(
    const Worksheet* sheet, const Credit* credit, Candidate guess, float* traits
) noexcept nogil:
    """Fills in each GuessTrait, and then each again, scaled down by how much of the game is left.

    `credit` may be NULL.
    """
    cdef int near = sheet.cells[guess.cell].unknown, i
    memset(traits, 0, <int>GUESS_TRAITS * sizeof(float))
    if credit:
        traits[<int>SETTLED] = credit.settled / guess.safety
        traits[<int>SHARED] = credit.shared / guess.safety
        traits[<int>RULED_OUT] = credit.ruled_out / guess.safety
        traits[<int>LINKED_TOSSES] = credit.linked / guess.safety
        traits[<int>SETTLED_SQUARED] = traits[<int>SETTLED] * traits[<int>SETTLED]
    traits[<int>IS_OUTSIDE], traits[<int>IS_CORNER] = guess.outside, guess.outside and near <= 3
    traits[<int>OPENNESS], traits[<int>OWN_RISK] = near / 8.0, 1 - guess.safety
    for i in range(<int>GUESS_TRAITS):
        traits[<int>GUESS_TRAITS + i] = traits[i] * 100 / (100 + sheet.unknown)
