# What the Cython of other packages may use.

from sweepcore._compiled.deal cimport SPARE_BLOCK, Spare, child_seed, deal, draw_below, mix
from sweepcore._compiled.events cimport (
    BOTH_DOWN, EARLY_FLAG, LEFT_DOWN, LEFT_TOGGLE, LEFT_UP, LEFT_UP_OPENING, MIDDLE_DOWN,
    MIDDLE_TOGGLE, MIDDLE_UP, MOVE, MouseEvent, QUESTION_MARKS_TOGGLE, RIGHT_DOWN, RIGHT_TOGGLE,
    RIGHT_UP, SHIFT_LEFT_DOWN,
)
from sweepcore._compiled.flood cimport click
from sweepcore._compiled.grid cimport Block, E, F, Grid, LANES, M, W, X, area, block_of, is_mine
from sweepcore._compiled.play cimport (
    LOST, PLAYING, Phase, Play, UNDEALT, WON, play_begin, play_click, play_lay,
)
from sweepcore._compiled.simd cimport (
    count_bits, lowest_bit, vec, vec_and, vec_bits, vec_equal, vec_load, vec_mines, vec_of,
    vec_store,
)
from sweepcore._compiled.trail cimport Span, Trail, trail_free, trail_init
from sweepcore._compiled.view cimport DETONATED, FLAG, HIDDEN, number_of, write_view
