"""Listens on loopback, and serves until Ctrl-C."""

import secrets
import socket

import uvicorn

from sweepcore.errors import InputError
from sweepcore.web._routes import Handout, application
from sweepcore.web._uploads import check_size
from sweepcore.web._work import Workers

_LOOPBACK = "127.0.0.1"


class Site:
    """It listens from the moment that it is made, so a browser may be sent to it before `serve`.

    With no `port` it takes the usual one, to which bookmarks lead, or any other if that is taken.
    """

    def __init__(self, port: int | None, usual_port: int, file: bytes | None) -> None:
        if file is not None:
            check_size(file)
        try:
            self._socket = _listen(usual_port if port is None else port)
        except InputError:
            if port is not None:
                raise
            self._socket = _listen(0)
        self.port: int = self._socket.getsockname()[1]
        self._file = file
        self._handouts: dict[str, Handout] = {}
        workers = Workers(is_closing=lambda: self._server.should_exit)
        config = uvicorn.Config(
            application(self.port, workers, self._handouts),
            # Windows' default loop prints a traceback when a browser drops a request.
            loop="asyncio:SelectorEventLoop",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            log_config=None,
            log_level="error",
            timeout_keep_alive=600,  # A player may think for long, and a click should not wait.
            timeout_graceful_shutdown=5,
        )
        self._server: uvicorn.Server = uvicorn.Server(config)

    def address(self, *, once: bool = False) -> str:
        """Other users of the machine can connect too, so the file goes only to whoever has a key.

        They can also read a command line, so give a browser an address whose key works `once`.
        """
        home = f"http://{_LOOPBACK}:{self.port}/"
        if self._file is None:
            return home
        key = secrets.token_urlsafe(12)
        self._handouts[key] = Handout(self._file, once)
        return f"{home}#open?key={key}"

    def serve(self) -> None:
        with self._socket:
            self._server.run([self._socket])


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise InputError(f"cannot listen on port {port}: {cause}; try another --port") from None
    # Connections inherit this. Without it a reply's body waits 40 ms for its head to be answered.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
