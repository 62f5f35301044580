"""A table as a .csv file in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable

from sweepcore.errors import printable

# A spreadsheet takes these for a formula, an error or a truth value.
_SPECIAL = re.compile(r"\s*([=+\-@#'\uff1d\uff0b\uff0d\uff20]|(true|false)\s*$)", re.IGNORECASE)
# It may take digits for a number, a date or a time, unless they stand beside any other word.
_NUMERIC_WORD = re.compile(
    r"e|t|[ap]m?|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?|[\u5e74\u6708\u65e5]",
    re.IGNORECASE,
)


def write_spreadsheet(rows: Iterable[Iterable[object]], *, has_ids: bool = False) -> bytes:
    """None is an empty cell. With `has_ids`, text in digits stays as it is, for programs to match.

    >>> print(write_spreadsheet([["Ada", "=1+1", "007", 7, None]]).decode("utf-8-sig").strip())
    "Ada","'=1+1","'007",7,""
    >>> print(write_spreadsheet([["007", "-7"]], has_ids=True).decode("utf-8-sig").strip())
    "007","'-7"
    """
    text = io.StringIO()
    # All text is quoted, since a spreadsheet may split a line at its semicolons too.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_as_text(cell, has_ids) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel assumes a code page.


def _as_text(text: str, has_ids: bool) -> str:
    """Quotes do not keep a cell as text, but an apostrophe before it does."""
    text = printable(text)
    words = re.findall(r"[^\W\d]+", text)
    is_numeric = re.search(r"\d", text) and all(map(_NUMERIC_WORD.fullmatch, words))
    return f"'{text}" if _SPECIAL.match(text) or (is_numeric and not has_ids) else text
