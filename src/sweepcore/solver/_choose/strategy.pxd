"""How much work goes into a guess. strategies.py gives these their names."""


cdef enum Strategy:
    FAST
    STRONG


cdef struct Effort:
    int steps       # How many steps the exact endgame search takes before it gives up.
    int memories    # How many results the exact search can remember, for each layout.
    int layouts     # The most layouts that the narrow endgame search takes on: under 2 ** 16.
    int candidates  # How many cells the lookahead tries.
    int finalists   # How many of the best candidates the lookahead follows for a second click.
    double margin   # How far below the best score a candidate may be, and still be a finalist.
    int replies     # How many guesses the lookahead tries as the second click.
    int work        # The lookahead's limit of work.
    bint foresight  # Whether foresight.pyx replaces the lookahead where it can.


cdef inline Effort effort_of(Strategy strategy) noexcept nogil:
    if strategy == STRONG:
        return Effort(
            steps=16_000_000, memories=32, layouts=40_000,
            candidates=12, finalists=7, margin=0.03, replies=3, work=1 << 26, foresight=True,
        )
    return Effort(
        steps=150_000, memories=2, layouts=1500,
        candidates=5, finalists=1, margin=0, replies=0, work=1 << 24, foresight=False,
    )
