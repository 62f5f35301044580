from sweepcore._compiled.api cimport Block
from sweepcore.solver._count.counts cimport Count
from sweepcore.solver._count.parts cimport Box, Frontier, box_at
from sweepcore.solver._count.sheet cimport MINE, SAFE, UNKNOWN, Worksheet, end_of, mark


cdef struct Odds:  # It is valid until the budget's memory is next released.
    Frontier frontier
    int outside          # How many unknown cells touch no number.
    double outside_risk  # The chance of a mine in any one of the cells that touch no number.
    Count layouts        # How many layouts fit. With no total, it is the sum of their weights.
    int fewest           # With a total, the fewest mines that the unknown cells can hold.
    int most             # With a total, the most mines that the unknown cells can hold.


cdef int find_odds(Worksheet* sheet, Odds* odds) except -1 nogil
cdef int odds_by_density(Worksheet* sheet, Block window, double density, Odds* odds) except -1 nogil
cdef int estimate_odds(Worksheet* sheet, Block window, Odds* odds) except -1 nogil


cdef inline double risk_at(const Worksheet* sheet, const Odds* odds, int cell) noexcept nogil:
    if sheet.cells[cell].state != UNKNOWN:
        return sheet.cells[cell].state == MINE
    cdef Box* box = box_at(sheet, &odds.frontier, cell)
    return box.risk if box else odds.outside_risk


cdef inline int _mark_if_certain(Worksheet* sheet, const Odds* odds, int cell) noexcept nogil:
    if sheet.cells[cell].state != UNKNOWN:
        return 0
    cdef double risk = risk_at(sheet, odds, cell)
    if risk == 0 or risk == 1:
        mark(sheet, cell, MINE if risk else SAFE)
    return risk == 0


cdef inline int mark_certain(Worksheet* sheet, const Odds* odds) noexcept nogil:
    """Marks every cell whose risk is 0 or 1, and returns how many of them are safe."""
    cdef int safe = 0, i
    if odds.outside and (odds.outside_risk == 0 or odds.outside_risk == 1):
        for i in range(end_of(sheet)):
            safe += _mark_if_certain(sheet, odds, i)
    else:
        for i in range(odds.frontier.cell_count):
            safe += _mark_if_certain(sheet, odds, odds.frontier.boxes[i].cell)
    return safe
