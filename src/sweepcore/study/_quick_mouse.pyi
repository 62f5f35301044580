from sweepcore.formats import Recording
from sweepcore.game import Move, Status

def play(
    recording: Recording, question_marks: bool, /
) -> tuple[Status, tuple[Move, ...], tuple[float, ...], tuple[int, int, int, int]]: ...
