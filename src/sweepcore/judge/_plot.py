"""A race as a plot. It needs the plot extra."""

import io
import warnings
from collections.abc import Sequence
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from sweepcore.errors import printable
from sweepcore.judge import _race
from sweepcore.judge._race import Timing

_MARKERS = "o^vDPX*"  # with ten colours, these tell seventy timings apart
_LEGEND_ROWS = 20
_MAX_LABEL = 40


def plot(timings: Sequence[Timing], kind: str) -> bytes:
    """The picture as a file of that kind: png, svg or pdf."""
    columns = -(-len(timings) // _LEGEND_ROWS)
    # A file's name stays text, in whatever letters the font has.
    style: Any = {"text.parse_math": False, "text.usetex": False, "svg.fonttype": "none"}
    with rc_context(style), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(6.5 + 3 * columns, 5), layout="constrained")
        axes = figure.add_subplot(xscale="log", yscale="log")
        lines = []
        for number, timing in enumerate(timings):
            sides = _race.SIDES[: len(timing.seconds)]
            marker = _MARKERS[number % len(_MARKERS)]
            lines += axes.plot(sides, [time * 1e6 for time in timing.seconds], marker=marker)
        lines[0].set(color="black", linewidth=2.5)
        axes.set_xticks(_race.SIDES, [f"{side}x{side}" for side in _race.SIDES])
        axes.yaxis.set_major_formatter("{x:,.10g}")
        axes.minorticks_off()
        axes.grid(alpha=0.3)
        axes.set(xlabel="board", ylabel="microseconds (lower is faster)")
        axes.set_title(f"One flood, with {_race.DENSITY:.0%} mines")
        labels = [printable(_end_of(timing.name)) for timing in timings]
        figure.legend(lines, labels, loc="outside right upper", ncols=columns, frameon=False)
        picture = io.BytesIO()
        figure.savefig(picture, format=kind, dpi=130)
    return picture.getvalue()


def _end_of(name: str) -> str:
    return name if len(name) <= _MAX_LABEL else f"...{name[-_MAX_LABEL:]}"
