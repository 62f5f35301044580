"""Fits the weights by which the solver compares guesses. It needs NumPy and the compiled solver.

It rewrites the forecast's weights, which "strong" uses, and prints the outlook's for outlook.pyx.
A twentieth of the games are held out, to show what each fit gains on the outlook that is built in.
"""

import argparse
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np
from network import Network
from records import GUESS_NAMES, TERM_NAMES, TRAIT_NAMES, Batch, Whitening, play
from sweepcore.solver._choose.outlook import Term
from sweepcore.solver._choose.traits import GuessTrait

WEIGHTS = Path(__file__).parents[1] / "src/sweepcore/solver/_choose/weights.py"


def sliding_terms(batch: Batch) -> np.ndarray:
    """Each Term twice: for its weight at the start of a game, and for its weight at the end."""
    terms, done = batch.rows["terms"].astype("f8"), batch.rows["done"][:, None]
    return np.hstack([terms * (1 - done), terms * done])


def is_plain(batch: Batch) -> np.ndarray:
    """For each guess, whether the outlook sees all the tosses that matter in its position."""
    traits, terms = batch.rows["traits"], batch.rows["terms"]
    credit = traits[:, [GuessTrait.SETTLED, GuessTrait.RULED_OUT, GuessTrait.LINKED_TOSSES]].sum(1)
    unseen = abs(credit - terms[:, [Term.IN_TOSS, Term.WALL_OF_TOSS]].sum(1))
    return (np.maximum.reduceat(unseen, batch.starts()) < 0.02)[batch.choices()][batch.guesses()]


def fit_outlook(batches: Sequence[Batch]) -> np.ndarray:
    """Least squares, from the differences in the guesses' terms to those in their results."""
    size = 2 * len(TERM_NAMES)
    products, targets = np.zeros((size, size)), np.zeros(size)
    for batch in batches:
        terms = batch.centred(sliding_terms(batch))
        weighted = terms.T * batch.rows["draws"][batch.guesses()] * is_plain(batch)
        products += weighted @ terms
        targets += weighted @ batch.centred(batch.rows["result"])
    return np.linalg.lstsq(products, targets)[0]


def gain(batches: Sequence[Batch], scores: Iterable[np.ndarray]) -> str:
    """By how much the scores beat the built-in outlook's mean squared error, on plain guesses."""
    gains = np.concatenate(
        [
            batch.centred(batch.rows["result"] - batch.rows["score"]) ** 2
            - batch.centred(batch.rows["result"] - score) ** 2
            for batch, score in zip(batches, scores, strict=True)
        ]
    )
    draws = np.concatenate([one.rows["draws"][one.guesses()] * is_plain(one) for one in batches])
    return f"{1e6 * np.average(gains, weights=draws):.1f} millionths"


def table(title: str, names: Iterable[str], rows: np.ndarray) -> str:
    lines = (
        f"{name}: {' '.join(f'{value:.4g}' for value in row)}\n"
        for name, row in zip(names, rows, strict=True)
    )
    return f'\n{title} = """\n{"".join(lines)}"""\n'


def weights_module(network: Network, whitening: Whitening, command: str) -> str:
    """The whitening is folded into the first layer, so that the solver feeds it plain traits."""
    first = np.vectorize(lambda value: float(f"{value:.4g}"))(whitening.matrix @ network.weights[0])
    weights = [first, *network.weights[1:]]
    biases = [network.biases[0] - whitening.mean @ first, *network.biases[1:]]
    text = f'"""The forecast\'s weights, from `{command}`."""\n\n# ruff: noqa: E501\n'
    for title, layer, bias in zip(["FIRST", "SECOND", "LAST"], weights, biases, strict=True):
        names = TRAIT_NAMES if layer is first else [f"unit {i}" for i in range(len(layer))]
        text += table(title, [*names, "bias"], np.vstack([layer, bias]))
    return text + table("BONUS", ["always", "late"], network.bonus.reshape(2, len(GUESS_NAMES)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=2600, help="of 220 games and 1 MB each")
    parser.add_argument("--passes", type=int, default=10, help="how often each batch is learned")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    given = parser.parse_args()
    if given.batches < 2 or given.passes < 1 or given.seed < 0:
        parser.error("give at least 2 batches, 1 pass and a seed of 0")

    records = (play(given.seed, number) for number in range(given.batches))
    sample = list(islice(records, 10))
    whitening = Whitening(np.concatenate([positions for _, positions in sample])[:, 1:])
    batches = [Batch.of(*record, whitening) for record in chain(sample, records)]
    spare = max(given.batches // 20, 1)
    held_out, batches = batches[:spare], batches[spare:]

    outlook = fit_outlook(batches)
    for name, first, last in zip(TERM_NAMES, *outlook.reshape(2, -1), strict=True):
        print(f"    weights[<int>{name}] = slide({first:.2g}, {last:.2g}, done)")
    print("The outlook gains", gain(held_out, (sliding_terms(one) @ outlook for one in held_out)))

    random = np.random.default_rng(given.seed)
    network = Network(random)
    network.learn(batches, given.passes, random)
    print("The forecast gains", gain(held_out, map(network.worths, held_out)))
    options = f"--batches {given.batches} --passes {given.passes} --seed {given.seed}"
    text = weights_module(network, whitening, f"tools/fit_weights.py {options}")
    given.output.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
