"""Right and wrong solutions in every language. It takes minutes, so .ci/languages runs it."""

import json
import os
import re
import shutil

import pytest
from judge.samples import ONE_CLICK, OPEN_FIELD, PRINTS, edited, give_up, right, write

from sweepcore import cli
from sweepcore.judge import _build
from sweepcore.judge._cases import Case
from sweepcore.judge._sandbox import confinement, methods

ONE_CELL = Case(("E",), (0, 0))


def case(suffix, *values, slow=("kt",)):
    """Kotlin takes ten seconds for each build, and C++ and C# a few."""
    return pytest.param(suffix, *values, id=suffix, marks=[pytest.mark.slow] * (suffix in slow))


every_language = pytest.mark.parametrize("suffix", list(map(case, PRINTS)))
every_quick_language = pytest.mark.parametrize(
    "suffix", [case(suffix, slow=("kt", "cpp", "cs")) for suffix in PRINTS]
)


def each(table):
    """A test for each of a table's values, which are lists, by suffix."""
    rows = [case(suffix, row) for suffix, rows in table.items() for row in rows]
    return pytest.mark.parametrize(("suffix", "row"), rows)


def line_of_first(suffix):
    return right(suffix).partition("// first")[0].count("\n") + 1


@pytest.mark.parametrize("suffix", PRINTS)
def test_a_solution_from_the_site_passes_every_case_and_races(judge, suffix):
    status, out = judge(right(suffix), "--json", "--bench", "--timeout", "20", suffix=suffix)
    (result,) = json.loads(out)
    assert (status, result["verdict"]) == (0, "pass"), out
    assert [lap["side"] for lap in result["bench"]] == [10, 25, 50, 100, 200, 400]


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
def test_a_solution_passes_under_bubblewrap_too(judge, suffix, monkeypatch):
    monkeypatch.setattr(methods, "METHODS", ("bubblewrap",))
    if lack := confinement(trust=False).lack:
        give_up(lack)
    status, out = judge(right(suffix), only=[ONE_CLICK], suffix=suffix)
    assert status == 0, out


def test_csharp_runs_on_mono_where_there_is_no_dotnet(judge, monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name, **k: name != "dotnet" and which(name, **k))
    solution = right("cs", "if (board[0].Length == 1) board[9] = null;")
    status, out = judge(solution, only=[ONE_CLICK, ONE_CELL], suffix="cs")
    assert (status, "case 2 of 2" in out, "at line 3" in out) == (1, True, True), out


# What comes before the solution, its first line, and the student's other files.
HELPERS = {
    "java": [
        (
            "package hw;\nimport hw.util.Grid;\n",
            "Grid.check();",
            {
                "util/Grid.java": "package hw.util; public class Grid { static void check() {} }",
                "Driver.java": "class Driver {}",
                "GridTest.java": "class GridTest extends org.junit.Test {}",
            },
        )
    ],
    "cpp": [
        (
            '#include "lib/grid.h"\n',
            "check();",
            {
                "lib/grid.h": "void check();",
                "lib/grid.cpp": "void check() {}",
                "main.cpp": "int main() {}",
            },
        )
    ],
    "c": [
        ("", "", {"notes.c": "this does not compile"}),
        ("void check(void);\n", "check();", {"driver.c": "void check(void) {}"}),
    ],
    "cs": [
        ("", "Grid.Check();", {"Grid.cs": "static class Grid { public static void Check() {} }"})
    ],
    "kt": [("package hw\n", "grid()", {"Grid.kt": "package hw\nfun grid() {}"})],
    "js": [
        (
            "const check = require('./grid');\n",
            "check();",
            {"grid.js": "module.exports = () => {}"},
        ),
        (
            "import { check } from './grid.js';\n",
            "check();",
            {"grid.js": "export const check = () => {}"},
        ),
    ],
    "ts": [
        ("import { check } from './grid';\n", "check();", {"grid.ts": "export function check() {}"})
    ],
    "go": [
        (
            "package hw\n",
            "check()",
            {"grid.go": "package hw\nfunc check() {}", "go.mod": "module hw"},
        )
    ],
    "rs": [("mod grid;\n", "grid::check();", {"grid.rs": "pub fn check() {}"})],
}


@each(HELPERS)
def test_a_students_helper_files_are_at_hand(only, command, suffix, row):
    head, first, helpers = row
    only([ONE_CLICK])
    files = {f"mine.{suffix}": head + right(suffix, first), **helpers}
    write({f"class/ada/src/{name}": text for name, text in files.items()})
    status, out, _ = command("judge", "class", "--json")
    assert status == 0, out


def test_cpp_is_built_to_the_sites_standard(judge):
    solution = right("cpp", "if (!string(\"E\").contains('E')) return {};")
    assert judge(solution, only=[ONE_CLICK], suffix="cpp")[0] == 0


