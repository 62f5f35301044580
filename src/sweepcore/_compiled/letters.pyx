"""A band's way from letters to bits, and back. branches.h converts each 64 cells.

Both go along whole rows, in the order of memory. Tile by tile would miss the cache on every row.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from sweepcore._compiled.branches cimport (
    AVX2, AVX512, BIT, GROUP, Group, OwnWords, read_cells, write_cells, write_four,
)
from sweepcore._compiled.grid cimport LANES
from sweepcore._compiled.simd cimport count_bits, lowest_bit, prefetch
from sweepcore._compiled.tiles cimport (
    ABOVE, Band, EAST, EAST_COL, NORTH, SIDE, SOUTH, STEP, STRIP_TILES, Sheet, Strip, Tile, WEST,
    WEST_COL, first_bits, own_cols, strips_in, taken_of, tile_after, tile_words, widen, zero_of,
)
from sweepcore._compiled.trail cimport Span


cdef extern from * nogil:
    """
    FOR_EACH_BRANCH(sweepcore_read)
    FOR_EACH_BRANCH(sweepcore_write)
    """
    void read_on "sweepcore_read_on"(void* job, int branch)
    void write_on "sweepcore_write_on"(void* job, int branch)


cdef enum:
    LINE = 8      # words in a cache line
    AT_ONCE = 16  # Groups are prepared this many at once, which keeps each loop short and simple.


cdef struct TilesToRead:
    const Sheet* sheet
    const Band* band
    Py_ssize_t first  # The column of the first tile to read.
    Py_ssize_t end    # One past the column of the last.


cdef struct Groups:  # the same rows of some tiles, from left to right
    Group groups[AT_ONCE]
    Py_ssize_t lefts[AT_ONCE]  # The col at which each one starts.
    Py_ssize_t count
    Py_ssize_t top             # Their first row in the band.


cdef void read_tiles(
    const Sheet* sheet, const Band* band, Py_ssize_t first, Py_ssize_t end, int branch
) noexcept nogil:
    """Fills the band's tiles from column `first` up to `end`. Their strips have memory."""
    cdef TilesToRead job = TilesToRead(sheet, band, first, end)
    read_on(&job, branch)


cdef void write_band(Writing* writing, int branch) noexcept nogil:
    """Reveals what the flood reached. Each span that it lists starts at a tile's first col.

    On a turned sheet, `spans` has one for each col instead, and this sets the bits of their masks.
    """
    write_on(writing, branch)


cdef inline bint needs_copy(
    const Sheet* sheet, const uint8_t* cells, Py_ssize_t width, int branch
) noexcept nogil:
    """Whether these cells lie apart, or whole vectors over them could pass the sheet's end."""
    return sheet.across != 1 or branch != AVX512 and sheet.end - cells < width + LANES - 1


cdef inline void copy_cells(
    uint8_t* target, Py_ssize_t target_step, const uint8_t* source, Py_ssize_t source_step,
    Py_ssize_t count,
) noexcept nogil:
    cdef Py_ssize_t i
    if target_step == source_step == 1:
        memcpy(target, source, count)
    else:
        for i in range(count):
            target[i * target_step] = source[i * source_step]


# Reading

cdef inline void read "sweepcore_read"(void* pointer, int branch) noexcept nogil:
    cdef TilesToRead job = (<TilesToRead*>pointer)[0]
    cdef Sheet sheet = job.sheet[0]
    cdef Band band = job.band[0]
    cdef Py_ssize_t first_place = <size_t>job.first // STRIP_TILES, end_place = strips_in(job.end)
    cdef Py_ssize_t r, place, column
    if end_place == first_place + 1:
        read_rows(&sheet, &band, &job, first_place, ABOVE, band.height + 1, branch)
    else:
        for r in range(ABOVE, band.height + 1):
            for place in range(first_place, end_place):
                read_rows(&sheet, &band, &job, place, r, r + 1, branch)
    for column in range(job.first, job.end):
        if band.height == SIDE:  # A constant height makes for much shorter code.
            finish_tile(&sheet, &band, column, SIDE)
        else:
            finish_tile(&sheet, &band, column, band.height)


