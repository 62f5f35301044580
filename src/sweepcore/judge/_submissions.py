"""What students hand in: a file, a folder or an archive each, and the solution in it."""

import os
import posixpath
import stat
import sys
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from sweepcore import formats
from sweepcore.errors import InputError, brief
from sweepcore.judge import _languages, _source
from sweepcore.judge._languages import Language
from sweepcore.judge._sandbox import Confinement, confinement
from sweepcore.judge._source import NOTEBOOK, Source

_ARCHIVE = ".zip"
_MAX_FILES = 1000
_MAX_DEPTH = 32
_MAX_BYTES = 16 << 20  # of a notebook, and of the files of one submission together
_MAX_ARCHIVE_BYTES = 128 << 20
_JUNCTION = 0xA0000003  # stat.IO_REPARSE_TAG_MOUNT_POINT, which only Windows has

# What a system or a tool leaves in a folder.
_LITTER = ("__pycache__", "__MACOSX", "node_modules", "Thumbs.db", "desktop.ini")
_PRODUCTS = ("site-packages", "venv", "target", "obj", "dist", "CMakeFiles")
_ENVIRONMENT_SIGNS = ("pyvenv.cfg", "conda-meta")  # the folders beside one are Python's own
_PROJECT_FILES = ("go.mod", "go.work", "package.json", "tsconfig.json")  # the judge brings its own
_PROSE = (".md", ".rst", ".html", ".pdf", ".json", ".log")

# A file's path in its submission, its size, and what reads at most so many of its bytes.
_Member = tuple[PurePosixPath, int, Callable[[int], bytes]]


