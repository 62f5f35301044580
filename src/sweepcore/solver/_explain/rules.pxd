"""The kinds of step between one number and the total, for the reasons and the rating alike."""

from sweepcore._compiled.api cimport Block
from sweepcore.solver._count.odds cimport Odds, odds_by_density
from sweepcore.solver._count.sheet cimport CellNotes, MINE, OPEN, SAFE, UNKNOWN, Worksheet, touches


cdef enum:  # The values of Level, in reason.py.
    ONE_NUMBER = 1
    TWO_NUMBERS
    MANY_NUMBERS
    MINE_TOTAL
    GUESS


cdef struct Pair:  # Two numbers, and a cell that they force together.
    int first   # The cell of the number that comes first in row order.
    int second  # The cell of the other number.
    int cell    # The cell that the two numbers force.
    int state   # What the forced cell must be: SAFE or MINE.


cdef inline bint is_live(const Worksheet* sheet, int cell) noexcept nogil:
    """Whether it is a number that still has unknown neighbours."""
    return sheet.cells[cell].state == OPEN and sheet.cells[cell].unknown != 0


cdef inline int _own_cells(const Worksheet* sheet, int a, int b, int* first) noexcept nogil:
    """How many unknown cells touch `a` and not `b`. `first` gets the first, if there is one."""
    cdef int count = 0, cell, i
    for i in range(7, -1, -1):
        cell = a + sheet.around[i]
        if sheet.cells[cell].state == UNKNOWN and not touches(sheet, b, cell):
            count += 1
            first[0] = cell
    return count


cdef inline bint _pair_forces(const Worksheet* sheet, int a, int b, Pair* pair) noexcept nogil:
    """If one number needs as many more mines than another as it has cells of its own, those are
    mines, and the other's own cells are safe. Two numbers prove nothing else that one does not.
    """
    if sheet.cells[a].need > sheet.cells[b].need:
        a, b = b, a
    cdef CellNotes less = sheet.cells[a], more = sheet.cells[b]
    cdef int safe = 0, mine = 0, own = _own_cells(sheet, b, a, &mine)
    if own == more.need - less.need:
        _own_cells(sheet, a, b, &safe)
    elif more.need == less.need and less.unknown == more.unknown - own:
        # All of a's cells touch b and hold all its mines, so b's own cells are safe.
        safe = mine
    else:
        return False
    pair[0] = Pair(min(a, b), max(a, b), safe or mine, SAFE if safe else MINE)
    return pair.cell != 0


cdef inline bint find_partner(const Worksheet* sheet, int number, Pair* pair) noexcept nogil:
    """Looks for a number that forces a cell together with this one, on a settled position."""
    cdef int cell, other, i, j
    for i in range(8):
        cell = number + sheet.around[i]
        if sheet.cells[cell].state == UNKNOWN:
            for j in range(8):
                other = cell + sheet.around[j]
                if other != number and sheet.cells[other].state == OPEN:
                    if _pair_forces(sheet, number, other, pair):
                        return True
    return False


cdef inline bint find_pair(const Worksheet* sheet, int* seen, Pair* pair) noexcept nogil:
    """Looks for a pair at or round each journal entry from `seen` on, and moves `seen` along."""
    cdef int cell, i
    while seen[0] < sheet.marked:
        for i in range(9):
            cell = sheet.journal[seen[0]] + (sheet.around[i] if i < 8 else 0)
            if is_live(sheet, cell) and find_partner(sheet, cell, pair):
                return True
        seen[0] += 1
    return False


cdef inline int count_without_total(Worksheet* sheet, Block window, Odds* odds) except -1 nogil:
    """Counts from the window's numbers alone. Of the risks, only 0 and 1 mean anything."""
    return odds_by_density(sheet, window, 0.5, odds)
