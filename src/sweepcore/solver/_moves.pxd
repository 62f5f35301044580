from sweepcore.solver._odds cimport Odds
from sweepcore.solver._position cimport Position


cdef int mark_certain(Position* position, const Odds* odds) noexcept nogil
cdef int next_move(Position* position, Odds* odds, int outcome) except -1 nogil
