"""Digits, flags, mines and other signs in random styles.

A glyph is a list of masks, each to be painted in a colour of its own, from the bottom one up.
"""

import math
import random
from functools import cache
from itertools import pairwise

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

SIZE = 64
chance, between, choice = random.random, random.uniform, random.choice

# Square digits as pen strokes in a unit box, with some other ways of writing each.
_RING = [(0.5, 0), (1, 0), (1, 1), (0, 1), (0, 0), (0.5, 0)]
_STROKES = {
    "0": [[_RING]],
    "1": [
        [[(0.1, 0.28), (0.5, 0)], [(0.5, 0), (0.5, 1)], [(0.05, 1), (0.95, 1)]],
        [[(0.15, 0.25), (0.5, 0)], [(0.15, 0.25), (0.5, 0.25)], [(0.5, 0), (0.5, 1)]]
        + [[(0.15, 1), (0.85, 1)]] * 2,
        [[(0.2, 0), (0.5, 0)], [(0.5, 0), (0.5, 1)], [(0.1, 1), (0.9, 1)]],
        [[(0.15, 0.2), (0.55, 0)], [(0.55, 0), (0.55, 1)]],
    ],
    "2": [
        [[(0, 0.15), (0, 0), (1, 0), (1, 0.4), (0, 0.72), (0, 1)], [(0, 1), (1, 1)]],
        [[(0, 0), (1, 0), (1, 0.5), (0, 0.5), (0, 1)], [(0, 1), (1, 1)]],
    ],
    "3": [[[(0, 0), (1, 0), (1, 0.5), (0.35, 0.5)], [(0.35, 0.5), (1, 0.5), (1, 1), (0, 1)]]],
    "4": [
        [[(0.3, 0), (0, 0.5)], [(0, 0.5), (1, 0.5)], [(0.82, 0), (0.82, 1)]],
        [[(0, 0), (0, 0.55), (1, 0.55)], [(0.95, 0), (0.95, 1)]],
        [[(0.7, 0), (0, 0.68)], [(0, 0.68), (1, 0.68)], [(0.75, 0), (0.75, 1)]],
    ],
    "5": [[[(1, 0), (0, 0)], [(0, 0), (0, 0.47)], [(0, 0.47), (1, 0.47), (1, 1), (0, 1)]]],
    "6": [[[(0.9, 0), (0, 0), (0, 1), (1, 1), (1, 0.48), (0, 0.48)]]],
    "7": [
        [[(0, 0), (1, 0)], [(1, 0), (1, 0.25), (0.5, 1)]],
        [[(0, 0), (1, 0)], [(1, 0), (0.4, 1)]],
    ],
    "8": [[[(x, y / 2) for x, y in _RING], [(x, 0.5 + y / 2) for x, y in _RING]]],
    "9": [[[(0.1, 1), (1, 1), (1, 0), (0, 0), (0, 0.52), (1, 0.52)]]],
}
_SEGMENTS = {  # From one end to the other, and the digits that light it.
    ((0, 0), (1, 0)): "02356789",
    ((1, 0), (1, 1)): "01234789",
    ((1, 1), (1, 2)): "013456789",
    ((0, 2), (1, 2)): "0235689",
    ((0, 1), (0, 2)): "0268",
    ((0, 0), (0, 1)): "045689",
    ((0, 1), (1, 1)): "2345689",
}


def _blank():
    return np.zeros((SIZE, SIZE), np.uint8)


def _polygon(mask, points):
    cv2.fillPoly(mask, [np.int32(np.array(points) * SIZE * 8)], 255, cv2.LINE_AA, 3)
    return mask


def _disc(mask, x, y, radius, width=-1, value=255):
    centre = round(x * SIZE), round(y * SIZE)
    return cv2.circle(mask, centre, round(radius * SIZE), value, width, cv2.LINE_AA)


def _box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


@cache
def _typed(font, text):
    face = ImageFont.truetype(font, 64)
    left, top, right, bottom = face.getbbox(text)
    image = Image.new("L", (right - left + 12, bottom - top + 12))
    ImageDraw.Draw(image).text((6 - left, 6 - top), text, 255, face)
    return np.asarray(image)


def typed(fonts, text):
    mask = _typed(choice(fonts), text)
    if chance() < 0.3:
        mask = cv2.dilate(mask, np.ones((random.randint(1, 4), random.randint(2, 7)), np.uint8))
    return [mask]


