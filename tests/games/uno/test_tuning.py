import pytest
from msgspec import json

from sopel_casino.games.uno.computer.expert import Perceptron

np = pytest.importorskip("numpy", reason="tuning needs numpy, from the dev extra")

from tools.tune_uno.__main__ import FEATURES, save, tune  # noqa: E402
from tools.tune_uno.games import CRITIC_INPUTS, Decision, Episode  # noqa: E402
from tools.tune_uno.learning import learn  # noqa: E402
from tools.tune_uno.model import Model  # noqa: E402


def test_the_bot_scores_a_plan_as_the_tuner_does():
    rng = np.random.default_rng(0)
    model, rows = Model(3, 8, rng), rng.normal(size=(20, 3))
    network = model.export(("a", "b", "c"))
    assert [network.score(row) for row in rows] == pytest.approx(model.score(rows), abs=1e-3)


def test_learning_favours_the_plan_that_wins():
    rng = np.random.default_rng(0)
    policy, critic = Model(2, 8, rng), Model(CRITIC_INPUTS, 8, rng)
    plans = np.eye(2, dtype=np.float32)
    episodes = [Episode([Decision(plans, n, [0] * CRITIC_INPUTS)], won=n == 1) for n in (0, 1)]
    for _ in range(20):
        learn(policy, critic, episodes, 0.01, rng)
    losing, winning = policy.score(plans)
    assert winning > losing + 1


@pytest.mark.parametrize("name", FEATURES)
def test_a_short_run_writes_weights_that_load(name, tmp_path):
    (network,) = tune(name, games=10, seed=0)
    save(network, tmp_path / "weights.json")
    assert json.decode((tmp_path / "weights.json").read_bytes(), type=Perceptron) == network
