"""The public names and signatures. Programs depend on them: add, but never change or remove."""

import inspect
import re
import tomllib
from pathlib import Path

import pytest

import sweepcore
from sweepcore import Board, Game, Move, Solution, Summary, reference, solver
from sweepcore.cli import _COMMANDS

ROOT = Path(__file__).parents[1]
CELL = "(self, row, col)"
FUNCTIONS = {
    sweepcore.update_board: "(board, click)",
    reference.update_board: "(board, click, order='dfs')",
    solver.probabilities: "(view, mines)",
    solver.best_move: "(view, mines)",
    sweepcore.simulate: (
        "(rows, cols, mines, *, games, seed=None, start='safe', strategy=None, executor=None,"
        " progress=None)"
    ),
    Board: "(cells, /)",
    Game: "(rows, cols, mines, *, seed=None, start='safe')",
    Move: "(kind, row, col)",
}
MEMBERS = {
    Solution: {"updateBoard": "(self, board, click)"},
    Board: {
        "wrap": "(buffer, shape=None)",
        "random": "(rows, cols, mines, *, seed=None)",
        "parse": "(text)",
        "load": "(path)",
        "save": "(self, path)",
        "shape": None,
        **dict.fromkeys(["click", "flag", "waves"], CELL),
        **dict.fromkeys(["bbbv", "tolist", "view", "copy"], "(self)"),
    },
    Game: {
        "from_board": "(board, weights=None)",
        "load": "(path)",
        "save": "(self, path)",
        **dict.fromkeys(["click", "flag", "chord"], CELL),
        **dict.fromkeys(["undo", "view", "copy", "board", "weights"], "(self)"),
        **dict.fromkeys(["status", "shape", "seed", "start", "moves"]),
        **dict.fromkeys(["mines", "mine_types", "mines_left"]),
    },
    Summary: {
        "game_seed": "(self, i)",
        **dict.fromkeys(["games", "wins", "win_rate", "interval", "seed"]),
    },
    sweepcore.Changes: {},
}
FLAGS = {
    "click": "--json",
    "new": "--output --seed",
    "show": "--mines --odds --output",
    "judge": "--seed --timeout",
    "play": "--resume --seed --start",
    "solve": "--mines",
    "simulate": "--dask --games --jobs --json --seed --start",
}


def signature(function):
    if not callable(function):
        return None
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([one.replace(annotation=one.empty) for one in parameters]))


def test_names_and_values():
    assert " ".join(sorted(sweepcore.__all__)) == (
        "BACKEND BEGINNER Board BoardError Changes DETONATED EXPERT FLAG Game HIDDEN INTERMEDIATE"
        " Move Solution Status Summary reference simulate solver update_board"
    )
    assert solver.__all__ == ["TooHardError", "best_move", "probabilities"]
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
        found = re.findall(r"^  (?:-\w(?: \w+)?, )?(--\w+)", usage, re.MULTILINE)
        return " ".join(sorted(set(found) - {"--help"}))

    assert {name: flags(name) for name in _COMMANDS} == FLAGS


def test_cython_imports_point_down_the_layers():
    """import-linter holds the Python files to the same list."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    layers = project["tool"]["importlinter"]["contracts"][0]["layers"]
    depth = {name: i for i, layer in enumerate(layers) for name in layer.split(" | ")}
    paths = [path for suffix in ("pyx", "pxd") for path in ROOT.glob(f"src/*/*/*.{suffix}")]
    assert paths
    for path in paths:
        pattern = r"^from sweepcore(?:\.(\w+)| c?import (.+))"
        for found in re.findall(pattern, path.read_text(), re.MULTILINE):
            for name in "".join(found).split(", "):
                assert name == path.parent.name or depth[name] > depth[path.parent.name], path
