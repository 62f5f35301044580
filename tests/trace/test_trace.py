import random
from pathlib import Path

import pytest
from helpers import around, drawn, lists

from sweepcore import update_board
from sweepcore.formats import FlatBoard
from sweepcore.trace import Trace

EXAMPLE = (Path(__file__).parents[2] / "examples" / "solution.py").read_text()
FIELD = "EEEE\nEEEE\nEEEM\n"


@pytest.fixture
def trace(command, tmp_path, monkeypatch):
    """Traces a click at (0, 0). It gives the page if one is asked for, and else the output."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, board=FIELD, solution=None, page=False):
        if solution is not None:
            Path("s.py").write_text(solution)
            arguments += "--solution", "s.py"
        arguments += ("-o", "page.html") * page
        status, output, errors = command("trace", "-", 0, 0, *arguments, stdin=board)
        assert (status, errors) == (0, "")
        return Path("page.html").read_text() if page else output

    return run


def changed(old, new):
    assert old in EXAMPLE
    return EXAMPLE.replace(old, new)


def textbook_orders(board, click):
    """The order of the writes and the greatest pile, by recursion and by a queue."""
    after = update_board([line[:] for line in board], click)

    def following(cell, seen):
        near = around(len(board), len(board[0]), *cell) if after[cell[0]][cell[1]] == "B" else []
        return ((r, c) for r, c in near if board[r][c] == "E" and (r, c) not in seen)

    def call(cell, seen):
        seen.append(cell)
        return 1 + max((call(near, seen) for near in following(cell, seen)), default=0)

    called, queued, longest = [], [click], 1
    deepest = call(click, called)
    for done, cell in enumerate(queued, 1):
        queued.extend(list(following(cell, queued)))
        longest = max(longest, len(queued) - done)
    return called, deepest, queued, longest, after


def test_the_orders_are_the_textbooks_and_end_on_the_right_board():
    rng = random.Random(1)
    for _ in range(200):
        rows, cols = rng.randint(1, 8), rng.randint(1, 8)
        board = [rng.choices("EMBWF", (40, 2, 1, 1, 1), k=cols) for _ in range(rows)]
        click = rng.randrange(rows), rng.randrange(cols)
        board[click[0]][click[1]] = rng.choice("EEEEEM")
        cells = bytearray(drawn(board).replace(" ", "").encode())
        steps = Trace(FlatBoard(cells, rows, cols), click)
        *expected, after = textbook_orders(board, click)
        assert [
            [steps.at(visit.cell) for visit in steps.depth_first],
            steps.greatest_stack,
            [steps.at(visit.cell) for visit in steps.breadth_first],
            steps.greatest_queue,
        ] == expected
        for visits in steps.depth_first, steps.breadth_first:
            letters = steps.letters | {steps.at(visit.cell): chr(visit.letter) for visit in visits}
            assert list(letters.values()) == [letter for line in after for letter in line]


def test_the_example_solution_writes_in_the_depth_first_order(trace):
    _, depth_first, _, solution = trace(solution=EXAMPLE).split("\n\n")
    assert solution.splitlines()[1:] == [
        *depth_first.splitlines()[1:],
        "It returns the right board.",
    ]


@pytest.mark.parametrize(
    ("board", "summary", "pile"),
    [("ME", "hits a mine.", "1 cell:"), ("1M", "changes nothing, because", "0 cells:")],
)
def test_a_click_that_floods_nothing_says_so(trace, board, summary, pile):
    output = trace(board=board)
    assert output.startswith(f"The click at (0, 0) {summary}")
    assert output.count(f"at most {pile}") == 2


def test_a_grid_shows_the_flags_that_stop_a_flood(trace):
    assert trace(board="EEWEF").endswith("\n1 2 W . F\n")


def test_a_legend_says_what_the_files_spellings_mean(trace):
    assert trace("--legend", "x=E o=M", board="xxxx\nxxxx\nxxxo\n") == trace()


MISCOUNTS = changed("str(mines)", "str(mines + 1)")
MARKS_FIRST = (
    "around = neighbours(row, col)",
    "board[row][col] = 'V'; around = neighbours(row, col)",
)


@pytest.mark.parametrize(
    ("solution", "verdict"),
    [
        (MISCOUNTS, "Its first wrong write is number 5: 2 at (1, 2), which should be 1."),
        (changed(*MARKS_FIRST), "It returns the right board."),
        (MISCOUNTS.replace(*MARKS_FIRST), "Its first wrong write is number 10: 2 at (1, 2)"),
        (changed("reveal(r, c)", "pass"), "It leaves E at (0, 1), which should be B."),
        (changed("reveal(r, c)", "1 / 0"), "The solution raised ZeroDivisionError"),
        (changed("str(mines)", "chr(27)"), r"Its first wrong write is number 5: \x1b at (1, 2)"),
    ],
    ids=["miscounts", "marks", "marks and miscounts", "stops", "raises", "writes an escape"],
)
def test_a_write_is_wrong_only_if_it_stays(trace, solution, verdict):
    output = trace(solution=solution)
    assert output.splitlines()[-1].startswith(verdict)
    assert output.count("!") == ("should be" in output)


def test_a_file_of_several_cases_names_the_one_that_is_traced(trace):
    cases = '[["E"]] [0,0] [["M"]] [0,0]'
    assert trace(board=cases).startswith("Case 1 of 2. The click at (0, 0) opens 1 cell.")
    assert trace("--case", 2, board=cases).startswith("Case 2 of 2. The click at (0, 0) hits")


@pytest.mark.parametrize(
    ("words", "board", "problem"),
    [
        ("", FIELD, "the board has no click"),
        ("1", FIELD, "ROW needs a COL"),
        ("3 0", FIELD, "row 3, col 0: off the board"),
        ("0 0 --case 2", FIELD, "--case must be from 1 to 1, not 2"),
        ("0 0 -o page.svg", FIELD, "must end in .html"),
        ("0 0 -o page.html --solution missing.py", FIELD, "missing.py"),
        ("0 0 --solution s.py", "EEF", "row 0, col 2: LeetCode 529 never gives a solution 'F'"),
        ("0 0 --solution s.py", "BEE", "row 0, col 0: LeetCode 529 never clicks a revealed"),
        ("0 0 -o page.html", "E" * 10_001, "1x10001 is past a trace's limit of 10,000 cells"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_is_one_line_and_writes_nothing(
    command, tmp_path, monkeypatch, words, board, problem
):
    monkeypatch.chdir(tmp_path)
    status, output, errors = command("trace", "-", *words.split(), stdin=board)
    assert (status, output, errors.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, [])
    assert problem in errors


def test_a_flood_of_50_by_50_makes_under_a_megabyte(trace):
    page = trace(board=("E" * 50 + "\n") * 50, solution=EXAMPLE, page=True)
    assert "makes 2,500 writes. It returns the right board." in page
    assert len(page) < 1_000_000


def test_the_page_shows_the_stack_and_the_queue(trace, tab):
    tab.open(trace(page=True), step=3)
    assert [tab.board(0), tab.board(1)] == ["BBBE EEEE EEEM", "BBEE BEEE EEEM"]
    assert tab.texts(".pile-size") == ["3 now, 8 at most", "5 now, 6 at most"]
    assert tab.texts(".reel:first-child li") == ["(0, 0)", "(0, 1)", "(0, 2)"]
    assert tab.texts(".reel:last-child li") == ["(1, 1)", "(0, 2)", "(1, 2)", "(2, 0)", "(2, 1)"]
    assert len(tab.texts(".cell.waiting")) == 8
    tab.press("END")
    assert tab.board(0) == tab.board(1) == drawn(update_board(lists(FIELD), [0, 0]))
    assert tab.texts(".cell.waiting") == []


def test_the_graphs_share_a_scale_and_the_click_stays_marked(trace, tab):
    tab.open(trace(page=True), step=9)
    stack, queue = tab.each(".pile path", "e.getBoundingClientRect().height")
    assert queue / stack == pytest.approx(6 / 8, abs=0.01)
    assert tab.texts(".pile-scale :first-child") == ["8", "8"]
    assert tab.each(".cell.clicked > i", "e.parentElement.title") == ["(0, 0)"] * 2
    assert tab.texts("#legend li")[:3] == [
        "the click",
        "the cell of this step",
        "in the stack or the queue",
    ]


def test_the_page_jumps_to_the_first_wrong_write(trace, tab):
    tab.open(trace(solution=MISCOUNTS, page=True))
    tab.click("#events button")
    assert (tab.step, tab.marks(2)) == (5, {"(1, 2)": "bad"})
    assert tab.texts(".caption")[2] == "It writes 2 at (1,\xa02), which should be 1."


def test_the_files_name_stays_text_on_the_page(command, tmp_path, tab):
    board, page = tmp_path / "&lt;b&gt; $title 雷.txt", tmp_path / "out.html"
    board.write_text(FIELD)
    assert command("trace", board, 0, 0, "-o", page) == (0, "", "")
    assert tab.open(page.read_text()).texts("h1") == [f"A click on {board.name}"]
