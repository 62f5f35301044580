"""A match keeps the time of each move, and so is a replay."""

import random
from datetime import UTC, datetime
from pathlib import Path

import pytest
import toollib
from recorders import LAYOUT, WON, WON_MOVES, evf

from sweepcore import Board, BoardError, Game, Replay, review, study
from sweepcore.match import Match, _clock

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def wait(monkeypatch):
    now = [0]
    monkeypatch.setattr(_clock, "perf_counter", lambda: now[0])

    def wait(seconds):
        now[0] += seconds

    return wait


def facts(replay):
    return replay.board, replay.moves, replay.times, replay.seconds, replay.clicks, replay.date


def test_times_go_on_through_undo_a_pause_and_a_save(wait, tmp_path):
    match, before = Match.on_board(Board(LAYOUT)), datetime.now(UTC)
    match.play((3, 0), flag=True), wait(5)
    match.play((0, 7)), wait(1.5)
    match.play((3, 1)), wait(1)
    match.undo(), wait(1)
    match.play((3, 1)), match.play((0, 7))
    match.pause(), wait(100), match.unpause(), wait(1)
    match.save(name := str(tmp_path / "game.json")), wait(1000)
    match = Match.resume(name)
    wait(0.25), match.play((5, 0))
    match = Match.loads(match.dumps())
    wait(2), match.play((7, 6)), wait(9), match.save(name)
    replay = Replay.load(name)
    assert (replay.won, replay.times, replay.seconds) == (True, (0, 0, 3.5, 4.75, 6.75), 6.75)
    assert replay.clicks == (3, 1, 3, 5) and before <= replay.date <= datetime.now(UTC)
    assert facts(match.replay()) == facts(replay)
    assert match.result().figures()["Time"] == "6.750"


def test_the_time_before_an_undone_first_click_still_counts(wait):
    match = Match.on_board(Board(LAYOUT))
    match.play((7, 7)), match.undo(), match.play((5, 0)), wait(10), match.undo()
    match.play((0, 7)), wait(1), match.play((7, 7))
    replay = match.replay()
    assert (replay.times, replay.seconds, replay.clicks.left) == ((0, 11), 11, 4)
    assert facts(Replay.parse(study.replay_bytes(replay, ".evf"))) == facts(replay)


@pytest.mark.parametrize("suffix", [".evf", ".rawvf"])
@pytest.mark.parametrize(("last", "won"), [((0, 0), True), ((0, 3), False)])
def test_a_game_of_one_click_keeps_the_clicks_that_came_before(last, won, suffix, wait):
    match = Match.on_board(Board(["EEEM"]))
    match.play((0, 2)), match.play((0, 2)), match.play((0, 2)), match.play((0, 3), flag=True)
    wait(3), match.undo(), match.undo(), match.play(last)
    replay = match.replay()
    assert (replay.won, replay.seconds, replay.clicks) == (won, 3, (2, 1, 2, won))
    again = Replay.parse(study.replay_bytes(replay, suffix))
    assert facts(again) == facts(Replay.parse(study.replay_bytes(again, ".evf"))) == facts(replay)


def random_match(seed, start, wait):
    """It has wasted clicks, undone moves and losses, and hints. Its first click stands."""
    generator = random.Random(seed)
    match = Match(Game(6, 7, generator.randint(3, 7), seed=seed, start=start))
    match.play((2, 3))
    for _ in range(generator.choice([5, 30, 100])):
        wait(generator.random() * generator.choice([1, 1, 100]))
        chance = generator.random()
        if len(match.game.moves) > 1 and chance < (0.8 if match.game.status == "lost" else 0.1):
            match.undo()
        elif chance > 0.98:
            match.hint_shown()
        else:
            match.play((generator.randrange(6), generator.randrange(7)), flag=chance < 0.3)
    return match


