"""The tiles of a flood that outgrew its window: their memory, and when they are read and written.

The board is read as the flood enters it, so a flood costs what it opens. The larger the flood has
grown, the more is read at a time, since long rows are quicker for each cell.
"""

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport UINT32_MAX, intptr_t
from libc.string cimport memset

from sweepcore._compiled.grid cimport Block
from sweepcore._compiled.letters cimport Writing, read_tiles, write_band
from sweepcore._compiled.simd cimport count_bits
from sweepcore._compiled.threads cimport Crew, crew_join, crew_start, shared_add, usable_cores
from sweepcore._compiled.tiles cimport (
    Band, SIDE, STEP, STRIP_TILES, Sheet, Strip, Tile, strip_bytes, strips_in,
)
from sweepcore._compiled.trail cimport Span, Trail, trail_reserve


cdef enum:
    FIRST_CHUNK = 1 << 15
    # A new chunk is this many times what is in use. The allocator keeps a few large chunks for
    # the next flood, and pages that stay untouched cost nothing.
    GROWTH = 15
    LINK = 8     # bytes at the start of a chunk

    FEW_TILES = 40    # A flood that has entered no more is read no wider than it has been.
    PIECE = 16        # After that, this many tiles are read at a time.
    LARGE_PART = 64   # A flood is large once it has entered one tile in this many,
    LARGE_TILES = 16  # and this many. Then whole bands are read.


cdef struct Revealing:  # what the threads that write have in common
    Strips* strips
    Trail* trail
    bint alone          # There is only one thread.
    intptr_t next_band  # The next to write.
    intptr_t changed    # How many cells are written so far.


cdef bint strips_init(Strips* strips, const Sheet* sheet, const Setup* setup) noexcept nogil:
    """False if memory ran out. Call strips_free either way."""
    memset(strips, 0, sizeof(Strips))
    strips.sheet, strips.setup = sheet[0], setup[0]
    strips.bands, strips.columns = (sheet.rows - 1) // SIDE + 1, max(sheet.cols - 3, 0) // STEP + 1
    if max(strips.bands, strips.columns) > UINT32_MAX:  # Its tiles would take hundreds of GB.
        return False
    strips.places = strips_in(strips.columns)
    strips.entered = Block(strips.bands, 0, strips.columns, 0)
    strips.directory = <Strip*>PyMem_RawMalloc(strips.bands * strips.places * sizeof(Strip))
    return strips.directory != NULL


cdef void strips_free(Strips* strips) noexcept nogil:
    cdef char* chunk
    while strips.chunk:
        chunk = strips.chunk
        strips.chunk = (<char**>chunk)[0]
        PyMem_RawFree(chunk)
    PyMem_RawFree(strips.directory)


