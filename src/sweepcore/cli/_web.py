"""Play, paste a screenshot, edit a position and ask the solver, on one page in your browser.

The page is served to this machine alone, until Ctrl-C. FILE opens in it: a saved game or a new
board to play, a replay to review, and a screenshot, a position or a link to ask about.

examples:
  sweepcore web
  sweepcore web shot.png
  sweepcore web lost.avf --port 8000 --no-browser
"""

import argparse
import webbrowser
from importlib.util import find_spec
from threading import Thread

from sweepcore import _arguments
from sweepcore.cli import _input, _output
from sweepcore.errors import missing_extra

_USUAL_PORT = 8529


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a file or a link, or - for standard input"
    )
    parser.add_argument(
        "--port",
        type=int,
        metavar="N",
        help=f"the port, or 0 for any (default: {_USUAL_PORT}, or any if that is taken)",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(arguments: argparse.Namespace) -> int:
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise missing_extra("the page", "web")
    if arguments.port is not None:
        _arguments.integer("--port", arguments.port, 0, 65535)
    file = None if arguments.file is None else _input.read(arguments.file)

    from sweepcore.web import Site  # Imported here, so that --help needs no extra.

    site = Site(arguments.port, _USUAL_PORT, file)
    if arguments.port is None and site.port != _USUAL_PORT:
        _output.note(f"port {_USUAL_PORT} is taken, so bookmarks of it do not lead here")
    print(f"sweepcore is at {site.address()}\nPress Ctrl-C to stop it.", flush=True)
    if not arguments.no_browser:  # With some browsers, `open` returns only when they close.
        Thread(target=webbrowser.open, args=[site.address(once=True)], daemon=True).start()
    site.serve()
    return 0
