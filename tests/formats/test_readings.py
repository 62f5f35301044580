"""A file has one reading, or is refused with a message that says how to choose."""

import json
import random
import re

import numpy as np
import pytest

from sweepcore import DETONATED, FLAG, HIDDEN, Board, BoardError, Game, Position
from sweepcore.formats import _reachable, read_cases

H, F, X = HIDDEN, FLAG, DETONATED
CLEAN = Board(["EEM", "EEE"])


def refusal(read, text, **options):
    with pytest.raises(BoardError) as caught:
        read(text, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "001\n000",
        "0 0 1\n0 0 0",
        "2 3\n0 0 1\n0 0 0",
        "0,0,1\n0,0,0",
        "sep=,\n0E+00,0E+00,1E+00\n0,0,0",
        "0.0,0.0,1.0\n0.0,0.0,0.0",
        "FALSE;FALSE;TRUE\nFALSE;FALSE;FALSE",
        "[[0,0,1],[0,0,0]]",
        "[[0. 0. 1.]\n [0. 0. 0.]]",
        "[[false,false,true],[false,false,false]]",
        "array([[False, False,  True],\n       [False, False, False]])",
        "00*\n000",
        "  *\n   \n",
        "2 3\n  *\n   \n0 0\n",
        '["  *", "   "]',
        "[[' ', ' ', '*'], [' ', ' ', ' ']]",
        "['E', 'E', 'M']\n['E', 'E', 'E']",
        "[' ', ' ', '*']\n[' ', ' ', ' ']",
        "[[' ' ' ' '*']\n [' ' ' ' ' ']]",
        "[E, E, M],\n[E, E, E]",
        "(0, 0, 1)\n(0, 0, 0)",
        "[(0, 0, 1), (0, 0, 0)]",
        "[(False, False, True), (False, False, False)]",
        "{{'E','E','M'},{'E','E','E'}}",
        "char[][] board = new char[][] {\n  {'E','E','M'},\n  {'E','E','E'}\n};",
        'vector<string> board = {"EEM", "EEE"};',
        ",0,1,2\n0,E,E,M\n1,E,E,E",
        ",0,1,2\n0,0,0,1\n1,0,0,0",
        "   0  1  2\n0  E  E  M\n1  E  E  E",
        '"","V1","V2","V3"\n"1","E","E","M"\n"2","E","E","E"',
        "  A B C\n1 . . *\n2 . . .",
        "2 3\n..*\n...\n0 0\n",
        "3x2x1\nEEM\nEEE\nMSG:a remark\nSeed = 123",
        "Week 3\nEEM\nEEE",
        '```json\n{"x_size": 3, "y_size": 2, "mine_coords": [[2, 0]]}\n```',
        '{"x_size": 3, "y_size": 2, "mine_coords": [[2, 0]], "per_cell": 1}',
    ],
)
def test_other_programs_files_read_as_the_clean_board(text):
    assert Board.parse(text) == CLEAN


@pytest.mark.parametrize("shape", [(1, 4), (3, 1), (3, 3), (12, 11), (16, 30)])
def test_a_mask_reads_the_same_however_numpy_writes_it(shape, tmp_path):
    mask = np.array(Board.random(*shape, 2, seed=1).tolist()) == "M"
    board = Board.from_mines(mask)
    for array in mask, mask.astype(int), mask.astype(float):
        for text in str(array), repr(array), json.dumps(array.tolist()):
            assert Board.parse(text) == board, text
        np.savetxt(tmp_path / "mask", array)
        assert Board.load(tmp_path / "mask") == board


@pytest.mark.parametrize(
    "text",
    [
        '[[["E","E","M"],["E","E","E"]],[1,0]]',
        '[["EEM","EEE"], [1,0]]',
        '[{"board": ["EEM","EEE"], "click": [1,0]}]',
        "['E', 'E', 'M']\n['E', 'E', 'E']\n[1, 0]\n",
        "  *\n   \n[1, 0]",
        "2 3\nEEM\nEEE\nclick = (1, 0)\nA remark",
        "board = {{'E','E','M'},{'E','E','E'}}; int[] click = {1, 0};",
    ],
)
def test_a_click_may_come_with_any_kind_of_list(text):
    assert read_cases(text) == [((b"EEMEEE", 2, 3), (1, 0))]


def test_size_lines_keep_boards_apart_and_they_share_one_reading():
    boards = [((b"MEEEEE", 2, 3), None), ((b"EE", 1, 2), None)]
    assert read_cases("2 3\n*..\n...\n\n1 2\n..\n0 0\n") == boards
    assert read_cases("2\n2 3\n*..\n...\n1 2\n..\n") == boards
    assert read_cases("2 3\n100\n000\n1 2\n00\n") == boards


