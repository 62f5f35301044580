from collections.abc import Iterable

from sweepcore._starts import Spare

def record_games(
    rows: int,
    cols: int,
    mines: int,
    spare: Spare,
    row: int,
    col: int,
    seeds: Iterable[int],
    draws: int,
    /,
) -> tuple[bytearray, bytearray]: ...
