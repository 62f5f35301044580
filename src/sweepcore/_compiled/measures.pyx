"""3BV, openings, islands and greedy ZiNi. reference/_measure.py says what they are.

The board is copied into column order, inside a frame of cells that need no work, so that a cell's
block is nine fixed steps. A tournament tree over the premiums gives the best one in log time,
where a search of the board for each click would make the whole quadratic.
"""

from libc.stdint cimport UINT32_MAX, int8_t, uint8_t, uint32_t
from libc.stdlib cimport calloc, free

from sweepcore._compiled.grid cimport E, W, is_mine


cdef enum:  # what a cell is, as bits
    SAFE = 1
    MINE = 2
    BLANK = 4
    LONE = 8  # a number that touches no blank
    REVEALED = 16  # on the board as it was given
    DONE = 32  # opened or flagged by the greedy player


cdef struct Greedy:
    Py_ssize_t size      # How many cells there are, with the frame.
    Py_ssize_t leaves    # The least power of two that is at least `size`.
    Py_ssize_t steps[9]  # The offsets from a cell to each cell of its block.
    uint8_t* kinds       # What each cell is, as the bits above.
    int8_t* premiums     # Each cell's premium. Only a safe cell's is used.
    uint8_t* tree        # Node n is the greater of 2n and 2n + 1. A leaf is a premium + 1, or 0.
    uint32_t* stamps     # For each cell, the number of the last search that reached it.
    uint32_t* found      # The cells that the latest search reached.
    uint32_t stamp       # The number of the latest search.
    Py_ssize_t clicks    # The greedy player's clicks so far, which end as ZiNi.


cdef struct Targets:
    Py_ssize_t openings  # How many regions of blanks there are.
    Py_ssize_t lone      # How many lone numbers there are.
    Py_ssize_t islands   # How many regions the lone numbers make.
    Py_ssize_t solved    # How many of the openings and lone numbers are revealed.