@pytest.mark.parametrize("bad", ["NaN", "nan", "#DIV/0!", "#N/A", "Err:502", "null", "oops"])
@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_a_bad_field_does_not_make_the_top_row_a_title(bad, separator):
    for cols in range(2, 7):
        for col in range(cols):
            top = [bad if one == col else "M" for one in range(cols)]
            text = "\n".join(map(separator.join, [top, "E" * cols, "E" * cols]))
            message = refusal(Board.parse, text)
            assert message.startswith("line 1, ") and bad in message, text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("EErtyE\nEEMEEE", "line 1, column 3: 'r' is not a cell letter"),
        ("NaN,NaN\nE,M", "line 1, column 1: 'NaN' is not a cell letter"),
        ("NaN,0,1\n0,0,0\n1,0,0", "line 1, column 1: 'NaN' is not a cell letter"),
        ("2\n1 3\n..*", "line 1, column 1: this line counts 2 grids, but 1 follow"),
        ("NaN\nE\nM", "line 1, column 1: "),
        (",0,1\n0,E,M\n1,E,E\n3,E,E", "row labels must count up"),
        ("*\n *\n  *", "the rows differ in length"),
        ("  *\n  *", "are hidden cells (legend 'space=E')"),
        ("* \n", "are hidden cells (legend 'space=E')"),
        ("1*1  \n111  \n     ", "are blank cells (legend 'space=B')"),
        ("2 3\nE,E,M\nE,E,E\nNaN,M,E", "line 4, column 1: 'NaN' is not a cell letter"),
        ("mine,safe,safe\nE,E,M", "line 1, column 1: 'mine' is not a cell letter"),
        ("oops 1 1\n1 M 1", "line 1, column 1: 'oops' is not a cell letter"),
        ("row,col\n1,2\n3,4", "may be the places of mines"),
        ("*  *\n*  *", "are hidden cells (legend 'space=E')"),
        (",*,\n,*,", "empty fields are hidden cells"),
        ("X  \n   ", "a lost game (legend 'X=X')"),
        ("0,0;1,0\n0,0;0,0", "line 1, column 4: only some cells have a semicolon"),
        ("0,0,1; 0,0,0", "line 1, column 6: only some cells have a semicolon"),
        ("0 0 1; 0 0 0", "line 1, column 6: only some cells have a semicolon between them"),
        ("E E M; E E E", "line 1, column 6: only some cells have a semicolon between them"),
        ("B..\n...\n..B", "row 0, col 0: this blank would have opened the cells around it"),
        ("[(0, 2), (1, 1)]", "may be the places of mines"),
        ("..*\n.2.", "row 1, col 1: this number does not fit"),
        ("[[1, 2], [3, 4]]", "may be the places of mines"),
        ("[[1, -1], [1, 1]]", "'-1' is not a cell letter"),
        ('{"mines": [[0, 1], [1, 0]]}', "may be the places of mines"),
        ("2 3\n..*\n...\n...\n0 0", "the size line gives 2 rows and 3 cols"),
        ("1 1\n*\n0 0 1\n", "line 3, column 1: the size line gives a grid with no cells"),
        ("1 1\n1\n0 2\n", "line 3, column 1: the size line gives a grid with no cells"),
        ("1 3\n..*\n0 0\n1 3\n...", "line 4, column 1: the line of zeros above ends the file"),
        ("1 3\n..*\nA remark\n...", "line 4, column 1: expected the size line of another grid"),
        ('[[["E"]], [0,0]', "line 1, column 1: this '[' is never closed"),
    ],
)
def test_a_file_with_no_one_reading_is_refused(text, cause):
    assert cause in refusal(Board.parse, text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("M,E,NaN\nE,E,E", "'NaN' is not a cell letter"),
        ("EErtyE\nEEMEEE", "or delete the line if it is a title"),
        ("E,E,,E\nE,,E,E", "do not line up"),
        ("0 0 1; 0 0 0", "only some cells have a semicolon"),
        ("3 3\nEEE\nEME", "the size line gives 3 rows"),
        ("EEM\n\nEEE", "one board or two"),
        ("..*\n.2.", "this number does not fit"),
        ("000\n000", "a mask"),
        ("0,E,M", "the first column is labels"),
        ("*\n *", "the rows differ in length"),
        (" 1??\n 1??", "indentation or padding"),
        (".1#\n.1#", "a dot is ambiguous"),
        ("1H\n1*", "a mine is ambiguous"),
        ("['E', 'M']", "one row or one column"),
        ("6,2\n3,7\n8,4", "may be the places of mines"),
        ('[["E"] * 3] * 3', "expected a row"),
    ],
)
def test_a_text_in_doubt_is_neither_a_board_nor_a_position(text, cause):
    assert refusal(Board.parse, text) and cause in refusal(Position.parse, text)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Example 1:\nE\nM", ["E", "M"]),
        ("2x2x1\n1 1\n1 M", ["11", "1M"]),
        ("Sheet1\n1,1\n1,M", ["11", "1M"]),
        ("  MM\n  MM", ["MM", "MM"]),
        ("2 2\n**\n  ", ["MM", "EE"]),
        ("2 3\n* *\n   \n0 0", ["MEM", "EEE"]),
        ("2 3\n*   \n  * ", ["MEE", "EEM"]),
        ("2 2\n* .\n. .\n0 0", ["ME", "EE"]),
        ("2 3 1\n0 0 1\n0 0 0", ["EEM", "EEE"]),
        ("[[1, 1], [1, 1]]", ["MM", "MM"]),
        ("EXPERT\nXEMFEF1", ["XEMFEF1"]),
        ("Round 2 B\nEEM", ["EEM"]),
        ("LEVEL 1\nE M", ["EM"]),
    ],
)
def test_titles_and_padding_are_not_taken_for_labels_or_cells(text, rows):
    assert Board.parse(text) == Board(rows)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (".....X\n..X...\nX.....", "EEEEEM EEMEEE MEEEEE"),
        ("x..\n..x", "MEE EEM"),
        ("00X\nX00", "EEM MEE"),
        ("1,E,E,M\n2,E,E,E\n3,M,E,E", "EEM EEE MEE"),
        ("1,2,3\nE,E,M\nE,E,E", "EEM EEE"),
        ("3 2 1\nE E M\nE E E", "EEM EEE"),
        ("2\n3\n..*\n...", "EEM EEE"),
        ("# A small field\n#\n..*\n...", "EEM EEE"),
        ('"..*\\n..."', "EEM EEE"),
        ('"[[\\"E\\",\\"M\\"]]\\n[0,0]"', "EM"),
        ("1,1,1\n1,1,1", "MMM MMM"),
        ("0.0\n1.0\n0.0", "E M E"),
        ("1* \n 11", "1ME E11"),
        ("EEM\n\nEEE\n\nMEE\n\n", "EEM EEE MEE"),
    ],
)
def test_the_one_reading_that_play_could_reach_is_taken(text, rows):
    assert Board.parse(text) == Board(rows.split())


