"""The parts Ask, Edit and Review, in Chromium."""

from urllib.parse import urlencode

import pytest
from positions import tangle
from recorders import LOST, rawvf

from sweepcore import Position
from sweepcore.render import DARK, rgb

pytestmark = pytest.mark.solver


def address(page):
    return page.value("location.hash")


def test_pasted_text_is_answered_and_each_cell_is_explained(page, server):
    page.visit(server.address).bring("mines: 2\n1 ? ? ?\n1 2 ? ?")
    page.reads("#answer", "2 safe cells, 1 certain mine Easiest safe cell: (0, 3)")
    assert page.places("[data-odds='0']") == [(0, 3), (1, 3)] and page.pins("best") == [(0, 3)]
    page.mouse((0, 1))
    page.reads("#pointed", "The 1 at (0, 0) touches only 1 hidden cell, so (0, 1) is a mine.")
    assert page.places("[data-tone=clue]") == [(0, 0)]
    page.press("RIGHT")
    page.reads("#pointed", "Chance of a mine at (0, 2): 50%")
    assert page.texts(".bars small") == ["", "", "50%", "", "", "", "", "", "", "50%"]
    assert page.places("[data-tone=clue]") == []
    page.hit((0, 2))  # Only Edit changes a position.
    assert page.faces() == "1EEE 12EE"
    page.bring(f"{server.origin}/#ask?cells=1E-EE&mines=1")
    page.reads("#move", "Best guess")
    page.bring("1M\nEE\nEE")  # This says where the mine is, so it can be played too.
    page.sees("1E EE EE")
    page.click("#play-board")
    page.reads("#mines-left", "1")


def test_a_pasted_picture_stands_beside_what_was_read(page, server):
    pytest.importorskip("cv2")
    from screenshots import ROWS, draw, saved

    from sweepcore import render, vision

    reading = vision.read(data := saved(draw([ROWS[0], "0001#2HHH", *ROWS[2:]])))
    doubtful = [*reading.unread, *reading.doubtful]
    page.visit(server.address).bring(data)
    page.sees(render.write_view(reading.position.view).replace("\n", " "))
    page.reads("#answer", "safe cell")
    page.reload()
    page.wait("document.querySelector('.shot img').naturalWidth")
    page.mouse((1, 2))
    assert page.pins("cursor", ".shot") == [(1, 2)]
    assert page.pins("doubt") == page.pins("doubt", ".shot") == doubtful != []
    page.click("#to-edit")
    page.hit(doubtful[0], "right")
    page.until(lambda: page.pins("doubt", ".shot"), doubtful[1:])


def test_edits_are_answered_and_are_steps_of_the_history(page, server):
    page.visit(server.address + "#edit")
    page.fill("#shape [name=height]", "2")
    page.fill("#shape [name=width]", "3")
    page.hit((0, 0))
    page.hit((0, 2), "right")
    page.sees("1EF EEE")
    page.mouse((1, 0))
    page.press("2")
    page.reads("#answer", "The 1 at (0, 0) and the 2 at (1, 0) cannot both be right.")
    assert page.pins("wrong") == [(0, 0), (1, 0)] and page.places("[data-odds]") == []
    page.press("BACKSPACE", "1")
    page.fill("#shape [name=mines]", "4")
    page.reads("#answer", "has room for at most 3")
    assert page.value("shape.mines.ariaInvalid") == "true"
    page.fill("#shape [name=mines]", "1-")  # It must not pass for no total.
    page.reads("#answer", "must be a whole number, not '1-'")
    page.fill("#shape [name=mines]", "1")
    page.reads("#answer", "The ! marks 1 flag that cannot be right.")
    page.click("#shape fieldset label", 2)
    page.until(lambda: address(page), "#edit?cells=1EF-1EE&cut=left")
    page.reads("#answer", "No safe cell")
    page.driver.back()
    page.reads("#answer", "2 safe cells")
    assert page.value("[shape.mines.value, shape.cut[2].checked]") == ["1", False]
    page.driver.forward()
    page.reload()
    assert page.faces() == "1EF 1EE" and page.value("shape.cut[2].checked")


def test_a_drag_is_one_step(page, server):
    page.visit(server.address + "#edit?cells=EEE-EEE").click("#brushes [value=B]")
    page.mouse((0, 0), "+left")
    page.mouse((0, 1))
    page.mouse((0, 2), "-left")
    page.sees("BBB EEE")
    page.driver.back()
    page.sees("EEE EEE")


def test_an_edit_does_not_wait_for_a_hard_position(page, server):
    from sweepcore.web._wire import fields_of

    page.visit(f"{server.address}#edit?{urlencode(fields_of(Position(tangle(29)[0])))}")
    page.reads("#answer", "Counting")
    page.press("8")
    page.reads("#answer", "The 8 at (0, 0) does not fit")


def test_what_is_refused_stays_text_and_can_be_mended(page, server):
    page.visit(server.address + "#ask").bring("1 <u> ?\n1 ? ?")
    page.reads("#refusal", "'<u>'")
    assert page.texts("u") == []
    page.fill("#opener [name=legend]", "<u>=F")
    page.click("#opener .primary")
    page.sees("1FE 1EE")
    page.value("location.hash = '#ask?cells=1<u>'")
    page.reads("#answer", "Row 0, col 1: '<' is not one of")
    page.value("location.hash = '#edit?cells=' + 'E-'.repeat(10001)")
    page.reads("#trouble", "past a page's limit of 10,000 cells")


def test_a_dropped_replay_is_reviewed_in_the_pages_theme(page, server):
    replay = rawvf(LOST).replace(b"Player: ", b"Player: <u>")
    page.visit(server.address, height=600).bring(replay, "drop")
    page.wait("document.querySelector('iframe')")
    page.click("#theme")
    page.reload()
    page.enter(0)
    assert page.texts("#summary")[0].startswith("Lost on move")
    assert "<u>" in page.texts("h1")[0] and page.texts("u") == []
    page.press("HOME")  # The controls then hide none of the board.
    gap = "controls.getBoundingClientRect().top - reels.getBoundingClientRect().bottom"
    assert page.value(gap) > -1
    paper = "getComputedStyle(e).backgroundColor"
    page.until(lambda: set(page.each(".reel", paper)), {f"rgb{rgb(DARK.paper)}"})
