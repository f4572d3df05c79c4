"""Steps a second of 64 environments with random actions, beside Lux AI Season 3 on JAX.

``bench/python`` installs both and runs this. The environments take turns, and each figure is the
median of its turns.
"""

import resource
import statistics
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import orebit

ENVS = 64
TURNS = 5
# A whole episode of either game, with its reset.
TURN_STEPS = 505


def stepper(**options: Any) -> Callable[[], None]:
    envs = gymnasium.make_vec("orebit/Mining-v0", ENVS, opponent="idle", **options)
    assert isinstance(envs, orebit.VectorEnv) and envs.action_space.shape
    envs.reset(seed=0)
    rng, choices, shape = np.random.default_rng(0), len(envs.names.actions), envs.action_space.shape

    def turn() -> None:
        for _ in range(TURN_STEPS):
            envs.step(rng.integers(choices, size=shape))

    return turn


def lux_stepper() -> Callable[[], None]:
    """At its best: a whole turn is one compiled loop, with observations that nobody copies out."""
    import jax
    from luxai_s3.env import LuxAIS3Env
    from luxai_s3.params import EnvParams

    params = EnvParams()
    env = LuxAIS3Env(auto_reset=False, fixed_env_params=params)

    @jax.jit
    def play(key: Any) -> Any:
        def step(carried: Any, key: Any) -> Any:
            keys = jax.random.split(key, ENVS)
            actions = jax.vmap(env.action_space().sample)(keys)
            return jax.vmap(env.step, (0, 0, 0, None))(keys, carried[1], actions, params)[:2], None

        first = jax.vmap(env.reset, (0, None))(jax.random.split(key, ENVS), params)
        return jax.lax.scan(step, first, jax.random.split(key, TURN_STEPS))[0]

    def turn() -> None:
        for array in jax.tree.leaves(play(jax.random.key(0))):
            array.block_until_ready()

    return turn


def peak_mebibytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10


def watch_memory() -> None:
    turn = stepper()
    for turns in range(1, 33):
        turn()
        if turns in (4, 16, 32):
            print(f"peak memory after {turns * TURN_STEPS * ENVS:,} steps: {peak_mebibytes()} MiB")


watch_memory()
turns = {
    "Orebit, size=24": stepper(size=24),
    "Orebit, size=64": stepper(),
    "Orebit, size=64, one thread": stepper(threads=1),
    "Lux AI Season 3, 24 by 24": lux_stepper(),
}
rates: dict[str, list[float]] = {name: [] for name in turns}
for _ in range(1 + TURNS):
    for name, turn in turns.items():
        start = time.perf_counter()
        turn()
        rates[name].append(ENVS * TURN_STEPS / (time.perf_counter() - start))
for name, (_compiling, *measured) in rates.items():
    spread = f"{min(measured):,.0f} to {max(measured):,.0f}"
    print(f"{name}: {statistics.median(measured):,.0f} steps a second ({spread})")
