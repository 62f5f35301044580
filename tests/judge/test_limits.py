import contextlib
import ctypes
import os
import select
import signal
import socket
import subprocess
import sys

import pytest
from judge.samples import ONE_CELL, ONE_CLICK, give_up, preceded_by

from sweepcore.judge import _runner
from sweepcore.judge._cases import Case
from sweepcore.judge._sandbox import methods

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has job objects")
TWO_CELLS = Case(("EE",), (0, 0))


@posix
@pytest.mark.parametrize("loop", ["while True: pass", "sum(repeat(0))"], ids=["Python", "C"])
def test_an_endless_loop_fails_at_its_line_and_is_shrunk(judge, loop):
    status, out = judge(preceded_by(f"print('in')\n{loop}"), "--timeout", "0.2", only=[TWO_CELLS])
    assert status == 1
    assert f"still running after 0.2 s: an endless loop, or too slow.\n    at line 4: {loop}" in out
    assert "printed:\n  in\n\n" in out
    assert out.endswith('As a LeetCode test case:\n[["E"]]\n[0,0]\n')


def test_a_smaller_case_that_is_only_slow_is_not_blamed(judge):
    solution = preceded_by("__import__('time').sleep(9 if len(board[0]) > 1 else 0.1)")
    _, out = judge(solution, "--timeout", "0.5", only=[TWO_CELLS])
    assert out.endswith('[["E","E"]]\n[0,0]\n')


def test_runaway_memory_fails_at_its_line(judge, monkeypatch):
    monkeypatch.setattr(_runner, "_MEMORY_LIMIT", 16 << 20)
    solution = preceded_by("hoard = []\nwhile True: hoard.append(b'x' * 100_000)")
    status, out = judge(solution, only=[ONE_CELL])
    assert status == 1
    assert "ran out of memory.\n" in out
    assert "\n    at line 4: while True" in out or sys.platform == "win32"


def test_memory_that_is_held_only_for_a_moment_counts(judge, monkeypatch):
    if sys.platform == "darwin":
        pytest.skip("macOS keeps no peak")
    monkeypatch.setattr(_runner, "_MEMORY_LIMIT", 16 << 20)
    status, out = judge(preceded_by("b'x' * (40 << 20)"), only=[ONE_CLICK])
    assert (status, "ran out of memory" in out) == (1, True)


def test_memory_that_no_machine_has_fails_at_its_line(judge):
    status, out = judge(preceded_by("bytes(1 << 60)"), only=[ONE_CLICK])
    assert (status, "ran out of memory.\n    at line 3" in out) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")
@pytest.mark.parametrize(
    ("kibibytes", "code", "words"),
    [
        (300_000, "pass", "could not start"),
        (900_000, "bytes(500 << 20), bytes(300 << 20)", "could not give the solution its memory"),
    ],
)
def test_a_judge_with_no_room_does_not_blame_the_solution(tmp_path, kibibytes, code, words):
    (tmp_path / "solution.py").write_text(preceded_by(code))
    script = f'ulimit -v {kibibytes}; exec "$0" -m sweepcore judge solution.py'
    result = subprocess.run(
        ["sh", "-c", script, sys.executable], cwd=tmp_path, capture_output=True, text=True
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert f"the judge {words}" in result.stderr


@pytest.mark.parametrize("method", methods.METHODS)
def test_a_confined_solution_does_not_outlive_a_judge_that_is_killed(tmp_path, method):
    if lack := sys.platform != "linux" or methods._lack(method):
        give_up(f"needs {method}: {lack}")
    script = f"""
from sweepcore import cli, judge
from sweepcore.judge._sandbox import child, methods
methods.METHODS = ({method!r},)
listen = child.Child.listen
def tell(self):
    if (reply := listen(self)) == "looping": print(self._pid, flush=True); input()
    return reply
child.Child.listen = tell
cli.main(["judge", "solution.py", "--timeout", "600"])"""
    code = "sys.modules['__main__']._say('looping'); __import__('time').sleep(120)"
    (tmp_path / "solution.py").write_text(preceded_by(code))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, **pipes
    ) as parent:
        # This is os.pidfd_open, which conda's Python lacks.
        solution = ctypes.CDLL(None).syscall(434, int(parent.stdout.readline()), 0)
        parent.kill()
    ended, _, _ = select.select([solution], [], [], 60)
    os.close(solution)
    assert ended


