from libc.stdint cimport uint8_t, uint64_t

from sweepcore._compiled.api cimport Play, Spare
from sweepcore.solver._count.sheet cimport Worksheet


cdef struct Player:
    Play play              # The real game, with its mines.
    Worksheet sheet        # What the solver knows of the game.
    int first              # The cell of the first click.
    int clicked            # How many journal entries have been clicked, if they were safe.
    const uint8_t* layout  # The letters to play in place of the seed's deal, or NULL.


cdef int player_init(
    Player* player, int rows, int cols, int mines, Spare spare, int row, int col
) except -1
cdef void player_free(Player* player) noexcept
cdef int begin(Player* player, uint64_t seed) except -1 nogil
cdef int click_safe_cells(Player* player) except -1 nogil
cdef int click(Player* player, int cell) except -1 nogil
