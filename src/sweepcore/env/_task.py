"""What the single and the vector environment share: arguments, spaces and checks of actions."""

import math
from collections.abc import Iterable
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from sweepcore import _arguments, _settings, errors, solver
from sweepcore._settings import Settings
from sweepcore.cells import DETONATED, HIDDEN

RENDER_MODES = ("ansi", "rgb_array")
OBSERVATIONS = ("view", "one-hot")
PLANES = (HIDDEN, *range(9), DETONATED)  # Each plane of "one-hot" is 1 where the view has its code.
USUAL_INFO = ("action_mask", "seed", "won")
SOLVER_INFO = ("odds", "best_move", "exact")
ALL_INFO = (*USUAL_INFO, "mines", *SOLVER_INFO)
NO_SEED = -1  # An episode on a given layout has this for info["seed"].

ViewArray = NDArray[np.int8]  # The view codes of one board, or of many.


def metadata() -> dict[str, Any]:
    """A new one each time, because SyncVectorEnv writes into it before Gymnasium 1.4."""
    return {"render_modes": list(RENDER_MODES), "render_fps": 4}


class Rewards(NamedTuple):
    win: float  # What a win adds to the last click's reward.
    loss: float  # The reward of a click on a mine.
    per_cell: float  # The reward for each cell that a click opens.
    wasted: float  # The reward of a click on a revealed cell.


class Task(NamedTuple):
    """The checked arguments of an environment."""

    settings: Settings
    rewards: Rewards
    render_mode: str | None
    # These have defaults because the pickles of release 0.1 lack them.
    observation: str = "view"
    info: tuple[str, ...] = USUAL_INFO

    @property
    def cells(self) -> int:
        return self.settings.rows * self.settings.cols

    @property
    def needs_solver(self) -> bool:
        return "odds" in self.info or "best_move" in self.info or "exact" in self.info

    def observation_space(self) -> spaces.Space[Any]:
        if self.observation == "one-hot":
            return spaces.Box(0, 1, (len(PLANES), *self.settings.shape), np.uint8)
        return spaces.Box(DETONATED, 8, self.settings.shape, np.int8)

    def checked_actions(self, actions: Any, shape: tuple[int, ...]) -> NDArray[np.int64]:
        """A private copy of the actions."""
        array = np.asarray(actions).copy()  # np.array would warn about a PyTorch tensor.
        if array.dtype.kind not in "iu":
            raise TypeError(f"an action is one integer, row * cols + col: {errors.brief(actions)}")
        if array.shape != shape:
            raise errors.InputError(f"the actions must have shape {shape}, not {array.shape}")
        checked = array.astype(np.int64, copy=False)
        if checked.view(np.uint64).max() >= self.cells:  # Unsigned, a negative action is huge.
            which = int((checked.view(np.uint64) >= self.cells).argmax())
            place = f"environment {which}: " if shape else ""
            raise errors.OffBoardError(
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
    observation: str = "view",
    info: Iterable[str] = USUAL_INFO,
) -> Task:
    settings = _settings.checked(rows, cols, _arguments.integer("mines", mines, 0), start)
    rows, cols, mines = settings.rows, settings.cols, settings.mines
    # The agent may click anywhere first, so try the cell that spares the most.
    _settings.check_room(settings, min(1, rows - 1) * cols + min(1, cols - 1))
    if mines == rows * cols:
        raise errors.InputError("the board needs at least one empty cell")
    if render_mode not in (None, *RENDER_MODES):
        raise errors.InputError(
            f"render_mode must be ansi or rgb_array, not {errors.brief(render_mode)}"
        )
    if observation not in OBSERVATIONS:
        raise errors.InputError(
            f"observation must be view or one-hot, not {errors.brief(observation)}"
        )
    rewards = Rewards(
        _reward("reward_win", reward_win),
        _reward("reward_loss", reward_loss),
        _reward("reward_progress", reward_progress) / (rows * cols - mines),
        _reward("reward_wasted", reward_wasted),
    )
    checked = Task(settings, rewards, render_mode, observation, info_keys(info))
    if checked.needs_solver:
        solver.require_compiled()
        _arguments.shape(rows, cols, solver.MAX_CELLS)
    return checked


def to_state(task: Task) -> dict[str, Any]:
    """The task as plain values, so that a pickle names no private class."""
    settings = {name: getattr(task.settings, name) for name in ("rows", "cols", "mines", "start")}
    return task._asdict() | {"settings": settings, "rewards": task.rewards._asdict()}


def from_state(state: dict[str, Any] | Task) -> Task:
    if isinstance(state, Task):  # The pickles of releases 0.1 and 0.2 hold the task itself.
        return Task(*state)
    settings, rewards = _settings.checked(**state["settings"]), Rewards(**state["rewards"])
    return Task(settings, rewards, state["render_mode"], state["observation"], state["info"])


def info_keys(info: Iterable[str]) -> tuple[str, ...]:
    if isinstance(info, str) or not isinstance(info, Iterable):
        raise TypeError(f"info must be a list of keys, such as ['mines'], not {errors.brief(info)}")
    keys = list(info)
    for key in keys:
        if not isinstance(key, str) or key not in ALL_INFO:
            raise errors.InputError(
                f"info has no key {errors.brief(key)}; use {', '.join(ALL_INFO)}"
            )
    return tuple(dict.fromkeys(keys))


def _reward(name: str, value: object) -> float:
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {errors.brief(value)}")
    if not math.isfinite(value):
        raise errors.InputError(f"{name} must be finite, not {value}")
    return float(value)


def family(seed: int) -> int:
    """The seed from which a board's episodes get theirs: Gymnasium's seed, cut to 64 bits."""
    return _arguments.integer("seed", seed, 0) % 2**64


def unseeded_family(generator: np.random.Generator, its_seed: int | None, board: int = 0) -> int:
    """The family of a reset with no seed. It is that of the generator's seed, if that is known."""
    if its_seed is None or its_seed < 0:
        return int(generator.integers(2**63))
    return family(its_seed + board)
