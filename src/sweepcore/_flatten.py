"""From what users hand over (lists, row strings, arrays, buffers) to a checked flat buffer."""

from array import array as typed_array
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sweepcore import _arguments, _backend, errors
from sweepcore.cells import FLAG, LETTERS, check_letters
from sweepcore.errors import BoardError, InputError

_BYTE_FORMATS = {"B", "b", "c", "s", "1s"}
_CODES = bytes(code % 256 for code in range(FLAG, 9))
_KINDS = "nested lists, row strings or a 2-D array (Board.parse reads text)"


def byte_view(buffer: Any) -> memoryview | None:
    """A view of `buffer` if it exports one byte a cell."""
    try:
        view = memoryview(buffer)
    except (TypeError, ValueError):
        return None
    return view if view.format.lstrip("@=<>!") in _BYTE_FORMATS else None


def _check_sides(rows: int, cols: int) -> None:
    if rows == 0:
        raise errors.no_rows()
    if cols == 0:
        raise errors.empty_row(0)


# Boards


def copied(source: Any) -> tuple[memoryview, int, int]:
    """A checked copy of a board: its letters, the rows and the cols."""
    view = byte_view(source)
    if view is not None and view.shape is not None and view.ndim == 2:
        rows, cols = view.shape
        _check_sides(rows, cols)
        cells = memoryview(bytearray(view))
    elif quick := narrowed(source) or _plain_lists(source):
        return quick
    else:
        lines = source.tolist() if hasattr(source, "tolist") else source
        if not isinstance(lines, Sequence) or isinstance(lines, str | bytes | bytearray):
            raise errors.not_a_board(source, _KINDS)
        cells, rows, cols = _joined(list(lines))
    check_letters(cells, cols)
    return cells, rows, cols


def code_points(array: Any) -> Any:
    """A view of a NumPy U1 array as integers."""
    return array.__array__().view(array.dtype.str[0] + "u4")


def narrowed(array: Any) -> tuple[memoryview, int, int] | None:
    """A copy of a 2-D U1 array at a byte a cell. None for anything else, or if a cell is bad."""
    if getattr(getattr(array, "dtype", None), "str", "")[1:] != "U1" or hasattr(array, "mask"):
        return None
    if array.ndim != 2 or not array.size or (points := code_points(array)).max() > 127:
        return None
    cells = memoryview(bytearray(points.astype("u1").data))
    with suppress(BoardError):
        check_letters(cells, points.shape[1])
        return cells, points.shape[0], points.shape[1]
    return None


def _plain_lists(source: Any) -> tuple[memoryview, int, int] | None:
    """A fast copy of well-formed lists. None for anything else: `_joined` names the fault."""
    if type(source) is not list or _backend.BACKEND != "compiled":
        return None
    from sweepcore._compiled import letters_of_lists

    lines = source.copy()
    if set(map(type, lines)) == {list} and len(lengths := set(map(len, lines))) == 1 and lines[0]:
        with suppress(BoardError):
            cols = lengths.pop()
            return memoryview(letters_of_lists(lines, cols)), len(lines), cols
    return None


def _joined(lines: list[Any]) -> tuple[memoryview, int, int]:
    cells = bytearray()
    cols = 0
    for row, line in enumerate(lines):
        letters = _row_letters(row, line)
        cols = cols or len(letters)
        if not letters:
            raise errors.empty_row(row)
        if len(letters) != cols:
            raise errors.ragged_row(row, len(letters), cols)
        cells += letters
    _check_sides(len(lines), cols)
    return memoryview(cells), len(lines), cols


def _row_letters(row: int, line: Any) -> bytes:
    if isinstance(line, bytes | bytearray):
        return bytes(line)
    if isinstance(line, str) and str.isascii(line):
        return str.encode(line)
    values = line.tolist() if hasattr(line, "tolist") else line
    if not isinstance(values, Sequence):
        raise TypeError(f"row {row}: a row must be a list or a string, not {errors.brief(line)}")
    values = list(values)
    try:
        # The letters fall on the even places only if every cell is one character long.
        text = ",".join(values).encode("ascii")
        if len(text) == 2 * len(values) - 1 and b"," not in text[::2]:
            return text[::2]
    except (TypeError, UnicodeError):
        pass
    for col, value in enumerate(values):
        if not issubclass(type(value), str) or len(value) != 1 or value not in LETTERS.decode():
            raise errors.bad_letter(row, col, value)
    return b""


