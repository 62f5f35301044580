"""A recursive solution to LeetCode 529. Try `sweepcore judge examples/solution.py`."""


class Solution:
    def updateBoard(self, board: list[list[str]], click: list[int]) -> list[list[str]]:
        rows, cols = len(board), len(board[0])

        def neighbours(row: int, col: int) -> list[tuple[int, int]]:
            return [
                (r, c)
                for r in range(max(row - 1, 0), min(row + 2, rows))
                for c in range(max(col - 1, 0), min(col + 2, cols))
                if (r, c) != (row, col)
            ]

        def reveal(row: int, col: int) -> None:
            around = neighbours(row, col)
            mines = sum(board[r][c] == "M" for r, c in around)
            if mines:
                board[row][col] = str(mines)
                return
            board[row][col] = "B"  # before going on, so that the flood never comes back here
            for r, c in around:
                if board[r][c] == "E":
                    reveal(r, c)

        row, col = click
        if board[row][col] == "M":
            board[row][col] = "X"
        else:
            reveal(row, col)
        return board
