"""Asks the solver in the background, and puts its odds and hints on the board."""

from collections.abc import Callable
from functools import partial

from sweepcore import render
from sweepcore.game import Status
from sweepcore.match import Advice
from sweepcore.terminal import _background
from sweepcore.terminal._widget import BoardWidget

_LEGEND = "✓ safe, * a mine, ⚑! a wrong flag."


class Adviser:
    def __init__(self, grid: BoardWidget, say: Callable[[str], None]) -> None:
        self._grid, self._say = grid, say
        self._turn = 0  # How many positions there have been. Advice on an older one is dropped.
        self._wants_hint = False
        self._thinking = False

    def position_changed(self) -> None:
        self._turn += 1
        self._wants_hint = False
        self._grid.advice = self._grid.hint = None
        self._consult()

    def hint(self) -> None:
        match = self._grid.match
        if match.has_mine_types:
            self._say("There are no hints with mine types.")
        elif not match.over:
            self._wants_hint = True
            self._say("Thinking...")
            self._consult()

    def toggle_odds(self) -> None:
        grid = self._grid
        if grid.match.has_mine_types:
            self._say("There are no odds with mine types.")
            return
        grid.wants_odds, grid.hint = not grid.wants_odds, None
        grid.refresh()
        self._say("")
        if grid.wants_odds and grid.match.first_click_is_safe:
            self._say("The first click is safe anywhere; the odds will show after it.")
        self._announce_odds()
        self._consult()

    def _has_question(self) -> bool:
        grid, match = self._grid, self._grid.match
        wanted = self._wants_hint or (grid.shows_odds and grid.advice is None)
        return wanted and match.game.status != Status.WON

    def _consult(self) -> None:
        if self._has_question() and not self._thinking:
            self._thinking = True
            self._grid.run_worker(self._think())

    async def _think(self) -> None:
        """One question at a time, so that quick moves on a hard board do not pile up threads."""
        while self._has_question():
            turn = self._turn
            try:
                await self._answer(turn)
            except _background.REFUSALS as error:
                if turn == self._turn:
                    wanted = "hint" if self._wants_hint else "odds"
                    self._say(f"No {wanted}: {_background.reason(error)}")
                    self._wants_hint = False
                    break
        self._thinking = False

    async def _answer(self, turn: int) -> None:
        grid = self._grid
        if grid.advice is None:
            advice = await _background.run(partial(Advice, grid.match.position()))
            if turn == self._turn:
                grid.advice = advice
                self._announce_odds()
        else:
            hint = await _background.run(grid.advice.hint)
            if turn == self._turn:
                grid.hint, self._wants_hint = hint, False
                grid.match.hint_shown()
                grid.move_to(*hint.cell, jumped=True)
                self._say(hint.text)
        grid.refresh()

    def _announce_odds(self) -> None:
        advice = self._grid.advice
        if advice is None or not self._grid.shows_odds:
            return
        if advice.odds is not None:
            self._grid.match.odds_shown()
        if self._wants_hint:
            return
        if advice.odds is None:
            self._say("No odds: this position is too hard. Press ? for a guess.")
            return
        title = "Odds before the last move" if self._grid.match.over else "Odds of a mine in %"
        far = "" if advice.far_chance is None else f"· is {render.write_odds(advice.far_chance)}, "
        self._say(f"{title}: {far}{_LEGEND}")
