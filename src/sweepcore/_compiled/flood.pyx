"""The flood: an explicit stack of 64x64 tiles, each row of a tile one 64-bit word.

First it explores, on bits alone; then it reveals, in memory order. Nothing is written until the
exploring is over, so running out of memory leaves the board whole. Every address comes from the
shape and none from the letters, so no byte in the buffer can lead it outside.
docs/kernel.md has the picture.
"""

from libc.stdint cimport uint8_t, uint64_t

from sweepcore._compiled.grid cimport Grid, LANES
from sweepcore._compiled.letters cimport Masks, first_bits, open_cells, read_cells, widen
from sweepcore._compiled.simd cimport VEC_BRANCH, count_bits, highest_bit, lowest_bit
from sweepcore._compiled.tiles cimport (
    ABOVE, Row, SIDE, Tile, Tiles, find_tile, make_tile, tiles_free, tiles_init,
)
from sweepcore._compiled.trail cimport Trail, trail_add, trail_reserve

VECTORS = VEC_BRANCH.decode()


cdef enum:
    BAND = 16        # a small flood reads a tile this many rows at a time
    SMALL_FLOOD = 4  # tiles


cdef struct Flood:
    Grid grid
    Tile* stack
    Tiles tiles


cdef struct Spill:  # bit r: row r flooded its first cell, or its last
    uint64_t west
    uint64_t east


cdef uint8_t NO_MINES[LANES + SIDE + LANES]


cdef Py_ssize_t flood(
    const Grid* grid, Py_ssize_t row, Py_ssize_t col, Trail* trail
) noexcept nogil:
    """Opens the E at (row, col), which has no mine beside it, and all that it reaches."""
    cdef Flood state
    cdef Py_ssize_t changed = -1
    state.grid = grid[0]
    state.stack = NULL
    tiles_init(&state.tiles)
    if explore(&state, row, col):
        if not trail or trail_reserve(trail, state.tiles.count * min(grid.rows, SIDE)):
            changed = reveal(&state, trail)
    tiles_free(&state.tiles)
    return changed


