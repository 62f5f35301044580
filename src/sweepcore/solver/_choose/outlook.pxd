from sweepcore.solver._count.odds cimport Odds
from sweepcore.solver._count.sheet cimport Worksheet


cpdef enum Term:
    # These describe any position.
    FRONTIER        # How many unknown cells touch a number. Each is a way forward.
    DOUBT           # The sum of risk * (1 - risk) over the frontier, which may take guesses.
    MINES_FOUND     # How many mines have become certain since the guess.
    # These describe a position with a safe cell.
    ONE_SAFE        # 1 if at least one cell is safe.
    TWO_SAFE        # 1 if at least two cells are safe.
    MANY_SAFE       # The logarithm of the count of safe cells.
    RISK_PUT_OFF    # The least risk of any guess.
    RISK_IF_STUCK   # The least risk, times the chance that no safe cell clears its neighbours.
    RISK_IF_SILENT  # The least risk if no safe cell's number would be news, and otherwise 0.
    # These describe a position with no safe cell.
    LEAST_RISK      # The least risk of any guess.
    BEST_PROMISE    # What the best next guess would tell, less its extra risk.
    NEXT_PROMISE    # What the second best guess would tell, less its extra risk.
    # These describe the guess that led to the position.
    SAFETY          # The logarithm of its chance to survive.
    IN_TOSS         # The chance of the tosses that it would settle.
    WALL_OF_TOSS    # The chance of the tosses that it would rule out.
    OFF_FRONTIER    # 1 if it touches no number.
    NEIGHBOURS      # How many of its neighbours are unknown.
    TERMS


cdef struct Outlook:
    double terms[<int>SAFETY]  # The value of each Term that describes a position.
    int safe_cell              # The safe cell that would tell the most, or 0.


cdef void describe(
    const Worksheet* sheet, const Odds* odds, int marked, Outlook* outlook
) noexcept nogil
cdef void set_weights(const Worksheet* sheet, double* weights) noexcept nogil
