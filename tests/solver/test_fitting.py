"""tools/fit_weights.py, and the record that it learns from."""

import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from sweepcore._starts import Spare
from sweepcore.solver._choose import weights

pytestmark = pytest.mark.solver

TOOLS = Path(__file__).parents[2] / "tools"


def shape(table):
    lines = (line.split(":") for line in table.strip().splitlines())
    return [(name, int(np.isfinite(np.array(row.split(), float)).sum())) for name, row in lines]


@pytest.mark.slow
def test_the_script_writes_tables_like_those_that_the_solver_reads(tmp_path):
    output = tmp_path / "weights.py"
    options = ["--batches", "2", "--passes", "3", "--output", output]
    command = [sys.executable, TOOLS / "fit_weights.py", *options]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert "weights[<int>SAFETY] = slide(" in printed
    written = runpy.run_path(output)
    for table in ["FIRST", "SECOND", "LAST", "BONUS"]:
        assert shape(written[table]) == shape(getattr(weights, table))


def test_drawn_layouts_give_a_guess_the_result_that_the_games_own_layouts_do():
    from sweepcore.solver._play.trials import record_games

    row = runpy.run_path(TOOLS / "trials.py")["ROW"]

    def results(draws):
        """The guesses, and the score that marks the one which is recorded most often."""
        record = record_games(5, 5, 8, Spare.CELL, 0, 0, range(2500), draws)
        rows = np.frombuffer(record[0], row)
        rows = rows[rows["draws"] > 0]
        scores, counts = np.unique(rows["score"], return_counts=True)
        return rows, scores[counts.argmax()]

    (own, _), (drawn, commonest) = results(0), results(8)
    own, drawn = (rows["result"][rows["score"] == commonest] for rows in (own, drawn))
    error = np.hypot(*(sample.std() / len(sample) ** 0.5 for sample in (own, drawn)))
    assert abs(own.mean() - drawn.mean()) < 3 * error < 0.1
