"""What a player knows of a game: the one value that the solver is asked about."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn, Self, SupportsIndex

from sweepcore import _arguments, _flatten, _subclasses, formats, render
from sweepcore._starts import check_start
from sweepcore.cells import SIDES, as_lists
from sweepcore.errors import BoardError, InputError, brief

__all__ = ["Position"]

_MAX_REPR_CELLS = 500
_UNCUT: frozenset[str] = frozenset()


class Position:
    """What a player knows. It cannot be changed, so it may be a key or be shared by threads.

    `view` is nested lists or a 2-D array of 0 to 8, HIDDEN, DETONATED and FLAG. `mines` is the
    total, flagged ones included, or None if it is not known. `cut` names the sides past which
    the board may go on: any of "top", "bottom", "left" and "right", or "all". A position that is
    cut has no total. `start` is the start rule, which matters while no cell is open.

    >>> position = Position([[1, -1], [1, -1]], cut=["left"])
    >>> print(position)
    cut: left
    1H
    1H
    >>> Position.parse(str(position))
    Position([[1, -1], [1, -1]], cut=['left'])
    """

    __module__ = "sweepcore"
    __slots__ = ("__weakref__", "_codes", "_cols", "_cut", "_mines", "_rows", "_start", "_view")

    def __init__(
        self,
        view: object,
        mines: SupportsIndex | None = None,
        *,
        cut: Iterable[str] | str = (),
        start: str = "any",
    ) -> None:
        codes, rows, cols = _flatten.flat_view(view)
        sides = _checked_sides(cut)
        total = None if mines is None else _checked_total(mines, len(codes))
        if sides and total is not None:
            raise InputError(
                "a position that is cut has no total, since some of the mines may lie past the"
                " cut; give the total or the cut sides, not both"
            )
        check_start(start)
        self._hold(codes, rows, cols, total, sides, start)

    def _hold(
        self, codes: bytes, rows: int, cols: int, mines: int | None, cut: frozenset[str], start: str
    ) -> None:
        self._codes, self._rows, self._cols = codes, rows, cols
        self._mines, self._cut, self._start = mines, cut, start
        self._view: list[list[int]] | None = None  # Made on first use: the solver reads the codes.

    @classmethod
    def parse(cls, data: str | bytes, *, legend: Mapping[str, str] | str | None = None) -> Self:
        """Reads a typed position, a link, a saved game, or what a player sees of a board.

        With the extra `vision` it reads a screenshot too: the bytes of a PNG, a JPEG or a WebP.
        `legend` is as for `Board.parse`, and "?" in it means a hidden cell. A text that has no
        reading, or more than one, is a BoardError.

        >>> Position.parse("mines: 1\\n1 ? ?\\n1 ? ?")
        Position([[1, -1, -1], [1, -1, -1]], 1)
        """
        if not isinstance(data, str | bytes):
            raise TypeError(f"data must be str or bytes, not {type(data).__name__}")
        # These two imports point up the layers. Only the solver can choose between the readings
        # of a picture, and only a game can play the moves of a save.
        if isinstance(data, bytes) and formats.is_picture(data):
            from sweepcore.vision import read

            seen = read(data).position
            return cls(_grid(seen), seen.mines, cut=seen.cut)
        if formats.is_saved_game(data):
            from sweepcore.game import Game

            seen = Game.loads(data).position()
            return cls(_grid(seen), seen.mines, start=seen.start)
        found = formats.read_position(data, legend=legend)
        return cls(found.view, found.mines, cut=found.cut, start=found.start)

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, legend: Mapping[str, str] | str | None = None
    ) -> Self:
        """Reads a file by its content, whatever its suffix, as `parse` reads a text."""
        return cls.parse(formats.read_file(path), legend=legend)

    @property
    def view(self) -> list[list[int]]:
        """The cells as `game.view()` gives them, indexed [row][col]. The lists are read-only."""
        if self._view is None:
            self._view = _ReadOnly(map(_ReadOnly, as_lists(_grid(self))))
        return self._view

    @property
    def mines(self) -> int | None:
        """The total, flagged ones included, or None if it is not known."""
        return self._mines

    @property
    def cut(self) -> frozenset[str]:
        """The sides past which the board may go on."""
        return self._cut

    @property
    def start(self) -> str:
        """The start rule, which matters while no cell is open."""
        return self._start

    def _key(self) -> tuple[object, ...]:
        return self._codes, self._cols, self._mines, self._cut, self._start

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        return file_of(self, ".txt").decode().rstrip("\n")

    def __repr__(self) -> str:
        if len(self._codes) > _MAX_REPR_CELLS:
            return f"<Position of {self._rows} rows and {self._cols} cols>"
        words = [repr(self.view)]
        if self._mines is not None:
            words.append(str(self._mines))
        if self._cut:
            words.append(f"cut={[side for side in SIDES if side in self._cut]}")
        if self._start != "any":
            words.append(f"start={self._start!r}")
        return f"Position({', '.join(words)})"

    def _repr_svg_(self) -> str:
        return render.write_svg((self._rows, self._cols), _grid(self).__getitem__)

    def __getstate__(self) -> tuple[Any, ...]:
        own = _subclasses.attributes_of(self, Position)
        return self._codes, self._rows, self._cols, self._mines, sorted(self._cut), self._start, own

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        codes, rows, cols, mines, cut, start, own = state
        view = memoryview(codes).cast("b", (rows, cols))
        Position.__init__(self, view, mines, cut=cut, start=start)
        _subclasses.set_attributes(self, own)


class _ReadOnly(list[Any]):
    """A list, so that it equals what `game.view()` gives. Its copies are plain lists."""

    __slots__ = ()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError(
            "a position cannot be changed; edit a copy, [list(row) for row in position.view],"
            " and make a new Position of it"
        )

    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _grid(position: Position) -> memoryview:
    return memoryview(position._codes).cast("b", (position._rows, position._cols))


def _checked_sides(cut: Iterable[str] | str) -> frozenset[str]:
    if not isinstance(cut, Iterable):
        raise TypeError(f"cut must be some sides, such as ['left', 'top'], not {brief(cut)}")
    names = cut.lower().replace(",", " ").split() if isinstance(cut, str) else list(cut)
    for name in names:
        if not isinstance(name, str) or name not in (*SIDES, "all"):
            raise InputError(f"{brief(name)} is not a side; cut takes {', '.join(SIDES)} or all")
    return frozenset(SIDES if "all" in names else names)


def _checked_total(mines: SupportsIndex, cells: int) -> int:
    if type(mines) is not int and isinstance(mines, Mapping):
        raise InputError(
            f"a position cannot have mine types, such as {brief(mines)}: its total is one count,"
            " and each of its mines has weight 1"
        )
    total = _arguments.integer("mines", mines, 0)
    if total > cells:
        raise BoardError(f"a total of {brief(total)} is impossible: the view has {cells} cells")
    return total


# For the layers above. They are not methods, because users would see those.


def position_of(
    codes: bytes,
    rows: int,
    cols: int,
    mines: int | None,
    *,
    cut: frozenset[str] = _UNCUT,
    start: str = "any",
) -> Position:
    """A position of values that are already checked. `codes` has a signed byte for each cell."""
    position = Position.__new__(Position)
    position._hold(codes, rows, cols, mines, cut, start)
    return position


def codes_of(position: Position) -> tuple[bytes, int, int]:
    """A signed byte for each cell, the rows and the cols. Nothing is copied."""
    return position._codes, position._rows, position._cols


def file_of(position: Position, suffix: str) -> bytes:
    """A .txt, .csv or .json file that `Position.load` reads back."""
    seen = formats.Seen(_grid(position), position.mines, position.cut, position.start)
    return formats.write_position(seen, suffix)
