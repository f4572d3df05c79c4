"""Trains one small network to run every robot, by PPO, and exports it as a bot.

pip install jax optax
python train.py trained.wasm
orebit compare trained.wasm wanderer
"""

import sys
import time
from typing import Any

import gymnasium
import jax
import jax.numpy as jnp
import numpy as np
import optax
import orebit

ROUNDS = int(sys.argv[2]) if len(sys.argv) > 2 else 600
ENVS, STEPS, MINIBATCH = 32, 64, 2048
DISCOUNT, TRACE = 0.98, 0.9

envs: Any = gymnasium.make_vec(
    "orebit/Mining-v0",
    ENVS,
    opponent="wanderer",
    seat=None,
    max_robots=20,
    radius=2,
    whole_map=False,
)
rng = np.random.default_rng(0)
envs.reset(seed=1000)
# Spread the matches out in time, so that each round sees their openings and their ends.
for index in range(ENVS):
    for _ in range(500 // ENVS):
        envs.step(np.zeros(envs.action_space.shape, int))
    seen, _ = envs.reset(options={"reset_mask": np.arange(ENVS) == index})


def new_network(*sizes: int) -> Any:
    scales = [1.4] * (len(sizes) - 2) + [0.01]
    shapes = zip(sizes, sizes[1:], scales, strict=False)
    return [(jnp.array(rng.normal(0, k / m**0.5, (m, n))), jnp.zeros(n)) for m, n, k in shapes]


def apply(layers: Any, x: Any) -> Any:
    for weights, biases in layers[:-1]:
        x = jax.nn.relu(x @ weights + biases)
    return x @ layers[-1][0] + layers[-1][1]


@jax.jit
def judge(networks: Any, x: Any, mask: Any) -> Any:
    """The log of each action's chance, and the value of the robot's future."""
    scores = jnp.where(mask, apply(networks[0], x), -1e9)
    return jax.nn.log_softmax(scores), apply(networks[1], x)[..., 0]


def loss(networks: Any, x: Any, mask: Any, action: Any, old: Any, gain: Any, goal: Any) -> Any:
    logs, value = judge(networks, x, mask)
    ratio = jnp.exp(jnp.take_along_axis(logs, action[:, None], 1)[:, 0] - old)
    gain = (gain - gain.mean()) / (gain.std() + 1e-6)
    progress = jnp.minimum(ratio * gain, jnp.clip(ratio, 0.8, 1.2) * gain)
    return (-progress + (value - goal) ** 2 + 0.01 * (jnp.exp(logs) * logs).sum(1)).mean()


@jax.jit
def learn(networks: Any, state: Any, batch: Any) -> Any:
    updates, state = optimiser.update(jax.grad(loss)(networks, *batch), state)
    return optax.apply_updates(networks, updates), state


inputs = orebit.features(seen).shape[-1]
networks = [new_network(inputs, 64, 64, len(envs.names.actions)), new_network(inputs, 64, 1)]
optimiser = optax.chain(
    optax.clip_by_global_norm(1.0), optax.adam(optax.linear_schedule(1e-3, 2e-4, 20 * ROUNDS))
)
state = optimiser.init(networks)
start, scores = time.monotonic(), []
for rounds in range(1, ROUNDS + 1):
    steps = []
    for _ in range(STEPS):
        x, mask, alive = orebit.features(seen), seen["mask"], seen["robots"][..., 0] > 0
        logs, value = map(np.asarray, judge(networks, x, mask))
        action = (logs + rng.gumbel(size=logs.shape)).argmax(-1)
        seen, _, _, is_over, info = envs.step(action)
        # The score comes too late to learn from, so each robot is paid for its own work.
        earliness = 0.5 - seen["globals"][:, :1]
        reward = (0.3 * info["mined"] + info["banked"] + earliness * info["spent"]) / 1000
        goes_on = (seen["robots"][..., 0] > 0) & ~is_over[:, None]
        old = np.take_along_axis(logs, action[..., None], -1)[..., 0]
        steps.append((x[alive], mask[alive], action, old, value, reward, alive, goes_on))
        scores.extend(info["score"][is_over])
    if rounds % 50 == 0:
        print(f"round {rounds}, {time.monotonic() - start:.0f} s: mean score {np.mean(scores):.0f}")
        scores.clear()

    samples, gain = [], 0
    later = np.asarray(judge(networks, orebit.features(seen), seen["mask"])[1])
    for x, mask, action, old, value, reward, alive, goes_on in reversed(steps):
        gain = reward - value + DISCOUNT * goes_on * (later + TRACE * gain)
        samples.append((x, mask, action[alive], old[alive], gain[alive], (gain + value)[alive]))
        later = value
    columns = [np.concatenate(column) for column in zip(*samples, strict=True)]
    for rows in rng.integers(len(columns[0]), size=(2 * len(columns[0]) // MINIBATCH, MINIBATCH)):
        networks, state = learn(networks, state, [column[rows] for column in columns])

fuel = orebit.export_policy(networks[0], sys.argv[1], envs, temperature=1.0)
print(f"Saved {sys.argv[1]}, which burns at most {fuel} fuel a tick")
