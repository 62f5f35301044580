"""Step 3: counts the layouts of one part, by dynamic programming along its boxes.

After some boxes, all that matters to the rest is how many mines each half-counted number has so
far. Layouts that agree on that share a state, so the cost follows the part's width and not its
number of layouts; backtracking would visit each. A forward pass counts the ways into each state.
Once the rest of the board has weighed the outcomes, a backward pass gives each box its risk.
"""

from libc.stdint cimport int64_t, uint64_t

from sweepcore._compiled.api cimport lowest_bit
from sweepcore.solver._count.budget cimport (
    Budget, CONTRADICTION, DONE, TOO_HARD, spend, take, take_zeros,
)
from sweepcore.solver._count.counts cimport Count, add_product, risk_from, scaled
from sweepcore.solver._count.parts cimport Box, Frontier, Number
from sweepcore.solver._count.sheet cimport Worksheet


cdef enum:
    WORDS = 3           # How many 64-bit words a key has.
    SLOTS = 16 * WORDS  # How many numbers can be half counted at once.
    STEPS_AN_EDGE = 24  # The work of one edge, which in a large layer is mostly a cache miss.


cdef struct Key:  # Names a state. Each half-counted number has four bits for its mines so far.
    uint64_t word[WORDS]


cdef struct BoxStep:  # What one box does to a key.
    int size            # How many cells the box has.
    int number_count
    Number* numbers[8]  # The numbers that the box touches.
    Key per_mine        # What each mine in the box adds to a key.
    Key finished        # What to subtract, so that the numbers that it completes free their slots.


cdef double CHOOSE[9][9]


cdef void fill_binomials() noexcept nogil:
    cdef int n, k
    for n in range(9):
        CHOOSE[n][0] = 1
        for k in range(1, n + 1):
            CHOOSE[n][k] = CHOOSE[n - 1][k - 1] + CHOOSE[n - 1][k]


fill_binomials()


cdef int tally_part(Worksheet* sheet, Frontier* frontier, int index, Part* part) except -1 nogil:
    cdef Budget* budget = &sheet.budget
    cdef int* order = frontier.order + frontier.starts[index]
    part.box_count = frontier.starts[index + 1] - frontier.starts[index]
    part.layers = <Layer*>take(budget, (part.box_count + 1) * sizeof(Layer))
    cdef Count* first = <Count*>take_zeros(budget, 2 * sizeof(Count))
    first.digit = 1
    part.layers[0].states = <Tally*>take(budget, sizeof(Tally))
    part.layers[0].states[0] = Tally(0, 1, first, first + 1)

    cdef Key* keys = <Key*>take_zeros(budget, sizeof(Key))
    cdef uint64_t free_slots = (1ULL << SLOTS) - 1
    cdef int state_count = 1, ending, i
    cdef Layer* layer
    cdef BoxStep step
    for i in range(part.box_count):
        layer = &part.layers[i + 1]
        layer.box = &frontier.boxes[order[i]]
        if not plan_step(frontier, layer.box, &free_slots, &step):
            return TOO_HARD
        ending = link_layer(budget, layer, &step, &keys, &state_count)
        if ending == CONTRADICTION:
            sheet.culprit = step.numbers[0].cell
        if ending != DONE:
            return ending
        if not count_layer(budget, layer, state_count):
            return TOO_HARD
    return DONE


cdef inline bint plan_step(
    Frontier* frontier, Box* box, uint64_t* free_slots, BoxStep* step
) noexcept nogil:
    """Fills in the step for a box. False if too many numbers would be half counted."""
    cdef uint64_t freed = 0
    cdef Number* number
    cdef int i
    step.size, step.number_count = box.size, box.number_count
    for i in range(WORDS):
        step.per_mine.word[i] = step.finished.word[i] = 0
    for i in range(box.number_count):
        number = step.numbers[i] = &frontier.numbers[box.numbers[i]]
        if number.slot < 0:
            if not free_slots[0]:
                return False
            number.slot = lowest_bit(free_slots[0])
            free_slots[0] &= free_slots[0] - 1
        step.per_mine.word[number.slot >> 4] |= 1ULL << 4 * (number.slot & 15)
        number.room -= box.size
        if not number.room:
            step.finished.word[number.slot >> 4] |= <uint64_t>number.need << 4 * (number.slot & 15)
            freed |= 1ULL << number.slot
    free_slots[0] |= freed
    return True


cdef inline (int, int) mine_range(const BoxStep* step, const Key* key) noexcept nogil:
    """The fewest and the most mines in the box that leave each of its numbers able to be met."""
    cdef int low = 0, high = step.size, missing, i
    cdef Number* number
    for i in range(step.number_count):
        number = step.numbers[i]
        missing = number.need - <int>(key.word[number.slot >> 4] >> 4 * (number.slot & 15) & 15)
        low, high = max(low, missing - number.room), min(high, missing)
    return low, high


