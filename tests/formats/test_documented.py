"""Every example in the tables of docs/formats.md reads as the page says."""

import re
from pathlib import Path

import pytest

from sweepcore import HIDDEN, Board, Position

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text("utf-8")


def examples(heading):
    section = PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    found = re.findall(r"^\| `(.+?)` \| (.+?) \|", section, re.MULTILINE)
    assert found, heading
    return [(text.replace("\u23ce", "\n").replace("\u2423", " "), rest) for text, rest in found]


@pytest.mark.parametrize(
    ("text", "kind"),
    examples("Grids") + examples("Lists and test cases") + examples("Links and codes"),
)
def test_boards(text, kind):
    assert Board.parse(text) == Board(["EEM", "EEE"]), kind


@pytest.mark.parametrize(("text", "kind"), examples("Positions"))
def test_positions(text, kind):
    assert Position.parse(text) == Position([[1, HIDDEN, HIDDEN]] * 2, 1), kind
