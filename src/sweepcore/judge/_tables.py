"""A class's verdicts and a race's times, as tables."""

import re
from collections.abc import Sequence

from sweepcore._words import aligned, counted
from sweepcore.errors import printable
from sweepcore.judge import _race
from sweepcore.judge._race import Timing
from sweepcore.judge._roster import VERDICTS, Row, Unjudged
from sweepcore.judge._verdict import Pass
from sweepcore.render import GREEN, RED, YELLOW, styled

_STYLES = (GREEN, RED, YELLOW)
_MAX_DETAIL = 160


def verdicts_table(rows: Sequence[Row], seed: int) -> str:
    texts = [
        [printable(row.file), language_title(row) or "-", _passed(row), detail(row)] for row in rows
    ]
    heading, *lines = aligned([["file", "language", "passed", "detail"], *texts])
    marks = (styled(row.verdict.upper().ljust(7), _STYLES[row.status]) for row in rows)
    hint = " -o marks.html has each report." if any(row.status for row in rows) else ""
    body = (f"{mark}  {line}" for mark, line in zip(marks, lines, strict=True))
    return "\n".join([f"verdict  {heading}", *body, "", tally(rows, seed) + hint])


def tally(rows: Sequence[Row], seed: int) -> str:
    passed, failed, unjudged = (sum(one.verdict == word for one in rows) for word in VERDICTS)
    return f"{passed} passed, {failed} failed, {unjudged} could not be judged (seed {seed})."


def language_title(row: Row) -> str:
    return row.source.language.title if row.source else ""


def _passed(row: Row) -> str:
    total = sum(score.total for score in row.scores)
    return f"{sum(score.passed for score in row.scores)}/{total}" if total else "-"


def detail(row: Row) -> str:
    """The outcome in one line. It says when a mark rests on only some of the cases."""
    outcome = row.outcome
    if isinstance(outcome, Pass):
        unchecked = ", with no sanitizer" if row.warning else ""
        return f"all {outcome.total} cases in {outcome.their_seconds * 1000:.2f} ms{unchecked}"
    if isinstance(outcome, Unjudged):
        text = _first_error(row.file, outcome.message) if outcome.message else outcome.reason
        return _short(text.removeprefix(row.file).lstrip(":, "))
    if not outcome.case:
        return _short(f"before any case: {outcome.fault.detail}")
    text = _short(f"case {outcome.number}: {outcome.mistake or outcome.fault.detail}")
    untried = sum(score.untried for score in outcome.scores)
    return f"{text} ({counted(untried, 'case')} not tried)" if untried else text


def _short(text: str) -> str:
    return printable(text if len(text) <= _MAX_DETAIL else f"{text[:_MAX_DETAIL]} ...")


def _first_error(file: str, message: Sequence[str]) -> str:
    """A compiler's message in one line."""
    place = rf"{re.escape(file)}[:(](\d+)[\d:,)]*"
    found = re.search(place, "\n".join(message))
    # Quoted code is indented, and Go's errors have a place but not the word.
    signs = r"(?!\s).*[Ee]rror\b", r"(?!\s).*:\d+:\d+: "
    errors = (line for sign in signs for line in message if re.match(sign, line))
    lead = rf"^({place}|\S*driver\S*)?\s*((fatal )?error( ?\[?[A-Z]+\d+\]?)?: )?"
    words = re.sub(lead, "", next(errors, message[0]))
    where = f"line {found[1]} " if found else ""
    return f"{where}does not compile: {' '.join(words.split())}"


def times_table(timings: Sequence[Timing]) -> str:
    sizes = [f"{side}x{side}" for side in _race.SIDES]
    rows, notes = [["", *sizes]], []
    for timing in timings:
        figures = [f"{seconds * 1e6:,.1f}" for seconds in timing.seconds]
        rows.append([printable(timing.name), *figures, *"-" * (len(sizes) - len(figures))])
        if timing.stopped_by:
            notes.append(printable(f"On {sizes[len(figures)]}, {timing.name} {timing.stopped_by}."))
    if notes:
        notes = ["", *notes, "The problem's boards end at 50x50, and the race changes no verdict."]
    title = (
        f"Microseconds for one flood, with {_race.DENSITY:.0%} mines (the best of several runs):"
    )
    return "\n".join([title, *aligned(rows, str.rjust), *notes])
