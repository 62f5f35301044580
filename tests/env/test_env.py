import copy
import pickle

import numpy as np
import pytest

from sweepcore import Game

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("sweepcore.env")
pytestmark = pytest.mark.usefixtures("backend")

NAME = "sweepcore/Minesweeper-v0"
MODES = ["NextStep", "SameStep"]


def assert_same(ours, theirs):
    assert type(ours) is type(theirs) or (isinstance(ours, dict) and isinstance(theirs, dict))
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys()
        assert_same([ours[key] for key in ours], [theirs[key] for key in ours])
    elif isinstance(ours, tuple | list) or getattr(ours, "dtype", None) == np.dtype(object):
        for one, other in zip(ours, theirs, strict=True):
            assert_same(one, other)
    elif isinstance(ours, np.ndarray):  # NumPy's own assertion would take most of the test's time
        assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape)
        assert ours.tolist() == theirs.tolist()
    else:
        assert ours == theirs


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("observation", ["view", "one-hot"])
def test_gymnasiums_own_checks_pass(observation):
    from gymnasium.utils.env_checker import check_env

    check_env(gymnasium.make(NAME, render_mode="rgb_array", observation=observation).unwrapped)


def test_an_episode_is_a_game_and_its_rewards_add_up():
    env = gymnasium.wrappers.RecordEpisodeStatistics(
        gymnasium.make(NAME, rows=5, cols=7, mines=6, reward_win=10, reward_progress=2)
    )
    _, info = env.reset(seed=1)
    game = Game(5, 7, 6, seed=info["seed"])
    game.click(2, 3)
    steps = [env.step(17), env.step(17)]
    views = [game.view()] * 2
    for action in range(35):
        if game.board()[divmod(action, 7)] == "E":
            game.click(*divmod(action, 7))
            steps.append(env.step(action))
            views.append(game.view())
    assert [step[0].tolist() for step in steps] == views  # so no later step overwrote one
    assert steps[1][1:4] == (-0.1, False, False)
    _, _, terminated, truncated, info = steps[-1]
    assert (terminated, truncated, info["won"]) == (True, False, True)
    assert info["episode"]["r"] == pytest.approx(10 + 2 - 0.1)
    assert info["action_mask"].dtype == np.int8
    mines = sorted(row * 7 + col for row, col in game.weights())
    assert np.flatnonzero(info["action_mask"]).tolist() == mines
    assert np.flatnonzero(env.unwrapped.action_masks()).tolist() == mines

    env.reset(seed=1)
    env.step(17)
    _, reward, terminated, truncated, info = env.step(mines[0])
    assert (reward, terminated, truncated, info["won"]) == (-1, True, False, False)


def test_wasted_clicks_end_in_truncation():
    env = gymnasium.make(NAME, rows=2, cols=2, mines=1)
    env.reset(seed=0)
    assert [env.step(0)[2:4] for _ in range(4)] == [(False, False)] * 3 + [(False, True)]


TASKS = [
    {"rows": 2, "cols": 2, "mines": 1, "start": "any", "reward_wasted": -3},
    {"rows": 4, "cols": 5, "mines": 3, "max_episode_steps": 2, "info": ["mines", "won"]},
    {"rows": 4, "cols": 4, "mines": 2, "reward_win": 7, "reward_loss": -2},
    {"rows": 5, "cols": 67, "mines": 30, "start": "opening", "reward_progress": 0.3},
    {"rows": 3, "cols": 4, "mines": 2, "observation": "one-hot", "info": ()},
    {"rows": 9, "cols": 9, "mines": 9, "observation": "one-hot", "max_episode_steps": 3},
    {"rows": 4, "cols": 4, "mines": 3, "start": "no-guess", "info": ["odds", "seed", "exact"]},
    {"rows": 4, "cols": 4, "mines": 6, "start": "no-guess-dense", "info": ["mines", "best_move"]},
    {"rows": 3, "cols": 4, "mines": 2, "observation": "one-hot", "info": ["best_move", "odds"]},
]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("backend", "task"),
    # On the Python backend it is SyncVectorEnv, so a task with a step limit and one without do.
    [*(("compiled", task) for task in TASKS), *(("python", task) for task in TASKS[:2])],
    indirect=["backend"],
)
def test_the_vector_environment_equals_sync_over_the_single_one(backend, mode, task):
    task = task | {"render_mode": "ansi"}
    ours = gymnasium.make_vec(NAME, 6, autoreset_mode=mode, **task)
    theirs = gymnasium.make_vec(NAME, 6, "sync", {"autoreset_mode": mode}, **task)
    assert (ours.action_space, ours.observation_space) == (
        theirs.action_space,
        theirs.observation_space,
    )
    ours.action_space.seed(0)
    results = []
    for seed, mask in [(3, None), (None, None), ([1, None] * 3, None), (9, [True, False] * 3)]:
        options = mask and {"reset_mask": np.array(mask)}
        results.append([env.reset(seed=seed, options=copy.copy(options)) for env in (ours, theirs)])
        for _ in range(40):
            actions = ours.action_space.sample()
            actions[0] = 0  # it wastes its clicks until it is truncated
            results.append([ours.step(actions), theirs.step(actions)])
            assert_same(ours.action_masks(), np.stack(theirs.call("action_masks")))
    assert_same(ours.call("action_masks"), theirs.call("action_masks"))
    layouts = np.random.default_rng(0).random((6, task["rows"], task["cols"])) < 0.2
    for layout, mask in zip(layouts, np.eye(6, dtype=bool), strict=True):
        observations, _ = theirs.reset(options={"board": layout, "reset_mask": mask})
    results.append([ours.reset(options={"boards": layouts})[0], observations])
    for step in range(20):
        if step == 1:  # in the middle of the given layouts
            ours, theirs.envs = pickle.loads(pickle.dumps(ours)), copy.deepcopy(theirs.envs)
            ours.np_random = np.random.default_rng(1)
            theirs.set_attr("np_random", np.random.default_rng(1))
        actions = ours.action_space.sample()
        results.append([ours.step(actions), theirs.step(actions)])
    for result in results:
        assert_same(*result)
    assert ours.render() == theirs.render()
    assert any(result[0][2].any() for result in results[1:41])
    assert task["cols"] > 9 or any(result[0][3].any() for result in results[1:41])


