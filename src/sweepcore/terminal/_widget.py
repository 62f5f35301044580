"""The board on screen, with its cursor. Only the cells in the window are ever looked at."""

from dataclasses import dataclass
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size, clamp
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from sweepcore.cells import Cell
from sweepcore.match import Advice, Hint, Match
from sweepcore.terminal import _faces

_RIGHT_BUTTON = 3
_MIDDLE_BUTTON = 2
_OTHER_LINES = 3  # The screen's other lines: the status, a short message and the footer.


class BoardWidget(ScrollView, can_focus=True):
    ALLOW_SELECT = False
    DEFAULT_CSS = "BoardWidget { height: 1fr; scrollbar-size: 1 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,enter", "play(False)", "click"),
        Binding("f", "play(True)", "flag"),
        Binding("up,k", "step(-1, 0)", show=False),
        Binding("down,j", "step(1, 0)", show=False),
        Binding("left,h", "step(0, -1)", show=False),
        Binding("right,l", "step(0, 1)", show=False),
        Binding("pageup", "page(-1, 0)", show=False),
        Binding("pagedown", "page(1, 0)", show=False),
        Binding("home", "page(0, -1)", show=False),
        Binding("end", "page(0, 1)", show=False),
    ]

    @dataclass
    class Pressed(Message):
        """The player asks for a flag on a cell, or else for a click or a chord."""

        cell: Cell
        flag: bool

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        self.cursor = 0, 0
        self.advice: Advice | None = None
        self.hint: Hint | None = None
        self.wants_odds = False
        self._cell_width = 3

    @property
    def shows_odds(self) -> bool:
        """Before a safe first click every risk is 0, which would look like a board of no mines."""
        return self.wants_odds and not self.match.first_click_is_safe

    def lay_out(self) -> None:
        """Cells are three characters wide, or two if that alone makes a row fit the window."""
        rows, cols = self.match.game.shape
        needs_three = self.match.has_mine_types
        room = self.size.width - (rows > self.size.height)  # less the scrollbar
        self._cell_width = 2 if 2 * cols <= room < 3 * cols and not needs_three else 3
        self.virtual_size = Size(cols * self._cell_width, rows)
        self.refresh()
        self.call_after_refresh(self._follow_cursor, jumped=True)

    def on_resize(self) -> None:
        self.lay_out()

    def move_to(self, row: int, col: int, *, jumped: bool = False) -> None:
        rows, cols = self.match.game.shape
        self.cursor = clamp(row, 0, rows - 1), clamp(col, 0, cols - 1)
        self._follow_cursor(jumped=jumped)
        self.refresh()

    def _follow_cursor(self, *, jumped: bool = False) -> None:
        """Scrolls just enough, but after a jump out of sight puts the cursor in the middle."""
        row, col = self.cursor
        place = Region(col * self._cell_width, row, self._cell_width, 1)
        window = Region(*self.scroll_offset, *self.scrollable_content_region.size)
        if not window.contains_region(place):
            self.scroll_to_region(place, center=jumped, animate=False, immediate=True)

    def action_step(self, down: int, right: int) -> None:
        self.move_to(self.cursor[0] + down, self.cursor[1] + right)

    def action_page(self, down: int, right: int) -> None:
        width, height = self.scrollable_content_region.size
        self.action_step(down * height, right * (width // self._cell_width))

    def action_play(self, flag: bool) -> None:
        self._follow_cursor()
        self.post_message(self.Pressed(self.cursor, flag))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not self.scrollable_content_region.contains(event.screen_x, event.screen_y):
            return
        left, top = self._origin()
        row, col = top + event.y, (left + event.x) // self._cell_width
        rows, cols = self.match.game.shape
        if not (0 <= row < rows and 0 <= col < cols):
            return
        self.move_to(row, col)
        if event.button != _MIDDLE_BUTTON or self.match.game[row, col] >= 0:
            self.action_play(event.button == _RIGHT_BUTTON or event.ctrl)

    def _origin(self) -> tuple[int, int]:
        """Where on the board the window's corner is: negative if a small board is centred."""
        spare = self.scrollable_content_region.size - self.virtual_size  # never below zero
        # A message that grows must not move the board from under the mouse, unless it has to.
        above = (self.screen.size.height - _OTHER_LINES - self.virtual_size.height) // 2
        top = clamp(above, 0, spare.height)
        return self.scroll_offset.x - spare.width // 2, self.scroll_offset.y - top

    def render_line(self, y: int) -> Strip:
        left, top = self._origin()
        row, width, step = top + y, self.size.width, self._cell_width
        rows, cols = self.match.game.shape
        if not 0 <= row < rows:
            return Strip.blank(width, self.rich_style)
        first = max(left, 0) // step
        segments = [Segment(" " * -left, self.rich_style)]
        for col in range(first, min((left + width) // step + 1, cols)):
            face = self._face(row, col)
            segments.append(Segment(*_faces.drawn(face, step, (row, col) == self.cursor)))
        start = max(left, 0) % step
        return Strip(segments).crop_extend(start, start + width, self.rich_style)

    def _face(self, row: int, col: int) -> _faces.Face:
        lit = self.hint is not None and (row, col) in self.hint.lit
        advice = self.advice if self.shows_odds or lit else None
        face = _faces.face(self.match, row, col, advice)
        return _faces.lit(face) if lit else face
