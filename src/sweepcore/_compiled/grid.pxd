"""A board as the compiled code sees it, and what a click makes of one cell."""

from libc.stdint cimport uint8_t


cdef enum:
    E = 69
    M = 77
    B = 66
    X = 88
    F = 70
    W = 87
    DIGIT_0 = 48

cdef enum:
    LANES = 16  # cells in a vector


cdef struct Grid:
    uint8_t* cells   # A letter for each cell, row after row.
    Py_ssize_t rows
    Py_ssize_t cols
    Py_ssize_t size  # How many bytes may be touched. With LANES to spare, the last rows are faster.


cdef struct Block:  # a cell and its neighbours; bottom and right are one past the end
    Py_ssize_t top
    Py_ssize_t bottom
    Py_ssize_t left
    Py_ssize_t right


cdef inline Block block_of(
    Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t row, Py_ssize_t col
) noexcept nogil:
    return Block(max(row - 1, 0), min(row + 2, rows), max(col - 1, 0), min(col + 2, cols))


cdef inline Py_ssize_t area(Block block) noexcept nogil:
    return (block.bottom - block.top) * (block.right - block.left)


# The letters run  1-8 B E F M W X,  so the mines are those after E, but for W.

cdef inline int is_mine(uint8_t letter) noexcept nogil:
    return (<signed char>letter > E) - (letter == W)


cdef inline uint8_t letter_after(const Grid* grid, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    """The letter that a click writes on this cell, or 0 if it changes nothing. B floods."""
    cdef uint8_t letter = grid.cells[row * grid.cols + col]
    if letter != E:
        return X if letter == M else 0
    cdef Block block = block_of(grid.rows, grid.cols, row, col)
    cdef Py_ssize_t r, c
    cdef int mines = 0
    for r in range(block.top, block.bottom):
        for c in range(block.left, block.right):
            mines += is_mine(grid.cells[r * grid.cols + c])
    return DIGIT_0 + mines if mines else B
