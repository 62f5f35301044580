"""Runs the file of a `FileBot`, in the bot's own process, and gives its function."""

import hashlib
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from sweepcore.errors import InputError
from sweepcore.simulation import _bot
from sweepcore.simulation._file_bot import FileBot

_MODULE = "sweepcore_bot"
_SWEEPCORE = Path(__file__).resolve().parents[1]


def load(bot: FileBot) -> tuple[_bot.Bot, frozenset[tuple[str, bytes]]]:
    """The function and, on a cluster, the name and digest of each file that it loaded."""
    if bot.files is None:
        return _function(bot), frozenset()
    with suppress(OSError):  # A worker on another machine may have no such folder.
        os.chdir(bot.working_folder)
    with _files_read() as paths:
        function = _function(bot)
    if not bot.files:  # This is the command's own copy, which the workers' must match.
        return function, frozenset(_digest(path) for path in paths if _is_own(path, bot))
    names = {name for name, _ in bot.files}
    found = frozenset(_digest(path) for path in paths if path.name in names)
    if missing := bot.files - found:
        raise InputError(
            f"{bot.shown()} loads {min(missing)[0]}, which a Dask worker lacks or has another"
            " version of; give every worker the bot's folder, at the same path"
        )
    return function, found


def _function(bot: FileBot) -> _bot.Bot:
    """Runs the file. It may import its neighbours, as a script may."""
    module = sys.modules[_MODULE] = ModuleType(_MODULE)  # A dataclass looks its module up there.
    module.__file__ = str(bot.path)
    sys.argv[:] = [str(bot.path)]
    sys.path.insert(0, str(bot.path.parent))
    # Python would trust the bytecode of a helper that is then edited within the same second.
    sys.dont_write_bytecode = True
    code = _guarded(compile, bot)(bot.source, bot.path, "exec")
    _guarded(exec, bot)(code, vars(module))
    function = getattr(module, bot.name, None)
    if not callable(function):
        raise InputError(f"{bot.shown()} has no function named {bot.name}")
    return _guarded(partial(_bot.answer, function), bot)


def _guarded(function: Callable[..., Any], bot: FileBot) -> Callable[..., Any]:
    """Makes its errors one line. The bot's own might not unpickle, nor keep its traceback."""

    def call(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except BaseException as error:
            words = *_places(error, bot), type(error).__name__, str(error)
            raise InputError(": ".join(filter(None, words))) from error

    return call


def _places(error: BaseException, bot: FileBot) -> list[str]:
    """The last line that ran in the bot's file, and in a module of its own that it called."""
    places = [bot.shown()]
    for frame, line in traceback.walk_tb(error.__traceback__):
        path = Path(frame.f_code.co_filename)
        if path == bot.path:
            places = [f"{bot.shown()}, line {line}"]
        elif path.is_absolute() and _is_own(path, bot):
            places[1:] = [f"{bot.shown(path)}, line {line}"]
    return places


@contextmanager
def _files_read() -> Iterator[set[Path]]:
    """Gives a set that, afterwards, has the files that Python imported or opened only to read."""
    paths: set[Path] = set()
    names: list[Any] = []
    is_listening = True

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if is_listening and event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
            names.append(arguments[0])

    sys.addaudithook(hear)
    before = set(sys.modules) | {_MODULE}
    yield paths
    is_listening = False
    # A module that comes from its bytecode is not opened.
    names += [getattr(sys.modules[name], "__file__", None) for name in set(sys.modules) - before]
    named = (os.fsdecode(name) for name in names if isinstance(name, str | bytes | os.PathLike))
    paths.update(Path(name) for name in named if os.path.isfile(name) and name[-4:] != ".pyc")


def _is_own(path: Path, bot: FileBot) -> bool:
    """Whether the file is the bot's code or data, and not a library's."""
    libraries = {"site-packages", "dist-packages"}
    if libraries & {*path.parts} or path.resolve().is_relative_to(_SWEEPCORE):
        return False
    if path.is_relative_to(Path(os.__file__).parent):
        return False
    # Other files may be the machine's own, such as a cache or code that a library generates.
    folders = [bot.path.parent, bot.path.resolve().parent]
    if path.suffix == ".py":
        folders += map(Path, sys.path)
    return not path.is_absolute() or any(path.is_relative_to(folder) for folder in folders)


def _digest(path: Path) -> tuple[str, bytes]:
    with path.open("rb") as file:
        return path.name, hashlib.file_digest(file, "sha256").digest()