def square_digit(digit):
    """As in a font of few pixels."""
    mask, cut = _blank(), between(0, 0.3)
    width = between(22, 46)
    for stroke in choice(_STROKES[digit]):
        points = [np.array(point) for point in stroke]
        path = [points[0]]
        for before, corner, after in zip(points, points[1:], points[2:], strict=False):
            for end in before, after:
                path.append(corner + (end - corner) * min(0.5, cut / math.dist(end, corner)))
        path = np.array([*path, points[-1]]) * (width, 44) + 10
        cv2.polylines(mask, [np.int32(path)], False, 255, 1)
    tall = random.randint(4, 12)
    return [cv2.dilate(mask, np.ones((tall, tall + choice([0, 0, 2, 4, 7])), np.uint8))]


def lit_digit(digit):
    """As on a display of seven segments, where those that are off may glow a little."""
    mask = _blank()
    half, gap, glow = between(1.5, 5), between(0, 2.5), choice([0, 0, between(0, 70)])
    scale, is_mitred = np.array([between(16, 28), 26]), chance() < 0.5
    for ends, digits in _SEGMENTS.items():
        start, end = np.array(ends) * scale + 6
        along = (end - start) / math.dist(start, end)
        start, end, step, out = start + along * gap, end - along * gap, along * half, along[::-1]
        points = [start, start + step + out * half, end - step + out * half]
        points += [end, end - step - out * half, start + step - out * half]
        inward = out * np.sign((scale * (0.5, 1) + 6 - start) @ out) * half
        if is_mitred and inward.any():  # The outer segments meet as a picture frame's sides do.
            points = [start - step - inward, end + step - inward]
            points += [end - step + inward, start + step + inward]
            for at, (_, y) in zip((0, 1), ends, strict=True):
                if y == 1:  # Two of them share each side, and part at the middle.
                    points[at] = (start, end)[at] - inward
        value = 255 if digit in digits else glow
        cv2.fillPoly(mask, [np.int32(np.array(points) * 8)], value, cv2.LINE_AA, 3)
    return [mask]


def flag():
    """The pole with its foot, and the cloth."""
    has_foot = chance() < 0.5
    x, thick = between(0.3, 0.42) if has_foot else 0.2, between(0.025, 0.11)
    reach, drop, top = between(0.36, 0.58), between(0.36, 0.62), 0.08
    pole = _polygon(
        _blank(), _box(x - thick / 2, top + choice([0, 0, drop / 2]), x + thick / 2, 0.9)
    )
    if has_foot:
        wide, high, style = between(0.12, 0.42), between(0.06, 0.2), chance()
        middle = x + between(0, 0.1)
        _polygon(pole, _box(middle - wide, 0.92 - high, middle + wide, 0.92))
        if style < 0.4:
            _polygon(pole, _box(middle - wide / 2, 0.82 - high, middle + wide / 2, 0.92))
        elif style < 0.7:
            _polygon(
                pole, [(middle - wide, 0.92 - high), (x, 0.74 - high), (x + wide, 0.92 - high)]
            )
    x += choice([-thick / 2, -thick / 2, thick / 2])
    style = chance() + (not has_foot) * 0.2
    if style < 0.55:
        tip = top + drop * choice([0.5, 0.5, between(0.2, 1)])
        outline = [(x, top), (x + reach, tip), (x, top + drop)]
    elif style < 0.7:
        notch = choice([1, 1, 0.7])
        reach *= between(0.7, 1)
        outline = _box(x, top, x + reach, top + drop)
        outline.insert(2, (x + reach * notch, top + drop / 2))
    else:
        steps, wave, turn = np.linspace(0, 1, 12), between(0.02, 0.07), between(0, 7)
        lift = np.sin(steps * between(3, 7) + turn) * wave
        reach *= between(1, 1.3) ** (not has_foot)
        if chance() < 0.4:
            lift = (steps > 0.5) * between(0.05, 0.12)
        edge = [(x + reach * step, top + up) for step, up in zip(steps, lift, strict=True)]
        outline = edge + [(left, y + drop) for left, y in reversed(edge)]
    masks = [pole, _polygon(_blank(), outline)]
    if chance() < 0.2:
        turn = cv2.getRotationMatrix2D((32, 32), between(-20, 20), 0.9)
        masks = [cv2.warpAffine(mask, turn, (SIZE, SIZE)) for mask in masks]
    return [mask[:, ::-1].copy() for mask in masks] if chance() < 0.3 + has_foot / 3 else masks


