from xml.etree import ElementTree

import pytest

from sweepcore import DETONATED, FLAG, HIDDEN, Board, Game, Position, render, solver

SVG = "{http://www.w3.org/2000/svg}"


def cells(picture):
    """{(row, col): the cell's group}, for each cell that is not blank."""
    found = {}
    for group in ElementTree.fromstring(picture).findall(f"{SVG}g[@transform]"):
        x, y = group.get("transform").removeprefix("translate(").removesuffix(")").split()
        found[int(y) // 28, int(x) // 28] = group
    return found


def labels(picture):
    return {at: text for at, group in cells(picture).items() if (text := "".join(group.itertext()))}


def captions(picture):
    return [text.text for text in ElementTree.fromstring(picture).findall(f"{SVG}text")]


def without_colour(group):
    return tuple((part.tag, part.get("d"), part.text) for part in group.iter())


def draw(row, odds=None):
    return render.write_svg((1, len(row)), lambda at: row[at[1]], odds and [odds])


def test_a_board_draws_each_number_in_its_place():
    picture = Board(["B1E", "B2M", "B1F"])._repr_svg_()
    assert labels(picture) == {(0, 1): "1", (1, 1): "2", (2, 1): "1"}
    assert sorted(cells(picture)) == [(row, col) for row in range(3) for col in (1, 2)]
    assert captions(picture) == []


def test_every_kind_of_cell_differs_by_more_than_colour():
    kinds = [HIDDEN, DETONATED, "M", "W", *range(FLAG - 8, FLAG + 1), *range(1, 73)]
    picture = render.write_svg((1, len(kinds)), lambda at: kinds[at[1]], side=len(kinds))
    assert len({without_colour(group) for group in cells(picture).values()}) == len(kinds)


def test_a_letter_looks_like_its_view_code():
    assert draw("EXFB8") == draw([HIDDEN, DETONATED, FLAG, 0, 8])


def test_mine_types_show_their_sums_and_their_flags():
    ring = [(row, col) for row in range(3) for col in range(3) if (row, col) != (1, 1)]
    game = Game.from_board(["MMME", "MEME", "MMME"], dict.fromkeys(ring, 9))
    game.click(1, 1)
    for _ in range(3):
        game.flag(0, 0)
    assert labels(game._repr_svg_()) == {(0, 0): "3", (1, 1): "72"}


def test_a_game_in_play_looks_the_same_wherever_its_hidden_mines_are():
    one, other = Game.from_board(["1FEE", "EEEM"]), Game.from_board(["1WME", "MEEE"])
    assert one._repr_svg_() == other._repr_svg_() != one.board()._repr_svg_()


def test_a_game_draws_itself_before_the_deal():
    assert Game(2, 3, 1)._repr_svg_() == Board(["EEE", "EEE"])._repr_svg_()


@pytest.mark.parametrize(
    ("chance", "label"),
    [
        (0.0, "0%"),
        (5e-324, "<1%"),
        (0.0099, "<1%"),
        (0.01, "1%"),
        (1 / 3, "33%"),
        (0.99, "99%"),
        (0.996, ">99%"),
        (1 - 2**-53, ">99%"),
        (1.0, "100%"),
    ],
)
def test_odds_look_certain_only_when_they_are(chance, label):
    picture = draw([HIDDEN, HIDDEN, HIDDEN], [chance, 0.0, 1.0])
    assert labels(picture)[0, 0] == label
    fill, *certain = (group[0].get("fill") for group in cells(picture).values())
    assert (fill in certain) == (chance in (0, 1))


def test_odds_cover_hidden_and_flagged_cells_only():
    picture = draw([1, HIDDEN, FLAG, DETONATED, 0], [0.0, 0.5, 0.5, 1.0, 0.0])
    assert labels(picture) == {(0, 0): "1", (0, 1): "50%", (0, 2): "50%"}
    assert without_colour(cells(picture)[0, 1]) != without_colour(cells(picture)[0, 2])
    assert captions(picture) == ["Chance of a mine"]


@pytest.mark.solver
def test_an_analysis_draws_its_odds_and_its_move_between_labels():
    picture = solver.analyse(Position([[1, -1, -1]] * 2, cut="right"))._repr_svg_()
    assert [labels(picture)[1, col] for col in range(3)] == ["1", "50%", "20%"]
    assert captions(picture)[1] == "Assumes a density of 20%" and "Best move" in picture
    texts = ElementTree.fromstring(picture).find(f"{SVG}g")
    places = [(one.text, float(one.get("y")) // 28, float(one.get("x")) // 28) for one in texts]
    assert places == [("0", -1, 0), ("1", -1, 1), ("2", -1, 2), ("0", 0, -1), ("1", 1, -1)]


def test_a_picture_brings_its_own_background():
    root = ElementTree.fromstring(draw([1, 2]))
    back = root.find(f"{SVG}rect")
    assert [back.get(name) for name in ("x", "y", "width", "height")] == root.get("viewBox").split()


def test_a_crop_asks_about_no_cell_outside_it():
    asked = []
    picture = render.write_svg((10**9, 3), lambda at: asked.append(at) or 0, side=2)
    assert asked == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert captions(picture) == ["Cropped to the top left 2x2 of 1000000000x3"]


@pytest.mark.parametrize("make", [Board.random, Game])
def test_a_huge_board_or_game_is_cropped_and_says_so(make):
    picture = make(2000, 1000, 0)._repr_svg_()
    assert len(cells(picture)) == 64 * 64
    assert captions(picture) == ["Cropped to the top left 64x64 of 2000x1000"]
    assert captions(make(64, 64, 0)._repr_svg_()) == []
