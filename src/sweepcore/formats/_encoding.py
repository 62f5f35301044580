"""From the bytes that editors and spreadsheets save to text."""

import codecs

from sweepcore.errors import BoardError
from sweepcore.formats import _limits

_MARKS = {  # UTF-32 first: its little-endian mark starts with UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_SAMPLE = 4096
_BOM = "\ufeff"

# What word processors and web pages put for quotes and spaces. One character for one, so that
# the columns in error messages stay right.
_STAND_INS = {
    '"': "\u201c\u201d\u201e\u00ab\u00bb",
    "'": "\u2018\u2019\u201a",
    " ": "\u00a0\u2009\u200b\u202f\u3000\ufeff",
}


def evident_encoding(data: bytes) -> str | None:
    """The encoding shown by a byte-order mark, or by the zero bytes of mostly ASCII UTF-16."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if 4 * abs(even - odd) > min(len(data), _SAMPLE):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def decode(data: bytes | str) -> str:
    """A file's text, without its byte-order mark."""
    _limits.check_size(len(data))
    if isinstance(data, str):
        return data.removeprefix(_BOM)
    encoding = evident_encoding(data)
    try:
        return data.decode(encoding or "utf-8").removeprefix(_BOM)
    except UnicodeDecodeError as error:
        if encoding is None:
            # The Windows code pages agree on ASCII and the quotes; the rest can only be a title.
            return data.decode("cp1252", "replace")
        raise BoardError(
            f"byte {error.start}: the file starts as {encoding.upper()} text but is damaged or"
            " cut off here; save it again as UTF-8"
        ) from None


def normalize(data: bytes | str) -> bytes:
    """A file's text as UTF-8, with plain quotes, plain spaces and Unix line ends."""
    if isinstance(data, str) or not data.isascii() or evident_encoding(data):
        text = decode(data)
        for plain, stand_ins in _STAND_INS.items():
            for stand_in in stand_ins:
                text = text.replace(stand_in, plain)
        data = text.encode("utf-8", "backslashreplace")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data
