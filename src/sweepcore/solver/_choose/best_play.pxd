from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from sweepcore.solver._count.parts cimport Box


cdef enum:
    MAX_CELLS = 64  # The most cells in a search, so that a layout fits one word.
    DETONATES = 9   # What a click on a mine shows, in place of a number.


cdef struct Memory:  # The result of searching one set of layouts.
    uint64_t key  # The sum of the layouts' keys.
    int wins      # How many of the layouts the best play wins.
    bint exact    # False if `wins` is only an upper bound.


cdef struct Endgame:
    int cell_count
    int cells[MAX_CELLS]            # The unknown cells, and the safe cells that touch any of them.
    uint64_t neighbours[MAX_CELLS]  # Bit j of entry i is set if cells[j] touches cells[i].
    Box* boxes[MAX_CELLS]           # Each cell's box. Its memory is gone, so only compare these.
    uint64_t flagged                # Bit i is set if cells[i] has a flag.
    int layout_count
    uint64_t* layouts               # Bit i of a layout is set if cells[i] is a mine.
    uint64_t* keys                  # A hash of each layout.
    uint8_t* shows                  # What a click shows, at [cell * layout_count + layout].
    Memory* memories                # A hash table, in which a new entry replaces an old one.
    size_t memory_mask              # The size of `memories`, less one.
    uint16_t* room                  # Indexes of layouts: all of them, then a list for each depth.
    int width                       # How many cells to try at each guess after the first.
    int64_t steps_left              # The search's budget. Below 0, it has given up.


cdef int search(Endgame* game, int width, int steps, int* guess) noexcept nogil
