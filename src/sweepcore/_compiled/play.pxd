"""A whole game without the GIL: deal, click, won or lost. Its twin is Game."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from sweepcore._compiled.deal cimport Spare, deal
from sweepcore._compiled.flood cimport click
from sweepcore._compiled.grid cimport E, Grid, X
from sweepcore._compiled.trail cimport Trail


cdef enum Phase:
    UNDEALT
    PLAYING
    WON
    LOST


cdef struct Play:
    Grid grid           # The board, which is all E until the deal.
    Py_ssize_t mines
    Spare spare         # What the start rule keeps free of mines.
    Phase status
    uint64_t seed       # The seed of the deal.
    Py_ssize_t to_open  # How many empty cells are still hidden.


cdef inline void play_begin(Play* play, uint64_t seed) noexcept nogil:
    memset(play.grid.cells, E, play.grid.rows * play.grid.cols)
    play.status = UNDEALT
    play.seed = seed
    play.to_open = play.grid.rows * play.grid.cols - play.mines


cdef inline void play_lay(Play* play, const uint8_t* layout) noexcept nogil:
    """Takes these letters, each E or M, in place of the deal. They hold `play.mines` mines."""
    memcpy(play.grid.cells, layout, play.grid.rows * play.grid.cols)
    play.status = PLAYING


cdef inline Py_ssize_t play_click(
    Play* play, Py_ssize_t row, Py_ssize_t col, Trail* trail
) noexcept nogil:
    """As flood.click, on a game that is not over. The first click deals; the mines must fit."""
    cdef Py_ssize_t cell = row * play.grid.cols + col
    if play.status == UNDEALT:
        deal(&play.grid, play.mines, play.seed, cell, play.spare)
        play.status = PLAYING
    cdef Py_ssize_t changed = click(&play.grid, row, col, trail)
    if play.grid.cells[cell] == X:
        play.status = LOST
    elif changed > 0:
        play.to_open -= changed
        if play.to_open == 0:
            play.status = WON
    return changed
