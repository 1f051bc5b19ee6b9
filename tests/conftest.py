"""Settings that make every run of the tests the same."""

import random

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "repeatable", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


@pytest.fixture
def rng(request):
    """A generator seeded by the test's name, so that no test depends on which others run."""
    return random.Random(request.node.name)
