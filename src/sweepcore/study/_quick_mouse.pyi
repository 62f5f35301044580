from sweepcore.formats import Recording
from sweepcore.game import Move

def play(
    recording: Recording, question_marks: bool, /
) -> tuple[bool, bool, tuple[Move, ...], tuple[float, ...], tuple[int, int, int, int]]: ...
