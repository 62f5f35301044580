"""Trains MaskablePPO on a small board, and compares it with random legal clicks.

pip install ".[gym]" sb3-contrib
python examples/train_ppo.py
"""

import gymnasium
import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import sweepcore.env

SIDE, MINES, STEPS, EPISODES = 4, 2, 500_000, 2000


def make_env():
    env = gymnasium.make("sweepcore/Minesweeper-v0", rows=SIDE, cols=SIDE, mines=MINES)
    # The codes are kinds of cell and not amounts, so give the network each one-hot.
    one_hot = np.eye(11, dtype=np.float32)
    space = gymnasium.spaces.Box(0, 1, (SIDE * SIDE * 11,))
    return gymnasium.wrappers.TransformObservation(
        env, lambda view: one_hot[view - sweepcore.DETONATED].ravel(), space
    )


def win_rate(policy):
    env, wins = make_env(), 0
    for episode in range(EPISODES):
        observation, info = env.reset(seed=1_000_000 + episode)
        done = False
        while not done:
            action = policy(observation, info["action_mask"])
            observation, _, terminated, truncated, info = env.step(action)
            done = terminated or truncated
        wins += info["won"]
    return wins / EPISODES


def main():
    envs = make_vec_env(make_env, n_envs=32, seed=0)
    model = MaskablePPO("MlpPolicy", envs, n_steps=128, batch_size=512, learning_rate=1e-3, seed=0)
    model.learn(STEPS)

    rng = np.random.default_rng(0)
    random = win_rate(lambda _, mask: rng.choice(np.flatnonzero(mask)))
    trained = win_rate(
        lambda view, mask: model.predict(view, action_masks=mask, deterministic=True)[0]
    )
    print(f"wins: random legal clicks {random:.1%}, MaskablePPO {trained:.1%}")


if __name__ == "__main__":
    main()
