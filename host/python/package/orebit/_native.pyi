from collections.abc import Sequence
from os import PathLike
from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

__all__ = ["Batch", "Error", "Game", "Recording", "export_policy", "write_features"]

class Error(ValueError): ...

@final
class Game:
    def __new__(
        cls,
        level: str,
        settings: Sequence[tuple[str, str]],
        ticks: int | None,
        map: str | PathLike[str] | None,
    ) -> Self: ...
    def demo_bots(self) -> list[str]: ...
    def play(self, bots: Sequence[str], seed: int) -> tuple[str, Recording]: ...

@final
class Batch:
    def __new__(
        cls,
        game: Game,
        seating: tuple[Sequence[str | None], bool],
        shape: tuple[int, int],
        count: int,
        threads: int,
        is_recorded: bool,
    ) -> Self: ...
    def layout(self) -> dict[str, Any]: ...
    def reset(
        self, seeds: Sequence[int | None], wanted: Sequence[bool], arrays: dict[str, NDArray[Any]]
    ) -> None: ...
    def step(self, choices: NDArray[np.int64], arrays: dict[str, NDArray[Any]]) -> None: ...
    def frame(self, index: int) -> dict[str, Any]: ...
    def recording(self, index: int) -> Recording: ...

@final
class Recording:
    def __new__(cls, path: str | PathLike[str]) -> Self: ...
    def about(self) -> tuple[str, int, int, int]: ...
    def frame(self, tick: int, with_tiles: bool) -> dict[str, Any]: ...
    def statistics(self) -> str: ...
    def page(self) -> str: ...
    def save(self, path: str | PathLike[str]) -> None: ...

def write_features(
    windows: NDArray[np.uint8],
    robots: NDArray[np.float32],
    globals: NDArray[np.float32],
    out: NDArray[np.float32],
) -> None: ...
def export_policy(
    batch: Batch,
    layers: Sequence[tuple[NDArray[np.float32], NDArray[np.float32]]],
    is_tanh: bool,
    temperature: float,
    path: str | PathLike[str],
) -> int: ...