cdef int threads_for(const Strips* strips, Py_ssize_t tiles) noexcept nogil:
    cdef Py_ssize_t threads = min(tiles // strips.setup.thread_tiles, strips.setup.most_threads)
    threads = min(threads, strips.bands)
    return <int>min(threads, strips.setup.cores or usable_cores()) if threads > 1 else 1


cdef inline Band band_at(const Strips* strips, Py_ssize_t band) noexcept nogil:
    return Band(strip_at(strips, band, 0), band, band * SIDE, height_of(strips, band), 0)


# The directory is cleared as the flood comes near. On a long, thin board, to clear all of it would
# cost far more than a small flood does.

cdef inline Block near_entered(const Strips* strips) noexcept nogil:
    """The bands and the places of the entered tiles and their neighbours. Only these are clear."""
    cdef Block entered = strips.entered
    return Block(
        max(entered.top - 1, 0), min(entered.bottom + 1, strips.bands),
        max(entered.left - 1, 0) // STRIP_TILES, min(strips_in(entered.right + 1), strips.places),
    )


cdef inline void clear_more(Strips* strips, Block old, Block new) noexcept nogil:
    """Clears the entries that are in `new` and not in `old`, which lies inside it."""
    clear(strips, Block(new.top, old.top, new.left, new.right))
    clear(strips, Block(old.bottom, new.bottom, new.left, new.right))
    clear(strips, Block(old.top, old.bottom, new.left, old.left))
    clear(strips, Block(old.top, old.bottom, old.right, new.right))


cdef inline void clear(Strips* strips, Block block) noexcept nogil:
    cdef Py_ssize_t width = block.right - block.left, band
    if width:
        for band in range(block.top, block.bottom):
            memset(strip_at(strips, band, block.left * STRIP_TILES), 0, width * sizeof(Strip))


# Memory. Only the caller's thread allocates: under tracemalloc, another would wait for the GIL.

cdef bint give_memory(Strips* strips, Py_ssize_t band, Py_ssize_t column) noexcept nogil:
    """Gives memory to the strip that this tile is in, if it has none. False if memory ran out."""
    cdef Strip* strip = strip_at(strips, band, column)
    if strip.tiles:
        return True
    cdef Py_ssize_t tiles = min(strips.columns - column // STRIP_TILES * STRIP_TILES, STRIP_TILES)
    cdef Py_ssize_t size = strip_bytes(tiles, height_of(strips, band))
    if strips.chunk_used + size > strips.chunk_bytes and not add_chunk(strips, size):
        return False
    strip.tiles = <Tile*>(strips.chunk + strips.chunk_used)
    strips.chunk_used += size
    strips.given_bytes += size
    return True


cdef bint give_all_memory(Strips* strips) noexcept nogil:
    cdef Py_ssize_t band, place
    for band in range(strips.bands):
        for place in range(strips.places):
            if not give_memory(strips, band, place * STRIP_TILES):
                return False
    return True


cdef bint add_chunk(Strips* strips, Py_ssize_t least) noexcept nogil:
    cdef Py_ssize_t height = height_of(strips, 0)
    cdef Py_ssize_t whole_sheet = strips.bands * (
        strip_bytes(strips.columns, height) + (strips.places - 1) * strip_bytes(0, height)
    )
    cdef Py_ssize_t size = max(GROWTH * strips.given_bytes, FIRST_CHUNK)
    size = max(min(size, whole_sheet - strips.given_bytes), least)
    cdef char* chunk = <char*>PyMem_RawMalloc(LINK + size)
    while not chunk and size >= 2 * least:
        size //= 2
        chunk = <char*>PyMem_RawMalloc(LINK + size)
    if not chunk:
        return False
    (<char**>chunk)[0] = strips.chunk
    strips.chunk, strips.chunk_used, strips.chunk_bytes = chunk, LINK, LINK + size
    return True


# Reading

cdef Tile* enter_tile(Strips* strips, Py_ssize_t band, Py_ssize_t column) noexcept nogil:
    """A tile that the flood has not entered before, or NULL if memory ran out."""
    if not strips.large:
        count_entry(strips, band, column)
    cdef Py_ssize_t west = 0, east = strips.columns
    if not strips.large and strips.entered_tiles <= FEW_TILES:
        west, east = strips.entered.left, strips.entered.right
    elif not strips.large:
        west = column - column % PIECE
        east = min(west + PIECE, east)
    if not is_read(strips, band, column) and not read_round(strips, band, column, west, east):
        strips.failed = True
        return NULL
    strip_at(strips, band, column).entered |= 1ULL << column % STRIP_TILES
    return entered_tile(strips, band, column, height_of(strips, band))


cdef inline void count_entry(Strips* strips, Py_ssize_t band, Py_ssize_t column) noexcept nogil:
    cdef Block* entered = &strips.entered
    cdef Py_ssize_t tiles = strips.bands * strips.columns
    cdef Block cleared = near_entered(strips) if strips.entered_tiles else Block(band, band, 0, 0)
    entered.top, entered.bottom = min(entered.top, band), max(entered.bottom, band + 1)
    entered.left, entered.right = min(entered.left, column), max(entered.right, column + 1)
    strips.entered_tiles += 1
    cdef Py_ssize_t least = min(LARGE_TILES, strips.setup.thread_tiles)
    if strips.entered_tiles >= max(tiles // LARGE_PART, least):
        strips.large, strips.wants_threads = True, threads_for(strips, tiles) > 1
        entered[0] = Block(0, strips.bands, 0, strips.columns)
    clear_more(strips, cleared, near_entered(strips))


cdef inline bint is_read(const Strips* strips, Py_ssize_t band, size_t column) noexcept nogil:
    return strip_at(strips, band, column).read >> column % STRIP_TILES & 1


cdef bint read_round(
    Strips* strips, Py_ssize_t band, Py_ssize_t column, Py_ssize_t west, Py_ssize_t east
) noexcept nogil:
    """Reads this tile and the unread ones beside it, from column `west` and short of `east`."""
    cdef Py_ssize_t first = column, end = column + 1, place
    while first > west and not is_read(strips, band, first - 1):
        first -= 1
    while end < east and not is_read(strips, band, end):
        end += 1
    for place in range(first // STRIP_TILES, strips_in(end)):
        if not give_memory(strips, band, place * STRIP_TILES):
            return False
    cdef Band tiles = band_at(strips, band)
    read_tiles(&strips.sheet, &tiles, first, end, strips.setup.branch)
    return True


cdef void read_band(Strips* strips, Py_ssize_t band) noexcept nogil:
    """Reads what is left to read of a band whose strips have memory."""
    cdef Py_ssize_t column
    for column in range(strips.columns):
        if not is_read(strips, band, column):
            read_round(strips, band, column, column, strips.columns)


# Writing

cdef Py_ssize_t reveal(Strips* strips, Trail* trail) noexcept nogil:
    """Writes what the flood reached. Returns how many cells changed, or -1 if memory ran out."""
    cdef Py_ssize_t tiles = 0, band
    for band in range(strips.entered.top, strips.entered.bottom):
        tiles += entered_in(strips, band)
    cdef Py_ssize_t spans = SIDE if strips.sheet.turned else height_of(strips, 0)
    if trail and not trail_reserve(trail, tiles * spans):
        return -1
    cdef int threads = threads_for(strips, tiles)
    cdef Revealing revealing = Revealing(strips, trail, threads == 1, strips.entered.top, 0)
    cdef Crew crew
    crew_start(&crew, threads - 1, write_bands, &revealing)
    write_bands(&revealing)
    crew_join(&crew)
    return revealing.changed


cdef Py_ssize_t entered_in(const Strips* strips, Py_ssize_t band) noexcept nogil:
    """How many tiles of a band the flood has entered."""
    cdef Py_ssize_t tiles = 0, place
    for place in range(strips.entered.left // STRIP_TILES, strips_in(strips.entered.right)):
        tiles += count_bits(strip_at(strips, band, place * STRIP_TILES).entered)
    return tiles


cdef void write_bands(void* job) noexcept nogil:
    cdef Revealing* revealing = <Revealing*>job
    cdef Strips* strips = revealing.strips
    cdef Sheet sheet = strips.sheet
    cdef Writing writing
    writing.sheet, writing.spans, writing.changed = &sheet, NULL, 0
    writing.sparse = not strips.large
    writing.first, writing.end = strips.entered.left // STRIP_TILES, strips_in(strips.entered.right)
    cdef Py_ssize_t band = shared_add(&revealing.next_band, 1)
    while band < strips.entered.bottom:
        writing.band = band_at(strips, band)
        writing.next = strip_at(strips, min(band + 1, strips.bands - 1), 0)
        if not revealing.alone:
            # A vector may run on into the next row, but not into the band of another thread.
            sheet.end = sheet.cells + (writing.band.top + writing.band.height) * sheet.down
        if not revealing.trail:
            write_band(&writing, strips.setup.branch)
        elif sheet.turned:
            write_turned(strips, &writing, revealing.trail)
        else:
            write_listed(revealing, &writing)
        band = shared_add(&revealing.next_band, 1)
    shared_add(&revealing.changed, writing.changed)


cdef void write_listed(Revealing* revealing, Writing* writing) noexcept nogil:
    """Writes a band, and lists its spans in a part of the trail that has room for every row."""
    cdef Strips* strips = revealing.strips
    cdef Py_ssize_t band = writing.band.number
    cdef Py_ssize_t room = entered_in(strips, band) * height_of(strips, band)
    writing.spans = revealing.trail.spans + shared_add(&revealing.trail.count, room)
    cdef Span* end = writing.spans + room
    write_band(writing, strips.setup.branch)
    if revealing.alone:
        revealing.trail.count -= end - writing.spans
    else:
        memset(writing.spans, 0, (end - writing.spans) * sizeof(Span))


cdef void write_turned(Strips* strips, Writing* writing, Trail* trail) noexcept nogil:
    """Writes the one band of a turned sheet. Each col is a row of the board, and gets a span."""
    cdef Py_ssize_t column = strips.entered.left, col
    while not entered_tile(strips, 0, column, strips.sheet.rows):
        column += 1
    cdef Py_ssize_t first = column * STEP
    trail.count = min(entered_in(strips, 0) * SIDE, strips.sheet.cols - first)
    for col in range(trail.count):
        trail.spans[col] = Span((first + col) * strips.sheet.across, 0)
    writing.spans, writing.first_span = trail.spans, first
    write_band(writing, strips.setup.branch)
