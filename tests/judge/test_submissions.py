import io
import json
import os
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from judge.samples import MANY, ONE_CLICK, QUEUE, preceded_by, write

from sweepcore.judge import LANGUAGES, _contents, _submissions
from sweepcore.judge._submissions import Submission

pytestmark = pytest.mark.usefixtures("only")
TEST = "from main import Solution\nassert Solution().updateBoard([['E']], [0, 0])"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.fixture(params=["ada", "ada.zip"])
def read(request):
    """Reads the files as a student's folder, and as an archive."""
    name = request.param

    def run(files, language=None):
        folder = {f"ada/{path}": text for path, text in files.items()}
        write(folder if name == "ada" else {name: zipped(files)})
        return _submissions.read(Submission(Path(name), listed=True), language)

    return run


def test_an_archive_may_have_names_that_windows_forbids(only, command):
    only([ONE_CLICK])
    write({"ada.zip": zipped({"hw: 1/main.py": QUEUE, "hw: 1/why?.txt": "", "aux/con.txt": "!"})})
    assert command("judge", "ada.zip", *MANY)[0] == 0


def test_every_entry_gets_one_row(only, command):
    only([ONE_CLICK])
    uses_helpers = preceded_by(
        "from tools.size import SIZE\nassert open('size.txt').read() == SIZE"
    )
    project = {"main.py": uses_helpers, "tools/size.py": "SIZE = '3'", "size.txt": "3"}
    project |= {"test_main.py": TEST, "env/pyvenv.cfg": "", "env/lib/solution.py": QUEUE}
    write({f"class/ada/{name}": text for name, text in project.items()})
    write(
        {
            "class/bob.zip": zipped({f"hw/{name}": text for name, text in project.items()}),
            "class/cy.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": QUEUE}]}),
            "class/di.txt": QUEUE,
            "class/ed.docx": zipped({"document.xml": ""}),
            "class/flo/Solution.swift": "func updateBoard() {}",
            "class/venv/pyvenv.cfg": "",
            "class/venv/lib/solution.py": QUEUE,
            "class/.DS_Store": "",
        }
    )
    Path("class/gus").mkdir()
    rows = json.loads(command("judge", "class", "--json", *MANY)[1])
    assert [(row["student"], Path(row["file"]).name, row["verdict"]) for row in rows] == [
        ("ada", "main.py", "pass"),
        ("bob", "main.py", "pass"),
        ("cy", "cy.ipynb", "pass"),
        ("di", "di.txt", "pass"),
        ("ed", "ed.docx", "error"),
        ("flo", "flo", "error"),
        ("gus", "gus", "error"),
        ("venv", "venv", "error"),
    ]
    causes = "not a text file", "Swift is unsupported", "no file to judge", "no file defines"
    assert all(cause in row["detail"] for cause, row in zip(causes, rows[4:], strict=True))


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        ({"a.py": QUEUE, "run.py": TEST, "README.md": QUEUE}, "a.py"),
        ({"a.py": QUEUE, "tests/b.py": QUEUE, "a_test.py": QUEUE}, "a.py"),
        ({"a.py": QUEUE, "Solution.py": QUEUE, "old/solution.py": QUEUE}, "Solution.py"),
        ({"a/b/Solution.py": QUEUE, "a/b/old/solution.py": QUEUE}, "Solution.py"),
        ({"contest.py": QUEUE, "__MACOSX/a.py": QUEUE, "node_modules/b.py": QUEUE}, "contest.py"),
        ({"a.py": QUEUE, "pyvenv.cfg": "", "lib/solution.py": QUEUE}, "a.py"),
        ({"answer.txt": QUEUE, "a.py": "", "b.py": ""}, "answer.txt"),
        ({"a.py": "def update_bord(): ...", "notes.txt": ""}, "a.py"),
        ({"a.h": "int updateBoard();", "a.c": "char **updateBoard(char **b)\n{", "b.c": ""}, "a.c"),
        ({"a.js": "const updateBoard = (b) => b", "b.js": "if (updateBoard(b)) {}"}, "a.js"),
        ({"a.js": "function updateBoard() {}", "a.ts": "function updateBoard() {}"}, "a.ts"),
    ],
)
def test_the_solution_is_the_file_that_defines_the_function(read, files, chosen):
    assert Path(read(files).name).name == chosen


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.py": QUEUE, "b.py": QUEUE}, "a.py and b.py each hold a solution"),
        ({"a/solution.py": QUEUE, "b/c/solution.py": QUEUE}, "each hold a solution"),
        ({"a.py": "", "b.py": ""}, "no file defines updateBoard"),
        ({"a.zip": zipped({"a.py": QUEUE}), "b.zip": b""}, "a.zip and b.zip; keep one|unpack the"),
        ({str(number): "" for number in range(6)}, "over 5 files"),
        ({"a.py": QUEUE, "b": "b" * 2000, "c": "c" * 2000}, "come to over"),
        ({"a/" * 40 + "a.py": QUEUE}, "more than 32 deep"),
    ],
)
def test_a_submission_that_is_unclear_or_past_a_limit_is_refused(read, monkeypatch, files, words):
    monkeypatch.setattr(_contents, "_MAX_FILES", 5)
    monkeypatch.setattr(_contents, "_MAX_BYTES", 4000)
    with pytest.raises(ValueError, match=words):
        read(files)


