"""Every seat of one match, for PettingZoo."""

import copy
from collections.abc import Mapping
from typing import Any

import numpy as np
import pettingzoo
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from .arguments import Path, whole
from .batch import METADATA, Arrays, Batch, Step, part, plain
from .replay import Replay


class ParallelEnv(pettingzoo.ParallelEnv[str, Arrays, Any]):
    """The agents ``player_1`` and on. Each stays to the end, even with no robots left."""

    metadata = METADATA | {"name": "orebit_v0"}

    def __init__(self, level: Path, players: int, **options: Any) -> None:
        players = whole("players", players, 1, 1024)
        self._batch = batch = Batch(1, 1, players, level, **options)
        self.names = batch.names
        self.render_mode = batch.render_mode
        self.possible_agents = agents = [f"player_{seat + 1}" for seat in range(players)]
        self.agents = []
        self.observation_spaces = dict.fromkeys(agents, batch.observation_space)
        # Each has a generator of its own.
        self.action_spaces = {agent: copy.deepcopy(batch.action_space) for agent in agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Arrays], dict[str, dict[str, Any]]]:
        step = self._batch.reset([seed])
        self.agents = list(self.possible_agents)
        return self._views(step)

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[
        dict[str, Arrays], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Any]
    ]:
        if not self.agents:
            raise ResetNeeded("no episode is under way: call reset()")
        if set(actions) != set(self.agents):
            raise ValueError(f"actions must be given for {self.agents}, not for {list(actions)}")
        step = self._batch.step(np.stack([self._batch.check(actions[it]) for it in self.agents]))
        if (step.terminated | step.truncated).any():
            self.agents = []
        observations, infos = self._views(step)
        ends = self._by_agent(step.terminated), self._by_agent(step.truncated)
        return observations, self._by_agent(step.reward), *ends, infos

    def _by_agent(self, array: NDArray[Any]) -> dict[str, Any]:
        return dict(zip(self.possible_agents, array[0].tolist(), strict=True))

    def _views(self, step: Step) -> tuple[dict[str, Arrays], dict[str, dict[str, Any]]]:
        agents = list(enumerate(self.possible_agents))
        return (
            {agent: part(step.observation, (0, i)) for i, agent in agents},
            {agent: plain(part(step.info, (0, i))) for i, agent in agents},
        )

    def render(self) -> NDArray[np.uint8]:
        """The whole world, with nothing hidden, as an array of red, green and blue."""
        return self._batch.picture(0)

    def replay(self) -> Replay:
        """The episode up to its latest tick."""
        return self._batch.replay(0)
