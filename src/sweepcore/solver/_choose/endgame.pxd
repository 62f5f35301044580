from sweepcore.solver._choose.choice cimport Choice
from sweepcore.solver._choose.strategy cimport Effort
from sweepcore.solver._count.odds cimport Odds
from sweepcore.solver._count.sheet cimport Worksheet


cdef int endgame_guess(
    Worksheet* sheet, const Odds* odds, const Effort* effort, Choice* choice
) except -1 nogil
cdef double exact_win_chance(
    Worksheet* sheet, const Odds* odds, const Effort* effort
) except -2 nogil
