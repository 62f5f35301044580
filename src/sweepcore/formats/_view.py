"""A view as text."""

from sweepcore.cells import DETONATED, FLAG, HIDDEN, LOWEST_CODE, MAX_WEIGHT

_WORDS = {HIDDEN: "E", DETONATED: "X", FLAG: "F", 0: "B"}
_WORDS.update({number: str(number) for number in range(1, 8 * MAX_WEIGHT + 1)})
_WORDS.update({code: f"F{FLAG + 1 - code}" for code in range(LOWEST_CODE, FLAG)})


def write_view(view: list[list[int]]) -> str:
    """A letter a cell; spaced out if mine types make some cell need two."""
    if all(min(line) >= FLAG and max(line) <= 9 for line in view):
        return "\n".join("".join(map(_WORDS.__getitem__, line)) for line in view)
    return "\n".join(" ".join(_WORDS[code].rjust(2) for code in line) for line in view)