def borrowed(buffer: Any, shape: Any) -> tuple[memoryview, int, int]:
    """As `copied`, but the letters are the buffer's own memory."""
    view = byte_view(buffer)
    if view is None:
        raise TypeError(
            f"cannot wrap this {type(buffer).__name__}: it must be a buffer of one byte a cell,"
            " such as a bytearray, an mmap, or a uint8 or S1 array"
        )
    with view:  # a traceback must not keep the caller's buffer locked
        if view.readonly:
            raise TypeError("cannot wrap a read-only buffer; Board(cells) makes a copy")
        rows, cols = _fitting_shape(view, shape)
        if not view.c_contiguous:
            raise InputError("cannot wrap a strided buffer; Board(cells) makes a copy")
        cells = view.cast("B")
    try:
        check_letters(cells, cols)
    except BoardError:
        cells.release()
        raise
    return cells, rows, cols


def _fitting_shape(view: memoryview, shape: Any) -> tuple[int, int]:
    own = view.shape or ()
    if shape is None and len(own) != 2:
        raise InputError(f"a {len(own)}-D buffer needs shape=(rows, cols)")
    try:
        rows, cols = _arguments.pair(own if shape is None else shape)
    except TypeError:
        raise TypeError(f"shape must be (rows, cols), not {errors.brief(shape)}") from None
    _check_sides(rows, cols)
    if rows < 0 or rows * cols != view.nbytes or (len(own) == 2 and own != (rows, cols)):
        raise BoardError(
            f"shape ({errors.brief(rows)}, {errors.brief(cols)}) does not fit a buffer of"
            f" shape {own}; it takes one byte a cell, with none left over"
        )
    return rows, cols


# Views


def flat_view(view: Any) -> tuple[bytes, int, int]:
    """A checked copy of a view: a signed byte for each cell, the rows and the cols."""
    if hasattr(view, "ndim") and hasattr(view, "tolist"):
        if view.ndim != 2:
            raise BoardError(f"the array is {view.ndim}-D; a view is 2-D")
        if not hasattr(view, "mask"):  # A masked array's buffer shows the cells under its mask.
            with suppress(TypeError, ValueError, BufferError), memoryview(view) as buffer:
                if buffer.format == "b" and _are_codes(codes := buffer.tobytes()):
                    return codes, view.shape[0], view.shape[1]
        view = view.tolist()
    if not isinstance(view, list | tuple):
        raise TypeError(
            "the view must be a list of lists of ints, as game.view() gives, or a 2-D integer"
            f" array, not {type(view).__name__} (Position.parse reads text)"
        )
    lines = [line if type(line) is list else _as_list(row, line) for row, line in enumerate(view)]
    if not lines or not lines[0]:
        raise errors.empty_row(0) if lines else errors.no_rows()
    cells, cols = typed_array("b"), len(lines[0])
    for row, line in enumerate(lines):
        if len(line) != cols:
            raise errors.ragged_row(row, len(line), cols)
        try:
            cells.fromlist(line)
        except (TypeError, OverflowError, RuntimeError):  # The last is for a row that changed.
            break
    if len(cells) != len(lines) * cols or not _are_codes(codes := cells.tobytes()):
        raise _bad_cell(lines)
    return codes, len(lines), cols


def _are_codes(codes: bytes) -> bool:
    return bool(codes) and not codes.translate(None, _CODES)


def _as_list(row: int, line: Any) -> list[Any]:
    if not isinstance(line, list | tuple) and getattr(line, "ndim", None) != 1:
        raise TypeError(f"row {row}: a row must be a list of ints, not {errors.brief(line)}")
    return list(line)


def _bad_cell(lines: list[list[Any]]) -> BoardError:
    for row, line in enumerate(lines):
        for col, value in enumerate(line):
            try:
                _arguments.integer("a cell", value, FLAG, 8)
            except (TypeError, ValueError):
                return errors.bad_code(row, col, value)
    return BoardError("the view changed while it was being read")
