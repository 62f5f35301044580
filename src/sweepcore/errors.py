"""The exceptions, and the messages that both twins and the layers above them share."""

import reprlib

__all__ = ["BoardError"]


class InputError(ValueError):
    """A ValueError that is raised on purpose, with a message for the user."""


class OffBoardError(IndexError):
    """A cell that the user named is off the board."""


class MissingError(ImportError):
    """An extra or the compiled extension is not installed."""


class BoardError(InputError):
    """A malformed board, file or position. The message names the cause and the place."""

    __module__ = "sweepcore"


class TooHardError(RuntimeError):
    """An exact answer would pass the solver's limit of work, memory or cells.

    Past the first two, `solver.best_move` still gives a move, by estimate.
    """

    __module__ = "sweepcore.solver"


# What a front end shows as a message. Any other error is a bug, and keeps its traceback.
REFUSALS = InputError, OffBoardError, MissingError, TooHardError


def brief(value: object) -> str:
    """A user's value as one short printable line, whatever its size or its `__repr__`."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"<a {value.bit_length()}-bit integer>"
    try:
        text = reprlib.repr(value)
    except Exception:
        text = f"<{type(value).__name__}>"
    return printable(text)


def printable(text: str) -> str:
    """`text` with its control characters escaped, so that a terminal shows them as text."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def missing_extra(what: str, extra: str) -> MissingError:
    return MissingError(
        f'{what} needs the {extra} extra: run pip install ".[{extra}]" in a clone of sweepcore,'
        f' or pip install "sweepcore[{extra}] @ git+URL" with its git URL'
    )


def not_a_board(board: object, expected: str = "a list of lists of letters") -> TypeError:
    return TypeError(f"the board must be {expected}, not {type(board).__name__}")


def no_rows() -> BoardError:
    return BoardError("row 0, col 0: the board has no rows; it needs at least one cell")


def empty_row(row: int) -> BoardError:
    return BoardError(f"row {row}, col 0: the row is empty; it needs at least one cell")


def ragged_row(row: int, length: int, cols: int) -> BoardError:
    return BoardError(
        f"row {row}, col {min(length, cols)}: the row has length {length} but row 0 has length"
        f" {cols}; make every row the same length"
    )


def shared_row(row: int, first: int) -> BoardError:
    return BoardError(
        f"row {row}, col 0: this row is the same list as row {first}; give each row its own"
        " list, as in [['E'] * cols for _ in range(rows)]"
    )


def frozen_row(row: int, value: object) -> TypeError:
    return TypeError(
        f"row {row}, col 0: a row of type {type(value).__name__} cannot be changed in place;"
        " make each row a list of letters"
    )


def bad_letter(row: int, col: int, value: object) -> BoardError:
    return BoardError(
        f"row {row}, col {col}: {brief(value)} is not a cell letter; use one of E M B X F W 1-8"
    )


def changed_meanwhile(row: int) -> BoardError:
    return BoardError(f"row {row}, col 0: the board changed shape during the click")


def bad_click(click: object) -> TypeError:
    return TypeError(f"a cell must be two integers, (row, col), not {brief(click)}")


def off_board(row: int, col: int, rows: int, cols: int) -> OffBoardError:
    return OffBoardError(
        f"row {brief(row)}, col {brief(col)}: off the board; rows run from 0 to {rows - 1}"
        f" and cols from 0 to {cols - 1}"
    )


def bad_code(row: int, col: int, value: object) -> BoardError:
    return BoardError(
        f"row {row}, col {col}: {brief(value)} is not a view code that the solver takes; use 0 to"
        " 8, HIDDEN, DETONATED or FLAG (it knows mines of weight 1 only)"
    )


def contradiction(row: int, col: int) -> BoardError:
    return BoardError(f"row {row}, col {col}: no layout fits this number and those around it")


def place_in(error: BoardError) -> tuple[int, int] | None:
    """The cell that a message such as `contradiction`'s begins with."""
    match str(error).replace(",", "").replace(":", "").split():
        case ["row", row, "col", col, *_]:
            return int(row), int(col)
    return None


def wrong_total(mines: int, fewest: int, most: int) -> BoardError:
    if fewest <= mines <= most:
        return BoardError(f"no layout that fits the numbers has a total of exactly {mines}")
    bound = f"needs at least {fewest}" if mines < fewest else f"has room for at most {most}"
    return BoardError(f"a total of {brief(mines)} is impossible: the position {bound}")


def too_hard() -> TooHardError:
    return TooHardError(
        "exact probabilities for this position would pass the solver's work limit;"
        " best_move still answers"
    )
