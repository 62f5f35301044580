import pytest

from sweepcore import Game
from sweepcore.match import Match, _clock


def field():
    return Game.from_board(["EEEEE", "EEMEE", "EEEEE", "EEEEE"])


@pytest.fixture
def ten_seconds_later(monkeypatch):
    """Gives a match's clock's reading after ten more seconds."""
    now = [0]
    monkeypatch.setattr(_clock, "perf_counter", lambda: now[0])

    def wait(match):
        now[0] += 10
        return match.clock.seconds

    return wait


@pytest.mark.parametrize("game", [Game(1, 3, 1, seed=0), Game.from_board(["MEE"])])
def test_the_clock_runs_while_a_cell_is_open_and_undo_takes_no_time_back(ten_seconds_later, game):
    match = Match(game)
    assert match.play((0, 0), flag=True) and ten_seconds_later(match) == 0
    assert match.play((0, 0), flag=True) and match.play((0, 1)) and ten_seconds_later(match) == 10
    assert match.play(next(iter(game.weights()))) and ten_seconds_later(match) == 10
    assert match.undo() and ten_seconds_later(match) == 20
    assert match.undo() and ten_seconds_later(match) == 20
    assert match.play((0, 1)) and ten_seconds_later(match) == 30
    assert match.clock.clicks == {"click": 3, "flag": 2, "chord": 0}


def test_the_clock_and_the_clicks_survive_a_save(ten_seconds_later, tmp_path):
    match = Match(field())
    match.game.notes["mine"] = 1
    assert match.play((2, 2)) and not match.play((2, 2))
    ten_seconds_later(match)
    match.save(str(tmp_path / "game.json"))
    match = Match.resume(str(tmp_path / "game.json"))
    assert ten_seconds_later(match) == 20
    assert (match.clock.clicks["chord"], match.clock.is_whole) == (1, True)
    assert match.game.notes["mine"] == 1


def test_a_clock_that_missed_moves_made_elsewhere_gives_a_bound_and_no_rates(
    ten_seconds_later, tmp_path
):
    Match(field()).save(str(tmp_path / "game.json"))
    game = Game.load(tmp_path / "game.json")
    assert Match(game).clock.is_whole
    game.click(2, 2)
    match = Match(game)
    ten_seconds_later(match)
    match.play((1, 2))
    assert match.result().figures() == {"Time": "at least 10.000", "3BV": "0/2"}


@pytest.mark.parametrize("seconds", [-1, "9", None, 1e300, 10**400, float("nan")], ids=range(6))
def test_a_clock_that_another_program_spoiled_starts_again(seconds):
    game = field()
    game.notes["sweepcore play"] = _clock.Clock(is_whole=True).note(0) | {"seconds": seconds}
    assert Match(game).clock.seconds == 0
