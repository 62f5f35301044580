"""Pickles that releases wrote: 0.1 is commit 3779f44, and 0.2 is 16f3ef0.

Never make them again: they must open as they are.
"""

import io
import json
import os
import pickle
from pathlib import Path

import pytest

import sweepcore
from sweepcore import Board, BoardError, Game, Level, Move, Status, cells, reference, solver

DATA = Path(__file__).parent / "data"
WITH_SB3 = bool(os.environ.get("SWEEPCORE_TEST_SB3"))
in_both_releases = pytest.mark.parametrize("release", ["0.1", "0.2"])


class NamedGame(Game):
    pass


class NamedBoard(Board):
    pass


class Unpickler(pickle.Unpickler):
    def find_class(self, module, name):
        """The two subclasses stand for those of the program that wrote the pickles."""
        return globals()[name] if module == "__main__" else super().find_class(module, name)


def needs_numpy_2():
    """The stored environments hold generators of NumPy 2, which NumPy 1 cannot read."""
    return pytest.importorskip("numpy", minversion="2")


@pytest.fixture
def release():
    return "0.2"


@pytest.fixture(params=["as stored", "pickled again"])
def stored(request, release):
    def load(name):
        with (DATA / f"pickles-{release}" / f"{name}.pickle").open("rb") as file:
            value = Unpickler(file).load()
        return value if request.param == "as stored" else pickle.loads(pickle.dumps(value))

    return load


@in_both_releases
def test_a_board(stored):
    board = stored("board")
    assert board == Board(["B1EE", "B1MW"])
    assert (board.click(0, 3), board[0, 3]) == (1, "1")


@in_both_releases
def test_a_game_with_its_history(stored, release, backend):
    game = stored("game")
    assert (game.seed, game.start, game.mine_types) == (7, "opening", {1: 3, 2: 1})
    assert game.moves == (Move("flag", 3, 5), Move("click", 0, 0))
    assert game.view()[1] == [0, 0, 0, 0, 3, -1]
    assert game.notes == ({} if release == "0.1" else {"player": "Ada"})
    assert [len(game.undo()) for _ in range(3)] == [17, 1, 0]


@in_both_releases
def test_a_game_from_a_board_and_one_not_yet_dealt(stored):
    lost, undealt = stored("game-from-board"), stored("game-undealt")
    assert (lost.status, str(lost.board())) == ("lost", "1FEE\nEWEX")
    assert (undealt.seed, undealt.start, undealt.moves) == (2**64 - 1, "no-guess", ())


def test_subclasses(stored):
    game, board = stored("subclasses")
    assert (type(game), game.name, game.notes) == (NamedGame, "Ada", {"level": 3})
    assert game.moves == (("click", 0, 0),)
    assert (type(board), str(board)) == (NamedBoard, "EM")


@in_both_releases
@pytest.mark.parametrize("name", ["changes", "changes-read"])
def test_changes(stored, name):
    changes = stored(name)
    assert (list(changes), len(changes)) == ([(0, 0), (0, 1), (1, 0), (1, 1)], 4)
    assert (1, 1) in changes and (1, 2) not in changes


@in_both_releases
def test_a_summary(stored, release):
    summary = stored("summary")
    assert (summary.games, summary.wins, summary.seed, summary.win_rate) == (100, 91, 5, 0.91)
    assert summary.lost == (() if release == "0.1" else (4, 10, 12, 13, 28, 31, 54, 61, 62))
    assert summary == sweepcore.Summary(100, 91, 5)
    assert "wins=91" in repr(summary)


def test_a_comparison(stored):
    both = stored("comparison")
    assert (both.a.wins, both.b.wins, both.only_a, both.only_b) == (91, 93, 1, 3)
    assert (both.difference, both.b.lost) == (0.02, (1, 2, 3, 5, 8, 13, 21))
    assert both.interval[0] < 0.02 < both.interval[1]


