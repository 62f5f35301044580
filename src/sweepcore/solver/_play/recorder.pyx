"""Records what tools/fit_weights.py learns from. Nothing else uses it.

At a guess, a few candidates are each played out on the same layouts, so that the luck of a layout
cancels between them. The record also has every position that each could lead to.

A broad record tries good and bad candidates once, on the game's own layout, and adds some safe
clicks that could follow them. A close one tries only the leaders, on many layouts drawn afresh.
"""

cimport cython
from libc.math cimport log
from libc.stdint cimport uint64_t
from libc.string cimport memset

from sweepcore.solver._choose.branches cimport (
    Branches, branches_of, is_useless, next_number, take_back,
)
from sweepcore.solver._choose.choice cimport Choice, LOOKAHEAD, UNSTATED
from sweepcore.solver._choose.credits cimport Credits, credit_of, find_credits
from sweepcore.solver._choose.guess cimport choose_guess
from sweepcore.solver._choose.outlook cimport (
    IN_TOSS, NEIGHBOURS, OFF_FRONTIER, Outlook, SAFETY, TERMS, WALL_OF_TOSS, describe, set_weights,
)
from sweepcore.solver._choose.shortlist cimport Candidate, Shortlist, make_shortlist, sort_by_score
from sweepcore.solver._choose.tosses cimport Tosses, count_tosses, list_tosses, tosses_at
from sweepcore.solver._choose.traits cimport (
    GUESS_TRAITS, LINKED_TOSSES, RULED_OUT, SETTLED, TRAITS, Traits, find_guess_traits, find_traits,
)
from sweepcore.solver._count.counts cimport Count
from sweepcore.solver._count.odds cimport Odds, mark_certain
from sweepcore.solver._count.sheet cimport Worksheet, settle
from sweepcore.solver._play.player cimport click
from sweepcore.solver._play.playouts cimport Playouts


cdef enum:
    CANDIDATES = 12      # How long the shortlist is.
    FAVOURITES = 3       # How many candidates are tried from the head of the shortlist.
    OUTSIDERS = 2        # How many more are drawn from the rest of it.
    WALKS = 2            # How many candidates are followed by safe clicks.
    WALK_LENGTH = 3      # The most safe clicks that follow one candidate.
    LEADERS = 4          # The most candidates of a close record.
    OPENING = 20         # With fewer cells marked, positions repeat, so fewer are recorded.


cdef double CLOSE = 0.025  # How far a leader's outlook may be below the best.
cdef double RARE = 0.002  # A cell's highest numbers are left out if together they are this rare.


cdef struct RecordRow:  # A choice is a row for its position, and then a row for each of its clicks.
    float is_click   # 0 for the position before the clicks, which is its own one outcome.
    float outcomes   # How many positions it has in the record.
    float safety     # The chance that the cell is empty.
    float result     # For a guess, an unbiased estimate of its chance to win.
    float draws      # For a guess, how many layouts that estimate is from.
    float done       # The share of the board that is known.
    float score      # For a guess, what the outlook makes of it.
    float terms[<int>TERMS]
    float traits[2 * <int>GUESS_TRAITS]


