"""Positions for the solver's tests, and a checker of proofs that shares no code with the solver."""

import itertools
import math
import random
import re
from collections import Counter
from functools import cache

import numpy as np
from helpers import around
from hypothesis import strategies as st

from sweepcore import EXPERT, Game, Position, solver

SIDES = "top", "bottom", "left", "right"


@st.composite
def positions(draw, max_hidden=13):
    """Any empty cells of a small board revealed, as no real play need leave them."""
    rows, cols = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    rng = random.Random(draw(st.integers(0, 2**32)))
    cells = list(itertools.product(range(rows), range(cols)))
    hidden = rng.sample(cells, min(math.ceil(0.8 * len(cells)), max_hidden))
    mines = rng.sample(hidden, rng.randint(0, len(hidden) * 2 // 3))
    codes = [
        [len(set(mines) & set(around(rows, cols, row, col))) for col in range(cols)]
        for row in range(rows)
    ]
    for row, col in hidden:
        codes[row][col] = rng.choice([-1] * 7 + [-3, -5] + [-2] * ((row, col) in mines))
    return codes, len(mines)


@st.composite
def crops(draw):
    """A position with no total, cropped on its cut sides from a board that goes on a cell more."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    cut = rng.sample(SIDES, rng.choice([0, 1, 1, 2, 2, 3, 4]))
    rows, cols = rng.randint(1, 3), rng.randint(1, 4)
    top, left, density = "top" in cut, "left" in cut, rng.choice([0.15, 0.3, 0.7])
    shape = rows + top + ("bottom" in cut), cols + left + ("right" in cut)
    mines = {cell for cell in itertools.product(*map(range, shape)) if rng.random() < density}

    def code(*cell):
        if cell in mines:
            return rng.choice([-1, -1, -1, -1, -3, -2])
        return rng.choice([len(mines.intersection(around(*shape, *cell)))] * 4 + [-1, -1, -3])

    codes = [[code(row + top, col + left) for col in range(cols)] for row in range(rows)]
    return Position(codes, cut=cut)


def uncropped(position):
    """The view with a hidden line beyond each cut side, and where its (0, 0) has gone."""
    top, bottom, left, right = (side in position.cut for side in SIDES)
    codes = [[-1] * left + list(line) + [-1] * right for line in position.view]
    line = [-1] * len(codes[0])
    return [line] * top + codes + [line] * bottom, (top, left)


def layouts(codes, mines):
    shape = len(codes), len(codes[0])
    cells = {(r, c): code for r, line in enumerate(codes) for c, code in enumerate(line)}
    numbers = [(set(around(*shape, *cell)), code) for cell, code in cells.items() if code >= 0]
    detonated = {cell for cell in cells if cells[cell] == -2}
    tries = itertools.combinations([cell for cell in cells if cells[cell] < 0], mines)
    return [
        layout
        for layout in map(frozenset, tries)
        if detonated <= layout and all(len(near & layout) == code for near, code in numbers)
    ]


def tangle(side, seed=0):
    """Every other cell of every other row revealed: wide, loose and so very hard."""
    rng = random.Random(seed)
    mined = np.array([[rng.random() < 0.4 for _ in range(side)] for _ in range(side)])
    mined[1::2, 1::2] = False
    codes = [[-1] * side for _ in range(side)]
    for row, col in itertools.product(range(1, side, 2), repeat=2):
        codes[row][col] = int(mined[row - 1 : row + 2, col - 1 : col + 2].sum())
    return codes, mined


@cache
def expert_views(games):
    """Every position of some expert games that the solver plays."""
    views = []
    for seed in range(games):
        game = Game(*EXPERT, seed=seed, start="opening")
        game.click(3, 3)
        while game.status == "playing":
            views.append(game.view())
            game.click(*solver.best_move(views[-1], 99))
    return views


def cells_of(codes):
    return {(row, col): code for row, line in enumerate(codes) for col, code in enumerate(line)}


def can_be(codes, clues, fixed, total=None):
    """Whether any layout has the `fixed` cells (1 for a mine) and fits these clues and this total.

    It goes through the clues' cells, and keeps each set of needs that the clues can be left with.
    """
    shape, cells = (len(codes), len(codes[0])), cells_of(codes)
    fixed = {
        cell: int(code == -2) for cell, code in cells.items() if code >= 0 or code == -2
    } | fixed
    free = [{cell for cell in around(*shape, *clue) if cell not in fixed} for clue in clues]
    needs = [
        cells[clue] - sum(fixed.get(cell, 0) for cell in around(*shape, *clue)) for clue in clues
    ]
    outside = len(cells) - len(fixed) - len(set().union(*free))
    if not all(0 <= need <= len(room) for need, room in zip(needs, free, strict=True)):
        return False
    states = {tuple(needs): 1}  # bit k of a value: it can be reached with k mines
    while any(free):
        cell = min(min(filter(None, free), key=len))
        touched = [i for i, room in enumerate(free) if cell in room]
        free = [room - {cell} for room in free]
        before, states = states, Counter()
        for (state, counts), mine in itertools.product(before.items(), (0, 1)):
            if all(0 <= state[i] - mine <= len(free[i]) for i in touched):
                after = tuple(need - mine * (i in touched) for i, need in enumerate(state))
                states[after] |= counts << mine
    counts = sum(states.values())
    if total is None:
        return counts > 0
    left = total - sum(fixed.values())
    return any(counts >> inside & 1 for inside in range(max(left - outside, 0), left + 1))


def check_proof(codes, mines, truth, cell, reason, origin=(0, 0)):
    """Holds a reason to be sound, minimal and worded. Its (0, 0) is at `origin` in `codes`."""

    def moved(cells):
        return {(row + origin[0], col + origin[1]) for row, col in cells}

    clues, given, (target,) = moved(reason.clues), moved(reason.given), moved([cell])

    def forces(clues=clues, given=given, with_total=reason.uses_total):
        fixed = {known: int(truth[known]) for known in given} | {target: int(not truth[target])}
        return not can_be(codes, clues, fixed, mines if with_total else None)

    assert all(codes[row][col] >= 0 for row, col in clues) and target not in given
    assert reason.cell == cell and forces()
    assert not any(forces(clues=clues - {clue}) for clue in clues)
    assert not any(forces(given=given - {known}) for known in given)
    assert reason.level == (4 if reason.uses_total else min(len(clues), 3))
    assert not reason.uses_total or not forces(with_total=False)
    named = {(int(r), int(c)) for r, c in re.findall(r"\((-?\d+), (-?\d+)\)", str(reason))}
    assert named >= {cell, *reason.clues, *(() if reason.uses_total else reason.given)}
    assert str(reason).endswith(f"{cell} is {'a mine' if truth[target] else 'safe'}.")
    if reason.level == 3 and "cannot all" not in str(reason):
        fixed = {known: int(truth[known]) for known in given} | {target: int(not truth[target])}
        check_steps(codes, fixed, str(reason), origin)


def check_steps(codes, fixed, text, origin):
    """Reads the steps as a player would. Each must follow from its number and what was said."""
    said = [({cell}, value, value) for cell, value in fixed.items()]  # cells, fewest, most mines
    said += [({cell}, 1, 1) for cell, code in cells_of(codes).items() if code == -2]
    *steps, fault = text.partition("uppose that")[2].rpartition(", so ")[0].split(". ")[1:]
    for step in *steps, fault:
        places = re.findall(r"\((-?\d+), (-?\d+)\)", step)
        (row, col), *cells = [(int(r) + origin[0], int(c) + origin[1]) for r, c in places]
        near = {(r, c) for r, c in around(len(codes), len(codes[0]), row, col) if codes[r][c] < 0}
        fitting = [
            layout
            for size in range(len(near) + 1)
            for layout in map(set, itertools.combinations(near, size))
            if all(low - len(some - near) <= len(layout & some) <= high for some, low, high in said)
        ]
        fewest, most = 0, 8
        if found := re.search(r"at least (\d)", step):
            fewest = int(found[1])
        elif found := re.search(r"at most (\d)|no mine|safe$", step):
            most = int(found[1] or 0)
        else:
            fewest = len(cells)
        if step is fault:
            assert all(fewest <= len(one) <= most for one in fitting), text
            assert not fewest <= codes[row][col] <= most, text
        else:
            fitting = [one for one in fitting if len(one) == codes[row][col]]
            assert all(fewest <= len(one & {*cells}) <= most for one in fitting), text
            said.append(({*cells}, fewest, most))


def forced(codes, known, level, total):
    """The cells that one step of at most this level (1 to 4) proves, given the known ones."""
    shape, cells = (len(codes), len(codes[0])), cells_of(codes)
    unknown = {cell for cell, code in cells.items() if code < 0 and code != -2} - set(known)
    near = {cell: unknown & set(around(*shape, *cell)) for cell in cells if cells[cell] >= 0}
    numbers = [cell for cell in near if near[cell]]
    groups = [numbers]
    if level <= 2:
        pairs = itertools.combinations(numbers, 2) if level == 2 else ()
        groups = [[one] for one in numbers] + [[a, b] for a, b in pairs if near[a] & near[b]]
    return {
        cell: 1 - value
        for clues in groups
        for cell in (unknown if level == 4 else set().union(*map(near.get, clues)))
        for value in (0, 1)
        if not can_be(codes, clues, known | {cell: value}, total if level == 4 else None)
    }
