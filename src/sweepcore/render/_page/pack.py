"""A film as the data that player.js reads. There, a cell is its index, `row * cols + col`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sweepcore._neighbours import block
from sweepcore.render._page.film import Film, Frame, Reel, cells_of
from sweepcore.render._text import FACE_OF, write_odds


def pack(film: Film) -> dict[str, Any]:
    rows, cols = film.shape

    def packed(reel: Reel) -> dict[str, Any]:
        return {
            "title": reel.title,
            "pile": reel.pile,
            "frames": list(packed_frames(reel.frames, rows, cols)),
        }

    data = {"rows": rows, "cols": cols, "start": film.start, "reels": list(map(packed, film.reels))}
    if film.click:
        data["click"] = film.click[0] * cols + film.click[1]
    if film.beside:
        data["beside"] = packed(film.beside)
    return data


def packed_frames(frames: Iterable[Frame], rows: int, cols: int) -> Iterator[dict[str, Any]]:
    faces = ["E"] * (rows * cols)
    numbers_near = [0] * (rows * cols)  # how many numbers each cell touches
    for frame in frames:
        changes = []
        for (row, col), given in frame.cells.items():
            cell, face = row * cols + col, given if isinstance(given, str) else FACE_OF[given]
            if face != faces[cell]:
                changes.append((cell, faces[cell], face))  # the old face, for a step back
                if gain := face.isdigit() - faces[cell].isdigit():
                    for near in block(rows, cols, cell):
                        numbers_near[near] += gain
                faces[cell] = face
        parts = {
            "caption": frame.caption,
            "changes": changes,
            "marks": [(row * cols + col, tone) for (row, col), tone in frame.marks.items()],
            "odds": None if frame.odds is None else _odds(frame.odds, faces, numbers_near),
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
    [frame] = packed_frames([Frame("", cells_of(view), odds=odds)], len(view), len(view[0]))
    return frame.get("odds")


def _odds(
    odds: Sequence[Sequence[float]], faces: list[str], numbers_near: list[int]
) -> dict[str, Any] | None:
    """The commonest label, the hidden cells that have another, and those next to a number."""
    flat = (chance for line in odds for chance in line)
    hidden = {cell: chance for cell, chance in enumerate(flat) if faces[cell] in ("E", "F")}
    if not hidden:
        return None
    counts = Counter(hidden.values())
    labels = {chance: write_odds(chance).removesuffix("%") for chance in counts}
    usual = labels[counts.most_common(1)[0][0]]
    others = {cell: labels[chance] for cell, chance in hidden.items() if labels[chance] != usual}
    return {
        "usual": usual,
        "others": others,
        "near": [cell for cell in hidden if numbers_near[cell]],
    }
