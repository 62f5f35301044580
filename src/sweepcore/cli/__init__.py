"""The `sweepcore` command. Each subcommand is a module with `configure` and `run`."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from sweepcore._backend import BACKEND, VECTORS
from sweepcore.cli import _streams
from sweepcore.errors import REFUSALS, printable

__all__: list[str] = []

_COMMANDS = {
    "click": "play one click on each board of a file",
    "new": "deal a board",
    "show": "print, convert or draw a board, a position or a saved game",
    "judge": "check a solution to LeetCode 529",
    "trace": "show a click step by step, depth-first beside breadth-first",
    "play": "play in the terminal",
    "web": "play, paste a screenshot, edit and ask, in your browser",
    "solve": "find the safe cells, the odds and the best move",
    "review": "judge every move of a replay or a saved game, and give its statistics",
    "simulate": "play many games and report the win rate, or compare two strategies",
}
_BAD_INPUT = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def print_help(self, file: object = None) -> None:
        print(self.format_help(), end="", flush=True)  # argparse would hide a failed write.

    def error(self, message: str) -> NoReturn:
        self.exit(_BAD_INPUT, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # It is slow to import.

        vectors = f", {VECTORS} vectors" if VECTORS else ""
        print(f"sweepcore {version('sweepcore')} ({BACKEND} backend){vectors}")
        sys.stdout.flush()
        parser.exit()


def _parser(argv: Sequence[str]) -> _Parser:
    parser = _Parser(
        prog="sweepcore",
        description="A fast, exact Minesweeper engine.",
        epilog="example: sweepcore new expert --seed 1 | sweepcore click - 0 0",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version", action=_Version, nargs=0, help="show the version and the backend"
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(
            name,
            help=summary,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        if name in argv[:1]:  # Only the command that runs is imported.
            module = import_module(f"sweepcore.cli._{name}")
            command.description = module.__doc__
            command.set_defaults(run=module.run)
            module.configure(command)
    return parser


def _with_legend_attached(argv: Sequence[str]) -> list[str]:
    """argparse would take the value of `--legend -1=M` for an option."""
    words: list[str] = []
    for word in argv:
        if words[-1:] == ["--legend"] and "=" in word:
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    _streams.prepare()
    try:
        parser = _parser(argv)
        if "--" in argv[:1]:  # Some versions of argparse skip it, and find a command not set up.
            parser.error("the command must come first, before any --")
        words = _with_legend_attached(argv)
        if sys.platform == "win32":
            from sweepcore.cli._wildcards import expanded

            words[1:] = [name for word in words[1:] for name in expanded(word)]
        arguments = parser.parse_args(words)
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        if _streams.is_closed_pipe(error):
            return _PIPE_CLOSED
        place = "" if error.filename is None else f"{error.filename}: "
        return _refuse(argv[0], f"{place}{error.strerror or error}")
    except MemoryError:
        return _refuse(argv[0], "out of memory")
    except REFUSALS as error:
        return _refuse(argv[0], str(error))
    except RuntimeError as error:
        if "start new thread" not in str(error):  # This error has no class of its own.
            raise
        return _refuse(argv[0], "the system will not start another thread; use fewer")
    finally:
        _streams.finish()
    return status


def _refuse(command: str, message: str) -> int:
    with suppress(OSError):  # The exit status still tells of the failure.
        print(f"sweepcore {command}: {printable(message)}", file=sys.stderr)
    return _BAD_INPUT
