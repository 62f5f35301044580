"""Judges submissions side by side. One that cannot be judged is a result like the others."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sweepcore import _threads
from sweepcore.errors import InputError
from sweepcore.judge import _race, _submissions
from sweepcore.judge._build import CompileError, build
from sweepcore.judge._cases import Case
from sweepcore.judge._credit import Score
from sweepcore.judge._languages import Language
from sweepcore.judge._race import Timing
from sweepcore.judge._runner import Runner
from sweepcore.judge._sandbox import Scratch, workspace
from sweepcore.judge._source import Source
from sweepcore.judge._submissions import Submission
from sweepcore.judge._verdict import Failure, Pass, judge

_OnDone = Callable[[int, int], None]  # It is told how many are done, and of how many.

VERDICTS = ("pass", "fail", "error")  # in the order of their exit statuses
_WAIT_SECONDS = 0.1


class Unjudged(NamedTuple):
    reason: str
    message: Sequence[str] = ()  # the compiler's


class Row(NamedTuple):
    """One student's result."""

    student: str
    file: str  # the solution's file, or the submission if none was found in it
    outcome: Pass | Failure | Unjudged
    # None if no solution could be read. It has no helpers, as a class's could fill the memory.
    source: Source | None = None
    warning: str = ""  # what its toolchain could not check

    @property
    def scores(self) -> Sequence[Score]:
        return () if isinstance(self.outcome, Unjudged) else self.outcome.scores

    @property
    def status(self) -> int:
        return (Pass, Failure, Unjudged).index(type(self.outcome))

    @property
    def verdict(self) -> str:
        return VERDICTS[self.status]


class Roster:
    """The submissions that some paths hold, and the terms on which they run."""

    def __init__(
        self, paths: Sequence[Path], *, timeout: float, trust: bool, outputs: Sequence[Path] = ()
    ) -> None:
        self._submissions = _submissions.find(paths, outputs)
        self._timeout = timeout
        self.is_class = len(paths) > 1 or self._submissions[0].listed
        self._confinement = _submissions.confinement_for(self._submissions, trust)

    def judge(
        self, cases: Sequence[Case], language: Language | None, progress: _OnDone
    ) -> list[Row]:
        """A row for each submission, in order."""
        cancelled = threading.Event()
        names = _submissions.students(self._submissions)
        with workspace() as folder:
            jobs = [
                partial(self._row, name, submission, language, cases, folder, cancelled)
                for name, submission in zip(names, self._submissions, strict=True)
            ]
            return _side_by_side(jobs, progress, cancelled)

    def race(self, rows: Sequence[Row], seed: int, progress: _OnDone) -> list[Timing]:
        """Sweepcore's times, then each passing solution's; or nothing, if none passed."""
        passing = [
            (submission, row.source)
            for submission, row in zip(self._submissions, rows, strict=True)
            if row.source and not row.status
        ]
        if not passing:
            return []
        cases = _race.course(seed)
        timings = [_race.our_timing(cases)]
        with workspace() as folder:
            for done, (submission, source) in enumerate(passing):  # in turn, to leave each a core
                progress(done, len(passing))
                timings.append(self._timing(submission, source, cases, folder))
        return timings

    def _row(
        self,
        student: str,
        submission: Submission,
        language: Language | None,
        cases: Sequence[Case],
        folder: Path,
        cancelled: threading.Event,
    ) -> Row:
        file, source, warning = str(submission.path), None, ""
        outcome: Pass | Failure | Unjudged
        with closing(Scratch(folder, self._confinement)) as scratch:
            try:
                source = _submissions.read(submission, language)
                file = source.name
                program = build(source, scratch, cancelled)
                with Runner(program, self._timeout, cancelled) as runner:
                    outcome, warning = judge(runner, cases), program.tools.warning
            except CompileError as error:
                outcome = Unjudged(str(error), error.message)
            except OSError as error:
                outcome = Unjudged(f"{file}: {error.strerror or error}")
            except InputError as error:
                outcome = Unjudged(str(error))
            except MemoryError:
                outcome = Unjudged(f"{file}: the judge itself ran out of memory")
        return Row(student, file, outcome, source and source._replace(helpers={}), warning)

    def _timing(
        self, submission: Submission, source: Source, cases: Sequence[Case], folder: Path
    ) -> Timing:
        with closing(Scratch(folder, self._confinement)) as scratch:
            try:
                if Path(source.name) != submission.path:  # It has helpers, which no row keeps.
                    source = _submissions.read(submission, source.language)
                program = build(source, scratch, threading.Event(), timed=True)
            except (InputError, OSError) as error:
                return Timing(source.name, [], f"could not be built: {error}")
            return _race.their_timing(program, cases, self._timeout)


def _side_by_side(
    jobs: Sequence[Callable[[], Row]], progress: _OnDone, cancelled: threading.Event
) -> list[Row]:
    if len(jobs) == 1:
        return [jobs[0]()]
    pool = ThreadPoolExecutor(_threads.count())
    try:
        progress(0, len(jobs))
        try:
            futures = [pool.submit(job) for job in jobs]
        except RuntimeError as error:
            raise OSError(f"the judge could not start: {error}") from None
        left = set(futures)
        while left:  # On Windows, Ctrl-C cannot break a wait that has no end.
            done, left = wait(left, _WAIT_SECONDS, FIRST_COMPLETED)
            if done:
                progress(len(futures) - len(left), len(futures))
        return [future.result() for future in futures]
    finally:
        cancelled.set()  # after Ctrl-C, this ends the children that are still running
        pool.shutdown(cancel_futures=True)
