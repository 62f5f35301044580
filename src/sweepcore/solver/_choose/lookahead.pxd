from sweepcore.solver._choose.shortlist cimport Shortlist
from sweepcore.solver._choose.strategy cimport Effort
from sweepcore.solver._choose.tosses cimport Tosses
from sweepcore.solver._count.counts cimport Count
from sweepcore.solver._count.sheet cimport Worksheet


cdef int best_candidate(
    Worksheet* sheet, Count layouts, Shortlist* shortlist, const Tosses* tosses,
    const Effort* effort,
) except -1 nogil
