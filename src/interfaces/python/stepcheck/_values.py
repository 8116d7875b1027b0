"""What the classes of the module need to compare by value and to be unpickled."""

import math
from collections.abc import Hashable
from typing import Any


def frozen(state: Any) -> Hashable:
    """The state with tuples for its lists and dictionaries, and with every NaN equal to every other."""
    if isinstance(state, dict):
        return tuple((key, frozen(value)) for key, value in sorted(state.items()))
    if isinstance(state, list | tuple):
        return tuple(map(frozen, state))
    value: Hashable = "nan" if isinstance(state, float) and math.isnan(state) else state
    return value


def restored(kind: str, state: tuple[Any, ...], origin: object) -> object:
    from . import _core

    return getattr(_core, kind)._restore(state, origin)
