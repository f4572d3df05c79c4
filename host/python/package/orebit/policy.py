"""From an observation to a network's inputs, and from its weights to a bot."""

import math
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from .arguments import Path
from .batch import Batch


def features(observation: Mapping[str, ArrayLike]) -> NDArray[np.float32]:
    """What an exported bot gives its network: a row for each slot, after any leading axes."""
    if isinstance(observation, tuple):
        raise TypeError("features takes the observation, which is the first item of this tuple")
    windows = np.ascontiguousarray(observation["windows"], np.uint8)
    robots = np.ascontiguousarray(observation["robots"], np.float32)
    common = np.ascontiguousarray(observation["globals"], np.float32)
    rows = robots.shape[:-1]
    parts = (windows, robots, common)
    if (
        not rows
        or windows.shape[:-3] != rows
        or common.shape[:-1] != rows[:-1]
        or not all(it.size for it in parts)
    ):
        shapes = ", ".join(str(it.shape) for it in parts)
        raise ValueError(f"windows, robots and globals of shapes {shapes} are no observation")
    count = math.prod(rows[:-1])
    windows = windows.reshape(count, rows[-1], -1)
    out = np.empty(
        (count, rows[-1], windows.shape[-1] + robots.shape[-1] + common.shape[-1]), np.float32
    )
    _native.write_features(
        windows, robots.reshape(count, rows[-1], -1), common.reshape(count, -1), out
    )
    return out.reshape(*rows, -1)


def _arrays_of(layer: Any, number: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    is_pair = isinstance(layer, tuple | list) and len(layer) == 2
    if not is_pair or any(it is None for it in layer):
        raise TypeError(
            f"layer {number} must be a pair, (weights, biases). One with no biases takes zeros."
        )
    return np.ascontiguousarray(layer[0], np.float32), np.ascontiguousarray(layer[1], np.float32)


def export_policy(
    layers: Iterable[tuple[ArrayLike, ArrayLike]],
    path: Path,
    env: Any,
    *,
    activation: Literal["relu", "tanh"] = "relu",
    temperature: float = 0.0,
) -> int:
    """Writes a dense network as a ``.wasm`` bot, and gives the most fuel that it burns on a tick.

    Args:
        layers: Each one's weights, of shape ``(inputs, outputs)``, and biases. The first takes a
            row of `features`, and the last gives a score for each action.
        path: The file to write.
        env: The environment that it was trained in, for its level, ``radius`` and ``max_robots``.
        activation: What follows each layer but the last.
        temperature: With 0, each robot takes the best action that its mask allows. Otherwise it
            draws one of them, by the softmax of the scores divided by this.

    Raises:
        orebit.Error: If the bot might not keep within the level's budget of fuel.
    """
    batch = getattr(getattr(env, "unwrapped", None), "_batch", None)
    if not isinstance(batch, Batch):
        raise TypeError(
            f"env must be one of Orebit's environments, as gymnasium.make gives, not {env!r}"
        )
    is_wrapper = isinstance(env, gymnasium.Wrapper | gymnasium.vector.VectorWrapper)
    if is_wrapper and env.observation_space != env.unwrapped.observation_space:
        warnings.warn(
            "a wrapper changes env's observations, but the bot's network gets those of "
            "env.unwrapped. If the first layer allows for that, pass env.unwrapped.",
            RuntimeWarning,
            stacklevel=2,
        )
    if activation not in ("relu", "tanh"):
        raise ValueError(f'activation must be "relu" or "tanh", not {activation!r}')
    if not 0 <= temperature < math.inf:
        raise ValueError(f"temperature must be 0 or more, not {temperature}")
    sample = {
        name: np.zeros(it.shape or ())
        for name, it in batch.observation_space.items()
        if name != "map"
    }
    width = features(sample).shape[-1]
    arrays = []
    for number, layer in enumerate(layers, 1):
        weights, biases = _arrays_of(layer, number)
        if weights.shape != (width, biases.size) or biases.ndim != 1 or biases.size == 0:
            hint = " PyTorch's weights need transposing." if weights.shape[1:] == (width,) else ""
            raise ValueError(
                f"layer {number} must have weights of shape ({width}, N) and biases of shape (N,), "
                f"not {weights.shape} and {biases.shape}.{hint}"
            )
        if not (np.isfinite(weights).all() and np.isfinite(biases).all()):
            raise ValueError(f"layer {number} has a number that is infinite or NaN")
        arrays.append((weights, biases))
        width = biases.size
    actions = len(batch.names.actions)
    if not arrays or width != actions:
        raise ValueError(f"the last layer must have {actions} outputs, one for each action")
    return _native.export_policy(batch.native, arrays, activation == "tanh", temperature, path)
