"""A class's marks, as a file for a gradebook and as a page."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template

from sweepcore.errors import printable
from sweepcore.formats import write_spreadsheet
from sweepcore.judge._cases import GROUPS, Case, group_of
from sweepcore.judge._report import report
from sweepcore.judge._roster import Row
from sweepcore.judge._tables import detail, language_title, tally
from sweepcore.render import GREEN, RED, YELLOW, theme_colours

_CLASSES = {GREEN: "pass", RED: "fail", YELLOW: "error"}


def marks_csv(rows: Sequence[Row], cases: Sequence[Case], seed: int) -> bytes:
    """A submission that could not be judged has no marks, which is not a mark of 0."""
    totals = _totals(cases)
    counted = [f"{name} (of {total})" for name, total in totals.items()]
    lines: list[Sequence[object]] = [["student", "verdict", *counted, "language", "file", "detail"]]
    for row in rows:
        marks: Sequence[int | None] = _marks(row) or [None] * len(totals)
        lines.append([row.student, row.verdict, *marks, language_title(row), row.file, detail(row)])
    return write_spreadsheet(lines, has_ids=True)


def marks_html(rows: Sequence[Row], cases: Sequence[Case], seed: int) -> bytes:
    totals = _totals(cases)
    lines, reports = [], []
    for number, row in enumerate(rows, start=1):
        student = escape(printable(row.student))
        verdict = f'<b class="{row.verdict}">{row.verdict.upper()}</b>'
        marks = "".join(map(_mark, _marks(row), totals.values()))
        lines.append(
            f'<tr><th scope="row"><a href="#report-{number}">{student}</a></th><td>{verdict}</td>'
            f"{marks or '<td></td>' * len(totals)}<td>{language_title(row)}</td>"
            f'<td class="detail">{escape(detail(row))}</td></tr>'
        )
        reports.append(
            f'<section id="report-{number}"><h2>{student} {verdict}'
            f'<a href="#">to the table</a></h2><pre>{_coloured_report(row, seed)}</pre></section>'
        )
    page = Template(Path(__file__).with_name("marks.html").read_text("utf-8")).substitute(
        **theme_colours(),
        tally=tally(rows, seed),
        groups="".join(
            f'<th class="mark">{name}<small>of {total}</small></th>'
            for name, total in totals.items()
        ),
        rows="\n".join(lines),
        reports="\n".join(reports),
    )
    return page.encode("ascii", "xmlcharrefreplace")


def _totals(cases: Sequence[Case]) -> dict[str, int]:
    sizes = Counter(map(group_of, cases))
    return {"passed": len(cases)} | {group: sizes[group] for group in GROUPS if sizes[group]}


def _marks(row: Row) -> list[int]:
    passed = [score.passed for score in row.scores]
    return [sum(passed), *passed] if passed else []


def _mark(passed: int, total: int) -> str:
    return f'<td class="mark" style="--share:{passed / total:.0%}">{passed}</td>'


def _coloured_report(row: Row, seed: int) -> str:
    # Three control characters mark the colours until the text is escaped. A solution cannot
    # supply them, because a report shows its control characters as escapes.
    text = report(row, seed, lambda words, style: f"\1{_CLASSES[style]}\2{words}\3")
    return escape(text).translate({1: '<b class="', 2: '">', 3: "</b>"})
