from collections.abc import Iterable
from typing import final

from sweepcore.solver._play.playouts import Playouts

@final
class Recorder(Playouts):
    def record(self, seeds: Iterable[int], draws: int, /) -> tuple[bytearray, bytearray]: ...
