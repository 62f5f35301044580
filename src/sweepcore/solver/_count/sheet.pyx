"""The worksheet, and step 1: settling the trivial cells.

The worksheet is the solver's working copy of a position. To mark a cell is to write on the
worksheet that an unknown cell is safe, a mine or open. The word means nothing else in the solver.

A number that has all its mines makes its other neighbours safe; one that needs all its unknown
neighbours makes them mines. Each cell is marked once, so settling a whole game is linear. Marked
cells go in a journal, which is both the queue of work and the way back from a "what if".
"""

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport int8_t, uint8_t
from libc.string cimport memcpy, memset

from sweepcore._compiled.api cimport Block, DETONATED, FLAG, area, block_of
from sweepcore.solver._count.budget cimport budget_free, out_of_memory


cdef enum:
    WALL_CODE = 9  # Stands for a wall among the view codes, which end at 8.


cdef int sheet_init(Worksheet* sheet, int rows, int cols) except -1 nogil:
    """For a position with a total and no cut side. Call sheet_free even if this fails."""
    memset(sheet, 0, sizeof(Worksheet))
    sheet.rows, sheet.cols, sheet.stride = rows, cols, cols + 1  # Two rows share one wall cell.
    sheet.view = Block(0, rows, 0, cols)
    cdef int i
    for i in range(8):
        sheet.around[i] = <int>step_to(sheet.stride, i)
    cdef size_t size = cells_with_walls(sheet)
    sheet.cells = <CellNotes*>PyMem_RawCalloc(size, sizeof(CellNotes) + 2 * sizeof(int))
    if not sheet.cells:
        out_of_memory()
    sheet.box_of = <int*>(sheet.cells + size)
    sheet.journal = sheet.box_of + size
    return 0


cdef void sheet_free(Worksheet* sheet) noexcept nogil:
    PyMem_RawFree(sheet.cells)
    budget_free(&sheet.budget)


cdef inline int cells_with_walls(const Worksheet* sheet) noexcept nogil:
    return (sheet.rows + 2) * sheet.stride + 1


cdef void sheet_clear(Worksheet* sheet, int mines) noexcept nogil:
    """Makes every cell UNKNOWN, as at the start of a game."""
    cdef int rows = sheet.rows, cols = sheet.cols, cell, row, col
    cdef Block block
    for cell in range(cells_with_walls(sheet)):
        sheet.cells[cell] = CellNotes(WALL, False, 0, 0)
    for row in range(rows):
        for col in range(cols):
            block = block_of(rows, cols, row, col)
            cell = cell_at(sheet, row, col)
            sheet.cells[cell] = CellNotes(UNKNOWN, False, <uint8_t>(area(block) - 1), 0)
    sheet.marked = sheet.settled = 0
    sheet.unknown = sheet.rows * sheet.cols
    sheet.mines_left = mines


cdef void sheet_load(Worksheet* sheet, const int8_t* codes, int mines) noexcept nogil:
    """Loads a whole view, and empties the journal. Follow it with `apply_number` on each number."""
    cdef Py_ssize_t size = cells_with_walls(sheet), stride = sheet.stride, row, cell
    cdef CellNotes* cells = sheet.cells
    # The compiler does plain passes over whole arrays in vectors. The arrays borrow the journal.
    cdef int8_t* walled = <int8_t*>memset(sheet.journal, WALL_CODE, size)
    cdef uint8_t* kinds = <uint8_t*>walled + size
    cdef uint8_t* sums = <uint8_t*>memset(kinds + size, 0, size)
    cdef int unknown = 0, i
    cdef uint8_t around
    cdef int8_t code
    for row in range(sheet.rows):
        memcpy(walled + cell_at(sheet, row, 0), codes + row * sheet.cols, sheet.cols)
    for cell in range(size):  # An unknown cell is 1 and a mine 16, so that one sum counts both.
        kinds[cell] = (walled[cell] < 0) + 15 * (walled[cell] == DETONATED)
        unknown += kinds[cell] & 1
        mines -= kinds[cell] >> 4
    for cell in range(stride + 1, size - stride - 1):
        around = 0
        for i in range(8):
            around += kinds[cell + step_to(stride, i)]
        sums[cell] = around
    for cell in range(size):
        code = walled[cell]
        cells[cell] = CellNotes(  # The state is a sum with no branch, since WALL is OPEN + 1.
            <uint8_t>(MINE * (code == DETONATED) + OPEN * (code >= 0) + (code == WALL_CODE)),
            code <= FLAG,
            sums[cell] & 15,
            <signed char>((code if code > 0 else 0) - (sums[cell] >> 4)),
        )
    sheet.marked = sheet.settled = 0
    sheet.unknown, sheet.mines_left = unknown, mines
