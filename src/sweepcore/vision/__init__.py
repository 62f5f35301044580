"""Reads the position in a screenshot, and draws an answer on it. docs/pictures.md has the steps."""

from sweepcore.errors import missing_extra

try:
    import cv2  # noqa: F401
    import PIL  # noqa: F401
except ImportError as error:
    raise missing_extra("reading a picture", "vision") from error

from sweepcore.vision._answer import draw_answer
from sweepcore.vision._read import Screenshot, read

__all__ = ["Screenshot", "draw_answer", "read"]
