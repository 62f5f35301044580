"""Lists the readings of a text, and takes the one that real play could reach.

A reading is a split of the text into cells, with an alphabet that gives them their meanings.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from sweepcore.cells import CHUNK, LETTERS, MINES
from sweepcore.errors import BoardError
from sweepcore.formats._legend import SURE, USUAL, Legend
from sweepcore.formats._reachable import fault, knows_mines
from sweepcore.formats._rows import Fill, fill_fields, fill_pairs
from sweepcore.formats._values import Contents, FileCase

_OWN = set(LETTERS + b"H")
_TYPED = set(b"012345678BbEeFfHh?")  # In a position that has H or ?, these have one meaning each.
_USUAL = bytes(USUAL.get(symbol, symbol & ~SURE) for symbol in range(256))
_PADDING = "the spaces or empty fields are only indentation or padding (legend 'B=B E=E')"
_NO_FRAME = "every line and column is cells (name the digits in the legend, as in '1=1 2=2')"
_PAIRS = "every other space only parts two cells"
_MOST_NAMED = 4


class Split(NamedTuple):
    """One way to split a text into cells, which are still symbols and not yet letters."""

    cases: list[FileCase]
    symbols: set[int]  # Each symbol that some cell has.
    mines: int | None = None  # The total of mines, if the text states it.
    frame: str = ""  # Which lines are a size or labels, in words for a message; "" if none are.
    fill: Fill | None = None  # Which gaps are cells, or None if they are all padding.
    as_written: bool = False  # Whether the text is in our own letters, as `save` or LeetCode write.
    checks_total: bool = False  # Whether the size line is one only if `mines` fits the grid.
    is_mine_file: bool = False  # Whether the text starts with WIDTHxHEIGHTxMINES.
    doubt: str = ""  # What else the text may be, to be said if no reading of it fits.


class _Alphabet(NamedTuple):
    name: str = ""  # What the text is when it is read so, in words for a message.
    written: bytes = b""  # The symbols that are in doubt.
    meant: bytes = b""  # The letter for each of them.

    def __str__(self) -> str:
        pairs = (f"{chr(a)}={chr(b)}" for a, b in zip(self.written, self.meant, strict=True))
        legend = " ".join(pair.replace(" =", "space=").replace("=H", "=?") for pair in pairs)
        return f"{self.name} (legend {legend!r})" if self.name else ""


class _Reading(NamedTuple):
    split: Split
    meanings: dict[int, int]  # The letter for each symbol.
    choices: tuple[str, ...]  # What it takes the frame, the gaps and the other symbols for.
    fault: str | None  # Why no game reaches it, if none does.

    @property
    def table(self) -> bytes:
        return bytes.maketrans(bytes(self.meanings), bytes(self.meanings.values()))

    def result(self) -> object:
        """A value that is equal for two readings which give the same boards."""
        cases, table = self.split.cases, self.table
        boards = [(grid.cells.translate(table), grid.cols, click) for grid, click in cases]
        return boards, self.split.mines

    def take(self) -> Contents:
        """Turns the symbols to letters in place, as a second copy of a huge grid is slow."""
        if (table := self.table) != bytes(range(256)):
            for (cells, _, _), _ in self.split.cases:
                for at in range(0, len(cells), CHUNK):
                    cells[at : at + CHUNK] = cells[at : at + CHUNK].translate(table)
        return Contents(self.split.cases, self.split.mines)


def choose(splits: list[Split], legend: Legend, *, is_cut: bool = False) -> Contents:
    """The one reading that is reachable. If there are none or several, BoardError names them."""
    if splits[0].as_written and not legend.positions:
        return Contents(splits[0].cases, splits[0].mines)
    readings = [one for split in splits for one in _readings(split, splits, legend, is_cut)]
    left: list[_Reading] = []
    for one in readings:
        if not one.fault and all(one.result() != other.result() for other in left):
            left.append(one)
    if b" " in legend.given:  # Then every space is a cell, if that fits.
        left = [one for one in left if one.split.fill is not fill_pairs] or left
    if len(left) == 1:
        # If only its labels were open, a typed position may have wrong numbers, or be cut out.
        frame, letters = left[0].split.frame, set(left[0].meanings.values())
        if "is labels" in frame and not splits[0].frame and letters - set(b"F") == set(b"H"):
            raise BoardError(f"{readings[0].fault}; mend it, or if {frame}, delete them")
        return left[0].take()
    if left:
        named = (f"({number}) {_name(one, left)}" for number, one in enumerate(left, 1))
        listed = "; ".join(list(named)[:_MOST_NAMED]) + "; and others" * (len(left) > _MOST_NAMED)
        raise BoardError(f"the text has {len(left)} readings, so choose one: {listed}")
    return _unreachable(splits, readings, legend)


def _unreachable(splits: list[Split], readings: list[_Reading], legend: Legend) -> Contents:
    """When play reaches no reading, the first is still taken if nothing about it is in doubt."""
    first, symbols = splits[0], splits[0].symbols
    unsure = {symbol for symbol in symbols if symbol < SURE}
    is_typed = legend.positions and unsure <= _TYPED and symbols & set(b"Hh?") and not first.doubt
    is_explained = legend.given and unsure <= _OWN
    if (is_typed or is_explained) and all(split.frame == first.frame for split in splits):
        return readings[0].take()
    written = bytes(sorted(unsure - _OWN - {ord(" ")})) or b"E"
    kept = _Alphabet("keep it as it is", written, written.translate(_USUAL))
    doubt = first.doubt or (
        f"and if {splits[-1].frame}, {readings[-1].fault}"
        if splits[-1].frame != first.frame
        else f"mend it, say what it means with a legend such as 'x=? .=B' or '0=E 1=M', or {kept}"
    )
    raise BoardError(f"{readings[0].fault}; {doubt}")


def _name(reading: _Reading, rivals: list[_Reading]) -> str:
    """The choices in which a reading differs from some rival."""
    columns = zip(reading.choices, *(rival.choices for rival in rivals), strict=True)
    differences = (own for own, *others in columns if own and set(others) != {own})
    return ", and ".join(differences) or "each character is a cell"


def gap_meanings(symbols: set[int], legend: Legend) -> bytes:
    """What a space or an empty field may be: hidden or blank, if nothing else spells that."""
    spelt = bytes(symbols - {ord(" ")}).translate(_USUAL) + b"".join(legend.given.values())
    hidden = b"" if b"E" in spelt or b"H" in spelt else b"E"
    return hidden + (b"" if b"B" in spelt or symbols & set(b"EM") else b"B")


def _readings(split: Split, rivals: list[Split], legend: Legend, cut: bool) -> Iterator[_Reading]:
    symbols = split.symbols
    gaps = [_Alphabet()]
    if ord(" ") in symbols:
        names = {ord("E"): "hidden", ord("B"): "blank"}
        gaps = [
            _Alphabet(f"the spaces or empty fields are {names[letter]} cells", b" ", b"%c" % letter)
            for letter in gap_meanings(symbols, legend)
        ]
    if not gaps and split is rivals[0]:
        raise _unclear(split, b" ", "a space may be hidden or blank", "'space=E' or 'space=B'")
    # Ones in a padded table may be numbers among hidden cells, so they are no mask of mines alone.
    may_be_mask = ord("0") in symbols or all(rival.fill is not fill_fields for rival in rivals)
    alphabets = _alphabets(split, legend, may_be_mask)
    if gaps and gaps[0].name:  # A mask spells its empty cells, so a gap in one is no cell.
        alphabets = [one for one in alphabets if b"E" not in one.meant]
    for gap, alphabet in product(gaps, alphabets):
        meanings = {symbol: _USUAL[symbol] for symbol in symbols}
        meanings.update(
            zip(gap.written + alphabet.written, gap.meant + alphabet.meant, strict=True)
        )
        # Where a blank or a hidden cell is only a guess, no blank may touch a hidden cell.
        floods = bool(gap.name) or (b"H" in alphabet.meant and not split.is_mine_file)
        floods = floods or (ord(".") in symbols and symbols <= set(b".Bb"))  # B may be a bomb.
        problem = None if split.as_written else _fault(split, meanings, legend, cut, floods)
        frame = f"{split.frame} (delete them)" if split.frame else _NO_FRAME
        letters = str(alphabet) if len(alphabets) > 1 else ""
        choices = frame, str(gap) or _PADDING, letters, _PAIRS * (split.fill is fill_pairs)
        yield _Reading(split, meanings, choices, problem)


def _fault(
    split: Split, meanings: dict[int, int], legend: Legend, is_cut: bool, floods: bool
) -> str | None:
    letters = bytes(meanings.values())
    is_board = knows_mines(letters) if legend.positions else b"H" not in letters
    for number, (grid, _) in enumerate(split.cases, 1):
        if problem := fault(grid, meanings, is_board=is_board, is_cut=is_cut, floods=floods):
            return f"case {number}: {problem}" if len(split.cases) > 1 else problem
    if split.checks_total and is_board:
        cells = split.cases[0].grid.cells
        mines = sum(cells.count(symbol) for symbol in meanings if meanings[symbol] in MINES)
        if mines != split.mines:
            return f"it gives {split.mines} mines where the grid has {mines}"
    return None


def _alphabets(split: Split, legend: Legend, may_be_mask: bool) -> list[_Alphabet]:
    """The known alphabets that these symbols may be in. The usual one comes first."""
    symbols = split.symbols
    letters = set(bytes(symbols - {ord(" ")}).translate(_USUAL))
    has_hidden = bool(symbols & set(b"Hh?#"))
    is_lower = ord("h") in symbols or symbols >= set(b"mM")
    if legend.positions and split.is_mine_file and is_lower and symbols <= set(b"hmM012345678"):
        return [_Alphabet("Minesweeper Coach's letters", b"mM", b"HF")]
    for name, written in ("a dot", b"."), ("a mine", b"*mM"), ("a wrong flag", b"wW"):
        for symbol in sorted(symbols.intersection(written)) if has_hidden else ():
            legends = "'{0}={1}' or '{0}=?'".format(chr(symbol), "B" if written == b"." else "F")
            problem = f"{name} is ambiguous in a position that has H or ? or #"
            raise _unclear(split, bytes([symbol]), problem, legends)
    if split.as_written:
        return [_Alphabet()]

    zero, one = b"0" * (ord("0") in symbols), b"1" * (ord("1") in symbols)
    cross = bytes(sorted(symbols & set(b"xX")))
    # Who writes our own letters, or has another sign for a mine, means a detonated mine by X.
    if not cross or symbols & set(b"EeBbH") or letters & set(b"MW"):
        found = [_Alphabet("a game with its numbers shown", zero + one, b"B" * len(zero) + one)]
        is_binary = symbols - {ord("E") | SURE, ord("M") | SURE} <= set(b"01")
        if zero + one and is_binary and may_be_mask:
            found.append(_Alphabet("a mask", zero + one, b"E" * len(zero) + b"M" * len(one)))
        elif zero and letters <= set(b"BM") and ord("B") | SURE not in symbols:
            found.append(_Alphabet("zeros and mines", zero, b"E"))
        return found
    return _cross_alphabets(symbols, letters, cross, legend)


def _cross_alphabets(
    symbols: set[int], letters: set[int], cross: bytes, legend: Legend
) -> list[_Alphabet]:
    """The alphabets in which `cross`, which is x or X or both, has each of its meanings."""
    zero, dot = b"0" * (ord("0") in symbols), b"." * (ord(".") in symbols)

    def crosses(name: str, letter: bytes, other: bytes = b"", meant: bytes = b"") -> _Alphabet:
        return _Alphabet(name, cross + other, letter * len(cross) + meant * len(other))

    found = [crosses("a lost game", b"X")]
    if ord("H") in letters:
        return found + [crosses("a position with marked mines", b"F")] * (ord("F") not in letters)
    found.append(crosses("a layout of mines", b"M"))
    if zero and letters <= set(b"BX"):
        found.append(crosses("a layout of zeros and mines", b"M", zero, b"E"))
    if legend.positions and letters & set(b"12345678") and not (zero and dot):
        found.append(crosses("a position with crosses for hidden cells", b"H", dot, b"B"))
    return found


def _unclear(split: Split, symbol: bytes, problem: str, legends: str) -> BoardError:
    grid = next(grid for grid, _ in split.cases if symbol in grid.cells)
    row, col = divmod(grid.cells.index(symbol), grid.cols)
    return BoardError(f"row {row}, col {col}: {problem}; choose with the legend {legends}")
