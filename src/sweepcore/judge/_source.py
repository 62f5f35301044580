"""A solution's text, however it was saved or pasted."""

import json
import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from sweepcore import formats
from sweepcore.errors import BoardError, InputError
from sweepcore.judge import _languages, _pastes
from sweepcore.judge._languages import Language

MAX_BYTES = 1 << 20
NOTEBOOK = ".ipynb"

_NOT_TEXT = "not a text file; hand in source code, a folder, a .zip or an .ipynb"

# What web pages put for spaces, or between letters where nothing shows.
_SPACES = {
    **dict.fromkeys(map(ord, "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\u200b\u2060\ufeff"), ""),
}
# The comments with which editors' plug-ins mark what they send to the site.
_MARKER = re.compile(r"\s*(?:#|//|/\*)\s*(?:@lc code=|leetcode submit region )(start|begin|end)\b")
_TEST = re.compile(
    r"(^|/)(tests?|__tests__)/|(^|/)(test_|Test[A-Z_]|conftest\.)[^/]*$"
    r"|(^|[/_.-])(tests?|spec)\.\w+$|[a-z0-9]Tests?\.\w+$"
)
_MENTION = re.compile(r"\b[uU]pdate(?:Board|_board)\b")
# A definition has a keyword or a type before the name, or a body or a function after it.
_DEFINITION = re.compile(
    r"\b(?:def|fn|func|fun|function) +NAME\b|\bNAME\s*(?::[^=;]{1,200})?=\s*(?:function|\()"
    r"|\bNAME\s*\([^(){};]{0,400}\)"
    r"(?:\s*(?:const|override|noexcept|throws [\w, .]{1,99}|:[\w\[\]<> ]{1,99}))?"
    r"\s*(?:\{|=>)".replace("NAME", "[uU]pdate(?:Board|_board)")
)
_C_MAIN = re.compile(r"\bint\s+main\s*\(")
_MAGIC = re.compile(r"^([ \t]*)(?:%{1,2}[a-z]|![^=]).*", re.MULTILINE)
_MAGIC_OF_PYTHON = re.compile(r"\s*%%(time|timeit|capture|writefile|prun)\b")


class Source(NamedTuple):
    name: str
    text: str
    language: Language
    helpers: Mapping[str, bytes] = {}  # All of the student's files, by their paths.
    home: str = "."  # the solution's folder in the submission


def read(name: str, data: bytes, language: Language | None) -> Source:
    """The solution in a file. With no `language`, the file's suffix gives it."""
    # Notepad and some browsers add .txt to the name that they are given.
    suffix = PurePosixPath(name.lower().removesuffix(".txt")).suffix
    try:
        if suffix == NOTEBOOK:
            text, suffix = _notebook(decoded(data))
        elif len(data) > MAX_BYTES:
            raise InputError("over 1 MiB, which is too large for a solution")
        else:
            text = decoded(data)
        return Source(name, _marked(text), language or _languages.of(suffix))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def decoded(data: bytes) -> str:
    try:
        return _plain(formats.decode(data))
    except BoardError:
        raise InputError(_NOT_TEXT) from None


def _plain(text: str) -> str:
    if "\0" in text:
        raise InputError(_NOT_TEXT)
    text = text.encode(errors="replace").decode()  # A notebook's JSON can hold half a character.
    return re.sub(r"\r\n?", "\n", text).translate(_SPACES)


def is_test(name: str) -> bool:
    return bool(_TEST.search(name))


def defines_solution(text: str) -> bool:
    return bool(_DEFINITION.search(text))


def siblings(source: Source) -> dict[str, str]:
    """The helpers in the solution's language that it may call: no test, program or solution."""
    found = {}
    for name, data in source.helpers.items():
        path = PurePosixPath(name)
        if path.suffix.lower() not in source.language.suffixes or is_test(name):
            continue
        try:
            text = decoded(data)
        except InputError:
            continue
        included = re.search(rf'#\s*include\s*"([^"]*/)?{re.escape(path.name)}"', source.text)
        is_program = path.suffix.lower().startswith(".c") and _C_MAIN.search(text)
        if not (included or is_program or _MENTION.search(_pastes.code_of(text))):
            found[name] = text
    return found


def _marked(text: str) -> str:
    """The text between a plug-in's markers, if it has a pair. Lines keep their numbers."""
    lines = text.split("\n")
    kept, start = [""] * len(lines), None
    for number, line in enumerate(lines):
        if not (marker := _MARKER.match(line)):
            continue
        if marker[1] != "end":
            start = number + 1
        elif start is not None:
            kept[start:number], start = lines[start:number], None
    return "\n".join(kept) if any(kept) else text


def _notebook(text: str) -> tuple[str, str]:
    """A notebook's code, and the suffix of its language."""
    try:
        notebook = json.loads(text)
        cells = [
            "".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"
        ]
        about = notebook.get("metadata", {}).get("language_info", {})
        suffix = about.get("file_extension", ".py").lower()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(
            "not a notebook as Jupyter saves one, in version 4 of its format"
        ) from None
    if sum(map(len, cells)) > MAX_BYTES:
        raise InputError("over 1 MiB of code, which is too much for a solution")
    cells = [
        _MAGIC.sub(r"\1pass", _plain(cell)) if suffix == ".py" else _plain(cell)
        for cell in cells
        if not cell.lstrip().startswith("%%") or _MAGIC_OF_PYTHON.match(cell)
    ]
    # After the last definition, the first cell that calls it starts the student's own trials.
    last = max((at for at, cell in enumerate(cells) if defines_solution(cell)), default=len(cells))
    calls = (at for at, cell in enumerate(cells) if at > last and _MENTION.search(cell))
    return "\n".join(cell.removesuffix("\n") for cell in cells[: next(calls, None)]), suffix