@pytest.mark.parametrize("shape", [(2, 3), (3, 2)])
def test_every_small_mask_with_a_mine_reads_from_csv(shape):
    for bits in range(1, 64):
        mask = np.array([bits >> at & 1 for at in range(6)]).reshape(shape)
        text = "\n".join(",".join(map(str, line)) for line in mask)
        assert Board.parse(text) == Board.from_mines(mask), text


def test_mines_are_detonated_only_if_one_chord_sets_them_all_off():
    assert Board.parse("Lost\nX X E\nE 2 E\nW W E") == Board(["XXE", "E2E", "WWE"])
    for text in "X X E\nE 2 E\nW E E", "X E X\nE E E":
        assert "no one move sets off this mine" in refusal(Board.parse, text)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("0 1 x 1\n1 2 1 1\nx 1 0 0\n? 1 0 0", "B1F1 1211 F1BB H1BB"),
        (",,,\n,1,1,\n,1,1,\n,,,", "HHHH H11H H11H HHHH"),
        (".1x\n.1x", "B1H B1H"),
        ("  1 ?\n1 2 ?\n? ? ?", "B1H 12H HHH"),
    ],
)
def test_the_one_position_that_play_could_reach_is_taken(text, rows):
    assert str(Position.parse(text)).split() == rows.split()


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("..x\n...", ["HHX HHH", "HHH HHH"]),
        (" 1??\n 2??\n 1??", ["1HH 2HH 1HH", "B1HH B2HH B1HH"]),
        ("  1 ?\n  1 ?", ["1H 1H", "B1H B1H"]),
        (",1,?\n,1,?", ["1H 1H", "B1H B1H"]),
        ("* *\n* *", ["HH HH", "HHH HHH"]),
        ("00\n00", ["BB BB", "HH HH"]),
    ],
)
def test_each_legend_that_a_refusal_offers_gives_its_reading(text, choices):
    legends = re.findall(r"legend '(.+?)'", refusal(Position.parse, text))
    views = [Position.parse(text, legend=legend).view for legend in legends]
    assert [" ".join(str(Position(view)).split()) for view in views] == choices