def mine():
    """A ball with spikes, a cog, a bomb or a burst, and a spot on it."""
    mask, style, radius = _blank(), chance(), between(0.26, 0.38)
    if style < 0.65:
        count, width = choice([4, 6, 8, 8, 8, 10, 12]), random.randint(2, 11)
        turn, short = choice([0, 0, between(0, 1)]), choice([1, 1, 0.85])
        for spike in range(count):
            angle = turn + spike * math.tau / count
            length = (30 - width / 2) * (short if spike % 2 else 1)
            end = round(32 + length * math.cos(angle)), round(32 + length * math.sin(angle))
            cv2.line(mask, (32, 32), end, 255, width, cv2.LINE_AA)
        _disc(mask, 0.5, 0.5, radius)
    elif style < 0.75:
        _disc(mask, 0.45, 0.58, radius)
        cv2.line(mask, (32, 32), (random.randint(38, 56), 8), 255, random.randint(3, 8))
    else:
        count = 2 * choice([6, 8, random.randint(7, 16)])
        angles = np.linspace(0, math.tau, count, endpoint=False) + choice([0, math.pi / 2])
        lengths = [between(0.38, 0.5) if at % 2 else radius for at in range(len(angles))]
        _polygon(mask, 0.5 + (np.array([np.cos(angles), np.sin(angles)]) * lengths).T)
    spot, style = _blank(), chance()
    if style < 0.4:
        _disc(spot, between(0.36, 0.44), between(0.36, 0.44), between(0.04, 0.1))
    elif style < 0.55:
        _disc(spot, 0.5, 0.5, between(0.05, 0.16))
    elif style < 0.9:
        for _ in range(random.randint(2, 14)):
            x, y, shade = between(0.3, 0.7), between(0.3, 0.7), random.randint(60, 255)
            _disc(spot, x, y, between(0.02, 0.13), value=shade)
    return [mask, spot]


def cross():
    mask, width = _blank(), random.randint(4, 10)
    cv2.line(mask, (4, 4), (60, 60), 255, width, cv2.LINE_AA)
    return cv2.line(mask, (4, 60), (60, 4), 255, width, cv2.LINE_AA)


def other(fonts):
    """Something that no cell shows, or that claims nothing: text, a clock, a crossed-out mine."""
    style = chance()
    if style < 0.22:
        return typed(fonts, choice("ACDEHKMNRUVWXYacdehkmnpruvwxy#%&@+=<>:"))
    if style < 0.45:
        return typed(fonts, str(random.randint(10, choice([40, 99, 300]))))
    if style < 0.55:
        return typed(
            fonts, choice(["Time", "Mines", "New", "es:", "0.5", "1/1", "am", "No", "0:0"])
        )
    if style < 0.67:
        return [choice([mine()[0], mine()[0], _blank()]), cross()]
    mask = _blank()
    if style < 0.72:  # A mouse's pointer, or a tick.
        pointer = [(0.25, 0.05), (0.75, 0.6), (0.53, 0.6), (0.65, 0.9), (0.52, 0.95), (0.4, 0.65)]
        tick = [(0.1, 0.6), (0.2, 0.5), (0.4, 0.7), (0.82, 0.1), (0.92, 0.2), (0.4, 0.92)]
        _polygon(mask, choice([[*pointer, (0.25, 0.8)], tick]))
        return [mask, cv2.erode(mask, np.ones((6, 6), np.uint8))]
    if style < 0.87:
        is_solid = chance() < 0.4
        _disc(mask, 0.5, 0.55, 0.38, -1 if is_solid else random.randint(3, 8))
        hands = _disc(_blank(), 0.5, 0.55, 0.3) if is_solid else _blank()
        if chance() < 0.4:
            _polygon(mask, _box(0.4, 0.02, 0.6, 0.2))
        for _ in range(2):
            end = random.randint(18, 46), random.randint(20, 48)
            cv2.line(hands, (32, 35), end, 0 if is_solid else 255, 4, cv2.LINE_AA)
        return [mask, hands]
    for start, end in pairwise(np.random.randint(4, 60, (random.randint(5, 9), 2)).tolist()):
        cv2.line(mask, start, end, 255, random.randint(3, 8), cv2.LINE_AA)
    return [mask]
