import itertools
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import orebit
import pytest
from conftest import OREBIT, REPO, command


def network(env, *hidden, seed=0):
    rng = np.random.default_rng(seed)
    inputs = orebit.features(env.reset(seed=0)[0]).shape[-1]
    sizes = itertools.pairwise([inputs, *hidden, len(env.unwrapped.names.actions)])
    return [(rng.normal(0, 3 / m**0.5, (m, n)), rng.normal(0, 0.1, n)) for m, n in sizes]


@pytest.mark.parametrize(
    ("level", "rival", "activation", "hidden"),
    [
        ("mining", "miner", "relu", (40, 17)),
        ("flags", "captain", "tanh", (24,)),
        ("hunt", [], "relu", ()),
    ],
)
def test_the_bot_plays_the_match_that_its_network_does(level, rival, activation, hidden):
    env = gymnasium.make("orebit/Mining-v0", level=level, opponent=rival, ticks=200, radius=2)
    layers = network(env, *hidden)
    orebit.export_policy(layers, "bot.wasm", env, activation=activation)
    seen, is_over, taken = env.reset(seed=4)[0], False, set()
    while not is_over:
        x = orebit.features(seen)
        for weights, biases in layers[:-1]:
            x = (
                np.tanh(x @ weights + biases)
                if activation == "tanh"
                else np.maximum(x @ weights + biases, 0)
            )
        actions = np.where(seen["mask"], x @ layers[-1][0] + layers[-1][1], -np.inf).argmax(-1)
        taken |= set(actions)
        seen, _, terminated, truncated, _ = env.step(actions)
        is_over = terminated or truncated
    played = orebit.run("bot.wasm", *([rival] if rival else []), level=level, seed=4, ticks=200)
    assert len(taken) > 3
    assert [it.hash for it in played.replay] == [it.hash for it in env.unwrapped.replay()]


def test_with_a_temperature_it_draws_by_the_softmax():
    Path("map.txt").write_text("1" + "." * 400 + "2\n")
    env = orebit.Env(opponent="idle", map="map.txt", bots=1)
    [(weights, biases)] = network(env)
    biases[:] = -99
    biases[[0, env.names.actions.index("move east")]] = 2 * np.log([1, 3])
    orebit.export_policy([(0 * weights, biases)], "bot.wasm", env, temperature=2)
    result = orebit.run("bot.wasm", "idle", map="map.txt", bots=1, ticks=400, seed=1)
    assert 270 < (result.replay.events()["kind"] == "moved").sum() < 330


@pytest.mark.parametrize(
    ("hidden", "activation", "radius"),
    [((), "relu", 5), ((33,), "relu", 3), ((64, 96, 96), "tanh", 0)],
)
def test_the_bound_on_fuel_holds_for_a_full_fleet(hidden, activation, radius):
    env = orebit.Env(max_robots=20, radius=radius)
    layers = [(abs(weights) / 50, abs(biases)) for weights, biases in network(env, *hidden)]
    most = orebit.export_policy(layers, "bot.wasm", env, activation=activation, temperature=1)
    result = orebit.run("bot.wasm", "miner", bots=60, size=32, ticks=100, seed=1)
    assert result.players[0]["late_calls"] == result.players[0]["faults"] == 0
    assert most / 8 < result.players[0]["fuel"] / 100 < most


def test_it_enters_a_tournament_and_says_when_a_level_does_not_fit():
    env = orebit.VectorEnv(2, size=24)
    orebit.export_policy(network(env, 8), "bot.wasm", env)
    flags = ["--games", 2, "--ticks", 30, "--db", "league.db"]
    assert "bot" in str(command("tournament", "bot.wasm", "idle", *flags))
    subprocess.run([OREBIT, "check", "bot.wasm"], check=True)
    with pytest.warns(RuntimeWarning, match="made for a level with other kinds"):
        fault = orebit.run("bot.wasm", "idle", level="flags", ticks=2).players[0]["first_fault"]
    assert "made for a level with other kinds" in fault


def test_it_warns_of_a_wrapper_that_the_bot_will_lack():
    env, wrappers = gymnasium.make("orebit/Mining-v0"), gymnasium.wrappers
    layers = network(env)
    orebit.export_policy(layers, "bot.wasm", wrappers.RecordEpisodeStatistics(env))
    for wrapped in (
        wrappers.NormalizeObservation(wrappers.FlattenObservation(env)),
        wrappers.FrameStackObservation(env, 2),
        wrappers.vector.FlattenObservation(orebit.VectorEnv(2)),
    ):
        with pytest.warns(RuntimeWarning, match="a wrapper changes env's observations"):
            orebit.export_policy(layers, "bot.wasm", wrapped)


def test_what_cannot_be_exported_is_refused():
    env = orebit.Env()
    assert orebit.export_policy(network(env, 64, 64), "usual.wasm", env) < 10_000_000
    (first, bias), last = layers = network(env, 8)
    for wrong, words in [
        (network(env, 512), r"could burn \d+ fuel a tick, and the budget is 10000000"),
        ([(first.T, bias), last], "PyTorch's weights need transposing"),
        ([(first, bias[:-1]), last], "layer 1 must have weights of shape"),
        ([(first, bias)], "must have 25 outputs"),
        ([], "must have 25 outputs"),
        ([(first * np.nan, bias), last], "infinite or NaN"),
    ]:
        with pytest.raises(ValueError, match=words):
            orebit.export_policy(wrong, "bot.wasm", env)
    for wrong in ([first, bias, *last], {"Dense_0": {"kernel": first}}, [(first, None), last]):
        with pytest.raises(TypeError, match=r"layer 1 must be a pair, \(weights, biases\)"):
            orebit.export_policy(wrong, "bot.wasm", env)
    with pytest.raises(TypeError, match="the first item of this tuple"):
        orebit.features(env.reset())
    with pytest.raises(TypeError, match="one of Orebit's environments"):
        orebit.export_policy(layers, "bot.wasm", "mining")
    with pytest.raises(ValueError, match="are no observation"):
        orebit.features({"windows": [1], "robots": [1], "globals": [1]})
    assert not Path("bot.wasm").exists()


def test_the_example_trains_and_exports_a_bot_that_banks_ore():
    example = REPO / "host/python/examples/train.py"
    subprocess.run([sys.executable, example, "trained.wasm", "16"], check=True)
    results = [orebit.run("trained.wasm", "wanderer", seed=seed) for seed in range(4)]
    assert sum(result.scores[0] for result in results) > 0
    assert not any(it.players[0]["faults"] or it.players[0]["late_calls"] for it in results)