def test_an_archive_in_a_folder_is_opened_unless_a_solution_lies_beside_it():
    write({"ada/hw.zip": zipped({"hw/a.py": QUEUE}), "ada/notes.py": ""})
    assert Path(_submissions.read(Submission(Path("ada")), None).name) == Path("ada/hw.zip/hw/a.py")
    write({"ada/b.py": QUEUE})
    assert Path(_submissions.read(Submission(Path("ada")), None).name) == Path("ada/b.py")


@pytest.mark.parametrize(("name", "language"), [("A.java.txt", "java"), ("a.hpp", "cpp")])
def test_a_header_or_an_added_txt_is_not_read_as_python(read, name, language):
    files = {name: "class Solution { Board updateBoard(Board b) {} }", "main.cpp": "int main() {}"}
    assert read(files).language.name == language


def test_a_python_solution_may_be_part_of_a_package(only, command):
    only([ONE_CLICK])
    imports = "from .a import A\nfrom ..b import B\nfrom mines.c import C\nfrom . import a\n"
    files = {"mines/solve.py": f"from typing import List\n{imports}{QUEUE}"}
    files |= {"mines/__init__.py": ""}
    files |= {"mines/a.py": "A = 1", "b.py": "B = 1", "mines/c.py": "C = 1"}
    write({f"class/ada/v1.0/{name}": text for name, text in files.items()})
    status, out, _ = command("judge", "class", *MANY)
    assert status == 0, out


def test_no_two_rows_have_one_name():
    paths = [Path(name) for name in ("a/ada.py", "a/bob.py", "a/bob.c", "a/cy.py", "b/cy.py")]
    names = _submissions.students(list(map(Submission, paths)))
    assert names == ["ada", "bob.py", "bob.c", str(paths[3]), str(paths[4])]


def test_a_language_picks_among_a_students_files(read):
    files = {"a.py": QUEUE, "a.js": "function updateBoard() {}"}
    assert Path(read(files, LANGUAGES["javascript"]).name).name == "a.js"


def test_a_large_file_that_is_no_code_is_left_out(read):
    assert list(read({"a.py": QUEUE, "film": "a" * (2 << 20), "b": ""}).helpers) == ["a.py", "b"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (zipped({"../a.py": QUEUE}), "leads out of the archive"),
        (zipped({"/a.py": QUEUE}), "leads out of the archive"),
        (zipped({"C:\\a.py": QUEUE}), "leads out of the archive"),
        (zipped({"a.py": QUEUE})[:-30], "cannot be read"),
        (zipped({"a.py": QUEUE}, zipfile.ZIP_STORED).replace(b"class", b"glass"), "cannot be read"),
        (zipped({"a.py": QUEUE}, zipfile.ZIP_BZIP2), "the usual method"),
        (zipped({"é.py": QUEUE}).replace("é.py".encode(), b"\xe9\xe9.py"), "cannot be read"),
    ],
    ids=["up", "root", "drive", "cut", "damaged", "bzip2", "name"],
)
def test_a_bad_archive_is_status_2(judge, data, words):
    status, err = judge(data, *MANY, suffix="zip")
    assert (status, words in err) == (2, True)


def test_no_junction_is_followed_but_a_folder_in_onedrive_is_read(command, monkeypatch):
    """Wine makes no junctions, so these folders only bear the tags that Windows gives."""
    tags, lstat = {"joined": 0xA0000003, "cloud": 0x9000001A}, os.lstat

    def tagged(path, **options):
        status, tag = lstat(path, **options), tags.get(os.path.basename(path))
        return SimpleNamespace(st_mode=status.st_mode, st_reparse_tag=tag) if tag else status

    write({f"class/{folder}/a.py": QUEUE for folder in ("bob/joined", "cloud", "joined")})
    monkeypatch.setattr(_contents, "os", SimpleNamespace(**{**vars(os), "lstat": tagged}))
    bob, cloud, joined = json.loads(command("judge", "class", "--json", *MANY)[1])
    assert ("no file to judge" in bob["detail"], "a link" in joined["detail"]) == (True, True)
    assert cloud["verdict"] == "pass"


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and named pipes")
def test_no_link_is_followed_and_no_pipe_is_waited_for(command):
    write({"ada.py": QUEUE, "class/bob/main.py": "from ada import *  # updateBoard"})
    for link in "class/bob/ada.py", "class/cy.py":
        os.symlink(os.path.abspath("ada.py"), link)
    os.mkfifo("class/di.py")
    bob, cy, di = (
        row["detail"] for row in json.loads(command("judge", "class", "--json", *MANY)[1])
    )
    assert ("No module named 'ada'" in bob, "a link" in cy, "no ordinary" in di) == (True,) * 3
