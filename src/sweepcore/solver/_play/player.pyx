"""Plays whole games without the GIL: for `simulate`, and to find layouts that need no guess.

The solver's worksheet learns of the board only through `show`, which passes on the numbers that a
click revealed.
"""

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport uint8_t, uint64_t

from sweepcore._compiled.api cimport (
    Grid, LANES, PLAYING, SPARE_BLOCK, Span, Spare, Trail, WON, child_seed, lowest_bit, number_of,
    play_begin, play_click, play_lay, trail_free, trail_init,
)
from sweepcore.solver._choose.guess cimport next_move
from sweepcore.solver._choose.strategy cimport STRONG, Strategy
from sweepcore.solver._count.budget cimport DONE, WORK_LIMIT, out_of_memory, spend
from sweepcore.solver._count.odds cimport Odds, find_odds, mark_certain
from sweepcore.solver._count.sheet cimport (
    SAFE, Worksheet, apply_number, cell_at, col_of, row_of, settle, sheet_clear, sheet_free,
    sheet_init, uncover,
)
from sweepcore.solver._count.survey cimport survey
from sweepcore.solver._play.book cimport BOOK_CELLS, book_move


cdef enum:
    STEPS_A_MARK = 12  # The work of marking one cell and applying the numbers round it.


cdef int player_init(
    Player* player, int rows, int cols, int mines, Spare spare, int row, int col
) except -1:
    player.play.grid = Grid(NULL, rows, cols, rows * cols + LANES)
    player.play.mines, player.play.spare = mines, spare
    player.layout = NULL
    sheet_init(&player.sheet, rows, cols)
    player.first = cell_at(&player.sheet, row, col)
    player.play.grid.cells = <uint8_t*>PyMem_RawCalloc(player.play.grid.size, 1)
    return out_of_memory() if not player.play.grid.cells else 0


cdef void player_free(Player* player) noexcept:
    PyMem_RawFree(player.play.grid.cells)
    sheet_free(&player.sheet)


def play_games(
    int rows, int cols, int mines, Spare spare, int row, int col, bytes seeds not None,
    bytes layouts not None, Strategy strategy, /,
):
    """A byte for each deal (a 64-bit seed): 1 if the strategy wins it from (row, col), else 0.

    `layouts` is empty, or has the letters of each deal in turn.
    """
    cdef const uint8_t* letters = <const uint8_t*>layouts if layouts else NULL
    cdef Player player
    cdef const uint64_t* seed = <const uint64_t*><const char*>seeds
    cdef Py_ssize_t games = len(seeds) // 8, game
    results = bytearray(games)
    cdef uint8_t* won = results
    try:
        player_init(&player, rows, cols, mines, spare, row, col)
        with nogil:
            for game in range(games):
                player.layout = letters + game * rows * cols if letters else NULL
                won[game] = play_game(&player, seed[game], strategy)
        return bytes(results)
    finally:
        player_free(&player)


def first_without_guess(int rows, int cols, int mines, int row, int col, uint64_t seed, /):
    """The first child of `seed` whose opening needs no guess, or None if the work runs out.

    Whether a layout needs a guess is a fact about the layout. A candidate that is too hard to
    decide ends the search, so no change to the solver can change the answer.
    """
    cdef Player player
    cdef uint64_t number = 0
    cdef int cleared = 0
    try:
        player_init(&player, rows, cols, mines, SPARE_BLOCK, row, col)
        player.sheet.budget.limit = WORK_LIMIT
        with nogil:
            while not cleared and spend(&player.sheet.budget, 100 + rows * cols, 0):
                cleared = clear_without_guess(&player, child_seed(seed, number))
                number += 1
        return child_seed(seed, number - 1) if player.play.status == WON else None
    finally:
        player_free(&player)


cdef int play_game(Player* player, uint64_t seed, Strategy strategy) except -1 nogil:
    cdef Worksheet* sheet = &player.sheet
    cdef Odds odds
    cdef int guess
    cdef Py_ssize_t to_open
    begin(player, seed)
    while click_safe_cells(player):
        sheet.budget.limit = sheet.budget.work + WORK_LIMIT
        if find_odds(sheet, &odds) == DONE:
            if strategy == STRONG and sheet.marked <= BOOK_CELLS:
                guess = book_move(sheet, &odds)
            else:
                guess = next_move(sheet, &odds, strategy, NULL)
        else:
            to_open = player.play.to_open
            survey(sheet, &guess)
            if not click_safe_cells(player) or player.play.to_open < to_open:
                continue
        if guess:
            click(player, guess)
    return player.play.status == WON


cdef int clear_without_guess(Player* player, uint64_t seed) except -1 nogil:
    """False if the layout needs a guess; true if it is won, or too hard to tell."""
    cdef Odds odds
    begin(player, seed)
    while click_safe_cells(player):
        if find_odds(&player.sheet, &odds) != DONE:
            return True
        if not mark_certain(&player.sheet, &odds):
            return False
    return True


cdef int begin(Player* player, uint64_t seed) except -1 nogil:
    play_begin(&player.play, seed)
    if player.layout:
        play_lay(&player.play, player.layout)
    sheet_clear(&player.sheet, <int>player.play.mines)
    player.clicked = 0
    return click(player, player.first)


cdef int click_safe_cells(Player* player) except -1 nogil:
    """Clicks until no cell is trivially safe. False if the game is over."""
    cdef Worksheet* sheet = &player.sheet
    cdef int cell, before = player.clicked
    while player.play.status == PLAYING:
        settle(sheet)
        if player.clicked == sheet.marked:
            break
        cell = sheet.journal[player.clicked]
        player.clicked += 1
        if sheet.cells[cell].state == SAFE:
            click(player, cell)
    sheet.budget.work += STEPS_A_MARK * (sheet.marked - before)
    return player.play.status == PLAYING


cdef int click(Player* player, int cell) except -1 nogil:
    cdef Worksheet* sheet = &player.sheet
    cdef Trail trail
    cdef Py_ssize_t i
    trail_init(&trail)
    if play_click(&player.play, row_of(sheet, cell), col_of(sheet, cell), &trail) < 0:
        out_of_memory()
    if player.play.status == PLAYING:
        for i in range(trail.count):
            show(sheet, player.play.grid.cells, trail.spans[i])
    trail_free(&trail)
    return 0


cdef inline void show(Worksheet* sheet, const uint8_t* letters, Span span) noexcept nogil:
    cdef int start = <int>span.start, i
    cdef int first = cell_at(sheet, start // sheet.cols, start % sheet.cols)
    while span.mask:
        i = lowest_bit(span.mask)
        span.mask &= span.mask - 1
        uncover(sheet, first + i, number_of(letters[start + i]))
        apply_number(sheet, first + i)
