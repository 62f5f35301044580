import threading

import pytest
from terminal_player import plays

from sweepcore import EXPERT, FLAG, Game, solver
from sweepcore.errors import MissingError, TooHardError


def coin_toss():
    return Game.from_board(["M1EEE"])


@pytest.mark.solver
@plays(coin_toss)
async def test_the_odds_follow_the_moves_and_doubt_a_flag(player, _):
    await player.press("o")
    assert player.board() == ["50 1 50 ✓ ✓"]
    await player.press("f", "right", "f")
    assert player.board() == ["50 1 ⚑? ⚑! ✓"]
    await player.press("f", "space")
    assert player.board() == ["* 1 ⚑!"]
    await player.press("o")
    assert player.board() == ["· 1 ⚑"]


@pytest.mark.solver
@plays(lambda: Game.from_board(["WM1BB"]))
async def test_a_hint_moves_the_cursor_and_makes_no_move(player, _):
    await player.press("?")
    assert player.message().endswith("(0, 0) is safe. Take its flag off first.")
    assert (player.grid.cursor, player.game.moves) == ((0, 0), ())


@pytest.mark.solver
@plays(lambda: Game.from_board(["M1E"]))
async def test_a_hint_that_is_a_guess_says_so(player, _):
    await player.press("?")
    assert player.message().startswith("Hint: no cell is safe. (0, 0) and (0, 2) hold one mine")
    assert (player.grid.cursor, player.grid.hint.lit) == ((0, 0), {(0, 2)})


@pytest.mark.solver
@plays(coin_toss)
async def test_a_position_too_hard_for_odds_still_gets_a_hint(player, monkeypatch):
    def refuse(position):
        return 0, 3

    monkeypatch.setattr(solver, "analysis_or_estimate", refuse)
    await player.press("o", "?")
    assert player.message() == "Hint: try (0, 3); its exact odds are too hard to find."


@pytest.mark.solver
@plays(lambda: Game.from_board(["EMEMEEEEEEEM1", "E121EEEEEE111"]))
async def test_a_hint_is_the_easiest_safe_cell_and_lights_its_clues(player, _):
    def lit():
        lines = map(player.grid.render_line, range(player.grid.size.height))
        return [part.text.strip() for line in lines for part in line if part.style.underline]

    await player.press("?")  # the 1-2-1 comes first and is nearer, but takes two numbers
    assert player.message() == (
        "Hint: The 1 at (1, 10) already touches the mine at (0, 11), so (0, 9) is safe."
    )
    assert (player.grid.cursor, lit()) == ((0, 9), ["*", "1"])
    await player.press("space")
    assert lit() == []


@pytest.mark.solver
@plays(coin_toss)
async def test_a_position_is_solved_once_for_its_odds_and_hints(player, monkeypatch):
    asked, analyse = [], solver.analysis_or_estimate
    monkeypatch.setattr(
        solver, "analysis_or_estimate", lambda one: asked.append(one) or analyse(one)
    )
    await player.press("o", "?", "o", "?", "o")
    assert (asked, player.board()) == ([player.game.position()], ["50 1 50 ✓ ✓"])


@pytest.mark.solver
@plays(lambda: Game.from_board(["M1E"]))
async def test_only_a_hints_guess_waits_for_the_strong_strategy(player, monkeypatch):
    asked, analyse = [], solver.analyse
    monkeypatch.setattr(solver, "analyse", lambda one, **how: asked.append(how) or analyse(one))
    await player.press("o")
    assert asked == []
    await player.press("?")
    assert (asked, player.grid.cursor) == ([{"strategy": "strong"}], (0, 0))


@pytest.mark.solver
@plays(lambda: Game.from_board(["EMEMEEEEEEEM1", "E121EEEEEE111"]), size=(20, 20))
async def test_a_long_hint_is_whole_and_no_line_breaks_inside_a_cells_name(player, _):
    await player.press("?")
    message = player.app.screen.query_one("#message")
    lines = [message.render_line(y).text.strip() for y in range(message.size.height)]
    assert " ".join(lines) == player.message()
    assert all(line.count("(") == line.count(")") for line in lines)


def expert_under_way():
    game = Game(*EXPERT, seed=5, start="opening")
    game.click(3, 3)
    return game


@pytest.mark.solver
@plays(expert_under_way, size=(80, 24))
async def test_experts_odds_fit_80_columns_and_far_cells_are_quiet(player, _):
    await player.press("o")
    assert player.grid.max_scroll_x == 0
    assert player.board()[-1] == " ".join("·" * 30)
    far = solver.probabilities(player.game.view(), 99)[15][29]
    assert f"· is {far:.0%}," in player.message()


@pytest.mark.solver
@plays(lambda: Game(*EXPERT, start="opening"), size=(80, 24))
async def test_a_safe_first_click_has_no_odds_and_its_hint_suits_the_start_rule(player, _):
    await player.press("o", "?")
    assert [line.count("·") for line in player.board()] == [30] * 16
    assert player.message().startswith("Hint: The first click is sure to make an opening")
    assert player.grid.cursor == (3, 3) and not any(player.grid.match.assistance)


@plays(coin_toss)
async def test_the_solvers_refusals_are_shown_and_the_game_goes_on(player, monkeypatch):
    for error, key, said in (MissingError, "?", "No hint"), (TooHardError, "o", "No odds"):

        def refuse(position, error=error):
            raise error("not [today]")

        monkeypatch.setattr(solver, "analysis_or_estimate", refuse)
        await player.press(key)
        assert player.message() == f"{said}: not [today]"
    await player.press("f")
    assert player.board() == ["· 1 ⚑ · ·"]


@pytest.mark.solver
@plays(lambda: Game.from_board(["M1EEE1M"]))
async def test_a_slow_solver_blocks_no_move_and_its_stale_odds_are_dropped(player, monkeypatch):
    go_on, analyse = threading.Event(), solver.analysis_or_estimate

    def slow(position):
        go_on.wait(10)
        found, flagged = analyse(position), FLAG in position.view[0]
        found.odds = [[0.05, 0, 0.5, 0.5, 0.999, 0, 0.001] if flagged else [0.75] * 7]
        return found

    monkeypatch.setattr(solver, "analysis_or_estimate", slow)
    await player.press("o", "f", wait=False)
    await player.pilot.pause()
    assert player.board() == ["· 1 · ⚑ · 1 ·"]
    go_on.set()
    await player.press()
    assert player.board() == ["05 1 50 ⚑? >99 1 <1"]
