"""A legend says what any spelling means."""

import pytest

from sweepcore import HIDDEN, Board, BoardError, Position


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("01*\n01*", "*=?"),
        (".1#\n.1#", ".=B"),
        ("[[0, 1, 9], [0, 1, 9]]", "9=?"),
        ("\u2b1c1\u2b1b\ufe0f\n\u2b1c1\u2b1b\ufe0f", "\u2b1c=B \u2b1b\ufe0f=?"),
    ],
)
def test_an_unknown_alphabet_is_refused_until_a_legend_explains_it(text, legend):
    with pytest.raises(BoardError, match="legend"):
        Position.parse(text)
    assert Position.parse(text, legend=legend).view == [[0, 1, HIDDEN]] * 2


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("--#\n---", {"-": "E", "#": "M"}),
        ("MME\nMMM", {"M": "E", "E": "M"}),
        ("110\n111", {"1": "E", "0": "M"}),
        ("  #\n   ", {" ": "E", "#": "M"}),
        ("  #\n   ", "#=M"),
        (" , ,#\n , , ", "space=E #=M"),
        ("safe safe bomb\nsafe safe safe", "safe=E bomb=M"),
        ('[["ok","ok","=="],["ok","ok","ok"]]', "ok=E ===M"),
        ("0 0 -1\n0 0 0", "-1=M"),
        ("My board\nrrt\nrrr", "r=E t=M"),
    ],
)
def test_a_legend_says_what_any_spelling_means(text, legend, tmp_path):
    (tmp_path / "board").write_text(text)
    assert Board.parse(text, legend=legend) == Board(["EEM", "EEE"])
    assert Board.load(tmp_path / "board", legend=legend) == Board(["EEM", "EEE"])


@pytest.mark.parametrize(
    ("legend", "error", "cause"),
    [
        (["x"], TypeError, "must be a dict"),
        ({0: "E"}, TypeError, "maps str to str"),
        ({"x": "Q"}, ValueError, "the meaning 'Q'"),
        ({",": "E"}, ValueError, "cannot give ','"),
        ({"": "E"}, ValueError, "cannot give ''"),
        ("x", ValueError, "SPELLING=LETTER"),
        ("0=E,1=M", ValueError, "separated by spaces"),
        ("0=E, 1=M", ValueError, "separated by spaces"),
        ("x=E x=M", ValueError, "two meanings"),
        ("x=?", BoardError, "row 0, col 1: the legend makes this cell ?"),
    ],
)
def test_a_bad_legend_is_named(legend, error, cause):
    with pytest.raises(error) as caught:
        Board.parse("Ex", legend=legend)
    assert cause in str(caught.value)
