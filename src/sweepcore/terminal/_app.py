"""The game's screen: it turns keys and clicks into moves, and says how things stand."""

import os
from contextlib import suppress
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer, Static

from sweepcore.cells import Cell
from sweepcore.game import Changes, Game, Status
from sweepcore.match import Match, Result, size_text
from sweepcore.terminal import _background
from sweepcore.terminal._adviser import Adviser
from sweepcore.terminal._dialogs import NewGame, SaveAs
from sweepcore.terminal._message import MessageWidget
from sweepcore.terminal._widget import BoardWidget

_INTERRUPTED = 130
_QUIT_AGAIN = "This game is not saved. Press q again to quit, or s to save."


def _outcome(match: Match) -> str:
    if match.game.status == Status.WON:
        return "You won! Press n for a new game."
    odds = "" if match.has_mine_types else " o for the odds before it,"
    return f"You hit a mine. Press u to undo,{odds} or n for a new game."


def _figures(result: Result) -> str:
    parts = [f"{name} {value}" for name, value in result.figures().items()]
    if any(result.assistance):
        parts.append(f"With {result.assistance}")
    return "   ".join(parts)


class PlayScreen(Screen[None]):
    DEFAULT_CSS = "#status { height: 1; text-align: center; background: $panel; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u", "undo", "undo"),
        Binding("question_mark", "hint", "hint"),
        Binding("o", "odds", "odds"),
        Binding("s", "save", "save"),
        Binding("n", "new", "new"),
        Binding("q", "quit", "quit"),
    ]

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.grid = BoardWidget(match)
        self._status = Static(id="status")
        self._message = MessageWidget(id="message")
        self._said = ""
        self._result: list[str] = []  # The lines about a game's end. Each position has a new list.
        self._adviser = Adviser(self.grid, self._say)
        self._dealing: Match | None = None  # The match whose no-guess board is being sought.

    @property
    def match(self) -> Match:
        return self.grid.match

    def compose(self) -> ComposeResult:
        yield from (self._status, self.grid, self._message, Footer())

    def on_mount(self) -> None:
        self.set_interval(0.1, self._show_status)
        self._begin(self.match)

    def _begin(self, match: Match) -> None:
        rows, cols = match.game.shape
        self.grid.match, self.grid.cursor = match, match.first_cell or (rows // 2, cols // 2)
        self.grid.wants_odds &= not match.has_mine_types
        self._changed()
        self.grid.lay_out()

    def _changed(self) -> None:
        self._result = []
        self._say("")
        self._adviser.position_changed()
        self.grid.refresh()
        self._show_status()
        if self.match.over:
            self.run_worker(self._sum_up(self.match.result(), self._result))

    async def _sum_up(self, result: Result, lines: list[str]) -> None:
        for work in partial(_figures, result), result.ending:
            with suppress(*_background.REFUSALS):  # the solver may be missing, or refuse the game
                lines.append(await _background.run(work))
            if lines is not self._result:
                return
            self._say(self._said)

    def _show_status(self) -> None:
        game = self.match.game
        minutes, seconds = divmod(int(self.match.clock.seconds), 60)
        parts = [f"Mines {game.mines_left}", f"Time {minutes}:{seconds:02}", size_text(game)]
        if game.start != "safe" and game.seed is not None:
            parts.append(game.start)
        if game.seed is not None:
            parts.append(f"seed {game.seed}")
        status = "   ".join(parts)
        widest = len(str(game.shape))  # Padding the cursor's place to this keeps the line still.
        if len(status) + 3 + widest <= self.size.width:
            status += f"   {self.grid.cursor!s:{widest}}"
        if Text(status) != self._status.content:
            self._status.update(Text(status), layout=False)

    def _say(self, message: str) -> None:
        self._said = message
        lines = [message]
        if self.match.over:
            lines = [message or _outcome(self.match), *self._result]
        self._message.lines = tuple(lines)

    # Moves

    def on_board_widget_pressed(self, event: BoardWidget.Pressed) -> None:
        match = self.match
        if self._dealing is match:
            return
        if match.is_slow(event.cell, flag=event.flag):
            self._dealing = match
            self._say("Looking for a board that needs no guess...")
            self.run_worker(self._deal(match, event.cell))
            return
        try:
            self._moved(match.play(event.cell, flag=event.flag))
        except _background.REFUSALS as error:
            self._say(f"No deal: {_background.reason(error)}")

    async def _deal(self, match: Match, cell: Cell) -> None:
        try:
            changes = await _background.run(partial(match.play, cell))
        except _background.REFUSALS as error:
            if match is self.match:
                self._say(f"No deal: {_background.reason(error)}")
        else:
            if match is self.match:
                self._moved(changes)
        if self._dealing is match:
            self._dealing = None

    def action_undo(self) -> None:
        if self._dealing is not self.match:
            self._moved(self.match.undo())

    def _moved(self, changes: Changes) -> None:
        if changes:
            self._changed()

    # The solver

    def action_hint(self) -> None:
        self._adviser.hint()

    def action_odds(self) -> None:
        self._adviser.toggle_odds()

    # Saving, starting over and leaving

    def action_save(self) -> None:
        if self._dealing is not self.match:  # A save would wait for the search.
            self.app.push_screen(SaveAs(self.match), self._saved)

    def _saved(self, name: str | None) -> None:
        if name is not None:
            self._say(f"Saved to {name}. Give that file to sweepcore play to go on.")

    def action_new(self) -> None:
        self.app.push_screen(NewGame(self.match.game), self._chosen)

    def _chosen(self, game: Game | None) -> None:
        if game is not None:
            self._begin(Match(game))

    def action_quit(self) -> None:
        match = self.match
        if match.unsaved and match.under_way and self._said != _QUIT_AGAIN:
            self._say(_QUIT_AGAIN)
        else:
            self.app.exit()


class PlayApp(App[None]):
    TITLE = "sweepcore"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", show=False, priority=True)
    ]

    def __init__(self, match: Match) -> None:
        # Under NO_COLOR, Textual drops colours in its ANSI mode; otherwise it turns them grey.
        super().__init__(ansi_color=bool(os.getenv("NO_COLOR")))
        self._first_match = match

    def get_default_screen(self) -> PlayScreen:
        return PlayScreen(self._first_match)

    def action_interrupt(self) -> None:
        self.exit(return_code=_INTERRUPTED)


def play(match: Match) -> int:
    """Takes over the terminal until the player quits, and returns the exit status."""
    app = PlayApp(match)
    app.run()
    return app.return_code or 0
