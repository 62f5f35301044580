from libc.stdint cimport int8_t, uint8_t, uint64_t

from sweepcore._compiled.api cimport Block, lowest_bit
from sweepcore.solver._count.budget cimport Budget


cdef enum:  # The states of a cell.
    UNKNOWN  # It is hidden, and has not been marked SAFE or MINE.
    SAFE     # It is known to be empty, and is still hidden.
    MINE
    OPEN
    WALL     # It is in a border that gives every real cell eight neighbours.


cdef struct CellNotes:  # What is known of a cell. parts.pyx relies on the order of these bytes.
    uint8_t state     # UNKNOWN, SAFE, MINE, OPEN or WALL.
    uint8_t flagged   # Whether it has a flag. A flag is not trusted: it only breaks ties.
    uint8_t unknown   # How many of its neighbours are UNKNOWN.
    signed char need  # Its number (0 until it is open), less the known mines around it.


cdef struct Worksheet:  # The solver's working copy of a position.
    int rows         # The rows and the cols include a line of hidden cells beyond each cut side.
    int cols
    bint is_cut      # Whether there is any such line.
    Block view       # The cells that the player can see and click: all but those lines.
    int stride       # The step from a cell to the one below it.
    int around[8]    # The step from a cell to each neighbour, as `step_to` gives it.
    CellNotes* cells  # Indexed by `cell_at`.
    int* box_of      # Each cell's box. Read it through `box_at`, since an entry may be stale.
    int* journal     # The cells that have been marked, in that order.
    int marked       # How many cells are in the journal.
    int settled      # How many journal entries have had the numbers round them applied.
    int unknown      # How many cells are UNKNOWN.
    int mines_left   # The total of mines, or 0 if there is none, less the known mines.
    double density   # With no total, a cell's chance of a mine before any number is seen; else 0.
    int culprit      # After a contradiction, the cell of a number that takes part in it.
    Budget budget


cdef int sheet_init(Worksheet* sheet, int rows, int cols) except -1 nogil
cdef void sheet_free(Worksheet* sheet) noexcept nogil
cdef void sheet_clear(Worksheet* sheet, int mines) noexcept nogil
cdef void sheet_load(Worksheet* sheet, const int8_t* codes, int mines) noexcept nogil


