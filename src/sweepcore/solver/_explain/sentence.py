"""A proof in words that a player can follow."""

from sweepcore._words import listed, plural
from sweepcore.solver._explain.facts import UNCUT, Facts, Proof
from sweepcore.solver._explain.walk import Inference, Walk, steps_to

_MOST_NAMED = 8  # With more given cells than this, a proof from the total only counts them.


def write(facts: Facts, cell: int, proof: Proof) -> str:
    clues, given = list(proof.clues), list(proof.given)
    if proof.totals:
        text = _from_total(facts, cell, clues, given, proof.totals)
    elif len(clues) == 1:
        text = _from_one(facts, cell, clues[0], given)
    elif len(clues) == 2:
        text = _from_two(facts, cell, clues, given)
    else:
        text = _from_many(facts, cell, clues, given)
    return _beyond_the_cut(facts, cell, clues, given) + text[0].upper() + text[1:]


def write_briefly(facts: Facts, cell: int, proof: Proof) -> str:
    """In two sentences at most. A longer proof names its numbers, and leaves out its steps."""
    text = write(facts, cell, proof)
    if text.count(". ") < 2:
        return text
    clues, given = list(proof.clues), list(proof.given)
    premise = _premise(facts, sorted(given + _detonated_around(facts, clues)))
    text = (
        f"{premise}if {_opposite(facts, cell)}, {_cannot_hold(facts, clues, 'could not')},"
        f" {_conclusion(facts, cell)}"
    )
    return _beyond_the_cut(facts, cell, clues, given) + text[0].upper() + text[1:]


def _beyond_the_cut(facts: Facts, cell: int, clues: list[int], given: list[int]) -> str:
    """A sentence that names the lines beyond the cut that the proof uses, if there are any."""
    if facts.margins == UNCUT:
        return ""
    rows, cols = facts.view_shape
    used = [cell, *given]
    if len(clues) > 1 or cell in facts.mines:  # Only these proofs count a clue's hidden cells.
        used = [one for clue in clues for one in facts.hidden_around(clue)]
    places = [facts.place(one) for one in used]
    lines = [f"row {row}" for row in (-1, rows) if any(place[0] == row for place in places)]
    lines += [f"col {col}" for col in (-1, cols) if any(place[1] == col for place in places)]
    if not lines:
        return ""
    return f"The cells of {listed(lines)} lie beyond the cut, and count as hidden. "


def _from_one(facts: Facts, cell: int, clue: int, given: list[int]) -> str:
    number, end = _number(facts, clue), _conclusion(facts, cell)
    detonated = _detonated_around(facts, [clue])
    if cell in facts.safe:
        mines = _mines(facts, sorted(given + detonated))
        return f"{number} {f'already touches {mines}' if mines else 'touches no mine'}, {end}"
    left = len(facts.hidden_around(clue)) - len(given)
    cells = _count(left, "other hidden cell" if given else "hidden cell")
    if detonated:
        needs = f"needs {_count(left, 'mine')} besides {_mines(facts, detonated)}"
        return f"{_premise(facts, given)}{number} {needs} and touches only {cells}, {end}"
    return f"{_premise(facts, given)}{number} touches only {cells}, {end}"


def _from_two(facts: Facts, cell: int, clues: list[int], given: list[int]) -> str:
    """The cell touches the near number alone. The far one bounds the mines in shared cells."""
    near, far = clues if cell in facts.block(clues[0]) else clues[::-1]
    near_cells = [one for one in facts.hidden_around(near) if one not in given]
    shared = [one for one in near_cells if one in facts.block(far)]
    known = sorted(given + _detonated_around(facts, clues))
    need = facts.codes[near] - sum(
        _is_mine(facts, one) for one in known if one in facts.block(near)
    )
    places = listed([_place(facts, one) for one in shared])
    start, end = f"{_premise(facts, known)}{_number(facts, far)}", _conclusion(facts, cell)
    if cell in facts.safe:
        bound = f"needs at least {_count(need, 'mine')} among {places}"
        return f"{start} {bound}. That completes {_number(facts, near)}, {end}"
    others = len(near_cells) - len(shared)
    return (
        f"{start} allows at most {_count(need - others, 'mine')} among {places}. That leaves"
        f" {_number(facts, near)} needing {others} more, with only {_count(others, 'cell')} left,"
        f" {end}"
    )


def _from_many(facts: Facts, cell: int, clues: list[int], given: list[int]) -> str:
    known = sorted(given + _detonated_around(facts, clues))
    start = f"{_premise(facts, known)}suppose that {_opposite(facts, cell)}."
    walk = Walk(facts, clues, {one: _is_mine(facts, one) for one in known})
    if fault := walk.fault(cell, mined=cell in facts.safe):
        return f"{start} {_steps(facts, fault, known)}, {_conclusion(facts, cell)}"
    return f"{start} Then {_cannot_hold(facts, clues, 'cannot')}, {_conclusion(facts, cell)}"


def _cannot_hold(facts: Facts, clues: list[int], cannot: str) -> str:
    together = "both" if len(clues) == 2 else "all"
    return f"{_numbers(facts, clues)} {cannot} {together} have the right count of mines"


