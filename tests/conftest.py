"""Settings and fixtures shared by every test."""

import pytest
from hypothesis import HealthCheck, settings
from pty_session import Session
from tables import TABLE

# The same examples on every run, and no verdict that depends on the clock.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def state_home(tmp_path_factory, monkeypatch):
    """Give each test its own high scores, so that none touches the real ones."""
    folder = tmp_path_factory.mktemp("state")
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))
    return folder


@pytest.fixture
def table(tmp_path):
    (tmp_path / "table.txt").write_text(TABLE)
    return tmp_path / "table.txt"


@pytest.fixture
def playing(table):
    with Session("-m", "gizmoball", table) as session:
        session.wait_for("A table to test with")
        yield session
