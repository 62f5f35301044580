"""Finds the replays and saved games in a file, an .evfs session or a folder."""

import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sweepcore import formats
from sweepcore.errors import BoardError, InputError
from sweepcore.formats import replays

_SUFFIXES = (".avf", ".evf", ".evfs", ".fsvf", ".mvf", ".rmv", ".rawvf")


class GameFile(NamedTuple):
    """One game. What is wrong with it is raised by `read`, so that the other games can go on."""

    name: str  # Its file's name or, for a game of a session, FILE.evfs/LABEL.
    file: str  # The name of the file that holds it.
    read: Callable[[], bytes]  # Gives the game's bytes.
    is_named: bool = False  # Whether this very game was asked for, and not its folder or session.


def find_games(name: str) -> list[GameFile]:
    """Those of a file, a folder or FILE.evfs/LABEL. The list is never empty."""
    if os.path.isdir(name):
        nothing = _failing(name, InputError("the folder holds no replay and no saved game"))
        return list(_in_folder(name)) or [nothing]
    if not os.path.exists(name) and os.path.isfile(session := os.path.dirname(name)):
        games = _in_file(session)
        if games[0].name != session:  # The file is a session, and these are its games.
            missing = InputError(f"{session} has no game of that name; review it to list them")
            same = [game for game in games if Path(game.name) == Path(name)]
            return [game._replace(is_named=True) for game in same or [_failing(name, missing)]]
    return _in_file(name, is_named=True)


def split_games(name: str, data: bytes) -> list[GameFile]:
    """Those of a file that has been read already, such as standard input."""
    if replays.holds_session(data):
        return list(_in_session(name, data))
    return [GameFile(name, name, partial(bytes, data), is_named=True)]


def _failing(name: str, error: Exception, is_named: bool = False) -> GameFile:
    def read() -> bytes:
        raise error

    return GameFile(name, name, read, is_named)


def _in_file(name: str, is_named: bool = False) -> list[GameFile]:
    try:
        data = formats.read_file(name)
    except (OSError, BoardError) as error:
        return [_failing(name, error, is_named)]
    if replays.holds_session(data) or not os.path.isfile(name):  # A pipe can be read only once.
        return split_games(name, data)
    # The file is read again when its turn comes, so that thousands are not held at once.
    return [GameFile(name, name, partial(formats.read_file, name), is_named)]


def _in_session(name: str, data: bytes) -> Iterator[GameFile]:
    """A game is named by its label, or by its number if the label could not pick it out."""
    taken = {""}
    try:
        for number, (label, game) in enumerate(replays.split_session(data), 1):
            can_be_typed = label.isprintable() and label == Path(label).name
            if label in taken or label.isdigit() or not can_be_typed:
                label = str(number)
            taken.add(label)
            yield GameFile(f"{name}{os.sep}{label}", name, partial(bytes, game))
    except BoardError as error:
        yield _failing(name, error)


def _in_folder(name: str) -> Iterator[GameFile]:
    paths: list[Path] = []
    closed: list[OSError] = []
    visited = set()  # Links to folders are followed, and may lead round in a circle.
    for folder, below, files in os.walk(name, onerror=closed.append, followlinks=True):
        if (real := os.path.realpath(folder)) in visited:
            below.clear()
            continue
        visited.add(real)
        below.sort()
        paths += [Path(folder, file) for file in files]
    for path in sorted(filter(_may_be_game, paths), key=_natural):
        yield from _in_file(str(path))
    for error in closed:
        yield _failing(error.filename, error)


def _natural(path: Path) -> list[list[str]]:
    """Puts game9 before game10, since games with no date are charted in this order."""
    return [[re.sub(r"\d+", lambda run: run[0].zfill(20), part), part] for part in path.parts]


def _may_be_game(path: Path) -> bool:
    if path.name.startswith("._"):  # macOS leaves one of these beside each file.
        return False
    has_suffix = path.suffix.lower() in _SUFFIXES
    if not os.path.isfile(path):  # A pipe would hang the command, but a broken link is reported.
        return has_suffix and not os.path.exists(path)
    if has_suffix:
        return True
    try:
        with path.open("rb") as file:
            start = file.read(replays.MAX_BYTES)
        if formats.may_be_saved_game(start):  # The key that marks a save may be its very last.
            return formats.is_saved_game(formats.read_file(path))
    except OSError:
        return True  # It cannot be ruled out, so it is reported.
    except BoardError:
        return False  # It is larger than any save.
    return replays.is_surely_replay(start)
