"""What dense.pyx keeps while it builds a layout."""

from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t

from sweepcore.solver._count.budget cimport Budget


cdef struct Lot:  # A cell of the board, or of the margin round it.
    uint32_t undecided  # Its undecided neighbours, each as bit 8 * row + col of its 3x3 block.
    int slot            # Its index in the `cells` of its Pool.
    int8_t need         # How many of its undecided neighbours are mines.
    uint8_t around      # How many mines its 3x3 block holds.
    uint8_t on_board    # Whether it is a cell of the board and not of the margin.
    uint8_t mine        # Whether it is a mine, as 1 or 0.
    uint8_t shown       # Whether it is decided and safe, so that its number may be used.
    uint8_t waiting     # Whether it is in the builder's `to_look`.
    uint8_t listed      # Whether it is in the builder's `frontier`.


cdef struct Pool:  # All the safe cells, or all the mines.
    int* cells   # Their lots. The decided ones come first, in the order of their steps.
    int count    # How many cells it has.
    int decided  # How many of them are decided.


cdef struct Builder:
    Lot* lots           # The cells and the margin, row after row.
    int width           # How many lots a row has.
    int size            # How many cells the board has.
    int mines           # How many mines the finished board has.
    Pool pools[2]       # The safe cells and then the mines, so that Lot.mine is the index.
    int* history        # For each step, how many cells of each pool were decided before it.
    int steps           # How many steps have been taken and not taken back.
    int* to_look        # A stack of the numbers that have changed since they were looked at.
    int to_look_count   # How many numbers are in `to_look`.
    int* frontier       # Every number with undecided neighbours, and some that have lost them.
    int frontier_count  # How many numbers are in `frontier`.
    uint64_t random     # The state of the random generator.
    Budget budget       # It counts the work against the limit, and listens for Ctrl-C.
