import copy
import json
import os
import pickle
import shutil
import subprocess
from pathlib import Path

import pytest

from sweepcore import Board, BoardError, Game, formats
from sweepcore.game import _savefile

VERSION_1 = Path(__file__).parents[1] / "data" / "game-v1.json"
VERSION_2 = VERSION_1.with_name("game-v2.json")
ODD_NOTES = {
    "z": [1.0, -0.0, 1e22, 5e-324, 0.1 + 0.2, 2**53 + 1, -(10**40), True, None, {}, []],
    "10": 'Zo\u00eb \U0001f4a3 \x00\x7f\u2028\uffff \\u0041 "</script>',
    "2": {"__proto__": "half a pair: \ud800", "": "\udc00"},
}
NODE = "console.log(JSON.stringify(JSON.parse(require('fs').readFileSync(0, 'utf8'))))"


@pytest.fixture
def load(tmp_path):
    def run(data):
        (tmp_path / "game.json").write_bytes(data)
        return Game.load(tmp_path / "game.json")

    return run


def test_a_version_1_file_loads_whole(backend):
    game = Game.load(VERSION_1)
    assert (game.seed, game.start, game.mine_types) == (7, "opening", {1: 3, 2: 1})
    assert game.view()[1::2] == [[0, 0, 0, 0, 3, -4], [0, 1, -3, 2, -1, -3]]
    assert [move.kind for move in game.moves] == ["flag", "click", "flag", "chord", "flag", "flag"]
    assert [len(game.undo()) for _ in range(7)] == [1, 1, 1, 1, 17, 1, 0]


def test_a_version_2_file_loads_whole_and_is_what_a_save_writes(backend):
    game = Game.load(VERSION_2)
    assert (game.seed, game.notes) == (2**64 - 1, {"player": "Ada", "seconds": [0.0, 1.5]})
    assert game.moves == (("click", 0, 0), ("flag", 3, 5))
    assert (game.view()[3][5], game.mine_types) == (-3, {1: 3, 2: 1})
    assert game.dumps() == VERSION_2.read_text()


@pytest.mark.parametrize("tool", [["jq", "."], ["jq", "-Sac", "."], ["node", "-e", NODE]])
def test_a_save_survives_other_json_tools(tool):
    if not shutil.which(tool[0]):
        pytest.skip(f"needs {tool[0]}")
    game = Game.load(VERSION_2)
    game.notes = ODD_NOTES
    text = game.dumps()
    loaded = Game.loads(subprocess.check_output(tool, input=text.encode()))
    assert (loaded.dumps(), repr(loaded.notes)) == (text, repr(ODD_NOTES))


def test_a_save_survives_a_tool_that_has_only_floats():
    text = VERSION_2.read_text()
    assert Game.loads("\ufeff" + json.dumps(json.loads(text, parse_int=float))).dumps() == text


@pytest.mark.parametrize(
    "again",
    [
        Game.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: Game.loads(game.dumps()),
    ],
)
def test_notes_are_kept_and_not_shared(again):
    game = Game(9, 9, 10)
    again(game).notes["stray"] = 1
    game.notes["times"] = [1.5]
    other = again(game)
    other.notes["times"].append(2)
    assert (game.notes, other.notes) == ({"times": [1.5]}, {"times": [1.5, 2]})


def holding_itself():
    loop = []
    loop.append(loop)
    return loop


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([0, {1}], r"notes\['a'\]\[1\] is \{1\}"),
        ({1: "one"}, r"notes\['a'\] has the key 1"),
        (float("nan"), "is nan"),
        (2**5000, "2048 bits"),
        (holding_itself(), "holds itself"),
        (["x" * 2**20] * 2**10, "past the limit"),
    ],
    ids=range(6),
)
def test_notes_that_would_not_come_back_are_refused(value, message):
    game = Game(9, 9, 10)
    game.notes["a"] = value
    with pytest.raises((TypeError, ValueError), match=message):
        game.dumps()


def test_notes_are_a_dict_and_a_save_is_text():
    with pytest.raises(TypeError, match="must be a dict"):
        Game(9, 9, 10).notes = []
    with pytest.raises(TypeError, match="str or bytes"):
        Game.loads(VERSION_2)


def test_a_game_too_tall_to_save_is_refused_before_its_rows_are_written(monkeypatch):
    game = Game(20_000_000, 1, 5, seed=1)
    assert Game.loads(game.dumps()).shape == game.shape
    monkeypatch.setattr(_savefile, "_MAX_VALUES", 99)
    monkeypatch.delattr(_savefile, "document")
    for game in Game(100, 1, 5), Game(50, 1, {2: 5}):
        game.click(0, 0)
        with pytest.raises(BoardError, match="past the limit"):
            game.dumps()


def test_stored_pickles_load():
    board = b"csweepcore\nBoard\n)\x81(K\x01K\x02C\x02EMtb."
    assert pickle.loads(board) == Board(["EM"])
    state = pickle.dumps((json.loads(VERSION_1.read_bytes()), {}), 2)[2:-1]
    game = pickle.loads(b"csweepcore\nGame\n)\x81" + state + b"b.")
    assert game.view() == Game.load(VERSION_1).view()


