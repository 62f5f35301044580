import errno
import os
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from sweepcore.formats import _files, read_file, windows_name, write_file

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs Unix modes, links and pipes")
windows_only = pytest.mark.skipif(os.name != "nt", reason="only Windows has this rule")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "board.txt"
    path.write_bytes(b"old")
    return path


def test_writing_replaces_the_content_and_leaves_nothing_else(old):
    write_file(old, b"EM\n")
    assert read_file(old) == b"EM\n"
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "full"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_whole(monkeypatch, old, step, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(type(error)):
        write_file(old, b"new")
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("name", ["missing/board.txt", "missing/", "."])
def test_an_error_names_the_path_that_was_given(monkeypatch, tmp_path, name):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(OSError) as caught:
        write_file(name, b"E")
    assert caught.value.filename == name
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_may_not_be_written_is_not_replaced(monkeypatch, old):
    old.chmod(0o444)
    monkeypatch.setattr(os, "access", lambda *_: False)  # a mode would not stop root
    with pytest.raises(PermissionError, match="Permission denied"):
        write_file(old, b"new")
    assert old.read_bytes() == b"old"


def test_threads_that_write_and_read_one_file_all_succeed(old):
    def work(data):
        for _ in range(40):
            write_file(old, data)
            assert read_file(old) in (b"a" * 999, b"b")

    with ThreadPoolExecutor() as pool:
        list(pool.map(work, [b"a" * 999, b"b"]))
    assert list(old.parent.iterdir()) == [old]


def test_writing_waits_for_a_reader_to_close_the_file(monkeypatch, old):
    monkeypatch.setattr(_files, "_PATIENCE_SECONDS", 60)
    closing = threading.Timer(0.1, old.open("rb").close)
    closing.start()
    write_file(old, b"new")
    closing.join()
    assert old.read_bytes() == b"new"


@windows_only
def test_a_file_that_stays_open_is_left_whole_and_the_error_says_why(monkeypatch, old):
    monkeypatch.setattr(_files, "_PATIENCE_SECONDS", 0.05)
    with old.open("rb"), pytest.raises(PermissionError, match="another program has the file open"):
        write_file(old, b"new")
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


def test_a_folder_is_called_a_folder(tmp_path):
    with pytest.raises(IsADirectoryError):
        read_file(tmp_path)
    with pytest.raises(IsADirectoryError):
        write_file(tmp_path, b"E")


@windows_only
@pytest.mark.parametrize("name", ["nul.txt", "Con.json", "game 12:30.json", "why?.txt"])
def test_a_name_that_windows_would_not_keep_is_refused(tmp_path, name):
    with pytest.raises(OSError, match="Windows allows no such name"):
        write_file(tmp_path / name, b"E")
    assert list(tmp_path.iterdir()) == []


def test_the_null_device_takes_what_is_written():
    write_file(os.devnull, b"E")
    assert read_file(os.devnull) == b""


def test_a_name_is_changed_only_as_windows_needs():
    kept = ["console.txt", "com10", "a.con", "[1] (2) 张.avf"]
    assert list(map(windows_name, kept)) == kept
    names = ["aux.c", "NUL", "com1 .a.b", "12:30?", "end."]
    assert list(map(windows_name, names)) == ["_aux.c", "_NUL", "_com1 .a.b", "12_30_", "end_"]


@posix_only
def test_an_old_file_keeps_its_mode_and_a_new_one_gets_the_usual(old):
    usual = old.stat().st_mode
    old.chmod(0o604)
    write_file(old, b"new")
    write_file(old.with_name("new.txt"), b"new")
    assert stat.S_IMODE(old.stat().st_mode) == 0o604
    assert old.with_name("new.txt").stat().st_mode == usual


@posix_only
def test_a_symlink_is_followed(old):
    link = old.with_name("link.txt")
    link.symlink_to(old.name)
    write_file(link, b"new")
    assert link.is_symlink()
    assert old.read_bytes() == b"new"


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(pipe, b"EM\n")
        assert reader.read() == b"EM\n"


def test_a_number_is_not_a_path(old):
    with old.open("rb") as file, pytest.raises(TypeError):
        read_file(file.fileno())


@posix_only
@pytest.mark.parametrize("linked", [False, True])
def test_a_name_for_an_open_file_writes_where_that_file_stands(old, linked):
    with old.open("ab", buffering=0) as file:
        name = f"/dev/fd/{file.fileno()}"
        if linked:
            old.with_name("link").symlink_to(name)
        write_file(old.with_name("link") if linked else name, b" new")
        file.write(b" last")
    assert old.read_bytes() == b"old new last"


@posix_only
def test_standard_output_that_goes_to_a_file_is_not_replaced(old):
    program = "from sweepcore import Board; print(1); Board(['M']).save('/dev/stdout'); print(2)"
    with old.open("ab") as file:
        subprocess.run([sys.executable, "-c", program], stdout=file, check=True)
    assert old.read_bytes() == b"old1\nM\n2\n"
