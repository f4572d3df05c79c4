"""One seat of one match, for Gymnasium."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arguments import Path
from .batch import METADATA, Arrays, Batch, Opponents, part, plain
from .replay import Replay

_ONLY = (0, 0)


class Env(gymnasium.Env[Arrays, Any]):
    """Plays one seat of a level against bots.

    Args:
        level: A built-in's name, or a pack as ``PATH`` or ``PATH:NAME``.
        opponent: A ``BOT`` as the command line takes it, or a list of them. By default, the
            level's demo bots.
        seat: The agent's, from 1. With None, each episode's seed chooses it.
        options: ``ticks``, ``map`` (a file's path), ``max_robots``, ``radius``, ``whole_map``,
            ``record`` and ``render_mode``. Any other name is one of the level's settings, which
            can also be given as a dict in ``settings``.
    """

    metadata = METADATA

    def __init__(
        self,
        level: Path = "mining",
        opponent: Opponents = None,
        seat: int | None = 1,
        **options: Any,
    ) -> None:
        self._batch = batch = Batch(1, 1, (opponent, seat), level, **options)
        self.names = batch.names
        self.observation_space = batch.observation_space
        self.action_space = batch.action_space
        self.render_mode = batch.render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        """Starts the match of ``orebit run --seed``. With no seed, it is the next of a series."""
        step = self._batch.reset([seed])
        super().reset(seed=None if seed is None else int(seed))
        return part(step.observation, _ONLY), plain(part(step.info, _ONLY))

    def step(self, action: ArrayLike) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        """Plays one tick, with one action for each slot."""
        step = self._batch.step(self._batch.check(action))
        ends = bool(step.terminated[_ONLY]), bool(step.truncated[_ONLY])
        info = plain(part(step.info, _ONLY))
        return part(step.observation, _ONLY), float(step.reward[_ONLY]), *ends, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The latest mask in one row, as sb3-contrib asks for it."""
        return self._batch.latest.observation["mask"].astype(np.bool_).ravel()

    def render(self) -> Any:
        """The whole world, with nothing hidden, as an array of red, green and blue."""
        return self._batch.picture(0)

    def replay(self) -> Replay:
        """The episode up to its latest tick."""
        return self._batch.replay(0)
