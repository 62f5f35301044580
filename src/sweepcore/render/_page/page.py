"""What every page shares: one HTML file that holds its own styles, scripts and data."""

import base64
import json
import zlib
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template

from sweepcore.errors import printable
from sweepcore.render._palette import DARK, LIGHT, Palette


def assemble(*, title: str, body: str, style: str, scripts: Sequence[str], data: object) -> str:
    """`body` is HTML, and `style` and `scripts` name files of this folder. page.js reads `data`."""
    return Template(asset("page.html")).substitute(
        title=html_text(title),
        **theme_colours(),
        style="".join(map(asset, ("page.css", "board.css", style))),
        body=body,
        data=_deflated(data),
        script="".join(map(asset, ("board.js", "page.js", *scripts))),
    )


def theme_colours() -> dict[str, str]:
    """The palette as CSS variables, for the themes "light" and "dark"."""
    return {"light": _variables(LIGHT), "dark": _variables(DARK)}


def board_files() -> dict[str, str]:
    """What another page needs to draw the same board."""
    return {name: asset(name) for name in ("board.js", "board.css")}


def asset(name: str) -> str:
    return files("sweepcore.render._page").joinpath(name).read_text("utf-8")


def html_text(text: str) -> str:
    """As ASCII, so that it survives whatever encoding the page is saved or served in."""
    return escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()


def _deflated(data: object) -> str:
    """JSON, deflated, as base64: small, and with no character that means anything in HTML."""
    text = json.dumps(data, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()


def _variables(palette: Palette) -> str:
    colours = {name: value for name, value in palette._asdict().items() if isinstance(value, str)}
    colours |= {"risk-low": palette.risks[0], "risk-high": palette.risks[-1]}
    colours |= {f"number-{count}": colour for count, colour in enumerate(palette.numbers, 1)}
    return "".join(f"--{name}:{colour};" for name, colour in colours.items())
