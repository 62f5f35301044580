"""A large flood on several threads. The bands are cut into shares, one for each thread.

A thread explores its share, and posts what it reaches in the next share to that one's mailbox.
While it has no mail, it reads its share ahead of the flood. A thread with nothing left to do takes
over any share that has mail and is not in use. So none waits for a thread that is not running.
The cells that a flood reaches do not depend on the order, so the result cannot vary.
"""

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport intptr_t, uint64_t

from sweepcore._compiled.strips cimport Strips, give_all_memory, read_band, threads_for
from sweepcore._compiled.threads cimport (
    Crew, crew_join, crew_start, let_others_run, shared_add, shared_claim, shared_get, shared_or,
    shared_set, shared_take,
)
from sweepcore._compiled.tiles cimport NORTH, SOUTH, Tile, pop, push


cdef struct Team:
    Desk* desks
    int count
    Explore explore
    ReachEdge reach_edge
    intptr_t next_desk   # The desk that the next thread to start will take as its own.
    intptr_t unfinished  # How many posts are not yet explored to the end. At 0 the flood is over.


cdef struct Desk:  # a share, and what the threads need to take turns at it
    Share share
    Team* team
    bint crossed[2]        # The flood has crossed its NORTH, or its SOUTH edge, or never can.
    Py_ssize_t next_band   # The next to read ahead.
    uint64_t* mailbox[2]   # For each column, the cols reached at its NORTH and its SOUTH edge.
    char apart[64]         # Keeps what other threads watch out of the cache line of the stacks.
    intptr_t in_use        # 1 while a thread works here.
    intptr_t posts         # How many times mail has come since it was last collected.
    char apart_again[64]


cdef void explore_in_shares(Share* whole, Explore explore, ReachEdge reach_edge) noexcept nogil:
    """Ends the exploring that `whole` began. Without memory for every tile, it does so alone."""
    cdef Strips* strips = whole.strips
    strips.wants_threads = False
    cdef int count = threads_for(strips, strips.bands * strips.columns), i
    cdef Team team = Team(NULL, count, explore, reach_edge, 0, 0)
    if give_all_memory(strips):
        team.desks = <Desk*>PyMem_RawCalloc(count, sizeof(Desk) + 16 * strips.columns)
    if not team.desks:
        explore(whole)
        return
    cdef uint64_t* mailboxes = <uint64_t*>(team.desks + count)
    cdef Desk* desk
    for i in range(count):
        desk = &team.desks[i]
        desk.team, desk.next_band = &team, strips.bands * i // count
        desk.share = Share(
            strips, desk.next_band, strips.bands * (i + 1) // count, NULL, NULL, True, desk
        )
        desk.crossed[NORTH], desk.crossed[SOUTH] = i == 0, i == count - 1
        desk.mailbox[NORTH] = mailboxes + 2 * i * strips.columns
        desk.mailbox[SOUTH] = desk.mailbox[NORTH] + strips.columns
    hand_out(&team, &whole.now)
    hand_out(&team, &whole.later)
    cdef Crew crew
    crew_start(&crew, count - 1, work, &team)
    work(&team)
    crew_join(&crew)
    PyMem_RawFree(team.desks)


cdef void hand_out(Team* team, Tile** stack) noexcept nogil:
    """Moves each tile of the stack to its share, as a post. The first thread starts at one."""
    cdef Tile* tile
    cdef Desk* desk
    while stack[0]:
        tile, desk = pop(stack), team.desks
        while tile.band >= desk.share.bottom:
            desk += 1
        push(&desk.share.now, tile)
        desk.posts += 1
        team.unfinished += 1
        team.next_desk = desk - team.desks


cdef void post(Share* share, Py_ssize_t column, int edge, uint64_t cols) noexcept nogil:
    """Tells the next share that these cols of a tile on its NORTH or SOUTH edge are reached."""
    cdef Desk* desk = <Desk*>share.desk
    cdef Desk* other = desk + (1 if edge == NORTH else -1)
    desk.crossed[1 - edge] = True
    share.diving = share.diving and not (desk.crossed[NORTH] and desk.crossed[SOUTH])
    shared_or(&other.mailbox[edge][column], cols)
    shared_add(&desk.team.unfinished, 1)
    shared_add(&other.posts, 1)


cdef void work(void* job) noexcept nogil:
    cdef Team* team = <Team*>job
    cdef Py_ssize_t own = shared_add(&team.next_desk, 1) % team.count, i
    while shared_get(&team.unfinished):
        if collect(&team.desks[own]) or read_ahead(&team.desks[own]):
            continue
        for i in range(team.count):
            if collect(&team.desks[i]):
                break
        else:
            let_others_run()


cdef bint collect(Desk* desk) noexcept nogil:
    """Explores from a share's mail. False if there is none, or another thread is there."""
    if not shared_get(&desk.posts) or shared_get(&desk.in_use) or not shared_claim(&desk.in_use):
        return False
    cdef Share* share = &desk.share
    cdef intptr_t posts = shared_get(&desk.posts)
    cdef Py_ssize_t band, column
    cdef uint64_t cols
    cdef int edge
    shared_add(&desk.posts, -posts)
    for edge in range(2):
        for column in range(share.strips.columns):
            cols = shared_take(&desk.mailbox[edge][column])
            if cols:
                desk.crossed[edge] = True
                band = share.top if edge == NORTH else share.bottom - 1
                desk.team.reach_edge(share, band, column, edge, cols)
    share.diving = not (desk.crossed[NORTH] and desk.crossed[SOUTH])
    desk.team.explore(share)
    shared_set(&desk.in_use, 0)
    shared_add(&desk.team.unfinished, -posts)
    return True


cdef bint read_ahead(Desk* desk) noexcept nogil:
    """Reads a band of one's own share. False if none is left, or another thread is there."""
    if desk.next_band == desk.share.bottom or not shared_claim(&desk.in_use):
        return False
    read_band(desk.share.strips, desk.next_band)
    desk.next_band += 1
    shared_set(&desk.in_use, 0)
    return True
