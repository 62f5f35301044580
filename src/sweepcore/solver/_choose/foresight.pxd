from sweepcore.solver._choose.choice cimport Choice
from sweepcore.solver._choose.shortlist cimport Shortlist
from sweepcore.solver._count.odds cimport Odds
from sweepcore.solver._count.sheet cimport Worksheet


cdef bint is_familiar(const Worksheet* sheet) noexcept nogil
cdef int foresee(
    Worksheet* sheet, const Odds* odds, Shortlist* shortlist, Choice* choice
) except -1 nogil
