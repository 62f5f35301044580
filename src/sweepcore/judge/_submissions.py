"""What students hand in: a file, a folder or an archive each, and the solution in it."""

import os
import posixpath
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from sweepcore.errors import InputError
from sweepcore.judge import _contents, _languages, _source
from sweepcore.judge._contents import ARCHIVE, is_link, is_litter
from sweepcore.judge._languages import Language
from sweepcore.judge._sandbox import Confinement, confinement
from sweepcore.judge._source import NOTEBOOK, Source

_PROSE = (".md", ".rst", ".html", ".pdf", ".json", ".log")


class Submission(NamedTuple):
    path: Path
    listed: bool = False  # whether it was found in a class's folder, and not named by the user

    @property
    def is_one_file(self) -> bool:
        return not (self.listed or os.path.isdir(self.path) or self.path.suffix.lower() == ARCHIVE)


def confinement_for(submissions: Sequence[Submission], trust: bool) -> Confinement:
    """Raises ValueError if there is none to be had, and they are more than the user's one file."""
    found = confinement(trust, private={submission.path.parent for submission in submissions})
    if found.lack and (len(submissions) > 1 or not submissions[0].is_one_file):
        raise InputError(
            f"solutions cannot be confined here ({found.lack}), so a folder, an archive or"
            " several files are refused; --trust runs them with all your rights"
        )
    return found


def find(paths: Iterable[Path], outputs: Iterable[Path] = ()) -> list[Submission]:
    """Each file, and each entry of each folder, once. `outputs` are the judge's own files."""
    found: dict[str, Submission] = {}
    own = set(map(_identity, outputs))
    for path in paths:
        try:
            entries = sorted(path / name for name in os.listdir(path) if not is_litter(name))
        except OSError:  # it is a file, or `read` will say what is wrong
            entries = []
        listed = [Submission(one, True) for one in entries if _identity(one) not in own]
        for submission in listed or [Submission(path)]:
            found.setdefault(_identity(submission.path), submission)
    return list(found.values())


def _identity(path: Path) -> str:
    return os.path.normcase(os.path.abspath(path))


def students(submissions: Sequence[Submission]) -> list[str]:
    """Each one's name without its suffix; or with it, or its path, to tell it from another's."""
    paths = [submission.path for submission in submissions]
    names = [path.name if os.path.isdir(path) else path.stem for path in paths]
    for longer in [path.name for path in paths], list(map(str, paths)):
        uses = Counter(names)
        names = [old if uses[old] == 1 else new for old, new in zip(names, longer, strict=True)]
    return names


def read(submission: Submission, language: Language | None) -> Source:
    """Raises ValueError or OSError if there is not just one solution to judge."""
    path = submission.path
    # A link could lead to a classmate's work, and a pipe would keep the judge waiting.
    if submission.listed and (is_link(path) or not (path.is_file() or path.is_dir())):
        kind = "a link" if is_link(path) else "no ordinary file"
        raise InputError(f"{path}: {kind}, which is read only if you name it yourself")
    if path.is_dir():
        return _read_folder(path, language)
    if path.suffix.lower() == ARCHIVE:
        return _choose(path, _contents.of_archive(path), language)
    data = _contents.of_file(path)
    other = _languages.BY_SUFFIX.get(path.suffix.lower(), language)
    if submission.listed and language and other and other is not language:
        raise InputError(f"{path}: this is {other.title}, and --language asks for {language.title}")
    return _source.read(str(path), data, language)


def _read_folder(path: Path, language: Language | None) -> Source:
    """A course's site puts each student's upload, which may be an archive, in a folder."""
    files, archives = _contents.of_folder(path)
    if not archives or any(_defines_solution(*file) for file in files.items()):
        return _choose(path, files, language)
    if len(archives) > 1:
        raise InputError(f"{path}: holds both {archives[0]} and {archives[1]}; keep one")
    return _choose(path / archives[0], _contents.of_archive(path / archives[0]), language)


def _choose(path: Path, files: dict[str, bytes], language: Language | None) -> Source:
    """The one file that defines updateBoard. To pick among equals could give a wrong mark."""
    known = language.suffixes if language else (*_languages.BY_SUFFIX, *_languages.UNSUPPORTED)
    suffixes = {name: PurePosixPath(name).suffix.lower() for name in files}
    code = [name for name, suffix in suffixes.items() if suffix in (*known, NOTEBOOK)]
    # These are tried last, for a solution in a header or in a file such as answer.txt.
    taken = (*_languages.BY_SUFFIX, *_PROSE)
    others = [name for name, suffix in suffixes.items() if suffix not in taken]

    def solutions(names: list[str]) -> list[str]:
        return [name for name in names if _defines_solution(name, files[name])]

    own = [name for name in code if not _source.is_test(name)]
    # A lone file with no solution is judged too, as its own error says the most.
    names = solutions(own) or solutions(code) or solutions(others) or own[: len(own) == 1]
    if not names:
        kind = "a folder" if path.is_dir() else "an archive"
        lack = "in which no file defines updateBoard" if files else "with no file to judge"
        hint = "; unpack the archive inside it" if ARCHIVE in suffixes.values() else ""
        raise InputError(f"{path}: {kind} {lack}{hint}")
    # TypeScript's compiler leaves its output beside the source.
    compiled = {f"{name[:-2]}js" for name in names if suffixes[name].endswith("ts")}
    names = [name for name in names if name not in compiled]
    # Of several, those named solution are preferred, and of those, one in a folder above the rest.
    named = [name for name in names if PurePosixPath(name).stem.lower() == "solution"]
    names = named or names
    top = PurePosixPath(posixpath.commonpath([PurePosixPath(name).parent for name in names]))
    names = [name for name in named if PurePosixPath(name).parent == top] or names
    if len(names) > 1:
        raise InputError(
            f"{path}: {names[0]} and {names[1]} each hold a solution;"
            " keep one, or name just one of them solution"
        )
    (name,) = names
    source = _source.read(str(path / name), files[name], language)
    return source._replace(helpers=files, home=str(PurePosixPath(name).parent))


def _defines_solution(name: str, data: bytes) -> bool:
    try:
        return _source.defines_solution(_source.read(name, data, _languages.DEFAULT).text)
    except InputError:
        return False
