"""A saved game, as a document and as JSON. docs/games.md describes the format."""

import json
import re
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from sweepcore import _arguments, _flatten, _settings, _starts, formats
from sweepcore._settings import Settings
from sweepcore.cells import TO_LAYOUT, M
from sweepcore.errors import BoardError, InputError, brief
from sweepcore.game import _dealing, _notes
from sweepcore.game._referee import Referee

_FORMAT = formats.SAVED_GAME
_VERSION = 2
_KINDS = ("click", "flag", "chord")
_MAX_VALUES = 2**24  # The most JSON values in a save, each of which becomes a Python object.
_TO_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")
_FROM_DIGITS = bytes(b"0123456789".find(digit) % 256 for digit in range(256))
_ONE_AT_WEIGHTS = bytes(1 if 1 <= weight <= 9 else weight for weight in range(256))
_SEED = re.compile("[0-9]{1,20}")
_MAX_EXACT = 2**53  # JavaScript and jq round an integer past this.
_NULL = type(None)
_FIELDS_1: dict[str, tuple[type, ...]] = {
    "format": (str,),
    "version": (int,),
    "rows": (int,),
    "cols": (int,),
    "mine_types": (list,),
    "start": (str,),
    "seed": (int, _NULL),
    "board": (list, _NULL),
    "weights": (list, _NULL),
    "moves": (list,),
}
# For each version of the format, its keys and the types that their values may have.
_FIELDS = {1: _FIELDS_1, 2: _FIELDS_1 | {"seed": (str, _NULL), "notes": (str,)}}

# The suffixes that promise another format, and how to write that format.
_OTHER_FORMATS = {
    ".csv .mbf": "for the board alone, call game.board().save(path)",
    ".mgb .mine": "for the board alone, call game.board().save(path) with .mbf",
    ".avf .evf .evfs .fsvf .mvf .rawvf .rmv": (
        'for a game of sweepcore play, Replay.load("game.json").save("game.evf") writes a replay,'
        " as .evf or .rawvf; any other Game has no times for one, but review takes its save"
    ),
    ".svg .png .jpg .jpeg .gif .pdf": "for a picture, run sweepcore show game.json -o game.svg",
    ".html .htm": "for a page, run sweepcore review game.json -o game.html",
}


class _Saved(NamedTuple):
    settings: Settings
    seed: int | None
    cells: bytearray | None  # The board before the first move, or None before the deal.
    weights: bytes | None
    moves: Sequence[tuple[str, int, int]]
    notes: dict[str, Any]


def _damaged(cause: str) -> BoardError:
    return BoardError(f"the saved game is damaged: {cause}")


def document(referee: Referee, notes: dict[str, Any]) -> dict[str, object]:
    referee = referee.copy()  # Work on a copy, so that other threads may go on playing.
    settings, cols = referee.settings, referee.settings.cols
    moves, weights = referee.last.moves(cols), referee.field().weights
    cells = _first_cells(referee)
    return {
        "format": _FORMAT,
        "version": _VERSION,
        "rows": settings.rows,
        "cols": cols,
        "mine_types": [list(item) for item in settings.mine_types.items()],
        "start": settings.start,
        "seed": None if referee.seed is None else str(referee.seed),
        "board": cells and _lines(cells, cols),
        "weights": weights and _lines(weights.translate(_TO_DIGITS), cols),
        "moves": [list(move) for move in moves],
        "notes": _notes.to_text(notes),
    }


def _first_cells(referee: Referee) -> bytearray | None:
    """The board before any move, if it is dealt. This may undo the referee's moves."""
    if referee.seed is not None:
        return referee.field().cells.translate(TO_LAYOUT) if referee.last.dealt else None
    while referee.undo():
        pass
    return referee.field().cells


def _lines(cells: bytes | bytearray, cols: int) -> list[str]:
    text = cells.decode()
    return [text[first : first + cols] for first in range(0, len(text), cols)]


def restored(content: object) -> tuple[Referee, dict[str, Any]]:
    """A document's game, with its moves made again, and its notes."""
    settings, seed, cells, weights, moves, notes = _checked(content)
    if seed is None and cells is not None:
        referee = Referee.taking_up(settings, cells, weights)
    else:
        referee = Referee.before_deal(settings, seed)
    for number, (kind, row, col) in enumerate(moves, 1):
        cell = row * settings.cols + col
        if kind == "click" and not referee.last.dealt and cell not in referee.field().flags:
            assert cells is not None  # `_checked` refuses a save with a click and no board.
            spared = _starts.spared(settings.rows, settings.cols, cell, settings.spare)
            if any(cells[near] == M for near in spared):
                raise _damaged(f"move {number} breaks the start rule")
            referee.first_click(cell, cells, weights)
        elif not getattr(referee, kind)(cell):
            raise _damaged(f"move {number} changes nothing")
    return referee, notes


def _checked(content: Any) -> _Saved:
    """What a document holds, if its parts fit together. Only a replay can check the moves."""
    _check_version(content)
    for name, types in _FIELDS[content["version"]].items():
        if name not in content:
            raise _damaged(f"{name!r} is missing")
        if type(content[name]) not in types:
            raise _damaged(f"{name!r} cannot be {brief(content[name])}")
    try:
        return _unpacked(content)
    except (ValueError, IndexError, TypeError) as error:
        raise _damaged(str(error)) from None


