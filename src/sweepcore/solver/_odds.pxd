from sweepcore._compiled.grid cimport Block
from sweepcore.solver._count cimport Count
from sweepcore.solver._parts cimport Box, Frontier, box_at
from sweepcore.solver._position cimport MINE, Position, UNKNOWN


cdef struct Odds:  # good until the budget's memory is next released
    Frontier frontier
    int outside    # unknown cells that touch no number
    double outside_risk
    Count layouts
    int fewest     # mines that the unknown cells can hold
    int most


cdef int find_odds(Position* position, Odds* odds) except -1 nogil
cdef int estimate_odds(Position* position, Block window, Odds* odds) except -1 nogil


cdef inline double risk_at(const Position* position, const Odds* odds, int cell) noexcept nogil:
    if position.cells[cell].state != UNKNOWN:
        return position.cells[cell].state == MINE
    cdef Box* box = box_at(position, &odds.frontier, cell)
    return box.risk if box else odds.outside_risk
