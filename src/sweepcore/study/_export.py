"""Turns a game into mouse events that every program reads alike.

Programs differ over the middle button, Shift, question marks and the second release of a chord. So
each click is written in its plainest form, pressed and released at the moment when it took effect.
"""

from collections.abc import Iterable, Sequence

from sweepcore.board import board_of, letters_of
from sweepcore.errors import InputError
from sweepcore.formats import Action, FlatBoard, Recording, replays
from sweepcore.game import Assistance, Changes, Game, Status
from sweepcore.study._log import ClickLog
from sweepcore.study._measure import measure
from sweepcore.study._mouse import Gesture, Mouse
from sweepcore.study._moves import is_resumed, layout_of
from sweepcore.study._rules import rules_of

_PIXELS = 16  # The width of a cell, where the game has none or an unsound one.
_SOUND_PIXELS = range(5, 129)  # With these, the widest .evf stays within its 32,767 pixels.
_MOST_MILLISECONDS = 2**32 - 1
_ACTIONS = {
    "move": (Action.MOVE,),
    "click": (Action.LEFT_DOWN, Action.LEFT_UP),
    "flag": (Action.RIGHT_DOWN, Action.RIGHT_UP),
    # With the left button down first, the right one flags nothing.
    "chord": (Action.LEFT_DOWN, Action.RIGHT_DOWN, Action.LEFT_UP, Action.RIGHT_UP),
}
_MODES = {
    "any": replays.Mode.STANDARD,
    "safe": replays.Mode.STANDARD,
    "opening": replays.Mode.OPENING,
}


def from_file(data: bytes | str, question_marks: bool) -> tuple[Recording, list[Gesture]]:
    """Reads a file again, with the pointer's path, which a Replay has no other use for."""
    source = replays.read_recording(data, path=True)
    mouse = Mouse(source, question_marks=question_marks)
    mouse.play()
    if mouse.cleared_flags:
        raise InputError("a flood took off a flag in it, which only LlamaSweeper's files can show")
    pixels, start = source.cell_pixels, mouse.start
    size = pixels if pixels in _SOUND_PIXELS else _PIXELS
    gestures = [
        Gesture(time - start, kind, x * size // pixels, y * size // pixels, moved)
        for time, kind, x, y, moved in mouse.gestures
    ]
    kept = Recording(source.layout, True, size, mode=source.mode, remarks=source.remarks)
    return kept, gestures


def from_game(game: Game, log: ClickLog) -> tuple[Recording, list[Gesture]]:
    """For a game that was played here. Each click is in the middle of its cell."""
    if not isinstance(game.mines, int):
        raise InputError("it has mine types")
    if is_resumed(game):
        raise InputError("it began on a board that had flags or open cells")
    # If the first click ended the game, no event can stand for the idle clicks before it.
    entries, earlier = log.from_first_click(), list[str]()
    while game.status is not Status.PLAYING and not entries[-1].stands:
        earlier.append(entries.pop().kind)
    mode = _MODES.get(game.start, replays.Mode.NO_GUESS)
    recording = Recording(
        FlatBoard(letters_of(layout_of(game.board())), *game.shape),
        has_path=True,
        cell_pixels=_PIXELS,
        mode=replays.Mode.KNOWN_LAYOUT if game.seed is None else mode,
        remarks=replays.Remarks(
            1,
            int(rules_of(game).start == "any"),
            *map(int, Assistance.from_notes(game.notes)),
            *map(earlier.count, ("click", "flag", "chord")),
        ),
    )
    gestures = [
        Gesture(time, kind, _middle(col, _PIXELS), _middle(row, _PIXELS), stands)
        for time, kind, row, col, stands in entries
    ]
    return recording, gestures


def _middle(index: int, pixels: int) -> int:
    return index * pixels + pixels // 2


def written(
    recording: Recording, gestures: Iterable[Gesture], times: Sequence[float], suffix: str
) -> bytes:
    """Adds the gestures to a recording with no events, with its moves at these seconds."""
    (cells, rows, cols), pixels = recording.layout, recording.cell_pixels
    board = board_of(cells.copy(), rows, cols)
    game, outside = Game.from_board(board), (cols * pixels, rows * pixels)
    milliseconds = [round(time * 1000) for time in times]
    now = made = 0
    for time, kind, x, y, moved in gestures:
        now = max(now, time)
        if made < len(milliseconds):  # A recorder's clock may step back, or on.
            now = milliseconds[made] if moved else min(now, milliseconds[made])
        if max(now, recording.milliseconds or 0) > _MOST_MILLISECONDS:
            raise InputError("it lasted more than 49 days")
        row, col = y // pixels, x // pixels
        if not (0 <= row < rows and 0 <= col < cols):
            x, y = outside
        elif moved:
            made += 1
            getattr(game, kind)(row, col)
        elif kind != "move" and (changes := getattr(game, kind)(row, col)):
            game.undo()  # It was undone, or took off a question mark, so here it must do nothing.
            x, y = _on_a_hidden_cell(changes, pixels) if kind == "chord" else outside
        for action in _ACTIONS[kind]:
            recording.add(now, action, x, y)
    flagged = {(row, col) for kind, row, col in game.moves if kind == "flag"}
    flagged_a_mine = not flagged.isdisjoint(game.weights())
    return replays.write_recording(recording, suffix, measure(board).bbbv, flagged_a_mine)


def _on_a_hidden_cell(changes: Changes, pixels: int) -> tuple[int, int]:
    """A chord beside the board would not count as a click."""
    row, col = next(iter(changes))
    return _middle(col, pixels), _middle(row, pixels)
