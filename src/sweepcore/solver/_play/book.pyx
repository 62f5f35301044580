"""Remembers the guesses of "strong" in the first positions of a game, which many games share.

A guess depends on nothing but the position, so the book saves time and never changes a move.
"""

from sweepcore.solver._choose.guess cimport next_move
from sweepcore.solver._choose.strategy cimport STRONG
from sweepcore.solver._count.odds cimport Odds, mark_certain
from sweepcore.solver._count.sheet cimport Worksheet


cdef int MAX_GUESSES = 20_000  # The book starts afresh when it has this many, in about 7 MB.
cdef dict guesses = {}


cdef int book_move(Worksheet* sheet, Odds* odds) except -1 nogil:
    """As `next_move`, for a game with no flags, whose journal has up to BOOK_CELLS cells.

    The journal must hold every known cell. If this finds any cell certain, it returns 0.
    """
    cdef int marked = sheet.marked, guess, i
    mark_certain(sheet, odds)
    if sheet.marked > marked:
        return 0
    cdef int position[3 * (BOOK_CELLS + 1)]
    position[0], position[1], position[2] = sheet.rows, sheet.cols, sheet.mines_left
    for i in range(marked):
        position[3 * i + 3] = sheet.journal[i]
        position[3 * i + 4] = sheet.cells[sheet.journal[i]].state
        position[3 * i + 5] = sheet.cells[sheet.journal[i]].need
    with gil:
        key = (<char*>position)[:3 * (marked + 1) * sizeof(int)]
        guess = guesses.get(key, 0)
        if not guess:
            with nogil:
                guess = next_move(sheet, odds, STRONG, NULL)
            if len(guesses) >= MAX_GUESSES:
                guesses.clear()
            guesses[key] = guess
    return guess
