"""A replay's mouse events. Its twin is formats/replays/_events.py, which says what each means."""

from libc.stdint cimport int64_t


cdef enum:
    MOVE = 1
    LEFT_DOWN = 2
    LEFT_UP = 3
    RIGHT_DOWN = 4
    RIGHT_UP = 5
    MIDDLE_DOWN = 6
    MIDDLE_UP = 7
    EARLY_FLAG = 8
    BOTH_DOWN = 9
    LEFT_TOGGLE = 10
    RIGHT_TOGGLE = 11
    MIDDLE_TOGGLE = 12
    SHIFT_LEFT_DOWN = 13
    LEFT_UP_OPENING = 14
    QUESTION_MARKS_TOGGLE = 15


cdef struct MouseEvent:
    int64_t milliseconds
    int64_t action
    int64_t x  # In pixels from the board's left edge.
    int64_t y  # In pixels from the board's top edge.
