"""Cells as (row, col): those round a cell, and the nearest of many."""

from collections.abc import Set
from itertools import product

from sweepcore._neighbours import block_sides
from sweepcore.cells import Cell
from sweepcore.game import Game


def block_of(game: Game, cell: Cell) -> list[Cell]:
    """The cell and its neighbours, in row order."""
    return list(product(*block_sides(*game.shape, *cell)))


def nearest(cells: Set[Cell], row: int, col: int) -> Cell:
    """The nearest of the cells to (row, col), and the first in row order among equals.

    Every flag asks for this, so it looks close by before it goes through all the cells.
    """

    def rank(cell: Cell) -> tuple[int, Cell]:
        return (cell[0] - row) ** 2 + (cell[1] - col) ** 2, cell

    reach = 1
    while (2 * reach + 1) ** 2 < len(cells):
        square = product(range(row - reach, row + reach + 1), range(col - reach, col + reach + 1))
        best = min((cell for cell in square if cell in cells), key=rank, default=None)
        if best and rank(best)[0] < (reach + 1) ** 2:  # nearer than any cell outside the square
            return best
        reach *= 2
    return min(cells, key=rank)
