"""One board at a time, on `Game`. _boards.pyx is the same step for many boards."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from sweepcore import _backend
from sweepcore.board import board_of, letters_of
from sweepcore.cells import HIDDEN, TO_LAYOUT, M
from sweepcore.env import _labels, _options, _render, _task
from sweepcore.env._task import ViewArray
from sweepcore.game import Game, Status, is_dealt, view_codes

_PLANES = np.array(_task.PLANES, np.int8).reshape(-1, 1, 1)


class MinesweeperEnv(gymnasium.Env[NDArray[Any], Any]):
    """docs/env.md lists the arguments."""

    __module__ = "sweepcore.env"
    metadata = _task.metadata()
    _next_layout: bytes | None = None  # LoopedVectorEnv sets this to give each board its layout.

    def __init__(self, **arguments: Any) -> None:
        self._task = _task.task(**arguments)
        self.metadata = _task.metadata()
        self.render_mode = self._task.render_mode
        self.observation_space = self._task.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self._task.cells)
        self._game: Game | None = None
        self._family: int | None = None
        self._episodes = self._steps = 0

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_task": _task.to_state(self._task)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _task=_task.from_state(state["_task"]))

    @property
    def np_random(self) -> np.random.Generator:
        """Setting it seeds the episodes from the next on."""
        return super().np_random

    @np_random.setter
    def np_random(self, value: np.random.Generator) -> None:
        self._np_random, self._np_random_seed, self._family = value, -1, None
        if self._game is not None:
            # Draw now, or boards that share a generator would draw in the order that they end.
            self._family, self._episodes = _task.unseeded_family(value, None), 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        layout = _options.for_one(options, self._task) or self._next_layout
        if seed is not None:
            self._family, self._episodes = _task.family(seed), 0
            super().reset(seed=int(seed))
        elif self._family is None:
            self._family = _task.unseeded_family(self.np_random, self.np_random_seed)
            self._episodes = 0
        settings = self._task.settings
        if layout:
            self._game = Game.from_board(board_of(bytearray(layout), *settings.shape))
        else:
            # The seed has 63 bits, because Gymnasium gathers an info's ints into an int64 array.
            episode_seed = _backend.twin.child_seed(self._family, self._episodes) >> 1
            self._game = Game(
                *settings.shape, settings.mines, seed=episode_seed, start=settings.start
            )
        self._episodes, self._steps = self._episodes + 1, 0
        return self._report(Status.PLAYING)

    def step(self, action: Any) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        game, rewards, cells = self._playing(), self._task.rewards, self._task.cells
        if type(action) not in (int, np.int64) or not 0 <= action < cells:
            action = self._task.checked_actions(action, ())
        reward, status = 0.0, game.status
        if status is Status.PLAYING and self._steps < cells:
            opened = len(game.click(*divmod(int(action), self._task.settings.cols)))
            self._steps, status = self._steps + 1, game.status
            per_cell = rewards.per_cell
            if game.seed is None:  # A given layout may have another count of empty cells.
                per_cell *= (cells - self._task.settings.mines) / (cells - _total(game))
            if status is Status.LOST:
                reward = rewards.loss
            elif status is Status.WON:
                reward = opened * per_cell + rewards.win
            else:
                reward = opened * per_cell if opened else rewards.wasted
        terminated = status is not Status.PLAYING
        truncated = self._steps == cells and not terminated
        observation, info = self._report(status)
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each hidden cell."""
        return np.equal(self._view(), HIDDEN).ravel()

    def render(self) -> Any:
        return _render.frame(self._view(), self.render_mode)

    def _playing(self) -> Game:
        if self._game is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._game

    def _view(self) -> ViewArray:
        return np.asarray(view_codes(self._playing()))

    def _report(self, status: Status) -> tuple[NDArray[Any], dict[str, Any]]:
        task, game, view = self._task, self._playing(), self._view()
        info: dict[str, Any] = {}
        if "action_mask" in task.info:
            info["action_mask"] = (view == HIDDEN).view(np.int8).ravel()
        if "seed" in task.info:
            info["seed"] = _task.NO_SEED if game.seed is None else game.seed
        if "won" in task.info:
            info["won"] = status is Status.WON
        if "mines" in task.info:
            info["mines"] = self._mines()
        if task.needs_solver:
            over = status is not Status.PLAYING
            info |= _labels.of_view(task, view, _total(game), over, is_dealt(game))
        observation = (view == _PLANES).view(np.uint8) if task.observation == "one-hot" else view
        return observation, info

    def _mines(self) -> NDArray[np.bool_]:
        game = self._playing()
        if not is_dealt(game):
            return np.zeros(game.shape, bool)
        letters = np.frombuffer(letters_of(game.board()).translate(TO_LAYOUT), np.uint8)
        return np.equal(letters, M).reshape(game.shape)


def _total(game: Game) -> int:
    total = game.mines
    assert isinstance(total, int)  # An environment has no mine types.
    return total
