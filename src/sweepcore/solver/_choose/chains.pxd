from sweepcore.solver._choose.tosses cimport Tosses
from sweepcore.solver._count.odds cimport Odds
from sweepcore.solver._count.sheet cimport Worksheet


cdef int add_chains(Worksheet* sheet, const Odds* odds, Tosses* tosses) except -1 nogil
