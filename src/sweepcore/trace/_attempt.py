"""A solution's writes, held against the right board."""

from sweepcore.cells import Cell
from sweepcore.errors import printable
from sweepcore.judge import WriteLog


class Attempt:
    """A write is wrong only if it stays: a solution may mark a cell, and mend it later."""

    def __init__(
        self, name: str, recording: WriteLog, before: dict[Cell, str], opened: dict[Cell, str]
    ) -> None:
        self.name, self.recording = name, recording
        self.writes = [((row, col), value) for row, col, value in recording.writes]
        self.right = before | opened
        self.final = before | dict(self.writes)
        for row, line in enumerate(recording.board or ()):
            self.final.update({(row, col): value for col, value in enumerate(line)})
        # Those nearest to the click come first.
        self.wrong = [cell for cell in opened | before if self.final[cell] != self.right[cell]]
        self.first_wrong_write = next(
            (
                number
                for number, (cell, value) in enumerate(self.writes, 1)
                if value == self.final[cell] != self.right[cell]
            ),
            None,
        )

    @property
    def first_wrong_cell(self) -> Cell | None:
        if self.first_wrong_write is not None:
            return self.writes[self.first_wrong_write - 1][0]
        # One that stopped early is not to blame for the cells that it never came to.
        return self.wrong[0] if self.wrong and self.recording.board is not None else None

    @property
    def verdict(self) -> str:
        recording, cell = self.recording, self.first_wrong_cell
        sentences = []
        if cell is not None:
            mistake = f"{shown(self.final[cell])} at {cell}, which should be {self.right[cell]}."
            if self.first_wrong_write is None:
                sentences.append(f"It leaves {mistake}")
            else:
                number = self.first_wrong_write
                sentences.append(f"Its first wrong write is number {number}: {mistake}")
        if recording.fault is not None:
            sentences.append(recording.fault)
        elif recording.board is None:
            sentences.append("It returns no board of the right shape.")
        elif not self.wrong:
            sentences.append("It returns the right board.")
        if recording.cut:
            sentences.append(f"Only its first {len(self.writes):,} writes are shown.")
        elif not self.writes and recording.board is not None:
            sentences.append("It was not seen to write to the board that it was given, or a copy.")
        return " ".join(sentences)


def shown(value: str) -> str:
    """What a solution wrote, which may be anything."""
    return printable(value) if value.strip() else repr(value)
