"""The files in a student's folder or archive: within the limits, and less what tools left there."""

import os
import stat
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath

from sweepcore import formats
from sweepcore.errors import InputError, brief
from sweepcore.judge import _languages, _source

ARCHIVE = ".zip"

_MAX_FILES = 1000
_MAX_DEPTH = 32
_MAX_BYTES = 16 << 20  # of a notebook, and of the files of one submission together
_MAX_ARCHIVE_BYTES = 128 << 20
_JUNCTION = 0xA0000003  # stat.IO_REPARSE_TAG_MOUNT_POINT, which only Windows has

# What a system or a tool leaves in a folder.
_LITTER = ("__pycache__", "__MACOSX", "node_modules", "Thumbs.db", "desktop.ini")
_PRODUCTS = ("site-packages", "venv", "target", "obj", "dist", "CMakeFiles")
_ENVIRONMENT_SIGNS = ("pyvenv.cfg", "conda-meta")  # These mark a Python environment's folder.
_PROJECT_FILES = ("go.mod", "go.work", "package.json", "tsconfig.json")  # the judge brings its own

# A file's path in its submission, its size, and what reads at most so many of its bytes.
_Member = tuple[PurePosixPath, int, Callable[[int], bytes]]


def of_file(path: Path) -> bytes:
    data = _read_file(path, _MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise InputError(f"{path}: over 16 MiB, which is too large for a submission")
    return data


def of_folder(path: Path) -> tuple[dict[str, bytes], list[PurePosixPath]]:
    """Its files by their paths in it, and the paths of its archives, even of those left out."""
    members = list(islice(_in_folder(path, PurePosixPath()), _MAX_FILES + 1))
    archives = [name for name, _, _ in members if name.suffix.lower() == ARCHIVE]
    return _files(path, members), archives


def of_archive(path: Path) -> dict[str, bytes]:
    if path.stat().st_size > _MAX_ARCHIVE_BYTES:
        raise InputError(f"{path}: over 128 MiB, which is too large for an archive")
    try:
        with zipfile.ZipFile(path) as archive:
            return _files(path, _in_archive(path, archive))
    except InputError:
        raise
    # A name that is not the UTF-8 it claims to be is a ValueError, and so is a huge offset.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"{path}: the archive cannot be read ({error})") from None


def is_link(path: os.PathLike[str]) -> bool:
    """To Python, a junction on Windows is a plain folder. A file in OneDrive has another tag."""
    status = os.lstat(path)
    return stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _JUNCTION


def is_litter(name: str) -> bool:
    return name.startswith(".") or name in _LITTER


def _is_tools_work(name: str) -> bool:
    return is_litter(name) or name in _PRODUCTS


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
        if _is_tools_work(name) or is_link(entry):
            continue
        if entry.is_dir(follow_symlinks=False) and not is_environment:
            yield from _in_folder(folder, inner / name)
        elif entry.is_file(follow_symlinks=False):
            yield inner / name, entry.stat().st_size, partial(_read_file, Path(entry.path))


def _in_archive(path: Path, archive: zipfile.ZipFile) -> Iterator[_Member]:
    def unpack(info: zipfile.ZipInfo, most: int) -> bytes:
        if info.flag_bits & 1:
            raise InputError(f"{path}: the archive needs a password")
        # zipfile unpacks the other methods whole, however little is asked for.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{path}: zip it again with the usual method, Deflate")
        with archive.open(info) as file:
            return file.read(most)

    # An archive can list a million files, so a path is made only as its turn comes.
    members = {info.filename.replace("\\", "/"): info for info in archive.infolist()}
    signs = (
        PurePosixPath(text) for text in members if text.rstrip("/").endswith(_ENVIRONMENT_SIGNS)
    )
    environments = {sign.parent for sign in signs if sign.name in _ENVIRONMENT_SIGNS}
    for text in sorted(members):
        name, info = PurePosixPath(text), members[text]
        if name.is_absolute() or ".." in name.parts or PureWindowsPath(name).drive:
            raise InputError(f"{path}: {brief(info.filename)} leads out of the archive")
        if len(name.parts) > _MAX_DEPTH + 1:
            raise InputError(f"{path}: has folders more than {_MAX_DEPTH} deep")
        is_file = not text.endswith("/") and bool(name.parts)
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
        is_code = name.suffix.lower() in (_source.NOTEBOOK, *_languages.BY_SUFFIX)
        if name.name in _PROJECT_FILES or (size > _source.MAX_BYTES and not is_code):
            continue
        data = files[str(name)] = read_at_most(room + 1)
        if (room := room - len(data)) < 0:
            raise InputError(f"{path}: its files come to over 16 MiB")
    return files
