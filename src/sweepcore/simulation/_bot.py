"""Plays whole games with a user's function."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from itertools import islice
from typing import Any, NamedTuple, SupportsIndex

from sweepcore import _arguments, solver
from sweepcore._settings import Settings
from sweepcore.errors import InputError
from sweepcore.game import Game, Status

_RowCol = tuple[SupportsIndex, SupportsIndex]
Bot = Callable[[list[list[int]], int], _RowCol | Iterable[_RowCol]]


class Deals(NamedTuple):
    settings: Settings
    seeds: Sequence[int]  # The seed of each game.
    first: tuple[int, int] | None  # Every game's first click, or None if the bot chooses it.


def wins(bot: Bot, deals: Deals) -> bytes:
    """A byte for each game: 1 for a win and 0 for a loss."""
    return bytes(_is_won(bot, deals, seed) for seed in deals.seeds)


def _is_won(bot: Bot, deals: Deals, seed: int) -> bool:
    settings = deals.settings
    game = Game(settings.rows, settings.cols, settings.mines, seed=seed, start=settings.start)
    try:
        if deals.first is not None:
            game.click(*deals.first)
        while game.status is Status.PLAYING:
            solver.check_stop()
            _click(game, _cells(_choice(bot, game.view(), settings.mines)))
    except Exception as error:
        error.add_note(f"in the game with seed {seed}, at move {len(game.moves) + 1}")
        raise
    return game.status is Status.WON


def _click(game: Game, cells: list[tuple[int, int]]) -> None:
    """All are checked first, so that whether a bad cell is an error does not depend on luck."""
    for row, col in cells:
        if game[row, col] >= 0:
            raise InputError(
                f"row {row}, col {col}: the strategy clicked a revealed cell;"
                " it must choose a hidden one"
            )
    for row, col in cells:
        game.click(row, col)  # This does nothing if an earlier one has opened the cell.
        if game.status is not Status.PLAYING:
            break


def _cells(choice: object) -> list[tuple[int, int]]:
    try:
        return [_arguments.pair(choice)]
    except TypeError:
        if not isinstance(choice, Iterable) or isinstance(choice, str | bytes | Mapping):
            raise
        cells = list(choice)
        if cells and not isinstance(cells[0], Sized):  # It was meant as one cell.
            raise
    if not cells:
        raise InputError("the strategy returned no cell; it must choose at least one")
    return list(map(_arguments.pair, cells))


def _choice(bot: Bot, view: list[list[int]], mines: int) -> object:
    try:
        choice = answer(bot, view, mines)
    except StopIteration as error:
        # A StopIteration would quietly end a caller's `map` over many runs.
        raise RuntimeError("the strategy raised StopIteration") from error
    if isinstance(choice, list) and len(choice) > (most := _most_cells(view)):
        raise InputError(f"the strategy gave over {most:,} cells from one view; it must stop")
    return choice


def answer(bot: Bot, view: list[list[int]], mines: int) -> Any:
    """Runs all of the bot's own code. A generator is run to its end, or just past the limit."""
    choice: Any = bot(view, mines)
    if (type(choice) is tuple and len(choice) == 2) or not isinstance(choice, Iterable):
        return choice
    most = _most_cells(view)
    if isinstance(choice, Sized) and not isinstance(choice, Iterator) and len(choice) <= most:
        return choice
    return list(islice(choice, most + 1))


def _most_cells(view: list[list[int]]) -> int:
    """A bot may name a cell again for each number round it, but not without end."""
    return 9 * len(view) * len(view[0])