cdef inline int link_layer(
    Budget* budget, Layer* layer, const BoxStep* step, Key** keys, int* state_count
) except -1 nogil:
    """Finds the layer's states and edges. Replaces the last layer's keys and count with its own."""
    cdef int64_t edges = 0
    cdef int source, low, high, mines, i
    for source in range(state_count[0]):
        low, high = mine_range(step, &keys[0][source])
        edges += max(high - low + 1, 0)
    if not edges:
        return CONTRADICTION
    cdef size_t buckets = 4
    while buckets < 2 * <size_t>edges:
        buckets *= 2
    if not spend(budget, STEPS_AN_EDGE * edges, edges * (sizeof(Edge) + sizeof(Key) + 16)):
        return TOO_HARD
    # A bucket of the hash table holds a state's index plus one, or 0 if it is empty.
    cdef int* table = <int*>take_zeros(budget, buckets * sizeof(int))
    cdef Key* found = <Key*>take(budget, edges * sizeof(Key))
    layer.edges = <Edge*>take(budget, edges * sizeof(Edge))
    layer.edge_count = 0

    cdef int count = 0
    cdef int* bucket
    for source in range(state_count[0]):
        low, high = mine_range(step, &keys[0][source])
        for mines in range(low, high + 1):
            for i in range(WORDS):
                found[count].word[i] = (
                    keys[0][source].word[i] + mines * step.per_mine.word[i] - step.finished.word[i]
                )
            bucket = bucket_for(&found[count], found, table, buckets)
            if not bucket[0]:
                count += 1
                bucket[0] = count
            layer.edges[layer.edge_count] = Edge(source, bucket[0] - 1, mines)
            layer.edge_count += 1
    keys[0], state_count[0] = found, count
    return DONE


cdef inline int* bucket_for(Key* key, Key* keys, int* table, size_t buckets) noexcept nogil:
    cdef uint64_t scattered = 0, difference
    cdef int i
    for i in range(WORDS):
        scattered = (scattered ^ key.word[i]) * 0x9E3779B97F4A7C15ULL
        scattered ^= scattered >> 32
    while table[scattered & (buckets - 1)]:
        difference = 0
        for i in range(WORDS):
            difference |= key.word[i] ^ keys[table[scattered & (buckets - 1)] - 1].word[i]
        if not difference:
            break
        scattered += 1
    return &table[scattered & (buckets - 1)]


cdef inline int count_layer(Budget* budget, Layer* layer, int state_count) except -1 nogil:
    """Carries the ways along the layer's edges. False if that passes a limit."""
    cdef Tally* sources = (layer - 1).states
    cdef Tally* source
    cdef Tally* target
    cdef Edge edge
    cdef int64_t steps = 0, size = 0
    cdef int i, k, end
    layer.states = <Tally*>take_zeros(budget, state_count * sizeof(Tally))
    for i in range(layer.edge_count):
        edge = layer.edges[i]
        source, target = &sources[edge.source], &layer.states[edge.target]
        if not target.length:
            target.fewest = source.fewest + edge.mines
        end = max(target.fewest + target.length, source.fewest + source.length + edge.mines)
        size -= target.length
        target.fewest = min(target.fewest, source.fewest + edge.mines)
        target.length = end - target.fewest
        size += target.length
        steps += 4 * source.length  # This pays for the backward pass too.
    if not spend(budget, steps, 2 * size * sizeof(Count)):
        return False

    cdef Count* counts = <Count*>take_zeros(budget, 2 * size * sizeof(Count))
    for i in range(state_count):
        target = &layer.states[i]
        target.ways, target.weights = counts, counts + target.length
        counts += 2 * target.length
    cdef Count choices
    for i in range(layer.edge_count):
        edge = layer.edges[i]
        source, target = &sources[edge.source], &layer.states[edge.target]
        counts = target.ways + source.fewest + edge.mines - target.fewest
        choices = Count(CHOOSE[layer.box.size][edge.mines], 0)
        for k in range(source.length):
            add_product(&counts[k], source.ways[k], choices)
    return True


cdef void set_risks(Part* part) noexcept nogil:
    """The backward pass, which gives each box its risk. The whole part must have its weights."""
    cdef Layer* layer
    cdef Tally* source
    cdef Tally* target
    cdef Count* weights
    cdef Count choices, through, mined, empty
    cdef Edge edge
    cdef int index, i, k
    for index in range(part.box_count, 0, -1):
        layer = &part.layers[index]
        mined = empty = Count(0, 0)
        for i in range(layer.edge_count):
            edge = layer.edges[i]
            source, target = &(layer - 1).states[edge.source], &layer.states[edge.target]
            weights = target.weights + source.fewest + edge.mines - target.fewest
            choices = Count(CHOOSE[layer.box.size][edge.mines], 0)
            through = Count(0, 0)
            for k in range(source.length):
                add_product(&source.weights[k], weights[k], choices)
                add_product(&through, weights[k], source.ways[k])
            add_product(&mined, through, scaled(choices, edge.mines))
            add_product(&empty, through, scaled(choices, layer.box.size - edge.mines))
        layer.box.risk = risk_from(mined, empty)
