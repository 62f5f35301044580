"""Plays the terminal game in a test, with no terminal."""

import asyncio

import pytest

from sweepcore import Game
from sweepcore.match import Match

pytest.importorskip("textual")


from textual.events import Callback, Timer

from sweepcore.terminal._app import PlayApp

FIELD = ["EEEEE", "EEMEE", "EEEEE", "EEEEE"]  # the cursor starts at (2, 2), under the mine


class Player:
    """Knows the game by the text on the screen."""

    def __init__(self, pilot, messages):
        self.pilot, self.app, self.grid = pilot, pilot.app, pilot.app.screen.grid
        self._messages = messages  # those that the app has handled

    async def press(self, *keys, wait=True):
        for key in keys:
            await self._settle()
            await self.pilot.press(key)
        if wait:
            await self._settle()
            await self.app.workers.wait_for_complete()
            await self._settle()

    async def _settle(self):
        """Waits for a round in which nothing happens.

        The pilot only waits until the process uses no CPU, as is soon true on a busy machine.
        """
        while True:
            self._messages.clear()
            await self.pilot.pause(0)
            if all(isinstance(message, Callback | Timer) for message in self._messages):
                return

    async def enter(self, text):
        self.app.screen.query_one("Input").value = text
        await self.press("enter")

    async def mouse(self, x, y, **how):
        await self.pilot.click(self.grid, offset=(x, y), **how)
        await self._settle()

    def lines(self):
        return [self.grid.render_line(y).text for y in range(self.grid.size.height)]

    def board(self):
        """The cells' text, with no cursor and no blanks."""
        lines = (line.replace("[", " ").replace("]", " ").split() for line in self.lines())
        return [" ".join(line) for line in lines if line]

    def message(self):
        """The lines under the board, before they are wrapped."""
        return "\n".join(self.app.screen.query_one("#message").lines)

    def text(self, name):
        return str(self.app.screen.query_one(f"#{name}").render())

    @property
    def game(self):
        return self.grid.match.game


def plays(make, size=(60, 20)):
    """Runs an async test as a Player of the Game or Match that `make` gives."""

    def decorate(script):
        async def run(monkeypatch):
            made = make()
            app = PlayApp(made if isinstance(made, Match) else Match(made))
            messages = []
            async with app.run_test(size=size, message_hook=messages.append) as pilot:
                await (player := Player(pilot, messages)).press()
                await script(player, monkeypatch)

        def test(monkeypatch):
            asyncio.run(run(monkeypatch))

        return test

    return decorate


def field():
    return Game.from_board(FIELD)
