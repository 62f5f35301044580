"""Finds the numbers that a shortest way chords.

Two chorded numbers are in one group if they touch, or lie on the rim of one opening. A plan costs
a click for each chord, each mine beside a chord, each group, and each unit of 3BV that no chord
opens. The numbers are taken in turn, and each is chorded or not. A state is what the later turns
need to know of a plan so far. After each turn, a state is dropped if another is so much cheaper
that no later turns could make up the difference.
"""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from sweepcore._compiled.api cimport count_bits, lowest_bit
from sweepcore.study._fewest.front cimport (
    Front, Turn, begin_turn, bit, end_turn, most_groups, rims_of, some_apart,
)
from sweepcore.study._fewest.order cimport put_in_order
from sweepcore.study._fewest.plot cimport Plot, lay_out, thin_out
from sweepcore.study._fewest.purse cimport (
    STEPS_BETWEEN_SIGNALS, Purse, grown, pay, purse_free,
)
from sweepcore.study._fewest.racks cimport (
    RACK_STATES, Query, Rack, query_set, rack_add, rack_find,
)


cdef struct State:
    uint64_t marks  # The mines that are flagged, and the lone numbers that are open.
    uint64_t reach  # The links that any of its groups reaches.
    int cost        # The clicks so far, with one for each group, finished or not.
    int groups      # Where the reaches of its unfinished groups begin, in the stage's list.
    int count       # How many unfinished groups it has.
    int chord       # Its newest chord, as a place in the search's list, or 0 for none.
    bint is_new     # Whether it chords in this turn, which `chord` does not yet say.


cdef struct Stage:
    State* states
    uint64_t* groups
    int count        # How many states there are.
    int group_count  # How many groups they have in all.


cdef struct Chord:
    int cell
    int before  # The place of the plan's chord before this one, or 0 for none.


cdef struct Search:
    Purse purse
    Plot plot
    Front front
    Stage kept       # The states that the last turn left, cheapest first.
    Stage made       # The states that follow from them in this turn.
    uint64_t* wide   # For each kept group, its reach with the rims of its openings.
    Rack* racks      # The kept states again, in a form that is quick to search.
    int* ranked      # The made states, in the order in which they are sifted.
    int* starts      # Where each rank begins in `ranked`.
    Chord* chords
    int chord_count


def best_plan(const uint8_t[::1] letters, int rows, int cols, bint is_whole, int64_t limit):
    """The cells to chord, and a cell of each unit of 3BV that they leave, as flat indexes."""
    cdef Search search
    cdef int chord
    memset(&search, 0, sizeof(Search))
    search.purse.limit, search.purse.next_signal_check = limit, STEPS_BETWEEN_SIGNALS
    try:
        with nogil:
            lay_out(&search.plot, &search.purse, &letters[0], rows, cols, is_whole)
            thin_out(&search.plot, &search.purse)
            _sweep(&search)
        chords, chord = [], search.kept.states[0].chord
        while chord:
            chords.append(_index(&search.plot, search.chords[chord].cell))
            _solve_round(&search.plot, search.chords[chord].cell)
            chord = search.chords[chord].before
        return chords, _unsolved(&search.plot)
    finally:
        purse_free(&search.purse)


