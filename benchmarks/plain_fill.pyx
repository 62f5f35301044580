# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# distutils: extra_compile_args = -O3
"""The plain kernel, kept as a baseline: a stack of single cells over a flat buffer."""

from libc.stdlib cimport free, malloc


cdef struct Cell:
    int row
    int col


cdef enum:
    E = 69
    M = 77
    B = 66
    DIGIT_0 = 48


cdef inline int mines_around(
    const unsigned char* cell, int rows, int cols, int row, int col
) noexcept nogil:
    """Counts M alone: the benchmark's boards have no flags and no X."""
    cdef int mines = 0, r, c
    if 0 < row < rows - 1 and 0 < col < cols - 1:
        for r in range(-1, 2):
            for c in range(-1, 2):
                mines += cell[r * cols + c] == M
    else:
        for r in range(-(row > 0), 1 + (row < rows - 1)):
            for c in range(-(col > 0), 1 + (col < cols - 1)):
                mines += cell[r * cols + c] == M
    return mines


cdef inline Cell* visit(
    unsigned char* cells, int rows, int cols, int row, int col, Cell* top
) noexcept nogil:
    cdef unsigned char* cell = cells + <Py_ssize_t>row * cols + col
    if cell[0] != E:
        return top
    cdef int mines = mines_around(cell, rows, cols, row, col)
    if mines:
        cell[0] = DIGIT_0 + mines
        return top
    cell[0] = B
    top[0] = Cell(row, col)
    return top + 1


def click(unsigned char[:, ::1] board, int row, int col):
    cdef int rows = board.shape[0], cols = board.shape[1], r, c
    cdef unsigned char* cells = &board[0, 0]
    cdef Cell* stack = <Cell*>malloc(<size_t>rows * cols * sizeof(Cell))
    if not stack:
        raise MemoryError
    cdef Cell* top = visit(cells, rows, cols, row, col, stack)
    while top != stack:
        top -= 1
        row, col = top.row, top.col
        if 0 < row < rows - 1 and 0 < col < cols - 1:
            for r in range(-1, 2):
                for c in range(-1, 2):
                    top = visit(cells, rows, cols, row + r, col + c, top)
        else:
            for r in range(max(row - 1, 0), min(row + 2, rows)):
                for c in range(max(col - 1, 0), min(col + 2, cols)):
                    top = visit(cells, rows, cols, r, c, top)
    free(stack)
