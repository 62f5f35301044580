import json

import pytest
from judge.samples import ONE_CLICK, QUEUE, preceded_by

from sweepcore import cli
from sweepcore.judge import _source as source

TEXT = "# café\nclass Solution:\n    pass\n"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        b"\xfe\xff" + TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode("cp1252"),
    ],
    ids=["BOM", "UTF-16", "UTF-16 BE", "code page"],
)
def test_a_file_is_read_however_it_was_saved(data):
    assert source.read("solution.py", data, None).text == TEXT


@pytest.mark.parametrize(
    ("solution", "flags", "words"),
    [
        ("", [], "solution.py: no class Solution"),
        ("class Solution:\n    def update_board(self): ...", [], "has no method updateBoard"),
        ("\nclass Solution\n", [], "solution.py, line 2: syntax error: expected ':'"),
        (b"\x89PNG\0", [], "not a text file"),
        ("#" * 2**20 + "\n", [], "too large"),
        (QUEUE, ["--timeout", "nan"], "--timeout must be above 0"),
        (QUEUE, ["--seed", "-1"], "seed"),
    ],
    ids=["no class", "no method", "syntax", "binary", "huge", "timeout", "seed"],
)
def test_bad_input_is_one_line_and_status_2(judge, solution, flags, words):
    status, err = judge(solution, *flags)
    assert (status, err.count("\n")) == (2, 1)
    assert words in err


@pytest.mark.parametrize(("name", "words"), [("absent.py", "No such file"), ("", "a folder")])
def test_a_path_that_is_no_file_is_status_2(tmp_path, capsys, name, words):
    assert cli.main(["judge", str(tmp_path / name), "--trust"]) == 2
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("# @lc code=start", "# @lc code=end"),
        ("  #@lc code=begin", "# @lc code=end "),
        ("# leetcode submit region begin(Prohibit modification)", "# leetcode submit region end()"),
    ],
)
def test_only_the_marked_region_is_judged_and_lines_keep_their_numbers(judge, start, end):
    def scaffolded(solution):
        return f"import scaffold\n{start}\n{solution}{end}\nprint(input())"

    assert judge(scaffolded(QUEUE), only=[ONE_CLICK])[0] == 0
    assert "at line 5: 1 / 0" in judge(scaffolded(preceded_by("1 / 0")))[1]


def test_a_marker_with_no_partner_leaves_the_file_whole():
    for text in "a\n// @lc code=start\nb", "a\n// @lc code=end\nb":
        assert source.read("a.js", text.encode(), None).text == text


def notebook(*cells, suffix=".py"):
    cells = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    prose = {"cell_type": "markdown", "source": "My answer"}
    about = {"language_info": {"file_extension": suffix}}
    return json.dumps({"cells": [prose, *cells], "metadata": about})


def test_a_notebook_is_its_code_without_magics_and_trials(judge):
    cells = "!pip install x\n%load_ext y", "%%bash\nls -l a", f"%%time\n{preceded_by('LATE')}"
    trials = "found = Solution().updateBoard(input(), 0)", "print(found)"
    assert judge(notebook(*cells, "LATE = 1", *trials), only=[ONE_CLICK], suffix="ipynb")[0] == 0


def test_a_notebook_may_hold_half_a_character_but_no_nul():
    assert source.read("a.ipynb", notebook("# \ud83d").encode(), None).text == "# ?"
    with pytest.raises(ValueError, match="not a text file"):
        source.read("a.ipynb", notebook("\0").encode(), None)


def test_a_notebook_names_its_language():
    data = notebook("class Solution {}", suffix=".java").encode()
    assert source.read("a.ipynb", data, None).language.title == "Java"


@pytest.mark.parametrize(
    "text",
    ["", "[]", '{"cells": 1}', '{"cells": [{"cell_type": "code", "source": [1]}]}', "[" * 9999],
    ids=range(5),
)
def test_a_broken_notebook_is_named(judge, text):
    status, err = judge(text, suffix="ipynb")
    assert (status, "solution.ipynb: not a notebook" in err) == (2, True)
