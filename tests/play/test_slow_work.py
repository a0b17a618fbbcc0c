"""However slow a step is, the player can stop it, and loses nothing."""

import signal

import pytest
from game_helpers import board, run, state
from pty_session import CTRL_C, ESC, Session

from gizmoball.play.match import Match
from gizmoball.play.rewind import Recorder

# These gizmos stand in for a crowded board, and are slow on any machine. Each leaves a
# file named "slow" when it starts to be.
WITH_SLOW_KINDS = """
import pathlib, sys, time
from gizmoball.__main__ import main
from gizmoball.board.kinds import Gizmo, kind

def stall(seconds):
    pathlib.Path("slow").touch()
    time.sleep(seconds)

@kind
class Glue(Gizmo):
    def tick(self, game):
        stall(999)

@kind
class Cement(Gizmo):
    def for_one_game(self):
        stall(999)

    def tick(self, game):
        pass

@kind
class Treacle(Gizmo):
    def tick(self, game):
        time.sleep(0.15 if pathlib.Path("thick").exists() else 0)

sys.exit(main())
"""


@pytest.fixture
def start(tmp_path):
    def session(kind, *words):
        (tmp_path / "b.txt").write_text(f"{kind} G 9 9\n")
        return Session("-c", WITH_SLOW_KINDS, *words, "b.txt", cwd=tmp_path)

    return session


@pytest.mark.parametrize("kind", ["Glue", "Cement"], ids=["a step", "setting up"])
def test_ctrl_c_ends_a_game_in_the_middle_of_slow_work(start, tmp_path, kind):
    with start(kind) as session:
        session.wait_until((tmp_path / "slow").exists)
        session.send("zx" + CTRL_C)  # In the editor, x would delete something.
        assert session.finish() == 0
    assert not list(tmp_path.glob("*recovered*"))


@pytest.mark.parametrize("kind", ["Glue", "Cement"], ids=["a step", "setting up"])
def test_ctrl_c_ends_a_preview_and_keeps_edits_typed_before_it(start, tmp_path, kind):
    with start(kind, "edit") as session:
        session.wait_for("New here?")
        session.send("v")
        session.wait_until((tmp_path / "slow").exists)
        session.send(":Circle kept 3 3\r" + CTRL_C)
        session.wait_for("(y/n)")
        session.send("nvs")  # Do not quit; hide the preview; save.
        session.wait_until(lambda: "kept" in (tmp_path / "b.txt").read_text("utf-8"))


def test_a_signal_during_a_slow_step_rescues_unsaved_work(start, tmp_path):
    with start("Glue", "edit") as session:
        session.wait_for("New here?")
        session.send(":Circle kept 3 3\r\x12")  # Ctrl-R plays.
        session.wait_until((tmp_path / "slow").exists)
        session.process.terminate()
        assert session.finish() == 128 + signal.SIGTERM
    assert "Circle kept" in (tmp_path / "b.recovered.txt").read_text("utf-8")


def test_a_slow_rewind_or_skip_says_so_and_can_be_stopped(start, tmp_path):
    with start("Treacle") as session:
        session.wait_for("Score")
        session.send(ESC + "6" + ESC + "0" + "2" * 100)  # Restart, skip, and step on.
        session.wait_for("PAUSED")
        session.wait_until(lambda: "Time 5.8" in session.text)
        (tmp_path / "thick").touch()
        for choice, words in ("4", "Rewinding"), ("0", "Looking for the next event"):
            session.send(choice)
            session.wait_for(words)
            assert "Esc stops" in session.text
            session.send(ESC)
            session.wait_for("Stopped.")
            assert "PAUSED" in session.text
        session.send("4")
        session.wait_for("Rewinding")
        session.send(CTRL_C)
        assert session.finish() == 0


def test_a_rewind_that_is_stopped_changes_nothing():
    def stop_half_way(progress):
        if progress == "Rewinding: 50%.":
            raise InterruptedError

    tape = run(Recorder(Match(board("Ball b 5 5 3 0"), 0)), 1.5)
    earlier = state(tape.match.simulation)
    now = state(run(tape, 1).match.simulation)
    with pytest.raises(InterruptedError):
        tape.rewind(stop_half_way)
    assert state(tape.match.simulation) == now
    assert tape.rewind() and state(tape.match.simulation) == earlier
