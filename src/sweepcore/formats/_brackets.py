"""Escapes, other languages' brackets and printed rows, respelled for the list and grid readers.

Only an escape changes the length of the text, so the columns in error messages mostly stay right.
"""

import re

from sweepcore.formats._source import CLICK, FIELD, with_space_cells

_BRACED = re.compile(rb"""\{\s*+(?:\{[^{}:\[]*+\}|"[^"\n]*+"\s*+[,}])""")
_LIST = re.compile(rb"""\[\s*+[\["']""")
_DIMENSION = re.compile(rb"\[\w*+\]")  # Part of a declaration, such as `char[][]`.
_TO_SQUARE = bytes.maketrans(b"{}", b"[]")

_ROW = rb"[\[({]([^\[\](){}\n:]++)[\])}] *+,? *+"
_TWO_ROWS = re.compile(rb"(?m)^[ \t]*+" + _ROW + rb"\n\s*+(" + _ROW + rb")$")
_ROW_STRING = re.compile(rb"""(?<![^\s,])["'][^"',\d-]{2}|(?<![^\s,])["'][^"',]{3}""")
_LAST_CLICK = re.compile(rb"(?im)^ *+(?:click *[=:] *)?" + CLICK.pattern + rb"\s*\Z")
_TO_SPACES = bytes.maketrans(b"[](){}", b"      ")


def unescaped(text: bytes) -> bytes:
    """The text without the escapes of a string that it was copied out of."""
    if b"\\" not in text:
        return text
    line = text.strip()
    if b"\n" in line:  # Here a backslash may be a title's own, unless it follows a list.
        return re.sub(rb"\](?:\\r)?\\n", b"]\n", text)
    if line[:1] == line[-1:] in (b'"', b"'"):
        line = line[1:-1]
    for escape, plain in (rb"\r\n", b"\n"), (rb"\n", b"\n"), (rb"\t", b"\t"), (rb"\"", b'"'):
        line = line.replace(escape, plain)
    return line


def squared(text: bytes) -> bytes:
    """The text with the braces of a C or Java board as square brackets."""
    if b"{" not in text or not (braced := _BRACED.search(text)):
        return text
    if _LIST.search(text, 0, braced.start()):
        return text
    return _DIMENSION.sub(lambda found: b" " * len(found[0]), text).translate(_TO_SQUARE)


def printed_rows(text: bytes) -> bytes | None:
    """The text as a grid, if it has a flat list on each line, as `print(row)` leaves them."""
    first = min((at for at in map(text.find, b"[({") if at >= 0), default=None)
    found = None if first is None else _TWO_ROWS.match(text, text.rfind(b"\n", 0, first) + 1)
    if found is None or _ROW_STRING.search(found[1]) or _ROW_STRING.search(found[3]):
        return None
    cells = FIELD.findall(with_space_cells(found[1]))
    all_quoted = found[1].count(b'"') + found[1].count(b"'") == 2 * len(cells)
    if all_quoted and CLICK.match(found[2]):  # It is a list of row strings and its click.
        return None
    click = _LAST_CLICK.search(text, max(len(text) - 200, found.end()))
    end = click.start() if click and (all_quoted or len(cells) != 2) else len(text)
    return text[:end].translate(_TO_SPACES) + text[end:]
