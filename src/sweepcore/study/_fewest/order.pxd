"""The order of the sweep. Its work grows exponentially with what is in play at once.

Choices that share no mine, lone number or side are in different clusters, which only openings
join. So each cluster is swept whole, in the direction that keeps least in play.
"""

from libc.stdint cimport int64_t
from libc.stdlib cimport qsort
from libc.string cimport memcpy, memmove

from sweepcore.study._fewest.plot cimport MINE, Plot, Spot, is_target
from sweepcore.study._fewest.purse cimport Purse, give_up, grown, pay


cdef enum:
    TRIES = 16         # Eight directions, each with a weak and a strong pull.
    STEPS_A_TRY = 512  # The work that one try takes for each choice.
    WINDOW = 32        # A choice is brought forward by fewer turns than this.
    CELL_BITS = 23     # A sort key ends in its cell. A plot has fewer spots than these bits count.


cdef inline int put_in_order(Plot* plot, Purse* purse, int* order) except -1 nogil:
    """Lists the choices, gives each its turn, and returns how many there are."""
    cdef int64_t* keys = NULL
    cdef int done = 0, count, cell, direction
    cdef double least, effort
    for cell in range(plot.size):
        if not plot.spots[cell].is_choice or plot.spots[cell].is_met:
            continue
        count, least = _gather(plot, cell), 0
        if TRIES * STEPS_A_TRY * <int64_t>count > purse.limit - purse.work:
            give_up()
        keys = <int64_t*>grown(purse, keys, count * sizeof(int64_t))
        for direction in range(TRIES):
            pay(purse, STEPS_A_TRY * <int64_t>count)
            _sort(plot, count, direction, keys)
            effort = _improve(plot, count, 24 if direction & 8 else 8)
            if not direction or effort < least:
                least = effort
                memcpy(order + done, plot.queue, count * sizeof(int))
        done += count
    _note_turns(plot, order, done)
    return done


cdef inline bint _is_shared(const Spot* spot) noexcept nogil:
    """Whether the choices round this cell bear on each other through it."""
    return spot.kind == MINE or is_target(spot)


cdef inline int _gather(Plot* plot, int first) noexcept nogil:
    """Puts a choice's cluster in the queue, and returns its size."""
    cdef int count = 1, done = 0, i, j, near, far
    plot.queue[0], plot.spots[first].is_met = first, True
    while done < count:
        for i in range(9):
            near = plot.queue[done] + plot.block[i]
            for j in range(9):
                far = near + plot.block[j]
                if plot.spots[far].is_choice and not plot.spots[far].is_met and (
                    far == near or _is_shared(&plot.spots[near])
                ):
                    plot.queue[count], plot.spots[far].is_met = far, True
                    count += 1
        done += 1
    return count


cdef inline int _compare(const void* a, const void* b) noexcept nogil:
    cdef int64_t first = (<const int64_t*>a)[0], second = (<const int64_t*>b)[0]
    return (first > second) - (first < second)


cdef inline void _sort(Plot* plot, int count, int direction, int64_t* keys) noexcept nogil:
    """Sorts the queue by cols or by rows, from one of the four corners."""
    cdef int rows = plot.size // plot.stride, i
    cdef int64_t row, col, place
    for i in range(count):
        row, col = plot.queue[i] // plot.stride, plot.queue[i] % plot.stride
        if direction & 1:
            row = rows - 1 - row
        if direction & 2:
            col = plot.stride - 1 - col
        place = row * plot.stride + col if direction & 4 else col * rows + row
        keys[i] = place << CELL_BITS | plot.queue[i]
    qsort(keys, count, sizeof(int64_t), _compare)
    for i in range(count):
        plot.queue[i] = <int>(keys[i] & ((1 << CELL_BITS) - 1))


cdef inline void _note_turns(Plot* plot, const int* order, int count) noexcept nogil:
    cdef int turn, i
    for turn in range(count):
        plot.spots[order[turn]].turn = turn
        for i in range(9):
            plot.spots[order[turn] + plot.block[i]].last = turn
        for i in range(2):  # Spot 0 is outside, and stands for no opening.
            plot.spots[plot.spots[order[turn]].openings[i]].last = turn


cdef inline int _growth(const Plot* plot, int cell) noexcept nogil:
    """How many more things are in play after this choice's turn, if it comes next."""
    cdef const Spot* spot
    cdef int growth = 0, i
    for i in range(9):
        spot = &plot.spots[cell + plot.block[i]]
        growth += (spot.waiting > 1) - spot.is_in_play if spot.waiting else 0
    return growth


cdef inline double _improve(Plot* plot, int count, int pull) noexcept nogil:
    """Brings forward the choices that end more than they begin, and guesses the sweep's work.

    One thing fewer in play is worth `pull` turns of the order as it was.
    """
    cdef int* queue = plot.queue
    cdef int turn, i, best, cell, score, least, _
    cdef double effort = 0, states = 1
    cdef Spot* spot
    for turn in range(count):
        for i in range(9):
            spot = &plot.spots[queue[turn] + plot.block[i]]
            if _is_shared(spot) or spot.is_choice:
                spot.waiting += 1
    for turn in range(count):
        best, least = turn, 1 << 30
        for i in range(turn, min(turn + WINDOW, count)):
            score = pull * _growth(plot, queue[i]) + i
            if score < least:
                best, least = i, score
        cell, score = queue[best], _growth(plot, queue[best])
        memmove(queue + turn + 1, queue + turn, (best - turn) * sizeof(int))
        queue[turn] = cell
        for i in range(9):
            spot = &plot.spots[cell + plot.block[i]]
            spot.waiting -= spot.waiting > 0
            spot.is_in_play = spot.waiting > 0
        for _ in range(score):
            states *= 1.6
        for _ in range(-score):
            states /= 1.6
        effort += states
    return effort
