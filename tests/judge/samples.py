"""Solutions and cases that the judge's tests share."""

import os
import textwrap
from pathlib import Path

import pytest

from sweepcore import reference
from sweepcore.judge import _cases as cases
from sweepcore.judge._cases import Case
from sweepcore.judge._languages import BY_SUFFIX
from sweepcore.judge._sandbox import confinement
from sweepcore.judge._toolchains import MissingToolError

# What lets a folder be judged on any machine.
MANY = ["--trust"] if confinement(trust=False).lack else []

EXAMPLE = Path(__file__).parents[2] / "examples" / "solution.py"
ONE_CELL = Case(("E",), (0, 0))
ONE_CLICK = Case(("EM",), (0, 0))
OPEN_FIELD = Case(("E" * 50,) * 50, (0, 0))

QUEUE = """\
class Solution:
    def updateBoard(self, board: List[List[str]], click: List[int]) -> List[List[str]]:
        rows, cols = len(board), len(board[0])
        steps = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
        row, col = click
        if board[row][col] == "M":
            board[row][col] = "X"
            return board
        queue, seen = deque([(row, col)]), {(row, col)}
        while queue:
            row, col = queue.popleft()
            near = [(row + dr, col + dc) for dr, dc in steps]
            near = [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]
            mines = sum(board[r][c] == "M" for r, c in near)
            board[row][col] = str(mines) if mines else "B"
            if mines == 0:
                for r, c in near:
                    if board[r][c] == "E" and (r, c) not in seen:
                        seen.add((r, c))
                        queue.append((r, c))
        return board
"""


def edited(text, old, new):
    assert text.count(old) == 1, old
    return text.replace(old, new)


def preceded_by(code):
    """The correct queue solution, with `code` from line 3 on, at the top of updateBoard."""
    start = "        rows, cols ="
    return edited(QUEUE, start, textwrap.indent(code, " " * 8) + "\n" + start)


def reachable(case):
    """Whether the case meets the constraints, and clicks on its revealed cells lead to it."""
    board = [["M" if letter == "M" else "E" for letter in row] for row in case.board]
    for row, col in cases.cells(case.board, "B12345678"):
        if board[row][col] == "E":
            reference.update_board(board, (row, col))
    row, col = case.click
    return (
        board == case.grid()
        and 0 <= row < len(board) <= 50
        and 0 <= col < len(board[0]) <= 50
        and board[row][col] in "EM"
    )


# A statement that prints "seen", in each language but Python.
PRINTS = {
    "java": 'System.out.println("seen");',
    "cpp": 'cout << "seen";',
    "c": 'printf("seen");',
    "js": 'console.log("seen");',
    "ts": 'console.log("seen");',
    "go": 'fmt.Print("seen");',
    "rs": 'print!("seen");',
    "cs": 'Console.Write("seen");',
    "kt": 'print("seen")',
}


def _param(suffix, *values, slow=("kt",)):
    """Kotlin takes ten seconds for each build, and C++ and C# a few."""
    return pytest.param(suffix, *values, id=suffix, marks=[pytest.mark.slow] * (suffix in slow))


every_language = pytest.mark.parametrize("suffix", list(map(_param, PRINTS)))
every_quick_language = pytest.mark.parametrize(
    "suffix", [_param(suffix, slow=("kt", "cpp", "cs")) for suffix in PRINTS]
)


def each(table):
    """A test for each of a table's values, which are lists, by suffix."""
    rows = [_param(suffix, row) for suffix, rows in table.items() for row in rows]
    return pytest.mark.parametrize(("suffix", "row"), rows)


def give_up(reason):
    """Skips a test that this machine cannot run, unless SWEEPCORE_TEST_TOOLCHAINS forbids that."""
    (pytest.fail if os.environ.get("SWEEPCORE_TEST_TOOLCHAINS") else pytest.skip)(reason)


def write(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data.encode() if isinstance(data, str) else data)


def right(suffix, first="// first"):
    """A correct solution as the site holds it, with the code `first` at the top of updateBoard."""
    language = BY_SUFFIX[f".{suffix}"]
    try:
        language.toolchain()
    except MissingToolError:
        give_up(f"{language.title} needs {language.install}")
    text = Path(__file__).with_name("solutions").joinpath(f"right.{suffix}").read_text()
    return edited(text, "// first", first)
