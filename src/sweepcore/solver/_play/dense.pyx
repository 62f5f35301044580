"""Builds a layout that needs no guess, at any density, by moving mines while it solves.

This file is frozen: a seed gives the same board in every release. So it has its own rules and
none of the solver's, and the order of its steps and draws is part of its definition. The work
limit alone may change, and only upwards.

It starts from the "opening" deal, and decides cells by three rules:

  one number    it needs none of its undecided neighbours, or all of them
  two numbers   one needs so many more than the other that its own cells are all mines, and the
                other's own cells are all safe
  the total     the undecided cells are all mines, or all safe

Moving a mine between two undecided cells spoils no earlier step: a mine in a cell that two numbers
share adds one to both. So when it is stuck it moves such mines until a rule applies, and one pass
is enough. Simon Tatham's Mines also moves decided mines, and has to solve again until a pass
changes nothing. Here a dead end, such as a wall of mines, takes back the last steps instead.

A large board walls in so many safe cells that freeing them one by one is far from linear. But an
undecided cell may become a mine at any time, for the same reason. So such a board is dealt short
of mines, and once nearly all its safe cells are decided, the rest fill the ground that was never
reached. If a dead end comes before that, it begins again with fewer mines.
"""

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from sweepcore._compiled.api cimport (
    E, Grid, M, SPARE_BLOCK, child_seed, count_bits, deal, draw_below, lowest_bit,
)
from sweepcore.solver._count.budget cimport out_of_memory, spend


cdef enum:
    MARGIN = 2            # The board has this many lots round it, so no neighbour needs a check.
    PATIENCE = 24         # After this many moves in a row that lead to no step, it is a dead end.
    BLANK_ODDS = 32       # Only one in this many moves that would make a blank is made.
    BASE_WORK = 1 << 27   # Every board may take this much work.
    CELL_WORK = 1 << 15   # Each cell adds this much to the work limit.
    LOOK_WORK = 16        # One look at a number, or one change to a cell, counts as this much work.
    SMALL_BOARD = 100000  # A board of up to this many cells is dealt all its mines at once.
    DENSEST_DEAL = 40     # A large board is dealt at most this many mines for each 100 cells.
    DEEPEST = 256         # A large board begins again rather than take back more steps than this.
    STEP_CELLS = 16       # No step decides more cells than this.


cdef enum SearchEnd:  # How one search ended.
    BUILT
    WALLED_IN
    OUT_OF_WORK


def build(int rows, int cols, int mines, uint64_t seed, int first, /):
    """The layout, or None if the work runs out. The caller has checked that the mines fit."""
    cdef bytearray letters = bytearray(rows * cols)
    cdef Grid grid = Grid(<uint8_t*><char*>letters, rows, cols, rows * cols)
    cdef Builder builder
    cdef int cell, ending
    try:
        builder_init(&builder, rows, cols, mines, seed)
        with nogil:
            ending = deal_and_search(&builder, &grid, seed, first)
            for cell in range(rows * cols):
                grid.cells[cell] = M if builder.lots[lot_of(&builder, &grid, cell)].mine else E
        return letters if ending == BUILT else None
    finally:
        PyMem_RawFree(builder.lots)
        PyMem_RawFree(builder.history)


cdef int builder_init(Builder* builder, int rows, int cols, int mines, uint64_t seed) except -1:
    cdef int size = rows * cols
    memset(builder, 0, sizeof(Builder))
    builder.width, builder.size, builder.mines = cols + 2 * MARGIN, size, mines
    builder.lots = <Lot*>PyMem_RawMalloc((rows + 2 * MARGIN) * builder.width * sizeof(Lot))
    # One allocation holds the history and all the other lists.
    builder.history = <int*>PyMem_RawCalloc(5 * size + mines, sizeof(int))
    if not builder.lots or not builder.history:
        out_of_memory()
    builder.to_look = builder.history + 2 * size
    builder.frontier = builder.to_look + size
    builder.pools[False].cells = builder.frontier + size
    builder.pools[True].cells = builder.pools[False].cells + size
    builder.random = child_seed(seed, 0)
    builder.budget.limit = BASE_WORK + <int64_t>CELL_WORK * size
    return 0