def test_a_board_that_was_taken_up_is_saved_as_it_was_taken_up(tmp_path):
    game = Game.from_board(["1FEE", "EWEM"], {(1, 3): 4})
    game.flag(0, 1), game.click(1, 0), game.click(1, 3)
    game.save(tmp_path / "game.json")
    loaded = Game.load(tmp_path / "game.json")
    assert (loaded.view(), loaded.status, loaded.seed) == (game.view(), "lost", None)
    while loaded.undo():
        pass
    assert (str(loaded.board()), loaded.weights()) == ("1FEE\nEWEM", {(0, 1): 1, (1, 3): 4})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editor_may_lay_the_file_out_again(load, encoding):
    text = json.dumps(json.loads(VERSION_1.read_bytes()), indent=4, sort_keys=True)
    assert len(load(text.replace("\n", "\r\n").encode(encoding)).moves) == 6


def test_a_file_cut_off_anywhere_says_so():
    data = VERSION_1.read_bytes().rstrip()
    for end in range(len(data)):
        with pytest.raises(BoardError, match="cut off"):
            Game.loads(data[:end])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (VERSION_1.read_bytes().replace(b'"version": 1', b'"version": 3'), "newer"),
        (VERSION_1.read_bytes().replace(b'"seed": 7', b'"seed": 9007199254741000'), "rounded"),
        (VERSION_2.read_bytes().replace(b"Ada", b"Bob"), "checksum"),
        (VERSION_1.read_bytes().replace(b'"seed": 7', b'"seed": 8'), "checksum"),
        (VERSION_1.read_bytes().replace(b'"seed": 7,', b""), "'seed' is missing"),
        (b'[["E"]]', "not a saved game"),
        (b"[" * 1_000_000, "damaged"),
        (b"1" * 5000, "damaged"),
    ],
    ids=range(8),
)
def test_a_damaged_or_newer_file_says_so(load, data, message):
    with pytest.raises(BoardError, match=message):
        load(data)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rows": 10**9}, "past the limit"),
        ({"seed": 7}, "'seed' cannot be 7"),
        ({"seed": "1_0"}, "'seed' cannot be '1_0'"),
        ({"seed": str(2**64)}, "seed must be from 0"),
        ({"notes": {}}, "'notes' cannot be"),
        ({"notes": "[]"}, "text of a JSON object"),
        ({"notes": "[" * 100_000}, "text of a JSON object"),
        ({"notes": '{"a": 1e999}'}, "JSON cannot hold"),
        ({"rows": 5}, "stated size"),
        ({"rows": True}, "'rows' cannot be True"),
        ({"weights": None}, "stated size and mines"),
        ({"weights": ["200000", "000000", "000001", "001010"]}, "not those of the board"),
        ({"board": None}, "must have a board"),
        ({"board": ["BEEEEE", "EEEEEM", "EEEEEM", "EEMEME"]}, "only E and M"),
        ({"moves": [["save", 0, 0]]}, "not a kind of move"),
        ({"moves": [["click", 0]]}, "cannot hold"),
        ({"moves": [["click", 9, 0]]}, "off the board"),
        ({"moves": [["click", 3, 3]]}, "move 1 breaks the start rule"),
        ({"moves": [["click", 0, 0]] * 2}, "move 2 changes nothing"),
    ],
)
def test_a_file_whose_parts_do_not_fit_is_damaged_despite_its_checksum(load, change, message):
    document = json.loads(VERSION_1.read_bytes()) | {"version": 2, "seed": "7", "notes": "{}"}
    with pytest.raises(BoardError, match=f"damaged: .*{message}"):
        load(_savefile.to_text(document | change).encode())


def test_the_limit_on_values_holds_for_saving_and_loading_alike(tmp_path, monkeypatch):
    game, values = Game.load(VERSION_1), 51
    monkeypatch.setattr(_savefile, "_MAX_VALUES", values)
    game.save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json").moves == game.moves
    monkeypatch.setattr(_savefile, "_MAX_VALUES", values - 1)
    for action in Game.load, game.save:
        with pytest.raises(BoardError, match="50 values"):
            action(tmp_path / "game.json")


@pytest.mark.parametrize("fault", ["disk", "size"])
def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch, fault):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(*((os, "fsync", full) if fault == "disk" else (formats, "MAX_BYTES", 99)))
    (tmp_path / "game.json").write_text("old")
    with pytest.raises(OSError if fault == "disk" else ValueError):
        Game(9, 9, 10).save(tmp_path / "game.json")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("x.evf", 'Replay.load("game.json").save("game.evf")'),
        ("x.avf", "as .evf or .rawvf"),
        ("x.mbf", "game.board().save(path)"),
        ("x.mine", "game.board().save(path)"),
        ("x.CSV", "game.board().save(path)"),
        ("x.svg", "sweepcore show"),
        ("x.html", "sweepcore review"),
    ],
)
def test_a_suffix_of_another_format_is_refused_with_the_right_call(tmp_path, name, call):
    with pytest.raises(ValueError, match="a saved game is JSON") as refusal:
        Game(2, 2, 1).save(tmp_path / name)
    assert call in str(refusal.value) and not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["x", "x.JSON", "x.txt", "x.sav", "x.csv.json"])
def test_any_other_name_takes_a_save(tmp_path, name):
    Game(2, 2, 1, seed=5).save(tmp_path / name)
    assert Game.load(tmp_path / name).seed == 5
