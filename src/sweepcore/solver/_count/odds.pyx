"""Step 4: joins the parts, and the cells outside them, through the total of mines.

A part's layout with k mines goes with every layout of the other parts and of the outside that
holds the rest. The parts' tallies are multiplied in pairs, up a tree; the root meets the outside's
binomials; and the weights come back down. Multiplying all the others afresh for each part would
be cubic. This is quadratic in how far the frontier's mine count can vary.

With no total, a layout of k mines weighs (density / (1 - density)) ** k. Nothing then ties one
part to another, so each is weighed alone.
"""

from libc.stdint cimport int64_t

from sweepcore._compiled.api cimport Block
from sweepcore.solver._count.budget cimport (
    Budget, CONTRADICTION, DONE, TOO_HARD, WRONG_TOTAL, release, spend, take, take_zeros,
)
from sweepcore.solver._count.counts cimport (
    Count, add_product, count_of, raised, risk_from, scaled, times,
)
from sweepcore.solver._count.parts cimport Frontier, find_parts
from sweepcore.solver._count.sheet cimport Worksheet
from sweepcore.solver._count.tally cimport Part, Tally, set_risks, tally_part, whole


cdef int find_odds(Worksheet* sheet, Odds* odds) except -1 nogil:
    """Finds the exact risk of every cell of a settled worksheet, and returns a CountEnd."""
    cdef Budget* budget = &sheet.budget
    cdef int ending, i
    cdef Block board = Block(0, sheet.rows, 0, sheet.cols)
    if sheet.density:
        ending = odds_by_density(sheet, board, sheet.density, odds)
        if ending == DONE:
            weigh_the_rest(sheet, odds)
        return ending
    if find_frontier(sheet, board, odds) != DONE:
        return TOO_HARD
    cdef Part* parts = <Part*>take(budget, odds.frontier.part_count * sizeof(Part))
    for i in range(odds.frontier.part_count):
        ending = tally_part(sheet, &odds.frontier, i, &parts[i])
        if ending != DONE:
            return ending

    # The leaves are the parts and an empty one. Nodes 2i and 2i + 1 make node `leaves` + i.
    cdef int leaves = odds.frontier.part_count + 1
    cdef Tally* nodes = <Tally*>take(budget, (2 * leaves - 1) * sizeof(Tally))
    cdef Count one = Count(1, 0), unused = Count(0, 0)
    nodes[0] = Tally(0, 1, &one, &unused)
    for i in range(1, leaves):
        nodes[i] = whole(&parts[i - 1])[0]
    for i in range(leaves - 1):
        if not multiply(budget, &nodes[2 * i], &nodes[2 * i + 1], &nodes[leaves + i]):
            return TOO_HARD
    ending = meet_outside(sheet, odds, &nodes[2 * leaves - 2])
    if ending != DONE:
        return ending
    for i in range(leaves - 2, -1, -1):
        if not (
            hand_down(budget, &nodes[leaves + i], &nodes[2 * i], &nodes[2 * i + 1])
            and hand_down(budget, &nodes[leaves + i], &nodes[2 * i + 1], &nodes[2 * i])
        ):
            return TOO_HARD
    for i in range(odds.frontier.part_count):
        set_risks(&parts[i])
    return DONE


cdef int odds_by_density(
    Worksheet* sheet, Block window, double density, Odds* odds
) except -1 nogil:
    """Finds the risks from the window's numbers alone, with no total, and returns a CountEnd.

    Which risks are 0 or 1 does not depend on the density. `odds.layouts` covers the parts alone.
    """
    cdef Count per_mine = count_of(density / (1 - density))
    cdef int ending, i
    cdef Part part
    if find_frontier(sheet, window, odds) != DONE:
        return TOO_HARD
    odds.outside_risk, odds.layouts = density, Count(1, 0)
    for i in range(odds.frontier.part_count):
        ending = tally_part(sheet, &odds.frontier, i, &part)
        if ending != DONE:
            return ending
        odds.layouts = times(odds.layouts, weigh_alone(&part, per_mine))
        odds.layouts = times(odds.layouts, raised(per_mine, whole(&part).fewest))
    return DONE


cdef Count weigh_alone(Part* part, Count per_mine) noexcept nogil:
    """Sets the part's risks. Returns its layouts' weight, where one with the fewest mines is 1."""
    cdef Count weight = Count(1, 0), total = Count(0, 0)
    cdef int k
    for k in range(whole(part).length):
        whole(part).weights[k] = weight
        add_product(&total, whole(part).ways[k], weight)
        weight = times(weight, per_mine)
    set_risks(part)
    return total


