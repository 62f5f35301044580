"""The few cells that are worth a closer look: nearly the safest, and likely to tell something."""

from libc.float cimport DBL_MIN

from sweepcore.solver._choose.news cimport promise_at
from sweepcore.solver._count.odds cimport Odds, risk_at
from sweepcore.solver._count.parts cimport box_at
from sweepcore.solver._count.sheet cimport UNKNOWN, Worksheet, end_of, in_view


cdef double NEARLY = 0.86  # The least share of the best chance to survive that a candidate needs.


cdef void make_shortlist(
    const Worksheet* sheet, const Odds* odds, int most, Shortlist* shortlist
) noexcept nogil:
    """Lists up to `most` cells in view, with at least NEARLY times the best chance to survive."""
    cdef bint outside = odds.outside and 0 < odds.outside_risk < 1
    if outside and sheet.is_cut:
        outside = has_outside_cell(sheet, odds)
    cdef double floor = 1 - odds.outside_risk if outside else 0
    cdef int cell, i
    for i in range(odds.frontier.cell_count):
        floor = max(floor, safety_of(sheet, odds, odds.frontier.boxes[i].cell))
    floor = max(floor * NEARLY, DBL_MIN)
    shortlist.count = 0
    for i in range(odds.frontier.cell_count):
        cell = odds.frontier.boxes[i].cell
        if safety_of(sheet, odds, cell) >= floor:
            offer(sheet, shortlist, rate(sheet, odds, cell, False), most)
    if outside and 1 - odds.outside_risk >= floor:
        offer_outside(sheet, odds, shortlist, most)


cdef inline double safety_of(const Worksheet* sheet, const Odds* odds, int cell) noexcept nogil:
    """The chance that a guess there survives; 0 if the cell cannot be guessed."""
    return 1 - risk_at(sheet, odds, cell) if can_guess(sheet, cell) else 0


cdef inline bint can_guess(const Worksheet* sheet, int cell) noexcept nogil:
    return sheet.cells[cell].state == UNKNOWN and in_view(sheet, cell)


cdef bint has_outside_cell(const Worksheet* sheet, const Odds* odds) noexcept nogil:
    cdef int cell
    for cell in range(end_of(sheet)):
        if is_outside(sheet, odds, cell):
            return True
    return False


cdef void offer_outside(
    const Worksheet* sheet, const Odds* odds, Shortlist* shortlist, int most
) noexcept nogil:
    """Of the cells that touch no number, offers each beside the frontier, and one remote one."""
    cdef int remote = 0, fewest = 9, cell, i, j
    for i in range(odds.frontier.cell_count):
        for j in range(8):
            cell = odds.frontier.boxes[i].cell + sheet.around[j]
            if is_outside(sheet, odds, cell) and first_frontier(sheet, odds, cell) == 7 - j:
                offer(sheet, shortlist, rate(sheet, odds, cell, True), most)

    # Remote cells differ only in how many neighbours they have. One with none tells nothing.
    cdef int vagueness
    for cell in range(end_of(sheet)):
        if sheet.cells[cell].state != UNKNOWN:
            continue
        vagueness = 2 * (sheet.cells[cell].unknown or 9) + sheet.cells[cell].flagged
        if (not remote or vagueness < fewest) and is_outside(sheet, odds, cell):
            if first_frontier(sheet, odds, cell) < 0:
                remote, fewest = cell, vagueness
    if remote:
        offer(sheet, shortlist, rate(sheet, odds, remote, True), most)


cdef inline bint is_outside(const Worksheet* sheet, const Odds* odds, int cell) noexcept nogil:
    """Whether it is an unknown cell in view that touches no number."""
    return can_guess(sheet, cell) and not box_at(sheet, &odds.frontier, cell)


cdef inline int first_frontier(const Worksheet* sheet, const Odds* odds, int cell) noexcept nogil:
    """Which of the cell's eight neighbours is the first on the frontier, or -1."""
    cdef int near, i
    for i in range(8):
        near = cell + sheet.around[i]
        if sheet.cells[near].state == UNKNOWN and box_at(sheet, &odds.frontier, near):
            return i
    return -1


cdef Candidate rate(
    const Worksheet* sheet, const Odds* odds, int cell, bint outside
) noexcept nogil:
    cdef double safety = 1 - risk_at(sheet, odds, cell)
    return Candidate(cell, outside, safety, safety * promise_at(sheet, odds, cell), 0, 0)


cdef inline bint comes_before(const Worksheet* sheet, Candidate a, Candidate b) noexcept nogil:
    if abs(a.promise - b.promise) > 1e-12:
        return a.promise > b.promise
    return sheet.cells[a.cell].flagged < sheet.cells[b.cell].flagged


cdef void offer(
    const Worksheet* sheet, Shortlist* shortlist, Candidate candidate, int most
) noexcept nogil:
    """Puts the candidate in its place, and keeps the first `most`."""
    cdef int i = shortlist.count
    while i > 0 and comes_before(sheet, candidate, shortlist.best[i - 1]):
        shortlist.best[i] = shortlist.best[i - 1]
        i -= 1
    shortlist.best[i] = candidate
    shortlist.count = min(shortlist.count + 1, most)


cdef void sort_by_score(const Worksheet* sheet, Candidate* best, int count) noexcept nogil:
    cdef int i, j
    for i in range(1, count):
        for j in range(i, 0, -1):
            if not scores_more(sheet, best[j], best[j - 1]):
                break
            best[j], best[j - 1] = best[j - 1], best[j]


cdef inline bint scores_more(const Worksheet* sheet, Candidate a, Candidate b) noexcept nogil:
    if abs(a.score - b.score) > 1e-9:  # Closer scores differ only by rounding.
        return a.score > b.score
    return sheet.cells[a.cell].flagged < sheet.cells[b.cell].flagged
