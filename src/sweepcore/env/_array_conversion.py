"""Keeps `info` whole under Gymnasium's ArrayConversion.

JAX holds 32 bits of an integer by default, and would silently cut a seed to that. And no array
library holds the array of objects that Gymnasium asks for as "final_obs".

The conversion is chosen by type. It is registered for `dict`, because Gymnasium's own vector
environments rebuild `info` as one, and the tree functions of JAX and PyTorch do not enter a
subclass. So it sees every environment's dicts, and changes only what would be cut or would fail.
"""

from contextlib import suppress
from types import ModuleType
from typing import Any

import gymnasium
import numpy as np


def register() -> None:
    # Without the packages that the wrapper needs, nobody can use it.
    with suppress(ImportError, gymnasium.error.DependencyNotInstalled):
        from gymnasium.wrappers.array_conversion import array_conversion

        usual = array_conversion.dispatch(dict)

        def convert(items: dict[Any, Any], xp: ModuleType, device: Any = None) -> Any:
            kept = {}
            if _would_be_cut(items.get("seed"), xp):
                kept["seed"] = items["seed"]
            if isinstance(last := items.get("final_obs"), np.ndarray) and last.dtype == object:
                each = (array_conversion(one, xp, device) for one in last)
                kept["final_obs"] = np.fromiter(each, object, len(last))
            if not kept:
                return usual(items, xp, device)
            # None passes through the conversion, and holds the key's place in the order.
            return usual(items | dict.fromkeys(kept), xp, device) | kept

        array_conversion.register(dict, convert)


def _would_be_cut(seed: object, xp: ModuleType) -> bool:
    if not isinstance(seed, int | np.int64 | np.ndarray):
        return False
    seeds = np.asarray(seed)
    is_wide = seeds.dtype == np.int64 and bool((seeds >= 2**31).any())
    return is_wide and xp.asarray(0).dtype != xp.int64
