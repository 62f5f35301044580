"""The forecast's network in NumPy, and how it learns.

Two errors are made small together. One is between the guesses of a position: the differences in
their forecasts should be the differences in their results. That is the aim, but results are
noisy. The other has no noise: a position's forecast should be that of its best click.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from records import GUESS_NAMES, TRAIT_NAMES, Batch

WIDTHS = len(TRAIT_NAMES), 32, 16, 1  # forecast.pyx has the same.
STEADINESS = 1.0  # The weight of the second error against the first.
BOTH_WAYS = 0.7  # How much of the second error pulls on the click. Far less makes forecasts drift.
LEVEL = 0.005  # The weight of an error that all the guesses of a position share.
OUTSIDER = 0.3  # The weight of a guess that is far from the best.
RATE = 0.003  # The first step size, which falls to 0.
DECAY = 0.07  # How fast the weights shrink towards 0, so that they fit less noise.


class Network:
    def __init__(self, random: np.random.Generator) -> None:
        self.weights = [
            (random.standard_normal(shape) / 4 / shape[0] ** 0.5).astype("f4")
            for shape in pairwise(WIDTHS)
        ]
        self.biases = [np.zeros(width, "f4") for width in WIDTHS[1:]]
        self.bonus = np.zeros(2 * len(GUESS_NAMES), "f4")

    def worths(self, batch: Batch) -> np.ndarray:
        """Each row's chance to win. It keeps what `gradients` needs."""
        self._layers, self._roots = [batch.inputs()], []
        for weights, bias in zip(self.weights[:-1], self.biases, strict=False):
            sums = self._layers[-1] @ weights + bias
            self._roots.append(np.sqrt(sums * sums + 1))
            self._layers.append(sums + self._roots[-1])
        total = self._layers[-1] @ self.weights[-1][:, 0] + self.biases[-1]
        forecast = np.where(batch.won, 1, 1 / (1 + np.exp(-total)))
        self._slope = forecast * (1 - forecast)
        counts = batch.rows["outcomes"].astype(int)
        mean = np.add.reduceat(forecast * batch.chance, counts.cumsum() - counts)
        self._plain = batch.rows["safety"] * mean
        self._factor = 1 + batch.rows["traits"] @ self.bonus
        return self._plain * self._factor

    def gradients(self, batch: Batch) -> list[np.ndarray]:
        """Of the weights, the biases and the bonus."""
        rows, worths = batch.rows, self.worths(batch)
        between = result_errors(batch, worths)
        error = between + LEVEL * batch.guesses() * (worths - rows["result"])
        error += steadiness_errors(batch, worths)
        back = (error * rows["safety"] * self._factor).repeat(rows["outcomes"].astype(int))
        back = (back * batch.chance * self._slope)[:, None]
        of_weights, of_biases = [], []
        for i in reversed(range(len(self.weights))):
            of_weights.insert(0, self._layers[i].T @ back)
            of_biases.insert(0, np.ones(len(back), "f4") @ back)
            if i:
                back = np.dot(back, self.weights[i].T) * self._layers[i] / self._roots[i - 1]
        return [*of_weights, *of_biases, (between * self._plain) @ rows["traits"]]

    def learn(self, batches: Sequence[Batch], passes: int, random: np.random.Generator) -> None:
        """One step for each batch, scaled so that its noise is alike in all directions."""
        order = np.concatenate([random.permutation(len(batches)) for _ in range(passes)])
        values = [*self.weights, *self.biases, self.bonus]
        means = [np.zeros_like(value) for value in values]
        noises = [np.zeros((len(value), len(value))) for value in values]
        scalings = list(noises)
        for step, number in enumerate(order, 1):
            rate = RATE * (1 - step / len(order)) * min(1, step / 100)
            for i, gradient in enumerate(self.gradients(batches[number])):
                matrix = gradient.reshape(len(gradient), -1)
                noises[i] += max(0.003, 1 / step) * (matrix @ matrix.T - noises[i])
                if step % 20 == 1:
                    scalings[i] = scaling(noises[i]) * gradient.size**0.5
                means[i] += 0.1 * (gradient - means[i])
                values[i] -= rate * (scalings[i] @ means[i])
            for weights in self.weights:
                weights *= 1 - rate * DECAY


def scaling(noise: np.ndarray) -> np.ndarray:
    """The matrix that makes noise of this covariance nearly white, and 1 in size."""
    sizes, vectors = np.linalg.eigh(noise)
    matrix = (vectors / np.sqrt(sizes + 0.001 * sizes.mean())) @ vectors.T
    return matrix / np.sqrt(np.trace(matrix @ noise @ matrix))


def result_errors(batch: Batch, worths: np.ndarray) -> np.ndarray:
    """The slope of the first error by each row's worth."""
    rows, starts, choices = batch.rows, batch.starts(), batch.choices()
    lead = np.maximum.reduceat(np.where(batch.guesses(), rows["score"], -1), starts)
    closeness = np.exp(-abs(lead[choices] - rows["score"]) / 0.025)
    care = rows["draws"] * (OUTSIDER + (1 - OUTSIDER) * closeness)
    miss = worths - rows["result"]
    shared = np.add.reduceat(care * miss, starts) / (np.add.reduceat(care, starts) + 1e-9)
    return care * (miss - shared[choices])


def steadiness_errors(batch: Batch, worths: np.ndarray) -> np.ndarray:
    """The same for the second. It counts for less late in a game, where luck makes it large."""
    rows, starts, choices = batch.rows, batch.starts(), batch.choices()
    best = np.maximum.reduceat(worths * rows["is_click"], starts)
    done = np.maximum.reduceat(rows["done"], starts)
    done = done[np.maximum.accumulate(np.arange(len(done)) * (done > 0))]  # As at the last guess.
    gap = STEADINESS * (1 - 0.9 * done**2) * (worths[starts] - best) * (best > 0)
    pull = np.where(rows["is_click"], -BOTH_WAYS * (worths == best[choices]), 1)
    return (gap[choices] * pull).astype("f4")
