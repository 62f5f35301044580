"""The folder that is one solution's own, and how a program is started in it."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from sweepcore.judge._sandbox.methods import Access, Confinement

MOST_THREADS = 256
MOST_WRITTEN = 64 << 20
_MOST_FILES = 10_000
_LARGEST_COMPILED_FILE = 256 << 20

_NO_CORE_FILE = ("/bin/sh", "-c", 'ulimit -c 0; exec "$@"', "sh")


@contextmanager
def workspace() -> Iterator[Path]:
    """A temporary folder for scratch folders."""
    folder = Path(tempfile.mkdtemp(prefix="sweepcore-")).resolve()
    try:
        yield folder
    finally:
        _remove(folder)


class Scratch:
    def __init__(self, workspace: Path, confinement: Confinement) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=workspace))
        self._temporary = self.folder / ".tmp"  # Go will not build in TMPDIR itself
        self._temporary.mkdir()
        self.working_folder = self.folder  # where the solution's own file is
        self.confinement = confinement._replace(private=(*confinement.private, workspace))
        self._commands: dict[tuple[str, ...], list[str]] = {}

    def command(self, command: Sequence[str], access: Access, *, compiler: bool) -> list[str]:
        if not self.confinement.method:
            return list(command) if sys.platform == "win32" else [*_NO_CORE_FILE, *command]
        key = tuple(command)
        if key not in self._commands:  # a solution is started again after each crash
            access = Access([*access.readable, *_libraries()], [self.folder, *access.writable])
            most = _LARGEST_COMPILED_FILE if compiler else MOST_WRITTEN
            self._commands[key] = self.confinement.command(
                command, access, compiler=compiler, most_bytes=most
            )
        return self._commands[key]

    def environment(self) -> Mapping[str, str]:
        if not self.confinement.method:
            return os.environ
        own = {"HOME": str(self.folder), "TMPDIR": str(self._temporary), "LANG": "C.UTF-8"}
        if libraries := _libraries():
            own["LD_LIBRARY_PATH"] = os.pathsep.join(map(str, libraries))
        return {"PATH": os.environ.get("PATH", os.defpath), **own}

    def is_overfull(self) -> bool:
        """Whether it holds too much, or cannot be measured."""
        size, files, folders = 0, 0, [str(self.folder)]
        while folders:
            try:
                with os.scandir(folders.pop()) as entries:
                    for entry in entries:
                        files += 1
                        size += entry.stat(follow_symlinks=False).st_size
                        # The solution's program and helper files get as much room again.
                        if files > _MOST_FILES or size > 2 * MOST_WRITTEN:
                            return True
                        if entry.is_dir(follow_symlinks=False):
                            folders.append(entry.path)
            except (FileNotFoundError, NotADirectoryError):
                continue  # the solution has just deleted it
            except OSError:
                return True
        return False

    def close(self) -> None:
        """Deletes the folder."""
        _remove(self.folder)


def _libraries() -> list[Path]:
    """The folders that a toolchain, or Python itself, may need to find its shared libraries."""
    paths = map(Path, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
    return [path for path in paths if path.is_absolute() and path.name.startswith("lib")]


def _remove(folder: Path) -> None:
    try:
        shutil.rmtree(folder)
    except (OSError, RecursionError):
        if sys.platform == "win32":  # it deletes no file that is read-only
            with suppress(OSError, RecursionError):
                for path in folder.rglob("*"):
                    path.chmod(0o700)
                shutil.rmtree(folder, ignore_errors=True)
        else:  # these two manage folders that are locked, or very deep
            script = 'chmod -R u+rwx "$0"; rm -rf "$0"'
            subprocess.run(["/bin/sh", "-c", script, folder], capture_output=True)
