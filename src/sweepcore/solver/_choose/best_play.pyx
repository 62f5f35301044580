"""The most layouts of a list that any play wins, and the click that wins them.

Each click splits the layouts that it survives by the number that it shows. A safe click that
splits them is free, so it is always taken first. A click that never splits them teaches nothing
and is never tried.
"""

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from sweepcore._compiled.api cimport lowest_bit


cdef struct Sorting:  # Some layouts, sorted by what one cell shows.
    int groups                 # How many different numbers the cell shows.
    int starts[DETONATES + 2]  # The layouts that show n run from starts[n] to starts[n + 1].


cdef int search(Endgame* game, int width, int steps, int* guess) noexcept nogil:
    """How many layouts it wins, or 0 if it gives up. `guess` must be NULL if a cell is safe."""
    cdef uint64_t cells = ~0ULL >> (64 - game.cell_count)
    cdef int count = game.layout_count, won
    game.width, game.steps_left = width, steps
    memset(game.memories, 0, (game.memory_mask + 1) * sizeof(Memory))
    if guess:
        won = best_guess(game, game.room, count, cells, 0, game.room + count, 0, guess)
    else:
        won = wins(game, game.room, count, cells, game.room + count, 0)
    return won if game.steps_left >= 0 else 0


cdef inline void split(
    Endgame* game, const uint16_t* layouts, int count, int cell, uint16_t* room, Sorting* result
) noexcept nogil:
    """Sorts the layouts into `room` by what the cell shows."""
    cdef const uint8_t* shows = game.shows + cell * game.layout_count
    cdef int ends[DETONATES + 1]
    cdef int i
    game.steps_left -= 2 * count + 8
    for i in range(DETONATES + 1):
        ends[i] = 0
    for i in range(count):
        ends[shows[layouts[i]]] += 1
    result.groups = result.starts[0] = 0
    for i in range(DETONATES + 1):
        result.groups += i < DETONATES and ends[i] > 0
        result.starts[i + 1] = result.starts[i] + ends[i]
        ends[i] = result.starts[i]
    for i in range(count):
        room[ends[shows[layouts[i]]]] = layouts[i]
        ends[shows[layouts[i]]] += 1


cdef inline bint varies(Endgame* game, const uint16_t* layouts, int count, int cell) noexcept nogil:
    cdef const uint8_t* shows = game.shows + cell * game.layout_count
    cdef int i
    for i in range(1, count):
        if shows[layouts[i]] != shows[layouts[0]]:
            return True
    game.steps_left -= count
    return False


cdef int wins(
    Endgame* game, const uint16_t* layouts, int count, uint64_t cells, uint16_t* room, int to_beat
) noexcept nogil:
    """How many of these layouts the best play wins, clicking among `cells`.

    An answer that does not pass `to_beat` is only an upper bound.
    """
    if count == 1 or game.steps_left < 0:
        return 1
    cdef uint64_t ever = 0, always = ~0ULL, key = 0
    cdef int i
    game.steps_left -= count + 8
    for i in range(count):
        ever |= game.layouts[layouts[i]]
        always &= game.layouts[layouts[i]]
        key += game.keys[layouts[i]]
    cdef Memory* memory = &game.memories[key & game.memory_mask]
    if memory.key == key and (memory.exact or memory.wins <= to_beat):
        return memory.wins

    cdef Sorting groups
    cdef int total = 0
    cells &= ~always
    while cells & ~ever and not total:
        i = lowest_bit(cells & ~ever)
        cells ^= 1ULL << i
        if game.neighbours[i] & ever & ~always and varies(game, layouts, count, i):
            split(game, layouts, count, i, room, &groups)
            total = wins_after(game, &groups, cells, room, to_beat)
    if not total and count == 2:
        total = 1
    elif not total:
        total = best_guess(game, layouts, count, cells, always, room, to_beat, NULL)
    memory[0] = Memory(key, total, total > to_beat)
    return total


cdef inline int wins_after(
    Endgame* game, const Sorting* groups, uint64_t cells, uint16_t* layouts, int to_beat
) noexcept nogil:
    """The wins over all the groups, or an upper bound as soon as they cannot pass `to_beat`."""
    cdef int alive = groups.starts[DETONATES], most = alive, i, size
    for i in range(DETONATES - 1, -1, -1):
        size = groups.starts[i + 1] - groups.starts[i]
        if size and most > to_beat:
            most -= size
            most += wins(
                game, layouts + groups.starts[i], size, cells, layouts + alive, to_beat - most
            )
    return most


cdef inline bint is_toss(
    Endgame* game, const uint16_t* layouts, int count, uint64_t always, int a, int b
) noexcept nogil:
    """Whether just one of two cells is a mine, and no number can ever say which."""
    cdef uint64_t pair = 1ULL << a | 1ULL << b, mined
    cdef int i
    if game.boxes[a] != game.boxes[b]:
        return False
    if (game.neighbours[a] ^ game.neighbours[b]) & ~pair & ~always:
        return False
    game.steps_left -= count
    for i in range(count):
        mined = game.layouts[layouts[i]] & pair
        if mined == 0 or mined == pair:
            return False
    return True


cdef int best_guess(
    Endgame* game, const uint16_t* layouts, int count, uint64_t cells, uint64_t always,
    uint16_t* room, int to_beat, int* best,
) noexcept nogil:
    """As `wins`, where no cell is safe. Unless NULL, `best` gets the cell that wins the most."""
    cdef int rank[MAX_CELLS]  # Higher for a safer cell, and among equals for one with no flag.
    cdef uint64_t untried = cells, mines, halves = 0
    cdef int cell, most = max(to_beat, 0), total, i
    for cell in range(game.cell_count):
        rank[cell] = 2 * count + 1 - <int>(game.flagged >> cell & 1)
    for i in range(count):
        mines = game.layouts[layouts[i]] & cells
        while mines:
            rank[lowest_bit(mines)] -= 2
            mines &= mines - 1
    game.steps_left -= 4 * count + game.cell_count

    # A toss must be made some time, and the sooner the more its number helps.
    for cell in range(game.cell_count):
        if rank[cell] // 2 * 2 == count and not (best and game.flagged):
            mines = halves
            while mines:
                if is_toss(game, layouts, count, always, cell, lowest_bit(mines)):
                    untried = 1ULL << lowest_bit(mines)
                mines &= mines - 1
            halves |= 1ULL << cell
    cdef bint forced = untried != cells

    cdef Sorting groups
    cdef int ties_win = False, tries = MAX_CELLS if best else game.width
    while untried and tries:
        cell, mines = lowest_bit(untried), untried
        while mines:
            if rank[lowest_bit(mines)] > rank[cell]:
                cell = lowest_bit(mines)
            mines &= mines - 1
        untried ^= 1ULL << cell
        if best and most:
            ties_win = (game.flagged >> best[0] & 1) > (game.flagged >> cell & 1)
        if rank[cell] // 2 <= most - ties_win:
            break
        split(game, layouts, count, cell, room, &groups)
        total = 1  # One layout can always be won, by clicking its empty cells.
        if groups.groups > 1 or forced:
            tries -= 1
            total = wins_after(game, &groups, cells ^ 1ULL << cell, room, most - ties_win)
        if total > most - ties_win:
            most = total
            if best:
                best[0] = cell
    return most
