"""A function in a file, which plays in processes of its own.

A process has one module of each name, and keeps it. So a bot that shared one, with its rival or
with an earlier run on a Dask worker, could play with the other's code or data.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from sweepcore.errors import InputError
from sweepcore.simulation._bot import Deals

if sys.platform == "win32":
    from sweepcore._job import Job

GRACE_SECONDS = 10  # How long a bot's process has to end by itself, once it has no more to play.
_IDLE_SECONDS = 60  # A Dask worker ends a bot that idles this long, since its command may be dead.
_START = (
    "import sys; sys.path[:] = sys.argv[1:]; from sweepcore.simulation._host import serve; serve()"
)


@dataclass(frozen=True)
class FileBot:
    """One strategy of one run. It pickles with the file's text, so a worker needs no copy."""

    path: Path
    source: bytes
    name: str  # The function's name.
    working_folder: Path = field(default_factory=Path.cwd)
    # The name and digest of each file that a Dask worker's copy must load too. None off a cluster.
    files: frozenset[tuple[str, bytes]] | None = None
    identity: bytes = field(default_factory=lambda: os.urandom(16))

    def wins(self, deals: Deals) -> bytes:
        """A byte for each game: 1 for a win and 0 for a loss. Threads may call this together."""
        return _crew(self).play(self, deals)

    def __str__(self) -> str:
        return f"{self.shown()}:{self.name}"

    def shown(self, file: Path | None = None) -> str:
        """The bot's file, or another, as an error names it. Two bots' files may share a name."""
        file = file or self.path
        is_below = file.is_relative_to(self.working_folder)
        return str(file.relative_to(self.working_folder) if is_below else file)

    def for_cluster(self) -> "FileBot":
        """Loads the bot here, and gives one that plays only where it loads the same files."""
        process = _Process(str(self))
        try:
            return replace(self, files=process.ask(replace(self, files=frozenset())))
        finally:
            _end([process])

    def close(self) -> None:
        """Ends the bot's processes that were started from here, even in the middle of a move."""
        _crew(self).close()


class _Process:
    """Our end of `_host.serve`."""

    def __init__(self, name: str) -> None:
        self._name = name
        # Ctrl-C is for the command alone, which then ends this process.
        if sys.platform == "win32":
            self._job = Job()
            start = partial(self._job.start, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP)
        else:
            start = partial(subprocess.Popen, start_new_session=True)
        self.child: subprocess.Popen[Any] = start(
            [sys.executable, "-P", "-c", _START, *map(os.path.abspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if sys.__stderr__ is None else None,
        )
        self.is_busy = False

    def ask(self, request: FileBot | Deals) -> Any:
        assert self.child.stdin is not None and self.child.stdout is not None
        self.is_busy = True
        try:
            pickle.dump(request, self.child.stdin)
            self.child.stdin.flush()
            reply = pickle.load(self.child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise InputError(
                f"{self._name}: its worker process died; the strategy may have crashed it"
            ) from None
        self.is_busy = False
        if isinstance(reply, Exception):
            raise reply
        return reply

    def kill(self) -> None:
        """Ends it, with whatever the bot started."""
        if sys.platform == "win32":
            self._job.kill()
        elif self.child.returncode is None:
            with suppress(OSError):
                os.killpg(self.child.pid, signal.SIGKILL)


def _end(processes: list[_Process]) -> None:
    """One that is not busy ends as a script does, so that what the bot wrote is flushed."""
    for process in processes:
        if process.is_busy:
            process.kill()
        assert process.child.stdin is not None
        with suppress(OSError):
            process.child.stdin.close()
    for process in processes:
        try:
            with suppress(subprocess.TimeoutExpired):
                process.child.wait(GRACE_SECONDS)
        finally:
            process.kill()
        process.child.wait()
        assert process.child.stdout is not None
        process.child.stdout.close()


class _Crew:
    """The processes of one bot: as many as have been asked to play at once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[_Process] = []
        self._working: set[_Process] = set()
        self._timer: threading.Timer | None = None
        self._is_closed = False

    def play(self, bot: FileBot, deals: Deals) -> bytes:
        with self._lock:
            if self._is_closed:
                raise InputError(f"{bot.shown()}: its run is over")
            is_new = not self._idle
            process = _Process(str(bot)) if is_new else self._idle.pop()
            self._working.add(process)
        try:
            if is_new:
                process.ask(bot)
            won: bytes = process.ask(deals)
        except BaseException:
            with self._lock:
                self._working.remove(process)
            _end([process])
            raise
        with self._lock:
            self._working.remove(process)
            self._idle.append(process)
            if bot.files is not None and not self._is_closed:
                self._restart_timer()
        if self._is_closed:
            self._end_idle()
        return won

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._timer is not None:
                self._timer.cancel()
            for process in self._working:
                process.kill()  # The thread that waits for it does the rest.
        self._end_idle()

    def _restart_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = threading.Timer(_IDLE_SECONDS, self._end_idle)
        self._timer.daemon = True
        self._timer.start()

    def _end_idle(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        _end(idle)


# A closed crew stays here, so that a batch that arrives late starts no process.
_crews: dict[bytes, _Crew] = {}


def _crew(bot: FileBot) -> _Crew:
    return _crews.setdefault(bot.identity, _Crew())