@pytest.mark.solver
@pytest.mark.parametrize("start", ["any", "safe", "opening", "no-guess", "no-guess-dense"])
def test_a_game_of_each_start_rule_is_written_and_reviews_the_same(start, wait, tmp_path):
    games = {}
    for seed in range(12):
        match = random_match(seed, start, wait)
        replay = games[str(tmp_path / f"{seed}.evf")] = Replay.parse(match.dumps())
        assert replay.clicks[:3] == tuple(match.clock.clicks.values())
        assert (replay.game().seed, replay.game().start) == (seed, start)
        report = review(match.game)
        for suffix in ".evf", ".rawvf":
            replay.save(path := tmp_path / f"{seed}{suffix}")
            again = review(Replay.load(path))
            assert facts(Replay.load(path)) == facts(replay)
            assert (again.steps, str(again)) == (report.steps, str(report))
        assert not (tmp_path / f"{seed}.evf").read_bytes()[1] & 0x68
    pytest.importorskip("ms_toollib")
    assert toollib.read_all(list(games)) == list(map(toollib.expected, games.values()))


def test_a_stored_save_keeps_its_times():
    replay = Replay.load(DATA / "game-v2-times.json")
    assert (replay.moves, replay.times) == (tuple(WON_MOVES), (0, 1.25, 2.5, 5, 6.25))
    assert (replay.clicks, replay.date) == ((4, 1, 1, 5), datetime(2026, 5, 4, 3, 2, 1, tzinfo=UTC))


@pytest.mark.parametrize("name", ["game-v1.json", "game-v2.json"])
def test_a_save_without_times_goes_on_but_is_no_replay(name):
    match = Match.resume(str(DATA / name))
    assert match.undo() and not study.has_times(Game.loads(match.dumps()))
    with pytest.raises(BoardError, match="lacks the time of each move"):
        Replay.load(DATA / name)


@pytest.mark.parametrize("game", [Game(9, 9, 10), Game.from_board(LAYOUT)])
def test_a_game_is_no_replay_before_its_first_click(game):
    match = Match(game)
    match.play((0, 0), flag=True)
    with pytest.raises(BoardError, match="first click has not been made"):
        match.replay()


def test_times_are_not_given_to_moves_that_another_program_made():
    game = Game.load(DATA / "game-v2-times.json")
    assert study.has_times(game) and game.undo() and game.click(7, 7)
    assert not study.has_times(game) and not study.has_times(Game.loads(Match(game).dumps()))


def test_times_that_missed_a_move_do_not_come_back_when_it_is_undone():
    match = Match.on_board(Board(LAYOUT))
    match.play((0, 7))
    game = Game.loads(match.dumps())
    game.notes["mine"] = 1
    game.flag(3, 0)
    match = Match(game)
    match.play((5, 0)), match.undo(), match.undo()
    game = Game.loads(match.dumps())
    assert not study.has_times(game) and game.notes["mine"] == 1


@pytest.mark.parametrize(
    "change",
    [
        {"milliseconds": 1},
        {"milliseconds": "7000"},
        {"milliseconds": 10**400},
        {"clicks": None},
        {"clicks": "0 click 0 7"},
        {"clicks": "0 click 0 7 1,0 chord 8 0 0"},
        {"clicks": "5 click 0 7 1,4 click 0 7 0"},
    ],
    ids=range(7),
)
def test_times_that_another_program_spoiled_are_not_believed(change):
    match = Match.on_board(Board(LAYOUT))
    match.play((0, 7))
    game = Game.loads(match.dumps())
    game.notes["sweepcore times"] |= {"milliseconds": 9, "clicks": "2 click 0 7 1", "date": 5}
    assert study.replay_of(game).date is None
    game.notes["sweepcore times"] |= change
    assert not study.has_times(game)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (Game(4, 4, {2: 5}, seed=1), "it has mine types"),
        (Game.from_board(["EEFEM"]), "a board that had flags"),
    ],
)
def test_a_game_that_no_format_holds_is_a_replay_that_cannot_be_written(game, cause):
    match = Match(game)
    assert match.play((0, 0))
    with pytest.raises(ValueError, match=cause):
        study.replay_bytes(match.replay(), ".rawvf")


def test_a_match_from_the_bytes_of_each_kind_of_file():
    assert Match.on_file((DATA / "game-v2-times.json").read_bytes()).clock.seconds == 6.25
    assert Match.on_file(evf(WON)).first_cell == (0, 7)
    assert Match.on_file(b"ox", "o=M x=E").game.mines == 1
    with pytest.raises(ValueError, match="only for a board's file"):
        Match.on_file(evf(WON), "o=M")