@pytest.mark.parametrize("gap", ["", " ", ",,"])
def test_two_blocks_are_one_board_only_under_a_size_line(gap):
    text = f"E,E,M\nE,E,E\n{gap}\nM,E,E\nE,E,E"
    assert refusal(Board.parse, text).startswith("line 3, column 1: the rows above and below")
    assert Board.parse(f"4x3\n{text}").shape == (4, 3)


def test_a_row_that_ends_in_a_code_fence_is_not_dropped():
    message = refusal(Board.parse, "* \n *```", legend="space=E")
    assert message.startswith("line 2, column 3: '`' is not a cell letter")


def test_a_code_fence_alone_is_empty_though_spaces_are_cells():
    assert "the file is empty" in refusal(Board.parse, "```", legend="space=E")


def test_our_own_letters_are_taken_as_written_whatever_the_numbers():
    assert Board.parse("B8\nM1") == Board.parse("08\n*1", legend="0=B *=M") == Board(["B8", "M1"])


@pytest.mark.parametrize("rows", ["E8\nM1", "E,8\nM,1"])
def test_saved_rows_are_taken_as_written_under_a_title(rows):
    assert Board.parse(f"My board\n{rows}") == Board(["E8", "M1"])


@pytest.mark.parametrize("header", ["1,2,3", '"1","2","3"'])
def test_labels_under_a_title_are_not_taken_for_saved_rows(header):
    assert Board.parse(f"My board\n{header}\nE,E,M\nE,E,E") == CLEAN


@pytest.mark.parametrize("text", ["1 2 3\n? ? ?\n? ? ?", "1 ? ?\n2 ? ?\n3 ? F"])
def test_a_position_never_loses_all_its_numbers_as_labels(text):
    assert re.search("does not fit.* labels, delete them", refusal(Position.parse, text))


@pytest.mark.parametrize("title", ["2 mines", "# 2 mines", "Total mines: 2", "total_mines,2"])
def test_a_total_may_be_typed_in_other_words(title):
    assert Position.parse(f"{title}\n1 ? ?\n1 ? ?").mines == 2


@pytest.mark.parametrize("seed", range(20))
def test_one_wrong_number_is_found_wherever_it_is(seed, monkeypatch):
    monkeypatch.setattr(_reachable, "_STRIP", 1)
    draw = random.Random(seed)
    rows, cols = draw.randint(2, 30), draw.randint(2, 6)
    board = Board.random(rows, cols, rows * cols // 3, seed=seed)
    safe = [(row, col) for row in range(rows) for col in range(cols) if board[row, col] == "E"]
    for cell in safe:
        board.click(*cell)
    lines = [list(line) for line in str(board).replace("M", "*").split()]
    assert Board.parse("\n".join(map("".join, lines))) == board
    row, col = draw.choice(safe)
    lines[row][col] = draw.choice("B12345678".replace(lines[row][col], ""))
    assert refusal(Board.parse, "\n".join(map("".join, lines))).startswith(f"row {row}, col {col}:")


@pytest.mark.parametrize(
    ("text", "view", "mines"),
    [
        ("1 # #\n1 # #", [[1, H, H], [1, H, H]], None),
        ("[[1, -1, -3], [1, -1, -2]]", [[1, H, F], [1, H, X]], None),
        ("[[ 1 -1]\n [-1 -1]]", [[1, H], [H, H]], None),
        ("3 ?\n0 f", [[3, H], [0, F]], None),
        ("[1, -1]\n[1, -1]", [[1, H], [1, H]], None),
        ("3x1x1\r\n1HH\r\nMSG:a remark\r\n", [[1, H, H]], 1),
        ("4x1x2\n1Mhh\nGame created by a program 1.0", [[1, F, H, H]], 2),
        ("4x1x2\n1mhm\nGame created by a program 1.0\nSeed = 5", [[1, H, H, H]], 2),
        ("010\n000", [[H, H, H], [H, H, H]], 1),
    ],
)
def test_other_programs_positions(text, view, mines):
    assert Position.parse(text) == Position(view, mines)


def test_what_a_game_prints_is_a_position():
    game = Game(9, 9, 10, seed=1, start="opening")
    game.click(4, 4)
    for text in str(game.view()), str(np.array(game.view())), "\n".join(map(str, game.view())):
        assert Position.parse(text).view == game.view()
