"""A film as a page that plays it. player.js does the playing."""

import base64
import hashlib
import re
from html import escape
from string import Template

from sweepcore.render._page.film import Film, Frame, Reel, check_shape
from sweepcore.render._page.pack import pack
from sweepcore.render._page.page import assemble, asset, html_text

_EMBEDDED_HEIGHT = 720  # pixels, until the player fits the frame to its content


def write_page(film: Film) -> str:
    """The whole page. Raises ValueError for a board past the limit."""
    check_shape(*film.shape)
    body = Template(asset("player.html")).substitute(
        summary="".join(f"<p>{html_text(line)}</p>" for line in film.summary),
        facts="".join(
            f"<div><dt>{html_text(name)}</dt><dd>{html_text(value)}</dd></div>"
            for name, value in film.facts
        ),
        legend=_legend(film),
    )
    return assemble(
        title=film.title,
        body=body,
        style="player.css",
        scripts=("pile.js", "player.js"),
        data=pack(film),
    )


def write_embedded(film: Film) -> str:
    """The page as a fragment for a notebook. A frame keeps its styles and keys to itself."""
    return (
        f'<iframe title="{html_text(film.title)}" srcdoc="{escape(write_page(film))}"'
        f' style="width:100%;height:{_EMBEDDED_HEIGHT}px;border:0"></iframe>'
    )


def inline_hash(tag: str) -> str:
    """The source by which a content security policy allows every page's "script" or "style"."""
    page = write_page(Film("", (1, 1), [Reel("", [Frame("")])]))
    [text] = re.findall(rf'<{tag}(?: type="module")?>(.*?)</{tag}>', page, re.DOTALL)
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _legend(film: Film) -> str:
    entries = [(f'data-tone="{tone}"', meaning) for tone, meaning in film.legend.items()]
    if film.click:
        entries.insert(0, ('class="clicked"', "the click"))
    if piles := " or the ".join(reel.pile.lower() for reel in film.reels if reel.pile):
        entries.append(('class="waiting"', f"in the {piles}"))
        entries.append(('class="graph"', "how many, step by step, on one scale"))
    return "".join(f"<li {look}>{html_text(meaning)}</li>" for look, meaning in entries)
