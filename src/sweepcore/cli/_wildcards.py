"""What a POSIX shell does to file names, and Windows' shells leave to the program."""

import glob
import os

from sweepcore.errors import InputError

_LONG_PATH = "\\\\?\\"


def expanded(word: str) -> list[str]:
    """The files that a word with `*` or `?` matches. No name on Windows has either."""
    if word.startswith("-") or "://" in word:  # an option or a link
        return [word]
    # PowerShell 5 passes a completed 'my games\' as "my games\", whose last quote is then escaped.
    if word.endswith('"') and os.path.isdir(word[:-1]):
        word = word[:-1]
    if word.startswith(("~\\", "~/")):
        word = os.path.expanduser(word)
    if not {"*", "?"} & {*word.removeprefix(_LONG_PATH)}:
        return [word]
    names = sorted(glob.glob(word.replace("[", "[[]")))  # A bracket is a plain letter there.
    if not names and "=" not in word:  # A legend has one, and so has a link with no scheme.
        raise InputError(f"{word}: no file matches")
    return [os.path.join(os.curdir, name) if name[0] == "-" else name for name in names] or [word]
