"""A layout as the search sees it, and the numbers in it that are worth a chord."""

from libc.stdint cimport uint8_t

from sweepcore._compiled.api cimport E, count_bits, is_mine, lowest_bit
from sweepcore.study._fewest.purse cimport Purse, grown, pay


cdef enum:  # What a cell is.
    OUTSIDE
    MINE
    BLANK
    RIM    # A number that touches a blank.
    LONE   # A number that touches none.


cdef enum:
    SELF = 4  # The place of a cell in its own block.


cdef struct Spot:
    uint8_t kind
    uint8_t is_wanted   # Whether it is a lone number, or an opening's first blank, to be solved.
    uint8_t is_choice   # Whether it is a number that the search may chord.
    uint8_t is_met      # Whether the walk that gathers clusters has come to it.
    uint8_t waiting     # While an order is tried, how many choices round it have had no turn.
    uint8_t is_in_play  # While an order is tried, whether some have had a turn and some not.
    int openings[2]     # The first blank of each opening that it is in or on the rim of, or 0.
    int turn            # Its place in the order of the sweep, if it is a choice.
    int last            # The last turn of a choice that touches this mine, number or opening.
    int mark            # One more than its bit in a state's marks, or 0 if it has none.
    int link            # One more than its bit in a group's reach, or 0 if it has none.


cdef struct Plot:
    Spot* spots        # The cells in row order, in a frame of OUTSIDE that is two cells thick.
    int size           # How many spots there are.
    int stride         # How many spots a row has.
    int block[9]       # What to add to a cell for each cell of its block, in row order.
    int* queue         # Room for every cell.


cdef inline bint shares_opening(const Spot* a, const Spot* b) noexcept nogil:
    return is_on(b, a.openings[0]) or is_on(b, a.openings[1])


cdef inline bint is_on(const Spot* spot, int opening) noexcept nogil:
    return opening != 0 and (spot.openings[0] == opening or spot.openings[1] == opening)


cdef inline bint touches(const Plot* plot, int a, int b) noexcept nogil:
    """Whether each is in the other's block."""
    cdef int gap = a - b if a > b else b - a
    return gap <= 1 or plot.stride - 1 <= gap <= plot.stride + 1


cdef inline bint is_linked(const Plot* plot, int a, int b) noexcept nogil:
    """Whether a chord on one number opens the other. One may be a blank, for its opening."""
    return shares_opening(&plot.spots[a], &plot.spots[b]) or touches(plot, a, b)


