"""Scores sweepcore and ms_toollib on a folder of labelled screenshots.

    python benchmarks/read_pictures.py FOLDER [NAME ...] [--model params.onnx] [--spoil SEED]

--spoil scores altered copies instead: each picture is scaled by 0.75 to 1.5, but never down to
cells under 12 pixels, put on a larger page of a random colour, and saved as a JPEG or a WebP of
quality 60 to 95. A seed that the reader was not tuned on shows how well its rules hold. The labels
are unchanged, so a part cell that is now read, even rightly, counts as wrong.

ms_toollib needs its network, params.onnx, which its wheel lacks. It is run only with --model.

FOLDER/labels.json maps each file's name to its label:

    rows     the whole cells, as H, F, * and digits, or null if the picture shows no board
    cut      the sides on which the board goes on, or "unknown"
    counter  the mines left, or null
    box      roughly the left, top, right and bottom of the cells; only --spoil needs it
    covered  optional: the cells under a button, which may be read as hidden
"""

import argparse
import io
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import ms_toollib
import numpy as np
from PIL import Image

from sweepcore import DETONATED, FLAG, HIDDEN, BoardError, vision

LETTERS = {HIDDEN: "H", FLAG: "F", DETONATED: "*"} | {count: str(count) for count in range(9)}
EXACT, CAUTIOUS, LOST, REFUSED, WRONG, CRASHED, NO_BOARD, INVENTED = VERDICTS = (
    "boards: every cell, side and total right",
    "boards: every cell right, but a side cut or the total left out",
    "boards: right but for cells named as unread",
    "boards: refused",
    "boards: a wrong cell, side or total",
    "any picture: crashed",
    "no board: refused",
    "no board: read as one",
)


def differences(rows, label, want):
    """The cells that differ, each with its reading. None if the shapes differ."""
    if list(map(len, rows)) != list(map(len, want)):
        return None
    return {
        (row, col): letter
        for row, line in enumerate(rows)
        for col, letter in enumerate(line)
        if letter != want[row][col]
        and not (letter == "H" and [row, col] in label.get("covered", []))
    }


def ours(data, label):
    try:
        reading = vision.read(data)
    except BoardError:
        return REFUSED if label["rows"] else NO_BOARD
    if not label["rows"]:
        return INVENTED
    position = reading.position
    cells = differences(
        [[LETTERS[code] for code in row] for row in position.view], label, label["rows"]
    )
    cut = position.cut if label["cut"] == "unknown" else set(label["cut"])
    total = None
    if label["counter"] is not None and not cut:
        total = label["counter"] + "".join(label["rows"]).count("F")
    if cells is None or cells.keys() - reading.unread:
        return WRONG
    if cut - position.cut or position.mines not in (None, total):
        return WRONG
    return LOST if cells else EXACT if (position.cut, position.mines) == (cut, total) else CAUTIOUS


def theirs(data, label, model):
    """It reads no sides, totals, flags or mines, so its numbers and blanks alone are judged."""
    command = [sys.executable, Path(__file__).resolve(), "--peer", "picture"]
    with tempfile.TemporaryDirectory() as folder:  # It reads its network and logs crashes there.
        Path(folder, "picture").write_bytes(data)
        shutil.copy(model, Path(folder, "params.onnx"))
        done = subprocess.run(command, cwd=folder, capture_output=True)
    if done.returncode:  # It can abort the interpreter.
        return CRASHED
    board = json.loads(done.stdout.splitlines()[-1])
    if board is None or np.size(board) < 2:
        return REFUSED if label["rows"] else NO_BOARD
    if not label["rows"]:
        return INVENTED
    rows = [[str(code) if 0 <= code < 9 else "H" for code in row] for row in board]
    want = [row.replace("F", "H").replace("*", "H") for row in label["rows"]]
    return EXACT if differences(rows, label, want) == {} else WRONG


def peer(path):
    blue_first = np.asarray(Image.open(path).convert("RGBA"))[..., [2, 1, 0, 3]]
    try:
        return ms_toollib.obr_board(blue_first.ravel().tolist(), *blue_first.shape[:2])
    except RuntimeError:
        return None


def spoiled(path, label, seed):
    """The picture as it might be after someone has passed it on."""
    rng, image, file = random.Random(f"{seed} {path.name}"), Image.open(path), io.BytesIO()
    zoom = rng.uniform(0.75, 1.5)
    if label["rows"]:
        left, _, right, _ = label["box"]
        zoom = max(zoom, 12 * len(label["rows"][0]) / (right - left))
    size = [round(side * zoom) for side in image.size]
    image = image.convert("RGBA").resize(size, Image.Resampling.BICUBIC)
    left, top, right, bottom = (rng.randint(0, 80) for _ in range(4))
    colour = tuple(rng.randbytes(3))
    page = Image.new("RGB", (left + image.width + right, top + image.height + bottom), colour)
    page.paste(image, (left, top), image)
    page.save(file, rng.choice(["JPEG", "WEBP"]), quality=rng.randint(60, 95))
    return file.getvalue()


def seconds_in_4k(path):
    """The CPU time to read the picture, once it is enlarged to fit a 4K screen and put on one."""
    image, screen, file = Image.open(path), Image.new("RGB", (3840, 2160), "grey"), io.BytesIO()
    zoom = min(screen.width / image.width, screen.height / image.height, 4)
    screen.paste(image.convert("RGBA").resize([int(side * zoom) for side in image.size]))
    screen.save(file, "PNG", compress_level=1)
    start = time.process_time()
    ours(file.getvalue(), {"rows": None})
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="only these files")
    parser.add_argument("--model", type=Path, help="ms_toollib's params.onnx")
    parser.add_argument("--spoil", type=int, metavar="SEED", help="score altered copies")
    parser.add_argument("--peer", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.peer:
        print(json.dumps(peer(arguments.folder)))
        return
    labels = json.loads((arguments.folder / "labels.json").read_text("utf-8"))
    mine, other, seconds = Counter(), Counter(), []
    for name in arguments.names or sorted(labels):
        path, label = arguments.folder / name, labels[name]
        if arguments.spoil is None:
            data = path.read_bytes()
            seconds.append(seconds_in_4k(path))
        else:
            data = spoiled(path, label, arguments.spoil)
        verdict = ours(data, label)
        if verdict not in (EXACT, NO_BOARD):
            print(f"{name}: {verdict}")
        mine[verdict] += 1
        if arguments.model:
            other[theirs(data, label, arguments.model)] += 1
    print("\n| | sweepcore | ms_toollib |\n| --- | --- | --- |")
    for verdict in VERDICTS:
        print(f"| {verdict} | {mine[verdict]} | {other[verdict] if other else 'not run'} |")
    if seconds:
        print(f"\nIn 4K: median {np.median(seconds):.2f} s, most {max(seconds):.2f} s of CPU time")


if __name__ == "__main__":
    main()
