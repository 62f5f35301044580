import gc
import json
import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import nullcontext

import pytest
from bots import nth_hidden, trained

from sweepcore import BEGINNER, compare, simulate

pytestmark = pytest.mark.solver

posix = pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals and C library")

RUN = ["simulate", "beginner", "--games", 300, "--seed", 4]


@pytest.mark.parametrize("jobs", [1, 3])
def test_json_holds_what_simulate_returns(command, jobs):
    summary = simulate(*BEGINNER, games=300, seed=4, start="opening")
    status, output, errors = command(*RUN, "--start", "opening", "--json", "--jobs", jobs)
    assert (status, errors) == (0, "")
    assert json.loads(output) == {
        "rows": 9,
        "cols": 9,
        "mines": 10,
        "start": "opening",
        "first": [2, 2],
        "seed": 4,
        "games": 300,
        "wins": summary.wins,
        "win_rate": summary.win_rate,
        "interval": list(summary.interval),
    }


def test_only_dask_needs_an_extra(command, monkeypatch):
    for module in "distributed", "rich.console":
        monkeypatch.setitem(sys.modules, module, None)
    assert command(*RUN)[1].startswith("Won ")
    status, _, errors = command(*RUN, "--dask", "")
    assert status == 2 and ".[dask]" in errors


@pytest.mark.parametrize("flags", [["--games", 0], ["--jobs", 0], ["--jobs", "x"], ["--seed", -1]])
def test_bad_input_is_one_line(command, flags):
    status, output, errors = command(*RUN, *flags)
    assert (status, output, errors.count("\n")) == (2, "", 1)


BOT = """\
from __future__ import annotations
import dataclasses, os, time
from beside_the_bot import HIDDEN

@dataclasses.dataclass
class Unused:
    size: int

def move(view, mines):
    print("thinking")
    return next((row, line.index(HIDDEN)) for row, line in enumerate(view) if HIDDEN in line)

def divide(view, mines):
    return 1 / 0

def forget(view, mines):
    pass

def repeat(view, mines):
    return 0, 0

def leave(view, mines):
    raise SystemExit(0)

def crash(view, mines):
    os._exit(1)

def exhaust(view, mines):
    return next(iter(()))

def fork_and_crash(view, mines):
    if os.fork():
        os._exit(1)
    time.sleep(1000)

def spin(view, mines):
    print("thinking", flush=True)
    while time.process_time() < 100:  # for ever, unless a test fails to end it
        pass

def several(view, mines):
    for row, line in enumerate(view):
        yield from ((row, col) for col, code in enumerate(line) if code == HIDDEN)

def stumble(view, mines):
    yield 0, 0
    yield 1 / 0

def babble(view, mines):
    while True:
        yield 0, 0

if __name__ == "__main__":
    raise AssertionError
"""


LOUD = """\
import atexit, ctypes, os, sys

atexit.register(print, "exit")
ctypes.CDLL(None).puts(b"C")
os.system("echo child")

def f(view, mines):
    print("print")
    print("original", file=sys.__stdout__)
    os.write(1, b"fd\\n")
    return 0, 0
"""

first_hidden = nth_hidden(0)


@pytest.fixture
def bot(tmp_path):
    (tmp_path / "beside_the_bot.py").write_text("HIDDEN = -1")
    (tmp_path / "my bot.py").write_text(BOT, "utf-8-sig", newline="\r\n")
    (tmp_path / "typo.py").write_text("def move(:\n")
    return tmp_path / "my bot.py"


@pytest.mark.parametrize("jobs", [1, 2])
def test_against_gives_what_compare_returns(command, bot, jobs):
    result = compare(4, 4, 2, "strong", first_hidden, games=60, seed=4, first=(1, 2))
    flags = "--games", 60, "--seed", 4, "--first", 1, 2, "--jobs", jobs, "--json"
    status, output, _ = command(
        "simulate", 4, 4, 2, "--strategy", f"{bot}:move", "--against", "strong", *flags
    )
    found = json.loads(output)
    assert (status, found["a"]["strategy"], found["first"]) == (0, "strong", [1, 2])
    assert (found["a"]["wins"], found["b"]["wins"]) == (result.a.wins, result.b.wins)
    assert (found["only_a"], found["only_b"]) == (result.only_a, result.only_b)
    assert (found["difference"], *found["interval"]) == (result.difference, *result.interval)


def test_a_bot_in_a_file_may_return_several_cells(command, bot):
    flags = "--strategy", f"{bot}:several", "--against", f"{bot}:move", "--games", 60, "--seed", 3
    found = json.loads(command("simulate", 4, 4, 2, *flags, "--json")[1])
    assert found["a"]["wins"] > 0 and (found["only_a"], found["only_b"]) == (0, 0)


