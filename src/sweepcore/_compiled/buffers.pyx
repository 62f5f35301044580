"""The twin's functions on flat buffers. reference/_flood.py and _deal.py say what each does.

Their callers have checked the arguments. What is checked again here guards memory alone.
"""

from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from sweepcore._compiled cimport deal as dealer, flood
from sweepcore._compiled.deal cimport SPARE_BLOCK, SPARE_CELL, SPARE_NOTHING, Spare
from sweepcore._compiled.grid cimport B, E, Grid, M, is_mine, letter_after
from sweepcore._compiled.simd cimport (
    highest_bit, lowest_bit, vec, vec_add, vec_and, vec_lanes, vec_load, vec_mines, vec_of,
    vec_store, vec_sub,
)
from sweepcore._compiled.trail cimport Span, Trail, trail_free, trail_init


cdef enum:
    LARGE = 1 << 16  # cells; work on a smaller board is too brief to give up the GIL for


cdef Grid borrow(cells, Py_buffer* buffer, Py_ssize_t rows, Py_ssize_t cols) except *:
    PyObject_GetBuffer(cells, buffer, PyBUF_WRITABLE)
    if rows < 1 or cols < 1 or rows > buffer.len // cols:
        PyBuffer_Release(buffer)
        raise ValueError("the shape does not fit the buffer")
    return Grid(<uint8_t*>buffer.buf, rows, cols, rows * cols)


cdef Py_ssize_t play(const Grid* grid, Py_ssize_t row, Py_ssize_t col, Trail* trail) except -1:
    cdef Py_ssize_t changed
    if not (0 <= row < grid.rows and 0 <= col < grid.cols):
        raise IndexError("the cell is off the board")
    if grid.size > LARGE and letter_after(grid, row, col) == B:
        with nogil:
            changed = flood.flood(grid, row, col, trail)
    else:
        changed = flood.click(grid, row, col, trail)
    if changed < 0:
        raise MemoryError("no memory for the flood; the board is unchanged")
    return changed


def click(cells, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t row, Py_ssize_t col, /):
    cdef Py_buffer buffer
    cdef Grid grid = borrow(cells, &buffer, rows, cols)
    cdef Py_ssize_t changed
    try:
        # Once the board has changed, making the int to return must not fail. So hold the memory
        # of an int that is at least as large, and give it up if there is no other.
        reserve = <object>grid.size
        changed = play(&grid, row, col, NULL)
    finally:
        PyBuffer_Release(&buffer)
    try:
        return changed
    except MemoryError:
        reserve = None  # no-cython-lint
    return changed


def bbbv(layout, Py_ssize_t rows, Py_ssize_t cols, /):
    cdef Py_buffer buffer
    cdef Grid grid = borrow(layout, &buffer, rows, cols)
    cdef Py_ssize_t clicks
    with nogil:
        clicks = clicks_to_clear(&grid)
    PyBuffer_Release(&buffer)
    if clicks < 0:
        raise MemoryError("no memory to measure the board")
    return clicks


cdef Py_ssize_t clicks_to_clear(const Grid* grid) noexcept nogil:
    """Returns -1 if memory ran out."""
    cdef Py_ssize_t clicks = 0, row, col, cell
    for row in range(grid.rows):
        for col in range(grid.cols):
            if letter_after(grid, row, col) == B:
                if flood.flood(grid, row, col, NULL) < 0:
                    return -1
                clicks += 1
    for cell in range(grid.size):
        clicks += grid.cells[cell] == E
    return clicks


def click_with_trail(
    cells, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t row, Py_ssize_t col, list trails not None, /
):
    cdef Py_buffer buffer
    cdef Grid grid = borrow(cells, &buffer, rows, cols)
    cdef Trail trail
    cdef Py_ssize_t changed, i
    trail_init(&trail)
    try:
        changed = play(&grid, row, col, &trail)
        trails.append(PyBytes_FromStringAndSize(<char*>trail.spans, trail.count * sizeof(Span)))
    except MemoryError:
        for i in range(trail.count):
            hide(&grid, trail.spans[i])
        raise
    finally:
        trail_free(&trail)
        PyBuffer_Release(&buffer)
    return changed


cdef inline void hide(const Grid* grid, Span span) noexcept nogil:
    """Turns each cell of the span back into M or E. Those cells are inside the buffer."""
    cdef uint8_t* cells = grid.cells + span.start
    cdef vec letters, hidden
    cdef int x
    if span.start + 64 <= <uint64_t>grid.size and span.mask & (span.mask - 1):
        for x in range(0, 64, 16):
            letters = vec_load(cells + x)
            hidden = vec_add(vec_of(E), vec_and(vec_mines(letters), vec_of(M - E)))
            hidden = vec_and(vec_sub(hidden, letters), vec_lanes(span.mask >> x))
            vec_store(cells + x, vec_add(letters, hidden))
        return
    while span.mask:
        x = lowest_bit(span.mask)
        cells[x] = M if is_mine(cells[x]) else E
        span.mask &= span.mask - 1


def take_back(cells, bytes trail not None, /):
    cdef Py_buffer buffer
    cdef Grid grid = borrow(cells, &buffer, 1, len(cells))
    cdef const char* spans = trail
    cdef uint64_t size = grid.size
    cdef Span span
    cdef size_t i
    for i in range(len(trail) // sizeof(Span)):
        memcpy(&span, spans + i * sizeof(Span), sizeof(Span))
        if span.mask and span.start < size and span.start + highest_bit(span.mask) < size:
            hide(&grid, span)
    PyBuffer_Release(&buffer)


def deal(
    cells, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines, uint64_t seed, Py_ssize_t first,
    Spare spare, /,
):
    cdef Py_buffer buffer
    cdef Grid grid = borrow(cells, &buffer, rows, cols)
    try:
        if not (
            0 <= first < grid.size <= 1LL << 32
            and spare in (SPARE_NOTHING, SPARE_CELL, SPARE_BLOCK)
            and 0 <= mines <= dealer.room_outside(&grid, dealer.spared_block(&grid, first, spare))
        ):
            raise ValueError("the mines do not fit the board")
        if mines > LARGE:
            with nogil:
                dealer.deal(&grid, mines, seed, first, spare)
        else:
            dealer.deal(&grid, mines, seed, first, spare)
    finally:
        PyBuffer_Release(&buffer)


def child_seed(uint64_t seed, uint64_t number, /):
    return dealer.child_seed(seed, number)
