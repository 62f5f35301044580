"""Wrong solutions in every language. They take minutes, so .ci/languages runs them."""

import os
import re

import pytest
from judge.samples import (
    ONE_CELL,
    ONE_CLICK,
    PRINTS,
    each,
    edited,
    every_language,
    every_quick_language,
    right,
)

from sweepcore import cli
from sweepcore.judge import _build
from sweepcore.judge._cases import Case


def line_of_first(suffix):
    return right(suffix).partition("// first")[0].count("\n") + 1


@every_language
def test_the_same_slip_gives_the_same_report_from_one_build(judge, suffix, monkeypatch):
    solution = right(suffix, PRINTS[suffix]).replace("B12345678", "B12345677")
    builds, compile_ = [], _build._compile
    monkeypatch.setattr(_build, "_compile", lambda *given: builds.append(1) or compile_(*given))
    ring = Case(("MMME", "MEME", "MMME"), (1, 1))
    status, out = judge(solution, only=[ONE_CLICK, ring], suffix=suffix)
    assert status == 1
    assert "row 1, col 1: expected '8', got '7'\n\nOn this case it printed:\n  seen\n" in out
    assert out.endswith('[["M","M","M"],["M","E","M"],["M","M","M"]]\n[1,1]\n')
    assert len(builds) == 1


@every_quick_language
def test_a_compile_error_has_the_users_line(judge, capfd, suffix):
    status, err = judge(right(suffix, "1 +* / 2;"), suffix=suffix)
    assert status == 2
    assert re.search(rf"solution\.{suffix}[:(]{line_of_first(suffix)}\b", err), err
    assert "sweepcore-" not in err
    assert cli.main(["judge", "."]) == 2
    assert f"  line {line_of_first(suffix)} does not compile: " in capfd.readouterr().out


@every_quick_language
def test_a_file_without_the_function_names_it(judge, suffix):
    solution = re.sub("[uU]pdate_?[bB]oard", "other", right(suffix)) + "// updateBoard"
    status, err = judge(solution, suffix=suffix)
    assert status == 2
    assert re.search(r"[uU]pdate_?[bB]oard\(", err), err


# The first line of updateBoard, and the report. LINE is that line's number.
FAULTS = {
    "java": [
        ("board[9][0] = 0;", "raised ArrayIndexOutOfBoundsException: Index 9 .*\n    at line LINE"),
        ("if (true) return null;", "returned null; every path"),
        ("System.exit(0);", r"ended the Java process \(exit status 0\)"),
        ("updateBoard(board, click);", "raised StackOverflowError.\n    at line LINE"),
    ],
    "cpp": [
        ("board.at(9);", "raised std::out_of_range: vector.*\n    at line LINE"),
        ("board[0][1] = 0;", "failed a check: Assertion.*\n    at line LINE"),
        ("int seen[9]; seen[click[0] + 9] = 1;", "index 9 out of bounds.*\n    at line LINE"),
        (
            "auto &first = board[0][0]; board[0].reserve(99); volatile char gone = first;",
            "used memory that was gone.*\n    at line LINE",
        ),
        ("return {};", "returned a board of length 0, not 1"),
    ],
    "c": [
        ("board[1][0] = 0;", "outside an array.*\n    at line LINE"),
        ("*(volatile int *)8 = 0;", "bad pointer.*\n    at line LINE"),
        ("abort();", "aborted.*\n    at line LINE"),
        ("*returnSize = 7;", r"set \*returnSize to 7, not 1"),
        ("*returnColumnSizes = 0;", r"did not set \*returnColumnSizes"),
        ("static int seen[9]; seen[click[0] + 9] = 1;", "index 9 out of bounds"),
        ("return NULL;", "returned NULL"),
    ],
    "cs": [
        ("board[9][0] = 'B';", "raised IndexOutOfRangeException: .*\n    at line LINE"),
        ("if (board != null) return null;", "returned null; every path"),
        ("UpdateBoard(board, click);", "Stack ?[oO]verflow"),
    ],
    "kt": [("board[9][0] = 'B'", "raised ArrayIndexOutOfBoundsException: .*\n    at line LINE")],
    "js": [
        ("board[9][0] = 0;", "raised TypeError: .*\n    at line LINE"),
        ("return;", "returned undefined; every path"),
        ("return [[0]];", "expected 'B', got 0"),
        ("updateBoard(board, click);", "raised RangeError: Maximum call stack"),
        ("process.exit(4);", r"\(exit status 4\)"),
    ],
    "ts": [("board[9][0] = '';", "raised TypeError: .*\n    at line LINE")],
    "go": [
        ("board[9][0] = 0", "raised panic: runtime error: index out of range.*\n    at line LINE"),
        ("updateBoard(board, click)", "goroutine stack exceeds"),
    ],
    "rs": [
        ("board[9][0] = 'B';", "raised panic: index out of bounds.*\n    at line LINE"),
        ('print!("{:?}", Self::update_board(vec![], vec![]));', "overflowed its stack"),
    ],
}


