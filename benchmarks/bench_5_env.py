"""Time in `step` alone: 1,024 boards, random legal clicks, resets included.

The peers are heavy, and run only after `pip install envpool jumanji dm-tree`.
"""

import gymnasium
import numpy as np
import pytest

import sweepcore.env  # noqa: F401 (registers the environment)

BOARDS = 1024
SIZES = {"9x9, 10 mines": (9, 9, 10), "10x10, 10 mines": (10, 10, 10), "expert": (16, 30, 99)}


class Sweepcore:
    def __init__(self, rows, cols, mines, mode):
        self.envs = gymnasium.make_vec(
            "sweepcore/Minesweeper-v0",
            BOARDS,
            rows=rows,
            cols=cols,
            mines=mines,
            autoreset_mode=mode,
        )
        self.info = self.envs.reset(seed=0)[1]
        self.last_step = None

    def masks(self):
        return self.info["action_mask"]

    def prepare(self, actions):
        return actions

    def step(self, actions):
        self.last_step = self.envs.step(actions)
        self.info = self.last_step[4]


class EnvPool:
    def __init__(self, rows, cols, mines):
        envpool = pytest.importorskip("envpool")
        if (rows, cols, mines) != (10, 10, 10):
            pytest.skip("EnvPool has one size")
        self.envs = envpool.make_gymnasium("Minesweeper-v0", num_envs=BOARDS, num_threads=1)
        self.observation = self.envs.reset()[0]

    def masks(self):
        return self.observation["action_mask"].reshape(BOARDS, -1)

    def prepare(self, actions):
        return np.stack(divmod(actions, 10), axis=1).astype(np.int32)

    def step(self, actions):
        self.observation = self.envs.step(actions)[0]


class Jumanji:
    def __init__(self, rows, cols, mines, resets):
        jumanji = pytest.importorskip("jumanji")
        import jax
        from jumanji.environments.logic.minesweeper.generator import UniformSamplingGenerator
        from jumanji.wrappers import AutoResetWrapper

        env = jumanji.make("Minesweeper-v0", generator=UniformSamplingGenerator(rows, cols, mines))
        env = AutoResetWrapper(env) if resets else env
        self.jax, self.cols, self.advance = jax, cols, jax.jit(jax.vmap(env.step))
        keys = jax.random.split(jax.random.PRNGKey(0), BOARDS)
        self.state, self.timestep = jax.jit(jax.vmap(env.reset))(keys)

    def masks(self):
        return np.asarray(self.timestep.observation.action_mask).reshape(BOARDS, -1)

    def prepare(self, actions):
        pairs = np.stack(divmod(actions, self.cols), axis=1).astype(np.int32)
        return self.jax.block_until_ready(self.jax.device_put(pairs))

    def step(self, actions):
        self.state, self.timestep = self.jax.block_until_ready(self.advance(self.state, actions))


CONTENDERS = {
    "sweepcore": lambda *size: Sweepcore(*size, "NextStep"),
    "sweepcore, same-step": lambda *size: Sweepcore(*size, "SameStep"),
    "EnvPool": EnvPool,
    "Jumanji": lambda *size: Jumanji(*size, resets=True),
    "Jumanji, no resets": lambda *size: Jumanji(*size, resets=False),
}


@pytest.mark.parametrize("contender", CONTENDERS)
@pytest.mark.parametrize("size", SIZES)
def test_step(measure, size, contender):
    envs, rng = CONTENDERS[contender](*SIZES[size]), np.random.default_rng(0)

    def fresh():
        masks = envs.masks()
        actions = (rng.random(masks.shape, np.float32) + masks).argmax(axis=1)
        return actions, envs.prepare(actions)

    def check(given, _):
        masks = envs.masks()
        opened, new_episode = masks[np.arange(BOARDS), given[0]] == 0, masks.all(axis=1)
        assert opened.any() and (opened | new_episode).all()

    for _ in range(15):  # compile, and let the episodes fall out of step
        envs.step(fresh()[1])
    measure(
        "Vector environments, time per board and step",
        size,
        contender,
        fresh=fresh,
        run=lambda given: envs.step(given[1]),
        check=check,
        rounds=60,  # a board that is never reset runs out of legal clicks soon after
        per=BOARDS,
        statistic="median",
    )
