"""A film as the data that player.js reads. There, a cell is its index, `row * cols + col`."""

import base64
import json
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from sweepcore._neighbours import block
from sweepcore.render._page.film import Film, Reel
from sweepcore.render._text import FACE_OF, write_odds


def pack(film: Film) -> str:
    rows, cols = film.shape

    def packed(reel: Reel) -> dict[str, Any]:
        return {
            "title": reel.title,
            "pile": reel.pile,
            "frames": list(packed_frames(reel, rows, cols)),
        }

    data = {"rows": rows, "cols": cols, "start": film.start, "reels": list(map(packed, film.reels))}
    if film.click:
        data["click"] = film.click[0] * cols + film.click[1]
    if film.beside:
        data["beside"] = packed(film.beside)
    return deflated(data)


def deflated(data: object) -> str:
    """JSON, deflated, as base64: small, and with no character that means anything in HTML."""
    text = json.dumps(data, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()


def packed_frames(reel: Reel, rows: int, cols: int) -> Iterator[dict[str, Any]]:
    faces = ["E"] * (rows * cols)
    open_near = [0] * (rows * cols)  # how many open cells each cell touches
    for frame in reel.frames:
        changes = []
        for (row, col), given in frame.cells.items():
            cell, face = row * cols + col, given if isinstance(given, str) else FACE_OF[given]
            if face != faces[cell]:
                changes.append((cell, faces[cell], face))  # the old face, for a step back
                if gain := _is_open(face) - _is_open(faces[cell]):
                    for near in block(rows, cols, cell):
                        open_near[near] += gain
                faces[cell] = face
        parts = {
            "caption": frame.caption,
            "changes": changes,
            "marks": [(row * cols + col, tone) for (row, col), tone in frame.marks.items()],
            "odds": None if frame.odds is None else _odds(frame.odds, faces, open_near),
            "event": frame.event,
            "leave": [row * cols + col for row, col in frame.leave],
            "enter": [row * cols + col for row, col in frame.enter],
        }
        yield {name: part for name, part in parts.items() if part}


def faces_of(view: Sequence[Sequence[int]]) -> list[str]:
    """What board.js draws for each cell, in row order."""
    return [FACE_OF[code] for line in view for code in line]


def pack_odds(
    view: Sequence[Sequence[int]], odds: Sequence[Sequence[float]]
) -> dict[str, Any] | None:
    """The odds of one position, as a frame has them, or None if no cell is hidden."""
    faces, rows, cols = faces_of(view), len(view), len(view[0])
    open_near = [0] * len(faces)
    for cell, face in enumerate(faces):
        if face != "B" and _is_open(face):
            for near in block(rows, cols, cell):
                open_near[near] += 1
    return _odds(odds, faces, open_near)


def _is_open(face: str) -> bool:
    return not face.startswith(("E", "M", "F", "W"))


def _odds(
    odds: Sequence[Sequence[float]], faces: list[str], open_near: list[int]
) -> dict[str, Any] | None:
    """The commonest label, the hidden cells that have another, and those next to an open cell."""
    flat = (chance for line in odds for chance in line)
    hidden = {cell: chance for cell, chance in enumerate(flat) if faces[cell] in ("E", "F")}
    if not hidden:
        return None
    counts = Counter(hidden.values())
    labels = {chance: write_odds(chance).removesuffix("%") for chance in counts}
    usual = labels[counts.most_common(1)[0][0]]
    others = {cell: labels[chance] for cell, chance in hidden.items() if labels[chance] != usual}
    return {"usual": usual, "others": others, "near": [cell for cell in hidden if open_near[cell]]}
