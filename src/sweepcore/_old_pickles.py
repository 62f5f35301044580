"""Turns the states in pickles of releases 0.1 and 0.2 into those of today.

New pickles name only public paths. Those releases also named the internal ones below, so each
must keep giving its class or function. tests/test_pickles.py opens a pickle of every one.

    _settings               Settings
    board                   Board
    env._boards             Boards
    env._single             MinesweeperEnv
    env._task               Rewards, Task
    env._vector             LoopedVectorEnv, NativeVectorEnv, _limited, make
    game                    Game, Status
    game._changes           Changes
    game._history           Move
    reference._lists        update_board
    simulation              Comparison, Summary, compare, simulate
    solver._analysis        Analysis
    solver._api             analyse, best_move, probabilities
    solver._batches         batch_best_moves, batch_probabilities
    solver._explain.facts   Facts, Proof
    solver._explain.reason  Reason
    study._difficulty       difficulty
    study._measure          Measures, measure
    study._replay           Replay
    study._review           Review, review
    study._statistics       Clicks
    study._steps            Step
    update                  Solution, update_board

Those pickles also hold a Settings, a Task, Facts and a Proof as bare rows of fields, and hold a
Task and the Boards where a new pickle has plain values. So these four classes stay tuples,
keep the order of their fields and give each later field a default, and the environments take
either form. Pickle protocols 0 and 1 skip those defaults, so a Task and Facts are made again.
"""

from typing import Any


def game_state(state: tuple[dict[str, Any], ...]) -> tuple[dict[str, Any], ...]:
    """A game of 0.1 has no notes, unless a subclass kept an attribute of that name."""
    if len(state) == 3:
        return state
    document, attributes = state[0], dict(state[1])
    return document, attributes, attributes.pop("notes", {})


def replay_slots(slots: dict[str, Any], notes: dict[str, Any]) -> dict[str, Any]:
    """A Replay of 0.2 has neither its date nor its file, and always has its game."""
    if "_file" in slots:
        return slots
    new = {"_date": None, "_file": None, "_lifted_flags": 0, "_notes": notes}
    return slots | new | {"_status": slots["_game"].status}


def summary_state(state: list[object]) -> list[object]:
    """A Summary of 0.1 ends before `lost`, and one of 0.2 before `first`."""
    return [*state, *[(), None][len(state) - 3 :]]


def boards_state(state: Any, episodes_size: int) -> Any:
    """The vector environment of 0.1 pickled its memory: episodes, cells and 16 unused bytes."""
    if isinstance(state, bytearray):
        return 1, state[:episodes_size], bytes(state[episodes_size:-16])
    return state
