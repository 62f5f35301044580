"""The guess that wins most often, found exactly when few layouts are left.

The layouts are listed here, and best_play.pyx finds the click that wins the most of them.

That is exponential, so it has a budget of its own. Past it, a narrow search still plays out every
layout after every first guess, but tries only the two safest cells at each later guess. It seldom
chooses worse. Past the narrow search's budget too, the lookahead decides.
"""

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from sweepcore._compiled.api cimport count_bits, mix
from sweepcore.solver._choose.best_play cimport DETONATES, Endgame, MAX_CELLS, Memory, search
from sweepcore.solver._choose.choice cimport Choice, EXACT, NARROW, on_ground
from sweepcore.solver._choose.strategy cimport Effort
from sweepcore.solver._count.budget cimport release, take
from sweepcore.solver._count.odds cimport Odds
from sweepcore.solver._count.parts cimport box_at
from sweepcore.solver._count.sheet cimport (
    MINE, SAFE, UNKNOWN, Worksheet, end_of, mark, rewind, settle, touches,
)


cdef enum:
    EXACT_LAYOUTS = 2000   # With more layouts than this, the exact search seldom ends.
    NARROW_WIDTH = 2       # How many cells the narrow search tries at each later guess.
    STEPS_A_LAYOUT = 2000  # The narrow search's budget for a layout, several times its usual need.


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
