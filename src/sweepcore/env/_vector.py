"""The vector environment: compiled, or on the Python backend Gymnasium's own loop."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from threading import Lock
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from sweepcore import _arguments, _backend, errors, solver
from sweepcore.env import _labels, _options, _render, _task
from sweepcore.env._single import MinesweeperEnv
from sweepcore.env._task import Task

if TYPE_CHECKING:
    from sweepcore.env._boards import Boards

MAX_ENVS = 2**22
# The most values in all the observations of a step. Gymnasium's spaces take several bytes for each.
MAX_VALUES = 2**28
NO_LIMIT = -1  # Gymnasium takes this max_episode_steps to mean that there is no limit.
_FOR_SOLVER = ("view", "total", "over", "dealt")  # The solver's labels are made from these arrays.

_Flags = NDArray[np.bool_]
_Arrays = dict[str, NDArray[Any]]  # A step's arrays by name. _report.pxd says what each one holds.
_Transition = tuple[NDArray[Any], NDArray[np.float64], _Flags, _Flags, dict[str, Any]]


def make(
    num_envs: int = 1,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    *,
    max_episode_steps: int | None = None,
    **arguments: Any,
) -> "NativeVectorEnv | LoopedVectorEnv":
    """What `gymnasium.make_vec` calls. docs/env.md lists the arguments."""
    task = _task.task(**arguments)
    values = task.cells * (len(_task.PLANES) if task.observation == "one-hot" else 1)
    if values > MAX_VALUES:
        raise errors.InputError(
            f"one observation has {values:,} values, past a vector environment's limit of"
            f" {MAX_VALUES:,}; use a smaller board"
        )
    num_envs = _arguments.integer("num_envs", num_envs, 1, min(MAX_ENVS, MAX_VALUES // values))
    modes = (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP)
    if autoreset_mode not in (*modes, *(mode.value for mode in modes)):
        raise errors.InputError(
            f"autoreset_mode must be NextStep or SameStep, not {errors.brief(autoreset_mode)}"
        )
    mode, max_steps = AutoresetMode(autoreset_mode), NO_LIMIT
    if max_episode_steps not in (None, NO_LIMIT):
        max_steps = _arguments.integer("max_episode_steps", max_episode_steps, 1, 2**63 - 1)
    if _backend.BACKEND == "compiled":
        return NativeVectorEnv(num_envs, mode, task, max_steps)
    one = partial(_limited, max_steps, **arguments | {"info": task.info})
    return LoopedVectorEnv([one] * num_envs, autoreset_mode=mode)


def _limited(max_steps: int, **arguments: Any) -> gymnasium.Env[Any, Any]:
    env = MinesweeperEnv(**arguments)
    return env if max_steps == NO_LIMIT else gymnasium.wrappers.TimeLimit(env, max_steps)


def _is_one_seed(seed: Any) -> bool:
    return seed is not None and not isinstance(seed, Sequence) and np.ndim(seed) == 0


def _families(seed: Any, count: int) -> list[int | None]:
    """The new `_task.family` of each board, or None for a board that is given no seed."""
    if seed is None:
        return [None] * count
    if _is_one_seed(seed):
        seed = range(_task.family(seed), _task.family(seed) + count)
    if len(seed) != count:
        raise errors.InputError(f"give one seed, or a list of {count}, not of {len(seed)}")
    return [None if one is None else _task.family(one) for one in seed]


class LoopedVectorEnv(SyncVectorEnv):
    """The vector environment of the Python backend, which steps one board after another."""

    __module__ = "sweepcore.env"

    def __getstate__(self) -> dict[str, Any]:
        # The functions that made the boards are private, and are not called again.
        return vars(self) | {"env_fns": []}

    @property
    def np_random(self) -> Any:
        return super().np_random

    @np_random.setter
    def np_random(self, value: np.random.Generator) -> None:
        for env in self.envs:
            env.np_random = value

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> Any:
        families = _families(seed, self.num_envs)
        chosen, layouts = _options.for_many(options, self._task(), self.num_envs)
        self.set_attr("_next_layout", layouts)
        try:
            return super().reset(
                seed=families, options=None if chosen.all() else {"reset_mask": chosen}
            )
        finally:
            self.set_attr("_next_layout", None)

    def step(self, actions: Any) -> Any:
        return super().step(self._task().checked_actions(actions, (self.num_envs,)))

    def action_masks(self) -> _Flags:
        return np.stack(self.call("action_masks"))

    def _task(self) -> Task:
        task: Task = self.envs[0].get_wrapper_attr("_task")
        return task


def _new_boards(count: int, task: Task, max_steps: int) -> "Boards":
    from sweepcore.env._boards import Boards

    settings = task.settings
    return Boards(count, *settings.shape, settings.mines, settings.spare, task.rewards, max_steps)


class NativeVectorEnv(VectorEnv[NDArray[Any], Any, Any]):
    """Gives what SyncVectorEnv gives over the single environment, step for step."""

    __module__ = "sweepcore.env"

    def __init__(self, num_envs: int, mode: AutoresetMode, task: Task, max_steps: int) -> None:
        self.num_envs = num_envs
        self.metadata = _task.metadata() | {"autoreset_mode": mode}
        self.autoreset_mode = mode
        self.render_mode = task.render_mode
        self.single_observation_space = task.observation_space()
        self.single_action_space = gymnasium.spaces.Discrete(task.cells)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._boards = _new_boards(num_envs, task, max_steps)
        self._task = task
        self._everyone = np.ones(num_envs, bool)
        self._is_reset = False
        self._lock = Lock()

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            boards = self._boards.max_steps, self._boards.__getstate__()
        state = {k: v for k, v in vars(self).items() if k not in ("_lock", "_final_observations")}
        return state | {"_task": _task.to_state(self._task), "_boards": boards}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _task=_task.from_state(state["_task"]), _lock=Lock())
        if isinstance(state["_boards"], tuple):  # Releases 0.1 and 0.2 pickled the Boards itself.
            max_steps, boards = state["_boards"]
            self._boards = _new_boards(self.num_envs, self._task, max_steps)
            self._boards.__setstate__(boards)

    @property
    def np_random(self) -> np.random.Generator:
        """Setting it seeds each board's episodes from the next on."""
        return super().np_random

    @np_random.setter
    def np_random(self, value: np.random.Generator) -> None:
        with self._lock:
            self._np_random, self._np_random_seed = value, -1
            for board in range(self.num_envs if self._is_reset else 0):
                self._boards.set_family(board, _task.unseeded_family(value, None))

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        families = _families(seed, self.num_envs)
        chosen, layouts = _options.for_many(options, self._task, self.num_envs)
        if not chosen.all():
            self._check_reset()
        if _is_one_seed(seed):
            super().reset(seed=_arguments.integer("seed", seed))  # type: ignore[arg-type]
        report = self._new_report(self._wanted())
        with self._lock:
            for board in np.flatnonzero(chosen).tolist():
                family = families[board]
                if family is None and not self._is_reset:
                    family = _task.unseeded_family(self.np_random, self.np_random_seed, board)
                if family is not None:
                    self._boards.set_family(board, family)
                self._boards.reset(board, layouts[board])
            self._is_reset = True
            self._boards.look(report)
        info = self._info(report, chosen)
        for key in self._task.info:  # Gymnasium gives zeros for the boards that are not reset.
            info[key][~chosen] = 0
        return report[self._task.observation], info

    def step(self, actions: Any) -> _Transition:
        self._check_reset()
        count, observation, wanted = self.num_envs, self._task.observation, self._wanted()
        actions = self._task.checked_actions(actions, (count,))
        rewards = np.empty(count)
        terminated, truncated = np.empty(count, bool), np.empty(count, bool)
        report = self._new_report(wanted)
        final = None
        with self._lock:
            if self.autoreset_mode is AutoresetMode.SAME_STEP:
                final = self._new_report(set(wanted) - {observation}, np.zeros)
                final[observation] = self._final_observations
            if self._task.settings.searches:
                self._search(actions)
            self._boards.step(actions, rewards, terminated, truncated, report, final)
            info = self._info(report, self._everyone)
            if final is not None and (done := terminated | truncated).any():
                last = np.full(count, None, object)
                last[done] = np.fromiter(final[observation][done], object)
                info.update(final_obs=last, _final_obs=done)
                info.update(final_info=self._info(final, done), _final_info=done.copy())
        return report[observation], rewards, terminated, truncated, info

    def action_masks(self) -> _Flags:
        """True for each hidden cell, a row for each board."""
        return self._look("action_mask").view(bool)

    def render(self) -> tuple[Any, ...]:
        return tuple(_render.frame(view, self.render_mode) for view in self._look("view"))

    def call(self, name: str) -> tuple[Any, ...]:
        """As SyncVectorEnv's, for "action_masks", "render" and what the boards share."""
        if name in ("action_masks", "render"):
            return tuple(getattr(self, name)())
        return (getattr(self, f"single_{name}", getattr(self, name)),) * self.num_envs

    get_attr = call

    @cached_property
    def _final_observations(self) -> NDArray[Any]:
        """One array serves every step: copying rows out costs less than a new one's page faults."""
        return self._new_report([self._task.observation])[self._task.observation]

    def _search(self, actions: NDArray[np.int64]) -> None:
        """Deals the boards of a no-guess start. No board changes unless every layout is found."""
        search, firsts = solver.no_guess.searcher(self._task.settings), actions.tolist()
        layouts = {}
        for board, seed in self._boards.undealt():
            try:
                layouts[board] = search(seed, firsts[board])
            except ValueError as error:
                raise errors.InputError(f"environment {board}: {error}") from None
        for board, layout in layouts.items():
            self._boards.deal(board, layout)

    def _wanted(self) -> tuple[str, ...]:
        task = self._task
        return task.observation, *task.info, *(_FOR_SOLVER if task.needs_solver else ())

    def _new_report(self, names: Iterable[str], new: Callable[..., Any] = np.empty) -> _Arrays:
        count, (rows, cols) = self.num_envs, self._task.settings.shape
        report: _Arrays = {"scratch": np.empty((2, rows * cols), np.uint8)}
        for name in names:
            match name:
                case "view":
                    report[name] = np.empty((count, rows, cols), np.int8)
                case "one-hot":
                    report[name] = np.empty((count, len(_task.PLANES), rows, cols), np.uint8)
                case "action_mask":
                    report[name] = new((count, rows * cols), np.int8)
                case "mines":
                    report[name] = new((count, rows, cols), bool)
                case "seed" | "total":
                    report[name] = new(count, np.int64)
                case "won" | "over" | "dealt":
                    report[name] = new(count, bool)
        return report

    def _info(self, report: _Arrays, present: _Flags) -> dict[str, Any]:
        """As Gymnasium has it: beside each key, "_key" says which boards have a value."""
        if self._task.needs_solver:
            some = slice(None) if present.all() else present
            given = (report[name][some] for name in _FOR_SOLVER)
            for key, labels in _labels.of_views(self._task, *given).items():
                report[key] = labels
                if some is present:
                    report[key] = np.zeros((self.num_envs, *labels.shape[1:]), labels.dtype)
                    report[key][some] = labels
        info = {key: report[key] for key in self._task.info}
        return info | {f"_{key}": present.copy() for key in info}

    def _look(self, name: str) -> NDArray[Any]:
        self._check_reset()
        report = self._new_report([name])
        with self._lock:
            self._boards.look(report)
        return report[name]

    def _check_reset(self) -> None:
        if not self._is_reset:
            raise gymnasium.error.ResetNeeded("call reset() first")
