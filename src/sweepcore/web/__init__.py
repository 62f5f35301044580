"""The page of `sweepcore web`, and its server. It needs the extra `web`.

The browser keeps the game, as a save, and the position, in its address. It sends one or the other
with each request, so the server may stop and start again, and no tab can see or spoil another's.
"""

from sweepcore.web._server import Site

__all__ = ["Site"]
