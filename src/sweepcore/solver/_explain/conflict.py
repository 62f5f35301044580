"""The numbers to blame for a position that no layout fits."""

from math import dist

from sweepcore import errors
from sweepcore.cells import HIDDEN
from sweepcore.position import Position
from sweepcore.solver._explain.facts import Facts
from sweepcore.solver._question import DENSITY, ask


def conflict(position: Position, error: errors.BoardError) -> list[tuple[int, int]]:
    """For the solver's error: numbers that cannot all hold, of which none can be dropped.

    There are none if it blames the total. Past the work limit, there is only the one that it names.
    """
    # Imported here, since every Game imports the solver.
    from sweepcore.solver._explain.chain import _needed
    from sweepcore.solver._explain.trial import Trial

    if (named := errors.place_in(error)) is None:
        return []
    question = ask(position, None, DENSITY)
    codes, rows, cols = question.codes, question.rows, question.cols
    facts = Facts(codes, rows, cols, None, frozenset(), frozenset(), question.margins)
    # A trial supposes something of one cell. This one lies past a row of open cells, out of every
    # clue's reach, so clues force it only if they contradict each other.
    padded = codes + bytes(cols) + bytes([HIDDEN % 256]) * cols
    trial = Trial(padded, rows + 2, cols, 0, frozenset())

    def clash(clues: list[int]) -> bool:
        return trial.forces(len(padded) - 1, clues, [], False)

    nearest = sorted(
        filter(facts.is_number, range(len(codes))), key=lambda cell: dist(facts.place(cell), named)
    )
    try:
        count = 1
        while count < len(nearest) and not clash(nearest[:count]):
            count *= 2
        return sorted(map(facts.place, _needed(nearest[:count], clash)))
    except errors.TooHardError:
        return [named]