@in_both_releases
def test_small_values_and_errors(stored):
    move, status, bad, hard, solution = stored("values")
    assert (move, type(move), status) == (("flag", 1, 2), Move, Status.WON)
    assert (type(bad), type(hard)) == (BoardError, solver.TooHardError)
    assert type(solution) is sweepcore.Solution


def test_levels_and_measures(stored):
    levels, difficulty = stored("levels")
    assert (levels, difficulty.name) == (tuple(Level), "TWO_NUMBERS")
    found = stored("measures")
    assert (found.bbbv, found.openings, found.islands, found.zini) == (4, 2, 2, 4)


@in_both_releases
def test_functions_such_as_a_strategy(stored):
    assert stored("functions") == (
        solver.best_move,
        solver.probabilities,
        sweepcore.update_board,
        reference.update_board,
        sweepcore.simulate,
    )


def test_the_functions_that_came_later(stored):
    assert stored("more-functions") == (
        solver.analyse,
        solver.batch_best_moves,
        solver.batch_probabilities,
        sweepcore.compare,
        sweepcore.difficulty,
        sweepcore.measure,
        sweepcore.review,
    )


@pytest.mark.solver
def test_an_analysis_still_finds_its_reasons(stored):
    row, flagged, by_total, guess = stored("analyses")
    assert (row.odds, row.safe, row.mines) == ([[0, 1, 0, 0]], ((0, 3),), ((0, 1),))
    assert (row.move, row.win_chance, row.reason(0, 3).given) == ((0, 3), 1, ((0, 1),))
    assert (flagged.mines, flagged.reason(1, 1).clues) == (((1, 0), (1, 2)), ((0, 2),))
    assert by_total.safe == ((0, 2), (1, 2)) and by_total.reason(0, 2).uses_total
    assert (guess.move, guess.win_chance, guess.reason(0, 1)) == ((0, 1), 1 / 3, None)
    assert "1 safe" in repr(row)


def test_a_reason_is_still_put_in_words(stored):
    reasons = stored("reasons")
    assert [(one.clues, one.given, one.level) for one in reasons] == [
        (((0, 2),), ((0, 1),), Level.ONE_NUMBER),
        (((0, 0),), ((1, 1),), Level.ONE_NUMBER),
        (((0, 2),), ((1, 2),), Level.ONE_NUMBER),
        (((0, 0),), (), Level.MINE_TOTAL),
    ]
    ends = "(0, 3) is safe.", "(1, 0) is a mine.", "(1, 1) is safe.", "(0, 2) is safe."
    assert all(str(one).endswith(end) for one, end in zip(reasons, ends, strict=True))
    assert "1 mine in all" in str(reasons[-1])


def test_a_replay(stored):
    replay = stored("replay")
    assert (replay.player, replay.won, replay.seconds) == ("Ada", True, 1.25)
    assert replay.moves == (("click", 0, 0), ("flag", 0, 3), ("click", 1, 3))
    assert (replay.times, str(replay.board)) == ((0, 0.5, 1.25), "EEEM\nEEEE")
    assert (list(replay.game().undo()), "won" in repr(replay)) == ([(1, 3)], True)
    for clicks in replay.clicks, stored("clicks"):
        assert (clicks.left, clicks.right, clicks.double, clicks.effective) == (2, 1, 0, 3)


@pytest.mark.solver
def test_a_stored_replay_can_be_reviewed(stored):
    assert sweepcore.review(stored("replay")).steps[-1].verdict == "guess"


@pytest.mark.solver
def test_reviews(stored):
    won, lost = stored("review-of-replay"), stored("review-of-game")
    assert [step.verdict for step in won.steps] == ["first", "flag", "guess"]
    assert (won.luck, won.solved_bbbv, won.steps[-1]) == (0.5, 2, stored("step"))
    assert str(won).startswith("Won after 1 forced guess") and "Ada" in won._repr_html_()
    assert [(step.verdict, step.risk) for step in lost.steps] == [("first", 0), ("blunder", 1)]
    assert str(lost).startswith("Lost on move 2") and "lost" in repr(lost)


