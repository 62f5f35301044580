from sweepcore.solver._count.odds cimport Odds
from sweepcore.solver._count.sheet cimport Worksheet


cdef enum:
    BOOK_CELLS = 24  # Positions with more known cells than this seldom come again.


cdef int book_move(Worksheet* sheet, Odds* odds) except -1 nogil
