"""Tosses of any shape, beyond the pairs and squares that tosses.pyx lists.

    | 1 1 1 1 1 *     The mines are at the a's or at the b's. Every number above, and every cell
    | a b * a b *     below, touches as many of one as of the other, so nothing will ever tell.
    | . . . . . *

A chain grows from a frontier cell. While some number touches more a's than b's, or fewer, the chain
takes in a neighbour of that number to even it out. An unknown cell that is left uneven would tell
the two layouts apart, so it is a wall: the toss is there only if that cell is a mine.
"""

from libc.stdint cimport int8_t

from sweepcore.solver._choose.tosses cimport MAX_TOSS_CELLS, MAX_WALLS, Toss, Tosses, add_toss
from sweepcore.solver._count.budget cimport take_zeros
from sweepcore.solver._count.odds cimport Odds, risk_at
from sweepcore.solver._count.sheet cimport OPEN, UNKNOWN, Worksheet, cell_at, in_view


cdef double NEGLIGIBLE = 0.006  # A chain with a smaller estimated chance than this is ignored.
cdef int STEPS = 400  # The most chains that are tried from one cell.
cdef int SLACK = 3  # How many walls a chain that is still growing may hope to even out.


cdef struct Balance:  # How a cell stands to the chain.
    int8_t side     # 1 for an a, -1 for a b, and 0 for a cell that is not in the chain.
    int8_t excess   # How many more a's than b's it touches.
    int8_t is_seen  # Scratch space for `find_gaps`, which leaves it at 0.


cdef struct Growth:  # A chain as it grows.
    const Worksheet* sheet
    const Odds* odds
    Tosses* tosses
    Balance* balances          # Indexed as the worksheet's cells.
    int size
    int cells[MAX_TOSS_CELLS]  # The first has the lowest index, so that no other cell finds it too.
    int steps_left


cdef struct Gaps:  # What is uneven round a chain.
    int number      # The uneven number with the fewest unknown neighbours, or 0.
    int wall_count  # How many unknown cells are uneven.
    int walls[8 * MAX_TOSS_CELLS]     # Those cells, the safest first.
    double risks[8 * MAX_TOSS_CELLS]  # The risk of each.


cdef int add_chains(Worksheet* sheet, const Odds* odds, Tosses* tosses) except -1 nogil:
    """Adds the likeliest to the list, with estimated chances."""
    cdef Growth chain
    cdef int size = cell_at(sheet, sheet.rows + 1, 0), i
    chain.sheet, chain.odds, chain.tosses, chain.size = sheet, odds, tosses, 0
    chain.balances = <Balance*>take_zeros(&sheet.budget, size * sizeof(Balance))
    for i in range(odds.frontier.cell_count):
        chain.steps_left = STEPS
        grow(&chain, odds.frontier.boxes[i].cell, 1, 1)
    return 0


cdef void grow(Growth* chain, int cell, int side, double chance) noexcept nogil:
    """Tries the chain with this cell added. `chance` is the most that the cells so far allow."""
    cdef const Worksheet* sheet = chain.sheet
    if sheet.cells[cell].state != UNKNOWN or chain.balances[cell].side or not in_view(sheet, cell):
        return
    if chain.size == MAX_TOSS_CELLS or not chain.steps_left or chain.size and cell < chain.cells[0]:
        return
    cdef double risk = risk_at(sheet, chain.odds, cell)
    chain.steps_left -= 1
    chain.cells[chain.size] = cell
    chain.size += 1
    shift(chain, cell, side)
    even_out(chain, min(chance, risk, 1 - risk))
    shift(chain, cell, -side)
    chain.size -= 1


cdef inline void shift(Growth* chain, int cell, int side) noexcept nogil:
    cdef int i
    chain.balances[cell].side += side
    for i in range(8):
        chain.balances[cell + chain.sheet.around[i]].excess += side


cdef void even_out(Growth* chain, double chance) noexcept nogil:
    cdef Gaps gaps
    cdef double hope = chance
    cdef int i
    find_gaps(chain, &gaps)
    for i in range(SLACK, gaps.wall_count):
        hope *= gaps.risks[i]
    if hope < NEGLIGIBLE and chain.size > 1:
        return
    if not gaps.number:
        offer_chain(chain, &gaps, chance)
        return
    cdef int side = -1 if chain.balances[gaps.number].excess > 0 else 1
    for i in range(8):
        grow(chain, gaps.number + chain.sheet.around[i], side, chance)


cdef void find_gaps(Growth* chain, Gaps* gaps) noexcept nogil:
    cdef const Worksheet* sheet = chain.sheet
    cdef Balance* balances = chain.balances
    cdef int cell, index, i, j
    cdef double risk
    gaps.number = gaps.wall_count = 0
    for index in range(chain.size):
        for i in range(8):
            cell = chain.cells[index] + sheet.around[i]
            if not balances[cell].excess or balances[cell].side or balances[cell].is_seen:
                continue
            if sheet.cells[cell].state == OPEN:
                if not gaps.number or sheet.cells[cell].unknown < sheet.cells[gaps.number].unknown:
                    gaps.number = cell
            elif sheet.cells[cell].state == UNKNOWN:
                balances[cell].is_seen = True
                risk, j = risk_at(sheet, chain.odds, cell), gaps.wall_count
                while j and gaps.risks[j - 1] > risk + 1e-12:
                    gaps.walls[j], gaps.risks[j] = gaps.walls[j - 1], gaps.risks[j - 1]
                    j -= 1
                gaps.walls[j], gaps.risks[j] = cell, risk
                gaps.wall_count += 1
    for i in range(gaps.wall_count):
        balances[gaps.walls[i]].is_seen = False


cdef void offer_chain(Growth* chain, const Gaps* gaps, double chance) noexcept nogil:
    """Lists the chain, unless it is unlikely, is listed, or the total of mines tells a from b."""
    cdef Toss toss
    cdef int excess = 0, cell, i
    for i in range(chain.size):
        excess += chain.balances[chain.cells[i]].side
    for i in range(gaps.wall_count):
        chance *= gaps.risks[i]
    if excess or gaps.wall_count > MAX_WALLS or chance < NEGLIGIBLE or is_listed(chain):
        return
    toss.size, toss.wall_count = chain.size, gaps.wall_count
    toss.chance, toss.counted = chance, False
    for i in range(gaps.wall_count):
        toss.walls[i] = gaps.walls[i]
    cdef int places[2]  # Where the next a goes, and the next b.
    places[0], places[1] = 0, 1
    for i in range(chain.size):
        cell = chain.cells[i]
        toss.cells[places[chain.balances[cell].side < 0]] = cell
        places[chain.balances[cell].side < 0] += 2
    for i in range(chain.size):
        toss.risks[i] = risk_at(chain.sheet, chain.odds, toss.cells[i])
    add_toss(chain.tosses, &toss)


cdef bint is_listed(const Growth* chain) noexcept nogil:
    cdef const Toss* toss
    cdef int agreement, index, i
    for index in range(chain.tosses.count):
        toss, agreement = &chain.tosses.all[index], 0
        for i in range(toss.size):
            agreement += chain.balances[toss.cells[i]].side * (-1 if i & 1 else 1)
        if abs(agreement) == toss.size == chain.size:
            return True
    return False
