"""The public names and signatures. Programs depend on them: add, but never change or remove."""

import inspect
import re

import pytest
from helpers import python

import sweepcore
from sweepcore import Board, Game, Move, Position, Replay, Solution, Summary, reference, solver
from sweepcore.cli import _COMMANDS

CELL = "(self, row, col)"
FUNCTIONS = {
    sweepcore.update_board: "(board, click)",
    reference.update_board: "(board, click, order='dfs')",
    solver.probabilities: "(view, mines=Ellipsis, *, density=0.2)",
    solver.best_move: "(view, mines=Ellipsis, *, strategy='fast', density=0.2)",
    solver.analyse: "(view, mines=Ellipsis, *, strategy='fast', density=0.2)",
    solver.batch_probabilities: "(views, mines, *, threads=None)",
    solver.batch_best_moves: "(views, mines, *, strategy='fast', threads=None)",
    sweepcore.difficulty: "(board, row, col)",
    sweepcore.fewest_clicks: "(board)",
    sweepcore.measure: "(board)",
    sweepcore.review: "(game_or_replay)",
    sweepcore.simulate: (
        "(rows, cols, mines, *, games, seed=None, start='safe', strategy=None, executor=None,"
        " progress=None, first=None)"
    ),
    sweepcore.compare: (
        "(rows, cols, mines, a, b, *, games, seed=None, start='safe', first=None, executor=None,"
        " progress=None)"
    ),
    Board: "(cells, /)",
    Game: "(rows, cols, mines, *, seed=None, start='safe')",
    Position: "(view, mines=None, *, cut=(), start='any')",
    Move: "(kind, row, col)",
}
MEMBERS = {
    Solution: {"updateBoard": "(self, board, click)"},
    Board: {
        "wrap": "(buffer, shape=None)",
        "random": "(rows, cols, mines, *, seed=None)",
        "from_mines": "(mask)",
        "parse": "(text, *, legend=None)",
        "load": "(path, *, legend=None)",
        "save": "(self, path)",
        "shape": None,
        **dict.fromkeys(["click", "flag", "waves"], CELL),
        **dict.fromkeys(["bbbv", "tolist", "view", "copy"], "(self)"),
    },
    Game: {
        "from_board": "(board, weights=None)",
        "loads": "(text)",
        "load": "(path)",
        "save": "(self, path)",
        **dict.fromkeys(["click", "flag", "chord"], CELL),
        **dict.fromkeys(["undo", "view", "copy", "board", "weights", "dumps"], "(self)"),
        "position": "(self)",
        **dict.fromkeys(["status", "shape", "seed", "start", "moves"]),
        **dict.fromkeys(["mines", "mine_types", "mines_left", "notes"]),
    },
    Position: {
        "parse": "(data, *, legend=None)",
        "load": "(path, *, legend=None)",
        **dict.fromkeys(["view", "mines", "cut", "start"]),
    },
    Replay: {
        "parse": "(data)",
        "load": "(path)",
        "game": "(self)",
        "save": "(self, path)",
        **dict.fromkeys(["board", "moves", "times", "seconds", "won", "player", "clicks", "date"]),
    },
    Summary: {
        "game_seed": "(self, i)",
        **dict.fromkeys(["games", "wins", "win_rate", "interval", "seed", "lost", "first"]),
    },
    sweepcore.Comparison: dict.fromkeys(["a", "b", "only_a", "only_b", "difference", "interval"]),
    sweepcore.Changes: {},
    solver.Analysis: {"reason": CELL, "outcome": CELL, **dict.fromkeys(["safe", "mines", "why"])},
    solver.Outcome: dict.fromkeys(["risk", "numbers", "progress", "win_chance"]),
    solver.Reason: dict.fromkeys(["cell", "clues", "given", "level", "uses_total"]),
}
FLAGS = {
    "click": "--json --legend",
    "new": "--output --seed",
    "show": "--legend --mines --odds --output",
    "judge": "--bench --cases --json --language --output --seed --timeout --trust",
    "trace": "--case --legend --output --solution --trust",
    "play": "--legend --resume --seed --start",
    "web": "--no-browser --port",
    "solve": "--cut --density --json --legend --mines --output --why",
    "review": "--json --output",
    "simulate": "--against --dask --first --games --jobs --json --seed --start --strategy",
}


def signature(function):
    if not callable(function):
        return None
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([one.replace(annotation=one.empty) for one in parameters]))


def test_names_and_values():
    assert " ".join(sorted(sweepcore.__all__)) == (
        "BACKEND BEGINNER Board BoardError Changes Comparison DETONATED EXPERT FLAG Game HIDDEN"
        " INTERMEDIATE Level Move Position Replay Solution Status Summary compare difficulty"
        " fewest_clicks measure reference review simulate solver update_board"
    )
    assert " ".join(solver.__all__) == (
        "Analysis Outcome Reason TooHardError analyse batch_best_moves batch_probabilities"
        " best_move probabilities"
    )
    assert [(level.name, level) for level in sweepcore.Level] == [
        ("ONE_NUMBER", 1), ("TWO_NUMBERS", 2), ("MANY_NUMBERS", 3), ("MINE_TOTAL", 4), ("GUESS", 5)
    ]  # fmt: skip
    assert reference.__all__ == ["update_board"]
    assert (sweepcore.HIDDEN, sweepcore.DETONATED, sweepcore.FLAG) == (-1, -2, -3)
    levels = sweepcore.BEGINNER, sweepcore.INTERMEDIATE, sweepcore.EXPERT
    assert levels == ((9, 9, 10), (16, 16, 40), (16, 30, 99))
    assert list(sweepcore.Status) == ["playing", "won", "lost"]
    assert issubclass(sweepcore.BoardError, ValueError)
    assert issubclass(solver.TooHardError, RuntimeError)


def test_signatures():
    assert {function: signature(function) for function in FUNCTIONS} == FUNCTIONS


@pytest.mark.parametrize("kind", MEMBERS)
def test_members(kind):
    public = [name for name in dir(kind) if not name.startswith("_")]
    assert {name: signature(getattr(kind, name)) for name in public} == MEMBERS[kind]


def test_commands_and_flags(command):
    def flags(name):
        usage = command(name, "--help")[1].partition("\noptions:")[2]
        found = re.findall(r"^  (?:-\w(?: \w+)?, )?(--[\w-]+)", usage, re.MULTILINE)
        return " ".join(sorted(set(found) - {"--help"}))

    assert {name: flags(name) for name in _COMMANDS} == FLAGS


def test_every_name_is_there_on_first_use_but_a_click_loads_little():
    result = python("""
        import sys, sweepcore
        sweepcore.update_board([["E"]], (0, 0))
        print([one for one in ("formats", "game", "solver") if f"sweepcore.{one}" in sys.modules])
        assert set(sweepcore.__all__) <= set(dir(sweepcore)) and not hasattr(sweepcore, "Gamer")
        sweepcore.solver, sweepcore.reference.update_board, sweepcore.Position
        from sweepcore import *
    """)
    assert (result.stdout, result.stderr) == ("[]\n", "")