class Submission(NamedTuple):
    path: Path
    listed: bool = False  # whether it was found in a class's folder, and not named by the user

    @property
    def is_one_file(self) -> bool:
        return not (self.listed or os.path.isdir(self.path) or self.path.suffix.lower() == _ARCHIVE)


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
            entries = sorted(path / name for name in os.listdir(path) if not _is_litter(name))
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
    if submission.listed and (_is_link(path) or not (path.is_file() or path.is_dir())):
        kind = "a link" if _is_link(path) else "no ordinary file"
        raise InputError(f"{path}: {kind}, which is read only if you name it yourself")
    if path.is_dir():
        return _read_folder(path, language)
    if path.suffix.lower() == _ARCHIVE:
        return _choose(path, _unzipped(path), language)
    data = _read_file(path, _MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise InputError(f"{path}: over 16 MiB, which is too large for a submission")
    other = _languages.BY_SUFFIX.get(path.suffix.lower(), language)
    if submission.listed and language and other and other is not language:
        raise InputError(f"{path}: this is {other.title}, and --language asks for {language.title}")
    return _source.read(str(path), data, language)


def _read_folder(path: Path, language: Language | None) -> Source:
    """A course's site puts each student's upload, which may be an archive, in a folder."""
    members = list(islice(_in_folder(path, PurePosixPath()), _MAX_FILES + 1))
    files = _files(path, members)
    archives = [name for name, _, _ in members if name.suffix.lower() == _ARCHIVE]
    if not archives or any(_defines_solution(*file) for file in files.items()):
        return _choose(path, files, language)
    if len(archives) > 1:
        raise InputError(f"{path}: holds both {archives[0]} and {archives[1]}; keep one")
    return _choose(path / archives[0], _unzipped(path / archives[0]), language)


def _is_link(path: os.PathLike[str]) -> bool:
    """To Python, a junction on Windows is a plain folder. A file in OneDrive has another tag."""
    status = os.lstat(path)
    return stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _JUNCTION


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name in _LITTER


def _is_tools_work(name: str) -> bool:
    return _is_litter(name) or name in _PRODUCTS


def _read_file(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        return file.read(most)


def _in_folder(folder: Path, inner: PurePosixPath) -> Iterator[_Member]:
    with os.scandir(folder / inner) as listing:
        entries = {entry.name: entry for entry in listing}
    is_environment = any(sign in entries for sign in _ENVIRONMENT_SIGNS)
    if len(inner.parts) > _MAX_DEPTH:
        raise InputError(f"{folder}: has folders more than {_MAX_DEPTH} deep")
    for name, entry in sorted(entries.items()):
        if _is_tools_work(name) or _is_link(entry):
            continue
        if entry.is_dir(follow_symlinks=False) and not is_environment:
            yield from _in_folder(folder, inner / name)
        elif entry.is_file(follow_symlinks=False):
            yield inner / name, entry.stat().st_size, partial(_read_file, Path(entry.path))


def _unzipped(path: Path) -> dict[str, bytes]:
    if path.stat().st_size > _MAX_ARCHIVE_BYTES:
        raise InputError(f"{path}: over 128 MiB, which is too large for an archive")
    try:
        with zipfile.ZipFile(path) as archive:
            return _files(path, _in_archive(path, archive))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{path}: the archive cannot be read ({error})") from None


def _in_archive(path: Path, archive: zipfile.ZipFile) -> Iterator[_Member]:
    def unpack(info: zipfile.ZipInfo, most: int) -> bytes:
        if info.flag_bits & 1:
            raise InputError(f"{path}: the archive needs a password")
        # zipfile unpacks the other methods whole, however little is asked for.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{path}: zip it again with the usual method, Deflate")
        with archive.open(info) as file:
            return file.read(most)

    members = {PurePosixPath(info.filename.replace("\\", "/")): info for info in archive.infolist()}
    environments = {name.parent for name in members if name.name in _ENVIRONMENT_SIGNS}
    for name, info in sorted(members.items()):
        if name.is_absolute() or ".." in name.parts or PureWindowsPath(name).drive:
            raise InputError(f"{path}: {brief(info.filename)} leads out of the archive")
        if len(name.parts) > _MAX_DEPTH + 1:
            raise InputError(f"{path}: has folders more than {_MAX_DEPTH} deep")
        is_file = not info.filename.endswith(("/", "\\")) and bool(name.parts)
        if not is_file or stat.S_ISLNK(info.external_attr >> 16):
            continue
        if not any(map(_is_tools_work, name.parts)) and environments.isdisjoint(name.parents[1:]):
            if sys.platform == "win32":  # it may have been packed on another system
                name = PurePosixPath(*map(formats.windows_name, name.parts))
            yield name, info.file_size, partial(unpack, info)


def _files(path: Path, members: Iterable[_Member]) -> dict[str, bytes]:
    files, room = {}, _MAX_BYTES
    for count, (name, size, read_at_most) in enumerate(members, start=1):
        if count > _MAX_FILES:
            raise InputError(f"{path}: holds over {_MAX_FILES:,} files")
        is_code = name.suffix.lower() in (NOTEBOOK, *_languages.BY_SUFFIX)
        if name.name in _PROJECT_FILES or (size > _source.MAX_BYTES and not is_code):
            continue
        data = files[str(name)] = read_at_most(room + 1)
        if (room := room - len(data)) < 0:
            raise InputError(f"{path}: its files come to over 16 MiB")
    return files


def _choose(path: Path, files: dict[str, bytes], language: Language | None) -> Source:
    """The one file that defines updateBoard. To pick among equals could give a wrong mark."""
    known = language.suffixes if language else (*_languages.BY_SUFFIX, *_languages.UNSUPPORTED)
    suffixes = {name: PurePosixPath(name).suffix.lower() for name in files}
    code = [name for name, suffix in suffixes.items() if suffix in (*known, NOTEBOOK)]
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
        hint = "; unpack the archive inside it" if _ARCHIVE in suffixes.values() else ""
        raise InputError(f"{path}: {kind} {lack}{hint}")
    # TypeScript's compiler leaves its output beside the source.
    compiled = {f"{name[:-2]}js" for name in names if suffixes[name].endswith("ts")}
    names = [name for name in names if name not in compiled]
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
    except ValueError:
        return False
