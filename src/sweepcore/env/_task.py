"""What the single and the vector environment share: arguments, spaces and checks of actions."""

import math
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from sweepcore import _arguments, _settings, errors
from sweepcore._settings import Settings
from sweepcore.cells import DETONATED

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}

Codes = NDArray[np.int8]


class Rewards(NamedTuple):
    win: float
    loss: float
    per_cell: float
    wasted: float


class Task(NamedTuple):
    settings: Settings
    rewards: Rewards
    render_mode: str | None

    @property
    def cells(self) -> int:
        return self.settings.rows * self.settings.cols

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(DETONATED, 8, (self.settings.rows, self.settings.cols), np.int8)

    def checked_actions(self, actions: Any, shape: tuple[int, ...]) -> NDArray[np.int64]:
        """A private copy of the actions."""
        array = np.array(actions)
        if array.dtype.kind not in "iu":
            raise TypeError(f"an action is one integer, row * cols + col: {errors.brief(actions)}")
        if array.shape != shape:
            raise ValueError(f"the actions must have shape {shape}, not {array.shape}")
        checked = array.astype(np.int64, copy=False)
        if checked.view(np.uint64).max() >= self.cells:  # as unsigned, a negative one is huge
            which = int((checked.view(np.uint64) >= self.cells).argmax())
            place = f"environment {which}: " if shape else ""
            raise IndexError(
                f"{place}action {array.flat[which]} is off the board; actions run from 0 to"
                f" {self.cells - 1}"
            )
        return checked


def task(
    rows: int = 9,
    cols: int = 9,
    mines: int = 10,
    start: str = "safe",
    *,
    reward_win: float = 1.0,
    reward_loss: float = -1.0,
    reward_progress: float = 1.0,
    reward_wasted: float = -0.1,
    render_mode: str | None = None,
) -> Task:
    settings = _settings.checked(rows, cols, _arguments.integer("mines", mines, 0), start)
    rows, cols, mines = settings[:3]
    # The agent may click anywhere first, so try the cell that spares the most.
    _settings.check_room(settings, min(1, rows - 1) * cols + min(1, cols - 1))
    if mines == rows * cols:
        raise ValueError("the board needs at least one empty cell")
    if render_mode not in (None, *METADATA["render_modes"]):
        raise ValueError(f"render_mode must be ansi or rgb_array, not {errors.brief(render_mode)}")
    rewards = Rewards(
        _reward("reward_win", reward_win),
        _reward("reward_loss", reward_loss),
        _reward("reward_progress", reward_progress) / (rows * cols - mines),
        _reward("reward_wasted", reward_wasted),
    )
    return Task(settings, rewards, render_mode)


def _reward(name: str, value: object) -> float:
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {errors.brief(value)}")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, not {value}")
    return float(value)


def family(seed: int) -> int:
    """Gymnasium's seeds have no upper limit; ours have 64 bits."""
    return _arguments.integer("seed", seed, 0) % 2**64