def test_the_difference_is_for_the_strategy_and_against_the_other(command, bot):
    output = command(*RUN, "--games", 20, "--strategy", f"{bot}:move", "--against", "fast")[1]
    assert re.fullmatch(r".*:move won .*\nfast won .*\nDifference: -[\d.]+ .*:move .*\n", output)


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        ("best", "give fast, strong or FILE.py:FUNCTION"),
        ("my bot.py", "is not a strategy"),
        ("none.py:move", "none.py: No such file"),
        ("typo.py:move", "SyntaxError.*line 1"),
        ("my bot.py:os", "has no function named os"),
        ("my bot.py:divide", "my bot.py, line 14: ZeroDivisionError.*seed .* move 1"),
        ("my bot.py:forget", "my bot.py:forget: a cell must be two integers.*None.*seed"),
        ("my bot.py:repeat", "my bot.py:repeat: row 0, col 0.*revealed cell.*seed .* move 2"),
        ("my bot.py:stumble", "my bot.py, line 47: ZeroDivisionError.*seed .* move 1"),
        ("my bot.py:babble", "my bot.py:babble: the strategy gave over 729 cells.*seed"),
        ("my bot.py:leave", "SystemExit"),
        ("my bot.py:exhaust", "line 29: StopIteration, in the game with seed"),
        ("my bot.py:crash", "my bot.py:crash: its worker process died"),
        ("my bot.py:fork_and_crash", "process died" if hasattr(os, "fork") else "fork"),
    ],
)
def test_a_faulty_strategy_is_one_line(command, bot, monkeypatch, strategy, message):
    monkeypatch.chdir(bot.parent)
    status, output, errors = command(*RUN, "--strategy", strategy)
    assert (status, output, errors.count("\n")) == (2, "", 1) and re.search(message, errors)


def test_an_error_says_which_of_two_bots_and_which_of_its_modules(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sound, faulty = trained(tmp_path / "v1", 0), trained(tmp_path / "v2", "not JSON")
    errors = command(*RUN, "--strategy", faulty, "--against", sound)[2].replace(os.sep, "/")
    assert ": v2/bot.py, line 1: v2/model.py, line 3: JSONDecodeError" in errors


def started(*arguments):
    """The command as a terminal starts it, in a process group that hears Ctrl-C."""
    return subprocess.Popen(
        [sys.executable, "-m", "sweepcore", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@pytest.mark.parametrize("jobs", [1, 2])
def test_two_bots_with_the_same_code_each_have_their_own_data(command, tmp_path, jobs):
    strategies = trained(tmp_path / "v1", 0), trained(tmp_path / "v2", -1)
    flags = "--against", strategies[0], "--strategy", strategies[1], "--jobs", jobs, "--json"
    found = json.loads(command("simulate", 4, 4, 2, "--games", 60, "--seed", 1, *flags)[1])
    result = compare(4, 4, 2, first_hidden, nth_hidden(-1), games=60, seed=1)
    assert (found["only_a"], found["only_b"]) == (result.only_a, result.only_b) != (0, 0)


@posix
def test_nothing_that_a_bot_writes_reaches_the_json(tmp_path):
    (tmp_path / "loud.py").write_text(LOUD)
    process = started(
        "simulate", 1, 2, 1, "--games", 1, "--json", f"--strategy={tmp_path}/loud.py:f"
    )
    output, errors = process.communicate(timeout=60)
    assert (json.loads(output)["wins"], json.loads(output)["first"]) == (1, None)
    assert sorted(errors.split()) == ["C", "child", "exit", "fd", "original", "print"]


@pytest.mark.parametrize("flags", [[], ["--json"], ["--against", "strong", "--jobs", 2]])
def test_ctrl_c_prints_what_a_run_of_the_finished_games_would(command, monkeypatch, flags):
    def interrupt(done, total):
        if done > 20:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("sweepcore.cli._progress.bar", lambda *_: nullcontext(interrupt))
        status, output, errors = command(*RUN, *flags)
    games = int(re.fullmatch(r"sweepcore simulate: stopped after (\d+) of 300 games\n", errors)[1])
    assert status == 130 and 20 < games < 300
    assert output == command(*RUN, *flags, "--games", games)[1]


@posix
def test_ctrl_c_ends_a_function_that_would_never_return(bot):
    with started(*RUN, "--strategy", f"{bot}:spin", "--jobs", 2) as process:
        process.stderr.read(1)
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, output) == (130, "")
    assert errors.endswith("stopped after 0 of 300 games\n") and "Traceback" not in errors


@posix
def test_a_killed_command_leaves_no_worker_behind(bot):
    with started(*RUN, "--strategy", f"{bot}:spin") as process:
        process.stderr.read(1)
        process.kill()
        process.communicate(timeout=60)  # the pipe is open while any worker lives


@pytest.mark.parametrize("strategy", ["fast", "{}:move"])
def test_a_thread_that_cannot_start_is_one_line(command, monkeypatch, bot, strategy):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    status, _, errors = command(*RUN, "--jobs", 2, "--strategy", strategy.format(bot))
    assert (status, errors.count("\n")) == (2, 1) and "thread" in errors


@pytest.mark.parametrize("address", ["foo://bar", "tcp://127.0.0.1:port"])
def test_a_malformed_dask_address_is_bad_input(command, address):
    pytest.importorskip("distributed")
    status, _, err = command("simulate", "beginner", "--dask", address)
    gc.collect()  # If the failed Client were collected as the next one starts, they would deadlock.
    assert (status, f"--dask {address}: " in err) == (2, True)


def test_what_a_bot_started_ends_with_it(tmp_path):
    (tmp_path / "bot.py").write_text("""
import os, subprocess, sys
def f(view, mines):
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"], stderr=2)
    os._exit(1)""")
    arguments = [*map(str, RUN), "--strategy", "bot.py:f", "--jobs", "1"]
    result = subprocess.run(  # the pipe is open while the sleeper lives
        [sys.executable, "-m", "sweepcore", *arguments],
        cwd=tmp_path,
        capture_output=True,
        timeout=100,
    )
    assert b"its worker process died" in result.stderr
