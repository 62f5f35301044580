"""The games in play. A request brings its game as a save, and takes a new save away."""

from threading import Lock
from typing import Any

from sweepcore import formats, render, study
from sweepcore.cells import HIDDEN
from sweepcore.errors import REFUSALS, InputError, brief
from sweepcore.game import Status
from sweepcore.match import Advice, Match, new_game, size_text
from sweepcore.web._answers import odds_of
from sweepcore.web._wire import Asked, fields_of, indexes
from sweepcore.web._work import if_quick

MAX_SAVE = 2**21  # Characters. A browser's storage has room for this.
_MOST_KEPT = 16


class Games:
    """Keeps the latest matches by their saves, so that their clocks run on between requests.

    Any other save is played again from its start. So is a second copy of one, as from a duplicated
    tab, which then becomes a separate game.
    """

    def __init__(self) -> None:
        self._kept: dict[str, Match] = {}  # The oldest comes first.
        self._lock = Lock()

    def new(self, asked: Asked) -> dict[str, Any]:
        words = asked.get("size", str).split()
        try:
            rows, cols = map(int, words[:2])
        except ValueError:  # It is a level, or else `new_game` says what is wrong.
            rows = cols = 0
        render.check_shape(max(rows, 0), cols)  # `new_game` refuses a negative size.
        return self._keep(Match(new_game(words, asked.get("start", str))))

    def play(self, asked: Asked) -> dict[str, Any]:
        save = asked.get("save", str)
        with self._lock:
            match = self._kept.pop(save, None)
        match = match or loaded(save)
        _act(match, asked)
        counted = if_quick(lambda: odds_of(match.position())) if asked.has("odds") else None
        return self._keep(match) | {"counted": counted}

    def _keep(self, match: Match) -> dict[str, Any]:
        save = match.dumps()
        _check_save(save)
        state = _state(match) | {"save": save}
        with self._lock:
            self._kept[save] = match
            while len(self._kept) > _MOST_KEPT or sum(map(len, self._kept)) > 2 * MAX_SAVE:
                del self._kept[next(iter(self._kept))]
        return state


def _check_save(save: str | bytes) -> None:
    if len(save) > MAX_SAVE:
        raise InputError(f"the game's save is past the page's limit of {MAX_SAVE:,} bytes")


def check_stated_shape(data: str | bytes) -> None:
    """Refuses a board that is too large before its cells take any memory."""
    if shape := formats.stated_shape(data):
        render.check_shape(*shape)


def loaded(save: str | bytes) -> Match:
    _check_save(save)
    check_stated_shape(save)
    match = Match.loads(save)
    render.check_shape(*match.game.shape)  # The stated shape is only a quick look.
    return match


def _act(match: Match, asked: Asked) -> None:
    match asked.get("action", str):
        case "click" | "flag" | "chord" as kind:
            cell = asked.cell(*match.game.shape)
            if kind != "chord" or match.game[cell] != HIDDEN:  # Else `play` would open it.
                match.play(cell, flag=kind == "flag")
        case "undo":
            match.undo()
        case "saw hint":
            match.hint_shown()
        case "saw odds":
            match.odds_shown()
        case "look":
            pass
        case other:
            raise InputError(f"{brief(other)} is not an action")


def _state(match: Match) -> dict[str, Any]:
    game = match.game
    (rows, cols), size = game.shape, size_text(game)
    faces, is_won = render.faces_of(game.view()), game.status == Status.WON
    if match.truth is not None:
        truth = [letter for line in match.truth.tolist() for letter in line]
        for cell, letter in enumerate(truth):
            if letter in ("MF" if is_won else "MXW"):  # A win flags every mine, as players expect.
                weight = match.weights.get(divmod(cell, cols), 1)
                faces[cell] = ("F" if is_won else letter) + (str(weight) if weight > 1 else "")
    is_advised = not match.has_mine_types and not is_won
    return {
        "rows": rows,
        "cols": cols,
        "size": size,
        "mines": size.split()[-1] if " " in size else game.mines,
        "start": "safe" if game.seed is None else game.start,  # The rule for the next game.
        "faces": faces,
        "status": game.status,
        "moves": len(game.moves),
        "minesLeft": 0 if is_won else game.mines_left,
        "seconds": match.clock.seconds,
        "ticking": not match.over and any(face[0] not in "EF" for face in faces),
        "slow": match.is_slow((0, 0)),
        "safeStart": match.first_click_is_safe,
        "oddsSeen": match.assistance.odds,
        "mineTypes": match.has_mine_types,
        "position": fields_of(match.position()) if is_advised else None,
    }


def hint(asked: Asked) -> dict[str, Any]:
    match = loaded(asked.get("save", str))
    if match.over:
        raise InputError("the game is over")
    advice = Advice(match.position())
    found = advice.hint()
    return {
        "cell": indexes([found.cell], advice.view)[0],
        "text": found.text.removeprefix("Hint: "),
        "lit": indexes(found.lit, advice.view),
    }


def result(asked: Asked) -> dict[str, Any]:
    match = loaded(asked.get("save", str))
    if not match.over:
        raise InputError("the game is not over")
    found = match.result()
    try:
        ending = found.ending()
    except REFUSALS:  # The solver may be missing, or refuse the game.
        ending = ""
    return {"figures": found.figures(), "help": str(found.assistance), "ending": ending}


def replay(asked: Asked) -> bytes:
    return study.replay_bytes(loaded(asked.get("save", str)).replay(), ".evf")
