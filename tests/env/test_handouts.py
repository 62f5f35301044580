"""Labels, planes, given layouts and seeding: what a researcher asks of the environments."""

import doctest
import importlib
import pickle
import pickletools
import sys
from collections import OrderedDict
from types import ModuleType

import numpy as np
import pytest

from sweepcore import EXPERT, Board, Game, Position, solver

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("sweepcore.env")

NAME = "sweepcore/Minesweeper-v0"
LABELS = ("mines", "odds", "best_move", "seed", "won")
CORNER = ["EEE", "EEM"]


def episode(env, **arguments):
    """The (observation, info) pairs of one episode of the solver's moves."""
    steps, done = [env.reset(**arguments)], False
    while not done:
        observation, _, done, _, info = env.step(steps[-1][1]["best_move"])
        steps.append((observation, info))
    return steps


@pytest.mark.solver
def test_labels_are_the_truth_and_what_the_solver_says_of_the_view():
    env, outcomes = gymnasium.make(NAME, rows=5, cols=6, mines=6, info=LABELS), set()
    for seed in range(8):
        steps = episode(env, seed=seed)
        assert not steps[0][1]["mines"].any()
        game = Game(5, 6, 6, seed=steps[0][1]["seed"])
        game.click(*divmod(steps[0][1]["best_move"], 6))
        for view, info in steps:
            assert info.keys() == set(LABELS)
            assert info["odds"].tolist() == solver.probabilities(Position(view, 6, start="safe"))
        for view, info in steps[:-1]:
            assert divmod(info["best_move"], 6) == solver.best_move(Position(view, 6, start="safe"))
        for _, info in steps[1:]:
            assert info["mines"].dtype == bool
            assert set(map(tuple, np.argwhere(info["mines"]).tolist())) == set(game.weights())
        assert steps[-1][1]["best_move"] == 0
        outcomes.add(steps[-1][1]["won"])
    assert outcomes == {True, False}


@pytest.mark.solver
@pytest.mark.parametrize(
    ("start", "risk", "move"),
    [("any", 99 / 480, 0), ("safe", 0, 0), ("opening", 0, 93), ("no-guess-dense", 0, 93)],
)
def test_labels_before_the_first_click_follow_the_start_rule(start, risk, move):
    task = {"rows": 16, "cols": 30, "mines": 99, "start": start, "info": LABELS}
    layout = Board.random(*EXPERT, seed=0)
    info = gymnasium.make_vec(NAME, 2, **task).reset(options={"boards": [None, layout]})[1]
    assert np.allclose(info["odds"][0], risk) and np.allclose(info["odds"][1], 99 / 480)
    assert info["best_move"].tolist() == [move, 0]
    env = gymnasium.make(NAME, **task)
    for board, given in enumerate([None, layout]):
        one = env.reset(options={"board": given})[1]
        assert (one["odds"] == info["odds"][board]).all()
        assert one["best_move"] == info["best_move"][board]


@pytest.mark.slow
@pytest.mark.solver
def test_a_board_that_is_too_hard_has_finite_odds_that_are_not_called_exact():
    side = 81
    mined = np.random.default_rng(0).random((side, side)) < 0.4
    mined[1::2, 1::2] = False
    task = {"rows": side, "cols": side, "mines": 1}
    envs = gymnasium.make_vec(NAME, 2, info=["odds", "exact"], **task)
    assert envs.reset(options={"board": mined})[1]["exact"].all()
    # The tangle is opened without labels, which would take seconds for each click.
    labelled, envs._task = envs._task, envs._task._replace(info=())
    for row in range(1, side, 2):
        for col in range(1, side, 2):
            envs.step([row * side + col, side + 1])
    envs._task = labelled
    info = envs.step([side + 1] * 2)[4]
    assert info["exact"].tolist() == [False, True]
    assert np.abs(info["odds"][0] - mined).mean() < np.abs(info["odds"][1] - mined).mean()


@pytest.mark.solver
@pytest.mark.parametrize("start", ["no-guess", "no-guess-dense"])
def test_the_best_moves_can_be_fed_back_and_win_every_no_guess_game(start):
    envs = gymnasium.make_vec(NAME, 8, rows=6, cols=6, mines=7, start=start, info=LABELS)
    assert not isinstance(envs, gymnasium.vector.SyncVectorEnv)
    info, ends = envs.reset(seed=0)[1], 0
    for _ in range(50):
        _, _, terminated, _, info = envs.step(info["best_move"])
        assert (info["won"] == terminated).all()
        ends += terminated.sum()
    assert ends > 8


