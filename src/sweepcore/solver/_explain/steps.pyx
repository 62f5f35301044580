"""Finds the certain cells one from another, always by the simplest kind of step that is left.

Each cell gets a time, and its proof may lean on the cells with an earlier one. Steps of one number
go in rounds that share a time, which keeps their chains short. Any harder step proves one cell,
and then the simple steps go on. The work stops as soon as the wanted cell is reached.

Cells are `row * cols + col` on the Python side.
"""

cimport cython
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport int8_t

from sweepcore._compiled.api cimport Block, DETONATED
from sweepcore.solver._count.budget cimport DONE, WORK_LIMIT, out_of_memory, spend
from sweepcore.solver._count.odds cimport Odds, risk_at
from sweepcore.solver._count.sheet cimport (
    CellNotes, MINE, OPEN, SAFE, UNKNOWN, Worksheet, cell_at, end_of, mark, sheet_free, sheet_init,
    sheet_load,
)
from sweepcore.solver._explain.cells cimport from_index, to_index
from sweepcore.solver._explain.rules cimport (
    MINE_TOTAL, ONE_NUMBER, Pair, TWO_NUMBERS, count_without_total, find_pair, find_partner,
    is_live,
)

from sweepcore.solver._explain.facts import too_hard


cdef struct Finding:  # How a hidden cell became known.
    int time    # When it became known, or 0 if it has not.
    int level   # The Level of the step that proved it.
    int first   # After a TWO_NUMBERS step, the cell of one of its numbers.
    int second  # After a TWO_NUMBERS step, the cell of its other number.


cdef inline bint touches_a_number(const Worksheet* sheet, int cell) noexcept nogil:
    cdef int i
    for i in range(8):
        if sheet.cells[cell + sheet.around[i]].state == OPEN:
            return True
    return False


