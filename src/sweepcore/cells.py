"""The letters of a board and the codes of a view."""

from typing import Final

__all__ = ["DETONATED", "FLAG", "HIDDEN"]

HIDDEN: Final = -1
DETONATED: Final = -2
FLAG: Final = -3

MAX_WEIGHT: Final = 9
LOWEST_CODE: Final = FLAG - (MAX_WEIGHT - 1)

E, M, B, X, F, W = b"EMBXFW"
NUMBERS: Final = b"B12345678"  # indexed by the count of mines around a cell
MINES: Final = b"MXF"
LETTERS: Final = b"EMBXFW12345678"

_CODES = {E: HIDDEN, M: HIDDEN, X: DETONATED, F: FLAG, W: FLAG}
_CODES.update({letter: count for count, letter in enumerate(NUMBERS)})

# Tables for bytes.translate: to view codes as signed bytes, and to the board before any move.
TO_VIEW: Final = bytes(_CODES.get(letter, HIDDEN) % 256 for letter in range(256))
TO_LAYOUT: Final = bytes(M if letter in MINES else E for letter in range(256))

TOGGLED: Final = {E: W, W: E, M: F, F: M}  # a flag put on or taken off
