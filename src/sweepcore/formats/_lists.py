"""JSON and Python lists, among the words of a problem page.

The `json` module would make an object of every cell, and knows neither Python's quotes nor where
in a file a bad cell is. A board nests two deep, so two loops read it.
"""

import re
from collections.abc import Callable

from sweepcore.cells import LETTERS, Cell
from sweepcore.errors import BoardError
from sweepcore.formats import _limits
from sweepcore.formats._readings import Split
from sweepcore.formats._source import CLICK, PLACES, FileText, stated_total
from sweepcore.formats._values import FileCase, FlatBoard

_BOARD_START = re.compile(rb"""\[\s*(?:[\[\]"'#]|//|\(\s*["'\dTF-])""")
_CLICK_START = re.compile(rb"[\[(]\s*[-+\d]")
# A list that only holds a board and its click, or several such cases.
_WRAPPER = re.compile(
    rb"""\[\s*+(?:\[\s*+\[|\{|\[\s*+["'][^"',]{2}[^\]]*+\]\s*+,\s*+%s\s*+\])""" % CLICK.pattern
)
_QUOTED_LETTER = re.compile(rb"""(?:[\[(\s]|(?:#|//).*+)*+["'][A-Z1-8]++["']""")
_NUMBERS_ONLY = re.compile(rb"[][()\d\s,]*+")
_ROW_ENDS = {b"[": b"]", b"(": b")", b'"': b'"', b"'": b"'"}
_SPACE = re.compile(rb"\s*")
_COMMENT = re.compile(rb"(?:#|//).*")

# What ends the words between lists. "Case #1" is no comment, and "(10 mines)" no click.
_LANDMARK = re.compile(
    rb"[\[\]]|\((?=\s*-?\d+\s*,\s*-?\d+\s*\))"
    rb"|(?P<remark>(?:#(?!\d)|//|Explanation\b).*|Constraints:(?s:.*)|[Ll]ist\[[][\w]{1,40} *=)"
)
# The label of an answer on a problem page, in English or Chinese.
_ANSWER_LABEL = re.compile("(?i)(?:output|expected|\u8f93\u51fa)\\W*\\Z".encode())
_CLICK_LABEL = re.compile(rb"(?i)click\W*\Z")
_PLACES_LABEL = re.compile(rb"(?i)(?:mines|bombs|coord\w*|positions|locations)\W*\Z")
_LABEL_BYTES = 100
_ARITHMETIC = re.compile(rb" *([*+])")
# A line with more than punctuation on it, but no label and no word that is not made of cells.
_STRAY = re.compile(
    rb"""(?imx) ^ (?! .* (?: [a-z][acdgi-ln-vyz] | [acdgi-ln-vyz][a-z] | [\x80-\xff]{4}
                           | \w["']?\ *[=:] ))
         [ \t,;(){}`]* ([^ \t,;(){}`\n]) """
)

# A fault in the pattern of a row, once the quotes round its cells are taken out.
_FLAW = re.compile(rb"""[!;"']|cc|,\s*,|\A\s*,""")
_ITEM = re.compile(rb""""[^"\n]*"|'[^'\n]*'|[^\s,]+|,""")
_TOO_DEEP = "lists are nested past the limit of 2 deep; is a ] missing before this?"


def holds_lists(text: bytes) -> bool:
    start = text.find(b"[")
    return start >= 0 and _BOARD_START.search(text, start) is not None