@cython.final
cdef class Recorder(Playouts):
    cdef Tosses tosses    # Those that the outlook sees at this choice.
    cdef Credits credits  # What the forecast sees of them.
    cdef bytearray rows, positions

    def record(self, seeds, int draws, /):
        """Two tables of floats: the RecordRows, and their outcomes, each a chance and traits.

        `draws` is how many layouts a close record draws for each choice, or 0 for a broad record.
        """
        self.rows, self.positions = bytearray(), bytearray()
        for seed in seeds:
            self.record_game(seed, draws)
        return self.rows, self.positions

    cdef record_game(self, uint64_t seed, int draws):
        cdef Worksheet* sheet = &self.player.sheet
        cdef Choice choice
        cdef Odds odds
        cdef int guess
        self.start(seed)
        while self.play_safely(&odds):
            choice = Choice(UNSTATED, -1)
            guess = choose_guess(sheet, &odds, &self.effort, &choice)
            if choice.win_chance >= 0:
                break
            if choice.ground == LOOKAHEAD and draws:
                if self.roll() < (0.07 if sheet.marked < OPENING else 1.15 - sheet.unknown / 500.0):
                    self.record_close(draws)
            elif choice.ground == LOOKAHEAD and (sheet.marked >= OPENING or self.roll() < 1 / 3.0):
                self.record_broad(guess)
            click(&self.player, guess)

    cdef Count open_choice(self, Shortlist* shortlist) except *:
        """Records the position, lists what "strong" would choose from, and returns the layouts."""
        cdef Worksheet* sheet = &self.player.sheet
        cdef Traits traits
        cdef Odds odds
        self.count(&odds)
        find_traits(sheet, &odds, sheet.marked, &traits)
        self.add_start(&traits)
        make_shortlist(sheet, &odds, CANDIDATES, shortlist)
        list_tosses(sheet, &odds, &self.tosses)
        find_credits(sheet, &odds, shortlist, &self.credits)
        count_tosses(sheet, odds.layouts, &self.tosses)
        return odds.layouts

    cdef record_broad(self, int guess):
        cdef Shortlist shortlist
        cdef Count layouts = self.open_choice(&shortlist)
        cdef Candidate* best = shortlist.best
        cdef double share = OUTSIDERS / <double>max(shortlist.count - FAVOURITES, 1)
        cdef RecordRow row
        cdef int i
        for i in range(shortlist.count):
            if i < FAVOURITES or best[i].cell == guess or self.roll() < share:
                if self.add_guess(best[i], layouts, &row):
                    row.result, row.draws = self.try_out(best[i].cell, best[i].safety), 1
                    self.add_row(&row)
        for _ in range(WALKS):
            i = <int>(self.roll() * self.roll() * shortlist.count)
            self.walk(best[i].cell, best[i].safety, layouts, self.player.sheet.marked, 0)

    cdef record_close(self, int draws):
        cdef Shortlist shortlist
        cdef Count layouts = self.open_choice(&shortlist)
        cdef Candidate* best = shortlist.best
        cdef Py_ssize_t size = len(self.positions)
        cdef RecordRow rows[LEADERS]
        cdef int count = 1, i
        for i in range(shortlist.count):
            best[i].score = standing(rows) if self.add_guess(best[i], layouts, rows) else -9
        del self.positions[size:]
        sort_by_score(&self.player.sheet, best, shortlist.count)
        while count < min(shortlist.count, LEADERS):
            if best[count].score <= max(best[0].score - CLOSE, -9.0):
                break
            count += 1
        if count == 1:
            return
        for i in range(count):
            self.add_guess(best[i], layouts, &rows[i])
        own = self.copy(), self.results
        for _ in range(draws):
            self.draw_layout()
            for i in range(count):
                rows[i].result += self.try_out(best[i].cell, best[i].safety) / draws
                rows[i].draws += 1
        self.restore(own[0])
        self.results = own[1]
        for i in range(count):
            self.add_row(&rows[i])

    cdef bint add_guess(self, Candidate guess, Count layouts, RecordRow* row) except -1:
        """Records the positions after a guess, and fills in its row. False if it is useless."""
        cdef Worksheet* sheet = &self.player.sheet
        row[0] = blank_row(True, guess.safety)
        if not self.add_outcomes(guess.cell, layouts, sheet.marked, row):
            return False
        find_guess_traits(sheet, credit_of(&self.credits, guess.cell), guess, row.traits)
        row.terms[<int>SAFETY] = log(guess.safety)
        cdef (double, double) tosses = tosses_at(&self.tosses, guess.cell)
        row.terms[<int>IN_TOSS] = tosses[0] / guess.safety
        row.terms[<int>WALL_OF_TOSS] = tosses[1] / guess.safety
        row.terms[<int>OFF_FRONTIER] = guess.outside
        row.terms[<int>NEIGHBOURS] = sheet.cells[guess.cell].unknown
        row.done = 1 - sheet.unknown / <double>(sheet.rows * sheet.cols)
        cdef double weights[<int>TERMS]
        cdef int i
        set_weights(sheet, weights)
        for i in range(<int>TERMS):
            row.score += weights[i] * row.terms[i]
        return True

    cdef walk(self, int cell, double safety, Count layouts, int marked, int length):
        """Draws the cell's number. If a safe cell then has news, records it and walks on."""
        cdef Worksheet* sheet = &self.player.sheet
        cdef Branches step = branches_of(sheet, cell, safety, layouts)
        cdef double drawn = self.roll()
        cdef RecordRow row = blank_row(True, 1)
        cdef Traits traits
        cdef Odds odds
        while step.tried <= drawn:
            if not next_number(sheet, &step, &odds, RARE):
                return
        mark_certain(sheet, &odds)
        find_traits(sheet, &odds, marked, &traits)
        settle(sheet)
        if traits.safe_cell:
            self.add_start(&traits)
            if self.add_outcomes(traits.safe_cell, odds.layouts, marked, &row):
                self.add_row(&row)
            if length + 1 < WALK_LENGTH:
                self.walk(traits.safe_cell, 1, odds.layouts, marked, length + 1)
        take_back(sheet, &step.peek)

    cdef bint add_outcomes(self, int cell, Count layouts, int marked, RecordRow* row) except -1:
        """Records the positions after a click, and their mean terms. False if it is useless."""
        cdef Worksheet* sheet = &self.player.sheet
        cdef Branches step = branches_of(sheet, cell, row.safety, layouts)
        cdef Py_ssize_t size = len(self.positions)
        cdef Outlook outlook
        cdef Traits traits
        cdef Odds odds
        cdef int i
        while next_number(sheet, &step, &odds, RARE):
            mark_certain(sheet, &odds)
            find_traits(sheet, &odds, marked, &traits)
            self.add_position(step.chance, &traits)
            if row.safety < 1:
                describe(sheet, &odds, marked, &outlook)
                for i in range(<int>SAFETY):
                    row.terms[i] += step.chance * outlook.terms[i]
        if is_useless(&step):
            del self.positions[size:]
            return False
        row.outcomes = step.shown
        for i in range(<int>SAFETY):
            row.terms[i] /= step.tried
        return True

    cdef add_start(self, const Traits* traits):
        cdef RecordRow row = blank_row(False, 1)
        self.add_row(&row)
        self.add_position(1, traits)

    cdef add_row(self, const RecordRow* row):
        self.rows += (<char*>row)[:sizeof(RecordRow)]

    cdef add_position(self, float chance, const Traits* traits):
        self.positions += (<char*>&chance)[:sizeof(float)]
        self.positions += (<char*>traits.of)[:TRAITS * sizeof(float)]


cdef double standing(const RecordRow* row) noexcept:
    """The outlook's score, with a rough credit for the tosses that it does not see."""
    return row.score + 0.35 * (
        row.traits[<int>SETTLED] + row.traits[<int>RULED_OUT] + row.traits[<int>LINKED_TOSSES]
        - row.terms[<int>IN_TOSS] - row.terms[<int>WALL_OF_TOSS]
    )


cdef RecordRow blank_row(bint is_click, double safety) noexcept:
    cdef RecordRow row
    memset(&row, 0, sizeof(RecordRow))
    row.is_click, row.outcomes, row.safety = is_click, 1, safety
    return row
