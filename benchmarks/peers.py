"""Other ways to play a click, each written to be as fast as its tools allow."""

from collections import deque

import cv2
import numpy as np
from scipy import ndimage
from workloads import M

AROUND = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
SQUARE = np.ones((3, 3), np.uint8)
FLOODED = 255
LETTERS = np.full(256, ord("B"), np.uint8)
LETTERS[1:9] = list(b"12345678")

cv2.setNumThreads(1)


def recursive_dfs(board, click):
    rows, cols = len(board), len(board[0])
    row, col = click
    if board[row][col] == "M":
        board[row][col] = "X"
        return board

    def reveal(row, col):
        mines, hidden = 0, []
        for down, across in AROUND:
            r, c = row + down, col + across
            if 0 <= r < rows and 0 <= c < cols:
                letter = board[r][c]
                if letter == "M":
                    mines += 1
                elif letter == "E":
                    hidden.append((r, c))
        if mines:
            board[row][col] = str(mines)
            return
        board[row][col] = "B"
        for r, c in hidden:
            if board[r][c] == "E":
                reveal(r, c)

    reveal(row, col)
    return board


def bfs(board, click):
    rows, cols = len(board), len(board[0])
    row, col = click
    if board[row][col] == "M":
        board[row][col] = "X"
        return board
    board[row][col] = "B"
    queue = deque([(row, col)])
    while queue:
        row, col = queue.popleft()
        mines, hidden = 0, []
        for down, across in AROUND:
            r, c = row + down, col + across
            if 0 <= r < rows and 0 <= c < cols:
                letter = board[r][c]
                if letter == "M":
                    mines += 1
                elif letter == "E":
                    hidden.append((r, c))
        if mines:
            board[row][col] = str(mines)
        else:
            for r, c in hidden:
                board[r][c] = "B"
            queue += hidden
    return board


def opencv(cells, click, scratch):
    """`scratch` is two arrays of the board's shape, so that nothing large is allocated here."""
    first, counts = scratch
    np.equal(cells, M, out=first.view(bool))
    cv2.boxFilter(first, -1, (3, 3), counts, normalize=False, borderType=cv2.BORDER_CONSTANT)
    cv2.floodFill(counts, None, click[::-1], FLOODED, flags=8)
    np.equal(counts, FLOODED, out=first.view(bool))
    cv2.dilate(first, SQUARE, first)
    cv2.LUT(counts, LETTERS, counts)
    cv2.copyTo(counts, first, cells)


def scipy_label(cells, click):
    padded = np.pad((cells == M).view(np.uint8), 1)
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    counts = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
    labels, _ = ndimage.label(counts == 0, SQUARE)
    padded = np.pad(labels == labels[click], 1)
    columns = padded[:-2] | padded[1:-1] | padded[2:]
    np.copyto(cells, LETTERS[counts], where=columns[:, :-2] | columns[:, 1:-1] | columns[:, 2:])