cdef int deal_and_search(Builder* builder, Grid* grid, uint64_t seed, int first) except -1 nogil:
    """Returns BUILT or OUT_OF_WORK."""
    cdef int size = builder.size, dealt = builder.mines, ending
    if size > SMALL_BOARD:
        dealt = min(dealt, size * DENSEST_DEAL // 100)
    while True:
        memset(grid.cells, E, size)
        deal(grid, dealt, seed, first, SPARE_BLOCK)
        take_up(builder, grid)
        decide(builder, lot_of(builder, grid, first))
        ending = search(builder, size > SMALL_BOARD and dealt > 0)
        if ending != WALLED_IN:
            return ending
        # Make up for the safe cells that were not reached, and a few more for luck. But go by
        # small stages, since each mine that is not dealt ends in solid ground.
        dealt -= min(safe_to_go(builder) + size // 4096, size // 32, (dealt + 7) // 8)


cdef inline int lot_of(const Builder* builder, const Grid* grid, int cell) noexcept nogil:
    cdef int cols = <int>grid.cols
    return (cell // cols + MARGIN) * builder.width + cell % cols + MARGIN


cdef void take_up(Builder* builder, const Grid* grid) noexcept nogil:
    """Begins afresh on this deal, with every cell undecided."""
    cdef int cell, lot
    cdef Pool* pool
    memset(builder.lots, 0, (grid.rows + 2 * MARGIN) * builder.width * sizeof(Lot))
    builder.steps = builder.to_look_count = builder.frontier_count = 0
    builder.pools[False].count = builder.pools[False].decided = 0
    builder.pools[True].count = builder.pools[True].decided = 0
    for cell in range(builder.size):
        lot = lot_of(builder, grid, cell)
        builder.lots[lot].mine = grid.cells[cell] == M
        pool = &builder.pools[builder.lots[lot].mine]
        put(builder, lot, pool, pool.count)
        pool.count += 1
        builder.lots[lot].on_board = True
        count_around(builder, lot, builder.lots[lot].mine)
        tell_neighbours(builder, lot, True, builder.lots[lot].mine)


cdef int search(Builder* builder, bint may_begin_again) except -1 nogil:
    """Returns a SearchEnd."""
    cdef Pool* safe = &builder.pools[False]
    cdef Pool* mines = &builder.pools[True]
    cdef int moves = 0, depth = 1, record = 0
    while left(safe) and mines.decided < builder.mines:
        if not spend(&builder.budget, LOOK_WORK, 0):
            return OUT_OF_WORK
        if builder.to_look_count:
            builder.to_look_count -= 1
            if look(builder, builder.to_look[builder.to_look_count]):
                moves = 0
                if safe_to_go(builder) < STEP_CELLS:
                    add_missing_mines(builder)
        elif moves < PATIENCE and move_at_frontier(builder):
            moves += 1
        else:
            # Go back twice as far each time, until a dead end is further on than any before.
            depth = 2 if safe.decided > record or depth >= builder.steps else 2 * depth
            record, moves = max(record, safe.decided), 0
            if may_begin_again and (depth > DEEPEST or not left(mines)):
                return WALLED_IN
            back_out(builder, depth)
    return BUILT


cdef inline int safe_to_go(const Builder* builder) noexcept nogil:
    """How many more safe cells the finished board has than are decided."""
    return builder.size - builder.mines - builder.pools[False].decided


# Deducing

cdef bint look(Builder* builder, int number) noexcept nogil:
    """Takes a step that uses this number, if there is one."""
    cdef Lot* lot = &builder.lots[number]
    cdef Lot* other
    cdef uint64_t own = in_window(lot, 0, 0), theirs
    cdef int row, col, more
    lot.waiting = False
    if not lot.shown or not own:
        return False
    if lot.need == 0 or lot.need == count_bits(own):
        return step(builder, number, own)
    for row in range(-2, 3):
        for col in range(-2, 3):
            other = lot + row * builder.width + col
            theirs = in_window(other, row, col)
            if other.shown and own & theirs and own != theirs:
                more = lot.need - other.need
                if more == count_bits(own & ~theirs) or -more == count_bits(theirs & ~own):
                    return step(builder, number, own ^ theirs)
    return False


cdef inline uint64_t in_window(const Lot* lot, int row, int col) noexcept nogil:
    """The undecided neighbours of the lot at this offset, in a 7x7 window of 8 bits a row."""
    return <uint64_t>lot.undecided << 8 * (row + 2) + col + 2


cdef inline int in_board(const Builder* builder, int middle, uint64_t window) noexcept nogil:
    """The lot of the lowest bit of the window round `middle`."""
    cdef int bit = lowest_bit(window)
    return middle + (bit // 8 - 3) * builder.width + bit % 8 - 3


cdef bint step(Builder* builder, int middle, uint64_t window) noexcept nogil:
    builder.history[2 * builder.steps] = builder.pools[False].decided
    builder.history[2 * builder.steps + 1] = builder.pools[True].decided
    builder.steps += 1
    while window:
        decide(builder, in_board(builder, middle, window))
        window &= window - 1
    wake(builder, middle)
    return True


cdef void decide(Builder* builder, int cell) noexcept nogil:
    cdef Lot* lot = &builder.lots[cell]
    cdef Pool* pool = &builder.pools[lot.mine]
    put(builder, pool.cells[pool.decided], pool, lot.slot)
    put(builder, cell, pool, pool.decided)
    pool.decided += 1
    lot.shown = not lot.mine
    tell_neighbours(builder, cell, True, -lot.mine)
    wake(builder, cell)


cdef void tell_neighbours(Builder* builder, int cell, bint toggle, int mines) noexcept nogil:
    """Adds `mines` to their need. `toggle` says that the cell has become decided or undecided."""
    cdef int row, col, near
    builder.budget.work += LOOK_WORK
    for row in range(3):
        for col in range(3):
            near = cell + (1 - row) * builder.width + 1 - col
            if near != cell:
                builder.lots[near].undecided ^= <uint32_t>toggle << 8 * row + col
                builder.lots[near].need += mines
                wake(builder, near)


cdef inline void wake(Builder* builder, int number) noexcept nogil:
    cdef Lot* lot = &builder.lots[number]
    if lot.shown and lot.undecided and not lot.waiting:
        lot.waiting = True
        builder.to_look[builder.to_look_count] = number
        builder.to_look_count += 1
        if not lot.listed:
            lot.listed = True
            builder.frontier[builder.frontier_count] = number
            builder.frontier_count += 1


# Moving mines

cdef bint move_at_frontier(Builder* builder) noexcept nogil:
    """Swaps an undecided neighbour of a number for a cell of the other pool, if there is one."""
    cdef int index, number, cell, _
    cdef Lot* lot
    cdef Pool* other
    cdef uint64_t window
    while builder.frontier_count:
        index = draw(builder, 0, builder.frontier_count)
        number = builder.frontier[index]
        lot = &builder.lots[number]
        if lot.shown and lot.undecided:
            window = in_window(lot, 0, 0)
            for _ in range(draw(builder, 0, count_bits(window))):
                window &= window - 1
            cell = in_board(builder, number, window)
            other = &builder.pools[not builder.lots[cell].mine]
            swap(builder, cell, other.cells[draw(builder, other.decided, other.count)])
            return True
        lot.listed = False
        builder.frontier_count -= 1
        builder.frontier[index] = builder.frontier[builder.frontier_count]
    return False


cdef void back_out(Builder* builder, int depth) noexcept nogil:
    """Takes back `depth` steps, and swaps some of their mines for safe cells that were stuck."""
    cdef Pool* safe = &builder.pools[False]
    cdef Pool* mines = &builder.pools[True]
    cdef int safe_before = safe.decided, mines_before = mines.decided, mine, _
    if builder.steps <= 1:  # The first step is the opening, which always stands.
        return
    builder.steps = max(builder.steps - depth, 1)
    undecide(builder, safe, builder.history[2 * builder.steps])
    undecide(builder, mines, builder.history[2 * builder.steps + 1])
    if mines.decided < mines_before:
        for _ in range(1 + min(mines_before - mines.decided, safe.count - safe_before) // 8):
            mine = mines.cells[draw(builder, mines.decided, mines_before)]
            swap(builder, mine, safe.cells[draw(builder, safe_before, safe.count)])
    else:
        mine = mines.cells[draw(builder, mines.decided, mines.count)]
        swap(builder, mine, safe.cells[draw(builder, safe.decided, safe.count)])


cdef void add_missing_mines(Builder* builder) noexcept nogil:
    """Turns undecided safe cells into the mines that the deal was short of, if any."""
    cdef Pool* safe = &builder.pools[False]
    cdef Pool* mines = &builder.pools[True]
    while mines.count < builder.mines:
        safe.count -= 1
        flip(builder, safe.cells[safe.count], mines.count)
        mines.count += 1


cdef void undecide(Builder* builder, Pool* pool, int keep) noexcept nogil:
    cdef int cell
    while pool.decided > keep:
        pool.decided -= 1
        cell = pool.cells[pool.decided]
        builder.lots[cell].shown = False
        tell_neighbours(builder, cell, True, builder.lots[cell].mine)


cdef void swap(Builder* builder, int one, int other) noexcept nogil:
    """Swaps an undecided mine and an undecided safe cell, given in either order.

    Blanks are easy to deduce, so unless they are shunned the board ends as open ground and solid
    mines, with half the 3BV.
    """
    cdef int slot = builder.lots[one].slot
    cdef int mine = one if builder.lots[one].mine else other
    if not leaves_a_blank(builder, mine) or draw(builder, 0, BLANK_ODDS) == 0:
        flip(builder, one, builder.lots[other].slot)
        flip(builder, other, slot)


cdef inline bint leaves_a_blank(const Builder* builder, int mine) noexcept nogil:
    cdef int row, col, near
    for row in range(-1, 2):
        for col in range(-1, 2):
            near = mine + row * builder.width + col
            if builder.lots[near].on_board and builder.lots[near].around == 1:
                return True
    return False


cdef inline void flip(Builder* builder, int cell, int slot) noexcept nogil:
    cdef Lot* lot = &builder.lots[cell]
    lot.mine = not lot.mine
    put(builder, cell, &builder.pools[lot.mine], slot)
    count_around(builder, cell, 1 if lot.mine else -1)
    tell_neighbours(builder, cell, False, 1 if lot.mine else -1)


cdef inline void count_around(Builder* builder, int cell, int mines) noexcept nogil:
    cdef int row, col
    for row in range(-1, 2):
        for col in range(-1, 2):
            builder.lots[cell + row * builder.width + col].around += mines


cdef inline void put(Builder* builder, int cell, Pool* pool, int slot) noexcept nogil:
    pool.cells[slot] = cell
    builder.lots[cell].slot = slot


cdef inline int left(const Pool* pool) noexcept nogil:
    return pool.count - pool.decided


cdef inline int draw(Builder* builder, int low, int high) noexcept nogil:
    return low + <int>draw_below(&builder.random, high - low)
