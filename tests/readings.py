"""What the tests of screenshots share."""

from screenshots import MARGIN, ROWS, saved

from sweepcore import Position, vision

CELL = 24


def position(rows=ROWS, **facts):
    codes = {"H": -1, "?": -1, "*": -2, "F": -3}
    return Position([[codes.get(one) or int(one) for one in row] for row in rows], **facts)


def read(image):
    return vision.read(saved(image, compress_level=1))


def pixels(*cells):
    """Places on the board, given in cells, as pixels of the picture."""
    return [round((at + MARGIN) * CELL) for at in cells]


def changed(row, col, letter):
    return [
        line[:col] + letter + line[col + 1 :] if at == row else line for at, line in enumerate(ROWS)
    ]