def test_a_step(stored):
    step = stored("step")
    assert (step.move, step.verdict, step.risk) == (("click", 1, 3), "guess", 0.5)
    assert (step.best, step.best_risk) == ((0, 3), 0.5)


@pytest.mark.solver
@pytest.mark.parametrize(
    ("release", "name"),
    [
        (release, name)
        for release in ("0.1", "0.2")
        for name in json.loads((DATA / f"pickles-{release}" / "next-steps.json").read_text())
    ],
)
def test_an_environment_plays_on_as_it_would_have(stored, release, name):
    pytest.importorskip("gymnasium")
    np = needs_numpy_2()
    env = stored(name)
    expected = json.loads((DATA / f"pickles-{release}" / "next-steps.json").read_text())[name]
    for action, step in zip(range(0, 20, 3), expected, strict=True):
        *results, info = env.step(
            action if name == "env" else [action, 19 - action, action * 7 % 20]
        )
        assert [np.asarray(one).tolist() for one in (*results, info["seed"])] == step
        if name == "env" and results[2]:
            env.reset()


@pytest.mark.solver
def test_the_oldest_protocols_which_make_a_tuple_without_its_class_defaults(stored):
    np = needs_numpy_2()
    pytest.importorskip("gymnasium")
    analysis = stored("analyses-protocol-1")[0]
    assert (analysis.safe, analysis.reason(0, 3).given) == (((0, 3),), ((0, 1),))
    for name, action in ("env", 3), ("vector", [3, 16, 1]):
        old, usual = stored(f"{name}-protocol-1"), stored(name)
        np.testing.assert_equal(old.step(action), usual.step(action))


@pytest.mark.skipif(not WITH_SB3, reason="needs PyTorch")
def test_the_sb3_adapter_plays_on(stored):
    views, rewards, dones, infos = stored("sb3").step([19, 0, 4])
    assert views[:, 0].tolist() == [[0, 0, 1, -1, -1], [1, -1, -1, -1, -1], [-1, -1, -1, -1, 1]]
    assert rewards.tolist() == pytest.approx([5 / 17, 1 / 17, 1 / 17]) and not dones.any()
    assert infos[0]["seed"] == 7520381586640552129


def paths_in(data):
    """Each of our classes and functions that a pickle names."""
    paths = set()

    class Recorder(pickle.Unpickler):
        def find_class(self, module, name):
            if module.startswith("sweepcore"):
                paths.add((module, name))
            return super().find_class(module, name)

    Recorder(io.BytesIO(data)).load()
    return paths


def internal_paths(value):
    public = [f"sweepcore{end}" for end in ("", ".solver", ".reference", ".env", ".env.sb3")]
    paths = paths_in(pickle.dumps(value))
    return [(module, name) for module, name in paths if module not in public or name[0] == "_"]


def test_an_internal_path_would_be_noticed():
    assert internal_paths([Board, cells.view_of]) == [("sweepcore.cells", "view_of")]


@pytest.mark.solver
@pytest.mark.parametrize(
    "path", sorted(DATA.glob("pickles-0.2/*.pickle")), ids=lambda one: one.stem
)
def test_a_new_pickle_of_any_kind_names_only_public_paths(path):
    if path.stem.startswith(("env", "vector")):
        pytest.importorskip("gymnasium")
        needs_numpy_2()
    if path.stem == "sb3" and not WITH_SB3:
        pytest.skip("needs PyTorch")
    value = Unpickler(io.BytesIO(path.read_bytes())).load()
    assert internal_paths(value) == []


@pytest.mark.solver
def test_the_public_names_and_the_newer_values_pickle_under_public_paths():
    modules = sweepcore, solver, reference
    names = [getattr(module, name) for module in modules for name in module.__all__]
    position = Game.from_board(["1EM", "EME"]).position()
    analysis = solver.analyse(position)
    assert internal_paths([*filter(callable, names), position, analysis]) == []
