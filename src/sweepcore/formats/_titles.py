"""Tells a title or a remark from a row with a typo in it, which must never be passed over."""

import re
from itertools import groupby

from sweepcore.formats import _limits
from sweepcore.formats._legend import PUNCTUATION, Legend
from sweepcore.formats._rows import Line
from sweepcore.formats._source import FIELD, FileText, stated_total

_CELLS = "EMBXFWHembxfwh012345678*.?"
# The letters of another code page are decoded as these, so they all count as letters.
_WINDOWS_1252 = bytes(range(128, 256)).decode("cp1252", "replace")
# Outside ASCII two characters make a word, as they do in Chinese.
_WORD = re.compile(rf"[^\W\d_]{{3}}|[^\W\x00-\x7f]{{2}}|[{_WINDOWS_1252}]{{2}}")
_COMMENT = re.compile(rb" *(?:#+|//) ")
_TOKEN = re.compile(rb"[\w*.?\x80-\xff-]+")
_SIZE = re.compile(rb"\d{1,9}(?: ?x ?\d{1,9}){1,2}")
_NAME_FIRST = re.compile(rb"\W*[A-Z]?[a-z]{3,}:? +\w")
_NAME = re.compile(rb"(?i)\W*[a-z]{3,}:? +\d+[:.]?|beginner|intermediate|medium|expert|[a-z]+[=:]")
# What a spreadsheet or a program writes for a cell that it could not work out.
_NO_VALUE = re.compile(rb"(?i)nan|null|none|undefined|<?n/?a>?|-?inf|err:\d+|#\S+[!?]|#n/\w")


def skip(source: FileText, lines: list[Line], at: int) -> tuple[list[Line], int]:
    """The lines of words that start at line `at`, and where they end."""
    found: list[Line] = []
    for index in range(at, len(lines)):
        line = lines[index]
        # A lone # is an empty comment, unless it may be the hidden cell of a single column.
        is_comment = line.text.strip() == b"#" and (
            not source.legend.symbol(b"#")
            or any(title.text.startswith(b"#") for title in found)
            or any(_has_cells(source, last) for last in lines[max(index, len(lines) - 3) :])
        )
        if is_comment or is_words(line.text, source.legend):
            if len(found) == _limits.MAX_TITLE_LINES:
                limit = f"the title is past the limit of {_limits.MAX_TITLE_LINES} lines"
                raise source.error(line.start, limit)
            found.append(line)
            at = index + 1
        elif not line.is_empty:
            break
    return found, at


def _has_cells(source: FileText, line: Line) -> bool:
    """Whether a line has more than one cell. Its start tells, and a row may be huge."""
    return source.pattern(line.text[: _limits.MAX_TITLE_BYTES]).count(b"c") > 1


def is_words(line: bytes, legend: Legend) -> bool:
    """Whether a line is a comment, or has a word that is not made of cells."""
    if len(line) > _limits.MAX_TITLE_BYTES or b"!" not in line.translate(legend.to_pattern):
        return False
    text = b" ".join(field for field in FIELD.findall(line) if not legend.symbol(field)).decode()
    others = _other_letters(text, legend)
    is_varied = len(others) > 1 or len(set(filter(str.isalpha, text.lower()))) > 2
    # A line of nothing but signs is more likely a row. U+FFFD is a byte that Windows-1252 lacks.
    has_letter = any(char.isalpha() or char == "\ufffd" for char in others)
    is_word = is_varied and has_letter and _WORD.search(text)
    return bool(others and (_COMMENT.match(line) or is_word))


def may_be_row(line: bytes, row: bytes, cols: int, legend: Legend) -> bool:
    """Whether a line of words could be a mistyped row, beside `row`, which has `cols` cells."""
    fields = FIELD.findall(line)
    is_name = _NAME.fullmatch(line.strip(PUNCTUATION)) or stated_total(line) is not None
    if fields == [b"#"]:
        return 1 in (cols, len(row.strip())) and legend.symbol(b"#") is not None
    if is_name and not _NO_VALUE.fullmatch(fields[0]):
        return False
    words = _TOKEN.findall(_SIZE.sub(b" ", line))
    words += [b"".join(run) for length, run in groupby(words, len) if length == 1]
    # Many a word is one typo from a row of three cells, so a short word must match exactly.
    if any(_typos(word.decode("latin-1"), cols) <= (min(len(word), cols) > 3) for word in words):
        return True
    cells = [
        one for one in fields if one != b"#" and (legend.symbol(one) or _NO_VALUE.fullmatch(one))
    ]
    if len(fields) == 1:
        word = fields[0].decode()
        used = (row + b"".join(legend.given)).decode(errors="replace")
        alike = sum(char in used or char in "EM" for char in word)
        if len(word) == cols:  # Two letters may be another alphabet's for mine and empty.
            return 2 * alike >= len(word) or len(_other_letters(word, legend)) <= 2
        return bool(cells) or 2 * alike > len(word) or _typos(word, cols) <= 2
    is_spaced_alike = _separators(line) == _separators(row)
    if _NAME_FIRST.match(line) and not _NO_VALUE.fullmatch(fields[0]):
        if not is_spaced_alike:
            return False
        if 2 * len(cells) <= len(fields):  # A title may have a few numbers of its own.
            cells = [cell for cell in cells if not cell.isdigit()]
    repeats = len(set(fields)) < len(fields)  # The headings of a table never repeat.
    return (is_spaced_alike and (bool(cells) or repeats)) or 2 * len(cells) > len(fields)


def _separators(line: bytes) -> list[bytes]:
    return [gap.strip(b" \"'") for gap in FIELD.split(line, _limits.MAX_TITLE_BYTES)[1:-1]]


def _typos(word: str, cols: int) -> int:
    return max(len(word), cols) - min(sum(char in _CELLS for char in word), cols)


def _other_letters(text: str, legend: Legend) -> set[str]:
    """The letters that are no cells, in lower case."""
    others = set(text).difference(_CELLS, b"".join(legend.given).decode())
    return {char.lower() for char in others if char.isalpha() or char in _WINDOWS_1252}
