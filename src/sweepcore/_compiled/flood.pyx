"""The flood: an explicit stack of 64x64 tiles, each row of a tile one 64-bit word.

First it explores, on bits alone; then it reveals, in memory order. Nothing is written until the
exploring is over, so running out of memory leaves the board whole. Every address comes from the
shape and none from the letters, so no byte in the buffer can lead it outside.
docs/kernel.md has the picture.
"""

from libc.stdint cimport uint64_t

from sweepcore._compiled.grid cimport Grid, LANES
from sweepcore._compiled.letters cimport (
    Masks, STRIP, Window, first_bits, open_cells, read_cells, slide_window, widen,
)
from sweepcore._compiled.simd cimport VEC_BRANCH, count_bits, highest_bit, lowest_bit
from sweepcore._compiled.tiles cimport (
    ABOVE, EAST, Row, SIDE, Tile, Tiles, WEST, find_tile, make_tile, tiles_free, tiles_init,
)
from sweepcore._compiled.trail cimport Trail, trail_add, trail_reserve

VECTORS = VEC_BRANCH.decode()


cdef enum:
    BAND = 16        # a small flood reads a tile this many rows at a time
    SMALL_FLOOD = 4  # tiles
    STRIP_TILES = STRIP >> 6


cdef struct Flood:
    Grid grid
    Tile* stack
    Tiles tiles


cdef struct Spill:  # bit r: row r flooded its first cell, or its last
    uint64_t west
    uint64_t east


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
    tile.dirty = reach(tile, row % SIDE, 1ULL << col % SIDE)  # the first tile cannot be NULL
    push(state, tile)
    while state.stack:
        tile = pop(state)
        spill = Spill(0, 0)
        while tile.dirty:
            if tile.dirty & tile.unread:
                read_tile(state, tile)
            if tile.dirty & 1 and not tile.unread:
                go_straight(tile, &spill, 0, 1)
            elif tile.dirty >> 63 and not tile.unread:
                go_straight(tile, &spill, SIDE - 1, -1)
            sweep(tile, &spill, 1)
            sweep(tile, &spill, -1)
        # Sideways last, so that it is popped first: those tiles share this one's memory pages.
        if not (
            spill_over(state, tile, ABOVE, tile.top - SIDE, SIDE - 1)
            and spill_over(state, tile, tile.height, tile.top + SIDE, 0)
            and spill_sideways(state, tile, spill.west, WEST)
            and spill_sideways(state, tile, spill.east, EAST)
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


cdef inline uint64_t reach(Tile* tile, Py_ssize_t r, uint64_t cells) noexcept nogil:
    """Returns bit r if that makes the row dirty."""
    tile.row[r].reached |= cells
    return <uint64_t>(tile.row[r].zero & cells != 0) << r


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
    cdef Masks above = read_cells(&grid, top + first - 1, left)
    cdef Masks here = read_cells(&grid, top + first, left)
    cdef Masks below
    cdef Py_ssize_t r
    for r in range(first, min(first + count, tile.height)):
        below = read_cells(&grid, top + r + 1, left)
        rows[r].open = here.open
        rows[r].zero = here.open & ~(above.danger | here.danger | below.danger)
        above, here = here, below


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
    cdef Py_ssize_t r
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


cdef inline void go_straight(Tile* tile, Spill* spill, int r, int step) noexcept nogil:
    """A shortcut from an edge row, for as long as each row floods the same cells as the last.

    That is open ground, or a corridor that would cost a whole sweep's step for one cell.
    """
    cdef Row* row = &tile.row[r]
    cdef uint64_t runs = whole_runs(row.reached & row.zero, row.zero)
    cdef uint64_t touched = widen(runs), bit = 1ULL << r, passed = 0
    if not runs:
        return
    row[-step].reached |= touched
    while row.zero & (row.reached | touched) == runs:  # false at the latest past the far edge
        row.zero ^= runs
        row.reached |= touched
        row += step
        passed |= bit
        bit = moved(bit, step)
    row.reached |= touched
    tile.dirty = tile.dirty & ~passed | (bit if row.reached & row.zero else 0)
    spill.west |= passed & -(runs & 1)
    spill.east |= passed & -(runs >> 63)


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
    other.dirty |= reach(other, r, cells)
    if other.dirty:
        push(state, other)
    return True


cdef inline bint spill_sideways(Flood* state, Tile* tile, uint64_t rows, int side) noexcept nogil:
    """Reaches the near col of the tile on that side, beside `rows` and diagonally from them."""
    cdef Py_ssize_t left = tile.left + (SIDE if side == EAST else -SIDE)
    if not rows or not 0 <= left < state.grid.cols:
        return True
    cdef Tile* other = tile_at(state, tile.top, left)
    if not other:
        return False
    cdef uint64_t cell = 1 if side == EAST else 1ULL << 63
    # A corner goes into the neighbour's spill rows, and it passes that on.
    if rows & 1:
        other.row[ABOVE].reached |= cell
    if rows >> 63:
        other.row[SIDE].reached |= cell
    rows = widen(rows) & first_bits(tile.height)
    tile.reached_edge[side] |= rows
    rows &= ~other.reached_edge[1 - side]
    cdef uint64_t dirty = 0
    while rows:
        dirty |= reach(other, lowest_bit(rows), cell)
        rows &= rows - 1
    other.dirty |= dirty
    push(state, other)
    return True


# Writing the board

cdef Py_ssize_t reveal(Flood* state, Trail* trail) noexcept nogil:
    """Writes each strip of tiles that lie side by side, and returns how many cells changed."""
    cdef Tile* strip[STRIP_TILES]
    cdef Tile* tile
    cdef Py_ssize_t changed = 0, count
    cdef Tile* first = state.tiles.newest
    while first:
        if first.left % STRIP == 0 or not find_tile(&state.tiles, first.top, first.left - SIDE):
            tile, count = first, 0
            while tile and (tile == first or tile.left % STRIP != 0):
                strip[count] = tile
                count += 1
                tile = find_tile(&state.tiles, tile.top, tile.left + SIDE)
            changed += reveal_strip(state.grid, strip, count, trail)
        first = first.made_before
    return changed


cdef Py_ssize_t reveal_strip(
    Grid grid, Tile** strip, Py_ssize_t count, Trail* trail
) noexcept nogil:
    """Row by row and not tile by tile, which would miss the cache and the TLB on every row."""
    cdef Py_ssize_t top = strip[0].top, left = strip[0].left, height = strip[0].height
    cdef Py_ssize_t changed = 0, r, i
    cdef uint64_t chosen[SIDE][STRIP_TILES]
    cdef Row* rows
    for i in range(count):  # gathered first, in the order of the tiles' own memory
        rows = strip[i].row
        for r in range(height):
            chosen[r][i] = rows[r].reached & rows[r].open

    cdef Window window
    cdef Py_ssize_t width = min(count * SIDE, grid.cols - left), unseen = top - 1, row
    cdef uint64_t cells
    for r in range(height):
        row = top + r
        for i in range(count):
            cells = chosen[r][i]
            if not cells:
                continue
            unseen = max(unseen, row - 1)
            while unseen <= row + 1:
                slide_window(&window, &grid, unseen, left, width)
                unseen += 1
            open_cells(&grid, row, left + i * SIDE, cells, &window.three_rows[LANES + i * SIDE])
            changed += count_bits(cells)
            if trail:
                trail_add(trail, row * grid.cols + left + i * SIDE, cells)
    return changed
