"""Reads a counter that is text: a caption such as "3/10", or a number after a mine or a flag."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Final

import cv2
import numpy as np

from sweepcore.vision import _network
from sweepcore.vision._looks import SURE
from sweepcore.vision._network import FLAGGED, MINE, Tensor
from sweepcore.vision._signs import Blot, as_cell, blots_in, gap, split, text_of

_MOST_SIGNS: Final = 600  # On a page of text, only those nearest to the board are read.
_FRACTION: Final = re.compile(r"(\d+) ?/ ?(\d+)(?= [^\d]|$)")  # As in "3/10" or "3 / 10".
_SPACE: Final = 0.55  # The least gap between words, as a share of their height.


def captions(
    pixels: Tensor, board: Blot, cell: float, flags: int, usual: int | None
) -> Iterator[int]:
    """The totals that the text round the board allows. `usual` is that of the board's level."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    zoom = 2 if grey.size < 1_500_000 else 1  # Small letters come apart better when enlarged.
    grey = cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    pixels = cv2.resize(pixels, None, fx=zoom, fy=zoom)
    board, cell = Blot(*(at * zoom for at in board)), cell * zoom
    brush = np.ones((12 * zoom + 1,) * 2, np.uint8)
    for operation in cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT:  # Light text, and dark.
        ink = cv2.morphologyEx(grey, operation, brush)
        ink[max(board.top, 0) : board.bottom, max(board.left, 0) : board.right] = 0
        mask = ((ink > cv2.dilate(ink, brush) // 2) & (ink > 40)).astype(np.uint8)
        blots = sorted(blots_in(mask), key=lambda blot: gap(blot, board))[:_MOST_SIGNS]
        for line in _lines(blots, 7 * zoom, max(2 * cell, 40)):
            if len(line) > 2:
                for done, whole in _FRACTION.findall(_spelt(ink, line)):
                    if int(done) in (flags, int(whole) - flags):
                        yield int(whole)
            words = _words(line)
            for at, word in enumerate(words):
                if (count := _number(ink, words[at:])) is not None:
                    doubt = 0.5 if count + flags == usual else 1 - SURE
                    if _icon(pixels, word) > 1 - doubt:
                        yield from _with_flags(count, flags)


def _number(ink: Tensor, words: list[list[Blot]]) -> int | None:
    """The first of the words, if it is a whole number."""
    word, *rest = words
    height = word[-1].height
    # The wide gap after a 1 must not pass for the end of the number.
    goes_on = rest and rest[0][0].height < 1.2 * height and gap(word[-1], rest[0][0]) < height
    text = "" if goes_on or len(word) > 3 else _spelt(ink, word)
    return int(text) if text.isdigit() and (text == "0" or text[0] != "0") else None


def _with_flags(count: int, flags: int) -> set[int]:
    """An icon's number may count the mines left, the flags or all mines. Round totals are usual."""
    if count == flags:
        return set()
    if count < flags or (is_round(count + flags) and not is_round(count)):
        return {count + flags} if is_round(count + flags) else set()
    return {count, count + flags}


def is_round(total: int) -> bool:
    return total % 5 == 0 or total == 99


def _lines(blots: list[Blot], lowest: int, highest: float) -> Iterator[list[Blot]]:
    """Runs of blots side by side. Small ones, such as a clock's colon, stay in their run."""
    left_over = sorted(blots)
    for first in list(left_over):
        height = first.height
        if not lowest <= height <= highest or first not in left_over:
            continue
        word = [first]
        for blot in left_over[left_over.index(first) + 1 :]:
            if blot.left - word[-1].right > height:
                break
            if blot.top > first.top - height / 3 and blot.bottom < first.bottom + height / 3:
                word.append(blot)
        left_over = [blot for blot in left_over if blot not in word]
        if len(word) < 60:
            yield word


def _words(line: list[Blot]) -> list[list[Blot]]:
    space = _SPACE * np.percentile([blot.height for blot in line], 75)
    words = [[line[0]]]
    for before, blot in pairwise(line):
        if blot.left - before.right > space:
            words.append([])
        words[-1].append(blot)
    return words


def _spelt(ink: Tensor, line: list[Blot]) -> str:
    """The line as digits, slashes and spaces, with "?" for any other sign."""
    words = [[sign for blot in word for sign in split(ink, blot, 0.72)] for word in _words(line)]
    letters = iter(text_of([sign.of(ink) for word in words for sign in word]))
    height = np.percentile([blot.height for blot in line], 75)
    return " ".join(
        "".join(
            letter if sign.height > 0.7 * height else "?"
            for sign, letter in zip(word, letters, strict=False)
        )
        for word in words
    )


def _icon(pixels: Tensor, word: list[Blot]) -> float:
    """The chance that a mine or a flag stands just before the word."""
    left, top, _, bottom = word[0]
    height = bottom - top
    before = Blot(max(left - 5 * height, 0), max(top - height, 0), left - 1, bottom + height)
    near = before.of(pixels)
    if before.right - before.left < height:
        return 0
    ground = np.median(near[:, -2:], axis=(0, 1))
    contrast = np.abs(near - ground).max(axis=2)
    blots = blots_in((contrast > contrast.max() / 3).astype(np.uint8))
    icon = max(
        (blot for blot in blots if blot.height > height / 4), key=lambda b: b.right, default=None
    )
    if icon is None or icon.height < 0.8 * height or near.shape[1] - icon.right > 2 * height:
        return 0
    chances = _network.chances(as_cell(icon.of(near), ground, 0.65))
    return float(chances[[FLAGGED, MINE]].sum())
