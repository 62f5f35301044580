"""Many games at once, for `sweepcore review`: on several threads, and as a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sweepcore import _threads, solver
from sweepcore.cli import _progress
from sweepcore.cli._review_files import GameFile
from sweepcore.errors import printable

_Result = TypeVar("_Result")
_MOST_THREADS = 4  # Only the solver and the fewest clicks leave the GIL, so more gain nothing.

# A spreadsheet takes these for a formula, an error or a truth value.
_SPECIAL = re.compile(r"\s*([=+\-@#'\uff1d\uff0b\uff0d\uff20]|(true|false)\s*$)", re.IGNORECASE)
# It may take digits for a number, a date or a time, unless they stand beside any other word.
_NUMERIC_WORD = re.compile(
    r"e|t|[ap]m?|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?|[\u5e74\u6708\u65e5]",
    re.IGNORECASE,
)


def for_each(games: Sequence[GameFile], work: Callable[[GameFile], _Result]) -> list[_Result]:
    """The results in order, with a progress bar. Ctrl-C stops the games that are in hand too."""
    stop = solver.Stop()

    def watched(game: GameFile) -> _Result:
        with stop.watched():
            return work(game)

    results = []
    executor = ThreadPoolExecutor(min(_threads.count(), _MOST_THREADS))
    try:
        with _progress.bar("Reviewing", len(games)) as progress:
            for result in executor.map(watched, games):
                results.append(result)
                progress(len(results), len(games))
    finally:
        stop.is_set = True
        executor.shutdown(cancel_futures=True)
    return results


def spreadsheet(rows: Sequence[dict[str, Any]]) -> bytes:
    """What is not known is an empty cell."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    for row in rows:
        writer.writerow(row | {name: _as_text(row[name]) for name in ("player", "file")})
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel assumes a code page.


def _as_text(name: str) -> str:
    """Quotes do not keep a cell as text, but an apostrophe before it does."""
    name = printable(name)
    words = re.findall(r"[^\W\d]+", name)
    is_numeric = re.search(r"\d", name) and all(map(_NUMERIC_WORD.fullmatch, words))
    return f"'{name}" if is_numeric or _SPECIAL.match(name) else name