cdef inline int cell_at(const Worksheet* sheet, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return <int>((row + 1) * sheet.stride + col + 1)


cdef inline int end_of(const Worksheet* sheet) noexcept nogil:
    """Every cell of the board is below this index, as are some of the walls."""
    return cell_at(sheet, sheet.rows, 0)


cdef inline int row_of(const Worksheet* sheet, int cell) noexcept nogil:
    return cell // sheet.stride - 1


cdef inline int col_of(const Worksheet* sheet, int cell) noexcept nogil:
    return cell % sheet.stride - 1


cdef inline bint in_view(const Worksheet* sheet, int cell) noexcept nogil:
    """False for a cell beyond a cut side, which may hold a mine but cannot be clicked."""
    return not sheet.is_cut or (
        sheet.view.top <= row_of(sheet, cell) < sheet.view.bottom
        and sheet.view.left <= col_of(sheet, cell) < sheet.view.right
    )


cdef inline Py_ssize_t step_to(Py_ssize_t stride, int i) noexcept nogil:
    """The step from a cell to neighbour i. The solver defines the eight neighbours only here.

        0 1 2     Neighbours i and 7 - i are opposite. In a loop that the compiler unrolls this
        3 . 4     costs nothing; other loops read it from `Worksheet.around`.
        5 6 7
    """
    i += i >= 4
    return (i // 3 - 1) * stride + i % 3 - 1


cdef inline bint touches(const Worksheet* sheet, int a, int b) noexcept nogil:
    """Whether `b` is `a` or one of its neighbours."""
    return abs(a - b) <= 1 or abs(abs(a - b) - sheet.stride) <= 1


cdef inline uint64_t unknown_around(const Worksheet* sheet, int cell) noexcept nogil:
    """Bit i is set if neighbour i is UNKNOWN. Go through them with `next_neighbour`.

    A branch on each neighbour's state is shorter, but the CPU mispredicts it too often.
    """
    cdef const CellNotes* here = sheet.cells + cell
    cdef int stride = sheet.stride, bits = 0, i
    for i in range(8):
        bits |= (here[step_to(stride, i)].state == UNKNOWN) << i
    return bits


cdef inline int next_neighbour(const Worksheet* sheet, int cell, uint64_t* bits) noexcept nogil:
    """The neighbour of the lowest bit, which it clears."""
    cdef int i = lowest_bit(bits[0])
    bits[0] &= bits[0] - 1
    return cell + sheet.around[i]


cdef inline int count_safe(const Worksheet* sheet) noexcept nogil:
    """How many cells in view have been marked safe."""
    cdef int safe = 0, i
    for i in range(sheet.marked):
        safe += sheet.cells[sheet.journal[i]].state == SAFE and in_view(sheet, sheet.journal[i])
    return safe


# The rest runs for every cell of every game, so it is here, where other modules can inline it.
cdef inline void _tell_neighbours(Worksheet* sheet, int cell, int change) noexcept nogil:
    """Updates the counts round a cell that stops (-1) or starts (1) being UNKNOWN."""
    cdef CellNotes* here = sheet.cells + cell
    cdef int mine_change = change if here.state == MINE else 0, stride = sheet.stride, i
    for i in range(8):
        here[step_to(stride, i)].unknown += change
        here[step_to(stride, i)].need += mine_change
    sheet.unknown += change
    sheet.mines_left += mine_change


cdef inline void mark(Worksheet* sheet, int cell, int state) noexcept nogil:
    """Gives an UNKNOWN cell another state, and adds it to the journal."""
    sheet.cells[cell].state = state
    sheet.journal[sheet.marked] = cell
    sheet.marked += 1
    _tell_neighbours(sheet, cell, -1)


cdef inline void rewind(Worksheet* sheet, int marked) noexcept nogil:
    """Makes the newest marked cells UNKNOWN again, until the journal has this length."""
    while sheet.marked > marked:
        sheet.marked -= 1
        _tell_neighbours(sheet, sheet.journal[sheet.marked], 1)
        sheet.cells[sheet.journal[sheet.marked]].state = UNKNOWN
    sheet.settled = min(sheet.settled, marked)


cdef inline void uncover(Worksheet* sheet, int cell, int number) noexcept nogil:
    """Opens an unknown or a safe cell. Follow it with `apply_number`."""
    if sheet.cells[cell].state == UNKNOWN:
        mark(sheet, cell, OPEN)
    sheet.cells[cell].state = OPEN
    sheet.cells[cell].need += number


cdef inline bint apply_number(Worksheet* sheet, int cell) noexcept nogil:
    """Marks the cells that an open cell's number forces. False if the number cannot be met."""
    cdef CellNotes number = sheet.cells[cell]
    cdef uint64_t unknown
    if not 0 <= number.need <= number.unknown:
        sheet.culprit = cell
        return False
    if number.unknown and (number.need == 0 or number.need == number.unknown):
        unknown = unknown_around(sheet, cell)
        while unknown:
            mark(sheet, next_neighbour(sheet, cell, &unknown), MINE if number.need else SAFE)
    return True


cdef inline bint settle(Worksheet* sheet) noexcept nogil:
    """Applies the numbers round each newly marked cell. False on a contradiction."""
    cdef int cell, near, i
    while sheet.settled < sheet.marked:
        cell = sheet.journal[sheet.settled]
        sheet.settled += 1
        for i in range(8):
            near = cell + sheet.around[i]
            if sheet.cells[near].state == OPEN and not apply_number(sheet, near):
                return False
    return True
