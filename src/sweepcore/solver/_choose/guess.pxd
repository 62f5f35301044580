from sweepcore.solver._choose.choice cimport Choice
from sweepcore.solver._choose.strategy cimport Effort, Strategy
from sweepcore.solver._count.odds cimport Odds
from sweepcore.solver._count.sheet cimport Worksheet


cdef int next_move(
    Worksheet* sheet, Odds* odds, Strategy strategy, Choice* choice
) except -1 nogil
cdef int choose_guess(
    Worksheet* sheet, const Odds* odds, const Effort* effort, Choice* choice
) except -1 nogil
