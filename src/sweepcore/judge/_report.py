"""The verdict in words."""

import json
import textwrap
from collections.abc import Iterable, Sequence

from sweepcore import BACKEND
from sweepcore.errors import printable
from sweepcore.judge._cases import Case, cells
from sweepcore.judge._credit import Score
from sweepcore.judge._picture import Paint, side_by_side
from sweepcore.judge._roster import Row, Unjudged
from sweepcore.judge._runner import Fault
from sweepcore.judge._source import Source
from sweepcore.judge._verdict import Failure, Pass
from sweepcore.render import GREEN, RED, YELLOW, styled

_WIDTH = 80
_MAX_LISTED_CELLS = 4
_MAX_QUOTED_LINES = 3
_MAX_QUOTE = 100
_MAX_PRINTED_LINES = 20
_MAX_MESSAGE_WIDTH = 300


def report(row: Row, seed: int, paint: Paint = styled) -> str:
    outcome = row.outcome
    if isinstance(outcome, Unjudged):
        return "\n".join([printable(outcome.reason), *_indented(outcome.message)])
    assert row.source
    if isinstance(outcome, Failure):
        return _failed(row.source, outcome, seed, paint)
    warning = f"\n\n{paint('Warning:', YELLOW)} {row.warning}" if row.warning else ""
    return _passed(row.source, outcome, seed, paint) + warning


def _passed(source: Source, outcome: Pass, seed: int, paint: Paint) -> str:
    lines = [
        f"{paint('PASS', GREEN)} {printable(source.name)}: all {outcome.total} cases (seed {seed})",
        f"  yours     {outcome.their_seconds * 1000:9.2f} ms",
        f"  sweepcore {outcome.our_seconds * 1000:9.2f} ms ({BACKEND} backend)",
    ]
    if case := outcome.overflow:
        lines += [
            "",
            f"{paint('Warning:', YELLOW)} on a {len(case.board)}x{len(case.board[0])} board this"
            f" {source.language.shallow_note}",
        ]
    return "\n".join(lines)


def _failed(source: Source, failure: Failure, seed: int, paint: Paint) -> str:
    fault, case = failure.fault, failure.case
    title = f"{paint('FAIL', RED)} {printable(source.name)}"
    what = [f"The solution {printable(fault.detail).removesuffix('.')}.", *_quotes(source, fault)]
    if case is None:
        heading = f"{title}: the file failed to run, before any case"
        return _joined([[heading, *what], _printed(fault, "It printed:")])

    shrunk = ", shrunk" if failure.shrunk else ""
    paragraphs = [
        [f"{title}: case {failure.number} of {failure.total} (seed {seed}){shrunk}", *what],
        textwrap.wrap(failure.mistake or "", _WIDTH),
        _boards(case, fault, paint),
        _printed(fault, "On this case it printed:"),
    ]
    if failure.passes_alone:
        paragraphs.append(
            [
                "This case passes alone, and failed after others. Look for state that outlives a",
                "call: a class attribute, a global, a cache or a mutable default argument.",
            ]
        )
    paragraphs.append(_credit(failure.scores))
    if failure.earlier:
        form = [*_test_case(failure.earlier), *_test_case(case)]
        paragraphs.append(["As two LeetCode test cases, of which the second fails:", *form])
    else:
        paragraphs.append(["As a LeetCode test case:", *_test_case(case)])
    return _joined(paragraphs)


def _credit(scores: Sequence[Score]) -> list[str]:
    passed, total = sum(one.passed for one in scores), sum(one.total for one in scores)
    lines = [f"Cases passed: {passed} of {total}"]
    for score in scores:
        untried = f" ({score.untried} not tried)" if score.untried else ""
        lines.append(f"  {score.group:12} {score.passed:3} of {score.total}{untried}")
    return lines


def _indented(lines: Iterable[str], width: int = _MAX_MESSAGE_WIDTH) -> list[str]:
    """Lines from a solution or its compiler, made safe for a terminal."""
    cut = (line if len(line) <= width else f"{line[:width]} ..." for line in lines)
    return [f"  {printable(line.expandtabs(4))}".rstrip() for line in cut]


def _joined(paragraphs: list[list[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def _printed(fault: Fault, heading: str) -> list[str]:
    if not fault.printed.strip():
        return []
    lines = fault.printed.rstrip().splitlines()
    more = ["  and more"] if len(lines) > _MAX_PRINTED_LINES else []
    return [heading, *_indented(lines[:_MAX_PRINTED_LINES], _MAX_QUOTE), *more]


def _quotes(source: Source, fault: Fault) -> list[str]:
    code = dict(enumerate(source.text.split("\n"), start=1))
    known = [number for number in fault.lines if number in code][:_MAX_QUOTED_LINES]
    return [
        f"  {'from' if depth else '  at'} line {number}:"
        f" {printable(code[number].strip()[:_MAX_QUOTE])}"
        for depth, number in enumerate(known)
    ]


def _boards(case: Case, fault: Fault, paint: Paint) -> list[str]:
    expected, actual = case.expected(), fault.cells
    wrong = [
        (row, col) for row, col in cells(actual) if actual[row][col] != repr(expected[row][col])
    ]
    lines = side_by_side(case, actual, wrong, paint)
    lines += [
        f"row {row}, col {col}: expected {expected[row][col]!r}, got {printable(actual[row][col])}"
        for row, col in wrong[:_MAX_LISTED_CELLS]
    ]
    if len(wrong) > _MAX_LISTED_CELLS:
        lines.append(f"and {len(wrong) - _MAX_LISTED_CELLS} more")
    return lines


def _test_case(case: Case) -> list[str]:
    return [json.dumps(part, separators=(",", ":")) for part in (case.grid(), case.click)]
