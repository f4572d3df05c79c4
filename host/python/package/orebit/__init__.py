"""Train bots for Orebit, play matches, and analyse replays.

Importing this registers the Gymnasium environments ``orebit/Mining-v0``, ``orebit/Expedition-v0``
and ``orebit/Flags-v0``. Each takes ``level=`` to play any other level.
"""

from typing import TYPE_CHECKING, Any

import gymnasium

from ._native import Error
from .batch import Names
from .env import Env
from .frame import Frame
from .matches import Result, run
from .policy import export_policy, features
from .replay import Replay
from .vector import VectorEnv

if TYPE_CHECKING:
    from .parallel import ParallelEnv

__all__ = [
    "Env",
    "Error",
    "Frame",
    "Names",
    "Replay",
    "Result",
    "VectorEnv",
    "export_policy",
    "features",
    "parallel_env",
    "run",
]


def parallel_env(level: str = "mining", players: int = 2, **options: Any) -> "ParallelEnv":
    """A PettingZoo environment with an agent in every seat. It takes the options of `Env`."""
    try:
        from .parallel import ParallelEnv
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("self-play needs PettingZoo: pip install pettingzoo") from error
    return ParallelEnv(level, players, **options)


for _level in ("mining", "expedition", "flags"):
    gymnasium.register(
        f"orebit/{_level.capitalize()}-v0",
        entry_point="orebit:Env",
        vector_entry_point="orebit:VectorEnv",
        kwargs={"level": _level},
    )