class ListReader:
    """Reads a text once, from front to back. Lists have only one split into cells."""

    def __init__(self, source: FileText) -> None:
        self.source = source
        self.text = source.text
        self.at = 0  # The offset of the first byte that is not yet read.
        self.steps = 0  # How many rows and comments have been read.
        self.mines: int | None = None
        self.wrappers: list[int] = []  # The offset of each open list that wraps a case.

    def contents(self) -> Split:
        cases: list[FileCase] = []
        as_written = True
        early_click = None
        while (label := self.words()) is not None:
            start = self.at
            if self.wraps(bool(cases) and cases[-1].click is not None):
                continue
            if _CLICK_START.match(self.text, start):
                click = self.click()
                if not cases and early_click is None and _CLICK_LABEL.search(label):
                    early_click = click  # The keys of a JSON object come in any order.
                    continue
                if not cases or cases[-1].click is not None:
                    raise self.source.error(start, "this click has no board of its own before it")
                cases[-1] = FileCase(cases[-1].grid, click)
                continue
            if cases and _ANSWER_LABEL.search(label):
                self.board()
                continue
            try:
                grid, of_strings = self.board()
            except BoardError as error:
                if not cases:
                    raise
                raise BoardError(f"case {len(cases) + 1}: {error}") from None
            as_written = as_written and bool(_QUOTED_LETTER.match(self.text, start))
            self.refuse_doubts(start, label, grid, of_strings)
            self.source.check_limit(start, len(cases) + 1, _limits.MAX_CASES, "cases")
            cases.append(FileCase(grid, None if cases else early_click))
        if self.wrappers:
            raise self.unclosed(self.wrappers[-1])
        if not cases:
            raise BoardError("line 1, column 1: the file has no board outside its comments")
        symbols = self.source.legend.symbols_in(grid.cells for grid, _ in cases)
        as_written = as_written and symbols <= set(LETTERS + b"H")
        return Split(cases, symbols, self.mines, as_written=as_written)

    def refuse_doubts(self, start: int, label: bytes, grid: FlatBoard, of_strings: bool) -> None:
        """Refuses the board just read, from `start`, if it may be meant as something else."""
        may_be_pairs = grid.cols == 2 and not self.source.legend.given
        may_be_pairs = may_be_pairs and bool(_NUMBERS_ONLY.fullmatch(self.text, start, self.at))
        if may_be_pairs and (_PLACES_LABEL.search(label) or grid.cells.strip(b"01")):
            raise self.source.error(start, PLACES)
        if of_strings and grid.cols == 1 < grid.rows:
            raise self.source.error(
                start,
                "this list may be one row or one column; put [ ] round each row, and one more"
                " pair round them all",
            )

    def wraps(self, has_click: bool) -> bool:
        """Moves past a bracket of a list round a case, if one is here."""
        if self.text.startswith(b"]", self.at):
            if not self.wrappers:
                raise self.source.error(self.at, "this ] closes no list")
            opening = self.wrappers.pop()
            nested = _WRAPPER.match(self.text, opening)
            if nested and nested[0].endswith(b"[") and not has_click:
                raise self.source.error(nested.end() - 1, _TOO_DEEP)
        elif len(self.wrappers) < 2 and _WRAPPER.match(self.text, self.at):
            self.wrappers.append(self.at)
        else:
            return False
        self.step_to(self.at + 1)
        return True

    def words(self) -> bytes | None:
        """Moves to the next list and returns the last words before it, or None at the end."""
        if self.at and (found := _ARITHMETIC.match(self.text, self.at)):
            raise self.source.error(found.start(1), "lists are not evaluated; write every row out")
        while True:
            landmark = _LANDMARK.search(self.text, self.at)
            words = self.text[self.at : landmark.start() if landmark else None]
            if stray := _STRAY.search(words):
                raise self.unexpected(self.at + stray.start(1), "a board or a click in [ ]")
            if self.mines is None:
                self.mines = stated_total(words)
            if landmark is None:
                return None
            if not landmark["remark"]:
                self.at = landmark.start()
                return words[-_LABEL_BYTES:]
            self.step_to(landmark.end())

    def click(self) -> Cell:
        found = CLICK.match(self.text, self.at)
        if found is None:
            raise self.source.error(
                self.at, "a click is two integers, [row, col], and a board is a list of rows"
            )
        self.at = found.end()
        return int(found[1]), int(found[2])

    def board(self) -> tuple[FlatBoard, bool]:
        """The board that starts here, and whether its rows are strings."""
        opening = self.at
        cells = bytearray()
        rows = cols = 0
        known = last = None
        symbols_of: Callable[[bytes], bytes] = self.source.symbols
        self.at += 1
        while (mark := self.peek(opening)) != b"]":
            if mark not in _ROW_ENDS:
                raise self.unexpected(self.at, "a row, as a list or a quoted string")
            start = self.at + 1
            end = self.text.find(_ROW_ENDS[mark], start)
            if end < 0:
                raise self.unclosed(self.at)
            row = self.text[start:end]
            pattern = self.source.pattern(row)
            if (mark, pattern) == known:
                cells += symbols_of(row)
            else:
                symbols = self.row(mark, start, row)
                cols = cols or len(symbols)
                if len(symbols) != cols:
                    raise self.source.ragged(start, row, len(symbols), cols)
                if b"!" not in pattern and self.source.symbols(row) == symbols:
                    known, symbols_of = (mark, pattern), self.source.reader(pattern)
                cells += symbols
            last = mark
            rows += 1
            self.step_to(end + 1)
            if self.peek(opening) == b",":
                self.at += 1
        if last is None:
            raise self.source.error(opening, "the board has no rows; it needs at least one cell")
        self.at += 1
        return FlatBoard(cells, rows, cols), last not in b"[("

    def row(self, mark: bytes, start: int, row: bytes) -> bytes:
        """The cells of the row that `mark` opens, checked."""
        if mark in b"[(":
            try:
                pattern, symbols = self.source.fields(start, row)
            except BoardError:
                pattern, symbols = b"!", b""
            if _FLAW.search(pattern.replace(b'"c"', b" c ").replace(b"'c'", b" c ")):
                raise self.bad_item(start, start + len(row))
        else:
            symbols = self.source.run(start, row)
            # Beside anything but mines, a space is as likely to separate cells as to be one.
            if b" " in row and row.strip(b" *Mm") and b" " not in self.source.legend.given:
                raise self.source.bad_cell(start + row.index(b" "))
        if not symbols:
            raise self.source.error(start - 1, "the row is empty; it needs at least one cell")
        return symbols

    def bad_item(self, start: int, end: int) -> BoardError:
        """For the first item of a row that is no cell."""
        previous = b","
        for item in _ITEM.finditer(self.text, start, end):
            quoted = len(item[0]) > 1 and item[0][0] == item[0][-1] and item[0][0] in b"\"'"
            at, stop = item.start() + quoted, item.end() - quoted
            if item[0].startswith(b"["):
                return self.source.error(at, _TOO_DEEP)
            if item[0] == previous == b",":
                return self.unexpected(at, "a cell")
            if item[0] != b"," and not self.source.legend.symbol(self.text[at:stop]):
                return self.source.bad_cell(at, stop)
            previous = item[0]
        return self.source.error(start, "put a comma between the cells of this row")

    def peek(self, opening: int) -> bytes:
        """Moves past spaces and comments in the list at `opening`, and returns the next byte."""
        while True:
            if space := _SPACE.match(self.text, self.at):
                self.at = space.end()
            if self.at == len(self.text):
                raise self.unclosed(opening)
            comment = _COMMENT.match(self.text, self.at)
            if comment is None:
                return self.text[self.at : self.at + 1]
            self.step_to(comment.end())

    def step_to(self, end: int) -> None:
        """Moves past one row or comment."""
        self.steps += 1
        self.source.check_limit(self.at, self.steps, _limits.MAX_ROWS, "rows and comments")
        self.at = end

    def unexpected(self, at: int, wanted: str) -> BoardError:
        return self.source.error(at, f"expected {wanted}, not {self.source.quote(at)}")

    def unclosed(self, at: int) -> BoardError:
        return self.source.error(
            at, f"this {self.source.quote(at)} is never closed; is the file cut off?"
        )
