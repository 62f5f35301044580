"""Between letters and bits: reads or writes part of a row, 16 cells at a step."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from sweepcore._compiled.grid cimport B, DIGIT_0, E, Grid, LANES, are_mines, is_mine
from sweepcore._compiled.simd cimport (
    prefetch, vec, vec_add, vec_and, vec_bits, vec_equal, vec_lanes, vec_least, vec_load, vec_of,
    vec_store, vec_sub,
)


cdef enum:
    STRIP = 2048  # the most cols that are written together; a Window then fits the L1 cache


cdef struct Masks:
    uint64_t open    # the letter is E
    uint64_t danger  # a mine is here, to the left or to the right


cdef struct Window:
    # The mines of three rows of a strip, col by col from LANES before its first.
    # A true lane is -1, so these count downwards.
    uint8_t newest[LANES + STRIP + LANES]    # the last row
    uint8_t two_rows[LANES + STRIP + LANES]  # the last two
    uint8_t three_rows[LANES + STRIP + LANES]


cdef inline uint64_t first_bits(Py_ssize_t count) noexcept nogil:
    return ~0ULL >> (64 - count)


cdef inline uint64_t widen(uint64_t bits) noexcept nogil:
    return bits | bits << 1 | bits >> 1


cdef inline vec _load_few(const Grid* grid, const uint8_t* cells, Py_ssize_t count) noexcept nogil:
    """At least `count` cells. It runs on into the next row, unless the buffer ends first."""
    if grid.cells + grid.size - cells >= LANES:
        return vec_load(cells)
    cdef uint8_t padded[LANES]
    vec_store(padded, vec_of(0))
    memcpy(padded, cells, min(count, LANES))
    return vec_load(padded)


cdef inline void _store_few(
    const Grid* grid, uint8_t* cells, Py_ssize_t count, vec letters
) noexcept nogil:
    cdef uint8_t padded[LANES]
    if grid.cells + grid.size - cells >= LANES:
        vec_store(cells, letters)
    else:
        vec_store(padded, letters)
        memcpy(cells, padded, min(count, LANES))


# Reading

cdef inline void _note(Masks* masks, vec letters, Py_ssize_t x) noexcept nogil:
    masks.open |= vec_bits(vec_equal(letters, vec_of(E))) << x
    masks.danger |= vec_bits(are_mines(letters)) << x


cdef inline Masks read_cells(const Grid* grid, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    """The 64 cells from (row, col). Those off the board are neither open nor mines."""
    cdef Masks masks = Masks(0, 0)
    if not 0 <= row < grid.rows:
        return masks
    cdef const uint8_t* cells = grid.cells + row * grid.cols + col
    cdef Py_ssize_t width = grid.cols - col, x
    if width > 64:
        prefetch(cells, 128)  # the flood tends to go sideways next
        prefetch(cells, -64)
        for x in range(0, 64, 16):
            _note(&masks, vec_load(cells + x), x)
        masks.danger = widen(masks.danger) | <uint64_t>is_mine(cells[64]) << 63
    else:
        for x in range(0, width, 16):
            _note(&masks, _load_few(grid, cells + x, width - x), x)
        masks.open &= first_bits(width)
        masks.danger = widen(masks.danger & first_bits(width))
    if col > 0:
        masks.danger |= is_mine((cells - 1)[0])
    return masks


# Writing

cdef inline void _slide(Window* window, Py_ssize_t x, vec mines) noexcept nogil:
    x += LANES
    vec_store(window.three_rows + x, vec_add(vec_load(window.two_rows + x), mines))
    vec_store(window.two_rows + x, vec_add(vec_load(window.newest + x), mines))
    vec_store(window.newest + x, mines)


cdef inline void slide_window(
    Window* window, const Grid* grid, Py_ssize_t row, Py_ssize_t col, Py_ssize_t width
) noexcept nogil:
    """Makes `row` the last of the window's three. `col` is a multiple of 64."""
    cdef Py_ssize_t x, rest = width % LANES, whole = width - rest
    cdef vec before = vec_of(0), after = vec_of(0)
    cdef const uint8_t* cells
    if 0 <= row < grid.rows:
        cells = grid.cells + row * grid.cols + col
        for x in range(0, whole, 16):
            _slide(window, x, are_mines(vec_load(cells + x)))
        if col > 0:
            before = vec_of(-is_mine((cells - 1)[0]))
        if rest:
            after = are_mines(_load_few(grid, cells + whole, rest))
            after = vec_and(after, vec_lanes(first_bits(rest)))
        elif col + width < grid.cols:
            after = vec_of(-is_mine(cells[width]))
    else:
        for x in range(0, whole, 16):
            _slide(window, x, vec_of(0))
    _slide(window, -LANES, before)
    _slide(window, whole, after)


cdef inline vec _opened(vec letters, const uint8_t* sums, uint64_t chosen) noexcept nogil:
    """Turns each chosen E into its digit, or into B."""
    cdef vec mines = vec_add(vec_load(sums), vec_add(vec_load(sums - 1), vec_load(sums + 1)))
    # The letter is "1" plus one less than the count. A count of 0 wraps to 255, and stops at B.
    cdef vec past_1 = vec_least(vec_sub(vec_of(-1), mines), vec_of(B - DIGIT_0 - 1))
    return vec_add(letters, vec_and(vec_add(past_1, vec_of(DIGIT_0 + 1 - E)), vec_lanes(chosen)))


cdef inline void open_cells(
    const Grid* grid, Py_ssize_t row, Py_ssize_t col, uint64_t chosen, const uint8_t* sums
) noexcept nogil:
    """Reveals the chosen among the 64 cells from (row, col). `sums` has the mines of their cols."""
    cdef uint8_t* cells = grid.cells + row * grid.cols + col
    cdef Py_ssize_t width = grid.cols - col, x
    cdef vec letters
    if width >= 64:
        prefetch(cells, 3 * grid.cols)
        for x in range(0, 64, 16):
            vec_store(cells + x, _opened(vec_load(cells + x), sums + x, chosen >> x))
    else:
        for x in range(0, width, 16):
            letters = _opened(_load_few(grid, cells + x, width - x), sums + x, chosen >> x)
            _store_few(grid, cells + x, width - x, letters)
