"""Many matches at once, for Gymnasium."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .arguments import Path, whole
from .batch import METADATA, Arrays, Batch, Opponents, Step, part
from .replay import Replay

_AGENT = (slice(None), 0)
MAX_ENVS = 4096


class VectorEnv(gymnasium.vector.VectorEnv[Arrays, Any, NDArray[Any]]):
    """``num_envs`` of `Env`, with its options, stepped in Rust on ``threads`` or on all cores.

    The step after an episode's last starts the next, and ignores its actions.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        level: Path = "mining",
        opponent: Opponents = None,
        seat: int | None = 1,
        threads: int | None = None,
        **options: Any,
    ) -> None:
        self.num_envs = count = whole("num_envs", num_envs, 1, MAX_ENVS)
        threads = 0 if threads is None else whole("threads", threads, 1, 512)
        self._batch = batch = Batch(count, threads, (opponent, seat), level, **options)
        self.names = batch.names
        self.single_observation_space = batch.observation_space
        self.single_action_space = batch.action_space
        self.observation_space = batch_space(batch.observation_space, count)
        self.action_space = batch_space(batch.action_space, count)
        self.render_mode = batch.render_mode

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Arrays, dict[str, Any]]:
        """One seed gives the environments it and those after it. ``reset_mask`` is an option."""
        count = self.num_envs
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * count
        elif isinstance(seed, Sequence | np.ndarray):
            seeds = list(seed)
        else:
            seeds = [seed + i for i in range(count)]
        wanted = np.asarray((options or {}).get("reset_mask", [True] * count), np.bool_)
        if len(seeds) != count or wanted.shape != (count,):
            raise ValueError(f"a list of seeds, and a reset_mask, must each have {count} items")
        step = self._batch.reset(seeds, wanted.tolist())
        super().reset(seed=None if seeds[0] is None else int(seeds[0]))
        return part(step.observation, _AGENT), self._info(step)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Arrays, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Plays one tick of each match, with one action for each of its slots."""
        step = self._batch.step(self._batch.check(actions, self.num_envs), restarts=True)
        ends = step.terminated[_AGENT], step.truncated[_AGENT]
        return part(step.observation, _AGENT), step.reward[_AGENT], *ends, self._info(step)

    def _info(self, step: Step) -> dict[str, Any]:
        # Gymnasium marks which environments have each key, and here all have.
        marks = np.ones((len(step.info), self.num_envs), np.bool_)
        return part(step.info, _AGENT) | {f"_{name}": marks[i] for i, name in enumerate(step.info)}

    def render(self) -> Any:
        """A picture of each match."""
        return tuple(self._batch.picture(index) for index in range(self.num_envs))

    def replay(self, index: int) -> Replay:
        """One environment's episode up to its latest tick. The next episode takes its place."""
        return self._batch.replay(index)
