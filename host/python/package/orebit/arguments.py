"""Checks of what users pass, and the game that it names."""

import operator
import os
from collections.abc import Mapping
from typing import Any, TypeAlias

from . import _native

Path: TypeAlias = str | os.PathLike[str]

MAX_SEED = 2**64 - 1


def whole(name: str, value: Any, least: int, most: int) -> int:
    """The value, if it is a whole number in a range."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def load_game(
    level: Path, settings: Mapping[str, object], ticks: int | None, map: Path | None
) -> _native.Game:
    if ticks is not None:
        ticks = whole("ticks", ticks, 1, 2**63 - 1)
    typed = [(name, str(value)) for name, value in settings.items()]
    return _native.Game(os.fspath(level), typed, ticks, map)
