import signal
import subprocess
import sys
import time

import pytest

from sweepcore.cli import _COMMANDS

SWEEPCORE = [sys.executable, "-m", "sweepcore"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals and pipes")


@pytest.mark.parametrize("name", _COMMANDS)
def test_every_command_has_help_with_an_example(command, name):
    status, output, _ = command(name, "--help")
    assert status == 0
    assert f"sweepcore {name}" in output.lower().partition("example")[2]


@pytest.mark.parametrize("arguments", [[], ["dig"], ["click", "no\x1b[31m\nfile"]])
def test_bad_input_is_one_printable_line(command, arguments):
    status, output, errors = command(*arguments)
    assert (status, output) == (2, "")
    assert errors.removesuffix("\n").isprintable()


@posix_only
def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen([*SWEEPCORE, "new", "1000", "1000", "0"], **PIPES) as process:
        process.stdout.read(1)
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 141)


@posix_only
def test_ctrl_c_ends_quietly():
    def default_ctrl_c():  # a background job inherits "ignore"
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    arguments = [*SWEEPCORE, "click", "-"]
    with subprocess.Popen(
        arguments, stdin=subprocess.PIPE, preexec_fn=default_ctrl_c, **PIPES
    ) as process:
        process.stdin.write(b"E" * 2**20)  # more than a pipe holds, so the command has begun
        process.stdin.flush()
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")