cdef int _index(const Plot* plot, int cell) noexcept:
    return (cell // plot.stride - 2) * (plot.stride - 4) + cell % plot.stride - 2


cdef void _solve_round(Plot* plot, int cell) noexcept:
    cdef int i
    for i in range(9):
        plot.spots[cell + plot.block[i]].is_wanted = False
    for i in range(2):
        plot.spots[plot.spots[cell].openings[i]].is_wanted = False


cdef list _unsolved(const Plot* plot):
    cdef int cell
    return [_index(plot, cell) for cell in range(plot.size) if plot.spots[cell].is_wanted]


cdef int _sweep(Search* search) except -1 nogil:
    """Leaves one state, since nothing is in play after the last turn."""
    cdef int* order = <int*>grown(&search.purse, NULL, search.plot.size * sizeof(int))
    cdef int count = put_in_order(&search.plot, &search.purse, order), i
    cdef Turn turn
    for i in range(count):  # A dry run, so that a board that is too wide is refused at once.
        pay(&search.purse, 128)
        begin_turn(&search.front, &search.plot, order[i], &turn)
        end_turn(&search.front, &turn)
    _make_room(&search.purse, &search.kept, 1, 0)
    search.kept.count = search.chord_count = 1
    for i in range(count):
        begin_turn(&search.front, &search.plot, order[i], &turn)
        _branch(search, &turn)
        end_turn(&search.front, &turn)
        _rank(search)
        _sift(search, order[i])
    return 0


cdef int _make_room(Purse* purse, Stage* stage, size_t states, size_t groups) except -1 nogil:
    stage.states = <State*>grown(purse, stage.states, states * sizeof(State))
    stage.groups = <uint64_t*>grown(purse, stage.groups, groups * sizeof(uint64_t))
    stage.count = stage.group_count = 0
    return 0


cdef int _branch(Search* search, const Turn* turn) except -1 nogil:
    cdef Stage* kept = &search.kept
    cdef int i
    pay(&search.purse, 64 * <int64_t>kept.count + 8 * <int64_t>kept.group_count)
    _make_room(&search.purse, &search.made, 2 * kept.count, 2 * kept.group_count + kept.count)
    for i in range(kept.count):
        _follow(search, turn, &kept.states[i], False)
        _follow(search, turn, &kept.states[i], True)
    return 0


cdef inline void _follow(
    Search* search, const Turn* turn, const State* before, bint chords
) noexcept nogil:
    """Adds the state that comes of chording in this turn, or of not chording."""
    cdef Stage* made = &search.made
    cdef State* state = &made.states[made.count]
    cdef uint64_t* groups = made.groups + made.group_count
    cdef uint64_t marks = before.marks, reach = before.reach, joined = 0, ties = 0, group
    cdef int cost = before.cost, count = 0, i
    if chords:
        cost += 2 + count_bits(turn.mines & ~marks)  # The chord, a new group, and the flags.
        marks |= turn.mines | turn.opens
        reach |= turn.reach
        joined, ties = turn.reach, turn.own | (turn.reach & search.front.openings)
    cost += count_bits(turn.ending_marks & turn.opens & ~marks)
    cost += count_bits(turn.ending_wanted & ~reach)
    reach = 0
    for i in range(before.count):
        group = search.kept.groups[before.groups + i]
        if group & ties:
            joined |= group
            cost -= 1
        elif group & ~turn.ending_links:
            groups[count] = group & ~turn.ending_links
            reach |= groups[count]
            count += 1
    joined &= ~turn.ending_links & ~rims_of(&search.front, joined)
    if joined:
        groups[count] = joined
        count += 1
    state[0] = State(
        marks & ~turn.ending_marks, reach | joined, cost, made.group_count, count, before.chord,
        chords,
    )
    made.count += 1
    made.group_count += count


cdef inline int _rank_of(const State* state, int least) noexcept nogil:
    cdef int has = count_bits(state.marks) + count_bits(state.reach) + state.count
    return (state.cost - least) * 64 + max(63 - has, 0)


cdef int _rank(Search* search) except -1 nogil:
    """Sorts the made states so that one that can outdo another tends to come before it."""
    cdef Stage* made = &search.made
    cdef int least = made.states[0].cost, most = least, i, rank
    for i in range(made.count):
        least, most = min(least, made.states[i].cost), max(most, made.states[i].cost)
    cdef int ranks = (most - least + 1) * 64
    pay(&search.purse, ranks)
    search.ranked = <int*>grown(&search.purse, search.ranked, made.count * sizeof(int))
    search.starts = <int*>grown(&search.purse, search.starts, (ranks + 1) * sizeof(int))
    memset(search.starts, 0, (ranks + 1) * sizeof(int))
    for i in range(made.count):
        search.starts[_rank_of(&made.states[i], least) + 1] += 1
    for rank in range(ranks):
        search.starts[rank + 1] += search.starts[rank]
    for i in range(made.count):
        rank = _rank_of(&made.states[i], least)
        search.ranked[search.starts[rank]] = i
        search.starts[rank] += 1
    return 0


cdef int _sift(Search* search, int cell) except -1 nogil:
    """Keeps each made state that no kept one outdoes."""
    cdef Stage* made = &search.made
    cdef Stage* kept = &search.kept
    cdef Purse* purse = &search.purse
    cdef const State* state
    cdef int i
    _make_room(purse, kept, made.count, made.group_count)
    search.wide = <uint64_t*>grown(purse, search.wide, made.group_count * sizeof(uint64_t))
    search.chords = <Chord*>grown(
        purse, search.chords, (<size_t>search.chord_count + made.count) * sizeof(Chord)
    )
    for i in range(made.count):
        state = &made.states[search.ranked[i]]
        if not (i and _is_outdone(search, state)):
            _keep(search, state, cell)
    return 0


cdef inline int _is_outdone(Search* search, const State* state) except -1 nogil:
    cdef Stage* kept = &search.kept
    cdef uint64_t links = some_apart(&search.front, state.reach & ~search.front.targets), found
    cdef int rack, rival, tried = 0
    cdef bint is_outdone = False
    cdef Query query
    query_set(&query, state.cost - kept.states[0].cost, state.marks, links)
    for rack in range((kept.count + RACK_STATES - 1) // RACK_STATES):
        found = rack_find(&search.racks[rack], &query)
        tried += 1
        while found and not is_outdone:
            rival = rack * RACK_STATES + lowest_bit(found)
            is_outdone = rival < kept.count and _outdoes(search, &kept.states[rival], state)
            found, tried = found & found - 1, tried + 1
        if is_outdone:
            break
    pay(&search.purse, 16 * <int64_t>tried)
    return is_outdone


cdef inline int _keep(Search* search, const State* state, int cell) except -1 nogil:
    cdef Stage* kept = &search.kept
    cdef State* copy = &kept.states[kept.count]
    cdef uint64_t group, links = 0
    cdef int rack = kept.count // RACK_STATES, place = kept.count % RACK_STATES, i
    copy[0] = state[0]
    copy.groups = kept.group_count
    for i in range(state.count):
        group = kept.groups[kept.group_count] = search.made.groups[state.groups + i]
        search.wide[kept.group_count] = group | rims_of(&search.front, group)
        links |= search.wide[kept.group_count]
        kept.group_count += 1
    if state.is_new:
        search.chords[search.chord_count] = Chord(cell, state.chord)
        copy.chord = search.chord_count
        search.chord_count += 1
    if not place:
        search.racks = <Rack*>grown(&search.purse, search.racks, (rack + 1) * sizeof(Rack))
        memset(&search.racks[rack], 0, sizeof(Rack))
    rack_add(&search.racks[rack], place, state.cost - kept.states[0].cost, state.marks, links)
    kept.count += 1
    return 0


cdef inline bint _outdoes(
    const Search* search, const State* rival, const State* state
) noexcept nogil:
    """Whether the kept rival ends no dearer than the state, whatever is chorded later.

    The state may gain a click by each mark that the rival lacks. A group saves a click for each
    later group that it joins. Set against one of the rival's, it gains only by the links that that
    one lacks, and by one more if that one is already spoken for. A lone number gains by its mark
    only if it is not chorded, and by its link only if it is, so it is counted once.
    """
    cdef const uint64_t* theirs = search.wide + rival.groups
    cdef uint64_t counted = search.front.targets & ~rival.reach, taken = 0, group, match
    cdef int lead = state.cost - rival.cost - count_bits(state.marks & ~rival.marks)
    cdef int i, j, gain, least
    for i in range(state.count):
        group = search.made.groups[state.groups + i]
        group, counted = group & ~counted, counted & ~group
        least, match = most_groups(&search.front, group), 0
        for j in range(min(rival.count, 64)):
            if group & theirs[j]:
                gain = most_groups(&search.front, group & ~theirs[j]) + (taken >> j & 1)
                if gain < least:
                    least, match = gain, bit(j)
        taken |= match
        lead -= least
        if lead < 0:
            break
    return lead >= 0
