"""Settings and fixtures shared by every test."""

import gc
import signal
import sys
from pathlib import Path
from tempfile import mkdtemp

import pytest
from game_helpers import TABLE
from hypothesis import HealthCheck, settings
from pty_session import ROOT, Session

from gizmoball.board.kind_table import KINDS
from gizmoball.cli.gizmo_files import MODULE_PREFIX, gizmo_files, load_gizmo_files

# The same examples on every run, and no verdict that depends on the clock.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


def pytest_configure():
    """Let the programs that tests start have ordinary signals, even under `nohup` or &.

    A child inherits a signal that is ignored, but not one that has a handler. So a
    handler that does nothing keeps the tests immune, and leaves their children normal.
    """
    for name in "SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGTSTP":
        if signal.getsignal(number := getattr(signal, name)) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])


def pytest_collection_finish():
    """Stop the garbage collector from searching the loaded tests again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def state_home(tmp_path_factory, monkeypatch):
    """Run each test in a new folder, which also holds its high scores.

    So no test touches the real scores, or depends on where the tests were started, or
    on that terminal's size and colours.
    """
    folder = Path(mkdtemp(dir=tmp_path_factory.getbasetemp()))
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


@pytest.fixture(autouse=True)
def only_built_in_kinds():
    """Forget the kinds of gizmo, and the files of them, that a test has added."""
    before = dict(KINDS)
    yield
    KINDS.clear()
    KINDS.update(before)
    for path in gizmo_files():
        del sys.modules[MODULE_PREFIX + path]


@pytest.fixture
def solutions():
    """Load the solutions to Gizmoball's exercises, as --gizmos does."""
    load_gizmo_files([str(ROOT / "tests" / "solutions" / "gizmos.py")])


@pytest.fixture
def table(tmp_path):
    (tmp_path / "table.txt").write_text(TABLE)
    return tmp_path / "table.txt"


@pytest.fixture
def playing(table):
    with Session("-m", "gizmoball", table) as session:
        session.wait_for("A table to test with")
        yield session