@pytest.mark.parametrize("mode", MODES)
def test_the_usual_vector_wrappers_work(mode):
    wrappers = gymnasium.wrappers.vector
    envs = gymnasium.make_vec(NAME, 4, autoreset_mode=mode, rows=2, cols=3, mines=0)
    assert envs.reset(seed=np.int64(3))[1]["seed"][0] == envs.reset(seed=2)[1]["seed"][1]
    envs = wrappers.DictInfoToList(wrappers.RecordEpisodeStatistics(envs))
    envs.reset(seed=0)
    infos = envs.step([0, 1, 2, 3])[4]
    assert [(info["episode"]["r"], info["episode"]["l"]) for info in infos] == [(2, 1)] * 4


@pytest.mark.parametrize(
    ("actions", "kind"),
    [
        ([0, 81], IndexError),
        ([0, -1], IndexError),
        (np.array([0, 2**63], np.uint64), IndexError),
        ([0, 1.0], TypeError),
        ([True, False], TypeError),
        ([[0], [1]], ValueError),
    ],
)
def test_bad_actions_change_no_board(actions, kind):
    envs, env = gymnasium.make_vec(NAME, 2), gymnasium.make(NAME).unwrapped
    envs.reset(), env.reset()
    with pytest.raises(kind):
        envs.step(actions)
    with pytest.raises(kind):
        env.step(actions[1])
    assert envs.action_masks().all() and env.action_masks().all()


@pytest.mark.parametrize(
    ("arguments", "kind"),
    [
        ({"mines": 81, "start": "any"}, ValueError),
        ({"mines": 73, "start": "opening"}, ValueError),
        ({"reward_win": "1"}, TypeError),
        ({"reward_loss": float("nan")}, ValueError),
        ({"autoreset_mode": "Disabled"}, ValueError),
        ({"observation": "planes"}, ValueError),
        ({"info": "mines"}, TypeError),
        ({"info": ["mine"]}, ValueError),
        ({"max_episode_steps": 0}, ValueError),
        ({"max_episode_steps": 2.5}, TypeError),
        ({"num_envs": 0}, ValueError),
        ({"num_envs": 2**22 + 1}, ValueError),
    ],
)
def test_impossible_arguments_are_refused(arguments, kind):
    with pytest.raises(kind):
        gymnasium.make_vec(NAME, **arguments)


@pytest.mark.filterwarnings("error")
def test_a_tensor_of_actions_gives_no_warning():
    class Tensor:
        def __array__(self, dtype=None):  # as PyTorch's, it takes no `copy`
            return np.array([3])

    envs = gymnasium.make_vec(NAME, 1)
    envs.reset()
    assert envs.step(Tensor())[0][0, 0, 3] >= 0


def test_a_step_needs_a_reset_first():
    with pytest.raises(gymnasium.error.ResetNeeded):
        gymnasium.make_vec(NAME, 2).step([0, 0])


def test_a_pickled_vector_environment_plays_on():
    envs = gymnasium.make_vec(NAME, 3)
    envs.reset()
    envs.step([0, 1, 2])
    assert_same(pickle.loads(pickle.dumps(envs)).step([9, 40, 80]), envs.step([9, 40, 80]))


def test_it_renders_as_text_and_as_pixels():
    frames = []
    for mode in "ansi", "rgb_array":
        env = gymnasium.make(NAME, rows=2, cols=3, mines=5, render_mode=mode)
        env.reset()
        env.step(0)
        frames.append(env.render())
    text, pixels = frames
    assert (text, pixels.shape, pixels.dtype) == ("3EE\nEEE", (32, 48, 3), np.uint8)
    assert (pixels[16:, :16] == pixels[:16, 32:]).all()
    assert (pixels[:16, :16] != pixels[:16, 32:]).any()


def test_a_board_too_large_for_any_vector_environment_is_blamed_and_not_the_count():
    with pytest.raises(ValueError, match="one observation has 275,000,000 values"):
        gymnasium.make_vec(NAME, 1, rows=5000, cols=5000, observation="one-hot")
