"""From the bytes that editors and spreadsheets save to text."""

import codecs
import json
import re
from contextlib import suppress
from itertools import cycle

from sweepcore.errors import BoardError
from sweepcore.formats import _limits

# What word processors and web pages put for quotes and spaces. Each becomes one plain character,
# so that the columns in error messages stay right.
_STAND_INS = {
    '"': "\u201c\u201d\u201e\u00ab\u00bb",
    "'": "\u2018\u2019\u201a",
    " ": "\u00a0\u2009\u200b\u202f\u3000\ufeff",
}
# Part of a run of bytes outside ASCII may be shaped as UTF-8 by chance, so all of it must be.
_UTF_8_RUN = (
    rb"(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})++"
    rb"(?![\x80-\xff])"
)
_UTF_8_PART = re.compile(rb"(?<![\x80-\xff])(%b(?:[\0-\x7f]++%b)*+)" % (_UTF_8_RUN, _UTF_8_RUN))
_NAME_ENCODINGS = ("utf-8", "gb18030", "cp1252")
_LINE_END = re.compile(rb"\r\r?\n|\r")  # On Windows, Python's csv module may write two returns.


def decode(data: bytes | str) -> str:
    """The text of a file. What is not Unicode in it is read as Windows-1252.

    Another code page then gives the wrong letters, but only in titles and comments.
    """
    _limits.check_size(len(data))
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        if error.encoding.startswith("utf-8"):
            return _mixed(data.removeprefix(codecs.BOM_UTF8))
        raise BoardError(
            f"byte {error.start}: the file starts as {error.encoding[:6].upper()} text but is"
            " damaged or cut off here; save it again as UTF-8"
        ) from None


def _mixed(data: bytes) -> str:
    """A file that was put together from two may have UTF-8 beside a code page."""
    parts = zip(_UTF_8_PART.split(data), cycle(("cp1252", "utf-8")))
    return "".join(part.decode(encoding, "replace") for part, encoding in parts)


def decode_name(raw: bytes) -> str:
    """A player's name. Most replays have it in the code page of the player's computer."""
    raw = raw.replace(b"\0", b"").strip(b" ")
    encoding = None
    if not raw.isascii():
        with suppress(ImportError):
            import chardet  # It comes with the extra `cli`.

            encoding = chardet.detect(raw, include_encodings=_NAME_ENCODINGS)["encoding"]
    return raw.decode(encoding or "utf-8", "replace")


def normalize(data: bytes | str) -> bytes:
    """A file's text as UTF-8, with plain quotes, plain spaces and Unix line ends."""
    if isinstance(data, str) or not is_ascii_text(data):
        text = decode(data)
        for plain, stand_ins in _STAND_INS.items():
            for stand_in in stand_ins:
                text = text.replace(stand_in, plain)
        data = text.encode("utf-8", "backslashreplace")
    if b"\r" in data:
        unix = data.replace(b"\r\n", b"\n")
        data = _LINE_END.sub(b"\n", data) if b"\r" in unix else unix
    return data


def is_ascii_text(data: bytes) -> bool:
    return data.isascii() and json.detect_encoding(data) == "utf-8"
