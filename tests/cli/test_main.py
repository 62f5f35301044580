import errno
import os
import shlex
import signal
import subprocess
import sys
import time

import pytest

from sweepcore.cli import _COMMANDS
from sweepcore.cli._wildcards import expanded
from sweepcore.errors import InputError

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


@pytest.mark.parametrize("words", ["--", "-- play", "-- new beginner"])
def test_nothing_may_come_before_the_command(command, words):
    usage = "sweepcore: the command must come first, before any -- (see sweepcore --help)\n"
    assert command(*words.split()) == (2, "", usage)


@pytest.mark.parametrize("kind", [ValueError, IndexError, ImportError])
@pytest.mark.parametrize("name", ["click", "solve", "show", "review"])
def test_a_bug_is_not_called_bad_input(command, monkeypatch, tmp_path, name, kind):
    def broken(*_, **__):
        raise kind("a bug")

    monkeypatch.setattr("sweepcore.formats.read_file", broken)
    files = [str(tmp_path / "a.txt")] * (2 if name == "review" else 1)
    with pytest.raises(kind, match="a bug"):
        command(name, *files)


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


def redirected(arguments, redirection):
    line = f"{shlex.join([*SWEEPCORE, *arguments])} {redirection}"
    return subprocess.run(line, shell=True, text=True, timeout=60, **PIPES)


@posix_only
@pytest.mark.parametrize("arguments", [["new", "2", "2", "1"], ["--help"]])
@pytest.mark.parametrize("redirection", [">&-", "1</dev/null"])
def test_output_that_cannot_be_written_is_one_line(arguments, redirection):
    result = redirected(arguments, redirection)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)


@posix_only
def test_a_closed_stream_that_is_not_needed_does_no_harm(tmp_path):
    assert redirected(["new", "1", "2", "0", "-o", str(tmp_path / "a")], ">&-").returncode == 0
    assert (tmp_path / "a").read_text() == "EE\n"
    for redirection in "2>&-", "2</dev/null":
        result = redirected(["new", "1", "2", "9"], redirection)
        assert (result.returncode, result.stdout) == (2, "")


@pytest.mark.parametrize(
    ("platform", "file", "expected"), [("win32", [], 141), ("win32", ["a?"], 2), ("linux", [], 2)]
)
def test_windows_may_call_a_closed_pipe_an_invalid_argument(
    command, monkeypatch, platform, file, expected
):
    def run(_):
        monkeypatch.setattr(sys, "platform", platform)
        raise OSError(errno.EINVAL, "Invalid argument", *file)

    monkeypatch.setattr("sweepcore.cli._new.run", run)
    assert command("new", "beginner")[0] == expected


def test_wildcards_match_as_in_a_shell_but_for_brackets(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("USERPROFILE" if os.name == "nt" else "HOME", str(tmp_path))
    (tmp_path / "my games").mkdir()
    for name in "b.avf", "[a] 1.avf", "a 1.avf", "-c.evf", ".hidden.avf":
        (tmp_path / name).touch()
    assert expanded("*.avf") == ["[a] 1.avf", "a 1.avf", "b.avf"]
    assert expanded("[a] ?.avf") == ["[a] 1.avf"]
    assert expanded("*.evf") == [os.path.join(".", "-c.evf")]
    assert expanded('my games"') == ["my games"]
    assert os.path.samefile(*expanded("~/b*"), "b.avf")
    for word in "new.txt", "--legend=*=M", "?=E", "https://example.org/?3", r"\\?\C:\a.avf":
        assert expanded(word) == [word]
    with pytest.raises(InputError, match=r"\*\.mvf: no file matches"):
        expanded("*.mvf")


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the shell and the locale do this")
def test_on_windows_wildcards_are_expanded_and_pipes_get_utf8(monkeypatch, tmp_path):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    for name in "张.avf", "é.avf":
        (tmp_path / name).write_text("no replay")
    result = subprocess.run([*SWEEPCORE, "review", "*.AVF", "--json"], cwd=tmp_path, **PIPES)
    assert "张.avf: " in result.stderr.decode() and "é.avf: " in result.stderr.decode()
    (tmp_path / "张.py").write_text("")
    result = subprocess.run([*SWEEPCORE, "judge", "*.py", "*.py", "--trust"], cwd=tmp_path, **PIPES)
    assert "ERROR    张.py" in result.stdout.decode()
