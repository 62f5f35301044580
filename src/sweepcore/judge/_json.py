"""Verdicts and cases as JSON."""

import json
import re
from collections.abc import Sequence
from typing import Any

from sweepcore.judge import _race
from sweepcore.judge._cases import Case
from sweepcore.judge._race import Timing
from sweepcore.judge._roster import Row, Unjudged
from sweepcore.judge._verdict import Pass

_MAX_PRINTED = 4000


def verdicts_json(rows: Sequence[Row], timings: Sequence[Timing]) -> str:
    raced = {timing.name: timing for timing in timings[1:]}
    items = [_item(row) for row in rows]
    for item in items:
        if timing := raced.get(item["file"]):
            laps = zip(_race.SIDES, timing.seconds, timings[0].seconds, strict=False)
            keys = ("side", "seconds", "sweepcore_seconds")
            item["bench"] = [dict(zip(keys, lap, strict=True)) for lap in laps]
    return _list(items)


def _item(row: Row) -> dict[str, Any]:
    outcome = row.outcome
    item = {
        "file": row.file,
        "language": row.source and row.source.language.name,
        "verdict": row.verdict,
    }
    marks = {
        "student": row.student,
        "groups": {
            score.group: {"passed": score.passed, "total": score.total, "untried": score.untried}
            for score in row.scores
        },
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
    actual = [[re.sub(r"^'(.)'$|^(.*)$", _bare, cell) for cell in line] for line in fault.cells]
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
