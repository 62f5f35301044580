"""Estimates how many more games "strong" wins than the player of another installed sweepcore.

"strong" plays the games. Wherever the rival would guess another cell, both guesses are played out
on layouts drawn afresh, or solved exactly if they can be. A game's gain is the sum of those
differences. Its mean would be exactly the difference in win rates if the rival played the guesses
out. For speed "fast" does, so the figure holds as far as the two value a guess alike.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from sweepcore import EXPERT, _settings, solver
from sweepcore.solver._play.playouts import Playouts

Cell: TypeAlias = tuple[int, int]
View: TypeAlias = tuple[tuple[int, ...], ...]

RIVAL = """
import json, sys
from sweepcore.solver import best_move
for line in sys.stdin:
    view, mines = json.loads(line)
    print(json.dumps(best_move(view, mines, strategy=sys.argv[1])), flush=True)
"""


def game_gain(
    game: Playouts, mines: int, moves: Callable[[View], tuple[Cell, Cell]], draws: int
) -> float:
    """Plays the game to its end. `moves` gives our guess and the rival's."""
    gain = 0.0
    while view := game.play_to_guess():
        ours, theirs = cells = moves(view)
        if ours != theirs:
            analysis = solver.analyse(view, mines)
            chances = [analysis.outcome(*cell).win_chance for cell in cells]
            if None in chances:
                chances = game.chances(cells, draws)
            gain += chances[0] - chances[1]
        game.guess(*ours)
    return gain


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="an interpreter that has the rival installed")
    parser.add_argument("--strategy", choices=["fast", "strong"], default="strong", help="its own")
    parser.add_argument("--size", type=int, nargs=3, default=EXPERT, help="rows, cols and mines")
    parser.add_argument("--games", type=int, default=40_000)
    parser.add_argument("--draws", type=int, default=80, help="layouts for each pair of guesses")
    parser.add_argument("--seed", type=int, required=True)
    given = parser.parse_args()
    if given.games < 2 or given.draws < 1:
        parser.error("give at least 2 games and 1 draw")
    mines = given.size[2]
    settings = _settings.checked(*given.size, "safe")
    game = Playouts(*given.size, settings.spare, *solver.first_click(settings))

    # With -I, neither PYTHONPATH nor the current folder can put our own code in the rival's place.
    command = [given.python, "-I", "-c", RIVAL, given.strategy]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as rival:

        @lru_cache(maxsize=10_000)
        def moves(view: View) -> tuple[Cell, Cell]:
            print(json.dumps([view, mines]), file=rival.stdin, flush=True)
            answer = rival.stdout.readline() or sys.exit("The rival stopped.")
            return solver.best_move(view, mines, strategy="strong"), tuple(json.loads(answer))

        seeds, gains = random.Random(given.seed), []
        for _ in range(given.games):
            game.start(seeds.getrandbits(64))
            gains.append(100 * game_gain(game, mines, moves, given.draws))
    margin = 1.96 * statistics.stdev(gains) / given.games**0.5
    print(f"{statistics.fmean(gains):+.3f} +- {margin:.3f} points (95%) in {given.games:,} games")


if __name__ == "__main__":
    main()
