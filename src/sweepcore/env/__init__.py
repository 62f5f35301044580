"""Importing this registers "sweepcore/Minesweeper-v0" with Gymnasium.

`gymnasium.make` and `make_vec` take `rows`, `cols`, `mines` and `start`, as `Game` does.
`observation` is "view" or "one-hot". `info` lists the keys to hand out, from "action_mask", "seed",
"won", "mines", "odds", "best_move" and "exact". An action is `row * cols + col`. A bad argument
raises TypeError or ValueError. docs/env.md has the rewards, the options of `reset` and the limits.

>>> env = gymnasium.make("sweepcore/Minesweeper-v0", rows=2, cols=3, mines=1, info=["won"])
>>> view, info = env.reset(options={"board": ["EEE", "EEM"]})
>>> view, reward, terminated, truncated, info = env.step(0)
>>> view.tolist(), info
([[0, 1, -1], [0, 1, -1]], {'won': False})
"""

from sweepcore.errors import missing_extra

try:
    import gymnasium
except ImportError as error:
    raise missing_extra("sweepcore.env", "gym") from error

from sweepcore.env import _array_conversion
from sweepcore.env._single import MinesweeperEnv
from sweepcore.env._vector import LoopedVectorEnv, NativeVectorEnv, make

# Gymnasium's registry and pickles name these. Programs get them from Gymnasium.
__all__ = ["LoopedVectorEnv", "MinesweeperEnv", "NativeVectorEnv", "make"]

gymnasium.register(
    "sweepcore/Minesweeper-v0",
    entry_point="sweepcore.env:MinesweeperEnv",
    vector_entry_point="sweepcore.env:make",
)
_array_conversion.register()
