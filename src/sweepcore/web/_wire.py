"""Positions and cells as the page sends and takes them. There, a cell is `row * cols + col`."""

import json
import re
from collections.abc import Iterable
from typing import Any, TypeVar

from sweepcore import errors, render
from sweepcore.cells import CODE_OF, SIDES, Cell
from sweepcore.errors import InputError, brief
from sweepcore.position import Position

T = TypeVar("T")

MAX_QUESTION = 2**22  # Bytes. The largest part of any question is a game's save.


class Asked:
    """A request's JSON object. Much of it comes from the address, where anything may be typed."""

    def __init__(self, body: bytes) -> None:
        if len(body) > MAX_QUESTION:
            raise InputError(f"the request is past the limit of {MAX_QUESTION:,} bytes")
        try:
            fields = json.loads(body)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise InputError("the request is not a JSON object")
        self._fields = fields

    def get(self, name: str, kind: type[T]) -> T:
        value = self._fields.get(name)
        if type(value) is not kind:
            raise InputError(f"{name} cannot be {brief(value)}")
        return value

    def has(self, name: str) -> bool:
        value = self._fields.get(name)
        return value is not None and value is not False

    def cell(self, rows: int, cols: int) -> Cell:
        row, col = divmod(self.get("cell", int), cols)
        if not 0 <= row < rows:
            raise errors.off_board(row, col, rows, cols)
        return row, col

    def position(self) -> Position:
        """The position that `fields_of` wrote."""
        lines = self.get("cells", str).split("-")
        render.check_shape(len(lines), max(map(len, lines)) or 1)
        for row, line in enumerate(lines):
            if bad := re.search("[^EFXB1-8]", line):
                raise InputError(
                    f"row {row}, col {bad.start()}: {brief(bad[0])} is not one of E F X B 1-8"
                )
        total = self.get("mines", str)
        if not re.fullmatch("[0-9]{0,9}", total):
            raise InputError(f"the total of mines must be a whole number, not {brief(total)}")
        return Position(
            [[CODE_OF[letter] for letter in line.encode()] for line in lines],
            int(total) if total else None,
            cut=self.get("cut", str).replace("-", " "),
            start=self.get("start", str) or "any",
        )


def fields_of(position: Position) -> dict[str, str]:
    """As the page's address holds it: only text, with a dash between rows and between sides."""
    view = position.view
    render.check_shape(len(view), len(view[0]))
    return {
        "cells": render.write_view(view).replace("\n", "-"),
        "mines": "" if position.mines is None else str(position.mines),
        "cut": "-".join(side for side in SIDES if side in position.cut),
        "start": "" if position.start == "any" else position.start,
    }


def indexes(cells: Iterable[Cell], view: list[list[Any]]) -> list[int]:
    """The cells as the page numbers them, less those that lie beyond a cut side."""
    rows, cols = len(view), len(view[0])
    return [row * cols + col for row, col in cells if 0 <= row < rows and 0 <= col < cols]
