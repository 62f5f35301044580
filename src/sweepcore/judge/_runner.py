"""The judge's side of the protocol, which is the same for every driver.

A request is a line on standard input. A reply is a line on standard output that starts with the
value of SWEEPCORE_MARK, so that the solution can print there too.

    request                          reply
    (none, on starting)              started
    load MODE                        loaded
    play ROWS COLS ROW COL LETTERS   board NANOSECONDS JSON

MODE says how deep recursion may go, where a runtime has such a setting. The JSON is a list of rows,
each a list of character codes; anything else in the place of a board, a row or a letter is a
string that shows it. Other replies are:

    raised NAME <tab> MESSAGE <tab> STACK TRACE
    misshapen WHAT THE SOLUTION DID
    refused WHY THERE IS NOTHING TO JUDGE
    wrote ROW COL CELL               before the reply to a `play` that ends with how many to report
"""

import json
import re
import threading
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, Self

from sweepcore.errors import InputError
from sweepcore.judge import _symptoms
from sweepcore.judge._build import Program, lines_at_addresses, lines_named
from sweepcore.judge._cases import Case
from sweepcore.judge._sandbox import (
    MOST_THREADS,
    MOST_WRITTEN,
    Access,
    Child,
    address_limit,
    limit_hint,
)

# How deep recursion may go: "plain" is the runtime's own limit, "deep" suits the largest case, and
# "deepest" a race. "python2" is "deep", with the division and the lists of Python 2.
LoadMode = Literal["plain", "deep", "deepest", "python2"]
ReturnedBoard = list[list[int | str]]  # character codes, as in the reply to `play`

_MEMORY_LIMIT = 512 << 20
_START_SECONDS = 30
_LOAD_CASES = 4  # Loading has the time of this many cases, as a library can take seconds to import.
_CRAMPED = 320 << 20  # address space that cannot hold a runtime and the stack that it is promised
_ROOMY = 8 * _MEMORY_LIMIT  # address space in which only a runaway solution finds no memory
_EXCESSES = {
    "memory": "ran out of memory",
    "threads": f"had more than {MOST_THREADS} threads",
    "files": f"wrote more than {MOST_WRITTEN >> 20} MiB, or too many files",
}
_UNREADABLE = "sent the judge a reply that it cannot read; it may have printed after it returned"


class Fault(NamedTuple):
    kind: str  # "wrong", "shape", "crash", the limit that it passed, or the name of an exception
    detail: str
    lines: Sequence[int] = ()  # where the solution was, innermost call first
    cells: Sequence[Sequence[str]] = ()  # the repr of each cell of a wrong board
    printed: str = ""

    @property
    def runaway(self) -> bool:
        return self.kind in ("time", *_EXCESSES)


