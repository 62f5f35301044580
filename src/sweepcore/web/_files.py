"""The page's files. They are all read at the start, so no request leads to the disk."""

from importlib.resources import files
from pathlib import PurePath

from starlette.responses import Response
from starlette.routing import Route

from sweepcore import render

# Not from `mimetypes`, which on Windows asks the registry, where .js is often text/plain.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def routes() -> list[Route]:
    folder = files("sweepcore.web") / "page"
    names = [file.name for file in folder.iterdir() if PurePath(file.name).suffix in _TYPES]
    texts = {name: (folder / name).read_text("utf-8") for name in names}
    texts |= {f"shared/{name}": text for name, text in render.board_files().items()}
    texts["shared/palette.css"] = _palette()
    return [
        Route(
            "/" + name.removesuffix("index.html"),
            Response(text, media_type=_TYPES[PurePath(name).suffix]),
            methods=["GET"],
        )
        for name, text in texts.items()
    ]


def _palette() -> str:
    """The colours of both themes. CSS follows the system's, so a dark page never starts light."""
    colours = render.theme_colours()
    dark = f"{{ {colours['dark']} color-scheme: dark; }}"
    return (
        f":root {{ {colours['light']} }}\n"
        f':root[data-theme="dark"] {dark}\n'
        f"@media (prefers-color-scheme: dark) {{ :root:not([data-theme]) {dark} }}\n"
    )
