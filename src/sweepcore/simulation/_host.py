"""The process in which a `FileBot` plays.

Requests and replies are pickles, on what began as standard input and output. The first request is
the bot, and each later one is some deals. A reply that is an exception is for the caller to raise.
"""

import os
import pickle
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO

from sweepcore.simulation import _bot
from sweepcore.simulation._file_bot import FileBot
from sweepcore.simulation._load import load
from sweepcore.simulation._processes import GRACE_SECONDS


def serve() -> None:
    source, replies = _take_streams()
    requests: SimpleQueue[Any] = SimpleQueue()
    is_busy = threading.Event()
    threading.Thread(target=_listen, args=(source, requests, is_busy), daemon=True).start()
    reply: object
    for request in iter(requests.get, None):
        try:
            if isinstance(request, FileBot):
                bot = request
                function, reply = load(bot)
            else:
                reply = _wins(function, bot, request)
        except Exception as error:
            reply = error
        is_busy.clear()
        with suppress(OSError):  # The command has gone, and `_listen` hears of that too.
            replies.write(pickle.dumps(reply))
            replies.flush()


def _take_streams() -> tuple[BinaryIO, BinaryIO]:
    """Leaves the bot nothing to read, and sends all that it writes, even from C, to stderr."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def let_go() -> None:
        """A fork of the bot's that held the pipes open would hide this process's death."""
        for stream in streams:
            os.dup2(nothing, stream.fileno())

    if sys.platform != "win32":
        os.register_at_fork(after_in_child=let_go)
    return streams


def _listen(source: BinaryIO, requests: "SimpleQueue[Any]", is_busy: threading.Event) -> None:
    """Also ends the process once the command has gone, which a bot deep in a move would miss."""
    try:
        with suppress(EOFError):
            while True:
                request = pickle.load(source)
                is_busy.set()
                requests.put(request)
        if not is_busy.is_set():
            requests.put(None)
            time.sleep(GRACE_SECONDS)
    finally:
        os._exit(1)


def _wins(function: _bot.Bot, bot: FileBot, deals: _bot.Deals) -> bytes:
    """Names the bot in the error for a bad move, since a run may have two."""
    try:
        return _bot.wins(function, deals)
    except (TypeError, ValueError, IndexError) as error:
        if not str(error).startswith(bot.shown()):  # The bot's own errors name it already.
            error.args = (f"{bot}: {error}",)
        raise
