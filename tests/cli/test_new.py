import pytest

from sweepcore import BEGINNER, EXPERT, INTERMEDIATE, Board
from sweepcore.cli import main


@pytest.fixture
def new(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder, and returns its status, its output and its errors."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (main(["new", *arguments]), *capsys.readouterr())


@pytest.mark.parametrize(
    ("words", "size"),
    [
        ("beginner", BEGINNER),
        ("intermediate", INTERMEDIATE),
        ("Expert", EXPERT),
        ("20 30 100", (20, 30, 100)),
    ],
)
def test_a_level_or_a_size_deals_what_board_random_does(new, words, size):
    assert new(*words.split(), "--seed", "0") == (0, f"{Board.random(*size, seed=0)}\n", "")


def test_without_a_seed_each_board_is_fresh(new):
    assert new("expert") != new("expert")


@pytest.mark.parametrize(
    ("name", "start"),
    [("b", b"MM\n"), ("b.txt", b"MM\n"), ("b.CSV", b"M,M"), ("b.json", b"[["), ("b.mbf", b"\2\1")],
)
def test_the_suffix_picks_the_format(new, tmp_path, name, start):
    assert new("-o", name, "1", "2", "2") == (0, "", "")
    assert (tmp_path / name).read_bytes().startswith(start)
    assert Board.load(name) == Board(["MM"])


def test_a_new_board_can_be_drawn(new, tmp_path):
    assert new("beginner", "--seed", "1", "-o", "b.svg") == (0, "", "")
    assert (tmp_path / "b.svg").read_text() == Board.random(*BEGINNER, seed=1)._repr_svg_()


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("hard", "'hard' is not a size; give beginner, intermediate, expert, or ROWS COLS MINES"),
        ("9 9", "'9 9' is not a size"),
        ("expert 5", "'expert 5' is not a size"),
        ("2 2 5", "mines must be from 0 to 4, not 5"),
        ("-1 2 0", "rows must be at least 1, not -1"),
        ("expert --seed -1", "seed must be from 0 to"),
        ("expert -o b.png", "-o b.png: the name must end in .txt, .csv, .json, .mbf or .svg"),
        ("expert -o nowhere/b.txt", "-o nowhere/b.txt: there is no folder nowhere"),
    ],
)
def test_bad_input_is_one_line_and_status_2_and_no_file(new, tmp_path, words, problem):
    status, output, errors = new(*words.split())
    assert (status, output, errors.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, [])
    assert errors.startswith(f"sweepcore new: {problem}")
