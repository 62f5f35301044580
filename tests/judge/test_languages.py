import sys

import pytest
from judge.samples import ONE_CLICK, OPEN_FIELD, PRINTS, QUEUE, right

from sweepcore.judge import _cases as cases
from sweepcore.judge._cases import Case

# The every_language files have the rest, which takes too long to run here.


@pytest.mark.parametrize("end", ["*(volatile int *)0 = 0;", "abort();", "for (;;);"])
def test_what_c_printed_outlasts_its_end(judge, end):
    solution = right("c", f'puts("seen"); {end}')
    status, out = judge(solution, "--timeout", "0.5", only=[Case(("E",), (0, 0))], suffix="c")
    assert (status, "printed:\n  seen\n" in out) == (1, True), out


@pytest.mark.parametrize("suffix", ["c", "js"])
def test_one_build_passes_right_answers_and_shrinks_a_wrong_one(judge, suffix):
    slip = right(suffix, PRINTS[suffix]).replace("B12345678", "B12445678")
    fine = [*list(cases.generate(0))[:2], OPEN_FIELD]
    status, out = judge(slip, only=[*fine, Case(("MMEE", "EMEE"), (1, 0))], suffix=suffix)
    assert status == 1, out
    assert "case 4 of 4 (seed 529), shrunk" in out
    assert "row 1, col 0: expected '3', got '4'\n\nOn this case it printed:\n  seen\n" in out
    assert out.endswith('[["M","M"],["E","M"]]\n[1,0]\n')


def test_a_compile_error_has_the_users_file_and_line(judge):
    status, err = judge(right("c", "nonsense;"), "--language", "C", suffix="txt")
    assert status == 2
    assert err.startswith("sweepcore judge: solution.txt: does not compile as C\n")
    assert "solution.txt:8:5: error: " in err


def test_a_compile_error_quotes_any_letter(judge):
    status, err = judge(right("java", 'int é = "张";'), suffix="java")
    assert (status, 'int é = "张";' in err) == (2, True), err


@pytest.mark.parametrize("suffix", PRINTS)
def test_a_missing_toolchain_says_what_to_install(judge, monkeypatch, tmp_path, suffix):
    monkeypatch.setenv("PATH", str(tmp_path))
    status, err = judge("updateBoard", only=[ONE_CLICK], suffix=suffix)
    assert status == 2
    assert "which is not on PATH; install " in err


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_a_broken_compiler_is_not_blamed_on_the_solution(judge, monkeypatch, tmp_path):
    (tmp_path / "rustc").write_text("#!/bin/sh\necho no default toolchain; exit 1")
    (tmp_path / "rustc").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    status, err = judge("update_board", only=[ONE_CLICK], suffix="rs")
    assert (status, "the judge could not run rustc (no default toolchain)" in err) == (2, True)


def test_any_other_suffix_is_python(judge):
    assert judge(QUEUE, only=[ONE_CLICK], suffix="txt")[0] == 0


def test_a_syntax_error_under_another_suffix_says_how_the_file_was_read(judge):
    hint = "it was read as Python; --language names another"
    assert hint in judge("class Solution {}", suffix="txt")[1]
    assert hint not in judge("class Solution {}")[1]


@pytest.mark.parametrize(
    ("suffix", "text", "both"),
    [
        ("cpp", "class A { int updateBoard(); }; struct B { int updateBoard(); };", "A and B"),
        (
            "cpp",
            "namespace a { class Solution {}; } class Solution { int updateBoard(); };",
            "a::Solution and Solution",
        ),
        ("rs", "mod a { fn update_board() {} } impl B { fn update_board() {} }", "a and B"),
    ],
)
def test_a_file_with_two_solutions_is_refused(judge, suffix, text, both):
    right(suffix)  # skips without the toolchain
    status, err = judge(text, only=[ONE_CLICK], suffix=suffix)
    assert (status, f"{both} each hold a solution" in err) == (2, True), err


def test_an_unknown_language_lists_the_known_ones(command):
    status, _, err = command("judge", "solution.f", "--language", "fortran")
    assert (status, "none of python, java, cpp" in err) == (2, True)


@pytest.mark.parametrize(
    ("suffix", "title"), [("swift", "Swift"), ("RB", "Ruby"), ("ex", "Elixir")]
)
def test_another_language_of_the_site_is_named_and_not_read_as_python(judge, suffix, title):
    status, err = judge(QUEUE, suffix=suffix)
    assert (status, f"{title} is unsupported" in err) == (2, True)


def test_a_type_error_does_not_stop_typescript(judge):
    solution = right("ts", 'const count: number = "one"; let unused: Unknown;')
    assert judge(solution, only=[ONE_CLICK], suffix="ts")[0] == 0