cdef void weigh_the_rest(const Worksheet* sheet, Odds* odds) noexcept nogil:
    """Multiplies in the known mines and the outside cells, so that two "what if"s compare."""
    cdef double empty = 1 - sheet.density
    odds.layouts = times(odds.layouts, raised(count_of(sheet.density / empty), -sheet.mines_left))
    odds.layouts = times(odds.layouts, raised(count_of(1 / empty), odds.outside))


cdef int estimate_odds(Worksheet* sheet, Block window, Odds* odds) except -1 nogil:
    """As `odds_by_density`, with the density that the total implies, but it skips a hard part.

    A risk of 0 or 1 is still a proof; the others are estimates. No part may take more than half
    of the budget that is left, and one that would is given a risk of nearly 1.
    """
    cdef Budget* budget = &sheet.budget
    cdef Frontier* frontier = &odds.frontier
    cdef int64_t limit = budget.limit
    cdef int ending, i, k
    cdef Part part
    if find_frontier(sheet, window, odds) != DONE:
        return TOO_HARD
    cdef double density = sheet.density or sheet.mines_left / (sheet.unknown + 1.0)
    odds.outside_risk = min(max(density, 1e-9), 1 - 1e-9)
    for i in range(frontier.part_count):
        budget.limit = (budget.work + limit) // 2
        ending = tally_part(sheet, frontier, i, &part)
        budget.limit = limit
        if ending == CONTRADICTION:
            return ending
        if ending == TOO_HARD:
            for k in range(frontier.starts[i], frontier.starts[i + 1]):
                frontier.boxes[frontier.order[k]].risk = 1 - 1e-9
            continue
        weigh_alone(&part, count_of(odds.outside_risk / (1 - odds.outside_risk)))
    return DONE


cdef inline int find_frontier(Worksheet* sheet, Block window, Odds* odds) except -1 nogil:
    release(&sheet.budget)
    cdef int ending = find_parts(sheet, window, &odds.frontier)
    odds.outside = sheet.unknown - odds.frontier.cell_count
    return ending


cdef int multiply(Budget* budget, Tally* a, Tally* b, Tally* product) except -1 nogil:
    """Makes the tally of two sets of boxes together. False if that passes a limit."""
    cdef int length = a.length + b.length - 1, i, j
    # Handing the weights back down will cost twice as much again.
    if budget.work + 3 * <int64_t>a.length * b.length > budget.limit:
        return False
    cdef Count* counts = <Count*>take_zeros(budget, 2 * length * sizeof(Count))
    product[0] = Tally(a.fewest + b.fewest, length, counts, counts + length)
    for i in range(a.length):
        if not spend(budget, b.length, 0):
            return False
        for j in range(b.length):
            add_product(&counts[i + j], a.ways[i], b.ways[j])
    return True


cdef int hand_down(Budget* budget, Tally* parent, Tally* child, Tally* other) except -1 nogil:
    """Finds a child's weights from its parent's and its sibling's ways. False past a limit."""
    cdef Count weight
    cdef int i, j
    for i in range(child.length):
        if not spend(budget, other.length, 0):
            return False
        weight = Count(0, 0)
        for j in range(other.length):
            add_product(&weight, other.ways[j], parent.weights[i + j])
        child.weights[i] = weight
    return True


cdef int meet_outside(Worksheet* sheet, Odds* odds, Tally* frontier) except -1 nogil:
    """Weighs each count of frontier mines by the ways to lay the others outside."""
    odds.fewest = frontier.fewest
    odds.most = frontier.fewest + frontier.length - 1 + odds.outside
    if not odds.fewest <= sheet.mines_left <= odds.most:
        return WRONG_TOTAL
    # The most and the fewest mines that the frontier can leave to the outside.
    cdef int most = sheet.mines_left - frontier.fewest
    cdef int fewest = max(most - frontier.length + 1, 0), mines
    if not spend(&sheet.budget, 2 * min(fewest, odds.outside - fewest), 0):
        return TOO_HARD
    cdef Count ways = Count(1, 0)
    for mines in range(min(fewest, odds.outside - fewest)):
        ways = one_more_mine(ways, odds.outside, mines)

    cdef Count mined = Count(0, 0), empty = Count(0, 0), inside
    odds.layouts = Count(0, 0)
    for mines in range(fewest, min(most, odds.outside) + 1):
        frontier.weights[most - mines] = ways
        inside = frontier.ways[most - mines]
        add_product(&odds.layouts, inside, ways)
        add_product(&mined, inside, scaled(ways, mines))
        add_product(&empty, inside, scaled(ways, odds.outside - mines))
        ways = one_more_mine(ways, odds.outside, mines)
    odds.outside_risk = risk_from(mined, empty)
    return DONE if odds.layouts.digit else WRONG_TOTAL


cdef inline Count one_more_mine(Count ways, int cells, int mines) noexcept nogil:
    """From C(cells, mines) to C(cells, mines + 1)."""
    return scaled(ways, (cells - mines) / (mines + 1.0))
