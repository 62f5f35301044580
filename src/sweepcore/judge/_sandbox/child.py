"""A child process, a compiler or a driver, in its scratch folder and held to its limits.

Memory is watched from outside, as resident size. A cap on address space would suit no runtime with
threads: a JVM, Go and large thread stacks all reserve far more than they use. So too on Windows,
which commits such a stack whole: its cap on committed memory is only a backstop.
"""

import contextlib
import io
import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError
from functools import partial
from typing import Any, Literal

from sweepcore.judge._sandbox import usage
from sweepcore.judge._sandbox.methods import Access
from sweepcore.judge._sandbox.scratch import MOST_THREADS, MOST_WRITTEN, Scratch

if sys.platform == "win32":
    from sweepcore._job import Job

Overrun = Literal["time", "memory", "threads", "files"]

_TICK = 0.02 if sys.platform in ("linux", "win32") else 0.1
_TICKS_A_SURVEY = 10  # how often the scratch folder is measured
_LAST_WORDS_SECONDS = 0.4
_LONGEST_REPLY = 8 << 20
_STARTING_MEMORY = 512 << 20
_MOST_COMMITTED = 4 << 30
_HEAD, _TAIL = 16 << 10, 256 << 10  # how much is kept of a flood of output
# Many runtimes there write it, even before a mark. Only the first of many returns starts a match.
_WINDOWS_LINE_END = re.compile(rb"\r(?<!\r\r)\r*\n")

# Leads the child's process group, and ends it when the judge's pipe closes, however the judge ends.
_GUARD = ("/bin/sh", "-c", "read line; kill -s KILL 0")


