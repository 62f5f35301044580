"""Between letters and bits: reads or writes up to 64 cells of one row, 16 at a step."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from sweepcore._compiled.grid cimport B, DIGIT_0, E, Grid, LANES, are_mines, is_mine
from sweepcore._compiled.simd cimport (
    vec, vec_add, vec_and, vec_bits, vec_equal, vec_lanes, vec_left_of, vec_load, vec_of,
    vec_right_of, vec_store, vec_sub,
)


cdef struct Masks:
    uint64_t open    # the letter is E
    uint64_t danger  # a mine is here, to the left or to the right


cdef struct Strip:   # a row and those around it, from the same col
    const uint8_t* above
    uint8_t* here
    const uint8_t* below


cdef inline uint64_t first_bits(int count) noexcept nogil:
    return ~0ULL >> (64 - count)


cdef inline uint64_t widen(uint64_t bits) noexcept nogil:
    return bits | bits << 1 | bits >> 1


cdef inline vec _load(const uint8_t* cells, int count, bint roomy) noexcept nogil:
    """At least `count` cells. It runs on into the next row, unless the buffer ends first."""
    if roomy or count >= LANES:
        return vec_load(cells)
    cdef uint8_t padded[LANES]
    vec_store(padded, vec_of(0))
    memcpy(padded, cells, count)
    return vec_load(padded)


cdef inline void _store(uint8_t* cells, int count, bint roomy, vec letters) noexcept nogil:
    cdef uint8_t padded[LANES]
    if roomy or count >= LANES:
        vec_store(cells, letters)
    else:
        vec_store(padded, letters)
        memcpy(cells, padded, count)


cdef inline Masks read_cells(
    const Grid* grid, Py_ssize_t row, Py_ssize_t col, int width
) noexcept nogil:
    cdef Py_ssize_t start = row * grid.cols + col
    cdef const uint8_t* cells = grid.cells + start
    cdef bint roomy = start + width + LANES <= grid.size
    cdef uint64_t empty = 0, mines = 0
    cdef vec letters
    cdef int x
    for x in range(0, width, 16):
        letters = _load(cells + x, width - x, roomy)
        empty |= vec_bits(vec_equal(letters, vec_of(E))) << x
        mines |= vec_bits(are_mines(letters)) << x
    cdef uint64_t danger = widen(mines & first_bits(width))
    if col > 0:
        danger |= is_mine(grid.cells[start - 1])
    if col + width < grid.cols:
        danger |= <uint64_t>is_mine(cells[width]) << 63
    return Masks(empty & first_bits(width), danger)


# A true lane is -1, so the sums below count mines downwards.

cdef inline vec _column_sum(Strip strip, int x) noexcept nogil:
    return vec_of(-is_mine(strip.above[x]) - is_mine(strip.here[x]) - is_mine(strip.below[x]))


cdef inline vec _column_sums(Strip strip, int x, int count, bint roomy) noexcept nogil:
    cdef vec sums = are_mines(_load(strip.here + x, count, roomy))
    sums = vec_add(sums, are_mines(_load(strip.above + x, count, roomy)))
    sums = vec_add(sums, are_mines(_load(strip.below + x, count, roomy)))
    return sums if count >= LANES else vec_and(sums, vec_lanes(first_bits(count)))


cdef inline vec _opened(vec letters, vec sums, uint64_t chosen) noexcept nogil:
    """Turns each chosen E into its digit, or into B where the sum is 0."""
    cdef vec step = vec_sub(vec_of(DIGIT_0 - E), sums)
    step = vec_add(step, vec_and(vec_equal(sums, vec_of(0)), vec_of(B - DIGIT_0)))
    return vec_add(letters, vec_and(step, vec_lanes(chosen)))


cdef inline void open_cells(
    const Grid* grid, Py_ssize_t row, Py_ssize_t col, int width, uint64_t chosen,
    uint8_t* no_mines,
) noexcept nogil:
    """Reveals the chosen cells. `no_mines` stands in for a row that is off the board."""
    cdef Py_ssize_t start = row * grid.cols + col
    cdef bint is_last = row + 1 == grid.rows
    cdef bint roomy = start + (0 if is_last else grid.cols) + width + LANES <= grid.size
    cdef Strip strip
    strip.here = grid.cells + start
    strip.above = strip.here - grid.cols if row > 0 else no_mines
    strip.below = no_mines if is_last else strip.here + grid.cols

    cdef vec before = _column_sum(strip, -1) if col > 0 else vec_of(0)
    cdef vec beyond = _column_sum(strip, width) if col + width < grid.cols else vec_of(0)
    cdef vec middle = _column_sums(strip, 0, width, roomy)
    cdef vec after, sums, letters
    cdef int x
    for x in range(0, width, 16):
        after = beyond
        if x + LANES < width:
            after = _column_sums(strip, x + LANES, width - x - LANES, roomy)
        sums = vec_add(middle, vec_add(vec_left_of(before, middle), vec_right_of(middle, after)))
        letters = _load(strip.here + x, width - x, roomy)
        _store(strip.here + x, width - x, roomy, _opened(letters, sums, chosen >> x))
        before, middle = middle, after
