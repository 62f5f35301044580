"""The two questions that the game asks: what to play next, and where to save."""

import os
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Label, Select

from sweepcore import _settings
from sweepcore._starts import STARTS
from sweepcore.errors import InputError, printable
from sweepcore.game import Game
from sweepcore.match import Match, new_game, size_text

T = TypeVar("T")


class _Dialog(ModalScreen[T]):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "cancel")]
    DEFAULT_CSS = """
    _Dialog { align: center middle; }
    _Dialog > VerticalScroll {
        width: 60; max-width: 100%; height: auto; max-height: 100%;
        padding: 0 1; border: round $primary; background: $surface;
    }
    _Dialog > VerticalScroll > Label { width: 100%; padding: 0 1; }
    _Dialog #problem { color: $text-warning; }
    /* Textual marks these by colour alone. */
    _Dialog Input > .input--selection,
    _Dialog SelectOverlay > .option-list--option-highlighted {
        text-style: bold underline !important;
    }
    """

    def _frame(self, title: str, keys: str) -> VerticalScroll:
        frame = VerticalScroll(can_focus=False)
        frame.border_title, frame.border_subtitle = title, keys
        return frame

    def _show_problem(self, problem: str) -> None:
        self.query_one("#problem", Label).update(Text(printable(problem)))


class NewGame(_Dialog[Game]):
    def __init__(self, last: Game) -> None:
        super().__init__()
        self._last = last
        # A given board has the start "any", which the player did not choose.
        self._start = "safe" if last.seed is None else last.start

    def compose(self) -> ComposeResult:
        with self._frame("New game", "enter: play, tab: next field, esc: cancel"):
            yield Label(_settings.SIZES)
            yield Label("16 16 30+8+2 has single, double and triple mines")
            yield Input(size_text(self._last))
            yield Label("What the first click is sure to find")
            yield Select.from_values(STARTS, value=self._start, allow_blank=False)
            yield Label(id="problem")

    def on_select_changed(self) -> None:
        self.query_one(Input).focus()  # where enter starts the game

    def on_input_submitted(self, event: Input.Submitted) -> None:
        start = self.query_one(Select).selection or self._start
        try:
            self.dismiss(new_game(event.value.split(), start))
        except InputError as error:
            self._show_problem(str(error))


class SaveAs(_Dialog[str]):
    """Saves, and answers with the file's name. A file that is there takes a second enter."""

    def __init__(self, match: Match) -> None:
        super().__init__()
        self._match = match
        self._warned_of: str | None = None

    def compose(self) -> ComposeResult:
        with self._frame("Save as", "enter: save, esc: cancel"):
            yield Input(self._match.file_name())
            yield Label(id="problem")

    def on_input_changed(self) -> None:
        self._warned_of = None
        self._show_problem("")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        name = os.path.expanduser(event.value)
        if not name:
            return
        if os.path.exists(name) and not os.path.isfile(name):
            self._show_problem(f"{name} is not a regular file")
        elif os.path.lexists(name) and not self._match.owns(name) and name != self._warned_of:
            self._warned_of = name
            self._show_problem(f"{name} exists; press enter again to replace it")
        else:
            self._save(name)

    def _save(self, name: str) -> None:
        try:
            self._match.save(name)
        except OSError as error:
            self._show_problem(f"{name}: {error.strerror}")
        except InputError as error:
            self._show_problem(str(error))
        else:
            self.dismiss(name)
