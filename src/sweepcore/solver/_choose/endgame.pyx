"""The guess that wins most often, found exactly when few layouts are left.

The layouts are listed, and a search finds the click that wins the most of them: each click
splits those that it survives by the number that it shows. A safe click that splits them is free,
so it is always taken first. A click that never splits them teaches nothing and is never tried.

That is exponential, so it has a budget of its own. Past it, a narrow search still plays out every
layout after every first guess, but tries only the two safest cells at each later guess. It seldom
chooses worse. Past the narrow search's budget too, the lookahead decides.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from sweepcore._compiled.api cimport count_bits, lowest_bit, mix
from sweepcore.solver._choose.choice cimport Choice, EXACT, NARROW, on_ground
from sweepcore.solver._choose.strategy cimport Effort
from sweepcore.solver._count.budget cimport release, take
from sweepcore.solver._count.odds cimport Odds
from sweepcore.solver._count.parts cimport Box, box_at
from sweepcore.solver._count.sheet cimport (
    MINE, SAFE, UNKNOWN, Worksheet, end_of, mark, rewind, settle, touches,
)


cdef enum:
    MAX_CELLS = 64         # The most cells in a search, so that a layout fits one word.
    DETONATES = 9          # What a click on a mine shows, in place of a number.
    EXACT_LAYOUTS = 2000   # With more layouts than this, the exact search seldom ends.
    NARROW_WIDTH = 2       # How many cells the narrow search tries at each later guess.
    STEPS_A_LAYOUT = 2000  # The narrow search's budget for a layout, several times its usual need.


cdef struct Memory:  # The result of searching one set of layouts.
    uint64_t key  # The sum of the layouts' keys.
    int wins      # How many of the layouts the best play wins.
    bint exact    # False if `wins` is only an upper bound.


cdef struct Endgame:
    int cell_count
    int cells[MAX_CELLS]            # The unknown cells, and the safe cells that touch any of them.
    uint64_t neighbours[MAX_CELLS]  # Bit j of entry i is set if cells[j] touches cells[i].
    Box* boxes[MAX_CELLS]           # Each cell's box. Its memory is gone, so only compare these.
    uint64_t flagged                # Bit i is set if cells[i] has a flag.
    int layout_count
    uint64_t* layouts               # Bit i of a layout is set if cells[i] is a mine.
    uint64_t* keys                  # A hash of each layout.
    uint8_t* shows                  # What a click shows, at [cell * layout_count + layout].
    Memory* memories                # A hash table, in which a new entry replaces an old one.
    size_t memory_mask              # The size of `memories`, less one.
    uint16_t* room                  # Indexes of layouts: all of them, then a list for each depth.
    int width                       # How many cells to try at each guess after the first.
    int64_t steps_left              # The search's budget. Below 0, it has given up.


cdef struct Sorting:  # Some layouts, sorted by what one cell shows.
    int groups                 # How many different numbers the cell shows.
    int starts[DETONATES + 2]  # The layouts that show n run from starts[n] to starts[n + 1].


cdef int endgame_guess(
    Worksheet* sheet, const Odds* odds, const Effort* effort, Choice* choice
) except -1 nogil:
    """The best guess, or 0 if the search is too large. No cell may be safe. It invalidates `odds`.

    `choice` may be NULL. It gets the chance to win only if the exact search ends.
    """
    cdef Endgame game
    cdef int guess = 0, won = 0
    if not set_up(sheet, odds, effort, effort.layouts, &game):
        return 0
    if game.layout_count <= EXACT_LAYOUTS:
        won = search(&game, MAX_CELLS, effort.steps, &guess)
    if won and choice:
        choice.win_chance = won / <double>game.layout_count
    if won:
        return on_ground(choice, EXACT, game.cells[guess])
    if search(&game, NARROW_WIDTH, STEPS_A_LAYOUT * effort.layouts, &guess):
        return on_ground(choice, NARROW, game.cells[guess])
    return 0


cdef double exact_win_chance(
    Worksheet* sheet, const Odds* odds, const Effort* effort
) except -2 nogil:
    """The chance to win with best play, or -1 if the search is too large. It invalidates `odds`.

    The worksheet must be settled, with an unknown cell. Any of its cells may be safe.
    """
    cdef Endgame game
    if not set_up(sheet, odds, effort, min(effort.layouts, EXACT_LAYOUTS), &game):
        return -1
    cdef int won = search(&game, MAX_CELLS, effort.steps, NULL)
    return won / <double>game.layout_count if won else -1


cdef int set_up(
    Worksheet* sheet, const Odds* odds, const Effort* effort, int most, Endgame* game
) except -1 nogil:
    """Lists the cells and up to `most` layouts. False if either are too many."""
    if sheet.density:  # The search counts layouts, which are equally likely only with a total.
        return False
    if sheet.unknown > MAX_CELLS or odds.layouts.power or odds.layouts.digit > most:
        return False
    if not list_cells(sheet, odds, game):
        return False
    release(&sheet.budget)
    game.layouts = <uint64_t*>take(&sheet.budget, most * sizeof(uint64_t))
    game.layout_count, game.steps_left = 0, STEPS_A_LAYOUT * most
    list_layouts(sheet, game, 0, 0)
    if game.steps_left < 0:
        return False
    fill_tables(sheet, game, effort.memories if game.layout_count <= EXACT_LAYOUTS else 2)
    return True


cdef int fill_tables(Worksheet* sheet, Endgame* game, int memories) except -1 nogil:
    cdef int count = game.layout_count, layout, i
    game.memory_mask = 15
    while game.memory_mask < memories * <size_t>count:
        game.memory_mask = 2 * game.memory_mask + 1
    game.memories = <Memory*>take(&sheet.budget, (game.memory_mask + 1) * sizeof(Memory))
    game.keys = <uint64_t*>take(&sheet.budget, count * sizeof(uint64_t))
    game.shows = <uint8_t*>take(&sheet.budget, count * game.cell_count)
    game.room = <uint16_t*>take(&sheet.budget, count * (MAX_CELLS + 2) * sizeof(uint16_t))
    for layout in range(count):
        game.room[layout] = layout
        game.keys[layout] = mix(~game.layouts[layout])
        for i in range(game.cell_count):
            game.shows[i * count + layout] = (
                DETONATES if game.layouts[layout] >> i & 1
                else count_bits(game.layouts[layout] & game.neighbours[i])
            )
    return 0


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


cdef bint list_cells(Worksheet* sheet, const Odds* odds, Endgame* game) noexcept nogil:
    """Lists the search's cells, or returns False if they are too many.

    The frontier comes first, so that the numbers rule out a wrong layout early.
    """
    cdef int cell, i, j
    game.cell_count = odds.frontier.cell_count
    for i in range(game.cell_count):
        game.cells[i] = odds.frontier.boxes[i].cell
    for cell in range(end_of(sheet)):
        if (
            (sheet.cells[cell].state == UNKNOWN and not box_at(sheet, &odds.frontier, cell))
            or (sheet.cells[cell].state == SAFE and sheet.cells[cell].unknown)
        ):
            if game.cell_count == MAX_CELLS:
                return False
            game.cells[game.cell_count] = cell
            game.cell_count += 1
    game.flagged = 0
    for i in range(game.cell_count):
        game.flagged |= <uint64_t>sheet.cells[game.cells[i]].flagged << i
        game.boxes[i] = box_at(sheet, &odds.frontier, game.cells[i])
        game.neighbours[i] = 0
        for j in range(game.cell_count):
            if i != j and touches(sheet, game.cells[i], game.cells[j]):
                game.neighbours[i] |= 1ULL << j
    return True


cdef void list_layouts(Worksheet* sheet, Endgame* game, int i, uint64_t mines) noexcept nogil:
    """Tries the cells from `i` on both ways. It recurses at most MAX_CELLS deep."""
    game.steps_left -= 32
    if game.steps_left < 0 or not 0 <= sheet.mines_left <= sheet.unknown:
        return
    while i < game.cell_count and sheet.cells[game.cells[i]].state != UNKNOWN:
        mines |= <uint64_t>(sheet.cells[game.cells[i]].state == MINE) << i
        i += 1
    if sheet.mines_left == 0 and i == game.cell_count:
        game.layouts[game.layout_count] = mines
        game.layout_count += 1
        return
    cdef int marked = sheet.marked, state
    for state in range(SAFE, MINE + 1):
        mark(sheet, game.cells[i], state)
        if settle(sheet):
            list_layouts(sheet, game, i, mines)
        rewind(sheet, marked)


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
