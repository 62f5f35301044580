"""Positions in and odds out, for `solve` and `show --odds`."""

from sweepcore import DETONATED, FLAG, HIDDEN, Game, _savefile, formats
from sweepcore._settings import has_mine_types


def read(data: bytes, total: int | None) -> tuple[list[list[int]], int]:
    """The view in a file, and its total of mines unless `total` overrides that."""
    mines: int | None
    if _savefile.looks_saved(data):
        game = Game._parse(data)
        if has_mine_types(game.mine_types):
            raise ValueError("the solver gives no odds for a game with mine types")
        view, mines = game.view(), game.mines
    else:
        view, mines = formats.read_position(data)
    mines = mines if total is None else total
    if mines is None:
        raise ValueError("the position does not state its total of mines; give --mines N")
    return view, mines


def odds_text(view: list[list[int]], odds: list[list[float]]) -> str:
    words = [list(map(_odds_word, *line)) for line in zip(view, odds, strict=True)]
    width = max(max(map(len, line)) for line in words)
    return "\n".join(" ".join(word.rjust(width) for word in line) for line in words)


def _odds_word(code: int, chance: float) -> str:
    if code == HIDDEN:
        return formats.write_odds(chance)
    if code <= FLAG:
        return "F" + formats.write_odds(chance)
    return "X" if code == DETONATED else str(code or "B")
