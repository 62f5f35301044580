"""Many verdicts and a race's times as tables, and verdicts and cases as JSON."""

import json
import re
from collections.abc import Sequence
from typing import Any

from sweepcore._words import aligned
from sweepcore.errors import printable
from sweepcore.judge import _race
from sweepcore.judge._cases import Case
from sweepcore.judge._race import Timing
from sweepcore.judge._roster import VERDICTS, Row, Unjudged
from sweepcore.judge._verdict import Failure, Pass
from sweepcore.render import GREEN, RED, YELLOW, styled

_STYLES = (GREEN, RED, YELLOW)
_MAX_DETAIL = 160
_MAX_PRINTED = 4000


def verdicts_table(entries: Sequence[Row], seed: int) -> str:
    rows = [
        [printable(entry.file), language_title(entry) or "-", _credit(entry), detail(entry)]
        for entry in entries
    ]
    heading, *lines = aligned([["file", "language", "passed", "detail"], *rows])
    marks = (styled(entry.verdict.upper().ljust(7), _STYLES[entry.status]) for entry in entries)
    hint = " -o marks.html has each report." if any(entry.status for entry in entries) else ""
    body = (f"{mark}  {line}" for mark, line in zip(marks, lines, strict=True))
    return "\n".join([f"verdict  {heading}", *body, "", tally(entries, seed) + hint])


def tally(entries: Sequence[Row], seed: int) -> str:
    passed, failed, unjudged = (sum(one.verdict == word for one in entries) for word in VERDICTS)
    return f"{passed} passed, {failed} failed, {unjudged} could not be judged (seed {seed})."


def language_title(entry: Row) -> str:
    return entry.source.language.title if entry.source else ""


def _credit(entry: Row) -> str:
    passed, total = (
        sum(one.passed for one in entry.scores),
        sum(one.total for one in entry.scores),
    )
    return f"{passed}/{total}" if total else "-"


def detail(entry: Row) -> str:
    outcome = entry.outcome
    if isinstance(outcome, Pass):
        unchecked = ", with no sanitizer" if entry.warning else ""
        return f"all {outcome.total} cases in {outcome.their_seconds * 1000:.2f} ms{unchecked}"
    if isinstance(outcome, Failure):
        place = f"case {outcome.number}" if outcome.case else "before any case"
        text = f"{place}: {outcome.fault.detail}"
        if outcome.mistake:
            return f"{place}: {outcome.mistake}"
    else:
        text = _first_error(entry.file, outcome.message) if outcome.message else outcome.reason
        text = text.removeprefix(entry.file).lstrip(":, ")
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


def verdicts_json(entries: Sequence[Row], timings: Sequence[Timing]) -> str:
    raced = {timing.name: timing for timing in timings[1:]}
    items = [_item(entry) for entry in entries]
    for item in items:
        if timing := raced.get(item["file"]):
            laps = zip(_race.SIDES, timing.seconds, timings[0].seconds, strict=False)
            keys = ("side", "seconds", "sweepcore_seconds")
            item["bench"] = [dict(zip(keys, lap, strict=True)) for lap in laps]
    return _list(items)


def _item(entry: Row) -> dict[str, Any]:
    outcome = entry.outcome
    item = {
        "file": entry.file,
        "language": entry.source and entry.source.language.name,
        "verdict": entry.verdict,
    }
    marks = {
        "student": entry.student,
        "groups": {one.group: {"passed": one.passed, "total": one.total} for one in entry.scores},
    }
    if isinstance(outcome, Pass):
        return {**item, "case": None, "detail": None, "seconds": outcome.their_seconds, **marks}
    if isinstance(outcome, Unjudged):
        return {
            **item,
            "case": None,
            "detail": "\n".join([outcome.reason, *outcome.message]),
            **marks,
        }
    fault = outcome.fault
    actual = [[re.sub(r"^'(.)'$|^(.*)$", _bare, cell) for cell in row] for row in fault.cells]
    return {
        **item,
        "case": outcome.case and _case(outcome.case) | {"actual": actual or None},
        "detail": fault.detail,
        "lines": list(fault.lines),
        "printed": fault.printed[:_MAX_PRINTED],
        "earlier": outcome.earlier and _case(outcome.earlier),
        "mistake": outcome.mistake,
        **marks,
    }


def _bare(found: re.Match[str]) -> str:
    """A letter without its quotes. Anything else is marked, or the number 1 would pass for '1'."""
    return found[1] or f"<{found[2]}>"


def cases_json(cases: Sequence[Case]) -> str:
    return _list([_case(case) for case in cases])


def _case(case: Case) -> dict[str, Any]:
    return {"board": case.grid(), "click": case.click, "expected": case.expected()}


def _list(items: Sequence[object]) -> str:
    """JSON with an item on each line."""
    return "[\n" + ",\n".join(json.dumps(item, separators=(",", ":")) for item in items) + "\n]"
