from sweepcore.solver._choose.shortlist cimport Shortlist
from sweepcore.solver._count.counts cimport Count
from sweepcore.solver._count.odds cimport Odds
from sweepcore.solver._count.sheet cimport Worksheet


cdef enum:
    MAX_TOSSES = 32
    MAX_TOSS_CELLS = 10
    MAX_WALLS = 6


cdef struct Toss:  # Cells that may turn out to have two layouts that no number tells apart.
    int size                      # How many cells it has, which is an even number.
    int cells[MAX_TOSS_CELLS]     # One layout's mines are the even entries; the other's, the odd.
    double risks[MAX_TOSS_CELLS]  # The risk of each of its cells.
    int wall_count
    int walls[MAX_WALLS]  # The cells that would tell the layouts apart, and so must all be mines.
    double chance         # The chance of one of the layouts with all the walls: its expected cost.
    bint counted          # False while `chance` is an estimate that needs a count.


cdef struct Tosses:
    int count
    Toss all[MAX_TOSSES + 1]  # The likeliest comes first. The last entry is a spare.


cdef int forced_toss(const Worksheet* sheet, const Odds* odds) noexcept nogil
cdef void list_tosses(const Worksheet* sheet, const Odds* odds, Tosses* tosses) noexcept nogil
cdef void add_toss(Tosses* tosses, const Toss* toss) noexcept nogil
cdef void drop_idle_tosses(const Shortlist* shortlist, Tosses* tosses) noexcept nogil
cdef int count_tosses(Worksheet* sheet, Count layouts, Tosses* tosses) except -1 nogil
cdef bint suppose(Worksheet* sheet, const Toss* toss) noexcept nogil
cdef (double, double) tosses_at(const Tosses* tosses, int cell) noexcept nogil
cdef int free_guess(const Worksheet* sheet, const Tosses* tosses) noexcept nogil
cdef void add_toss_cells(
    const Worksheet* sheet, const Tosses* tosses, Shortlist* shortlist
) noexcept nogil