# Whole files as projects keep them, with @ for the solution. No main may run.
PROJECTS = {
    "java": [
        "package week.four;\nimport java.util.*;\nimport javafx.util.Pair;\nimport lib.Tree;\n"
        "public @\n"
        "class Main { public static void main(String[] a) { System.exit(3); } }",
        "// package none;\npublic final class Outer {\n@\n}\nclass Pair<K, V> { K k; V v;"
        " Pair(K a, V b) { k = a; v = b; } K getKey() { return k; } V getValue() { return v; } }",
    ],
    "cpp": [
        "#include <bits/stdc++.h>\nusing namespace std;\n#define rows 3\n"
        "int fast = [] { ios::sync_with_stdio(false); return 0; }();\n@\nint main() { abort(); }",
        "#include <deque>\n#include <vector>\nusing std::vector, std::deque, std::pair, std::max;\n"
        "int y1, queue[9];\n@",
        '#include "../common.h"\nnamespace lc::p529 { namespace {\n@\n}}\n'
        'class Solution2 { void updateBoard(); };\nvoid save() { ofstream("time.txt") << 0; }',
    ],
    "c": [
        '#include <stdio.h>\n#include "stdlib.h"\n#include "lc.h"\n@\nint main(void) { abort(); }',
        "#include <stdlib.h>\n#include <string.h>\ntypedef enum { false, true } bool;\nint y1;\n@",
    ],
    "js": [
        "'use strict';\n@\nmodule.exports = { updateBoard };\n"
        "if (require.main === module) process.exit(3);",
        "import assert from 'assert';\nexport @\nassert(updateBoard);",
        "class Queue {}\n@\nexport default updateBoard; // the end",
        "@\nexports.note = `\nimport nothing\n`;",
        "#!/usr/bin/env node\n(() => { @\nmodule.exports = updateBoard; })();",
    ],
    "ts": [
        "import assert from 'assert';\nconst name = 1;\n@\nexport default updateBoard;\n"
        "assert(name); console.log(updateBoard([['E']], [0, 0]));"
    ],
    "go": [
        '//go:build ignore\n\npackage main\n\nimport (\n\t"bytes"\n\t"os"\n)\n\n@\n'
        "func main() { os.Exit(3) }",
        "// Package p, with a func min(a, b int).\npackage p529\nvar time, list = 1, 2\n@\n"
        "func min(a, b int) int { if a < b { return a }; return b }",
    ],
    "cs": [
        "using System.Linq;\nusing Xunit;\nnamespace Week.Four {\n@\n"
        "class Program { static void Main() { Environment.Exit(3); } } }"
    ],
    "kt": ["package week.four\n@\nfun main() { kotlin.system.exitProcess(3) }"],
    "rs": [
        "#![allow(unused)]\nuse std::collections::VecDeque;\npub struct Solution {}\n@\n"
        "fn main() { panic!() }\n#[test]\nfn works() {}",
        "use super::Solution;\nuse crate::*;\n@",
        "use crate::problems::Solution;\n@",
        "mod p529 {\nuse std::collections::VecDeque;\npub struct Solution;\n@\n}",
    ],
}


@each(PROJECTS)
def test_a_file_from_a_project_passes(judge, suffix, row):
    head, tail = row.split("@")
    solution = head + right(suffix).replace("    ", "\u00a0" * 4) + tail
    status, out = judge(solution.replace("\n", "\r\n"), only=[ONE_CLICK], suffix=suffix)
    assert status == 0, out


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


# A function that recurses 300,000 calls deep, and a first line that calls it.
DIVES = {
    "java": (
        "class Deep { static int dive(int n) { return n == 0 ? 0 : dive(n - 1) + 1; } }",
        "Deep.dive(300_000);",
    ),
    "cpp": (
        "int dive(int n) { volatile long a = 0, b = 0, c = 0;"
        " return n ? dive(n - 1) + a + b + c : 0; }",
        "dive(200000);",
    ),
    "cs": (
        "class Deep { public static int Dive(int n) { return n == 0 ? 0 : Dive(n - 1) + 1; } }",
        "Deep.Dive(300000);",
    ),
    "kt": ("fun dive(n: Int): Int = if (n == 0) 0 else dive(n - 1) + 1", "dive(300_000)"),
    "js": ("function dive(n) { return n && dive(n - 1) + 1; }", "dive(300000);"),
    "go": ("func dive(n int) int { if n == 0 { return 0 }; return dive(n-1) + 1 }", "dive(300000)"),
    "rs": (
        "fn dive(n: i32) { let pad = [n; 30]; if n > 0 { dive(n - 1) }"
        " unsafe { std::ptr::read_volatile(&pad) }; }",
        "dive(300_000);",
    ),
}
DIVES |= {"c": DIVES["cpp"], "ts": DIVES["js"]}


@every_quick_language
def test_deep_recursion_has_its_stack(judge, suffix):
    function, call = DIVES[suffix]
    status, out = judge(f"{function}\n{right(suffix, call)}", only=[OPEN_FIELD], suffix=suffix)
    assert status == 0, out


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


@pytest.mark.parametrize(
    ("suffix", "old", "new", "end"),
    [
        ("java", "class Solution", "public class Minesweeper", ""),
        ("java", "class Solution {", "import java.util.*;", "class Spare {"),
        ("cpp", "class Solution", "class Minesweeper", ""),
        ("rs", "impl Solution", "impl super::Solution", ""),
        ("js", "var updateBoard = function", "class Solution { updateBoard", "}"),
    ],
)
def test_the_function_may_have_another_home(judge, suffix, old, new, end):
    solution = edited(right(suffix), old, new).rstrip()
    solution = solution[:-1] + end + "}" if suffix == "java" else solution + end
    status, out = judge(solution, only=[ONE_CLICK], suffix=suffix)
    assert status == 0, out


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
