"""Tosses: two layouts that no number can ever tell apart, so that one of them is lost.

    * . . *      * . . *     With a mine or the board's edge at each *, every other cell shows
    * a b *      . a b .     the same number whether the mines are at the a's or at the b's.
    * . . *      . b a .     The *'s are the toss's walls.
                 * . . *

Where a toss is only possible, its cost is the same whatever is clicked elsewhere. But a click on
one of its cells pays that cost as part of its own risk, and a click on a * that survives proves
that there is no toss. Both are therefore better than they look.
"""

from sweepcore.solver._choose.shortlist cimport Candidate, MAX_CANDIDATES, Shortlist, offer
from sweepcore.solver._count.budget cimport DONE
from sweepcore.solver._count.counts cimport Count, ratio
from sweepcore.solver._count.odds cimport Odds, find_odds, risk_at
from sweepcore.solver._count.parts cimport Box, box_at
from sweepcore.solver._count.sheet cimport (
    MINE, SAFE, UNKNOWN, WALL, Worksheet, end_of, in_view, mark, rewind, settle, touches,
)


cdef double NEGLIGIBLE = 0.001  # A toss with a smaller chance than this is ignored.
cdef double LIKELY_TOSS = 0.02  # The cells of a toss this likely may join the shortlist.


cdef int forced_toss(const Worksheet* sheet, const Odds* odds) noexcept nogil:
    """One of two cells that hold one mine and that no number can ever tell apart, or 0.

    That guess must be made some time, and making it now may show something.
    """
    cdef Box* boxes = odds.frontier.boxes
    cdef Box* box
    cdef int i, j
    for i in range(odds.frontier.cell_count):
        box = &boxes[boxes[i].leader]
        if boxes[i].leader == i or box.size != 2:
            continue
        if not (in_view(sheet, box.cell) and in_view(sheet, boxes[i].cell)):
            continue
        for j in range(box.number_count):
            if odds.frontier.numbers[box.numbers[j]].box_count == 1:
                if only_mines_tell_apart(sheet, box.cell, boxes[i].cell):
                    return boxes[i].cell if sheet.cells[box.cell].flagged else box.cell
    return 0


cdef bint only_mines_tell_apart(const Worksheet* sheet, int a, int b) noexcept nogil:
    cdef int i, near
    for i in range(16):
        near = (a if i < 8 else b) + sheet.around[i & 7]
        if sheet.cells[near].state != MINE and sheet.cells[near].state != WALL:
            if touches(sheet, near, a) != touches(sheet, near, b):
                return False
    return True


cdef void list_tosses(const Worksheet* sheet, const Odds* odds, Tosses* tosses) noexcept nogil:
    """The likeliest tosses, by an estimate that takes the cells as independent."""
    cdef int down = sheet.stride, cell
    tosses.count = 0
    for cell in range(end_of(sheet)):
        if sheet.cells[cell].state != UNKNOWN:
            continue
        if may_pair(sheet, cell, cell + 1):
            add_pair(sheet, odds, tosses, cell, 1, down)
        if may_pair(sheet, cell, cell + down):
            add_pair(sheet, odds, tosses, cell, down, 1)
        if may_pair(sheet, cell, cell + down + 1):
            add_square(sheet, odds, tosses, cell)


cdef inline bint may_pair(const Worksheet* sheet, int a, int b) noexcept nogil:
    """Deep among unknown cells, a toss needs too many mines to matter."""
    return (
        sheet.cells[b].state == UNKNOWN
        and sheet.cells[a].unknown + sheet.cells[b].unknown < 16
    )


cdef inline bint is_out_in_the_open(
    const Worksheet* sheet, const Odds* odds, const Toss* toss
) noexcept nogil:
    """Along an edge, away from the corners and the numbers, a toss is also too unlikely."""
    cdef int i
    for i in range(toss.size):
        if sheet.cells[toss.cells[i]].unknown < 5:
            return False
        if box_at(sheet, &odds.frontier, toss.cells[i]):
            return False
    return True


cdef void add_pair(
    const Worksheet* sheet, const Odds* odds, Tosses* tosses, int cell, int along, int across
) noexcept nogil:
    cdef Toss toss
    cdef int i
    toss.size, toss.wall_count = 2, 6
    toss.cells[0], toss.cells[1] = cell, cell + along
    if is_out_in_the_open(sheet, odds, &toss):
        return
    for i in range(3):
        toss.walls[2 * i] = cell - along + (i - 1) * across
        toss.walls[2 * i + 1] = cell + 2 * along + (i - 1) * across
    add_if_likely(sheet, odds, tosses, &toss)


cdef void add_square(
    const Worksheet* sheet, const Odds* odds, Tosses* tosses, int cell
) noexcept nogil:
    cdef Toss toss
    cdef int down = sheet.stride
    toss.size, toss.wall_count = 4, 4
    toss.cells[:4] = [cell, cell + 1, cell + down + 1, cell + down]
    if is_out_in_the_open(sheet, odds, &toss):
        return
    toss.walls[:4] = [cell - down - 1, cell - down + 2, cell + 2 * down - 1, cell + 2 * down + 2]
    add_if_likely(sheet, odds, tosses, &toss)


