"""Settings that make every run of the tests the same."""

import random
import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "repeatable", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")

# A shell starts a background job with Ctrl-C ignored, and the tests that press it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def rng(request):
    """A generator seeded by the test's name, so that no test depends on which others run."""
    return random.Random(request.node.name)


@pytest.fixture(autouse=True)
def captured_output_has_no_code_page(monkeypatch):
    """On Windows, the command would take pytest's capture for a pipe, and write suits as letters."""
    monkeypatch.setattr("pinochle._cli.streams._WINDOWS", False)
