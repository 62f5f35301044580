from sweepcore.solver._count.odds cimport Odds
from sweepcore.solver._count.sheet cimport Worksheet


cdef enum:
    MAX_CANDIDATES = 16


cdef struct Candidate:  # A cell that may be chosen as the guess.
    int cell
    bint outside    # Whether it touches no number.
    double safety   # The chance that it is empty.
    double promise  # A quick estimate of its worth, by which the shortlist is ordered.
    double credit   # What its score gains from the tosses that it would settle or rule out.
    double score    # Its worth as the lookahead finds it.


cdef struct Shortlist:
    int count
    Candidate best[MAX_CANDIDATES + 1]  # The best comes first. The last entry is a spare.


cdef void make_shortlist(
    const Worksheet* sheet, const Odds* odds, int most, Shortlist* shortlist
) noexcept nogil
cdef void offer(
    const Worksheet* sheet, Shortlist* shortlist, Candidate candidate, int most
) noexcept nogil
cdef void sort_by_score(const Worksheet* sheet, Candidate* best, int count) noexcept nogil
