"""A game in which any guess can be played out by "fast" and taken back. Only tools/ uses it."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from sweepcore._compiled.api cimport E, LOST, M, Spare, child_seed, mix, number_of
from sweepcore.solver._choose.choice cimport Choice, UNSTATED
from sweepcore.solver._choose.guess cimport choose_guess
from sweepcore.solver._choose.strategy cimport FAST, effort_of
from sweepcore.solver._count.budget cimport Budget, DONE, WORK_LIMIT
from sweepcore.solver._count.odds cimport Odds, find_odds, mark_certain, risk_at
from sweepcore.solver._count.sheet cimport (
    CellNotes, MINE, SAFE, UNKNOWN, Worksheet, cell_at, col_of, end_of, mark, rewind, row_of,
    settle,
)
from sweepcore.solver._play.player cimport (
    Player, begin, click, click_safe_cells, player_free, player_init,
)


cdef int EXACT_LAYOUTS = 300  # A play-out ends with an exact search once this few layouts are left.


cdef class Playouts:
    def __cinit__(self, int rows, int cols, int mines, Spare spare, int row, int col, /):
        self.effort = effort_of(FAST)
        self.effort.layouts = EXACT_LAYOUTS
        player_init(&self.player, rows, cols, mines, spare, row, col)
        self.start(0)

    def __dealloc__(self):
        player_free(&self.player)

    cpdef start(self, uint64_t seed):
        """Deals a game, and makes its first click."""
        self.dice, self.results = mix(~seed), {}
        begin(&self.player, seed)

    def play_to_guess(self):
        """Clicks the safe cells. Returns the view at the next guess, or None at the end."""
        cdef Odds odds
        if not self.play_safely(&odds):
            return None
        cdef int cols = self.player.sheet.cols, size = self.player.sheet.rows * cols
        letters = <bytes>self.player.play.grid.cells[:size]
        codes = tuple([-1 if letter in (E, M) else number_of(letter) for letter in letters])
        return tuple([codes[start:start + cols] for start in range(0, size, cols)])

    def guess(self, int row, int col, /):
        click(&self.player, self.hidden_cell(row, col))

    def chances(self, cells, int draws, /):
        """Each guess's chance to win, from the same `draws` layouts. None is the game's own."""
        cdef Odds odds
        cdef int i
        if not self.play_safely(&odds):
            raise ValueError("the game is over")
        guesses = [self.hidden_cell(row, col) for row, col in cells]
        safeties = [1 - risk_at(&self.player.sheet, &odds, guess) for guess in guesses]
        chances = [0.0] * len(guesses)
        own = self.copy(), self.results
        for _ in range(draws):
            self.draw_layout()
            for i in range(len(guesses)):
                chances[i] += self.try_out(guesses[i], safeties[i]) / draws
        self.restore(own[0])
        self.results = own[1]
        return chances

    cdef int hidden_cell(self, int row, int col) except -1:
        cdef Worksheet* sheet = &self.player.sheet
        cdef bint inside = 0 <= row < sheet.rows and 0 <= col < sheet.cols
        if not inside or sheet.cells[cell_at(sheet, row, col)].state != UNKNOWN:
            raise ValueError(f"({row}, {col}) is no guess")
        return cell_at(sheet, row, col)

    cdef double roll(self) noexcept:
        self.dice = child_seed(self.dice, 1)
        return (self.dice >> 11) / <double>(1ULL << 53)

    cdef bint play_safely(self, Odds* odds) except -1:
        """Clicks until a guess is needed, and leaves its odds. False if the game is over."""
        cdef Worksheet* sheet = &self.player.sheet
        cdef int marked
        while click_safe_cells(&self.player):
            marked = sheet.marked
            self.count(odds)
            mark_certain(sheet, odds)
            if sheet.marked == marked:
                return True
        return False

    cdef count(self, Odds* odds):
        self.player.sheet.budget.limit = self.player.sheet.budget.work + WORK_LIMIT
        if find_odds(&self.player.sheet, odds) != DONE:
            raise RuntimeError("these boards are too hard to count")

    cdef draw_layout(self):
        """Lays the unknown mines afresh, so that each layout that fits is equally likely."""
        cdef Worksheet* sheet = &self.player.sheet
        cdef int marked = sheet.marked, cell, i
        cdef Odds odds
        self.count(&odds)
        while odds.frontier.cell_count:
            cell = odds.frontier.boxes[0].cell
            mark(sheet, cell, MINE if self.roll() < risk_at(sheet, &odds, cell) else SAFE)
            settle(sheet)
            self.count(&odds)
        for cell in range(end_of(sheet)):
            if sheet.cells[cell].state == UNKNOWN:
                mark(sheet, cell, MINE if self.roll() * sheet.unknown < sheet.mines_left else SAFE)
        for i in range(marked, sheet.marked):
            cell = sheet.journal[i]
            self.player.play.grid.cells[row_of(sheet, cell) * sheet.cols + col_of(sheet, cell)] = (
                M if sheet.cells[cell].state == MINE else E
            )
        rewind(sheet, marked)
        self.results = {}

    cdef tuple copy(self):
        cdef Worksheet* sheet = &self.player.sheet
        return (
            (<char*>&self.player)[:sizeof(Player)],
            self.player.play.grid.cells[:sheet.rows * sheet.cols],
            (<char*>sheet.cells)[:end_of(sheet) * sizeof(CellNotes)],
        )

    cdef restore(self, tuple copy):
        cdef Budget budget = self.player.sheet.budget
        memcpy(&self.player, <char*>copy[0], sizeof(Player))
        memcpy(self.player.play.grid.cells, <char*>copy[1], len(copy[1]))
        memcpy(self.player.sheet.cells, <char*>copy[2], len(copy[2]))
        self.player.sheet.budget = budget

    cdef double try_out(self, int guess, double safety) except? -9:
        before = self.copy()
        cdef double result = self.result_of(guess, safety)
        self.restore(before)
        return result

    cdef double result_of(self, int guess, double safety) except? -9:
        """Plays on from a guess. The result is 1 or 0, less the luck of each guess on the way."""
        cdef Worksheet* sheet = &self.player.sheet
        cdef double at_stake = 0.42 + 0.3 * (1 - min(sheet.unknown / 480.0, 1.0))  # Roughly.
        click(&self.player, guess)
        if self.player.play.status == LOST:
            return safety * at_stake
        return self.play_out() - (1 - safety) * at_stake

    cdef double play_out(self) except? -9:
        cdef Worksheet* sheet = &self.player.sheet
        cdef Choice choice = Choice(UNSTATED, -1)
        cdef uint64_t key
        cdef int marked, guess, i
        cdef Odds odds
        passed = []
        while click_safe_cells(&self.player):
            key, marked = 0, sheet.marked
            for i in range(marked):
                key += mix(sheet.journal[i])
            result = self.results.get(key)
            if result is not None:  # Most candidates soon lead to the same position.
                break
            passed.append(key)
            self.count(&odds)
            mark_certain(sheet, &odds)
            if sheet.marked == marked:
                guess = choose_guess(sheet, &odds, &self.effort, &choice)
                result = choice.win_chance
                if result < 0:
                    self.count(&odds)
                    result = self.result_of(guess, 1 - risk_at(sheet, &odds, guess))
                break
        else:
            result = 1
        self.results.update(dict.fromkeys(passed, result))
        return result
