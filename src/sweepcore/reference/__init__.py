"""The pure-Python twin: the fallback without a compiler, and the oracle in the tests."""

from sweepcore.reference._lists import update_board

__all__ = ["update_board"]
