"""Turns away all but the page's own requests, and tells the browser what the page may do."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sweepcore import render

_HTTP_PORT = 80  # A browser leaves this one out of Host and Origin.


def _headers() -> dict[str, str]:
    policy = [
        "default-src 'none'",
        # The hashes are for a review, which inherits this policy in its frame.
        f"script-src 'self' {render.inline_hash('script')}",
        f"style-src 'self' {render.inline_hash('style')}",
        "img-src 'self' data:",
        "connect-src 'self'",
        "frame-src blob:",
        "frame-ancestors 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "require-trusted-types-for 'script'",  # No string can become markup.
        "trusted-types 'none'",
    ]
    return {
        "Content-Security-Policy": "; ".join(policy),
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-cache",
    }


def guarded(app: ASGIApp, port: int) -> ASGIApp:
    """Checks Host, against a site whose name was pointed at loopback, and Origin, against others.

    A GET needs no Origin, since it can fetch only the page's own files.
    """
    ending = "" if port == _HTTP_PORT else f":{port}"
    hosts = f"127.0.0.1{ending}", f"localhost{ending}"
    refusal = PlainTextResponse(f"sweepcore answers only its own page, http://{hosts[0]}/", 403)
    added = _headers()

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(added)
            await send(message)

        headers = Headers(scope=scope)
        host, origin = headers.get("host"), headers.get("origin")
        only_reads = origin is None and scope["method"] in ("GET", "HEAD")
        is_own = host in hosts and (only_reads or origin == f"http://{host}")
        await (app if is_own else refusal)(scope, receive, send_with_policy)

    return guard