@pytest.mark.solver
def test_a_deal_that_fails_changes_no_board():
    envs = gymnasium.make_vec(NAME, 2, rows=2, cols=5, mines=1, start="no-guess-dense")
    envs.reset(options={"boards": [["EEEEE", "EEEEM"], None]})
    with pytest.raises(ValueError, match="environment 1: found no 2x5 layout"):
        envs.step([0, 0])
    assert envs.action_masks().all()


def test_the_planes_are_hidden_then_the_numbers_then_detonated(backend):
    envs = gymnasium.make_vec(NAME, 1, rows=2, cols=3, mines=1, observation="one-hot")
    envs.reset(options={"board": CORNER})
    envs.step([0])
    planes = envs.step([5])[0]
    assert planes in envs.observation_space and planes.dtype == np.uint8
    assert planes[0].argmax(axis=0).tolist() == [[1, 2, 0], [1, 2, 10]]
    assert (planes.sum(axis=1) == 1).all()


@pytest.mark.parametrize(
    "layout",
    [
        CORNER,
        Board(CORNER),
        Board(["B1W", "B1X"]),
        np.asarray(Board(CORNER)),
        [[0, 0, 0], [0, 0, 1]],
        np.array([[0, 0, 0], [0, 0, 1]], bool),
        np.array([[0, 0, 0], [0, 0, 1]], np.uint8),
        memoryview(b"EEEEEM").cast("B", (2, 3)),
        memoryview(bytes([0, 0, 0, 0, 0, 1])).cast("B", (2, 3)),
    ],
)
def test_a_given_layout_is_played_once_with_its_own_count_of_mines(layout):
    env = gymnasium.make(NAME, rows=2, cols=3, mines=3, info=("mines", "seed"))
    view, info = env.reset(seed=0, options={"board": layout})
    assert (view == -1).all() and info["seed"] == -1
    assert info["mines"].tolist() == [[False] * 3, [False, False, True]]
    assert [env.step(action)[1] for action in (0, 2)] == pytest.approx([0.8, 1.2])
    info = env.reset()[1]
    assert info["seed"] >= 0 and not info["mines"].any()


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"boards": [CORNER]}, ValueError, "must have 2 layouts"),
        ({"boards": Board(CORNER)}, TypeError, "a list or an array"),
        ({"boards": [CORNER, ["EE", "EM"]]}, ValueError, "environment 1: the layout is 2x2"),
        ({"boards": [CORNER, ["EEE", "EEq"]]}, ValueError, "environment 1: row 1, col 2"),
        ({"boards": [CORNER, [[0, 0, 0], [0, 2, 0]]]}, ValueError, "environment 1: row 1, col 1"),
        ({"board": ["MMM", "MMM"]}, ValueError, "one empty cell"),
        ({"board": CORNER, "boards": [None, None]}, ValueError, "not both"),
    ],
)
def test_bad_layouts_change_no_board(backend, options, kind, message):
    envs = gymnasium.make_vec(NAME, 2, rows=2, cols=3, mines=4)
    envs.reset(seed=0)
    envs.step([0, 0])
    with pytest.raises(kind, match=message):
        envs.reset(options=options)
    assert not envs.action_masks()[:, 0].any()


def test_an_unknown_option_gives_one_warning(backend):
    for env in gymnasium.make(NAME), gymnasium.make_vec(NAME, 3):
        with pytest.warns(UserWarning, match="ignores the option 'layout'") as caught:
            env.reset(options={"layout": CORNER})
        assert len(caught) == 1


def test_a_pickle_keeps_given_layouts_and_the_step_limit(backend):
    envs = gymnasium.make_vec(NAME, 1, rows=2, cols=3, mines=3, max_episode_steps=1)
    envs.reset(options={"board": CORNER})
    _, rewards, _, truncated, _ = pickle.loads(pickle.dumps(envs)).step([0])
    assert rewards == pytest.approx([0.8]) and truncated.all()