class Runner:
    """Runs one program. Its methods raise ValueError when there is nothing to judge."""

    def __init__(self, program: Program, timeout: float, cancelled: threading.Event) -> None:
        self.source = program.source
        self.timeout = timeout
        self.seconds = 0.0  # spent in updateBoard since the last load
        self.start_seconds = 0.0  # what it took to start the process
        self.locates = True  # whether to spend time on finding the lines of a crash or an overrun
        self._program = program
        self._cancelled = cancelled
        self._child: Child | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def load(self, mode: LoadMode = "deep") -> Fault | None:
        """Starts afresh, which forgets any state that the solution kept."""
        self.seconds = 0.0
        language = self.source.language
        if not language.reloads:
            self._stop()
        if not self._child and (fault := self._start()):
            return fault
        # Most of a load is the runtime's own work, so even a short --timeout leaves time for it.
        reply = self._ask(f"load {mode}", max(_LOAD_CASES * self.timeout, 10 * self.start_seconds))
        return reply if isinstance(reply, Fault) else None

    def check(self, case: Case, timeout: float | None = None) -> Fault | None:
        """Plays one case and compares the answer. A process that a fault ended is replaced."""
        if not self._child and (fault := self.load()):
            return fault
        codes = self.play(case, timeout)
        if isinstance(codes, Fault):
            return codes
        if codes == _answer(case):
            return None
        assert self._child
        printed = self._child.printed
        return Fault("wrong", "returned a wrong board", cells=_shown(codes), printed=printed)

    def play(
        self,
        case: Case,
        timeout: float | None = None,
        watch: tuple[int, Callable[[str], None]] | None = None,
    ) -> ReturnedBoard | Fault:
        """The returned board. `watch` is how many writes to report, and where."""
        rows, cols = len(case.board), len(case.board[0])
        request = f"play {rows} {cols} {case.click[0]} {case.click[1]} {''.join(case.board)}"
        request += f" {watch[0]}" if watch else ""
        wrote = watch[1] if watch else None
        reply = self._ask(request, timeout or self.timeout, wrote)
        if isinstance(reply, Fault):
            return reply
        assert self._child
        try:
            nanoseconds, text = reply.split(" ", 1)
            codes: ReturnedBoard = json.loads(text)
            self.seconds += int(nanoseconds) / 1e9
            detail = _misshapen(codes, rows, cols)
            if not detail and (watch or codes != _answer(case)):
                _shown(codes)  # the solution can write a reply of its own, with anything in it
        except (ValueError, TypeError, OverflowError, RecursionError):
            return Fault("crash", _UNREADABLE, printed=self._child.printed)
        if detail:
            return Fault("shape", detail, printed=self._child.printed)
        return codes

    def _start(self) -> Fault | None:
        language, began = self.source.language, time.monotonic()
        if address_limit() < _CRAMPED:
            raise self._no_room(f"could not start {language.title}", "too little address space")
        _, scratch, tools, command = self._program
        environment = {**language.environment, **tools.environment}
        access = Access(tools.readable)
        child = self._child = Child(command, scratch, access, environment, self._cancelled)
        child.ask("", _START_SECONDS)
        if child.listen() != "started":
            said = " ".join(child.printed.split()) or _symptoms.ending(child.status)
            said = said if len(said) < 200 else f"{said[:100]} ... {said[-100:]}"
            self._stop()
            if child.overrun in _EXCESSES:
                return Fault(child.overrun, _EXCESSES[child.overrun])
            if self.start_seconds:  # it started before, so the solution has spoilt its own folder
                return Fault("crash", "damaged its own files, and could not be started again")
            raise self._no_room(f"could not start {language.title}", said)
        # A runtime that caps its heap needs room beside it, for its stack and its collector.
        child.limit_memory(_MEMORY_LIMIT * (2 if language.caps_heap else 1))
        self.start_seconds = time.monotonic() - began
        return None

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def _ask(
        self, request: str, seconds: float, wrote: Callable[[str], None] | None = None
    ) -> str | Fault:
        child = self._child
        assert child
        child.ask(f"{request}\n", seconds, locate=self.locates)
        while (reply := child.listen()) and reply.startswith("wrote ") and wrote:
            wrote(reply.removeprefix("wrote "))
        child.rest()
        if reply is None or child.overrun:
            self._stop()
            return self._ended(child, seconds)
        verb, _, rest = reply.partition(" ")
        if verb == "refused":
            raise InputError(f"{self.source.name}: {rest}")
        if verb == "misshapen":
            return Fault("shape", rest, printed=child.printed)
        if verb == "raised":
            return self._raised(rest, child.printed)
        return rest

    def _raised(self, reply: str, printed: str) -> Fault:
        language = self.source.language
        name, message, trace, *_ = [*reply.split("\t"), "", ""]
        what = f"{name[:100]}: {message[:200]}".removesuffix(": ")
        lines = lines_named(trace, self.source)
        for pattern, note in language.unsupported.items():
            if re.search(pattern, what):
                place = f", line {lines[0]}" if lines else ""
                raise InputError(f"{self.source.name}{place}: {note}: {what}")
        if re.search(language.out_of_memory, what):
            return self._out_of_memory(what, lines, printed)
        return Fault(name, f"raised {what}", lines, printed=printed)

    def _ended(self, child: Child, seconds: float) -> Fault:
        """Why a child gave no reply, from its limits, its status and its runtime's last words."""
        language, printed = self.source.language, child.printed
        cause, lines = "", []
        if found := re.search(language.last_words, printed, re.MULTILINE):
            cause = found[found.lastindex][:200] if found.lastindex else ""
            printed, report = printed[: found.start()], printed[found.start() :]
            lines = self._lines(report) if self.locates else []
        if child.overrun == "time":
            detail = f"was still running after {seconds:g} s: an endless loop, or too slow"
            return Fault("time", detail, lines, printed=printed)
        if child.overrun:
            return Fault(child.overrun, _EXCESSES[child.overrun], lines, printed=printed)
        if re.search(language.out_of_memory, cause):
            return self._out_of_memory(cause, lines, printed)
        for pattern, detail in language.causes.items():
            if known := re.match(pattern, cause):
                return Fault("crash", known.expand(detail), lines, printed=printed)
        ending = _symptoms.ending(child.status)
        if ending.startswith(_symptoms.TRAPS):
            cause = cause or language.trap_note
        detail = f"ended the {language.title} process ({ending})"
        return Fault("crash", f"{detail}: {cause}" if cause else detail, lines, printed=printed)

    def _lines(self, report: str) -> list[int]:
        # A sanitizer goes on to say where the memory was allocated, which is not where it stopped.
        first_stack = " #0 ".join(report.split(" #0 ")[:2])
        return (
            lines_at_addresses(report, self._program, self._cancelled)
            or lines_named(first_stack, self.source)
            or lines_named(report, self.source)
        )

    def _out_of_memory(self, said: str, lines: Sequence[int], printed: str) -> Fault:
        """The system refused memory. Under a low `ulimit -v`, that is not the solution's fault."""
        self._stop()
        if address_limit() < _ROOMY:
            raise self._no_room("could not give the solution its memory", said)
        return Fault("memory", "ran out of memory", lines, printed=printed)

    def _no_room(self, what: str, said: str) -> InputError:
        hint = limit_hint() or self._program.trust_hint
        return InputError(f"{self.source.name}: the judge {what} ({said}){hint}")


@lru_cache(maxsize=512)  # every file of a class, and every run of a race, has the same cases
def _answer(case: Case) -> list[list[int]]:
    return [list(map(ord, row)) for row in case.expected()]


def _shown(codes: ReturnedBoard) -> list[list[str]]:
    return [[one[:60] if isinstance(one, str) else repr(chr(one)) for one in row] for row in codes]


def _misshapen(board: Any, rows: int, cols: int) -> str | None:
    if board in ("None", "null", "undefined"):
        return f"returned {board}; every path through updateBoard must return the board"
    if isinstance(board, str):
        return f"returned {board}, not a list of rows"
    if len(board) != rows:
        return f"returned a board of length {len(board)}, not {rows}"
    for row, line in enumerate(board):
        if isinstance(line, str):
            return f"returned {line} as row {row}, not a list of letters"
        if len(line) != cols:
            return f"returned row {row} with length {len(line)}, not {cols}"
    return None
