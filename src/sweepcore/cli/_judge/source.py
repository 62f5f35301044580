"""Reads a solution file, however it was saved or pasted."""

import codecs
import locale
import re
import warnings
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

_MAX_BYTES = 1 << 20


class Source(NamedTuple):
    name: str
    text: str


def read(path: Path) -> Source:
    """The file as Python that compiles, with its line numbers kept."""
    if path.is_dir():
        raise ValueError(f"{path}: this is a folder; name the solution's .py file")
    with path.open("rb") as file:
        data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise ValueError(f"{path}: over 1 MiB, which is too large for a solution")
    text = _dedent(re.sub(r"\r\n?", "\n", _decode(data)))
    if "\0" in text:
        raise ValueError(f"{path}: not a text file; save the solution as UTF-8")
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "<solution>", "exec", dont_inherit=True)
    except SyntaxError as error:
        raise ValueError(f"{path}, line {error.lineno}: syntax error: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise ValueError(f"{path}: nested too deeply for Python to compile") from None
    return Source(str(path), text)


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return decode_source(data)  # UTF-8, or what a coding line says
    except (SyntaxError, UnicodeError, LookupError):
        data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode(locale.getencoding())
    except UnicodeError:
        # The wrong code page garbles only what is not ASCII: comments, as a rule.
        return data.decode("cp1252", "replace")


def _dedent(text: str) -> str:
    """Unlike textwrap.dedent, this goes by the first statement and ignores comments."""
    first = re.search(r"^([ \t]*)[^\s#]", text, re.MULTILINE)
    indent = first[1] if first else ""
    return "\n".join(line.removeprefix(indent) for line in text.split("\n"))
