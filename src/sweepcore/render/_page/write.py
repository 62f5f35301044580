"""Puts a film, the player and the palette into one HTML file."""

import base64
import hashlib
import re
from html import escape
from importlib.resources import files
from string import Template

from sweepcore.errors import printable
from sweepcore.render._page.film import Film, Frame, Reel, check_shape
from sweepcore.render._page.pack import pack
from sweepcore.render._palette import DARK, LIGHT, Palette

_EMBEDDED_HEIGHT = 720  # pixels, until the player fits the frame to its content


def write_page(film: Film) -> str:
    """The whole page. Raises ValueError for a board past the limit."""
    check_shape(*film.shape)
    return Template(asset("page.html")).substitute(
        title=html_text(film.title),
        summary="".join(f"<p>{html_text(line)}</p>" for line in film.summary),
        facts="".join(
            f"<div><dt>{html_text(name)}</dt><dd>{html_text(value)}</dd></div>"
            for name, value in film.facts
        ),
        legend=_legend(film),
        **theme_colours(),
        style=asset("page.css") + asset("board.css"),
        script="".join(map(asset, ("board.js", "page.js", "pile.js", "player.js"))),
        film=pack(film),
    )


def write_embedded(film: Film) -> str:
    """The page as a fragment for a notebook. A frame keeps its styles and keys to itself."""
    return (
        f'<iframe title="{html_text(film.title)}" srcdoc="{escape(write_page(film))}"'
        f' style="width:100%;height:{_EMBEDDED_HEIGHT}px;border:0"></iframe>'
    )


def theme_colours() -> dict[str, str]:
    """The palette as CSS variables, for the themes "light" and "dark"."""
    return {"light": _variables(LIGHT), "dark": _variables(DARK)}


def board_files() -> dict[str, str]:
    """What another page needs to draw the same board."""
    return {name: asset(name) for name in ("board.js", "board.css")}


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


def asset(name: str) -> str:
    return files("sweepcore.render._page").joinpath(name).read_text("utf-8")


def html_text(text: str) -> str:
    """As ASCII, so that it survives whatever encoding the page is saved or served in."""
    return escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()


def _variables(palette: Palette) -> str:
    colours = {name: value for name, value in palette._asdict().items() if isinstance(value, str)}
    colours |= {"risk-low": palette.risks[0], "risk-high": palette.risks[-1]}
    colours |= {f"number-{count}": colour for count, colour in enumerate(palette.numbers, 1)}
    return "".join(f"--{name}:{colour};" for name, colour in colours.items())
