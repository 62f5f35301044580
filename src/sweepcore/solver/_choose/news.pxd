"""A quick estimate, with no counting, of what a cell's number would tell.

    1 a b     The 1 already says how many mines lie among a, x and y. So the only news in the
    x y c     number at y is how many lie among b, c and the row below.
"""

from libc.math cimport sqrt
from libc.stdint cimport uint64_t

from sweepcore.solver._count.odds cimport Odds
from sweepcore.solver._count.parts cimport Box, Number, box_at
from sweepcore.solver._count.sheet cimport UNKNOWN, Worksheet, next_neighbour, unknown_around


# A cell's fresh neighbours are the unknown ones whose mines no number already counts for it.
cdef struct News:
    double clear     # The chance that all the fresh neighbours are empty, or 0 if there are none.
    double full      # The chance that all the fresh neighbours are mines, or 0 if there are none.
    double spread    # The standard deviation of the count of mines among the fresh neighbours.
    int outside      # How many of the cell's unknown neighbours touch no number.
    int inside       # How many of the cell's unknown neighbours touch a number.
    int fresh        # How many of those are fresh.
    int nearly_seen  # How many numbers have just one unknown neighbour that it does not touch.
    bint pins        # Whether some number needs all its other neighbours if the cell is empty.


cdef inline News news_at(const Worksheet* sheet, const Odds* odds, int cell) noexcept nogil:
    """What the cell's number would tell. The certain cells must have been marked."""
    cdef News news = News(1, 1, 0, 0, 0, 0, 0, False)
    cdef Box* boxes[9]  # The boxes of the neighbours on the frontier, and then the cell's own.
    cdef Number* numbers = odds.frontier.numbers
    cdef Number* number
    cdef int count = 0, near, i, j
    cdef uint64_t unknown = unknown_around(sheet, cell)
    while unknown:
        boxes[count] = box_at(sheet, &odds.frontier, next_neighbour(sheet, cell, &unknown))
        if boxes[count]:
            count += 1
        else:
            news.outside += 1
            _add(&news, odds.outside_risk)
    news.inside = count
    boxes[count] = NULL
    if sheet.cells[cell].state == UNKNOWN:
        boxes[count] = box_at(sheet, &odds.frontier, cell)
    for i in range(boxes[count].number_count if boxes[count] else 0):
        near = numbers[boxes[count].numbers[i]].cell
        news.pins |= sheet.cells[near].need == sheet.cells[near].unknown - 1

    for i in range(count + (boxes[count] != NULL)):
        for j in range(boxes[i].number_count):
            numbers[boxes[i].numbers[j]].sightings += 1
    for i in range(count):
        for j in range(boxes[i].number_count):
            near = boxes[i].numbers[j]
            if numbers[near].sightings == sheet.cells[numbers[near].cell].unknown:
                break
        else:
            news.fresh += 1
            _add(&news, boxes[i].risk)
    for i in range(count + (boxes[count] != NULL)):
        for j in range(boxes[i].number_count):
            number = &numbers[boxes[i].numbers[j]]
            news.nearly_seen += 0 < number.sightings == sheet.cells[number.cell].unknown - 1
            number.sightings = 0
    news.clear *= news.spread > 0
    news.full *= news.spread > 0
    news.spread = sqrt(news.spread)
    return news


cdef inline double promise_at(const Worksheet* sheet, const Odds* odds, int cell) noexcept nogil:
    cdef News news = news_at(sheet, odds, cell)
    return promise_of(&news)


cdef inline double promise_of(const News* news) noexcept nogil:
    """What a guess is worth if it survives, as a factor near 1. Fitted to the lookahead."""
    return (
        1 + 0.096 * news.clear + 0.112 * news.spread + 0.033 * news.pins
        - 0.017 * news.outside - 0.005 * news.inside
    )


cdef inline double most_promise(double safety) noexcept nogil:
    """Hardly any guess with this chance to survive is worth more, so most need no closer look."""
    return safety * 1.15


cdef inline void _add(News* news, double risk) noexcept nogil:
    news.clear *= 1 - risk
    news.full *= risk
    news.spread += risk * (1 - risk)
