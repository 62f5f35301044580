"""Fuzz one reader with atheris: only a clear refusal may come out, and quickly.

    python tests/fuzz/fuzz.py TARGET [libFuzzer options, such as -max_total_time=300]

A failing input is written to the working directory as crash-*, timeout-* or oom-*. Name that file
after TARGET to run it again, and keep each finding as a test.
"""

import io
import json
import pickle
import sys
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import atheris

with atheris.instrument_imports(include=["sweepcore"]):
    from sweepcore import (
        DETONATED,
        FLAG,
        HIDDEN,
        BoardError,
        Game,
        Position,
        Replay,
        formats,
        solver,
        study,
    )
    from sweepcore.errors import InputError
    from sweepcore.judge import LANGUAGES, _source, _submissions

sys.path.append(str(Path(__file__).parents[1]))
from recorders import LOST, RECORDERS, WON, avf, evf, evfs, rawvf

LIMITS = ["-timeout=2", "-rss_limit_mb=1024", "-max_len=4096"]


class Target(NamedTuple):
    check: Callable[[bytes], None]
    seeds: list[bytes]


def read_or_none(read, data):
    try:
        return read(data)
    except BoardError as error:
        assert str(error).isprintable() and len(str(error)) < 1200, error
        return None


def check_picture(data):
    read_or_none(Position.parse, data)


def pictures():
    if sys.argv[1:2] != ["picture"]:  # The other targets need no extra.
        return []
    from screenshots import draw, saved

    image = draw(cell=12).crop((40, 20, 120, 90))
    return [saved(image.convert("P")), saved(image, "JPEG"), saved(image, "WEBP")]


def check_cases(data):
    for grid, _ in read_or_none(formats.read_cases, data) or []:
        if len(grid.cells) > 4096:  # a few bytes of .mbf; writing it back would be all we test
            continue
        files = [formats.write_board(*grid, suffix) for suffix in (".txt", ".csv", ".json")]
        with suppress(ValueError):
            files.append(formats.write_board(*grid, ".mbf"))
        assert all(formats.read_board(file) == grid for file in files)


def check_position(data):
    if position := read_or_none(Position.parse, data):
        view, mines = position.view, position.mines
        assert Position.parse(str(position)) == position
        assert view[0] and all(len(row) == len(view[0]) for row in view)
        assert set().union(*view) <= {HIDDEN, DETONATED, FLAG, *range(9)}
        assert mines is None or mines >= 0
        if len(view) * len(view[0]) <= 200:  # small enough never to be too hard
            total = len(data) % 16 if mines is None else mines
            if odds := read_or_none(lambda view: solver.probabilities(view, total), view):
                assert abs(sum(map(sum, odds)) - total) < 1e-9


def check_link(data):
    formats.is_link(data.decode("utf-8", "surrogateescape"))
    read_or_none(formats.first_click, data)
    check_cases(data)
    check_position(data)


def check_legend(data):
    """The first line is a legend, and the rest a file."""
    legend, _, text = data.partition(b"\n")
    legend = legend.decode("utf-8", "surrogateescape")
    try:
        formats.read_board("E", legend=legend)
    except ValueError:
        return
    found = read_or_none(lambda text: formats.read_board_or_position(text, legend=legend), text)
    if isinstance(found, formats.FlatBoard):
        formats.write_board(*found, ".txt")  # which checks its shape and its letters


def check_save(data):
    formats.stated_shape(data)
    read_or_none(Game.loads, data)
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        return
    game = Game.__new__(Game)  # again without the checksum, which would stop nearly every input
    if read_or_none(lambda document: game.__setstate__((document, {})) or True, document):
        if game.shape[0] * game.shape[1] <= 4096:
            assert pickle.loads(pickle.dumps(game)).view() == game.view()
        while game.undo():
            pass


def check_replay(data):
    formats.holds_replay(data)
    if replay := read_or_none(Replay.parse, data):
        game = Game.from_board(replay.board)
        assert all(getattr(game, kind)(row, col) for kind, row, col in replay.moves)
        assert (game.status == "won") == replay.won and min(*replay.clicks, replay.seconds) >= 0
        assert list(replay.times) == sorted(replay.times) and len(replay.times) == len(game.moves)
        if replay.seconds < 10**5:  # A longer game is megabytes of pauses.
            for suffix in formats.replays.WRITTEN:
                with suppress(InputError):
                    study.replay_bytes(replay, suffix)


