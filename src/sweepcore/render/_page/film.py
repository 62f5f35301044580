"""What a page plays. Every string in it is plain text, and is shown as such."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sweepcore.cells import Cell
from sweepcore.errors import InputError

MAX_CELLS = 10_000  # each is an element of the page, once for each reel

Tone = Literal["focus", "clue", "good", "warn", "bad"]


class Event(NamedTuple):
    """A mark on the timeline, which jumps to its frame."""

    label: str
    tone: Tone


@dataclass(frozen=True)
class Frame:
    """One step. `cells`, `enter` and `leave` last; the rest is for this frame alone."""

    caption: str
    # View codes or letters. A cell that is left out stays as it was, and starts hidden.
    cells: Mapping[Cell, int | str] = field(default_factory=dict)
    marks: Mapping[Cell, Tone] = field(default_factory=dict)  # rings round cells
    odds: Sequence[Sequence[float]] | None = None  # drawn on hidden and flagged cells
    event: Event | None = None
    leave: Sequence[Cell] = ()  # cells taken off the reel's pile
    enter: Sequence[Cell] = ()  # cells then put on it


@dataclass(frozen=True)
class Reel:
    """One board's frames. Reels play side by side, and a shorter one holds its last frame."""

    title: str
    frames: Iterable[Frame]  # read once, so a generator need not keep its views
    pile: str = ""  # the name of a list of waiting cells, such as "Stack", to draw under the board


@dataclass(frozen=True)
class Film:
    title: str
    shape: tuple[int, int]
    reels: Sequence[Reel]
    summary: Sequence[str] = ()  # paragraphs under the title
    facts: Sequence[tuple[str, str]] = ()  # (name, value), as a block of figures
    legend: Mapping[Tone, str] = field(default_factory=dict)  # what the marks mean
    start: int = 0  # the frame that the page opens on; -1 is the last
    click: Cell | None = None  # a cell that is marked on every board, in every frame
    beside: Reel | None = None  # a reel that the reader may choose to play beside the others


def cells_of(grid: Iterable[Iterable[int | str]]) -> dict[Cell, int | str]:
    """A whole view or board, as a frame's `cells`. The page stores only what changed."""
    return {(row, col): face for row, line in enumerate(grid) for col, face in enumerate(line)}


def check_shape(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS:
        raise InputError(f"{rows}x{cols} is past a page's limit of {MAX_CELLS:,} cells")
