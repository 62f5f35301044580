"""The part Play, in Chromium."""

import pytest
from helpers import lists
from web_visitor import Server

from sweepcore import Game, Replay

pytestmark = pytest.mark.solver

LAYOUT = "EEEEE EEEEE EEMEM EEEEE"
HIDDEN = "EEEEE EEEEE EEEEE EEEEE"
OPENED = "BBBBB B1121 B1EEE B1EEE"
FLAGGED = "BBBBB B1121 B1FEE B1EEE"
CHORDED = "BBBBB B1121 B1F2E B1EEE"


def begin(page, server, **screen):
    page.visit(server.address, **screen).bring(Game.from_board(lists(LAYOUT)).dumps())
    page.sees(HIDDEN)


def downloaded(page, button, name):
    behaviour = {"behavior": "allow", "downloadPath": str(page.folder)}
    page.driver.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
    page.click(button)
    path = page.folder / name
    page.until(lambda: path.exists() and path.stat().st_size > 0, True)
    return path


def test_a_game_is_won_by_clicking_and_leads_to_its_review_and_its_files(page, server):
    begin(page, server)
    page.hit((0, 0))
    page.hit((2, 2), "right")
    page.sees(FLAGGED)
    assert page.words("#mines-left") == "1"
    for cell in (1, 2), (2, 1), (3, 3), (3, 4):  # Two chords, and two clicks.
        page.hit(cell)
    page.reads("#news", "You won! Time")
    assert Game.load(downloaded(page, "#save", "game.json")).status == "won"
    assert Replay.load(downloaded(page, "#replay", "game.evf")).won
    page.click("#review-game")
    page.wait("document.querySelector('iframe')")
    page.enter(0)
    assert page.texts("#summary")[0].startswith("Won") and "Time" in page.texts("#facts dt")


def test_a_click_is_made_where_the_button_is_let_go_and_both_buttons_chord(page, server):
    begin(page, server)
    page.mouse((2, 2), "+left")
    assert page.places(".pressed") == [(2, 2)]
    page.mouse((0, 0), "-left")
    page.sees(OPENED)
    page.mouse((3, 3), "+left", "+right", "-right", "-left")  # On a hidden cell, this is nothing.
    page.mouse((2, 2), "+right")  # The flag goes down, and the left button joins in on a number.
    page.mouse((1, 2), "+left", "-left", "-right")
    page.sees(CHORDED)
    page.click("#undo")
    page.sees(FLAGGED)
    page.hit((1, 2), "middle")
    page.sees(CHORDED)


def test_the_keys_play_a_game_with_a_hint_the_odds_and_an_undone_loss(page, server):
    begin(page, server)
    page.press("LEFT", "PAGE_UP", "HOME", "SPACE")
    page.sees(OPENED)
    page.press("?")
    page.wait("JSON.parse(sessionStorage.game).hint")
    page.reload()
    page.reads("#news", "is safe.")
    assert page.pins("best") == page.pins("cursor") == [(2, 3)]
    assert page.places("[data-tone=clue]") == [(1, 2), (2, 2)]
    page.press("o")
    page.until(lambda: page.places("[data-odds='100']"), [(2, 2), (2, 4)])
    page.press("h", "ENTER")
    page.reads("#news", "You hit a mine")
    page.press("u", "f")
    page.sees(FLAGGED)
    assert page.pins("best") == []
    page.press("l", "l", "SPACE")
    page.reads("#news", "With 1 hint, the odds and 1 undone loss.")


def test_on_a_phone_a_tap_opens_and_a_hold_flags(page, server):
    begin(page, server, width=360, height=640)
    page.tap((0, 0))
    page.sees(OPENED)
    page.touch((2, 2))
    page.sees(FLAGGED)
    page.touch()
    page.click("#flagging")
    page.tap((2, 4))
    page.tap((1, 2))
    page.sees("BBBBB B1121 B1F2F B1EEE")
    page.click("#new-game [value=expert]")
    page.reads("#mines-left", "99")
    assert page.value("document.documentElement.scrollWidth") <= 360
    assert page.value("scrollY") == 0
    page.reload()
    page.click("#undo")  # The new game was a slip.
    page.sees("BBBBB B1121 B1F2F B1EEE")


def test_a_held_key_acts_once_and_undo_stays_in_a_game_that_was_played(page, server):
    begin(page, server)
    page.hit((0, 0))
    page.sees(OPENED)
    for name, value in ("height", "1"), ("width", "3"), ("mines", "1"):
        page.fill(f"#new-game [name={name}]", value)
    page.value("document.querySelector('#new-game [name=mines]').focus()")
    page.press("ENTER")
    page.wait("document.activeElement.matches('.board')")
    page.mouse((0, 0))
    for is_repeat in False, True:
        key = {"type": "keyDown", "key": "f", "autoRepeat": is_repeat}
        page.driver.execute_cdp_cmd("Input.dispatchKeyEvent", key)
    page.press("RIGHT", "f")
    page.sees("FFE")
    page.press("u", "u")
    page.sees("EEE")
    assert page.value("undo.disabled")


def test_any_size_and_start_rule_can_be_chosen(page, server):
    page.visit(server.address)
    for name, value in ("height", "100"), ("width", "100"), ("mines", "10000"):
        page.fill(f"#new-game [name={name}]", value)
    page.click("#new-game .fields button")
    page.reads("#trouble", "10000 mines do not fit")
    page.fill("#new-game [name=mines]", "300")
    page.click("#new-game [value=no-guess]")
    page.reads("#news", "100 \u00d7 100")
    page.hit((99, 99))
    page.until(lambda: (99, 99) in page.places("[data-face=B]"), True)
    game = Game.loads(page.value("JSON.parse(sessionStorage.game).save"))
    assert (game.shape, game.mines, game.start) == ((100, 100), 300, "no-guess")


def test_two_tabs_have_a_game_each_and_a_reload_loses_nothing(page, server):
    begin(page, server)
    page.hit((0, 0))
    page.sees(OPENED)
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.visit(server.address).hit((0, 0), "right")
    page.sees(" ".join(["FEEEEEEEE"] + ["E" * 9] * 8))
    second = page.driver.current_window_handle
    page.driver.switch_to.window(first)
    page.hit((2, 2), "right")
    page.sees(FLAGGED)
    page.until(lambda: page.words("#clock") > "0:00", True)
    page.reload()
    assert page.faces() == FLAGGED and page.words("#clock") > "0:00"
    page.click("#undo")
    page.sees(OPENED)
    page.driver.switch_to.window(second)
    page.reload()
    assert page.faces().startswith("FEEEEEEEE ")


def test_a_tab_that_is_left_hands_its_game_to_the_next(page, server):
    begin(page, server)
    page.hit((0, 0))
    page.sees(OPENED)
    page.driver.get("about:blank")
    page.driver.switch_to.new_window("tab")
    page.visit(server.address).sees(OPENED)


def test_a_game_goes_on_when_a_stopped_server_is_started_again(page, tmp_path):
    Game.from_board(lists(LAYOUT)).save(tmp_path / "start.json")
    with Server(str(tmp_path / "start.json")) as server:
        page.visit(server.address).sees(HIDDEN)
        page.hit((0, 0))
        page.sees(OPENED)
    page.hit((2, 2), "right")
    page.reads("#offline", f"run sweepcore web --port {server.port}")
    assert page.faces() == OPENED
    assert len(Game.load(downloaded(page, "#save", "game.json")).moves) == 1
    with Server(port=server.port):
        page.until(lambda: page.words("#offline"), "")
        page.hit((2, 2), "right")
        page.sees(FLAGGED)