class Child:
    """Its output is text for people, with replies in it: lines that start with a random mark."""

    def __init__(
        self,
        command: Sequence[str],
        scratch: Scratch,
        access: Access,
        environment: Mapping[str, str],
        cancelled: threading.Event,
        *,
        compiler: bool = False,
    ) -> None:
        self.overrun: Overrun | None = None  # the limit that ended it
        self._scratch = scratch
        self._wrapped = scratch.confinement.method == "bubblewrap"
        self._confined_solution = bool(scratch.confinement.method) and not compiler
        self._started = compiler  # whether the process to measure is known
        self._heard = 0  # bytes read from its output
        self._cancelled = cancelled
        # A solution can run code before its driver has started, as a constructor in C does.
        self._most_memory = sys.maxsize if compiler else _STARTING_MEMORY
        self._deadline = float("inf")
        self._locate = False
        self._unread, self._printed = bytearray(), bytearray()
        self._lock, self._closed = threading.Lock(), threading.Event()
        mark = os.urandom(8).hex()
        self._mark = f"\n{mark} ".encode()

        with contextlib.ExitStack() as stack:  # leaving it closes the pipes and waits
            if sys.platform == "win32":
                self._job = stack.enter_context(contextlib.closing(Job(_MOST_COMMITTED)))
                start = self._job.start
            else:
                guard = subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0, env={})
                self._group = stack.enter_context(guard).pid
                start = partial(subprocess.Popen, process_group=self._group)
            self._process: subprocess.Popen[Any] = start(
                scratch.command(command, access, compiler=compiler),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=scratch.working_folder,
                env={**scratch.environment(), **environment, "SWEEPCORE_MARK": mark},
            )
            self._pid = self._process.pid  # of the process whose use is measured
            stack.enter_context(self._process)
            if self._wrapped:  # what bubblewrap started ends a moment after it, and shuts the pipe
                assert self._process.stdout
                stack.callback(self._process.stdout.read)
            stack.callback(self._kill)
            watchdog = threading.Thread(target=self._watch, daemon=True)
            try:
                watchdog.start()
            except RuntimeError as error:
                raise OSError(f"the judge could not start: {error}") from None
            stack.callback(watchdog.join)
            stack.callback(self._closed.set)
            self._open = stack.pop_all()

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._open.close()

    def limit_memory(self, growth: int) -> None:
        """Counts its memory from what the runtime needed to start."""
        with self._lock:
            self._find_process()
            self._started = True
            self._most_memory = min(self._resident(), _STARTING_MEMORY) + growth

    def ask(self, request: str, seconds: float, *, locate: bool = False) -> None:
        """Starts the clock. With `locate`, an overrun child is first asked to say where it is."""
        self._printed.clear()
        self._deadline, self._locate = time.monotonic() + seconds, locate
        assert self._process.stdin
        with contextlib.suppress(OSError):  # `listen` finds that it has ended
            self._process.stdin.write(request.encode())
            self._process.stdin.flush()

    def listen(self) -> str | None:
        """The next reply, or None if the child ends first."""
        assert isinstance(self._process.stdout, io.BufferedReader)
        while (reply := self._take_reply()) is None:
            chunk = self._process.stdout.read1(1 << 16)
            if not chunk:
                self._printed += self._unread.partition(self._mark)[0]
                self._process.wait()
                break
            self._heard += len(chunk)
            self._unread[:] = _WINDOWS_LINE_END.sub(b"\n", self._unread + chunk)
        if self._cancelled.is_set():
            raise CancelledError
        return reply

    def rest(self) -> None:
        """Stops the clock. A short case can pass a limit between two looks."""
        with self._lock:
            self._deadline = float("inf")
            if sys.platform in ("linux", "win32"):  # elsewhere a look starts a process
                self.overrun = self.overrun or self._excess()

    @property
    def printed(self) -> str:
        """Its other output since the last request, less the middle if it is long."""
        return self._printed.decode(errors="replace")

    @property
    def status(self) -> int | None:
        """As subprocess gives it: negative for a signal."""
        status = self._process.returncode
        return 128 - status if self._wrapped and status and 128 < status < 160 else status

    def _take_reply(self) -> str | None:
        start = self._unread.find(self._mark)
        plain = start if start >= 0 else max(len(self._unread) - len(self._mark), 0)
        self._printed += self._unread[:plain]
        del self._unread[:plain]
        if len(self._printed) > _HEAD + 2 * _TAIL:
            del self._printed[_HEAD:-_TAIL]
        end = self._unread.find(b"\n", 1)
        if end < 0 and len(self._unread) > _LONGEST_REPLY:
            end = len(self._unread)
        if start < 0 or end < 0:
            return None
        reply = self._unread[len(self._mark) : end].decode(errors="replace")
        del self._unread[: end + 1]
        return reply

    def _find_process(self) -> None:
        if self._wrapped and not self._started:
            self._pid = usage.last_descendant(self._process.pid)

    def _resident(self) -> int:
        if sys.platform == "win32":  # a venv's python.exe only starts the real one
            return self._job.resident()
        return usage.resident(self._pid)

    def _excess(self, *, survey: bool = False) -> Overrun | None:
        if self._resident() > self._most_memory:
            return "memory"
        if self._confined_solution:
            if usage.threads(self._pid) > MOST_THREADS:
                return "threads"
            if usage.written(self._pid, self._heard) > MOST_WRITTEN:
                return "files"
            if survey and self._scratch.is_overfull():
                return "files"
        return None

    def _watch(self) -> None:
        ticks = 0
        while not self._closed.wait(_TICK):
            if self._cancelled.is_set() or self._process.poll() is not None:
                break
            with self._lock:
                self._find_process()
                excess = self._excess(survey=ticks % _TICKS_A_SURVEY == 0)
                late = time.monotonic() > self._deadline
                self.overrun = self.overrun or ("time" if late else excess)
            ticks += 1
            if self.overrun:
                # One that makes threads or files gets no more time to do so.
                if self._locate and self.overrun in ("time", "memory") and sys.platform != "win32":
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(self._pid, signal.SIGQUIT)
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        self._process.wait(_LAST_WORDS_SECONDS)
                break
        self._kill()

    def _kill(self) -> None:
        if sys.platform == "win32":
            self._job.kill()
        else:
            self._process.kill()
            with contextlib.suppress(OSError):
                os.killpg(self._group, signal.SIGKILL)


def address_limit() -> int:
    """The cap on address space that the judge was started under, and that its children inherit."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    return sys.maxsize if limit == resource.RLIM_INFINITY else limit


def limit_hint() -> str:
    """The end of a message on a child that could not start."""
    limit = address_limit()
    return f"; raise ulimit -v from {limit >> 10}" if limit < sys.maxsize else ""
