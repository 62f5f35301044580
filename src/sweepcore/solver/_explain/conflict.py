"""The numbers to blame for a position that no layout fits."""

from sweepcore.cells import HIDDEN
from sweepcore.errors import TooHardError
from sweepcore.position import Position
from sweepcore.solver._explain.facts import Facts
from sweepcore.solver._question import DENSITY, ask


def conflict(position: Position) -> list[tuple[int, int]]:
    """Numbers that cannot all hold, of which none can be dropped, in row order.

    There are none if only the total is at fault, or if finding them would pass the work limit.
    """
    question = ask(position, None, DENSITY)
    # Imported here, since every Game imports the solver.
    from sweepcore.solver._explain.chain import _first_few, _needed
    from sweepcore.solver._explain.trial import Trial

    codes, rows, cols = question.codes, question.rows, question.cols
    facts = Facts(codes, rows, cols, None, frozenset(), frozenset(), question.margins)
    # A trial supposes something of one cell. This one lies past a row of open cells, out of every
    # clue's reach, so clues force it only if they contradict each other.
    padded = codes + bytes(cols) + bytes([HIDDEN % 256]) * cols
    trial = Trial(padded, rows + 2, cols, 0, frozenset())

    def clash(clues: list[int]) -> bool:
        return trial.forces(len(padded) - 1, clues, [], False)

    numbers = list(filter(facts.is_number, range(len(codes))))
    try:
        if alone := next(([number] for number in numbers if clash([number])), None):
            return [facts.place(*alone)]
        if not clash(numbers):
            return []
        # The last of these is in every conflict among them, so the rest lie round it.
        numbers = _first_few(numbers, clash)
        row, col = divmod(numbers[-1], cols)
        numbers.sort(key=lambda cell: (cell // cols - row) ** 2 + (cell % cols - col) ** 2)
        return sorted(map(facts.place, _needed(_first_few(numbers, clash), clash)))
    except TooHardError:
        return []
