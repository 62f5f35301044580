"""Steps through the numbers that a click could show, with the odds that follow each."""

from sweepcore.solver._count.budget cimport CONTRADICTION, DONE, TOO_HARD
from sweepcore.solver._count.counts cimport Count, ratio
from sweepcore.solver._count.odds cimport Odds, find_odds
from sweepcore.solver._count.sheet cimport (
    CellNotes, Worksheet, apply_number, rewind, settle, uncover,
)


cdef struct Peek:  # A click that can be taken back.
    int cell
    CellNotes before  # The cell as it was before the click.
    int marked   # How long the journal was before the click.


cdef struct Branches:  # A click that shows each of its possible numbers in turn.
    Peek peek
    Count layouts  # How many layouts there were before the click.
    double safety  # The chance that the cell is empty.
    int number     # The number that the cell shows now.
    double chance  # The chance of that number, if the cell is empty.
    double tried   # The chance of that number or a lower one, if the cell is empty.
    int shown      # How many numbers have been possible so far.
    bint too_hard  # Whether a count passed the limit of work.


cdef inline Peek peek_at(const Worksheet* sheet, int cell) noexcept nogil:
    cdef Peek peek
    peek.cell, peek.before, peek.marked = cell, sheet.cells[cell], sheet.marked
    return peek


cdef inline int show_number(
    Worksheet* sheet, const Peek* peek, int number, Odds* odds
) except -1 nogil:
    """Opens the cell and counts. It returns a CountEnd. Follow it with `take_back`."""
    uncover(sheet, peek.cell, number)
    if apply_number(sheet, peek.cell) and settle(sheet):
        return find_odds(sheet, odds)
    return CONTRADICTION


cdef inline void take_back(Worksheet* sheet, const Peek* peek) noexcept nogil:
    rewind(sheet, peek.marked)
    sheet.cells[peek.cell] = peek.before


cdef inline Branches branches_of(
    const Worksheet* sheet, int cell, double safety, Count layouts
) noexcept nogil:
    """The worksheet must be settled."""
    cdef Branches click  # For a struct inside Branches(...), Cython would write unused converters.
    click.peek, click.layouts, click.safety = peek_at(sheet, cell), layouts, safety
    click.number = -click.peek.before.need - 1
    click.chance, click.tried, click.shown, click.too_hard = 0, 0, 0, False
    return click


cdef inline bint has_more(const Branches* click, double rare) noexcept nogil:
    """Whether higher numbers are left, and together have a chance of at least `rare`."""
    cdef int highest = click.peek.before.unknown - click.peek.before.need
    return 1 - click.tried >= rare and click.number < highest


cdef inline int next_number(
    Worksheet* sheet, Branches* click, Odds* odds, double rare
) except -1 nogil:
    """Shows the next possible number. False, with the click taken back, once it has no more."""
    cdef int ending
    take_back(sheet, &click.peek)
    while has_more(click, rare):
        click.number += 1
        ending = show_number(sheet, &click.peek, click.number, odds)
        if ending == DONE:
            click.chance = ratio(odds.layouts, click.layouts) / click.safety
            if click.chance:
                click.tried += click.chance
                click.shown += 1
                return True
        take_back(sheet, &click.peek)
        if ending == TOO_HARD:
            click.too_hard = True
            break
    return False


cdef inline bint is_useless(const Branches* click) noexcept nogil:
    """After the last number: whether the click was too hard, or is a guess that tells nothing."""
    return click.too_hard or not click.shown or (
        click.shown == 1 and 1 - click.tried < 1e-9 and click.safety < 1
    )
