"""Checks solutions to LeetCode 529: the cases, a confined run in each language, and the verdict."""

from sweepcore.judge._cases import generate
from sweepcore.judge._json import cases_json, verdicts_json
from sweepcore.judge._languages import BY_SUFFIX, LANGUAGES, Language, language_named
from sweepcore.judge._marks import marks_csv, marks_html
from sweepcore.judge._race import Timing, plotter
from sweepcore.judge._record import WriteLog, record
from sweepcore.judge._report import report
from sweepcore.judge._roster import Roster, Row
from sweepcore.judge._tables import times_table, verdicts_table

__all__ = [
    "BY_SUFFIX",
    "LANGUAGES",
    "Language",
    "Roster",
    "Row",
    "Timing",
    "WriteLog",
    "cases_json",
    "generate",
    "language_named",
    "marks_csv",
    "marks_html",
    "plotter",
    "record",
    "report",
    "times_table",
    "verdicts_json",
    "verdicts_table",
]
