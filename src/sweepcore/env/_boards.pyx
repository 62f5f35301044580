"""Many boards, stepped in one call without the GIL. _single.py is the same step for one."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from sweepcore._compiled.api cimport (
    Grid, LANES, LOST, PLAYING, Phase, Play, Spare, UNDEALT, WON, child_seed, is_mine, play_begin,
    play_click, play_lay,
)
from sweepcore.env._report cimport Report, address, report_in, write_cells

import struct

from sweepcore import _old_pickles
from sweepcore.env import _task


cdef enum:
    STATE_VERSION = 2

# How a pickle holds an Episode. Its count of mines is left out, since the cells give that.
cdef object EPISODE = struct.Struct("<QQQqqq")


cdef struct Episode:
    uint64_t family  # The seed from which this board's episodes get theirs.
    uint64_t begun   # How many episodes of this family have begun.
    uint64_t seed    # The seed of this episode's deal.
    int64_t steps    # How many steps this episode has taken.
    int64_t to_open  # How many empty cells are still hidden.
    int64_t status   # How the game stands, as a Phase.
    int64_t mines    # How many mines the board has. A given layout may have any count.


@cython.final
cdef class Boards:
    """Its caller checks the arguments and the actions, and makes one call at a time."""

    cdef bytearray memory  # It holds the episodes, and then the cells.
    cdef Episode* episodes
    cdef uint8_t* cells
    cdef Py_ssize_t count, rows, cols, size, mines
    cdef readonly int64_t max_steps  # An episode is truncated at this step, or never if it is -1.
    cdef Spare spare
    cdef double win, loss, per_cell, wasted

    def __cinit__(self, count, rows, cols, mines, spare, rewards, max_steps=-1, /):
        self.count, self.rows, self.cols, self.mines, self.spare = count, rows, cols, mines, spare
        self.size, self.max_steps = rows * cols, max_steps
        self.win, self.loss, self.per_cell, self.wasted = rewards
        self.memory = bytearray(count * (sizeof(Episode) + rows * cols) + LANES)
        self.episodes = <Episode*><char*>self.memory
        self.cells = <uint8_t*>(self.episodes + self.count)

    def __getstate__(self):
        cdef Episode e
        episodes = bytearray()
        for e in self.episodes[:self.count]:
            episodes += EPISODE.pack(e.family, e.begun, e.seed, e.steps, e.to_open, e.status)
        cells = <bytes>self.cells[:self.count * self.size]
        return STATE_VERSION, bytes(episodes), cells

    def __setstate__(self, state, /):
        state = _old_pickles.boards_state(state, self.count * EPISODE.size)
        if state[0] > STATE_VERSION:
            raise ValueError("a newer sweepcore pickled this environment; upgrade sweepcore")
        _, episodes, cells = state
        if (len(episodes), len(cells)) != (self.count * EPISODE.size, self.count * self.size):
            raise ValueError("the pickled state does not fit the boards")
        cdef Py_ssize_t board
        memcpy(self.cells, <const char*>cells, self.count * self.size)
        for board, fields in enumerate(EPISODE.iter_unpack(episodes)):
            family, begun, seed, steps, to_open, status = fields
            mines = self.mines if status == UNDEALT else self.mines_in(self.cells_of(board))
            self.episodes[board] = Episode(family, begun, seed, steps, to_open, status, mines)

    def set_family(self, Py_ssize_t board, uint64_t family, /):
        """The board's next episode will be the first of this family."""
        cdef Episode* episode = self.episode_of(board)
        episode.family, episode.begun = family, 0

    def reset(self, Py_ssize_t board, bytes layout, /):
        """Begins the next episode, on these letters if there are any."""
        cdef Episode* episode = self.episode_of(board)
        self.begin(board)
        if layout is not None:
            self.deal(board, layout)
            episode.seed = <uint64_t><int64_t>_task.NO_SEED

    def undealt(self):
        """(board, seed) for each board that the next step will deal."""
        cdef Py_ssize_t board
        return [
            (board, self.episodes[board].seed)
            for board in range(self.count)
            if self.episodes[board].status == UNDEALT
        ]

    def deal(self, Py_ssize_t board, const uint8_t[::1] layout not None, /):
        """Gives an undealt board these letters, each E or M."""
        cdef Episode* episode = self.episode_of(board)
        cdef Play play = self.play_of(board)
        if layout.shape[0] != self.size:
            raise ValueError("the layout does not fit the boards")
        play_lay(&play, &layout[0])
        episode.status, episode.mines = play.status, self.mines_in(&layout[0])
        episode.to_open = self.size - episode.mines

    def look(self, report, /):
        cdef Report into = report_in(report, self.count, self.size)
        cdef Py_ssize_t board
        for board in range(self.count):
            self.describe(board, &into)

    def step(self, actions, rewards, terminated, truncated, report, final, /):
        """With a `final` report, an episode that ends goes there and the next begins at once."""
        cdef int64_t* action = <int64_t*>address(actions, 8 * self.count)
        cdef double* reward = <double*>address(rewards, 8 * self.count)
        cdef uint8_t* ended = <uint8_t*>address(terminated, self.count)
        cdef uint8_t* cut_off = <uint8_t*>address(truncated, self.count)
        cdef bint same_step = final is not None, failed = False
        cdef Report into = report_in(report, self.count, self.size)
        cdef Report last = report_in(final, self.count, self.size) if same_step else into
        cdef Episode* episode
        cdef Py_ssize_t board
        with nogil:
            for board in range(self.count):
                episode = &self.episodes[board]
                if episode.status > PLAYING or self.is_cut_off(episode):
                    self.begin(board)
                    reward[board] = 0
                elif not self.click(board, action[board], &reward[board]):
                    failed = True
                    break
                ended[board] = episode.status > PLAYING
                cut_off[board] = self.is_cut_off(episode)
                if same_step and (ended[board] or cut_off[board]):
                    self.describe(board, &last)
                    self.begin(board)
                self.describe(board, &into)
        if failed:
            raise MemoryError(f"no memory for the flood of environment {board}; call reset()")

    cdef Episode* episode_of(self, Py_ssize_t board) except NULL:
        if not 0 <= board < self.count:
            raise IndexError("no such board")
        return &self.episodes[board]

    cdef inline uint8_t* cells_of(self, Py_ssize_t board) noexcept nogil:
        return self.cells + board * self.size

    cdef Py_ssize_t mines_in(self, const uint8_t* letters) noexcept nogil:
        cdef Py_ssize_t mines = 0, cell
        for cell in range(self.size):
            mines += is_mine(letters[cell])
        return mines

    cdef inline bint is_cut_off(self, const Episode* episode) noexcept nogil:
        """`max_steps` truncates even a step that ends the game, as Gymnasium's TimeLimit does."""
        if episode.steps == self.max_steps:
            return True
        return episode.steps == self.size and episode.status <= PLAYING

    cdef inline Play play_of(self, Py_ssize_t board) noexcept nogil:
        cdef Episode* episode = &self.episodes[board]
        cdef Play play
        play.grid = Grid(self.cells_of(board), self.rows, self.cols, self.size + LANES)
        play.mines, play.spare = self.mines, self.spare
        play.status = <Phase>episode.status
        play.seed, play.to_open = episode.seed, episode.to_open
        return play

    cdef inline void begin(self, Py_ssize_t board) noexcept nogil:
        cdef Episode* episode = &self.episodes[board]
        cdef Play play = self.play_of(board)
        play_begin(&play, child_seed(episode.family, episode.begun) >> 1)
        episode[0] = Episode(
            episode.family, episode.begun + 1, play.seed, 0, play.to_open, UNDEALT, self.mines
        )

    cdef inline bint click(self, Py_ssize_t board, int64_t action, double* reward) noexcept nogil:
        """False if memory ran out."""
        cdef Episode* episode = &self.episodes[board]
        cdef Play play = self.play_of(board)
        cdef Py_ssize_t opened = play_click(&play, action // self.cols, action % self.cols, NULL)
        cdef double per_cell = self.per_cell
        if episode.mines != self.mines:
            per_cell *= <double>(self.size - self.mines) / (self.size - episode.mines)
        episode.status, episode.to_open = play.status, play.to_open
        episode.steps += 1
        if play.status == LOST:
            reward[0] = self.loss
        elif play.status == WON:
            reward[0] = opened * per_cell + self.win
        else:
            reward[0] = opened * per_cell if opened else self.wasted
        return opened >= 0

    cdef inline void describe(self, Py_ssize_t board, const Report* into) noexcept nogil:
        cdef Episode* episode = &self.episodes[board]
        write_cells(into, board, self.cells_of(board), self.size)
        if into.seed:
            into.seed[board] = episode.seed
        if into.won:
            into.won[board] = episode.status == WON
        if into.total:
            into.total[board] = episode.mines
        if into.over:
            into.over[board] = episode.status > PLAYING
        if into.dealt:
            into.dealt[board] = episode.status != UNDEALT
