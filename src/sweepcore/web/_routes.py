"""What the page may ask, and which function answers. Every question is a POST."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from sweepcore.errors import REFUSALS, InputError
from sweepcore.web import _answers, _files, _games, _uploads
from sweepcore.web._guard import guarded
from sweepcore.web._wire import Asked
from sweepcore.web._work import Lane, Workers

_REFUSED, _GIVEN_UP = 422, 503


class Handout(NamedTuple):
    """The file that the command was given."""

    data: bytes
    once: bool  # Whether its key is used up by the first request.


def application(port: int, workers: Workers, handouts: dict[str, Handout]) -> ASGIApp:
    def route(name: str, lane: Lane, job: Callable[[Request, bytes], object]) -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                return _response(await workers.run(lane, request, partial(job, request)))
            except REFUSALS as error:
                return _response({"error": str(error)}, _REFUSED)
            except MemoryError:
                return _response({"error": "out of memory"}, _REFUSED)
            except ClientDisconnect:
                return Response(status_code=_GIVEN_UP)

        return Route(f"/api/{name}", endpoint, methods=["POST"])

    def question(name: str, lane: Lane, answer: Callable[[Asked], object]) -> Route:
        return route(name, lane, lambda _, body: answer(Asked(body)))

    def hand_out(asked: Asked) -> bytes:
        handout = handouts.get(key := asked.get("key", str))
        if handout is None:
            raise InputError("this address is used up; take the one that sweepcore web printed")
        if handout.once:
            del handouts[key]
        return handout.data

    games = _games.Games()
    routes = [
        *_files.routes(),
        question("new", "game", games.new),
        question("play", "game", games.play),
        question("hint", "solver", _games.hint),
        question("result", "solver", _games.result),
        question("replay", "file", _games.replay),
        question("odds", "solver", _answers.odds),
        question("move", "solver", _answers.move),
        question("cell", "solver", _answers.cell),
        question("file", "file", hand_out),
        route("open", "file", lambda request, body: _uploads.read(body, request.query_params)),
        route("review", "file", lambda _, body: _uploads.review(body)),
    ]
    return guarded(Starlette(routes=routes, max_body_size=_uploads.MAX_BYTES), port)


def _response(content: Any, status: int = 200) -> Response:
    if isinstance(content, bytes):
        return Response(content, status, media_type="application/octet-stream")
    # As ASCII, because a message may quote half of a surrogate pair, which UTF-8 cannot hold.
    return Response(json.dumps(content), status, media_type="application/json")
