"""The first three exercises of docs/writing-a-gizmo.md, and the page's own examples."""

import re
from pathlib import Path

import pytest
from game_helpers import SPACE, assert_sound, board, game, press, run, state, write_text
from pty_session import ROOT

from gizmoball import kit
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.kind_table import kind
from gizmoball.boardfile.reader import read_text
from gizmoball.cli.gizmo_files import load_gizmo_files
from gizmoball.play.match import Match
from gizmoball.play.rewind import Recorder
from gizmoball.render.scene import Scene


class Blinker(Gizmo):
    """Is there for five seconds, and remembers who called."""

    callers = []

    def hit(self, game, ball):
        self.callers.append(ball.name)

    def blocks(self, game, ball):
        return game.time < 5


@pytest.fixture(autouse=True)
def kinds(solutions):
    kind(Blinker)


# The ball reaches G at 0.25 s, and again every second if it bounces.
RALLY = (
    SPACE + "Platform P 0 0 1 6 1\n{} G 0 3 PLATFORM=P\nBall B .5 1.5 0 5 PLATFORM=P"
)


def recorded(text, seconds):
    return run(Recorder(Match(board(text), 0)), seconds)


def look(sim):
    return Scene(sim.board, sim.board.platforms, 1).game_picture(sim).lines()[4][1:3]


def test_a_brick_vanishes_after_three_hits_and_rewind_brings_it_back():
    tape = recorded(RALLY.format("Brick"), 2.75)
    assert (tape.match.simulation.scoreboard.hits, look(tape.match.simulation)) == (
        {"G": 3},
        "  ",
    )
    assert run(tape, 1).match.simulation.balls[0].y > 4
    assert tape.rewind() and tape.rewind()
    assert look(tape.match.simulation) == "11"
    assert run(tape, 9).match.simulation.scoreboard.hits == {"G": 3}


def test_what_a_gizmo_remembers_is_gone_at_a_restart_and_is_never_saved():
    layout = board(RALLY.format("Blinker"))
    saved = write_text(layout)
    for _ in range(2):
        tape = run(Recorder(Match(layout, 0)), 2.75)
        assert tape.match.simulation.gizmos.named("G").callers == ["B"] * 3
        assert tape.rewind()
        assert tape.match.simulation.gizmos.named("G").callers == ["B"] * 2
    assert (write_text(layout), layout.find("G").callers) == (saved, [])


@pytest.mark.parametrize("speed", [3, 200])
def test_a_gate_lets_a_ball_up_and_never_down(speed):
    text = RALLY.format("Gate").replace("1.5 0 5", f"5 0 -{speed}")
    tape = recorded(text, 1)
    for _ in range(400):
        tape.step()
        assert tape.match.simulation.balls[0].y < 3
    assert tape.match.simulation.scoreboard.hits["G"] > 0
    before = state(tape.match.simulation)
    assert tape.rewind()
    assert state(run(tape, 1).match.simulation) == before


def test_a_gate_decides_ball_by_ball():
    sim = game(SPACE + "Gate G 5 5\nBall A 5.25 4 0 2\nBall B 5.8 7 0 -2")
    assert [ball.vy for ball in run(sim, 1, assert_sound).balls] == [-2, -2]


@pytest.mark.parametrize(("speed", "passes"), [(5, 2), (110, 40)])
def test_a_spinner_scores_once_a_pass_and_leaves_the_ball_alone(speed, passes):
    text = RALLY.replace("0 5 ", f"0 {speed} ")
    tape = recorded(text.format("Spinner"), 2)
    alone = run(game(text.format("#")), 2)
    assert tape.match.simulation.balls[0].y == pytest.approx(alone.balls[0].y)
    assert tape.match.simulation.scoreboard.score == 10 * passes
    assert tape.rewind()
    assert tape.match.simulation.scoreboard.score == 5 * passes


def test_sleeping_balls_fall_when_their_support_stops_blocking():
    sim = game(
        "Friction 2 0\nPlatform P 0 0 1 20 1\nBlinker G 0 5 PLATFORM=P\n"
        "Ball A .25 4.75 0 0 PLATFORM=P\nBall B .75 4.75 0 0 PLATFORM=P\n"
        "Ball C .5 4.31 0 0 PLATFORM=P"
    )
    assert all(ball.asleep for ball in run(sim, 4.9).balls)
    assert all(ball.y > 10 for ball in run(sim, 2, assert_sound).balls)


def add_from_the_manual(name):
    """Load a whole file that docs/writing-a-gizmo.md shows."""
    manual = (ROOT / "docs" / "writing-a-gizmo.md").read_text("utf-8")
    blocks = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    (code,) = [block for block in blocks if f"class {name}" in block]
    Path("mine.py").write_text(code)
    load_gizmo_files(["mine.py"])


def test_the_manuals_booster_works_as_written():
    add_from_the_manual("Booster")
    sim = run(game("Booster G 5 10\nBall B 5.5 9.5 0 0"), 0.2)
    assert (sim.scoreboard.score, sim.balls[0].vy < -25) == (99, True)


def test_the_manuals_spring_reads_and_checks_its_speed():
    add_from_the_manual("Spring")
    sim = run(game(SPACE + "Spring G 5 10 SPEED=5\nBall B 5.5 9.5 0 9"), 0.2)
    assert sim.balls[0].vy == -5
    (problem,) = read_text("Spring G 5 10 SPEED=fast").problems
    assert "give a speed from 1 to 200" in problem.message


def test_the_manuals_cannon_holds_a_ball_until_its_key_fires_it():
    add_from_the_manual("Cannon")
    sim = run(game("Cannon G 5 10\nBall B 5.5 9 0 0\nKeyConnect key 32 down G"), 1)
    assert sim.balls[0].held_by == "G"
    press(sim, "space")
    assert (sim.balls[0].held_by, sim.balls[0].vx, sim.balls[0].vy) == (None, 20, -20)


def test_the_kit_offers_just_what_the_manual_names():
    manual = (ROOT / "docs" / "writing-a-gizmo.md").read_text("utf-8")
    offered = {name for name in vars(kit) if not name.startswith("_")}
    assert offered == set(kit.__all__) <= set(re.findall(r"\w+", manual))
