"""What is in play between two turns of the sweep, and the bit that stands for each such thing.

A mark is for a mine or a wanted lone number that both earlier and later choices touch. A link is
for a later choice that an earlier one touches, or for an opening with both on its rim.
"""

from libc.stdint cimport uint64_t

from sweepcore._compiled.api cimport lowest_bit
from sweepcore.study._fewest.plot cimport (
    BLANK, MINE, Plot, Spot, is_linked, is_target,
)
from sweepcore.study._fewest.purse cimport give_up


cdef struct Front:
    uint64_t marks      # The marks that are in use.
    uint64_t links      # The links that are in use.
    uint64_t openings   # The links that are openings.
    uint64_t targets    # The links that are wanted lone numbers.
    int cells[64]       # The cell of each link.
    uint64_t joins[64]  # For each link, those that are in one group with it if both are taken.


cdef struct Turn:  # One choice, in the bits of the front.
    uint64_t mines           # The marks of the mines that a chord here needs flagged.
    uint64_t opens           # The marks of the lone numbers that it opens.
    uint64_t own             # Its own link, or 0 if no earlier choice touches it.
    uint64_t reach           # The links of its openings and of the later choices that it touches.
    uint64_t ending_marks    # The marks that no later choice touches.
    uint64_t ending_links    # Its own link, and those of openings that no later choice touches.
    uint64_t ending_wanted   # The links of the wanted ones among those openings.


cdef inline uint64_t bit(int place) noexcept nogil:
    return <uint64_t>1 << place


cdef inline int _free_place(uint64_t used) except -1 nogil:
    if not ~used:
        give_up()
    return lowest_bit(~used)


cdef inline uint64_t _mark_of(Front* front, Spot* spot) except 0 nogil:
    if not spot.mark:
        spot.mark = _free_place(front.marks) + 1
        front.marks |= bit(spot.mark - 1)
    return bit(spot.mark - 1)


cdef inline uint64_t _link_of(Front* front, Plot* plot, int cell) except 0 nogil:
    cdef Spot* spot = &plot.spots[cell]
    if spot.link:
        return bit(spot.link - 1)
    cdef int place = _free_place(front.links), other
    cdef uint64_t others = front.links
    spot.link, front.cells[place], front.joins[place] = place + 1, cell, 0
    front.links |= bit(place)
    front.openings |= bit(place) if spot.kind == BLANK else 0
    front.targets |= bit(place) if is_target(spot) else 0
    while others:
        other = lowest_bit(others)
        others &= others - 1
        front.joins[other] &= ~bit(place)
        if is_linked(plot, cell, front.cells[other]):
            front.joins[other] |= bit(place)
            front.joins[place] |= bit(other)
    return bit(place)


cdef inline int begin_turn(Front* front, Plot* plot, int cell, Turn* turn) except -1 nogil:
    """Brings into play all that the choice touches. Gives up if that needs more than 64 bits."""
    cdef Spot* spot = &plot.spots[cell]
    cdef Spot* near
    cdef uint64_t one
    cdef int i
    turn.mines = turn.opens = turn.reach = turn.ending_marks = turn.ending_wanted = 0
    turn.own = turn.ending_links = bit(spot.link - 1) if spot.link else 0
    spot.link = 0
    for i in range(9):
        near = &plot.spots[cell + plot.block[i]]
        if near.is_choice and near.turn > spot.turn:
            turn.reach |= _link_of(front, plot, cell + plot.block[i])
        if near.kind == MINE or is_target(near):
            one = _mark_of(front, near)
            if near.kind == MINE:
                turn.mines |= one
            else:
                turn.opens |= one
            if near.last == spot.turn:
                turn.ending_marks |= one
                near.mark = 0
    for i in range(2):
        if spot.openings[i]:
            near, one = &plot.spots[spot.openings[i]], _link_of(front, plot, spot.openings[i])
            turn.reach |= one
            if near.last == spot.turn:
                turn.ending_links |= one
                turn.ending_wanted |= one if near.is_wanted else 0
                near.link = 0
    return 0


cdef inline void end_turn(Front* front, const Turn* turn) noexcept nogil:
    front.marks &= ~turn.ending_marks
    front.links &= ~turn.ending_links
    front.openings &= front.links
    front.targets &= front.links


cdef inline uint64_t rims_of(const Front* front, uint64_t reach) noexcept nogil:
    """The links on the rims of the openings in `reach`."""
    cdef uint64_t openings = reach & front.openings, rims = 0
    while openings:
        rims |= front.joins[lowest_bit(openings)]
        openings &= openings - 1
    return rims & front.links


cdef inline int most_groups(const Front* front, uint64_t links) noexcept nogil:
    """No more groups than this can hold these links: it counts sets whose links all join."""
    cdef int count = 0, place
    cdef uint64_t fellows
    while links:
        count += 1
        fellows = links
        while fellows:
            place = lowest_bit(fellows)
            links &= ~bit(place)
            fellows &= front.joins[place]
    return count


cdef inline uint64_t some_apart(const Front* front, uint64_t links) noexcept nogil:
    """Some of the links, of which no two join. The openings are among them."""
    cdef uint64_t apart = links & front.openings
    cdef int place
    links &= ~apart & ~rims_of(front, apart)
    while links:
        place = lowest_bit(links)
        apart |= bit(place)
        links &= ~bit(place) & ~front.joins[place]
    return apart
