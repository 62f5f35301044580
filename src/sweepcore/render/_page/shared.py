"""What `sweepcore web` needs to draw the pages' board, and to show a page inside its own."""

import base64
import hashlib
import re
from collections.abc import Sequence
from typing import Any

from sweepcore._neighbours import block
from sweepcore.render._page.film import Film, Frame, Reel
from sweepcore.render._page.pack import _is_open, _odds
from sweepcore.render._page.write import _asset, write_page
from sweepcore.render._text import _WORDS


def board_files() -> dict[str, str]:
    return {name: _asset(name) for name in ("board.js", "board.css")}


def faces_of(view: Sequence[Sequence[int]]) -> list[str]:
    """What board.js draws for each cell, in row order."""
    return [_WORDS[code] for line in view for code in line]


def pack_odds(
    view: Sequence[Sequence[int]], odds: Sequence[Sequence[float]]
) -> dict[str, Any] | None:
    """As board.js draws them, or None if no cell is hidden."""
    faces, rows, cols = faces_of(view), len(view), len(view[0])
    open_near = [0] * len(faces)
    for cell, face in enumerate(faces):
        if face != "B" and _is_open(face):
            for near in block(rows, cols, cell):
                open_near[near] += 1
    return _odds(odds, faces, open_near)


def inline_hash(tag: str) -> str:
    """The source by which a content security policy allows every page's "script" or "style"."""
    page = write_page(Film("", (1, 1), [Reel("", [Frame("")])]))
    [text] = re.findall(rf'<{tag}(?: type="module")?>(.*?)</{tag}>', page, re.DOTALL)
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