cdef inline int lay_out(
    Plot* plot, Purse* purse, const uint8_t* letters, int rows, int cols, bint is_whole
) except -1 nogil:
    """Unless `is_whole`, only the 3BV that the letters show as solved is wanted."""
    cdef int row, col, cell, i
    cdef uint8_t letter
    cdef Spot* spot
    plot.stride, plot.size = cols + 4, (rows + 4) * (cols + 4)
    plot.spots = <Spot*>grown(purse, NULL, plot.size * sizeof(Spot))
    plot.queue = <int*>grown(purse, NULL, rows * cols * sizeof(int))
    for i in range(9):
        plot.block[i] = (i // 3 - 1) * plot.stride + i % 3 - 1
    for row in range(rows):
        for col in range(cols):
            letter, spot = letters[row * cols + col], &plot.spots[(row + 2) * plot.stride + col + 2]
            spot.kind = MINE if is_mine(letter) else BLANK
            spot.is_wanted = not is_mine(letter) and (is_whole or letter not in (E, c"W"))
    for cell in range(plot.size):
        for i in range(9 if plot.spots[cell].kind == MINE else 0):
            spot = &plot.spots[cell + plot.block[i]]
            if spot.kind == BLANK:
                spot.kind, spot.is_choice = LONE, True
    for cell in range(plot.size):
        if plot.spots[cell].kind == BLANK and not plot.spots[cell].openings[0]:
            _name_opening(plot, cell)
    return 0


cdef inline void _name_opening(Plot* plot, int first) noexcept nogil:
    """A number is on two rims at most: of any three blanks round it, two are joined."""
    cdef int count = 1, cell, i
    cdef Spot* spot
    plot.queue[0] = plot.spots[first].openings[0] = first
    while count:
        count -= 1
        cell = plot.queue[count]
        for i in range(9):
            spot = &plot.spots[cell + plot.block[i]]
            if spot.kind == OUTSIDE or is_on(spot, first):
                continue
            spot.openings[spot.openings[0] != 0] = first
            if spot.kind == BLANK:
                plot.spots[first].is_wanted &= spot.is_wanted
                plot.queue[count] = cell + plot.block[i]
                count += 1
            else:
                spot.kind = RIM
            spot.is_wanted = False


cdef inline bint is_target(const Spot* spot) noexcept nogil:
    return spot.kind == LONE and spot.is_wanted


cdef inline int thin_out(Plot* plot, Purse* purse) except -1 nogil:
    """Drops choices one by one, each only if some shortest way does without it."""
    cdef int cell, own, i
    cdef bint has_dropped = True
    while has_dropped:
        has_dropped = False
        pay(purse, plot.size)
        for cell in range(plot.size):
            if not plot.spots[cell].is_choice:
                continue
            pay(purse, 256)
            own = _own_mines(plot, cell)
            if _most_gain(plot, cell) <= 1 + count_bits(own):
                plot.spots[cell].is_choice, has_dropped = False, True
                continue
            for i in range(9):
                if i != SELF and _does_as_well(plot, cell + plot.block[i], cell, own):
                    plot.spots[cell].is_choice, has_dropped = False, True
                    break
    return 0


cdef inline int _own_mines(const Plot* plot, int cell) noexcept nogil:
    """The mines that no other choice touches, as bits of the block."""
    cdef int own = 0, i, j, mine, choices
    for i in range(9):
        mine = cell + plot.block[i]
        if plot.spots[mine].kind == MINE:
            choices = 0
            for j in range(9):
                choices += plot.spots[mine + plot.block[j]].is_choice
            own |= (choices == 1) << i
    return own


cdef inline int _most_gain(const Plot* plot, int cell) noexcept nogil:
    """The most left clicks that a chord here can save, whatever else is chorded.

    Without it, its group falls into pieces that each need a click, and so does each lone number
    that only it opened. The worst case has one chorded neighbour or one opening in each piece.
    """
    cdef const Spot* spot = &plot.spots[cell]
    cdef int targets = 0, others = 0, i, j, near
    cdef int opens[9]
    cdef int joins[9]
    for i in range(9):
        near = cell + plot.block[i]
        targets |= is_target(&plot.spots[near]) << i
        if i != SELF and plot.spots[near].is_choice and not shares_opening(spot, &plot.spots[near]):
            others |= 1 << i
    for i in range(9):
        opens[i] = joins[i] = 0
        for j in range(9 if others >> i & 1 else 0):
            opens[i] |= touches(plot, plot.block[i], plot.block[j]) << j
            joins[i] |= is_linked(plot, cell + plot.block[i], cell + plot.block[j]) << j
    cdef int openings = (spot.openings[0] != 0) + (spot.openings[1] != 0)
    return openings + _most_pieces(others, targets, opens, joins) - 1


cdef inline int _most_pieces(
    int others, int targets, const int* opens, const int* joins
) noexcept nogil:
    cdef int most = count_bits(targets), i
    while others:
        i = lowest_bit(others)
        others &= others - 1
        most = max(most, 1 + _most_pieces(others & ~joins[i], targets & ~opens[i], opens, joins))
    return most


cdef inline bint _does_as_well(const Plot* plot, int other, int cell, int own) noexcept nogil:
    """Whether a chord on the neighbour `other` can always stand in for one on the cell."""
    cdef const Spot* rival = &plot.spots[other]
    cdef const Spot* spot
    cdef int loss = 0, i, near
    if not rival.is_choice:
        return False
    for i in range(2):
        near = plot.spots[cell].openings[i]
        if near and not is_on(rival, near):
            loss += 1
    for i in range(9):
        near = other + plot.block[i]
        loss += plot.spots[near].kind == MINE and not touches(plot, near, cell)
        near = cell + plot.block[i]
        if not touches(plot, near, other):
            spot = &plot.spots[near]
            if is_target(spot) or (spot.is_choice and not shares_opening(spot, rival)):
                loss += 1
            loss -= own >> i & 1
    return loss <= 0
