"""Starts, asks and ends the processes in which a `FileBot` plays. `_host.py` runs in them."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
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


class BotProcess:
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

    def ask(self, request: object) -> Any:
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


def end(processes: list[BotProcess]) -> None:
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


class BotProcesses:
    """The processes of one bot: as many as have been asked to play at once."""

    def __init__(self, name: str, bot: object, *, ends_when_idle: bool) -> None:
        """`bot` is sent to each new process, and `name` is how an error names it."""
        self._name, self._bot, self._ends_when_idle = name, bot, ends_when_idle
        self._lock = threading.Lock()
        self._idle: list[BotProcess] = []
        self._working: set[BotProcess] = set()
        self._timer: threading.Timer | None = None
        self._is_closed = False

    def play(self, deals: Deals) -> bytes:
        with self._lock:
            if self._is_closed:
                raise InputError(f"{self._name}: its run is over")
            is_new = not self._idle
            process = BotProcess(self._name) if is_new else self._idle.pop()
            self._working.add(process)
        try:
            if is_new:
                process.ask(self._bot)
            won: bytes = process.ask(deals)
        except BaseException:
            with self._lock:
                self._working.remove(process)
            end([process])
            raise
        with self._lock:
            self._working.remove(process)
            self._idle.append(process)
            if self._ends_when_idle and not self._is_closed:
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
        end(idle)
