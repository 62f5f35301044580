"""Right solutions in every language. They take minutes, so .ci/languages runs them."""

import json
import shutil

import pytest
from judge.samples import (
    ONE_CELL,
    ONE_CLICK,
    OPEN_FIELD,
    PRINTS,
    each,
    edited,
    every_quick_language,
    give_up,
    right,
    write,
)

from sweepcore.judge._sandbox import confinement, methods


@pytest.mark.parametrize("suffix", PRINTS)
def test_a_solution_from_the_site_passes_every_case_and_races(judge, suffix):
    status, out = judge(right(suffix), "--json", "--bench", "--timeout", "20", suffix=suffix)
    (result,) = json.loads(out)
    assert (status, result["verdict"]) == (0, "pass"), out
    assert [lap["side"] for lap in result["bench"]] == [10, 25, 50, 100, 200, 400]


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
