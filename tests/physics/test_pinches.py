"""A bar that would crush balls stalls. They come to rest, and it swings on later."""

from unittest.mock import patch

import pytest
from game_helpers import NO_FRICTION, SPACE, assert_sound, game, press, run, state
from physics_helpers import stored
from pytest import approx

from gizmoball.physics import world
from gizmoball.physics.bars import Bars

# In empty space, three balls between a bar that hangs down and the thing to its right.
PINCH = f"{SPACE}LeftFlipper f 5 5\nKeyConnect key 32 down f\n" + "".join(
    f"Ball b{n} {5.75 + n / 2} 6.5 0 0\n" for n in range(3)
)
SECOND_BAR = "LeftFlipper g 7 5\nKeyConnect key g down g"


@pytest.fixture
def failures(monkeypatch):
    """The angle of the bar, for each trial that has failed."""
    angles, stall = [], Bars.stall

    def counted(bars, bar, *others):
        angles.append(bar.angle)
        stall(bars, bar, *others)

    monkeypatch.setattr(Bars, "stall", counted)
    return angles


def held(text, seconds):
    sim = game(text)
    press(sim, "space")
    return run(sim, seconds, assert_sound)


def test_trapped_balls_come_to_rest_and_the_bar_stops_trying(failures):
    sim = held(stored("trapped4"), 3)
    assert all(ball.asleep for ball in sim.balls)
    assert sim.worlds.bars["f"].angle == 45 and 1 <= len(failures) <= 2


def test_balls_that_the_bar_has_just_struck_stop_as_it_stalls():
    sim = held(stored("trapped4"), 5 / 120)
    assert min(ball.speed for ball in sim.balls) > 50
    assert max(ball.speed for ball in run(sim, 1 / 120).balls) < 1


def test_one_trial_finds_every_bar_that_stalls():
    lower = PINCH.replace("5 5", "5 10").replace("6.5", "11.5").replace(" b", " c")
    text = PINCH + lower.replace(" f", " g") + "Square s 7 6\nSquare t 7 11"
    with patch.object(world, "CollisionQueue", wraps=world.CollisionQueue) as plays:
        sim = held(text, 1 / 120)
    assert [bar.angle for bar in sim.worlds.bars.values()] == [0, 0]
    assert plays.call_count == 2


def test_balls_that_never_sleep_do_not_keep_a_bar_trying(failures):
    sim = held(NO_FRICTION + stored("trapped4"), 3)
    assert not all(ball.asleep for ball in sim.balls)
    assert 1 <= len(failures) <= 3


def test_a_bar_swings_on_when_a_pressed_ball_is_knocked_out():
    sim = held(PINCH + "Square s 7 6\nBall cue 6.25 19 0 -20", 0.5)
    assert sim.worlds.bars["f"].angle == 0
    assert run(sim, 0.5, assert_sound).worlds.bars["f"].angle > 0


def test_a_bar_swings_on_when_a_target_behind_the_balls_drops():
    sim = held(PINCH + "Target t 7 6\nBall cue 19 6.5 -20 0", 0.5)
    assert sim.worlds.bars["f"].angle == 0
    assert run(sim, 0.4, assert_sound).worlds.bars["f"].angle == 90


def test_a_bar_swings_on_when_a_bar_behind_the_balls_swings_away():
    sim = held(PINCH + SECOND_BAR, 0.5)
    assert sim.worlds.bars["f"].angle == 0
    press(sim, "g")
    assert run(sim, 0.4, assert_sound).worlds.bars["f"].angle == 90


def test_a_stall_does_not_stop_a_ball_that_only_glances_off_the_pressed_ones():
    sim = held(PINCH + "Square s 7 6\nBall passer 6.75 7 -3 -0.1", 1 / 120)
    assert sim.worlds.bars["f"].angle == 0
    assert sim.balls[-1].vx == approx(-3)


def test_a_pinch_does_not_change_a_far_ball():
    far = "\nBall far 15 5 3 0"
    assert (
        state(held(stored("trapped4") + far, 1))[0][-1]
        == state(run(game(far), 1))[0][0]
    )
