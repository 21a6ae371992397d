import gc
import os
from functools import cache

import importlib_metadata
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


@pytest.fixture(scope="session", autouse=True)
def _start_bots_quickly():
    """Each bot would search all installed packages, and each collection walk every test."""
    gc.freeze()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(importlib_metadata, "entry_points", cache(importlib_metadata.entry_points))
        yield
