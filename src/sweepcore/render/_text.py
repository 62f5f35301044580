"""A view, and the odds over it, as text."""

from sweepcore.cells import FLAG, HIDDEN, LETTER_OF, LOWEST_CODE, MAX_WEIGHT

FACE_OF = {code: chr(letter) for code, letter in LETTER_OF.items()}
FACE_OF.update({number: str(number) for number in range(9, 8 * MAX_WEIGHT + 1)})
FACE_OF.update({code: f"F{FLAG + 1 - code}" for code in range(LOWEST_CODE, FLAG)})


def write_view(view: list[list[int]]) -> str:
    """A letter a cell; spaced out if mine types make some cell need two."""
    if all(min(line) >= FLAG and max(line) <= 9 for line in view):
        return "\n".join("".join(map(FACE_OF.__getitem__, line)) for line in view)
    return "\n".join(" ".join(FACE_OF[code].rjust(2) for code in line) for line in view)


def write_odds(chance: float, decimals: int = 0) -> str:
    """A percentage. Only a certainty reads as 0% or 100%.

    >>> [write_odds(chance) for chance in (0, 0.001, 0.5, 0.999, 1)]
    ['0%', '<1%', '50%', '>99%', '100%']
    """
    least = 1 / 10 ** (decimals + 2)
    if 0 < chance < least:
        return f"<{least:.{decimals}%}"
    if 1 - least < chance < 1:
        return f">{1 - least:.{decimals}%}"
    return f"{chance:.{decimals}%}"


def write_density(density: float) -> str:
    """What a command says under odds that it found with no total of mines."""
    return f"With no total of mines, the odds assume a density of {100 * density:.10g}%."


def write_odds_grid(view: list[list[int]], odds: list[list[float]]) -> str:
    """Rules set the labels apart from the board's own numbers.

    >>> print(write_odds_grid([[1, -1], [1, -1]], [[0, 0.5], [0, 0.5]]))
      |   0   1
    --+--------
    0 |   1 50%
    1 |   1 50%
    """
    words = [list(map(str, range(len(view[0]))))]
    words += [list(map(_odds_word, *line)) for line in zip(view, odds, strict=True)]
    width, side = max(max(map(len, line)) for line in words), len(str(len(view) - 1))
    head, *lines = (
        f"{label:>{side}} | {' '.join(word.rjust(width) for word in line)}"
        for label, line in zip(["", *range(len(view))], words, strict=True)
    )
    return "\n".join([head, ("-" * side + "-+").ljust(len(head), "-"), *lines])


def _odds_word(code: int, chance: float) -> str:
    if code == HIDDEN:
        return write_odds(chance)
    if code <= FLAG:
        return "F" + write_odds(chance)
    return FACE_OF[code]
