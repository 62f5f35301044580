"""Print a board, a position or a saved game, convert it, or draw it as SVG.

A game that is still in play keeps its mines hidden, in every format.

examples:
  sweepcore show board.mbf
  sweepcore show 'b=43&m=g08'
  sweepcore show board.txt -o board.json
  sweepcore show shot.png -o position.txt
  sweepcore show position.txt --odds --mines 10 -o odds.svg
"""

import argparse

from sweepcore import Game, Position, Status, formats, render, solver
from sweepcore.board import board_of
from sweepcore.cli import _input, _output
from sweepcore.errors import InputError
from sweepcore.position import file_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a board, a position, a screenshot, a saved game, a link, or - for standard input",
    )
    _output.add_output(parser)
    parser.add_argument(
        "--odds", action="store_true", help="show each hidden cell's chance of a mine"
    )
    parser.add_argument(
        "--mines", type=int, metavar="N", help="for --odds: the total, flagged mines included"
    )
    _input.add_legend(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.mines is not None and not arguments.odds:
        raise InputError("--mines is only for --odds")
    output, legend = arguments.output, arguments.legend
    suffix = _output.checked_suffix(output, inputs=[arguments.file])
    data = _input.read(arguments.file)
    if arguments.odds:
        _show_odds(_input.position(data, legend, mines=arguments.mines), output, suffix)
    elif formats.is_picture(data):
        _show_position(_input.picture(data).position, output, suffix)
    elif formats.is_saved_game(data):
        _show_game(Game.loads(data), output, suffix)
    else:
        found = formats.read_board_or_position(data, legend=legend)
        if isinstance(found, formats.FlatBoard):
            _output.board(board_of(*found), output, suffix)
        else:
            position = Position(found.view, found.mines, cut=found.cut, start=found.start)
            _show_position(position, output, suffix)
    return 0


def _show_game(game: Game, output: str | None, suffix: str) -> None:
    if output is None:
        print(_title(game))
    if game.status != Status.PLAYING and isinstance(game.mines, int):
        _output.board(game.board(), output, suffix)
    elif output is None:
        text = str(game)
        _output.grid(text, spaced=len(text.partition("\n")[0]) > game.shape[1])
    elif suffix == ".svg":
        _output.picture(output, game.shape, game.__getitem__)
    else:
        formats.write_file(output, _position_file(game, suffix))


def _title(game: Game) -> str:
    return f"Saved game, {game.status}; moves made {len(game.moves)}, mines left {game.mines_left}"


def _position_file(game: Game, suffix: str) -> bytes:
    if not isinstance(game.mines, int):
        raise InputError(f"{suffix} cannot hold mine types; draw the game as .svg")
    if suffix == ".mbf":
        raise InputError(".mbf would give away the mines of a game in play; use .txt or .svg")
    return file_of(game.position(), suffix)


def _show_position(position: Position, output: str | None, suffix: str) -> None:
    if output is None:
        _output.position(position)
    elif suffix == ".svg":
        _output.view_picture(output, position)
    elif suffix == ".mbf":
        raise InputError(".mbf needs the mines, which a position does not give; use .txt or .svg")
    else:
        formats.write_file(output, file_of(position, suffix))


def _show_odds(position: Position, output: str | None, suffix: str) -> None:
    if suffix not in ("", ".txt", ".svg"):
        raise InputError(f"{suffix} cannot hold odds; use .txt or .svg")
    odds = solver.probabilities(position)
    density = solver.DENSITY if position.mines is None else None
    assumed = "" if density is None else f"{render.write_density(density)}\n"
    if output is None:
        _output.grid(render.write_odds_grid(position.view, odds), spaced=True)
        print(end=assumed)
    elif suffix == ".svg":
        _output.view_picture(output, position, odds, density=density)
    else:
        text = f"{render.write_odds_grid(position.view, odds)}\n{assumed}"
        formats.write_file(output, text.encode())
