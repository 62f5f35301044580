import json
import re

import pytest

from sweepcore import Board, BoardError


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"mine_coords": [[0, 0], [0, 0]]}, "has [0, 0] twice"),
        ({"mine_coords": [[0, 2]]}, "off the board"),
        ({"mine_coords": [[-1, 0]]}, "off the board"),
        ({"mine_coords": [[0, "1"]]}, "is not [x, y]"),
        ({"mine_coords": 3}, "must be a list"),
        ({"x_size": 0}, "of at least 1"),
        ({"x_size": 2**40}, "past the limit"),
        ({"type": "split_cell"}, "has other rules"),
    ],
)
def test_an_mgb_file_that_is_no_plain_layout_is_refused(change, cause):
    text = json.dumps({"x_size": 3, "y_size": 2, "mine_coords": []} | change)
    with pytest.raises(BoardError, match=re.escape(cause)):
        Board.parse(text)
    with pytest.raises(BoardError, match="damaged or cut off"):
        Board.parse(text[:-1])
