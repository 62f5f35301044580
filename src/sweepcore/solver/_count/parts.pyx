"""Step 2: from cells to boxes, from boxes to independent parts, and an order along each part.

Cells that touch the same numbers are interchangeable, so they merge into a box and only the
count of mines in it matters. Boxes that share no number, even through others, are counted apart.

The tally's cost grows exponentially with the numbers that are half counted at once. So the order
starts at a far end of the part, and always finishes the number with the fewest boxes left.
Row order is simpler, but leaves a whole row of numbers open along a level frontier.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from sweepcore._compiled.api cimport (
    Block, LANES, area, lowest_bit, vec, vec_bits, vec_equal, vec_load, vec_of,
)
from sweepcore.solver._count.budget cimport DONE, TOO_HARD, spend, take
from sweepcore.solver._count.sheet cimport (
    CellNotes, OPEN, Worksheet, cell_at, next_neighbour, unknown_around,
)


cdef enum:  # The stages of a Number.
    UNSEEN   # It has not been found to be in any part yet.
    IN_PART  # Its part has been found, and none of its boxes is in order yet.
    BEGUN    # It has joined the queue of numbers whose boxes are to be put in order.

cdef enum:
    SMALL = 1024  # Up to this many cells, room for a number in each is cheaper than a count.
    STRETCH = 16  # How many cells are tested for a number at once: a bit for each of their bytes.


cdef int find_parts(Worksheet* sheet, Block window, Frontier* frontier) except -1 nogil:
    """Fills in the frontier of the numbers inside the window, on a settled worksheet."""
    cdef Py_ssize_t numbers
    memset(frontier, 0, sizeof(Frontier))
    if area(window) <= SMALL:
        frontier.numbers = <Number*>take(&sheet.budget, area(window) * sizeof(Number))
    numbers = find_numbers(sheet, window, frontier.numbers)
    cdef Py_ssize_t cells = min(8 * numbers, sheet.unknown)
    cdef Py_ssize_t new_bytes = numbers * sizeof(Number) + cells * sizeof(Box)
    if not spend(&sheet.budget, area(window) // 2 + 32 * numbers, new_bytes):
        return TOO_HARD
    if not frontier.numbers:
        frontier.numbers = <Number*>take(&sheet.budget, numbers * sizeof(Number))
        find_numbers(sheet, window, frontier.numbers)
    frontier.boxes = <Box*>take(&sheet.budget, cells * sizeof(Box))
    frontier.order = <int*>take(&sheet.budget, cells * sizeof(int))
    frontier.starts = <int*>take(&sheet.budget, (numbers + 1) * sizeof(int))
    cdef int* queue = <int*>take(&sheet.budget, numbers * sizeof(int))

    frontier.number_count = <int>numbers
    give_each_cell_a_box(sheet, frontier)
    merge_boxes(frontier)
    frontier.starts[0] = 0
    cdef int number
    for number in range(frontier.number_count):
        if frontier.numbers[number].stage == UNSEEN:
            order_part(frontier, far_end(frontier, number, queue), queue)
    return DONE


cdef inline int find_numbers(Worksheet* sheet, Block window, Number* numbers) noexcept nogil:
    """Counts the window's numbers. Unless `numbers` is NULL, lists them too."""
    cdef int rows = <int>(window.bottom - window.top), length = <int>(window.right - window.left)
    cdef int count = 0, first, row, cell, i
    cdef uint64_t found
    if length == sheet.cols:  # Whole rows can be read as one run, since a wall is no number.
        rows, length = 1, rows * sheet.stride
    for row in range(rows):
        first = cell_at(sheet, window.top + row, window.left)
        for i in range((length + STRETCH - 1) // STRETCH):
            found = numbers_among(sheet.cells + first + i * STRETCH, length - i * STRETCH)
            while found:
                if numbers:
                    cell = first + i * STRETCH + lowest_bit(found) // 4
                    list_number(sheet, cell, &numbers[count])
                count += 1
                found &= found - 1
    return count


cdef inline uint64_t numbers_among(const CellNotes* cells, int length) noexcept nogil:
    """Bit 4i is set if cell i, of the first STRETCH and `length`, is open with unknown neighbours.

    It reads a whole stretch, which may run on into the worksheet's `box_of` and `journal`.

        byte, and bit    4i       4i + 1     4i + 2     4i + 3
        of cell i        state    flagged    unknown    need
    """
    cdef uint64_t is_open = 0, is_zero = 0, wanted = 0x1111111111111111ULL
    cdef vec notes
    cdef int i
    for i in range(4):
        notes = vec_load(<const uint8_t*>cells + i * LANES)
        is_open |= vec_bits(vec_equal(notes, vec_of(OPEN))) << i * LANES
        is_zero |= vec_bits(vec_equal(notes, vec_of(0))) << i * LANES
    if length < STRETCH:
        wanted >>= 4 * (STRETCH - length)
    return wanted & is_open & ~(is_zero >> 2)


cdef inline void list_number(const Worksheet* sheet, int cell, Number* number) noexcept nogil:
    number.cell, number.need, number.room = cell, sheet.cells[cell].need, sheet.cells[cell].unknown
    number.box_count = number.boxes_left = number.sightings = 0
    number.slot, number.stage = -1, UNSEEN


cdef void give_each_cell_a_box(Worksheet* sheet, Frontier* frontier) noexcept nogil:
    cdef int number, cell
    cdef uint64_t unknown
    cdef Box* box
    for number in range(frontier.number_count):
        unknown = unknown_around(sheet, frontier.numbers[number].cell)
        while unknown:
            cell = next_neighbour(sheet, frontier.numbers[number].cell, &unknown)
            box = box_at(sheet, frontier, cell)
            if not box:
                box = &frontier.boxes[frontier.cell_count]
                box.leader = sheet.box_of[cell] = frontier.cell_count
                box.cell, box.size, box.number_count, box.placed = cell, 1, 0, False
                frontier.cell_count += 1
            box.numbers[box.number_count] = number
            box.number_count += 1


cdef inline bint alike(const Box* a, const Box* b) noexcept nogil:
    cdef int i
    if a.number_count != b.number_count:
        return False
    for i in range(a.number_count):
        if a.numbers[i] != b.numbers[i]:
            return False
    return True


cdef void merge_boxes(Frontier* frontier) noexcept nogil:
    cdef int index, i
    cdef Box* box
    cdef Number* number
    for index in range(frontier.cell_count):
        box = &frontier.boxes[index]
        number = &frontier.numbers[box.numbers[0]]
        for i in range(number.box_count):
            if alike(box, &frontier.boxes[number.boxes[i]]):
                box.leader = number.boxes[i]
                frontier.boxes[box.leader].size += 1
                break
        else:
            for i in range(box.number_count):
                number = &frontier.numbers[box.numbers[i]]
                number.boxes[number.box_count] = index
                number.box_count += 1
                number.boxes_left += 1


cdef int far_end(Frontier* frontier, int first, int* queue) noexcept nogil:
    """Visits the part that holds `first`, breadth-first, and returns the last number reached."""
    cdef int head = 0, tail = 1, i, j
    cdef Number* number
    cdef Box* box
    queue[0] = first
    frontier.numbers[first].stage = IN_PART
    while head < tail:
        number = &frontier.numbers[queue[head]]
        head += 1
        for i in range(number.box_count):
            box = &frontier.boxes[number.boxes[i]]
            for j in range(box.number_count):
                if frontier.numbers[box.numbers[j]].stage == UNSEEN:
                    frontier.numbers[box.numbers[j]].stage = IN_PART
                    queue[tail] = box.numbers[j]
                    tail += 1
    return queue[tail - 1]


cdef void order_part(Frontier* frontier, int first, int* begun) noexcept nogil:
    cdef Number* numbers = frontier.numbers
    cdef int placed = frontier.starts[frontier.part_count], head = 0, tail = 1, best, i, j
    cdef Number* number
    cdef Box* box
    begun[0] = first
    numbers[first].stage = BEGUN
    while head < tail:
        best = head
        # With more than 64 numbers begun, the tally gives up whatever the order.
        for i in range(head + 1, min(tail, head + 64)):
            if numbers[begun[i]].boxes_left < numbers[begun[best]].boxes_left:
                best = i
        number = &numbers[begun[best]]
        for i in range(best, head, -1):
            begun[i] = begun[i - 1]
        head += 1

        for i in range(number.box_count):
            box = &frontier.boxes[number.boxes[i]]
            if box.placed:
                continue
            box.placed = True
            frontier.order[placed] = number.boxes[i]
            placed += 1
            for j in range(box.number_count):
                numbers[box.numbers[j]].boxes_left -= 1
                if numbers[box.numbers[j]].stage != BEGUN:
                    numbers[box.numbers[j]].stage = BEGUN
                    begun[tail] = box.numbers[j]
                    tail += 1
    frontier.part_count += 1
    frontier.starts[frontier.part_count] = placed
