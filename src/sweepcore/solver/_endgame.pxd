from sweepcore.solver._odds cimport Odds
from sweepcore.solver._position cimport Position


cdef int endgame_guess(Position* position, const Odds* odds) except -1 nogil
