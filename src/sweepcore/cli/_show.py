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
        "--odds",
        action="store_true",
        help="show each hidden cell's chance of a mine",
    )
    parser.add_argument(
        "--mines", type=int, metavar="N", help="for --odds: the total, flagged mines included"
    )
    _input.add_legend(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.mines is not None and not arguments.odds:
        raise InputError("--mines is only for --odds")
    data = _input.read(arguments.file)
    _input.check_is_not(arguments.file, arguments.output)
    if arguments.odds:
        _show_odds(_input.position(data, arguments.legend, mines=arguments.mines), arguments.output)
    elif formats.is_picture(data):
        _show_position(_input.picture(data).position, arguments.output)
    elif formats.is_saved_game(data):
        _show_game(Game.loads(data), arguments.output)
    else:
        found = formats.read_board_or_position(data, legend=arguments.legend)
        if isinstance(found, formats.FlatBoard):
            _output.board(board_of(*found), arguments.output)
        else:
            position = Position(found.view, found.mines, cut=found.cut, start=found.start)
            _show_position(position, arguments.output)
    return 0


def _show_game(game: Game, output: str | None) -> None:
    if game.status != Status.PLAYING and isinstance(game.mines, int):
        if output is None:
            print(_title(game))
        _output.board(game.board(), output)
    elif output is None:
        text = str(game)
        print(_title(game))
        _output.grid(text, spaced=len(text.partition("\n")[0]) > game.shape[1])
    elif _output.suffix(output) == ".svg":
        _output.picture(output, game.shape, game.__getitem__)
    else:
        formats.write_file(output, _position_file(game, _output.suffix(output)))


def _title(game: Game) -> str:
    return f"Saved game, {game.status}; moves made {len(game.moves)}, mines left {game.mines_left}"


def _position_file(game: Game, suffix: str) -> bytes:
    if not isinstance(game.mines, int):
        raise InputError(f"{suffix} cannot hold mine types; draw the game as .svg")
    if suffix == ".mbf":
        raise InputError(".mbf would give away the mines of a game in play; use .txt or .svg")
    return file_of(game.position(), suffix)


def _show_position(position: Position, output: str | None) -> None:
    if output is None:
        _output.position(position)
    elif (suffix := _output.suffix(output)) == ".svg":
        _draw(position, output)
    elif suffix == ".mbf":
        raise InputError(".mbf needs the mines, which a position does not give; use .txt or .svg")
    else:
        formats.write_file(output, file_of(position, suffix))


def _show_odds(position: Position, output: str | None) -> None:
    suffix = ".txt" if output is None else _output.suffix(output)
    if suffix not in (".txt", ".svg"):
        raise InputError(f"{suffix} cannot hold odds; use .txt or .svg")
    odds = solver.probabilities(position)
    density = solver.DENSITY if position.mines is None else None
    assumed = "" if density is None else f"{render.write_density(density)}\n"
    if output is None:
        _output.grid(render.write_odds_grid(position.view, odds), spaced=True)
        print(end=assumed)
    elif suffix == ".svg":
        _draw(position, output, odds, density)
    else:
        text = f"{render.write_odds_grid(position.view, odds)}\n{assumed}"
        formats.write_file(output, text.encode())


def _draw(
    position: Position,
    output: str,
    odds: list[list[float]] | None = None,
    density: float | None = None,
) -> None:
    view = position.view
    shape = len(view), len(view[0])
    _output.picture(output, shape, lambda at: view[at[0]][at[1]], odds, density=density)
