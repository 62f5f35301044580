"""Play Minesweeper in the terminal, with the mouse or the keyboard.

MINES may be a sum: 30+8+2 deals 30 single, 8 double and 2 triple mines.
In place of a SIZE, a file gives a board, a replay's layout or a saved game.
A link or a code, in quotes, gives a board too.

  left click, space   click; on a number, chord    ?  hint     s  save
  right click, f      flag                         o  odds     n  new game
  arrows, h j k l     move                         u  undo     q  quit

examples:
  sweepcore play
  sweepcore play expert --start no-guess
  sweepcore play 16 16 30+8+2 --seed 1
  sweepcore play lost.avf
  sweepcore play '5x3:0,2,u1004'
  sweepcore play --resume game.json
"""

import argparse
import os
import sys
from importlib.util import find_spec

from sweepcore import formats
from sweepcore._settings import LEVELS
from sweepcore.cli import _input, _options
from sweepcore.errors import InputError, missing_extra
from sweepcore.match import Match, new_game


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [-h] [SIZE | FILE] [options]"
    _options.add_size(parser, required=False)
    _options.add_seed(parser)
    _options.add_start(parser, default=None)
    parser.add_argument("--resume", metavar="FILE", help="go on with a saved game")
    _input.add_legend(parser)


def run(arguments: argparse.Namespace) -> int:
    if find_spec("textual") is None:
        raise missing_extra("the game", "cli")
    match = _match(arguments)
    if not _has_terminal():
        raise InputError("the game needs a terminal; to print a saved game, use sweepcore show")

    from sweepcore import terminal  # Imported here, so that --help needs no Textual.

    return terminal.play(match)


def _match(arguments: argparse.Namespace) -> Match:
    words, deals = arguments.size, arguments.seed is not None or arguments.start
    if arguments.resume is None and _names_a_file(words):
        if deals:
            raise InputError(
                "a file or a link has its own mines; give it without --seed and --start"
            )
        return _from_file(words[0], arguments.legend)
    _refuse_legend(arguments.legend)
    if arguments.resume is None:
        return Match(new_game(words or ["beginner"], arguments.start or "safe", arguments.seed))
    if words or deals:
        raise InputError("a saved game has its own size, seed and start; give --resume alone")
    return Match.resume(arguments.resume)


def _names_a_file(words: list[str]) -> bool:
    """A level's name is never a file, and a bare word that is neither is a mistyped level."""
    if len(words) != 1 or words[0].lower() in LEVELS:
        return False
    word = words[0]
    is_path = os.path.lexists(word) or "." in word or bool(os.path.dirname(word))
    return is_path or _input.is_pasted(word)


def _from_file(name: str, legend: str | None) -> Match:
    # A file named "-" is a file here, since standard input carries the keys.
    data = _input.read(name) if _input.is_pasted(name) else formats.read_file(name)
    if legend is None and formats.is_saved_game(data):
        return Match.resume(name)  # It must know its file, to save over it.
    return Match.on_file(data, legend)


def _refuse_legend(legend: str | None) -> None:
    if legend is not None:
        raise InputError("--legend is only for a board's file")


def _has_terminal() -> bool:
    streams = sys.stdin, sys.stdout, sys.stderr  # Textual draws on standard error
    return all(stream and stream.isatty() for stream in streams) and os.getenv("TERM") != "dumb"
