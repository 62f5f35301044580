"""Plays the games that the weights are fitted to, and holds their record as arrays."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from sweepcore.solver._choose.outlook import Term
from sweepcore.solver._choose.traits import GuessTrait, MoveTrait, Trait

from sweepcore import _settings, solver
from sweepcore.solver._play.recorder import Recorder

# The games of one record: how many, their size and their start. Small crowded boards are a cheap
# source of positions like those near the end of an expert game.
BOARDS = [
    (70, (16, 30, 99), "safe"),
    (8, (16, 30, 99), "opening"),
    (10, (16, 16, 40), "safe"),
    (10, (9, 9, 10), "safe"),
    (8, (10, 10, 22), "opening"),
    (2, (8, 8, 16), "safe"),
    (2, (14, 16, 54), "opening"),
]
DRAWS = 12  # How many layouts each close choice is played out on.
MOVE_NAMES = [f"{trait.name} {rank}" for rank in (1, 2, 3) for trait in list(MoveTrait)[:-1]]
TRAIT_NAMES = [trait.name for trait in list(Trait)[:-1]] + MOVE_NAMES
TERM_NAMES = [term.name for term in list(Term)[:-1]]
GUESS_NAMES = [trait.name for trait in list(GuessTrait)[:-1]]
ROW = np.dtype(  # The struct RecordRow of recorder.pyx.
    [
        (name, "f4")
        for name in ("is_click", "outcomes", "safety", "result", "draws", "done", "score")
    ]
    + [("terms", "f4", len(TERM_NAMES)), ("traits", "f4", 2 * len(GUESS_NAMES))]
)
_UNIT = 2048  # Inputs are stored as multiples of 1 / _UNIT in 16 bits, which halves the memory.


def play(seed: int, number: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows and the positions of one batch, which has a broad record and a close one."""
    random = np.random.default_rng([seed, number])
    rows, positions = bytearray(), bytearray()
    for (games, size, start), draws in product(BOARDS, [0, DRAWS]):
        settings = _settings.checked(*size, start)
        seeds = random.integers(2**64, size=games, dtype=np.uint64).tolist()
        record = Recorder(*size, settings.spare, *solver.first_click(settings)).record(seeds, draws)
        rows += record[0]
        positions += record[1]
    width = 1 + len(TRAIT_NAMES)
    return np.frombuffer(rows, ROW), np.frombuffer(positions, "f4").reshape(-1, width)


class Whitening:
    """Turns traits into inputs that are nearly uncorrelated, from which a network learns faster."""

    def __init__(self, traits: np.ndarray) -> None:
        self.mean = traits.mean(0, dtype="f8")
        values, vectors = np.linalg.eigh(np.corrcoef(traits.T))
        self.matrix = (vectors / np.sqrt(values + 0.03)) @ vectors.T / traits.std(0)[:, None]


@dataclass
class Batch:
    rows: np.ndarray
    chance: np.ndarray  # Each position's share of its row.
    won: np.ndarray  # Whether each position has no unknown cell.
    packed: np.ndarray

    @classmethod
    def of(cls, rows: np.ndarray, positions: np.ndarray, whitening: Whitening) -> "Batch":
        counts, traits = rows["outcomes"].astype(int), positions[:, 1:]
        tried = np.add.reduceat(positions[:, 0], counts.cumsum() - counts)
        inputs = (traits - whitening.mean) @ whitening.matrix
        packed = np.rint(inputs * _UNIT).clip(-32767, 32767).astype("i2")
        won = traits[:, Trait.UNKNOWN_CELLS] == 0
        return cls(rows, positions[:, 0] / tried.repeat(counts), won, packed)

    def inputs(self) -> np.ndarray:
        return self.packed * np.float32(1 / _UNIT)

    def starts(self) -> np.ndarray:
        """The first row of each choice."""
        return np.flatnonzero(self.rows["is_click"] == 0)

    def choices(self) -> np.ndarray:
        """The number of the choice that each row belongs to."""
        return (self.rows["is_click"] == 0).cumsum() - 1

    def guesses(self) -> np.ndarray:
        return self.rows["safety"] < 1

    def centred(self, values: np.ndarray) -> np.ndarray:
        """The values of the guesses, each less the mean of those tried in the same position."""
        choice = self.choices()[self.guesses()]
        _, first, counts = np.unique(choice, return_index=True, return_counts=True)
        values = values[self.guesses()]
        return values - (np.add.reduceat(values, first).T / counts).T.repeat(counts, 0)