cdef inline void read_rows(
    const Sheet* sheet, const Band* band, const TilesToRead* job, Py_ssize_t place, Py_ssize_t top,
    Py_ssize_t bottom, int branch,
) noexcept nogil:
    """Some rows of the job's tiles in one strip. For now, `zero` gets every E of a tile."""
    cdef Py_ssize_t first = max(job.first, place * STRIP_TILES), left = band.left + first * STEP
    cdef Py_ssize_t count = min(job.end, (place + 1) * STRIP_TILES) - first, whole = 0
    if sheet.across == 1:
        whole = count - (left + (count - 1) * STEP + SIDE > sheet.cols)
    cdef Tile* tile = tile_after(band.strips[place].tiles, first - place * STRIP_TILES, band.height)
    cdef Py_ssize_t stride = tile_words(band.height), taken = band.height + 2
    # The CPU does not foresee a jump to the next row. The shorter the rows, the more to ask for.
    cdef Py_ssize_t tiles = job.end - job.first, r, i, words_ahead, width
    cdef Py_ssize_t cells_ahead = sheet.down * (2 if tiles > 32 else 4 if tiles > 8 else 10)
    cdef const uint8_t* cells
    cdef uint64_t* zero
    for r in range(top, bottom):
        zero = zero_of(tile) + r
        if not 0 <= band.top + r < sheet.rows:
            for i in range(count):
                zero[i * stride] = zero[i * stride + taken] = 0
            continue
        cells = sheet.cells + (band.top + r) * sheet.down + left * sheet.across
        words_ahead = LINE + (r & 1) * taken  # the next line of each array, by turns
        for _ in range(whole):
            prefetch(cells, cells_ahead)
            prefetch(zero, words_ahead * sizeof(uint64_t))
            read_cells(cells, SIDE, zero, zero + taken, branch)
            cells, zero = cells + STEP, zero + stride
        for i in range(whole, count):
            prefetch(cells, cells_ahead)
            width = min(sheet.cols - left - i * STEP, SIDE)
            read_part(sheet, cells, width, zero, zero + taken, branch)
            cells, zero = cells + STEP * sheet.across, zero + stride


cdef inline void read_part(
    const Sheet* sheet, const uint8_t* cells, Py_ssize_t width, uint64_t* open, uint64_t* mines,
    int branch,
) noexcept nogil:
    """A row of a tile that may be narrow, or whose cells may lie apart."""
    cdef uint8_t copy[SIDE]
    if needs_copy(sheet, cells, width, branch):
        memset(copy, 0, SIDE)
        copy_cells(copy, 1, cells, sheet.across, width)
        cells = copy
    cdef uint64_t mines_and_more
    read_cells(cells, <int>width, open, &mines_and_more, branch)
    mines[0] = mines_and_more & first_bits(width)


