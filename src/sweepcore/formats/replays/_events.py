"""Mouse events, packed so that Python and Cython read them alike."""

import struct
from enum import IntEnum

# An event is its millisecond, its action, and its x and y in pixels from the board's top left.
EVENT = struct.Struct("4q")


class Action(IntEnum):
    """Up to 12 these are the codes of .evf, and up to 7 those of .rmv. events.pxd has them too."""

    MOVE = 1
    LEFT_DOWN = 2
    LEFT_UP = 3
    RIGHT_DOWN = 4
    RIGHT_UP = 5
    MIDDLE_DOWN = 6
    MIDDLE_UP = 7
    EARLY_FLAG = 8  # A flag that stood before the start, with no record of its press.
    BOTH_DOWN = 9  # A press of the left or the right button, whichever was not yet held.
    LEFT_TOGGLE = 10  # A toggle is a press or a release; the file does not say which.
    RIGHT_TOGGLE = 11
    MIDDLE_TOGGLE = 12
    SHIFT_LEFT_DOWN = 13  # A left press with Shift held, whose release is a chord.
    LEFT_UP_OPENING = 14  # A left release that, the file says, opened the cell under it.
    QUESTION_MARKS_TOGGLE = 15  # The player switched question marks on or off.
