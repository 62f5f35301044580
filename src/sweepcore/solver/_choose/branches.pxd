"""Steps through the numbers that a click could show, with the odds that follow each."""

from sweepcore.solver._count.budget cimport CONTRADICTION, DONE, TOO_HARD
from sweepcore.solver._count.counts cimport Count, ratio
from sweepcore.solver._count.odds cimport Odds, find_odds
from sweepcore.solver._count.sheet cimport Cell, Worksheet, apply_number, rewind, settle, uncover


cdef struct Branches:
    int cell
    Cell before    # The cell as it was before the click.
    int marked     # How long the journal was before the click.
    Count layouts  # How many layouts there were before the click.
    double safety  # The chance that the cell is empty.
    int number     # The number that the cell shows now.
    double chance  # The chance of that number, if the cell is empty.
    double tried   # The chance of that number or a lower one, if the cell is empty.
    int shown      # How many numbers have been possible so far.
    bint too_hard  # Whether a count passed the limit of work.


cdef inline Branches branches_of(
    const Worksheet* sheet, int cell, double safety, Count layouts
) noexcept nogil:
    """The worksheet must be settled."""
    cdef Cell before = sheet.cells[cell]
    return Branches(cell, before, sheet.marked, layouts, safety, -before.need - 1, 0, 0, 0, False)


cdef inline int next_number(
    Worksheet* sheet, Branches* click, Odds* odds, double rare
) except -1 nogil:
    """Shows the next possible number. False, with the click taken back, when none is left.

    The highest numbers are left out if together their chance is below `rare`.
    """
    cdef int outcome
    take_back(sheet, click)
    while 1 - click.tried >= rare and click.number < click.before.unknown - click.before.need:
        click.number += 1
        uncover(sheet, click.cell, click.number)
        outcome = CONTRADICTION
        if apply_number(sheet, click.cell) and settle(sheet):
            outcome = find_odds(sheet, odds)
        if outcome == DONE:
            click.chance = ratio(odds.layouts, click.layouts) / click.safety
            if click.chance:
                click.tried += click.chance
                click.shown += 1
                return True
        take_back(sheet, click)
        if outcome == TOO_HARD:
            click.too_hard = True
            break
    return False


cdef inline void take_back(Worksheet* sheet, const Branches* click) noexcept nogil:
    rewind(sheet, click.marked)
    sheet.cells[click.cell] = click.before


cdef inline bint is_useless(const Branches* click) noexcept nogil:
    """After the last number: whether the click was too hard, or is a guess that tells nothing."""
    return click.too_hard or not click.shown or (
        click.shown == 1 and 1 - click.tried < 1e-9 and click.safety < 1
    )
