"""A click on a list of lists: the checks, and the way to a flat buffer and back.

Conversion is nearly the whole cost, so a cell is known by its address where it can be, and only
changed cells are written. Another thread or a cell's `__del__` may change the lists at any time:
each row is fetched afresh, locked and measured before it is touched.
"""

import sys

cimport cython
from cpython.list cimport PyList_Check, PyList_GET_SIZE
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from cpython.object cimport PyObject, Py_SIZE
from cpython.unicode cimport PyUnicode_Check
from libc.stdint cimport uint8_t, uint64_t, uintptr_t
from libc.string cimport memset

from sweepcore._compiled.flood cimport flood
from sweepcore._compiled.grid cimport B, Block, E, Grid, block_of, letter_after
from sweepcore._compiled.simd cimport (
    count_bits, highest_bit, lowest_bit, vec_bits, vec_equal, vec_load, vec_of,
)
from sweepcore._compiled.trail cimport Trail, trail_free, trail_init

from sweepcore import _arguments, errors
from sweepcore.cells import LETTERS
from sweepcore.errors import changed_meanwhile


cdef extern from "Python.h":
    PyObject** PySequence_Fast_ITEMS(PyObject* sequence)
    bint is_list "PyList_Check"(PyObject* value)
    Py_ssize_t length_of "PyList_GET_SIZE"(PyObject* value)
    Py_ssize_t Py_REFCNT(PyObject* value)
    void Py_INCREF(PyObject* value)
    void Py_DECREF(PyObject* value)
    Py_ssize_t PY_SSIZE_T_MAX

    ctypedef struct PyListObject:
        PyObject** ob_item


cdef extern from *:
    """
    /* From Python 3.12 these strings are immortal, and Py_SET_REFCNT leaves them alone. */
    static inline void move_references(PyObject *from, PyObject *to, Py_ssize_t count) {
        Py_SET_REFCNT(to, Py_REFCNT(to) + count);
        Py_SET_REFCNT(from, Py_REFCNT(from) - count);
    }
    """
    void move_references(PyObject* old, PyObject* new, Py_ssize_t count)


cdef enum:
    LOCAL_CELLS = 64 * 64
    LOCAL_ROWS = 64
    SLOTS = 1024  # The size of the table that finds a letter by the address of its string.
    SPAN = 64     # The cells in a span. The buffer has this many bytes to spare.


# The interpreter keeps one string for each letter, and most cells are those very objects.
# On some versions a literal in source code is a second, interned one.
cdef tuple STRINGS = (*map(sys.intern, map(chr, LETTERS)), *map(chr, LETTERS))
cdef PyObject* STRING_OF[256]
cdef PyObject* STRING_IN_SLOT[SLOTS]
cdef uint8_t LETTER_IN_SLOT[SLOTS]


cdef inline size_t slot_of(PyObject* value) noexcept nogil:
    return <uintptr_t>value // 8 % SLOTS


cdef int learn_strings() except -1:
    for string in STRINGS:
        STRING_OF[ord(string)] = <PyObject*>string
        STRING_IN_SLOT[slot_of(<PyObject*>string)] = <PyObject*>string
        LETTER_IN_SLOT[slot_of(<PyObject*>string)] = ord(string)
    return 0


learn_strings()


def click_lists(board, click, /):
    if not PyList_Check(board):
        raise errors.not_a_board(board)
    row_given = col_given = None
    if type(click) is list or type(click) is tuple:
        with cython.critical_section(click):
            if Py_SIZE(click) == 2:
                row_given = <object>PySequence_Fast_ITEMS(<PyObject*>click)[0]
                col_given = <object>PySequence_Fast_ITEMS(<PyObject*>click)[1]
    if type(row_given) is not int or type(col_given) is not int:
        row_given, col_given = _arguments.pair(click)

    cdef Py_ssize_t rows, cols
    with cython.critical_section(board):
        rows = PyList_GET_SIZE(board)
        cols = check_shape(<list>board)
    cdef Py_ssize_t row = coordinate(row_given), col = coordinate(col_given)
    if not (0 <= row < rows and 0 <= col < cols):
        raise errors.off_board(row_given, col_given, rows, cols)

    # The 3x3 block decides the click, unless it floods.
    cdef uint8_t cells[9]
    cdef Block block = block_of(rows, cols, row, col)
    cdef Grid grid = Grid(&cells[0], block.bottom - block.top, block.right - block.left, 9)
    read_block(<list>board, block, cells)
    cdef uint8_t letter = letter_after(&grid, row - block.top, col - block.left)
    if letter == B:
        flood_lists(<list>board, rows, cols, row, col)
    elif letter:
        write_cells(<list>board, row, col, 1, &letter, 0)
    return board