@cython.final
cdef class Steps:
    cdef Worksheet sheet
    cdef Finding* findings  # One for each cell, indexed as the worksheet's cells are.
    cdef bytes codes        # The view.
    cdef int clock          # The time of the latest step.
    cdef int swept          # Every number before this cell has been tried in pairs.
    cdef int paired         # How many journal entries have had their numbers tried in pairs.
    cdef int handed         # How many journal entries `next_safe` has been through.
    cdef int safe_from      # Every certainly safe cell before this one is known.
    cdef int mines_from     # Every certain mine before this cell is known.

    def __cinit__(self, bytes codes not None, int rows, int cols, /):
        """The codes are those of a view that some layout fits."""
        cdef Worksheet* sheet = &self.sheet
        self.codes = codes
        sheet_init(sheet, rows, cols)
        sheet_load(sheet, <const int8_t*><const char*>codes, 0)
        sheet.budget.limit = WORK_LIMIT
        self.findings = <Finding*>PyMem_RawCalloc(cell_at(sheet, rows + 1, 0), sizeof(Finding))
        if not self.findings:
            out_of_memory()
        cdef int cell
        self.clock = 1
        for cell in range(end_of(sheet)):
            if is_live(sheet, cell):
                self.use_number(cell)

    def __dealloc__(self):
        PyMem_RawFree(self.findings)
        sheet_free(&self.sheet)

    def reach(self, int index, /):
        """Takes steps of one or two numbers until the cell is known. False if they run out."""
        cdef int cell = from_index(&self.sheet, index)
        while not self.findings[cell].time:
            if not self.step():
                return False
        return True

    def next_safe(self):
        """The safe cells of the next time that has any. Empty if the simple steps run out."""
        cdef Worksheet* sheet = &self.sheet
        cdef int cell, time = 0
        found = []
        while self.handed < sheet.marked or (not found and self.step()):
            cell = sheet.journal[self.handed]
            if found and self.findings[cell].time > time:
                break
            self.handed += 1
            if sheet.cells[cell].state == SAFE:
                time = self.findings[cell].time
                found.append(to_index(sheet, cell))
        return found

    def add(self, int index, bint is_mine, int level, /):
        """Records a harder step, which proves this unknown cell."""
        self.clock += 1
        self.learn(from_index(&self.sheet, index), MINE if is_mine else SAFE, level)

    def add_by_total(self, safe, mines, /):
        """Records a step that uses the total. The sets hold all the cells that are certain.

        It proves the first safe cell that is still unknown, or else the first such mine. The cells
        that touch no number are all alike and open no simpler step, so one step proves them all.
        """
        cdef Worksheet* sheet = &self.sheet
        cdef int cell = self.first_unknown(safe, &self.safe_from), state = SAFE
        if not cell:
            cell, state = self.first_unknown(mines, &self.mines_from), MINE
        assert cell, "a certain cell is still unknown"
        self.clock += 1
        if touches_a_number(sheet, cell):
            self.learn(cell, state, MINE_TOTAL)
            return
        for cell in range(end_of(sheet)):
            if sheet.cells[cell].state == UNKNOWN and not touches_a_number(sheet, cell):
                self.learn(cell, state, MINE_TOTAL)

    def evidence(self, int time, /):
        """The numbers that still had an unknown neighbour at a time, and the cells known by then.

        It leaves out the cells that touch no number: they follow from the rest and the total.
        """
        cdef Worksheet* sheet = &self.sheet
        cdef int cell, near, i
        clues, given = [], []
        for cell in range(end_of(sheet)):
            if 0 < self.findings[cell].time < time and touches_a_number(sheet, cell):
                given.append(to_index(sheet, cell))
            elif sheet.cells[cell].state == OPEN:
                for i in range(8):
                    near = cell + sheet.around[i]
                    if sheet.cells[near].state == UNKNOWN or self.findings[near].time >= time:
                        clues.append(to_index(sheet, cell))
                        break
        return clues, given

    def forced_by_numbers(self):
        """The unknown cells that all the numbers force, without the total."""
        cdef Worksheet* sheet = &self.sheet
        cdef Odds odds
        if count_without_total(sheet, Block(0, sheet.rows, 0, sheet.cols), &odds) != DONE:
            raise too_hard()
        return [
            to_index(sheet, odds.frontier.boxes[i].cell)
            for i in range(odds.frontier.cell_count)
            if risk_at(sheet, &odds, odds.frontier.boxes[i].cell) in (0, 1)
        ]

    def time(self, int index, /):
        """When a hidden cell became known, or 0 if it has not."""
        return self.findings[from_index(&self.sheet, index)].time

    def now(self):
        """A time later than that of every known cell."""
        return self.clock + 1

    def level(self, int index, /):
        return self.findings[from_index(&self.sheet, index)].level

    def pair(self, int index, /):
        """The two clues of a TWO_NUMBERS step."""
        cdef Finding finding = self.findings[from_index(&self.sheet, index)]
        return [to_index(&self.sheet, finding.first), to_index(&self.sheet, finding.second)]

    def one_number(self, int index, /):
        """The clue and the given cells of a ONE_NUMBER step: the clue that needs the fewest."""
        cdef Worksheet* sheet = &self.sheet
        cdef int cell = from_index(sheet, index), number, i
        best = None
        for i in range(8):
            number = cell + sheet.around[i]
            if sheet.cells[number].state == OPEN:
                given = self.leans_on(number, cell)
                if given is not None and (best is None or len(given) < len(best[1])):
                    best = to_index(sheet, number), given
        return best

    cdef int first_unknown(self, indexes, int* cell) except -1:
        """Moves `cell` on to the next of these cells that is unknown. Returns it, or 0."""
        cdef Worksheet* sheet = &self.sheet
        while cell[0] < end_of(sheet):
            if sheet.cells[cell[0]].state == UNKNOWN and to_index(sheet, cell[0]) in indexes:
                return cell[0]
            cell[0] += 1
        return 0

    cdef list leans_on(self, int number, int cell):
        """The earlier cells with which the number forces the cell, or None if it does not."""
        cdef Worksheet* sheet = &self.sheet
        cdef const int8_t* codes = <const int8_t*><const char*>self.codes
        cdef int state = sheet.cells[cell].state, mines = 0, near, i
        cdef bint is_given
        given = []
        for i in range(8):
            near = number + sheet.around[i]
            if sheet.cells[near].state > MINE:
                continue
            if codes[to_index(sheet, near)] == DETONATED:
                mines += 1
                continue
            is_given = (
                0 < self.findings[near].time < self.findings[cell].time
                and sheet.cells[near].state != state
            )
            if is_given:
                given.append(to_index(sheet, near))
            # Count the number's mines: the given cells if the cell is safe, and else the rest.
            mines += is_given == (state == SAFE)
        return given if mines == codes[to_index(sheet, number)] else None

    cdef int step(self) except -1:
        """Takes one round of single numbers, or else one pair. False if neither is left."""
        cdef Worksheet* sheet = &self.sheet
        cdef int before = sheet.marked, cell, i
        cdef Pair pair
        if not spend(&sheet.budget, 8 * (before - sheet.settled) + 8, 0):
            raise too_hard()
        self.clock += 1
        while sheet.settled < before:
            cell = sheet.journal[sheet.settled]
            sheet.settled += 1
            for i in range(8):
                if is_live(sheet, cell + sheet.around[i]):
                    self.use_number(cell + sheet.around[i])
        if sheet.marked > before:
            return True
        if not self.next_pair(&pair):
            return False
        self.learn(pair.cell, pair.state, TWO_NUMBERS)
        self.findings[pair.cell].first, self.findings[pair.cell].second = pair.first, pair.second
        return True

    cdef void use_number(self, int number) noexcept:
        """Marks what the number forces, if it needs no cell of this same round to do so."""
        cdef Worksheet* sheet = &self.sheet
        cdef CellNotes here = sheet.cells[number]
        cdef int state = MINE if here.need else SAFE, near, i
        if here.need and here.need != here.unknown:
            return
        for i in range(8):
            near = number + sheet.around[i]
            if self.findings[near].time == self.clock and sheet.cells[near].state != state:
                return  # The next round looks at this number again, because of that cell.
        for i in range(8):
            if sheet.cells[number + sheet.around[i]].state == UNKNOWN:
                self.learn(number + sheet.around[i], state, ONE_NUMBER)

    cdef bint next_pair(self, Pair* pair) noexcept:
        cdef Worksheet* sheet = &self.sheet
        if not self.swept:
            self.paired = sheet.marked  # The sweep below covers all that is known so far.
        while self.swept < end_of(sheet):
            if is_live(sheet, self.swept) and find_partner(sheet, self.swept, pair):
                return True
            self.swept += 1
        return find_pair(sheet, &self.paired, pair)

    cdef void learn(self, int cell, int state, int level) noexcept:
        mark(&self.sheet, cell, state)
        self.findings[cell].time, self.findings[cell].level = self.clock, level
