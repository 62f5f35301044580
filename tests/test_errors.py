"""An error shows a name that the docs give, and stays the same error in another process."""

import pickle
import traceback

import pytest

from sweepcore import Board, errors


def raised(action):
    with pytest.raises(errors.REFUSALS) as caught:
        action()
    return caught.value


ERRORS = {
    "ValueError": lambda: raised(lambda: Board.random(1, 1, 2)),
    "IndexError": lambda: raised(lambda: Board(["E"]).click(0, 1)),
    "sweepcore.BoardError": lambda: raised(lambda: Board(["?"])),
    "ImportError": lambda: errors.missing_extra("the game", "cli"),
    "sweepcore.solver.TooHardError": errors.too_hard,
}


@pytest.mark.parametrize("name", ERRORS)
def test_a_traceback_gives_the_documented_name(name):
    error = ERRORS[name]()
    assert traceback.format_exception_only(error) == [f"{name}: {error}\n"]


@pytest.mark.parametrize("name", ERRORS)
def test_a_pickled_error_keeps_its_class_its_message_and_its_notes(name):
    error = ERRORS[name]()
    error.add_note("in game 3")
    again = pickle.loads(pickle.dumps(error))
    assert (type(again), str(again), again.__notes__) == (type(error), str(error), ["in game 3"])


@pytest.mark.parametrize("name", ERRORS)
def test_an_errors_class_pickles_too(name):
    kind = type(ERRORS[name]())
    assert pickle.loads(pickle.dumps(kind)) is kind
