"""What the three kinds of environment share: the spaces, the arrays and the checks of a step."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from numpy.typing import ArrayLike, NDArray

from . import _native
from .arguments import MAX_SEED, Path, load_game, whole
from .frame import Frame
from .matches import warn_of_faults
from .replay import Replay

Arrays: TypeAlias = dict[str, NDArray[Any]]
Opponents: TypeAlias = Path | Sequence[Path] | None

METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 10}
_OPTIONS = "ticks, map, max_robots, radius, whole_map, record, render_mode"


@dataclass(frozen=True)
class Names:
    """What lies along the last axis of each array."""

    channels: list[str]
    """Of ``map`` and ``windows``."""
    robots: list[str]
    globals: list[str]
    actions: list[str]
    """Of ``mask``. An action is a place in this list."""
    events: list[str]
    """The keys of ``info`` that have a count for each robot."""


@dataclass(frozen=True)
class Step:
    """The first two axes of every array are the episode and the agent."""

    observation: Arrays
    reward: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    info: Arrays


def part(arrays: Arrays, index: Any) -> dict[str, Any]:
    """The same part of each array."""
    return {name: array[index] for name, array in arrays.items()}


def plain(info: dict[str, Any]) -> dict[str, Any]:
    """One agent's info, with Python's own numbers and text for NumPy's."""
    return {name: it.item() if isinstance(it, np.generic) else it for name, it in info.items()}


def _seat_bots(game: _native.Game, opponent: Opponents, seat: int | None) -> list[str | None]:
    """With no seat, the agent is put first."""
    seat = 1 if seat is None else seat
    if opponent is None:
        demo = game.demo_bots()
        place = whole("seat", seat, 1, len(demo)) - 1
        return [*demo[:place], None, *demo[place + 1 :]]
    if callable(opponent):
        raise TypeError("opponent must name a bot: to play a seat from Python, use parallel_env")
    named = [opponent] if isinstance(opponent, str | os.PathLike) else opponent
    bots = [os.fspath(bot) for bot in named]
    place = whole("seat", seat, 1, len(bots) + 1) - 1
    return [*bots[:place], None, *bots[place:]]


