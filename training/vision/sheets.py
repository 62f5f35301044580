"""Draws small sheets of cells in random skins, spoils them as screenshots are, and cuts them up."""

import random

import cv2
import glyphs
import numpy as np
from glyphs import between, chance, choice

from sweepcore.vision._network import FLAGGED, MINE, OTHER, PLAIN, QUESTION, SIDE, SLASH

CELL = 48
ACROSS = 4
_SHARES = {0: 3, 1: 9, 2: 7, 3: 7, 4: 6, 5: 6, 6: 6, 7: 5, 8: 6, 9: 3}
_SHARES |= {SLASH: 1.5, PLAIN: 12, FLAGGED: 15, MINE: 7.5, QUESTION: 2.5, OTHER: 8}
_LUMA = np.array([0.3, 0.59, 0.11])


def _colour():
    style = chance()
    if style < 0.35:
        return np.clip(between(0, 255) + np.random.uniform(-10, 10, 3), 0, 255)
    if style < 0.55:
        return np.array([choice([0, 0, 128, 255]) for _ in range(3)], float)
    return np.random.uniform(0, 255, 3)


def _paper():
    return _colour() if chance() < 0.5 else between(40, 235) + np.random.uniform(-20, 20, 3)


def _ink(paper, likely=None):
    """A colour that shows on `paper`. Most of them show well."""
    least = choice([25, 50, 70])
    while True:
        ink = _colour() if likely is None else np.clip(likely + np.random.normal(0, 15, 3), 0, 255)
        if abs((ink - paper) @ _LUMA) + np.abs(ink - paper).max() / 5 > least + 10:
            return ink
        likely = None


def _tile(ground):
    """An empty cell, and the colour of its middle."""
    paper = _paper() if chance() < 0.7 else ground
    tile = np.empty((CELL, CELL, 3), np.float32)
    tile[:] = paper
    if chance() < 0.25:
        x, y = np.meshgrid(*[np.linspace(-1, 1, CELL)] * 2)
        slope = x * between(-1, 1) + y * between(-1, 1) + (x * x + y * y) * between(-1, 1)
        tile += slope[..., None] * between(0, 25)
    style, last = chance(), CELL - 1
    if style < 0.3:
        light, dark = paper + between(20, 90), paper - between(20, 90)
        for inset in range(random.randint(2, 8)):
            far = last - inset
            tile[inset, inset:far] = tile[inset:far, inset] = light
            tile[far, inset : far + 1] = tile[inset : far + 1, far] = dark
    elif style < 0.55:
        width, line = random.randint(1, 4), choice([paper - between(20, 90), _colour()])
        part = slice(10, -10) if chance() < 0.15 else slice(None)
        tile[:width, part] = tile[part, :width] = line
        if chance() < 0.4:
            tile[-width:, part] = tile[part, -width:] = line
    elif style < 0.85:
        gap, radius = random.randint(1, 5), choice([0, 2, 4, 8, 12, 17])
        mask = np.zeros((CELL, CELL), np.uint8)
        inner = gap + radius
        cv2.rectangle(mask, (inner, inner), (last - inner, last - inner), 255, -1)
        cv2.rectangle(mask, (inner, inner), (last - inner, last - inner), 255, 2 * radius + 1)
        tile[mask == 0] = ground
    return np.clip(tile, 0, 255), paper


def _paint(tile, masks, colours, height):
    """Paints the masks, together `height` of the cell high, near its middle."""
    left, top, wide, high = cv2.boundingRect(np.uint8(np.maximum.reduce(masks) > 20))
    ratio = wide / high * between(0.82, 1.22)
    rows = max(4, round(min(height, 0.92 / ratio) * CELL))
    cols = max(2, round(rows * ratio))
    x, y = (
        int(np.clip(round((CELL - size) / 2 + random.gauss(0, play)), 0, CELL - size))
        for size, play in ((cols, choice([1.3, 1.3, 2.5])), (rows, choice([1.3, 1.3, 4])))
    )
    coarse = random.randint(9, 14) if chance() < 0.12 else 0
    part, has_rim = tile[y : y + rows, x : x + cols], chance() < 0.1
    for mask, colour in zip(masks, colours, strict=False):
        mask = mask[top : top + high, left : left + wide]
        if coarse:
            size = max(2, round(coarse * ratio)), coarse
            pixels = cv2.resize(mask, size, interpolation=cv2.INTER_AREA)
            mask = np.uint8(pixels > min(100, pixels.max() / 2)) * 255
        cover = cv2.resize(mask, (cols, rows), interpolation=cv2.INTER_AREA) / np.float32(255)
        if has_rim:
            rim = cv2.dilate(cover, np.ones((3, 3), np.uint8))
            part += (colour * 0.3 - part) * rim[..., None]
        part += (colour - part) * cover[..., None]