def letters_of_lists(list board not None, Py_ssize_t cols, /):
    """The first `cols` cells of each row, as a bytearray. BoardError unless they are letters."""
    cdef Py_ssize_t rows = len(board)
    cells = bytearray(rows * <object>cols)
    read_block(board, Block(0, rows, 0, cols), cells)
    return cells


cdef inline Py_ssize_t coordinate(number) noexcept:
    """An int as a machine word; -1, which is off the board, if it is too big for one."""
    cdef int overflow
    cdef long long value = PyLong_AsLongLongAndOverflow(number, &overflow)
    return <Py_ssize_t>value if 0 <= value <= PY_SSIZE_T_MAX else -1


cdef int flood_lists(
    list board, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t row, Py_ssize_t col
) except -1:
    cdef uint8_t local[LOCAL_CELLS + SPAN]
    cdef Grid grid = Grid(&local[0], rows, cols, rows * cols + SPAN)
    cdef Trail trail
    cdef Py_ssize_t i, start
    cdef uint64_t mask
    cdef uint8_t* letters
    if rows * cols > LOCAL_CELLS:
        grid.cells = <uint8_t*>PyMem_RawMalloc(grid.size)
        if not grid.cells:
            raise MemoryError("no memory for the flood; the board is unchanged")
    memset(grid.cells + rows * cols, 0, SPAN)
    trail_init(&trail)
    try:
        read_block(board, Block(0, rows, 0, cols), grid.cells)
        if flood(&grid, row, col, &trail) < 0:
            raise MemoryError("no memory for the flood; the board is unchanged")
        for i in range(trail.count):
            start, mask = <Py_ssize_t>trail.spans[i].start, trail.spans[i].mask
            if not mask:
                continue
            # Most tiles do not own their first col. Skipping it lines the blanks up with the
            # bytes of the mask, which `write_blanks` takes eight cells at a time.
            if not mask & 1:
                start, mask = start + 1, mask >> 1
            letters = grid.cells + start
            row, col = start // cols, start % cols
            write_cells(board, row, col, mask, letters, mask & blanks_of(letters))
    finally:
        trail_free(&trail)
        if rows * cols > LOCAL_CELLS:
            PyMem_RawFree(grid.cells)
    return 0


cdef inline uint64_t blanks_of(const uint8_t* letters) noexcept nogil:
    cdef uint64_t blanks = 0
    cdef int x
    for x in range(0, SPAN, 16):
        blanks |= vec_bits(vec_equal(vec_load(letters + x), vec_of(B))) << x
    return blanks


# The shape

cdef Py_ssize_t check_shape(list board) except -1:
    """Returns the number of cols."""
    cdef Py_ssize_t rows = PyList_GET_SIZE(board), cols = 0, row
    cdef PyObject** lines = (<PyListObject*>board).ob_item
    cdef bint held_elsewhere = False
    if rows == 0:
        raise errors.no_rows()
    if is_list(lines[0]):
        cols = length_of(lines[0])
    for row in range(rows):
        if not is_list(lines[row]) or length_of(lines[row]) != cols or cols == 0:
            raise bad_row(row, <object>lines[row], cols)
        # A row that only this slot refers to cannot be in another slot too.
        held_elsewhere |= Py_REFCNT(lines[row]) > 1
    if held_elsewhere:
        check_rows_differ(lines, rows)
    return cols


cdef bad_row(Py_ssize_t row, line, Py_ssize_t cols):
    if not PyList_Check(line):
        return errors.frozen_row(row, line)
    if PyList_GET_SIZE(line) == 0:
        return errors.empty_row(row)
    return errors.ragged_row(row, PyList_GET_SIZE(line), cols)


cdef int check_rows_differ(PyObject** lines, Py_ssize_t rows) except -1:
    cdef PyObject* local[4 * LOCAL_ROWS]
    cdef PyObject** seen = local
    cdef size_t slots = 16, slot
    cdef Py_ssize_t row, first = 0
    while slots < 4 * <size_t>rows:
        slots *= 2
    if rows > LOCAL_ROWS:
        seen = <PyObject**>PyMem_RawMalloc(slots * sizeof(PyObject*))
        if not seen:
            raise MemoryError("no memory to check the rows; the board is unchanged")
    memset(seen, 0, slots * sizeof(PyObject*))
    try:
        for row in range(rows):
            slot = <size_t>(<uintptr_t>lines[row] * 0x9E3779B97F4A7C15ULL >> 32) & (slots - 1)
            while seen[slot] and seen[slot] != lines[row]:
                slot = (slot + 1) & (slots - 1)
            if seen[slot]:
                while lines[first] != lines[row]:
                    first += 1
                raise errors.shared_row(row, first)
            seen[slot] = lines[row]
    finally:
        if rows > LOCAL_ROWS:
            PyMem_RawFree(seen)
    return 0