def _steps(facts: Facts, fault: Inference, known: list[int]) -> str:
    """A sentence for each step. One that rests on the supposition says "would"."""
    *steps, _ = steps_to(fault)
    used: dict[Inference, set[int]] = {step: set() for step in steps}
    for step in *steps, fault:
        for earlier in step.uses:
            assert step.clue is not None
            used[earlier].update(facts.block(step.clue))
    supposed: set[Inference] = set()
    words: list[str] = []
    for step in steps:
        if step.clue is None or not supposed.isdisjoint(step.uses):
            supposed.add(step)
        if step.clue is not None:
            would = "would then" if words else "would"
            claim = _claim(facts, step, used[step], would if step in supposed else "")
            words.append(f"T{_number(facts, step.clue)[1:]} {claim}.")
    assert fault.clue is not None
    mines = sum(_is_mine(facts, one) for one in known if one in facts.block(fault.clue))
    if fault.mined:
        touch = f"would touch at least {_count(mines + fault.least, 'mine')}"
    else:
        most = mines + len(fault.cells) - fault.least
        touch = f"could touch {'at most ' if most else ''}{_count(most, 'mine')}"
    return " ".join([*words, f"But then {_number(facts, fault.clue)} {touch}"])


def _claim(facts: Facts, step: Inference, used: set[int], would: str) -> str:
    """Of the cells that a step settles, it names only those that a later one uses."""
    cells = sorted(step.cells & used if step.settles else step.cells)
    places = listed([_place(facts, one) for one in cells])
    if step.settles and not step.mined:
        return f"{would + ' be' if would else 'is'} complete, making {places} safe"
    if not step.mined:
        most = _count(len(cells) - step.least, "mine")
        return f"{would + ' allow' if would else 'allows'} at most {most} among {places}"
    needs = f"{would} need" if would else "needs"
    if step.settles:
        return f"{needs} {'mines' if len(cells) > 1 else 'a mine'} at {places}"
    return f"{needs} at least {_count(step.least, 'mine')} among {places}"


def _from_total(
    facts: Facts, cell: int, clues: list[int], given: list[int], totals: tuple[int, int]
) -> str:
    known = sorted(given + facts.detonated())
    mines = sum(_is_mine(facts, one) for one in known)
    premise = _premise(facts, known)
    if len(known) > _MOST_NAMED:
        counts = {"known mine": mines, "known safe cell": len(known) - mines}
        premise = f"given {listed([_count(n, kind) for kind, n in counts.items() if n])}, "
    assert facts.total is not None
    left = facts.total - mines
    start = f"{premise}the board has {_count(left, 'mine')} in all"
    if mines:
        start = f"{premise}the total of {facts.total} leaves {_count(left, 'mine')} to find"
    if not clues:
        cells = _count(left, "other hidden cell" if given else "hidden cell")
        room = f", and only {cells}" if cell in facts.mines else ""
        return f"{start}{room}, {_conclusion(facts, cell)}"
    numbers, fewest, most = _numbers(facts, clues), totals[0] - mines, totals[1] - mines
    if left < fewest:
        besides = " as well" if cell in facts.safe else ""
        fault = f"it would take at least {fewest} to satisfy {numbers}{besides}"
    elif left > most:
        fault = f"{numbers} would leave room on the board for only {most} of them"
    else:
        fault = f"every way to satisfy {numbers} would take either more or fewer"
    return f"{start}. If {_opposite(facts, cell)}, {fault}, {_conclusion(facts, cell)}"


def _premise(facts: Facts, known: list[int]) -> str:
    mines = _mines(facts, [one for one in known if _is_mine(facts, one)])
    safe = [_place(facts, one) for one in known if one in facts.safe]
    parts = [mines] if mines else []
    if safe:
        parts.append(f"the {plural(len(safe), 'safe cell')} at {listed(safe)}")
    return f"given {' and '.join(parts)}, " if parts else ""


def _conclusion(facts: Facts, cell: int) -> str:
    return f"so {_place(facts, cell)} is {'safe' if cell in facts.safe else 'a mine'}."


def _opposite(facts: Facts, cell: int) -> str:
    return f"{_place(facts, cell)} were {'a mine' if cell in facts.safe else 'safe'}"


def _detonated_around(facts: Facts, clues: list[int]) -> list[int]:
    return sorted({one for clue in clues for one in facts.block(clue) if facts.is_detonated(one)})


def _is_mine(facts: Facts, cell: int) -> bool:
    return cell in facts.mines or facts.is_detonated(cell)


def _mines(facts: Facts, cells: list[int]) -> str:
    places = [_place(facts, cell) for cell in cells]
    return f"the {plural(len(cells), 'mine')} at {listed(places)}" if cells else ""


def _number(facts: Facts, clue: int) -> str:
    return f"the {facts.codes[clue] or 'blank'} at {_place(facts, clue)}"


def _numbers(facts: Facts, clues: list[int]) -> str:
    return listed([_number(facts, clue) for clue in clues])


def _place(facts: Facts, cell: int) -> str:
    return str(facts.place(cell))


def _count(count: int, noun: str) -> str:
    return f"{count or 'no'} {plural(count, noun)}"
