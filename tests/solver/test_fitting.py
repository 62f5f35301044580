"""tools/fit_weights.py and tools/measure_gain.py, and the play-outs that they rest on."""

import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from sweepcore import solver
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
    from sweepcore.solver._play.recorder import Recorder

    row = runpy.run_path(TOOLS / "records.py")["ROW"]

    def results(draws):
        """The guesses, and the score that marks the one which is recorded most often."""
        record = Recorder(5, 5, 8, Spare.CELL, 0, 0).record(range(2500), draws)
        rows = np.frombuffer(record[0], row)
        rows = rows[rows["draws"] > 0]
        scores, counts = np.unique(rows["score"], return_counts=True)
        return rows, scores[counts.argmax()]

    (own, _), (drawn, commonest) = results(0), results(8)
    own, drawn = (rows["result"][rows["score"] == commonest] for rows in (own, drawn))
    error = np.hypot(*(sample.std() / len(sample) ** 0.5 for sample in (own, drawn)))
    assert abs(own.mean() - drawn.mean()) < 3 * error < 0.1


def test_played_out_guesses_have_their_exact_chances_and_leave_the_game_as_it_was():
    from sweepcore.solver._play.playouts import Playouts

    game, twin = (Playouts(3, 4, 3, Spare.CELL, 0, 0) for _ in range(2))
    for seed in range(6):
        game.start(seed)
        twin.start(seed)
        while view := game.play_to_guess():
            assert view == twin.play_to_guess()
            analysis = solver.analyse(view, 3)
            cells = map(tuple, np.argwhere(np.array(view) < 0).tolist())
            cells = [cell for cell in cells if analysis.outcome(*cell).risk < 1][:3]
            exact = [analysis.outcome(*cell).win_chance for cell in cells]
            assert game.chances(cells, 1500) == pytest.approx(exact, abs=0.03)
            game.guess(*analysis.move)
            twin.guess(*analysis.move)
        assert twin.play_to_guess() is None


@pytest.mark.slow
def test_strong_gains_nothing_on_itself_and_something_on_fast():
    def measure(strategy, games):
        options = f"--strategy {strategy} --size 5 5 7 --games {games} --draws 200 --seed 1"
        command = [sys.executable, TOOLS / "measure_gain.py", sys.executable, *options.split()]
        words = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()
        return float(words[0]), float(words[2])

    assert measure("strong", 10) == (0, 0)
    gain, margin = measure("fast", 100)
    assert 0 < margin < gain < 10
