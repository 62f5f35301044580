"""What a choice tells besides its cell, for a caller that will explain it."""


cdef enum:  # The values of Ground, in _explain/why.py: which method chose the guess.
    UNSTATED    # There is no guess, or a quick estimate chose it.
    TOSS        # It is one of two cells that hold one mine, and no number can ever tell which.
    FREE_GUESS  # It can be a mine only as part of a toss.
    EXACT       # It wins the most layouts of any cell.
    NARROW      # It won the most layouts in a search that left out some later guesses.
    LOOKAHEAD   # It has the best estimated outlook of a few candidates.


cdef struct Choice:
    int ground         # Which method chose it.
    double win_chance  # With best play, if the exact search ended; otherwise -1.


cdef inline int on_ground(Choice* choice, int ground, int cell) noexcept nogil:
    """Returns the cell, and records the ground unless `choice` is NULL."""
    if choice:
        choice.ground = ground
    return cell
