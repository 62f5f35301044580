"""Plays a recording's events on either twin, and checks the game against what its file claims."""

from collections.abc import Sequence
from typing import NamedTuple

from sweepcore import _backend
from sweepcore.cells import Cell
from sweepcore.errors import BoardError
from sweepcore.formats import Meddling, Recording
from sweepcore.game import Move, Status
from sweepcore.study._mouse import CLOCK_SLACK, Mouse
from sweepcore.study._statistics import Clicks


class Playback(NamedTuple):
    status: Status
    moves: tuple[Move, ...]
    times: tuple[float, ...]  # The second of each move, from the first click.
    clicks: Clicks
    question_marks: bool  # Whether they were taken to be on.
    maybe_added: Sequence[Cell] = ()  # The mines that were hit, if the program may have added them.
    lifted_flags: int = 0  # The flags that a losing chord's flood took off.


def play_back(recording: Recording) -> Playback:
    """If the file does not say whether question marks were on, its result and time decide."""
    faults, sound = [], []
    stated = recording.question_marks
    for question_marks in (False, True) if stated is None else (stated,):
        playback = _play(recording, question_marks)
        if fault := _fault(playback, recording):
            faults.append(fault)
        elif stated is not None or _ends_on_time(playback, recording):
            return playback
        else:
            sound.append(playback)
    if sound:
        return sound[0]
    raise BoardError(f"{recording.end}: the replay is damaged or cut off: {faults[0]}")


def _play(recording: Recording, question_marks: bool) -> Playback:
    adds_mines = recording.meddling is Meddling.ADDS_MINES
    if _backend.BACKEND == "compiled" and not (adds_mines or recording.floods_clear_flags):
        import sweepcore.study._quick_mouse as quick  # The Python backend does not have it.

        status, moves, times, clicks = quick.play(recording, question_marks)
        return Playback(status, moves, times, Clicks(*clicks), question_marks)
    mouse = Mouse(recording, question_marks=question_marks)
    mouse.play()
    game, hit = mouse.game, mouse.mines_hit if adds_mines else ()
    return Playback(
        game.status,
        game.moves,
        mouse.seconds,
        mouse.clicks,
        question_marks,
        hit,
        mouse.lifted_flags,
    )


def _ends_on_time(playback: Playback, recording: Recording) -> bool:
    stated = recording.milliseconds
    if playback.status is Status.PLAYING or stated is None:
        return False
    return abs(round(playback.times[-1] * 1000) - stated) <= CLOCK_SLACK


def _fault(playback: Playback, recording: Recording) -> str | None:
    """How the played game differs from the one that the file claims to hold."""
    status, claim = playback.status, recording.outcome
    if not playback.moves:
        return "its mouse events make no move"
    if status is Status.PLAYING:
        if claim == "not won" or recording.may_time_out:
            return None
        return f"its mouse events end before the game is {claim or 'won or lost'}"
    if claim in (None, str(status)) or (claim == "not won" and status is Status.LOST):
        return None
    return f"it says that the game was {claim}, but move {len(playback.moves)} has {status} it"
