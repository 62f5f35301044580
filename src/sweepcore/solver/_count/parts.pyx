"""Step 2: from cells to boxes, from boxes to independent parts, and an order along each part.

Cells that touch the same numbers are interchangeable, so they merge into a box and only the
count of mines in it matters. Boxes that share no number, even through others, are counted apart.

The tally's cost grows exponentially with the numbers that are half counted at once. So the order
starts at a far end of the part, and always finishes the number with the fewest boxes left.
Row order is simpler, but leaves a whole row of numbers open along a level frontier.
"""

from libc.string cimport memset

from sweepcore._compiled.api cimport Block, area
from sweepcore.solver._count.budget cimport DONE, TOO_HARD, spend, take
from sweepcore.solver._count.sheet cimport CellNotes, OPEN, UNKNOWN, Worksheet, cell_at


cdef enum:  # The stages of a Number.
    UNSEEN   # It has not been found to be in any part yet.
    IN_PART  # Its part has been found, and none of its boxes is in order yet.
    BEGUN    # It has joined the queue of numbers whose boxes are to be put in order.

cdef enum:
    SMALL = 1024  # Up to this many cells, room for a number in each is cheaper than a count.
    STRETCH = 16  # How many cells one vector tests for a number. Most stretches have none.


cdef int find_parts(Worksheet* sheet, Block window, Frontier* frontier) except -1 nogil:
    """Fills in the frontier of the numbers inside the window, on a settled worksheet."""
    cdef Py_ssize_t numbers
    memset(frontier, 0, sizeof(Frontier))
    if area(window) <= SMALL:
        frontier.numbers = <Number*>take(&sheet.budget, (area(window) + 1) * sizeof(Number))
    numbers = find_numbers(sheet, window, frontier.numbers)
    cdef Py_ssize_t cells = min(8 * numbers, sheet.unknown)
    cdef Py_ssize_t new_bytes = numbers * sizeof(Number) + cells * sizeof(Box)
    if not spend(&sheet.budget, area(window) // 2 + 32 * numbers, new_bytes):
        return TOO_HARD
    if not frontier.numbers:
        frontier.numbers = <Number*>take(&sheet.budget, (numbers + 1) * sizeof(Number))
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
    """Counts the window's numbers. Unless `numbers` is NULL, lists them too, with a spare entry."""
    cdef int rows = <int>(window.bottom - window.top), length = <int>(window.right - window.left)
    cdef int count = 0, first, row
    if length == sheet.cols:  # Whole rows can be read as one run, since a wall is no number.
        rows, length = 1, rows * sheet.stride
    for row in range(rows):
        first = cell_at(sheet, window.top + row, window.left)
        if numbers:
            count += list_numbers(sheet.cells, first, first + length, numbers + count)
        else:
            count += count_numbers(sheet.cells + first, length)
    return count


cdef inline int count_numbers(const CellNotes* cells, int length) noexcept nogil:
    cdef int count = 0, i
    for i in range(length):
        count += (cells[i].state == OPEN) & (cells[i].unknown != 0)
    return count


cdef inline int list_numbers(const CellNotes* cells, int first, int end, Number* numbers) noexcept nogil:
    cdef int count = 0, start, cell, i
    for i in range((end - first + STRETCH - 1) // STRETCH):
        start = first + i * STRETCH
        if start + STRETCH <= end and not count_numbers(cells + start, STRETCH):
            continue
        for cell in range(start, min(start + STRETCH, end)):
            numbers[count].cell = cell  # The next cell overwrites it unless it is a number.
            count += count_numbers(cells + cell, 1)
    for i in range(count):
        cell = numbers[i].cell
        numbers[i].need, numbers[i].room = cells[cell].need, cells[cell].unknown
        numbers[i].box_count = numbers[i].boxes_left = numbers[i].sightings = 0
        numbers[i].slot, numbers[i].stage = -1, UNSEEN
    return count


cdef void give_each_cell_a_box(Worksheet* sheet, Frontier* frontier) noexcept nogil:
    cdef int number, cell, i
    cdef Box* box
    for number in range(frontier.number_count):
        for i in range(8):
            cell = frontier.numbers[number].cell + sheet.around[i]
            if sheet.cells[cell].state != UNKNOWN:
                continue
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
