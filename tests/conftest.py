import os

from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.support.databases"]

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
