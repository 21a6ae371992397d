import os

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

pytest.register_assert_rewrite("tests.support.evening")
pytest_plugins = [
    "tests.support.databases",
    "tests.support.chat",
    "tests.support.live",
    "tests.support.simulated",
    "tests.support.languages",
]

# `make fuzz` sets CASINO_FUZZ to the number of examples, and gets fresh ones on each run.
FUZZ = int(os.environ.get("CASINO_FUZZ", "0"))
settings.register_profile(
    "casino",
    max_examples=FUZZ or 100,
    derandomize=not FUZZ,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("casino")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if is_hypothesis_test(item.function):
            item.add_marker("fuzz")