# The cells

cdef inline line_at(list board, Py_ssize_t row):
    with cython.critical_section(board):
        if row < PyList_GET_SIZE(board) and is_list((<PyListObject*>board).ob_item[row]):
            return <object>(<PyListObject*>board).ob_item[row]
    raise changed_meanwhile(row)


cdef int read_block(list board, Block block, uint8_t* cells) except -1:
    cdef Py_ssize_t width = block.right - block.left, row, i
    cdef PyObject** values
    for row in range(block.top, block.bottom):
        line = line_at(board, row)
        with cython.critical_section(line):
            if PyList_GET_SIZE(line) < block.right:
                raise changed_meanwhile(row)
            values = (<PyListObject*>line).ob_item + block.left
            if not read_by_address(values, width, cells):
                for i in range(width):
                    cells[i] = letter_inside(<object>values[i], row, block.left + i)
        cells += width
    return 0


cdef inline bint eight_are(PyObject** values, PyObject* string) noexcept nogil:
    cdef uintptr_t differences = 0
    cdef Py_ssize_t i
    for i in range(8):
        differences |= <uintptr_t>values[i] ^ <uintptr_t>string
    return differences == 0


cdef inline uintptr_t look_up(PyObject* value, uint8_t* letter) noexcept nogil:
    """Nonzero if the value is not a cached letter."""
    letter[0] = LETTER_IN_SLOT[slot_of(value)]
    return <uintptr_t>STRING_IN_SLOT[slot_of(value)] ^ <uintptr_t>value


cdef inline bint read_by_address(PyObject** values, Py_ssize_t count, uint8_t* cells) noexcept:
    """False if some value is not a cached letter."""
    cdef PyObject* hidden = STRING_OF[E]
    cdef Py_ssize_t whole = count - count % 8, start, i
    cdef uintptr_t strangers = 0
    for start in range(0, whole, 8):
        if eight_are(values + start, hidden):
            memset(cells + start, E, 8)
        else:
            for i in range(8):
                strangers |= look_up(values[start + i], cells + start + i)
    for i in range(whole, count):
        strangers |= look_up(values[i], cells + i)
    return strangers == 0


cdef inline uint8_t letter_inside(value, Py_ssize_t row, Py_ssize_t col) except 0:
    cdef Py_UCS4 letter
    if PyUnicode_Check(value) and len(<str>value) == 1:
        letter = (<str>value)[0]
        if letter < 256 and STRING_OF[letter]:
            return <uint8_t>letter
    raise errors.bad_letter(row, col, value)


cdef int write_cells(
    list board, Py_ssize_t row, Py_ssize_t col, uint64_t mask, const uint8_t* letters,
    uint64_t blanks,
) except -1:
    """Sets the cell at col + i to letters[i], for each bit i of the mask. `blanks` are its Bs."""
    cdef PyObject** place
    cdef PyObject* old
    cdef int i
    line = line_at(board, row)
    with cython.critical_section(line):
        if blanks and col + highest_bit(blanks) < PyList_GET_SIZE(line):
            mask ^= write_blanks((<PyListObject*>line).ob_item + col, blanks)
        while mask:
            i = lowest_bit(mask)
            mask &= mask - 1
            if col + i >= PyList_GET_SIZE(line):
                raise changed_meanwhile(row)
            place = (<PyListObject*>line).ob_item + col + i
            old = place[0]
            place[0] = STRING_OF[letters[i]]
            Py_INCREF(place[0])
            Py_DECREF(old)
    return 0


cdef inline uint64_t write_blanks(PyObject** values, uint64_t blanks) noexcept:
    """Swaps the cached E for B until it meets another object, and returns the bits it did.

    No object can die here, so the references are counted afterwards, in one go.
    """
    cdef PyObject* hidden = STRING_OF[E]
    cdef PyObject* blank = STRING_OF[B]
    cdef uint64_t left = blanks
    cdef uint64_t eights = blanks & blanks >> 1
    eights &= eights >> 2
    eights &= eights >> 4 & 0x0101010101010101ULL  # the first bit of each byte that is all ones
    cdef Py_ssize_t start, i
    while eights and eight_are(values + lowest_bit(eights), hidden):
        start = lowest_bit(eights)
        for i in range(8):
            values[start + i] = blank
        left ^= 0xFFULL << start
        eights &= eights - 1
    while left and values[lowest_bit(left)] == hidden:
        values[lowest_bit(left)] = blank
        left &= left - 1
    move_references(hidden, blank, count_bits(blanks ^ left))
    return blanks ^ left