def _unpacked(content: dict[str, Any]) -> _Saved:
    mine_types = dict(_records(content, "mine_types", int, int))
    settings = _settings.checked(content["rows"], content["cols"], mine_types, content["start"])
    seed = _seed(content["seed"])
    notes = _notes.from_text(content["notes"]) if content["version"] > 1 else {}
    moves = _records(content, "moves", str, int, int)
    for kind, row, col in moves:
        _arguments.cell(row, col, settings.rows, settings.cols)
        if kind not in _KINDS:
            raise InputError(f"{brief(kind)} is not a kind of move")
    if (content["board"] is not None) != (seed is None or any(m[0] == "click" for m in moves)):
        raise InputError("it must have a board if, and only if, the mines are dealt")
    if content["board"] is None and content["weights"] is None:
        return _Saved(settings, seed, None, None, moves, notes)

    letters, rows, cols = _flatten.copied(content["board"])
    cells = bytearray(letters)
    weight_of = _dealing.laid_weights(cells, rows, cols, None)
    if content["weights"] is not None:
        stated = bytearray("".join(content["weights"]), "ascii", "replace").translate(_FROM_DIGITS)
        if stated.translate(_ONE_AT_WEIGHTS) != weight_of:
            raise InputError("the weights are not those of the board's mines")
        weight_of = stated
    laid, weights = _dealing.of_weights(weight_of, rows, cols)
    if (laid.shape, laid.mine_types) != (settings.shape, settings.mine_types):
        raise InputError("the board does not have the stated size and mines")
    if seed is not None and cells != cells.translate(TO_LAYOUT):
        raise InputError("a dealt board may hold only E and M")
    return _Saved(settings, seed, cells, weights, moves, notes)


def _seed(value: str | int | None) -> int | None:
    if isinstance(value, str) and not _SEED.fullmatch(value):
        raise InputError(f"'seed' cannot be {brief(value)}")
    return None if value is None else _arguments.seed(int(value))


def _records(content: dict[str, Any], name: str, *types: type) -> list[Any]:
    for record in content[name]:
        if type(record) is not list or tuple(map(type, record)) != types:
            raise InputError(f"{name!r} cannot hold {brief(record)}")
    return list(content[name])


def _check_version(content: Any) -> None:
    if not isinstance(content, dict) or content.get("format") != _FORMAT:
        raise BoardError(f'this is not a saved game, or is damaged: it lacks "format": "{_FORMAT}"')
    version = content.get("version")
    if type(version) is not int or version < 1:
        raise _damaged(f"{brief(version)} is not a version")
    if version > _VERSION:
        raise BoardError(
            f"the game was saved in format version {brief(version)}, which is newer than this"
            f" sweepcore reads ({_VERSION}); upgrade sweepcore"
        )


def _checksum(content: dict[str, Any]) -> int:
    """The CRC-32 of the values, not of the bytes, so that an editor may lay the file out anew."""
    values = [content.get(name) for name in _FIELDS[content["version"]]]
    return zlib.crc32(json.dumps(values, separators=(",", ":")).encode())


def to_text(content: dict[str, Any]) -> str:
    items = [*content.items(), ("crc32", _checksum(content))]
    lines = ",\n".join(f' "{name}": {json.dumps(value)}' for name, value in items)
    text = f"{{\n{lines}\n}}\n"
    _check_size(len(text), _values_in(text))
    return text


def check_suffix(suffix: str) -> None:
    for suffixes, advice in _OTHER_FORMATS.items():
        if suffix.lower() in suffixes.split():
            raise InputError(f"a saved game is JSON, not {suffix}, so name it .json; {advice}")


def check_room(referee: Referee) -> None:
    """Refuses a dealt game whose rows alone are too much, before any is written out."""
    if referee.last.dealt:
        settings = referee.settings
        lines = settings.rows * (1 + settings.has_mine_types)
        _check_size(lines * (settings.cols + len('"", ')), lines)


def _values_in(text: str) -> int:
    return sum(map(text.count, ",[{"))


def _check_size(size: int, values: int) -> None:
    if size > formats.MAX_BYTES or values > _MAX_VALUES:
        raise BoardError(
            f"the saved game is past the limit of {formats.MAX_BYTES:,} bytes or"
            f" {_MAX_VALUES:,} values (four a move, and one or two a row)"
        )


def _number(text: str) -> int | float:
    """Some JSON tools write 4 as 4.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < _MAX_EXACT else number


def from_text(text: str) -> dict[str, Any]:
    _check_size(len(text), _values_in(text))
    try:
        content: dict[str, Any] = json.loads(text, parse_float=_number)
        _check_version(content)
        intact = content.get("crc32") == _checksum(content)
    except json.JSONDecodeError as error:
        raise BoardError(
            f"line {error.lineno}, column {error.colno}: the file is damaged, cut off or not a"
            f" saved game ({error.msg})"
        ) from None
    except BoardError:
        raise
    except (RecursionError, ValueError):
        raise _damaged("it has a number too long, or lists nested too deep") from None
    if not intact:
        seed = _checked(content).seed  # This raises a more exact error, if it finds a fault.
        at_risk = content["version"] == 1 and (seed or 0) >= _MAX_EXACT
        hint = "; a JSON tool may have rounded its seed" * at_risk
        raise _damaged(f"its content does not match its checksum{hint}")
    return content