cdef void lay_out(
    Greedy* greedy, const uint8_t* cells, Py_ssize_t rows, Py_ssize_t cols
) noexcept nogil:
    """Fills in the kinds, but for LONE, and each premium as if no target were near."""
    cdef Py_ssize_t row, col, cell, i
    cdef uint8_t letter
    for i in range(9):
        greedy.steps[i] = (i // 3 - 1) * (rows + 2) + i % 3 - 1
    for row in range(rows):
        for col in range(cols):
            cell, letter = (col + 1) * (rows + 2) + row + 1, cells[row * cols + col]
            if is_mine(letter):
                greedy.kinds[cell] = MINE
                for i in range(9):
                    greedy.premiums[cell + greedy.steps[i]] -= 1
            else:
                greedy.kinds[cell] = SAFE if letter == E or letter == W else SAFE | REVEALED
    for cell in range(greedy.size):
        if greedy.kinds[cell] & SAFE:
            greedy.kinds[cell] |= LONE if greedy.premiums[cell] else BLANK
        greedy.premiums[cell] -= 2


cdef Py_ssize_t search(Greedy* greedy, Py_ssize_t start, uint8_t kind) noexcept nogil:
    """Lists in `found` the region of this kind around `start`, and its border; returns how many."""
    cdef Py_ssize_t count = 1, done = 0, cell, near, i
    greedy.stamp += 1
    greedy.stamps[start] = greedy.stamp
    greedy.found[0] = <uint32_t>start
    while done < count:
        cell = greedy.found[done]
        done += 1
        if greedy.kinds[cell] & kind:
            for i in range(9):
                near = cell + greedy.steps[i]
                if greedy.stamps[near] != greedy.stamp and greedy.kinds[near] & SAFE:
                    greedy.stamps[near] = greedy.stamp
                    greedy.found[count] = <uint32_t>near
                    count += 1
    return count


cdef Targets count_targets(Greedy* greedy) noexcept nogil:
    """Counts the targets, takes LONE off the openings' borders, and completes the premiums."""
    cdef Targets targets = Targets(0, 0, 0, 0)
    cdef Py_ssize_t cell, near, i
    cdef bint solved
    for cell in range(greedy.size):
        if greedy.kinds[cell] & BLANK and not greedy.stamps[cell]:
            solved = True
            for i in range(search(greedy, cell, BLANK)):
                near = greedy.found[i]
                greedy.kinds[near] &= ~LONE
                greedy.premiums[near] += 1
                solved &= greedy.kinds[near] & (BLANK | REVEALED) != BLANK
            targets.openings += 1
            targets.solved += solved
    for cell in range(greedy.size):
        if greedy.kinds[cell] & LONE:
            targets.lone += 1
            targets.solved += greedy.kinds[cell] & REVEALED != 0
            for i in range(9):
                greedy.premiums[cell + greedy.steps[i]] += 1
            if not greedy.stamps[cell]:
                search(greedy, cell, LONE)
                targets.islands += 1
    return targets


cdef inline uint8_t leaf(const Greedy* greedy, Py_ssize_t cell) noexcept nogil:
    return max(greedy.premiums[cell] + 1, 0) if greedy.kinds[cell] & SAFE else 0


cdef inline void add(Greedy* greedy, Py_ssize_t cell, int step) noexcept nogil:
    """Changes a premium, and the tree as far up as that matters."""
    cdef Py_ssize_t node = greedy.leaves + cell
    greedy.premiums[cell] += step
    cdef uint8_t best = leaf(greedy, cell)
    while node and greedy.tree[node] != best:
        greedy.tree[node] = best
        best = max(best, greedy.tree[node ^ 1])
        node >>= 1


cdef inline void add_around(Greedy* greedy, Py_ssize_t cell, int step) noexcept nogil:
    cdef int i
    for i in range(9):
        add(greedy, cell + greedy.steps[i], step)


cdef inline Py_ssize_t best_cell(const Greedy* greedy) noexcept nogil:
    cdef Py_ssize_t node = 1
    while node < greedy.leaves:
        node = 2 * node + (greedy.tree[2 * node] != greedy.tree[node])
    return node - greedy.leaves


cdef void open_cell(Greedy* greedy, Py_ssize_t cell) noexcept nogil:
    cdef Py_ssize_t near, i
    if greedy.kinds[cell] & BLANK:
        for i in range(search(greedy, cell, BLANK)):
            near = greedy.found[i]
            # Each loses a target, and one that was hidden gains as much by being open.
            if greedy.kinds[near] & DONE:
                add(greedy, near, -1)
            greedy.kinds[near] |= DONE
        return
    greedy.kinds[cell] |= DONE
    add(greedy, cell, 1)
    if greedy.kinds[cell] & LONE:
        add_around(greedy, cell, -1)


cdef void click_and_chord(Greedy* greedy, Py_ssize_t cell) noexcept nogil:
    cdef Py_ssize_t near, i
    greedy.clicks += 1 if greedy.kinds[cell] & DONE else 2
    for i in range(9):
        near = cell + greedy.steps[i]
        if greedy.kinds[near] & DONE:
            continue
        if greedy.kinds[near] & SAFE:
            open_cell(greedy, near)
        elif greedy.kinds[near] & MINE:
            greedy.clicks += 1
            greedy.kinds[near] |= DONE
            add_around(greedy, near, 1)


cdef void play(Greedy* greedy) noexcept nogil:
    cdef Py_ssize_t cell, node
    for cell in range(greedy.size):
        greedy.tree[greedy.leaves + cell] = leaf(greedy, cell)
    for node in range(greedy.leaves - 1, 0, -1):
        greedy.tree[node] = max(greedy.tree[2 * node], greedy.tree[2 * node + 1])
    for cell in range(greedy.size):
        while greedy.tree[1]:
            click_and_chord(greedy, best_cell(greedy))
        if greedy.kinds[cell] & (BLANK | LONE) and not greedy.kinds[cell] & DONE:
            greedy.clicks += 1
            open_cell(greedy, cell)


def measure(bytes cells not None, Py_ssize_t rows, Py_ssize_t cols, /):
    if rows < 1 or cols < 1 or rows > len(cells) // cols:
        raise ValueError("the shape does not fit the buffer")
    if rows + 2 > UINT32_MAX // (cols + 2):  # An index must fit 32 bits.
        raise MemoryError("the board is too large to measure")
    cdef const uint8_t* letters = cells
    cdef Greedy greedy
    cdef Targets targets
    greedy.size, greedy.leaves, greedy.stamp, greedy.clicks = (rows + 2) * (cols + 2), 1, 0, 0
    while greedy.leaves < greedy.size:
        greedy.leaves *= 2
    greedy.kinds = <uint8_t*>calloc(greedy.size, 1)
    greedy.premiums = <int8_t*>calloc(greedy.size, 1)
    greedy.tree = <uint8_t*>calloc(greedy.leaves, 2)
    greedy.stamps = <uint32_t*>calloc(greedy.size, sizeof(uint32_t))
    greedy.found = <uint32_t*>calloc(greedy.size, sizeof(uint32_t))
    try:
        if not (
            greedy.kinds and greedy.premiums and greedy.tree and greedy.stamps and greedy.found
        ):
            raise MemoryError("no memory to measure the board")
        with nogil:
            lay_out(&greedy, letters, rows, cols)
            targets = count_targets(&greedy)
            play(&greedy)
    finally:
        free(greedy.kinds)
        free(greedy.premiums)
        free(greedy.tree)
        free(greedy.stamps)
        free(greedy.found)
    total = targets.openings + targets.lone
    return total, targets.openings, targets.islands, greedy.clicks, targets.solved