class Batch(EzPickle):
    """Some episodes of one game. ``seating`` is the number of agents, or one's rivals and seat.

    A copy is made anew from the same arguments, and has no episodes.
    """

    def __new__(cls, *arguments: Any, **options: Any) -> Self:
        batch = super().__new__(cls)
        EzPickle.__init__(batch, *arguments, **options)
        return batch

    def __init__(
        self,
        count: int,
        threads: int,
        seating: int | tuple[Opponents, int | None],
        level: Path,
        /,
        *,
        settings: Mapping[str, object] | None = None,
        ticks: int | None = None,
        map: Path | None = None,
        max_robots: int = 32,
        radius: int = 3,
        whole_map: bool = True,
        record: bool = True,
        render_mode: str | None = None,
        **more_settings: object,
    ) -> None:
        if render_mode not in (None, *METADATA["render_modes"]):
            raise ValueError(f'render_mode must be "rgb_array" or None, not {render_mode!r}')
        self.render_mode = render_mode
        slots, radius = whole("max_robots", max_robots, 1, 1024), whole("radius", radius, 0, 32)
        try:
            game = load_game(level, {**(settings or {}), **more_settings}, ticks, map)
        except _native.Error as error:
            if any(f"has no setting `{name}`" in str(error) for name in more_settings):
                who = "players" if isinstance(seating, int) else "opponent, seat"
                error.add_note(f"Nor is it an option of the environment: level, {who}, {_OPTIONS}")
            raise
        seats: Sequence[str | None] = (
            [None] * seating if isinstance(seating, int) else _seat_bots(game, *seating)
        )
        takes_turns = not isinstance(seating, int) and seating[1] is None
        self.native = _native.Batch(
            game, (seats, takes_turns), (slots, radius), count, threads, record
        )
        layout = self.native.layout()
        self.names = names = Names(**{name: layout[name] for name in Names.__annotations__})
        self._status: list[str] = layout["status"]
        self._verdicts = np.array(layout["verdicts"], dtype=object)

        side, channels = 2 * radius + 1, len(names.channels)
        parts: dict[str, spaces.Space[Any]] = {
            "windows": spaces.Box(0, 255, (slots, side, side, channels), np.uint8),
            "robots": spaces.Box(-1, 1, (slots, len(names.robots)), np.float32),
            "globals": spaces.Box(-1, 1, (len(names.globals),), np.float32),
            "mask": spaces.MultiBinary((slots, len(names.actions))),
        }
        if whole_map:
            parts["map"] = spaces.Box(0, 255, (*layout["size"], channels), np.uint8)
        self.observation_space: Any = spaces.Dict(parts)
        self.action_space = spaces.MultiDiscrete(np.full(slots, len(names.actions)))

        self._slots, self._lead = slots, (count, seats.count(None))
        layouts: dict[str, tuple[Any, Any]] = {"map": ((0,), np.uint8)}
        layouts |= {name: (space.shape, space.dtype) for name, space in parts.items()}
        layouts["events"] = ((slots, len(names.events)), np.int32)
        layouts["status"] = ((len(self._status),), np.int64)
        self._layouts = [(name, self._lead + shape, it) for name, (shape, it) in layouts.items()]
        self._latest: Step | None = None
        self._has_warned = False

    @property
    def latest(self) -> Step:
        if self._latest is None:
            raise ResetNeeded("call reset() first")
        return self._latest

    def reset(self, seeds: Sequence[int | None], wanted: Sequence[bool] | None = None) -> Step:
        """An episode with no seed takes its next, or the first time a random one."""
        if self._latest is None:
            chance = np.random.default_rng().integers(10**9, size=len(seeds))
            seeds = [
                int(it) if seed is None else seed for seed, it in zip(seeds, chance, strict=True)
            ]
        seeds = [None if seed is None else whole("seed", seed, 0, MAX_SEED) for seed in seeds]
        arrays = self._begin()
        self.native.reset(seeds, wanted or [True] * len(seeds), arrays)
        return self._end(arrays)

    def check(self, actions: ArrayLike, *lead: int) -> NDArray[np.int64]:
        """Actions as the engine takes them, if they are sound."""
        given, shape = np.asarray(actions), (*lead, self._slots)
        if given.shape != shape:
            raise ValueError(f"actions must have the shape {shape}, not {given.shape}")
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be whole numbers, not {given.dtype}")
        last = len(self.names.actions) - 1
        for action in (given.min(), given.max()):
            if not 0 <= action <= last:
                raise ValueError(f"there is no action {action}: they go from 0 to {last}")
        return np.array(given, np.int64, order="C")

    def step(self, choices: NDArray[np.int64], *, restarts: bool = False) -> Step:
        latest = self.latest
        if not restarts and (latest.terminated | latest.truncated).any():
            raise ResetNeeded("the episode is over: call reset()")
        arrays = self._begin()
        self.native.step(choices, arrays)
        step = self._end(arrays)
        if not self._has_warned and (result := self.native.result_with_fault()):
            self._has_warned = True
            warn_of_faults(json.loads(result)["players"])
        return step

    def _begin(self) -> Arrays:
        """New arrays, so that earlier ones stay as they are. Until the end, a reset is due."""
        self._latest = None
        arrays = {name: np.empty(shape, dtype) for name, shape, dtype in self._layouts}
        # Rust may be lent only booleans that are 0 or 1.
        arrays["mask"].fill(0)
        return arrays | {"mask": arrays["mask"].view(np.bool_)}

    def _end(self, arrays: Arrays) -> Step:
        arrays["mask"] = arrays["mask"].view(np.int8)
        info = {name: arrays["status"][..., i] for i, name in enumerate(self._status)}
        info |= {name: arrays["events"][..., i] for i, name in enumerate(self.names.events)}
        info["verdict"] = self._verdicts[info["verdict"]]
        self._latest = Step(
            {name: arrays[name] for name in self.observation_space.spaces},
            info.pop("reward").astype(np.float64),
            info.pop("terminated").astype(np.bool_),
            info.pop("truncated").astype(np.bool_),
            info,
        )
        return self._latest

    def _started(self, index: int) -> int:
        return whole("index", index, 0, len(self.latest.reward) - 1)

    def picture(self, index: int) -> NDArray[np.uint8]:
        return Frame(self.native.frame(self._started(index))).picture()

    def replay(self, index: int) -> Replay:
        return Replay(self.native.recording(self._started(index)))
