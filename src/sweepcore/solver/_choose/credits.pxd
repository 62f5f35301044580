from sweepcore.solver._choose.shortlist cimport Shortlist
from sweepcore.solver._count.odds cimport Odds
from sweepcore.solver._count.sheet cimport Worksheet


cdef enum:
    MAX_CREDITS = 96


cdef struct Credit:  # How much of a cell's risk is no loss. Each is a sum over tosses' chances.
    int cell
    double risk
    double promise    # As in a Candidate.
    double settled    # Of the tosses that the cell is in. What they share is counted once.
    double shared     # What was left out of `settled` as shared.
    double ruled_out  # Of the tosses that need it as a wall.
    double linked     # Of the other tosses, each times the risk that it would add to the cell.


cdef struct Credits:
    int forced  # A cell of a toss that is certain to be there, or 0.
    int count
    Credit all[MAX_CREDITS]


cdef int find_credits(
    Worksheet* sheet, const Odds* odds, Shortlist* shortlist, Credits* credits
) except -1 nogil
cdef const Credit* credit_of(const Credits* credits, int cell) noexcept nogil