@pytest.fixture(params=["single", "vector"])
def env(request, backend):
    return gymnasium.make(NAME) if request.param == "single" else gymnasium.make_vec(NAME, 3)


def seeds(env, **arguments):
    return np.ravel(env.reset(**arguments)[1]["seed"]).tolist()


def test_setting_the_generator_seeds_the_next_episodes(env):
    found = []
    for seed in 1, 2, 1:
        env.np_random = np.random.default_rng(seed)
        found.append(seeds(env) + seeds(env))
    assert found[0] == found[2] != found[1]
    assert len(set(found[0])) == len(found[0])


def test_the_generators_seed_replays_unseeded_episodes(env):
    first = seeds(env) + seeds(env)
    assert seeds(env, seed=env.np_random_seed) + seeds(env) == first


def test_a_pickle_names_only_public_paths(env):
    info = env.reset()[1]
    words = [word for _, word, _ in pickletools.genops(pickle.dumps((env, info)))]
    paths = {word.partition(":")[0] for word in map(str, words) if word.startswith("sweepcore.")}
    assert paths == {"sweepcore.env"}


@pytest.fixture
def narrow():
    """An array library that cuts integers to 32 bits without a word, as JAX does by default."""
    pytest.importorskip("array_api_compat")
    pytest.importorskip("numpy", minversion="2.1")  # Gymnasium's conversion refuses an older one.

    def asarray(value, device=None):
        array = np.asarray(value)
        return array.astype(np.int32) if array.dtype == np.int64 else array

    library = ModuleType("narrow")
    vars(library).update(asarray=asarray, from_dlpack=asarray, int64=np.int64)
    return library


def test_array_conversion_keeps_a_seed_whole(env, narrow):
    from gymnasium.wrappers.array_conversion import array_conversion

    for info in env.reset(seed=0)[1], env.step(env.action_space.sample())[4]:
        assert np.all(info["seed"] > 2**32)
        for library in narrow, np:
            converted = array_conversion(info, library)
            assert np.array_equal(converted["seed"], info["seed"])
            assert isinstance(converted["won"], np.ndarray)


def test_array_conversion_keeps_the_seeds_of_gymnasiums_own_vector_environment(narrow):
    from gymnasium.wrappers.array_conversion import array_conversion

    info = gymnasium.make_vec(NAME, 2, "sync").reset(seed=0)[1]
    converted = array_conversion(info, narrow)
    assert list(converted) == list(info) and converted["seed"].tolist() == info["seed"].tolist()


def test_array_conversion_treats_other_dicts_as_gymnasium_does(narrow):
    from gymnasium.wrappers.array_conversion import array_conversion

    converted = array_conversion(OrderedDict(seed=7, final_obs=np.arange(2), steps=2**32), narrow)
    assert type(converted) is OrderedDict
    assert [one.dtype for one in converted.values()] == [np.int32] * 3


def test_info_is_a_plain_dict_which_tree_functions_enter(env):
    assert type(env.reset(seed=0)[1]) is type(env.step(env.action_space.sample())[4]) is dict


def test_array_conversion_takes_a_same_step_reset(backend, narrow):
    from gymnasium.wrappers.array_conversion import array_conversion

    envs = gymnasium.make_vec(NAME, 2, autoreset_mode="SameStep", rows=2, cols=3, mines=0)
    first = envs.reset(seed=0, options={"boards": [None, CORNER]})[1]
    info = array_conversion(envs.step([0, 0])[4], narrow)
    assert info["final_obs"][0].tolist() == [[0] * 3] * 2 and info["final_obs"][1] is None
    assert info["final_info"]["seed"][0] == first["seed"][0]


def test_no_two_environments_share_their_metadata(env):
    env.metadata["autoreset_mode"] = "changed"
    env.metadata["render_modes"].clear()
    assert gymnasium.make(NAME).metadata == {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}


def test_the_packages_docstring():
    failed, tried = doctest.testmod(sys.modules["sweepcore.env"])
    assert tried and not failed


def test_the_adapter_names_its_extra_when_that_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "stable_baselines3.common.vec_env", None)
    monkeypatch.delitem(sys.modules, "sweepcore.env.sb3", raising=False)
    with pytest.raises(ImportError, match=r'pip install "\.\[sb3\]"'):
        importlib.import_module("sweepcore.env.sb3")
