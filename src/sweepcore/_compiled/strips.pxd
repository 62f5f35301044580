from sweepcore._compiled.grid cimport Block
from sweepcore._compiled.tiles cimport SIDE, STRIP_TILES, Sheet, Strip, Tile, tile_after
from sweepcore._compiled.trail cimport Trail


cdef struct Setup:
    int branch               # One of those in branches.h.
    int most_threads
    Py_ssize_t thread_tiles  # The least work that is worth a thread of its own.
    int cores                # How many to take for granted, or 0 to ask the system.


cdef struct Strips:  # of the whole sheet
    Sheet sheet
    Setup setup
    Py_ssize_t bands
    Py_ssize_t columns  # Tiles in a band.
    Py_ssize_t places   # Strips in a band.
    Strip* directory    # Every strip, band after band. Those far from `entered` hold garbage.

    Block entered              # The bands and the columns of the tiles that the flood has entered.
    Py_ssize_t entered_tiles   # How many it has entered. The count stops once it is large.
    bint large                 # The flood is likely to cover much of the sheet.
    bint wants_threads         # It has just become large, and other threads could help.
    bint failed                # Memory ran out.

    char* chunk                # The newest memory. Each chunk starts with the address of the last.
    Py_ssize_t chunk_used      # In bytes.
    Py_ssize_t chunk_bytes
    Py_ssize_t given_bytes     # How much the strips have, from all the chunks.


cdef bint strips_init(Strips* strips, const Sheet* sheet, const Setup* setup) noexcept nogil
cdef void strips_free(Strips* strips) noexcept nogil
cdef int threads_for(const Strips* strips, Py_ssize_t tiles) noexcept nogil
cdef bint give_all_memory(Strips* strips) noexcept nogil
cdef void read_band(Strips* strips, Py_ssize_t band) noexcept nogil
cdef Tile* enter_tile(Strips* strips, Py_ssize_t band, Py_ssize_t column) noexcept nogil
cdef Py_ssize_t reveal(Strips* strips, Trail* trail) noexcept nogil


cdef inline Py_ssize_t height_of(const Strips* strips, Py_ssize_t band) noexcept nogil:
    return min(strips.sheet.rows - band * SIDE, SIDE)


cdef inline Strip* strip_at(const Strips* strips, Py_ssize_t band, size_t column) noexcept nogil:
    return &strips.directory[band * strips.places + column // STRIP_TILES]


cdef inline Tile* entered_tile(
    const Strips* strips, Py_ssize_t band, size_t column, Py_ssize_t height
) noexcept nogil:
    """The tile, or NULL if the flood has yet to enter it."""
    cdef const Strip* strip = strip_at(strips, band, column)
    if not strip.entered >> column % STRIP_TILES & 1:
        return NULL
    return tile_after(strip.tiles, column % STRIP_TILES, height)