def check_times(data):
    """The clicks in the notes of a save, which has a checksum that would stop every input."""
    game = Game.load(Path(__file__).parents[1] / "data" / "game-v2-times.json")
    date, _, clicks = data.decode("latin-1").partition("\n")
    game.notes["sweepcore times"] |= {"date": date, "clicks": clicks}
    check_replay(game.dumps().encode())


def check_session(data):
    check_replay(data)
    if formats.replays.holds_session(data):
        with suppress(BoardError):
            for _, game in formats.replays.split_session(data):
                check_replay(game)


def replay_target(suffix):
    writers = [write for name, write in RECORDERS.items() if name.split()[0] == suffix]
    return Target(check_replay, [write(take) for write in writers for take in (WON, LOST)])


def saves():
    dealt, undealt = Game(4, 5, {1: 2, 3: 1}, seed=1, start="opening"), Game(2, 2, 1, seed=2)
    taken_up = Game.from_board(["1FE", "EWM"], {(1, 2): 2})
    for game in dealt, undealt, taken_up:
        game.flag(1, 1)
    dealt.click(0, 0)
    taken_up.chord(0, 0)
    dealt.notes["times"] = [0.5, {"by": None}]
    return [game.dumps().encode() for game in (dealt, undealt, taken_up)]


def check_address(data):
    from sweepcore.web import _answers  # It needs the web extra.
    from sweepcore.web._wire import Asked, fields_of

    with suppress(InputError):
        position = Asked(data).position()
        assert Asked(json.dumps(fields_of(position)).encode()).position() == position
        if len(position.view) * len(position.view[0]) <= 200:
            assert _answers.odds(Asked(data))["text"] == str(position)


SUFFIXES = [language.suffixes[0] for language in LANGUAGES.values()]
SOLUTION = "def updateBoard(board, click): pass\n"
PASTE = b"""// @lc code=start
package a;
import b.*;
#include "a.h"
namespace a { class B { int updateBoard() {} }; }
// @lc code=end
"""


def check_paste(read, *arguments):
    """Reads a submission and readies it for its compiler. Nothing is run."""
    with suppress(InputError, SyntaxError, OSError):
        source = read(*arguments, None)
        language = source.language
        texts = [*language.paste(source.text, source.helpers).values()]
        if language.join:
            texts += map(language.join, [source.text, *_source.siblings(source).values()])
        "".join(texts).encode()  # They are written as UTF-8.


def check_source(data):
    """The first byte picks the language."""
    check_paste(_source.read, f"a{SUFFIXES[sum(data[:1]) % len(SUFFIXES)]}", data[1:])


def check_notebook(data):
    check_paste(_source.read, "a.ipynb", data)


def check_archive(data):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.zip")
        path.write_bytes(data)
        check_paste(_submissions.read, _submissions.Submission(path))


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": [one]} for one in cells]}).encode()