@each(FAULTS)
def test_a_fault_names_its_signal_or_exception(judge, suffix, row):
    status, out = judge(right(suffix, row[0]), "--timeout", "20", only=[ONE_CELL], suffix=suffix)
    assert status == 1, out
    assert re.search(row[1].replace("LINE", str(line_of_first(suffix))), out), out


LOOPS = {
    "java": "while (board != null);",
    "cpp": "for (volatile int on = 1; on;);",
    "c": "for (volatile int on = 1; on;);",
    "cs": "while (board != null);",
    "kt": "while (board.size > 0) {}",
    "js": "for (;;);",
    "ts": "while (board);",
    "go": "for board != nil {}",
    "rs": "while board.len() > 0 {}",
}


@every_language
def test_an_endless_loop_fails_and_is_shrunk(judge, suffix):
    solution = right(suffix, LOOPS[suffix])
    status, out = judge(solution, "--timeout", "0.5", only=[ONE_CLICK], suffix=suffix)
    assert (status, "still running after 0.5 s" in out, ", shrunk" in out) == (1, True, True), out
    assert "printed" not in out
    if suffix not in ("cs", "js", "ts", "rs") and os.name != "nt":
        assert f"at line {line_of_first(suffix)}" in out, out


HOARDS = {
    "java": "for (List<long[]> all = new ArrayList<>(); all != null;) all.add(new long[1 << 17]);",
    "cpp": "for (vector<string> all;;) all.emplace_back(1 << 20, 'x');",
    "c": "for (char *volatile one;;) one = memset(malloc(1 << 20), 1, 1 << 20);",
    "cs": "for (var all = new List<string>(); all != null;) all.Add(new string('x', 1 << 19));",
    "kt": "val all = ArrayList<LongArray>(); while (all.size >= 0) all.add(LongArray(1 shl 17))",
    "js": "for (const all = []; ; ) all.push(new Array(1 << 17).fill(0.5));",
    "ts": "for (const all = []; all; ) all.push(new Uint8Array(1 << 20).fill(1));",
    "go": "for all := [][]byte{}; true; { all = append(all, bytes.Repeat(board[0], 1<<20)) }",
    "rs": "let mut all = vec![]; while all.len() < 1 << 20 { all.push(vec![1u8; 1 << 20]); }"
    ' print!("{:?}", all[click[0] as usize]);',
}


@every_quick_language
def test_runaway_memory_fails(judge, suffix):
    solution = right(suffix, HOARDS[suffix])
    status, out = judge(solution, "--timeout", "30", only=[ONE_CELL], suffix=suffix)
    assert (status, "ran out of memory" in out) == (1, True), out


# A global, and a first line that spoils every call but the first.
MEMORIES = {
    "java": ("class Kept { static int calls; }", "if (Kept.calls++ > 0) return board;"),
    "c": ("int calls;", "if (calls++) return board;"),
    "js": ("", "if (globalThis.called) return board; called = true;"),
    "go": ("var calls int", "if calls++; calls > 1 { return board }"),
}


@pytest.mark.parametrize("suffix", MEMORIES)
def test_state_kept_between_cases_is_named(judge, suffix):
    kept, first = MEMORIES[suffix]
    _, out = judge(f"{kept}\n{right(suffix, first)}", only=[ONE_CELL, ONE_CLICK], suffix=suffix)
    assert "This case passes alone" in out
    assert "As two LeetCode test cases" in out


@pytest.mark.parametrize(
    ("suffix", "code"),
    [("cpp", "int early = (abort(), 0);"), ("go", "var early = []int{}[len(fmt.Sprint())]")],
)
def test_a_crash_before_main_is_the_solutions(judge, suffix, code):
    status, out = judge(right(suffix) + code, suffix=suffix)
    assert (status, "before any case" in out) == (1, True), out


def test_java_judges_solution_and_not_the_class_that_it_extends(judge):
    heir = "class Solution extends Base { void reveal(char[][] board, int row, int col) {} }"
    solution = edited(right("java"), "Solution", "Base") + heir
    assert judge(solution, only=[ONE_CLICK], suffix="java")[0] == 1


def test_java_refuses_two_solutions(judge):
    solution = "".join(edited(right("java"), "Solution", name) for name in ("Wide", "Deep"))
    status, err = judge(solution, only=[ONE_CLICK], suffix="java")
    assert (status, "Deep and Wide each hold a solution" in err) == (2, True), err


@pytest.mark.parametrize("code", ["_.cloneDeep(board);", "require('./helpers');"])
def test_a_library_that_is_not_supplied_is_no_wrong_answer(judge, code):
    status, err = judge(right("js", code), only=[ONE_CLICK], suffix="js")
    assert (status, "line 2: this needs a library" in err) == (2, True), err


def test_an_error_in_the_judges_call_is_given_no_line_of_the_users(judge):
    _, err = judge("struct Solution { void updateBoard(); };", suffix="cpp")
    assert "solution.cpp:3" not in err
    assert "The judge calls class Solution with" in err
