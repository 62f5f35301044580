from sweepcore.solver._choose.credits cimport Credit
from sweepcore.solver._choose.shortlist cimport Candidate
from sweepcore.solver._count.odds cimport Odds
from sweepcore.solver._count.sheet cimport Worksheet


cpdef enum MoveTrait:  # These describe a click that could be made next.
    RISK           # Its chance of a mine.
    CLEAR          # The chance that all its fresh neighbours (see news.pxd) are empty.
    FULL           # The chance that all its fresh neighbours are mines.
    SPREAD         # The standard deviation of the count of mines among its fresh neighbours.
    FRESH_INSIDE   # How many of its fresh neighbours are on the frontier.
    NEAR_INSIDE    # How many of its neighbours are on the frontier.
    NEAR_OUTSIDE   # How many of its unknown neighbours touch no number.
    NEARLY_SEEN    # How many numbers have just one unknown neighbour that it does not touch.
    PINS           # 1 if some number needs all its other neighbours if it is empty.
    LINKED         # How many cells of other boxes have its risk, and so are likely safe with it.
    MOVE_TRAITS


cdef enum:
    MOVES = 3  # How many of the best next clicks are described.


cpdef enum Trait:  # These describe a position.
    LOG_UNKNOWN     # The logarithm of one more than the count of unknown cells.
    UNKNOWN_CELLS   # The count of unknown cells.
    LOG_OUTSIDE     # The logarithm of one more than the count of those that touch no number.
    EXTRA_MINES     # How many more mines are left than a fifth of the unknown cells.
    DENSITY         # The mines that are left, for each unknown cell.
    OUTSIDE_RISK    # The risk of a cell that touches no number.
    CORNERS         # How many corners of the board are unknown and touch no number.
    LOG_ENTROPY     # The logarithm of one more than the entropy: the logarithm of the layouts.
    LATE_ENTROPY    # The entropy, up to a cap that only the end of a game is below.
    KNOWLEDGE       # How much lower the entropy is than with no numbers.
    FRONTIER_CELLS  # How many unknown cells touch a number.
    LOG_FRONTIER    # The logarithm of one more than that.
    FRONTIER_MINES  # How many more mines the frontier should hold than as many average cells.
    MINE_RANGE      # How far the count of mines on the frontier can vary.
    NUMBERS         # How many numbers have an unknown neighbour.
    BOXES           # How many boxes the frontier has.
    ROOM            # The unknown neighbours of each frontier cell, summed.
    DOUBT_1         # The sum of risk * (1 - risk) on the frontier, with 0 or 1 unknown neighbour.
    DOUBT_2         # The same for those with 2.
    DOUBT_3         # The same for those with 3.
    DOUBT_4         # The same for those with 4.
    DOUBT_5         # The same for those with more.
    NEARLY_SAFE     # How many frontier cells have a low risk. The lower it is, the more one counts.
    NEARLY_MINES    # The same for a high risk.
    SAFEST          # The least risk of a guess that has an unknown neighbour.
    HAS_TOSS        # 1 if there is a toss that cannot be avoided.
    HAS_SAFE        # 1 if a cell is safe.
    LOG_SAFE        # The logarithm of one more than the count of safe cells.
    HAS_NEWS        # 1 if a safe cell's number would be news.
    LOG_NEWS        # The logarithm of one more than the count of such cells.
    NONE_CLEAR      # The chance that no safe cell has all its fresh neighbours empty.
    NONE_SETTLED    # The chance that none has them all empty or all mines.
    ALL_SPREAD      # The logarithm of one more than the sum of the safe cells' SPREAD.
    ALL_OUTSIDE     # The logarithm of one more than the sum of their NEAR_OUTSIDE.
    FIRST_MOVE      # From here on: each MoveTrait of the best click, then those of the next best.


cdef enum:
    TRAITS = FIRST_MOVE + MOVES * MOVE_TRAITS


cpdef enum GuessTrait:  # These describe a guess, for what the positions after it do not show.
    SETTLED           # These four are the parts of its Credit, over its chance to survive.
    SHARED
    RULED_OUT
    LINKED_TOSSES
    SETTLED_SQUARED   # So that a nearly certain toss can count for more than its share.
    IS_OUTSIDE        # 1 if it touches no number.
    IS_CORNER         # 1 if, besides, it has up to 3 unknown neighbours.
    OPENNESS          # The share of its eight neighbours that are unknown.
    OWN_RISK          # Its chance of a mine.
    GUESS_TRAITS


cdef struct Traits:
    float of[TRAITS]
    int safe_cell   # The safe cell that would tell the most, or 0 if none would tell anything.
    int news_count  # How many safe cells would tell something.


cdef void find_traits(
    const Worksheet* sheet, const Odds* odds, int marked, Traits* traits
) noexcept nogil
cdef void find_guess_traits(
    const Worksheet* sheet, const Credit* credit, Candidate guess, float* traits
) noexcept nogil
