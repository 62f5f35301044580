from sweepcore.solver._odds cimport Odds
from sweepcore.solver._position cimport Position


cdef int next_move(Position* position, Odds* odds) except -1 nogil
