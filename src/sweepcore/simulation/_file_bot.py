"""A function in a file, which plays in processes of its own.

A process has one module of each name, and keeps it. So a bot that shared one, with its rival or
with an earlier run on a Dask worker, could play with the other's code or data.
"""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from sweepcore.simulation._bot import Deals
from sweepcore.simulation._processes import BotProcess, BotProcesses, end

# By each bot's identity. Closed ones stay, so that a batch that arrives late starts no process.
_processes: dict[bytes, BotProcesses] = {}


@dataclass(frozen=True)
class FileBot:
    """One strategy of one run. It pickles with the file's text, so a worker needs no copy."""

    path: Path
    source: bytes
    name: str  # The function's name.
    working_folder: Path = field(default_factory=Path.cwd)
    # The name and digest of each file that a Dask worker's copy must load too. None off a cluster.
    files: frozenset[tuple[str, bytes]] | None = None
    # Random bytes that tell this bot from any other with the same file, even after pickling.
    identity: bytes = field(default_factory=lambda: os.urandom(16))

    def wins(self, deals: Deals) -> bytes:
        """A byte for each game: 1 for a win and 0 for a loss. Threads may call this together."""
        return self._own_processes().play(deals)

    def __str__(self) -> str:
        return f"{self.shown()}:{self.name}"

    def shown(self, file: Path | None = None) -> str:
        """The bot's file, or another, as an error names it. Two bots' files may share a name."""
        file = file or self.path
        is_below = file.is_relative_to(self.working_folder)
        return str(file.relative_to(self.working_folder) if is_below else file)

    def for_cluster(self) -> "FileBot":
        """Loads the bot here, and gives one that plays only where it loads the same files."""
        process = BotProcess(str(self))
        try:
            return replace(self, files=process.ask(replace(self, files=frozenset())))
        finally:
            end([process])

    def close(self) -> None:
        """Ends the bot's processes that were started from here, even in the middle of a move."""
        self._own_processes().close()

    def _own_processes(self) -> BotProcesses:
        new = BotProcesses(str(self), self, ends_when_idle=self.files is not None)
        return _processes.setdefault(self.identity, new)