cdef inline void finish_tile(
    const Sheet* sheet, const Band* band, size_t column, Py_ssize_t height
) noexcept nogil:
    """Makes a tile whose rows are read ready for the flood, with nothing reached."""
    cdef Strip* strip = &band.strips[column // STRIP_TILES]
    cdef Tile* tile = tile_after(strip.tiles, column % STRIP_TILES, height)
    cdef uint64_t own = own_cols(sheet, band.left + column * STEP)
    memset(tile, 0, sizeof(Tile))
    tile.band, tile.column = <uint32_t>band.number, <uint32_t>column
    tile.varying = keep_zeros(zero_of(tile), taken_of(tile, height), height, own)
    strip.read |= 1ULL << column % STRIP_TILES


cdef inline uint64_t keep_zeros(
    OwnWords zero, const uint64_t* mines, Py_ssize_t height, uint64_t own
) noexcept nogil:
    """Of a tile's own E cells, keeps those with no mine beside them. Returns the varying cols."""
    cdef uint64_t always = ~0ULL, ever = 0
    cdef Py_ssize_t r
    for r in range(height):
        zero[r] &= own & ~widen(mines[r - 1] | mines[r] | mines[r + 1])
        always, ever = always & zero[r], ever | zero[r]
    zero[ABOVE] = zero[height] = 0
    return always ^ ever


# Writing

cdef inline void write "sweepcore_write"(void* pointer, int branch) noexcept nogil:
    cdef Writing* job = <Writing*>pointer
    cdef Py_ssize_t place
    cdef uint64_t entered
    cdef Groups groups
    groups.top = 0
    while groups.top < job.band.height:
        for place in range(job.first, job.end):
            entered = job.band.strips[place].entered
            while entered:
                if job.band.height == SIDE:
                    entered = prepare_groups(&groups, job, place, entered, SIDE)
                else:
                    entered = prepare_groups(&groups, job, place, entered, job.band.height)
                write_groups(job, &groups, branch)
        groups.top += GROUP


cdef inline uint64_t prepare_groups(
    Groups* groups, const Writing* job, Py_ssize_t place, uint64_t entered, Py_ssize_t height
) noexcept nogil:
    """Prepares a group of each of the first few of these tiles of a strip. Returns the rest."""
    cdef Sheet sheet = job.sheet[0]
    cdef const Tile* tiles = job.band.strips[place].tiles
    cdef const Tile* next_tiles = job.next[place].tiles
    cdef Py_ssize_t left = job.band.left + place * STRIP_TILES * STEP, top = groups.top
    cdef Py_ssize_t part = top * tile_words(SIDE) // SIDE, count = 0, i, line
    cdef Group* group
    while entered and count < AT_ONCE:
        i, group = lowest_bit(entered), &groups.groups[count]
        for line in range(3):  # With each group comes an eighth of the tile below.
            prefetch(next_tiles, (i * tile_words(height) + part + line * LINE) * sizeof(uint64_t))
        prepare(
            group.reached, group.ones, group.twos, group.fours, tile_after(tiles, i, height), top,
            height, own_cols(&sheet, left + i * STEP),
        )
        groups.lefts[count] = left + i * STEP
        entered &= entered - 1
        count += not job.sparse or is_reached(group)
    groups.count = count
    return entered


cdef inline bint is_reached(const Group* group) noexcept nogil:
    cdef uint64_t cells = 0
    cdef int r
    for r in range(GROUP):
        cells |= group.reached[r]
    return cells != 0


cdef inline uint64_t carry_of(uint64_t a, uint64_t b, uint64_t c) noexcept nogil:
    """The twos of a + b + c, for 64 sums of three bits at once. Their ones are a ^ b ^ c."""
    return a & b | c & (a | b)


cdef inline void prepare(
    OwnWords reached, OwnWords ones, OwnWords twos, OwnWords fours, const Tile* tile,
    Py_ssize_t top, Py_ssize_t height, uint64_t own,
) noexcept nogil:
    """Finds what the flood reached, and counts mines: three cells down, then three sums across.

    There are no eights: a cell that a flood reveals is next to a zero, so it counts five at most.
    """
    cdef const uint64_t* zero = zero_of(tile) + top
    cdef const uint64_t* taken = taken_of(tile, height) + top
    cdef uint64_t west = tile.reached_rows[WEST] >> top, east = tile.reached_rows[EAST] >> top
    # A col of zeros that is flooded at the top is flooded all the way, whatever `taken` says.
    cdef uint64_t whole_cols = zero_of(tile)[0] & taken_of(tile, height)[0] & ~tile.varying
    cdef uint64_t flooded, sides, above, level, below, odd, pair, carry, middle
    cdef Py_ssize_t r
    for r in range(GROUP):
        flooded = zero[r - 1] & taken[r - 1] | zero[r] & taken[r] | zero[r + 1] & taken[r + 1]
        # Negating a low bit sets every bit above it.
        sides = -(west & BIT[r]) >> 62 & 1ULL << WEST_COL | -(east & BIT[r]) & 1ULL << EAST_COL
        reached[r] = (widen(flooded | whole_cols) | sides) & own
        above = taken[r - 1] & ~zero[r - 1]
        level = taken[r] & ~zero[r]
        below = taken[r + 1] & ~zero[r + 1]
        odd, pair = above ^ level ^ below, carry_of(above, level, below)
        carry, middle = carry_of(odd << 1, odd, odd >> 1), pair << 1 ^ pair ^ pair >> 1
        ones[r] = odd << 1 ^ odd ^ odd >> 1
        twos[r] = middle ^ carry
        fours[r] = carry_of(pair << 1, pair, pair >> 1) | middle & carry
    if top == 0:
        reached[0] |= tile.reached_cols[NORTH] & own
    if top + GROUP >= height:
        reached[height - 1 - top] |= tile.reached_cols[SOUTH] & own


cdef inline void write_groups(Writing* job, const Groups* groups, int branch) noexcept nogil:
    cdef Py_ssize_t whole = 0, i
    if not groups.count:
        return
    # Wide vectors write a row in less time than a wrong guess at whether it needs writing.
    if groups.top + GROUP <= job.band.height and not job.sheet.turned and branch >= AVX2:
        whole = groups.count - (groups.lefts[groups.count - 1] + SIDE > job.sheet.cols)
    if job.spans:
        write_whole(job, groups, whole, True, branch)
    else:
        write_whole(job, groups, whole, False, branch)
    for i in range(whole, groups.count):
        write_part(job, &groups.groups[i], groups.top, groups.lefts[i], branch)


cdef inline void write_whole(
    Writing* job, const Groups* groups, Py_ssize_t count, bint listed, int branch
) noexcept nogil:
    """Reveals the first `count` groups, each of which is 8 rows of 64 cells."""
    cdef Py_ssize_t down = job.sheet.down, first = (job.band.top + groups.top) * down
    cdef Py_ssize_t changed = 0, start, i
    cdef int half, r
    cdef uint8_t* cells = job.sheet.cells
    cdef uint64_t opened[4]
    cdef Span* spans = job.spans
    for i in range(count):
        start = first + groups.lefts[i]
        for half in range(2):
            write_four(cells + start, down, &groups.groups[i], 4 * half, opened, branch)
            for r in range(4):
                prefetch(cells + start, GROUP * down)
                changed += count_bits(opened[r])
                if listed:
                    spans[0] = Span(start, opened[r])
                    spans += opened[r] != 0
                start += down
    job.spans = spans
    job.changed += changed


cdef inline void write_part(
    Writing* job, const Group* group, Py_ssize_t top, Py_ssize_t left, int branch
) noexcept nogil:
    """Reveals a group that may be short or narrow, or whose cells may lie apart."""
    cdef Sheet sheet = job.sheet[0]
    cdef Py_ssize_t width = min(sheet.cols - left, SIDE), changed = 0
    cdef Py_ssize_t start = (job.band.top + top) * sheet.down + left * sheet.across
    cdef uint8_t* cells
    cdef uint8_t copy[SIDE]
    cdef uint64_t opened
    cdef Span* spans = job.spans
    cdef int r
    for r in range(<int>min(job.band.height - top, GROUP)):
        if not group.reached[r]:
            continue
        cells = sheet.cells + start + r * sheet.down
        prefetch(cells, GROUP * sheet.down)
        if needs_copy(&sheet, cells, width, branch):
            memset(copy, 0, SIDE)
            copy_cells(copy, 1, cells, sheet.across, width)
            opened = write_cells(copy, <int>width, group, r, branch)
            copy_cells(cells, sheet.across, copy, 1, width)
        else:
            opened = write_cells(cells, <int>width, group, r, branch)
        changed += count_bits(opened)
        if spans and not sheet.turned:
            spans[0] = Span(start + r * sheet.down, opened)
            spans += opened != 0
        while spans != NULL and sheet.turned and opened:
            spans[left + lowest_bit(opened) - job.first_span].mask |= 1ULL << (top + r)
            opened &= opened - 1
    job.spans = spans
    job.changed += changed
