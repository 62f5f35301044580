"""Importing this registers "sweepcore/Minesweeper-v0" with Gymnasium."""

try:
    import gymnasium
except ImportError as error:
    raise ImportError(
        'sweepcore.env needs the gym extra: run pip install ".[gym]" in a clone of sweepcore'
    ) from error

__all__: list[str] = []

gymnasium.register(
    "sweepcore/Minesweeper-v0",
    entry_point="sweepcore.env._single:MinesweeperEnv",
    vector_entry_point="sweepcore.env._vector:make",
)