def _draw(kind, tile, paper, fonts):
    ink, height = _ink(paper), between(0.3, 0.85)
    colours = [ink, ink if chance() < 0.5 else _ink(paper)]
    if kind < SLASH:
        style = chance()
        if style < 0.25:
            masks, height = glyphs.square_digit(str(kind)), between(0.45, 0.8)
        elif style < 0.38:
            masks, height = glyphs.lit_digit(str(kind)), between(0.55, 0.8)
        else:
            masks = glyphs.typed(fonts, str(kind))
    elif kind in (SLASH, QUESTION):
        masks = glyphs.typed(fonts, "/" if kind == SLASH else "?")
    elif kind == FLAGGED:
        masks, height = glyphs.flag(), between(0.3, 0.88)
        if chance() < 0.55:
            pole = _ink(paper, np.full(3, choice([0, 0, 0, 128, 240])))
            colours = [pole, _ink(paper, np.array([235, 20, 20]))]
    elif kind == MINE:
        masks, height = glyphs.mine(), between(0.3, 0.92)
        colours[1] = choice([paper, _colour(), np.full(3, 255)])
        if chance() < 0.2:  # A crater.
            colours[0], colours[1] = paper * between(0, 0.5), _ink(paper)
    elif kind == OTHER:
        masks, colours[1] = glyphs.other(fonts), _ink(ink)
    else:
        if chance() < 0.12:  # A program's hint.
            _paint(tile, [np.full((8, 8), 255, np.uint8)], [_colour()], between(0.45, 0.9))
        elif chance() < 0.12:  # A dot of a pen.
            x, y = (round(CELL / 2 + random.gauss(0, 3)) for _ in range(2))
            cv2.circle(tile, (x, y), random.randint(2, 6), _colour().tolist(), -1)
        return
    _paint(tile, masks, colours, height)


def _mark(sheet, row, col, *, is_plain):
    """A ring, a box or a stroke, such as people draw to point at cells."""
    x, y = (round((at + 0.5) * CELL + random.gauss(0, 2.5)) for at in (col, row))
    colour, width, style = _colour().tolist(), random.randint(2, 6), chance() + is_plain / 4
    wide, high = random.randint(19, 28), random.randint(19, 28)
    if style < 0.45:
        cv2.ellipse(sheet, (x, y), (wide, high), 0, 0, 360, colour, width, cv2.LINE_AA)
    elif style < 0.65:
        cv2.rectangle(sheet, (x - wide, y - high), (x + wide, y + high), colour, width)
    elif is_plain:  # It runs out of the cell, as no digit does.
        x, y = x + random.randint(-12, 12), y + random.randint(-12, 12)
        ways = [(0, 36), (36, 0), (0, -36), (-36, 0), (random.randint(-36, 36), choice([-36, 36]))]
        for across, down in random.sample(ways, choice([1, 2, 2])):
            end = x + across, y + down
            cv2.line(sheet, (x, y), end, colour, width * choice([1, 2]), cv2.LINE_AA)
        for _ in range(choice([0, 0, 2])):  # An arrow's head.
            end = x + random.randint(-9, 9), y + random.randint(-9, 9)
            cv2.line(sheet, (x, y), end, colour, width, cv2.LINE_AA)
    else:
        start = x + random.randint(-10, 10), y + random.randint(-10, 14)
        end = x + choice([-26, 26]), y + random.randint(-26, 26)
        cv2.line(sheet, start, end, colour, min(width, 4), cv2.LINE_AA)


def _spoiled(sheet):
    """The sheet as a screenshot has it, and then at the size at which the reader looks at it."""
    size = round(ACROSS * choice([between(11.5, 17), between(14, 26), between(20, 48)]))
    if chance() < 0.2:
        sheet = cv2.GaussianBlur(sheet, (0, 0), between(0.2, 0.6) * ACROSS * CELL / size)
    sheet = cv2.resize(sheet, (size, size), interpolation=cv2.INTER_AREA)
    if chance() < 0.3:
        quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(45, 95)]
        sheet = cv2.imdecode(cv2.imencode(".jpg", sheet, quality)[1], cv2.IMREAD_COLOR)
    how = cv2.INTER_AREA if size > ACROSS * SIDE else choice([cv2.INTER_LINEAR, cv2.INTER_CUBIC])
    return cv2.resize(sheet, (ACROSS * SIDE,) * 2, interpolation=how)


def _cut(sheet, x, y, span):
    """The square of `span` cells a side whose middle is at (x, y), which count cells too."""
    left, top = ((at - span / 2) * SIDE + (span - 1) / 2 for at in (x, y))
    where = np.array([[span, 0, left], [0, span, top]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(sheet, where, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def examples(fonts):
    """The cells of one sheet, each with its kind."""
    ground = _paper()
    tiles = [_tile(ground) for _ in range(3)]
    kinds = [random.choices(list(_SHARES), list(_SHARES.values()), k=ACROSS) for _ in range(ACROSS)]
    sheet = np.empty((ACROSS * CELL, ACROSS * CELL, 3), np.uint8)
    for row, col in np.ndindex(ACROSS, ACROSS):
        empty, paper = choice(tiles)
        tile = empty.copy()
        _draw(kinds[row][col], tile, paper, fonts)
        sheet[row * CELL : (row + 1) * CELL, col * CELL : (col + 1) * CELL] = np.clip(tile, 0, 255)
    for row, col in np.ndindex(ACROSS, ACROSS):
        if chance() < (0.3 if kinds[row][col] == PLAIN else 0.09):
            _mark(sheet, row, col, is_plain=kinds[row][col] == PLAIN)
    sheet = _spoiled(sheet)
    for row, col in np.ndindex(ACROSS, ACROSS):
        x, y = (at + 0.5 + random.gauss(0, 0.035) for at in (col, row))
        yield _cut(sheet, x, y, between(0.94, 1.06)), kinds[row][col]
    # What a wrong lattice cuts out must not read as a digit.
    row, col = random.randint(1, 2), random.randint(1, 2)
    if kinds[row][col] != PLAIN:
        shift = [choice([-1, 1]) * between(0.38, 0.5), between(-0.5, 0.5)]
        random.shuffle(shift)
        yield _cut(sheet, col + 0.5 + shift[0], row + 0.5 + shift[1], 1), OTHER
        if chance() < 0.5:
            yield _cut(sheet, between(1.5, 2.5), between(1.5, 2.5), between(1.9, 3)), OTHER
