"""The generator and the deal. Both are frozen: a seed gives the same board in every release."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from sweepcore._compiled.grid cimport Block, E, Grid, M, area, block_of


cdef enum Spare:  # what a deal keeps free of mines, as _starts.Spare
    SPARE_NOTHING = 0
    SPARE_CELL = 1
    SPARE_BLOCK = 9


cdef inline uint64_t mix(uint64_t state) noexcept nogil:
    """SplitMix64's output function."""
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9ULL
    state = (state ^ state >> 27) * 0x94D049BB133111EBULL
    return state ^ state >> 31


cdef inline uint64_t _advance(uint64_t state, uint64_t steps) noexcept nogil:
    return state + steps * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t child_seed(uint64_t seed, uint64_t number) noexcept nogil:
    """The seed of item `number` in the family of `seed`."""
    return mix(_advance(mix(seed), number + 1))


cdef inline uint64_t draw_below(uint64_t* state, uint64_t bound) noexcept nogil:
    """An unbiased draw below `bound` (at most 2**32), by Lemire's method."""
    cdef uint64_t product
    while True:
        state[0] = _advance(state[0], 1)
        product = (mix(state[0]) >> 32) * bound
        # The first test nearly always passes, which avoids the division.
        if <uint32_t>product >= bound or <uint32_t>product >= (1ULL << 32) % bound:
            return product >> 32


cdef inline Block spared_block(const Grid* grid, Py_ssize_t first, Spare spare) noexcept nogil:
    cdef Py_ssize_t row = first // grid.cols, col = first % grid.cols
    if spare == SPARE_BLOCK:
        return block_of(grid.rows, grid.cols, row, col)
    if spare == SPARE_CELL:
        return Block(row, row + 1, col, col + 1)
    return Block(row, row, col, col)


cdef inline Py_ssize_t room_outside(const Grid* grid, Block spared) noexcept nogil:
    return grid.rows * grid.cols - area(spared)


cdef inline void deal(
    const Grid* grid, Py_ssize_t mines, uint64_t seed, Py_ssize_t first, Spare spare
) noexcept nogil:
    """Lays mines uniformly on a board of E, but for what `spare` keeps free round `first`.

    The caller has checked that they fit.
    """
    cdef uint8_t* cells = grid.cells
    cdef Block spared = spared_block(grid, first, spare)
    cdef Py_ssize_t room = room_outside(grid, spared)
    cdef Py_ssize_t last, cell, row, col
    # Floyd's sample of the first `room` cells: one draw a mine, however full the board.
    for last in range(room - mines, room):
        cell = <Py_ssize_t>draw_below(&seed, last + 1)
        cells[last] = cells[cell]  # If the cell is taken, the mine goes to `last`.
        cells[cell] = M
    # The cells past `room` stand in for the spared ones.
    for row in range(spared.top, spared.bottom):
        for col in range(spared.left, spared.right):
            cells[room] = cells[row * grid.cols + col]
            cells[row * grid.cols + col] = E
            room += 1