@posix
@pytest.mark.parametrize(
    ("name", "copies", "status"), [("SIGINT", 1, 130), ("SIGINT", 3, 130), ("SIGKILL", 1, -9)]
)
def test_no_trusted_child_or_grandchild_outlives_the_judge(tmp_path, name, copies, status):
    pipe = tmp_path / "alive"
    os.mkfifo(pipe)
    code = f"""\
import subprocess
alive = open({str(pipe)!r}, 'w')
subprocess.Popen(['sh', '-c', 'echo here; exec sleep 600'], stdout=alive)
sum(repeat(0))"""
    (tmp_path / "class").mkdir()
    for copy in range(copies):
        (tmp_path / f"class/{copy}.py").write_text(preceded_by(code))
    with (
        subprocess.Popen(
            [sys.executable, "-m", "sweepcore", "judge", "class", "--timeout", "600", "--trust"],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"TMPDIR": str(tmp_path)},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as parent,
        pipe.open() as alive,
    ):
        assert alive.readline() == "here\n"
        parent.send_signal(getattr(signal, name))
        alive.read()  # returns when all who held the pipe are gone
        assert (parent.stdout.read(), parent.wait()) == (b"", status)


def test_the_time_limit_ends_a_solution_that_started_a_process(judge, monkeypatch, tmp_path):
    """That process holds the pipe that the judge reads, and the folder that it deletes."""
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    code = """\
import os, subprocess
subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'], stdout=1)
os.close(os.open(f'read-only {os.getpid()}', os.O_CREAT, 0o400))
sum(repeat(0))"""
    status, out = judge(preceded_by(code), "--trust", "--timeout", "1", only=[ONE_CELL])
    assert (status, "still running after 1 s" in out) == (1, True)
    assert list(temporary.iterdir()) == []


@windows
@pytest.mark.parametrize(("how", "copies"), [("Ctrl-C", 1), ("Ctrl-C", 3), ("kill", 1)])
def test_no_child_or_grandchild_outlives_the_judge_on_windows(tmp_path, how, copies):
    # The judge has a console of its own, and a line on its input presses Ctrl-C there.
    script = """
import ctypes, os, signal, sys, threading
from sweepcore import cli
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # a background job ignores it
press = lambda: os.read(0, 1) and os.kill(0, signal.CTRL_C_EVENT)
threading.Thread(target=press, daemon=True).start()
sys.exit(cli.main(["judge", "class", "--timeout", "600", "--trust"]))"""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(120)
        grandchild = f"""
import signal, socket
signal.signal(signal.SIGINT, signal.SIG_IGN)
socket.create_connection({server.getsockname()}).recv(1)"""
        code = f"__import__('subprocess').Popen([sys.executable, '-c', {grandchild!r}])"
        (tmp_path / "class").mkdir()
        for copy in range(copies):
            (tmp_path / f"class/{copy}.py").write_text(preceded_by(f"{code}\nsum(repeat(0))"))
        with subprocess.Popen(
            [sys.executable, "-c", script],
            cwd=tmp_path,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"TMPDIR": str(tmp_path)},
            creationflags=subprocess.CREATE_NO_WINDOW,
        ) as parent:
            try:
                alive, _ = server.accept()
                if how == "Ctrl-C":
                    assert (parent.communicate(b"\n", 60)[0], parent.returncode) == (b"", 130)
            finally:
                parent.kill()
        with alive, contextlib.suppress(ConnectionError):
            alive.settimeout(60)
            assert alive.recv(1) == b""
