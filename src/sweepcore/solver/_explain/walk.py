"""From a supposition to a number that fails, in steps that each use one number.

Every step says the same kind of thing: at least so many of these cells are mines, or are safe.
Steps that settle their cells go first, since they are the easiest to follow.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sweepcore.solver._explain.facts import Facts


@dataclass(frozen=True, eq=False)
class Inference:
    clue: int | None  # The number that it comes from, or None for a supposition.
    cells: frozenset[int]
    mined: bool  # Whether it counts mines, and not safe cells.
    least: int  # At least this many of the cells are of that kind.
    uses: tuple["Inference", ...] = ()

    @property
    def settles(self) -> bool:
        return self.least == len(self.cells)


class Walk:
    """`known` has the cells that the proof is given, with True for a mine."""

    def __init__(self, facts: Facts, clues: list[int], known: dict[int, bool]) -> None:
        self._facts = facts
        self._cells = {clue: frozenset(facts.hidden_around(clue)) - known.keys() for clue in clues}
        self._room: dict[tuple[int, bool], int] = {}  # How many mines, or safe cells, a clue has.
        for clue, cells in self._cells.items():
            need = facts.codes[clue] - sum(known.get(one, 0) for one in facts.block(clue))
            self._room[clue, True], self._room[clue, False] = need, len(cells) - need
        self._heard: dict[int, list[Inference]] = {clue: [] for clue in clues}
        self._settled: set[int] = set()
        # The clues that may have something new to say. A dict is a queue with no repeats.
        self._to_settle: dict[int, None] = {}
        self._to_bound: dict[int, None] = {}

    def fault(self, cell: int, *, mined: bool) -> Inference | None:
        """Supposes the cell. Returns a claim that a number rules out, or None if steps run out."""
        self._add(Inference(None, frozenset([cell]), mined, 1))
        self._to_settle |= dict.fromkeys(self._cells)
        self._to_bound |= dict.fromkeys(self._cells)
        while queue := self._to_settle or self._to_bound:
            del queue[clue := next(iter(queue))]
            found = self._settle(clue) if queue is self._to_settle else self._bound(clue)
            for one in found:
                if one.least > self._room[clue, one.mined]:
                    return one
                self._add(one)
        return None

    def _add(self, inference: Inference) -> None:
        if inference.settles:
            self._settled |= inference.cells
        for clue in self._clues_around(inference.cells):
            if clue != inference.clue:
                self._heard[clue].append(inference)
                self._to_settle[clue] = self._to_bound[clue] = None

    def _clues_around(self, cells: frozenset[int]) -> list[int]:
        return sorted(self._cells.keys() & {one for at in cells for one in self._facts.block(at)})

    def _settle(self, clue: int) -> Iterator[Inference]:
        """A clue that has all its mines makes its other cells safe, and the other way round."""
        cells = self._cells[clue]
        counts = {mined: _least(self._heard[clue], mined, cells) for mined in (True, False)}
        for mined, (least, uses) in counts.items():
            if least > self._room[clue, mined]:
                yield Inference(clue, cells, mined, least, uses)
        for mined, (least, uses) in counts.items():
            rest = cells.difference(self._settled, *(one.cells for one in uses))
            if rest and least == self._room[clue, mined]:
                yield Inference(clue, rest, not mined, len(rest), uses)

    def _bound(self, clue: int) -> Iterator[Inference]:
        """What a clue tells each other one of the cells that they share."""
        cells = self._cells[clue]
        for other in self._clues_around(cells):
            shared = (cells & self._cells[other]) - self._settled
            for mined in (True, False) if other != clue else ():
                taken, uses = _least(self._heard[clue], not mined, cells - shared)
                least = len(shared) - (self._room[clue, not mined] - taken)
                if least > _least(self._heard[other], mined, shared)[0]:
                    yield Inference(clue, shared, mined, least, uses)


def _least(
    heard: list[Inference], mined: bool, cells: frozenset[int]
) -> tuple[int, tuple[Inference, ...]]:
    """The most of that kind that some inferences prove among the cells, and which those are."""
    heard = [one for one in heard if one.mined == mined and one.least > len(one.cells - cells)]
    sure = tuple(one for one in heard if one.settles)
    rest = cells.difference(*(one.cells for one in sure))
    best, uses = 0, sure
    bounds = [one for one in heard if not one.settles]
    for i, one in enumerate(bounds):
        if (own := one.least - len(one.cells - rest)) > 0:
            more, others = _least(bounds[i + 1 :], mined, rest - one.cells)
            if own + more > best:
                best, uses = own + more, (*sure, one, *others)
    return len(cells - rest) + best, uses


def steps_to(fault: Inference) -> list[Inference]:
    """All that the fault rests on, each after what it uses, and the fault last."""
    order: dict[Inference, None] = {}
    stack = [fault]
    while stack:
        if waiting := [one for one in stack[-1].uses if one not in order]:
            stack.append(waiting[0])
        else:
            order[stack.pop()] = None
    return list(order)
