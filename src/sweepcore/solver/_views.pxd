from sweepcore.solver._count.sheet cimport Worksheet
from sweepcore.solver._solve cimport Solver


cdef int begin(Solver* solver, question) except -1
cdef tuple place_of(const Worksheet* sheet, int cell)
