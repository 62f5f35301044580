from libc.stdint cimport uint64_t

from sweepcore.solver._choose.strategy cimport Effort
from sweepcore.solver._count.odds cimport Odds
from sweepcore.solver._play.player cimport Player


cdef class Playouts:
    cdef Player player
    cdef Effort effort
    cdef uint64_t dice
    cdef dict results  # The estimate for each position that has been played out on this layout.

    cpdef start(self, uint64_t seed)
    cdef int hidden_cell(self, int row, int col) except -1
    cdef double roll(self) noexcept
    cdef bint play_safely(self, Odds* odds) except -1
    cdef count(self, Odds* odds)
    cdef draw_layout(self)
    cdef tuple copy(self)
    cdef restore(self, tuple copy)
    cdef double try_out(self, int guess, double safety) except? -9
    cdef double result_of(self, int guess, double safety) except? -9
    cdef double play_out(self) except? -9