def zipped(files, method=zipfile.ZIP_STORED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


TARGETS = {
    "source": Target(
        check_source,
        [b"\0" + SOLUTION.encode("utf-16"), *(bytes([at]) + PASTE for at in range(len(SUFFIXES)))],
    ),
    "notebook": Target(
        check_notebook,
        [notebook(f"%%time\n{SOLUTION}", "!ls", "# \U0001f4a3", "updateBoard(1, 2)")],
    ),
    "zip": Target(
        check_archive,
        [
            zipped({"é/a.py": SOLUTION, "é/b.txt": "x"}),
            zipped({"a.ipynb": notebook(SOLUTION)}),
            zipped({"a.c": PASTE, "b.c": ""}, zipfile.ZIP_DEFLATED),
        ],
    ),
    "address": Target(
        check_address,
        [
            b'{"cells": "1EF-2XE", "mines": "2", "cut": "", "start": "safe"}',
            b'{"cells": "B1E-18E", "mines": "", "cut": "top-left", "start": ""}',
        ],
    ),
    "text": Target(
        check_cases,
        [
            b"My board\n2 3\nEEM\n01.\nclick = [1,2]\n",
            b'```\nsep=;\r\n;"E";;"M"\r\n;;;\r\n;1;;X\r\n```',
            b"0,1,2,3\nE,E,E,M\n",
            b",0,1\n0,0.0,1.0\n1,False,0\n",
            b"2\n2 3\n*  \n   \n1 1\n*\n0 0\n",
            "Débutant\n2x2\n* .\n1 1\n".encode("utf-16"),
        ],
    ),
    "json": Target(
        check_cases,
        [
            b'Input: board = [["E","M"],["1","B"]], click = [0,0]\nOutput: [["1"]]\nExplanation: a',
            b"[[[' ' '*']], [0,0]]",
            b"char[][] b = {{'E','M'}}; {0,1}",
            b"[0, 1]\n[true, 0]\n",
            b"# two\n['EM', // top\n '1B',] (1, -1)\n[[E,1],[0,*]]",
            '{"board": [[\u201cE\u201d]], "click": [0, 0]}'.encode(),
        ],
    ),
    "mgb": Target(check_cases, [b'{"x_size": 3, "y_size": 2, "mine_coords": [[2, 0], [0, 1]]}']),
    "legend": Target(
        check_legend,
        [
            b"x=? .=B\n.1x\n.1x",
            b"space=E #=M\n2 3\n # \n   \n",
            b"10=? -1=M\n[[1, 10], [-1, ' ']]",
            "\u2b1c=E \u2b1b=M\nTitle\n\u2b1c\u2b1b".encode(),
        ],
    ),
    "mbf": Target(check_cases, [bytes([3, 2, 0, 2, 2, 0, 0, 1]), bytes([255, 254, 0, 0])]),
    "position": Target(
        check_position,
        [
            b"3x2x2\n01F\n02H\n",
            b"cut: left\nstart: safe\n 1??\n 1x?\n",
            b",,,\n,1,1,\n,,,",
            b"Mines: 1\n1 * .\n",
            b"3x1x2\nMmh\nA remark",
            b"[[1, -1], [-3, #]]",
            b'{"mines": 2, "view": ["1?", "FX"]}',
        ],
    ),
    "link": Target(
        check_link,
        [
            b"https://a.example/#/editor?b=43&m=g08",
            b"04 03 00 02 00 00 03 02",
            b"analysis=aeadaaac2baO",
            b"mines.html#3x2n1:0,1,u20",
            b"4x4:1,1,m0a1b",
            b"# MINESWEEPER-BOARD\nrows: 1\ncolumns: 2\nmines: 1\n[real]\n1*\n[view]\n1U\n",
        ],
    ),
    "picture": Target(check_picture, pictures()),
    "evfs": Target(
        check_session, [evfs([("a", evf(WON))]), evfs([("a", evf(WON)), ("b", evf(LOST))])]
    ),
    "rules": Target(
        check_replay,
        [avf(WON, 44), evf(LOST._replace(mode=7)), rawvf(WON, "Program: LlamaSweeper\n")],
    ),
    "times": Target(
        check_times,
        [
            b"2026-05-04T03:02:01Z\n0 click 0 7 1,1 flag 3 0 1,2 chord 3 1 0,2 chord 3 1 1,"
            b"3 click 7 6 0,5 click 5 0 1,6 click 7 6 1"
        ],
    ),
    "save": Target(check_save, saves()),
    **{suffix: replay_target(suffix) for suffix in ("avf", "evf", "mvf", "rmv", "rawvf")},
}


def main():
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\ntargets: {', '.join(TARGETS)}")
    program, name, *options = sys.argv
    check, seeds = TARGETS[name]
    if all(option.startswith("-") for option in options):
        # libFuzzer ends the process itself, so the corpus outlives the run.
        corpus = tempfile.mkdtemp(prefix=f"sweepcore-fuzz-{name}-")
        for number, seed in enumerate(seeds):
            Path(corpus, f"seed-{number}").write_bytes(seed)
        options.append(corpus)
    atheris.Setup([program, *LIMITS, *options], check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