cdef bint explore(Flood* state, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    """Marks every cell that the flood reaches. False if memory ran out."""
    cdef Spill spill
    cdef Tile* tile = tile_at(state, row - row % SIDE, col - col % SIDE)
    reach(tile, row % SIDE, 1ULL << col % SIDE)  # the first tile is on the C stack
    push(state, tile)
    while state.stack:
        tile = pop(state)
        spill = Spill(0, 0)
        while tile.dirty:
            if tile.dirty & tile.unread:
                read_tile(state, tile)
            sweep(tile, &spill, 1)
            sweep(tile, &spill, -1)
        # Sideways last, so that it is popped first: those tiles share this one's memory pages.
        if not (
            spill_over(state, tile, ABOVE, tile.top - SIDE, SIDE - 1)
            and spill_over(state, tile, tile.height, tile.top + SIDE, 0)
            and spill_sideways(state, tile, spill.west, tile.left - SIDE, 1ULL << 63)
            and spill_sideways(state, tile, spill.east, tile.left + SIDE, 1)
        ):
            return False
    return True


cdef inline Tile* tile_at(Flood* state, Py_ssize_t top, Py_ssize_t left) noexcept nogil:
    cdef Tile* tile = find_tile(&state.tiles, top, left)
    if tile:
        return tile
    return make_tile(&state.tiles, top, left, <int>min(state.grid.rows - top, SIDE))


cdef inline void push(Flood* state, Tile* tile) noexcept nogil:
    if not tile.stacked:
        tile.stacked = True
        tile.below_on_stack = state.stack
        state.stack = tile


cdef inline Tile* pop(Flood* state) noexcept nogil:
    cdef Tile* tile = state.stack
    state.stack = tile.below_on_stack
    tile.stacked = False
    return tile


cdef inline void reach(Tile* tile, int r, uint64_t cells) noexcept nogil:
    tile.row[r].reached |= cells
    tile.dirty |= <uint64_t>(tile.row[r].zero & cells != 0) << r


# Reading the board

cdef void read_tile(Flood* state, Tile* tile) noexcept nogil:
    """Reads the band of a dirty row or, once the flood is large, a new tile whole."""
    cdef int first = lowest_bit(tile.dirty & tile.unread) // BAND * BAND
    cdef int count = BAND
    if state.tiles.count > SMALL_FLOOD and tile.unread == ~0ULL:
        first, count = 0, SIDE
    tile.unread &= ~(first_bits(count) << first)

    cdef Grid grid = state.grid
    cdef Py_ssize_t top = tile.top, left = tile.left
    cdef Row* rows = tile.row
    cdef Masks above = masks_of(&grid, top + first - 1, left)
    cdef Masks here = masks_of(&grid, top + first, left)
    cdef Masks below
    cdef int r
    for r in range(first, min(first + count, tile.height)):
        below = masks_of(&grid, top + r + 1, left)
        rows[r].open = here.open
        rows[r].zero = here.open & ~(above.danger | here.danger | below.danger)
        above, here = here, below


cdef inline Masks masks_of(const Grid* grid, Py_ssize_t row, Py_ssize_t left) noexcept nogil:
    if not 0 <= row < grid.rows:
        return Masks(0, 0)
    if left + SIDE <= grid.cols:  # a constant width lets the compiler unroll
        return read_cells(grid, row, left, SIDE)
    return read_cells(grid, row, left, <int>(grid.cols - left))


# Spreading inside a tile

cdef inline uint64_t whole_runs(uint64_t seeds, uint64_t zero) noexcept nogil:
    """The runs of `zero` that hold a seed.

    zero   0111 1001 1100 0110
    seeds  0010 0000 0000 0010
    runs   0111 1000 0000 0110
    """
    # Towards the high bits, a carry runs the length of a run in one addition.
    cdef uint64_t runs = seeds | (zero & ~(zero + seeds))
    if not (seeds >> 1) & zero & ~runs:
        return runs
    # Nothing carries the other way, so take steps of 1, 2, 4 ... cells.
    cdef int step
    for step in range(6):
        seeds |= zero & (seeds >> (1 << step))
        zero &= zero >> (1 << step)
    return runs | seeds


cdef inline void sweep(Tile* tile, Spill* spill, int step) noexcept nogil:
    """Spreads from each dirty row downwards (step 1) or upwards (-1), as far as it goes.

    The rows that this seeds behind it are left dirty, for the sweep the other way.
    """
    cdef uint64_t unread = tile.unread
    cdef uint64_t ahead = tile.dirty & ~unread
    cdef uint64_t dirty = tile.dirty & unread
    cdef uint64_t west = spill.west, east = spill.east
    cdef uint64_t bit, seeds, runs, touched
    cdef Row* row
    cdef int r
    while ahead:
        r = lowest_bit(ahead) if step > 0 else highest_bit(ahead)
        row = &tile.row[r]
        bit = 1ULL << r
        seeds = row.reached & row.zero
        while True:
            ahead &= ~bit
            runs = whole_runs(seeds, row.zero)
            row.zero ^= runs
            touched = widen(runs)
            row.reached |= touched
            row[-step].reached |= touched
            dirty |= moved(bit, -step) & -<uint64_t>(touched & row[-step].zero != 0)
            west |= bit & -(runs & 1)
            east |= bit & -(runs >> 63)

            row += step
            bit = moved(bit, step)
            row.reached |= touched
            seeds = row.reached & row.zero
            if not seeds:
                break
            if bit & unread:
                dirty |= bit
                break
    tile.dirty = dirty
    spill[0] = Spill(west, east)


cdef inline uint64_t moved(uint64_t bit, int step) noexcept nogil:
    return bit << 1 if step > 0 else bit >> 1


# Spreading between tiles. Both return False if memory ran out.

cdef inline bint spill_over(
    Flood* state, Tile* tile, int edge, Py_ssize_t top, int r
) noexcept nogil:
    """Hands the row past the top or the bottom edge to row `r` of the tile there."""
    cdef uint64_t cells = tile.row[edge].reached
    if not cells or not 0 <= top < state.grid.rows:
        return True
    tile.row[edge].reached = 0
    cdef Tile* other = tile_at(state, top, tile.left)
    if not other:
        return False
    reach(other, r, cells)
    if other.dirty:
        push(state, other)
    return True


cdef inline bint spill_sideways(
    Flood* state, Tile* tile, uint64_t rows, Py_ssize_t left, uint64_t cell
) noexcept nogil:
    """Reaches the near col of the tile at `left`, beside `rows` and diagonally from them."""
    if not rows or not 0 <= left < state.grid.cols:
        return True
    cdef Tile* other = tile_at(state, tile.top, left)
    if not other:
        return False
    # A corner goes into the neighbour's spill rows, and it passes that on.
    if rows & 1:
        other.row[ABOVE].reached |= cell
    if rows >> 63:
        other.row[SIDE].reached |= cell
    rows = widen(rows) & first_bits(tile.height)
    while rows:
        reach(other, lowest_bit(rows), cell)
        rows &= rows - 1
    push(state, other)
    return True


# Writing the board

cdef Py_ssize_t reveal(Flood* state, Trail* trail) noexcept nogil:
    """Writes each run of tiles that lie side by side, and returns how many cells changed."""
    cdef Tile* tile = state.tiles.newest
    while tile:
        tile.east = find_tile(&state.tiles, tile.top, tile.left + SIDE)
        if tile.east:
            tile.east.has_west = True
        tile = tile.made_before

    cdef Py_ssize_t changed = 0
    tile = state.tiles.newest
    while tile:
        if not tile.has_west:
            changed += reveal_run(state.grid, tile, trail)
        tile = tile.made_before
    return changed


cdef Py_ssize_t reveal_run(Grid grid, Tile* first, Trail* trail) noexcept nogil:
    """Row by row and not tile by tile, which would miss the cache and the TLB on every row."""
    cdef uint8_t* no_mines = &NO_MINES[LANES]
    cdef Py_ssize_t changed = 0, row
    cdef uint64_t cells
    cdef Tile* tile
    cdef int r
    for r in range(first.height):
        row = first.top + r
        tile = first
        while tile:
            cells = tile.row[r].reached & tile.row[r].open
            if cells:
                if tile.left + SIDE <= grid.cols:
                    open_cells(&grid, row, tile.left, SIDE, cells, no_mines)
                else:
                    open_cells(&grid, row, tile.left, <int>(grid.cols - tile.left), cells, no_mines)
                changed += count_bits(cells)
                if trail:
                    trail_add(trail, row * grid.cols + tile.left, cells)
            tile = tile.east
    return changed
