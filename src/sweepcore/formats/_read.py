"""Tells a file's format by its content, and reads it as cases or as a board."""

import json
import re

from sweepcore.cells import LETTERS, Cell
from sweepcore.errors import BoardError
from sweepcore.formats import (
    _brackets,
    _grid,
    _limits,
    _links,
    _lists,
    _mbf,
    _metasweeper,
    _mgb,
    _readings,
    _saved,
    replays,
)
from sweepcore.formats._encoding import decode, normalize
from sweepcore.formats._legend import Legend, Pairs, legend_of
from sweepcore.formats._readings import Split
from sweepcore.formats._source import FileText
from sweepcore.formats._values import Contents, FileCase, FlatBoard

SAVED_GAME = "sweepcore-game"  # The value of "format" in a saved game.

_OBJECT_START = re.compile(r"\s*\{")
_ENCODED_OBJECT_START = re.compile(rb"[\0\s\xef\xbb\xbf\xfe\xff]*+\{")
_SAVE_MARK = re.compile(rf'"format"\s*:\s*"{SAVED_GAME}"')
_TOTAL_LINE = re.compile(rb"mines: (\d{1,18})\n+")  # What `write_position` puts above the rows.
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|BM....\0{4}|....ftyp(heic|avif)", re.DOTALL
)


def is_picture(data: bytes | str) -> bool:
    """Whether a file is meant as a picture, sound or not, even of a kind that is not read."""
    return isinstance(data, bytes) and bool(_PICTURE.match(data))


def may_be_saved_game(start: bytes) -> bool:
    """Whether a file's first bytes open a JSON object, in any encoding."""
    return bool(_ENCODED_OBJECT_START.match(start))


def is_saved_game(data: bytes | str) -> bool:
    """Whether a file is meant as a saved game, sound or not, and not as a board."""
    if isinstance(data, bytes) and not may_be_saved_game(data):
        return False  # This spares decoding a replay or a huge board.
    try:
        text = decode(data)
    except BoardError:  # It is no text. The board reader says what is wrong, if anything is.
        return False
    return bool(_OBJECT_START.match(text) and _SAVE_MARK.search(text))


def stated_shape(data: bytes | str) -> tuple[int, int] | None:
    """The rows and cols of a save or an .mgb file, in which a few bytes can state a huge board.

    It makes no cells. It is None for any other file, and for one that its reader will refuse.
    """
    try:
        text = normalize(data)
        document = json.loads(text[text.index(b"{") : text.rindex(b"}") + 1])
        keys = ("rows", "cols") if is_saved_game(data) else ("y_size", "x_size")
        rows, cols = (int(document[key]) for key in keys)
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        return None
    return (rows, cols) if min(rows, cols) > 0 else None


def read_cases(data: bytes | str, *, legend: Pairs = None) -> list[FileCase]:
    """Every board in a file, each with its click if it has one."""
    checked = legend_of(legend, positions=False)
    contents = read_binary(data) or read_text(normalize(data), checked)
    may_have_hidden = b"H" in checked.given.values()
    for grid, _ in contents.cases:
        if may_have_hidden and b"H" in grid.cells:
            row, col = divmod(grid.cells.index(b"H"), grid.cols)
            raise BoardError(
                f"row {row}, col {col}: the legend makes this cell ?, but a board must say"
                " whether a hidden cell is E or M; sweepcore solve and show read positions"
            )
    return contents.cases


def read_board(data: bytes | str, *, legend: Pairs = None) -> FlatBoard:
    """The one board in a file."""
    return only_board(read_cases(data, legend=legend))


def is_link(word: str) -> bool:
    """Whether a word is meant as a link or a code, sound or not, and not as a file's name."""
    text = normalize(word)
    try:
        found = _links.read(text, positions=True) or _links.read_bare(text, positions=True)
    except BoardError:
        return True
    return found is not None or _metasweeper.holds_board(text)


def first_click(data: bytes | str) -> Cell | None:
    """The click with which the game starts, if the text is a game ID that names one."""
    link = None if read_binary(data) else _links.read(normalize(data), positions=False)
    return link.cases[0].click if link else None


def only_board(cases: list[FileCase]) -> FlatBoard:
    if len(cases) > 1:
        raise BoardError(f"the file holds {len(cases)} boards; keep only one")
    return cases[0].grid


def read_binary(data: bytes | str) -> Contents | None:
    """The layout of a replay or an .mbf file. None if the file is any other text."""
    if not isinstance(data, bytes | str):
        raise TypeError(f"the text must be str or bytes, not {type(data).__name__}")
    _limits.check_size(len(data))
    if is_picture(data):
        raise BoardError(
            "the file is a picture, which does not give the mines; sweepcore solve, sweepcore show"
            " and Position.load read the position in it"
        )
    if replays.holds_replay(data):
        return Contents.of(replays.read_recording(data).layout)
    grid = _mbf.read(data) if isinstance(data, bytes) else None
    return Contents.of(grid) if grid else None


def read_text(text: bytes, legend: Legend, *, is_cut: bool = False) -> Contents:
    """What a normalized text holds. With `is_cut`, its numbers may count mines past its sides."""
    if b"{" in text and SAVED_GAME.encode() in text and _SAVE_MARK.search(text.decode()):
        mend = "" if is_saved_game(text) else "delete the text round its { }, and "
        raise BoardError(
            f"the file is a saved game; {mend}open it with Game.load or sweepcore show"
        )
    if _mgb.holds_layout(text):
        return Contents.of(_mgb.read(text))
    if _metasweeper.holds_board(text):
        _limits.check_lines(text)
        return _metasweeper.read(text, positions=legend.positions)
    if link := _links.read(text, positions=legend.positions):
        return link
    try:
        return _readings.choose(_splits(text, legend), legend, is_cut=is_cut)
    except BoardError:
        if not legend.given and (code := _links.read_bare(text, positions=legend.positions)):
            return code
        raise


def _splits(text: bytes, legend: Legend) -> list[Split]:
    """The ways to split a text into cells, whether it is lists or a grid."""
    if not legend.given:
        if b"[" not in text:
            if saved := _as_saved(text, legend):
                return [saved]
        elif legend.positions and _metasweeper.holds_array(text):
            legend = legend_of(_metasweeper.ARRAY_LEGEND, positions=True)
    if not any(b"\\" in spelling for spelling in legend.given):
        text = _brackets.unescaped(text)
    if any(bracket in text for bracket in b"[({"):
        printed = _brackets.printed_rows(text)
        text = printed or _brackets.squared(text)
        if not printed and _lists.holds_lists(text):
            return [_lists.ListReader(FileText(text, legend)).contents()]
    return _grid.splits(FileText(text, legend))


def _as_saved(text: bytes, legend: Legend) -> Split | None:
    """The one split of a text that is just as `write_board` or `write_position` writes it."""
    total = _TOTAL_LINE.match(text)
    rows = text[total.end() if total else 0 :].lstrip(b"\n")
    letters = LETTERS + b"H" * legend.positions
    grid = _saved.read_saved(rows, letters)
    if grid is None:
        return None
    symbols = legend.symbols_in([grid.cells]) if legend.positions else set(letters)
    return Split([FileCase(grid)], symbols, int(total[1]) if total else None, as_written=True)
