"""Finds the few kept states that may outdo a new one, without comparing it with each in turn.

A rack has a byte for each of 64 states in every row, so adding up the rows of what the new state
has counts, for all 64 at once, how much of that they have too.
"""

from libc.stdint cimport uint64_t

from sweepcore._compiled.api cimport lowest_bit


cdef enum:
    RACK_STATES = 64
    RACK_WORDS = 8   # The words of eight bytes in a row.
    MOST_COST = 60   # Costs over the least, and rows to add, are cut to this to fit a byte.


cdef struct Rack:
    uint64_t savings[RACK_WORDS]    # MOST_COST less each state's cost, or 0.
    uint64_t rows[128][RACK_WORDS]  # 1 where a state has a mark, and then where it has a link.


cdef struct Query:
    int count             # How many rows there are.
    int rows[MOST_COST]   # The rows of what the new state has.
    uint64_t start        # In every byte, what takes a sum to 128 if that state may outdo it.


cdef inline void rack_add(
    Rack* rack, int place, int cost, uint64_t marks, uint64_t links
) noexcept nogil:
    cdef uint64_t one = <uint64_t>1 << place % 8 * 8
    rack.savings[place // 8] += one * max(MOST_COST - cost, 0)
    while marks:
        rack.rows[lowest_bit(marks)][place // 8] += one
        marks &= marks - 1
    while links:
        rack.rows[64 + lowest_bit(links)][place // 8] += one
        links &= links - 1


cdef inline void query_set(Query* query, int cost, uint64_t marks, uint64_t links) noexcept nogil:
    """Asks for the states whose cost, with 1 for each of these that they lack, is no greater."""
    cdef int count = 0
    while marks and count < MOST_COST:
        query.rows[count] = lowest_bit(marks)
        marks, count = marks & marks - 1, count + 1
    while links and count < MOST_COST:
        query.rows[count] = 64 + lowest_bit(links)
        links, count = links & links - 1, count + 1
    query.count = count
    query.start = 0x0101010101010101ULL * (128 - count - max(MOST_COST - cost, 0))


cdef inline uint64_t rack_find(const Rack* rack, const Query* query) noexcept nogil:
    """A bit for each place that answers the query. Past MOST_COST, an empty place may too."""
    cdef uint64_t sums[RACK_WORDS]
    cdef uint64_t found = 0
    cdef int i, word
    for word in range(RACK_WORDS):
        sums[word] = query.start + rack.savings[word]
    for i in range(query.count):
        for word in range(RACK_WORDS):
            sums[word] += rack.rows[query.rows[i]][word]
    for word in range(RACK_WORDS):  # The product gathers the top bit of each byte.
        found |= (sums[word] & 0x8080808080808080ULL) * 0x0002040810204081ULL >> 56 << 8 * word
    return found