cdef inline void add_if_likely(
    const Worksheet* sheet, const Odds* odds, Tosses* tosses, Toss* toss
) noexcept nogil:
    cdef int cell, i
    toss.chance, toss.counted = 1, True
    for i in range(toss.wall_count):
        cell = toss.walls[i]
        if sheet.cells[cell].state != WALL:
            toss.chance *= risk_at(sheet, odds, cell)
        if toss.chance < NEGLIGIBLE:
            return
        if sheet.cells[cell].state == UNKNOWN and box_at(sheet, &odds.frontier, cell):
            toss.counted = False
    for i in range(toss.size):
        cell = toss.cells[i]
        if sheet.cells[cell].state != UNKNOWN or not in_view(sheet, cell):
            return
        toss.risks[i] = risk_at(sheet, odds, cell)
        toss.chance *= 1 - toss.risks[i] if i & 1 else toss.risks[i]
        if box_at(sheet, &odds.frontier, cell):
            toss.counted = False
    # Away from the frontier the estimate is good, so a slight toss is surely slight.
    if toss.chance >= (4 * NEGLIGIBLE if toss.counted else NEGLIGIBLE):
        add_toss(tosses, toss)


cdef void add_toss(Tosses* tosses, const Toss* toss) noexcept nogil:
    cdef int i = tosses.count
    while i and tosses.all[i - 1].chance < toss.chance:
        tosses.all[i] = tosses.all[i - 1]
        i -= 1
    tosses.all[i] = toss[0]
    tosses.count = min(tosses.count + 1, MAX_TOSSES)


cdef void drop_idle_tosses(const Shortlist* shortlist, Tosses* tosses) noexcept nogil:
    """An unlikely toss that involves no candidate is not worth a count."""
    cdef int kept = 0, index, i
    cdef bint wanted
    for index in range(tosses.count):
        # An estimated chance is often only half of the counted one.
        wanted = tosses.all[index].chance >= LIKELY_TOSS / 2
        for i in range(shortlist.count):
            wanted |= involves(&tosses.all[index], shortlist.best[i].cell)
        tosses.all[kept] = tosses.all[index]
        kept += wanted
    tosses.count = kept


cdef inline bint involves(const Toss* toss, int cell) noexcept nogil:
    cdef bint found = False
    cdef int i
    for i in range(toss.size):
        found |= toss.cells[i] == cell
    for i in range(toss.wall_count):
        found |= toss.walls[i] == cell
    return found


cdef int count_tosses(Worksheet* sheet, Count layouts, Tosses* tosses) except -1 nogil:
    """Replaces each estimate that involves the frontier by a count. It invalidates all odds."""
    cdef int marked = sheet.marked, index
    cdef Toss* toss
    cdef Odds odds
    for index in range(tosses.count):
        toss = &tosses.all[index]
        if toss.counted:
            continue
        toss.chance, toss.counted = 0, True
        if suppose(sheet, toss) and find_odds(sheet, &odds) == DONE:
            toss.chance = ratio(odds.layouts, layouts)
        rewind(sheet, marked)
    return 0


cdef bint suppose(Worksheet* sheet, const Toss* toss) noexcept nogil:
    """Marks the toss's walls and one of its layouts. False on a contradiction."""
    cdef int i
    for i in range(toss.wall_count):
        if sheet.cells[toss.walls[i]].state == UNKNOWN:
            mark(sheet, toss.walls[i], MINE)
    for i in range(toss.size):
        mark(sheet, toss.cells[i], SAFE if i & 1 else MINE)
    return settle(sheet)


cdef (double, double) tosses_at(const Tosses* tosses, int cell) noexcept nogil:
    """The expected cost of the tosses that the cell is in, and of those that need it as a wall."""
    cdef double inside = 0, wall = 0
    cdef const Toss* toss
    cdef int index, i
    for index in range(tosses.count):
        toss = &tosses.all[index]
        for i in range(toss.size):
            inside += toss.chance * (toss.cells[i] == cell)
        for i in range(toss.wall_count):
            wall += toss.chance * (toss.walls[i] == cell)
    return inside, wall


cdef int free_guess(const Worksheet* sheet, const Tosses* tosses) noexcept nogil:
    """A cell that can be a mine only as part of a toss, or 0. Waiting would not make it safer."""
    cdef const Toss* toss
    cdef int index, cell, i
    for index in range(tosses.count):
        toss = &tosses.all[index]
        for i in range(toss.size):
            cell = toss.cells[i]
            if toss.risks[i] <= toss.chance * (1 + 1e-9) and not sheet.cells[cell].flagged:
                return cell
    return 0


cdef void add_toss_cells(
    const Worksheet* sheet, const Tosses* tosses, Shortlist* shortlist
) noexcept nogil:
    """A cell of a likely toss is a candidate if the rest of its risk is low."""
    cdef const Toss* toss
    cdef double floor = 0.9 * shortlist.best[0].safety, safety
    cdef int index, i, j
    for index in range(tosses.count):
        toss = &tosses.all[index]
        for i in range(toss.size):
            safety = 1 - toss.risks[i]
            if toss.chance < LIKELY_TOSS or safety + toss.chance < floor:
                continue
            for j in range(shortlist.count):
                if shortlist.best[j].cell == toss.cells[i]:
                    break
            else:
                offer(
                    sheet, shortlist, Candidate(toss.cells[i], False, safety, safety, 0, 0),
                    MAX_CANDIDATES,
                )
