"""A ball that a steady push presses to something rests, as it does under its weight."""

from math import dist, hypot

import pytest
from game_helpers import SPACE, assert_sound, game, run
from pytest import approx

MAGNET = "Square M 5 10\n"
CENTRE = 5.5, 10.5


def by_push(ball, dvx, dvy):
    by_hand(ball, dvx, dvy)
    ball.wake()  # As `game.push` does.


def by_hand(ball, dvx, dvy):
    ball.vx += dvx
    ball.vy += dvy


def magnet(change=by_push):
    """Return what pulls every ball towards the square M, at 60 L/s/s, between steps."""

    def pull(sim):
        for ball in sim.balls:
            dx, dy = CENTRE[0] - ball.x, CENTRE[1] - ball.y
            change(ball, 0.5 * dx / hypot(dx, dy), 0.5 * dy / hypot(dx, dy))

    return pull


def assert_rests(sim, pull):
    hits = sim.scoreboard.hits["M"]
    assert run(sim, 2, pull).scoreboard.hits["M"] == hits
    assert all(dist((ball.x, ball.y), CENTRE) < 1.5 for ball in sim.balls)
    assert_sound(sim)


def test_a_ball_stops_scoring_on_a_magnet():
    sim, pull = game("Gravity 8\n" + MAGNET + "Ball B 6.5 8 0 0"), magnet()
    pull(sim)  # A gizmo's tick comes before the first step.
    assert_rests(run(sim, 50, pull), pull)


@pytest.mark.parametrize("change", [by_push, by_hand])
@pytest.mark.parametrize(
    "text",
    [
        "Gravity 0\nBall B 6.5 8 0 0",
        "Ball B 5.5 12 0 0",
        "Gravity 0\nBall B 7 10.5 0 0\nBall C 8 10.5 0 0",
    ],
    ids=["with no gravity", "from below", "one behind another"],
)
def test_balls_rest_on_any_side_of_a_magnet(text, change):
    sim = run(game("Friction 1.5 0\n" + MAGNET + text), 6, magnet(change))
    assert_rests(sim, magnet(change))


def test_a_ball_falls_from_a_magnet_that_is_switched_off():
    sim = run(game("Friction 1 0\n" + MAGNET + "Ball B 5.5 11.3 0 0"), 3, magnet())
    assert sim.balls[0].y == approx(11.25)
    assert run(sim, 0.5).balls[0].y > 13


def test_a_steady_push_sideways_is_just_like_gravity():
    def push(sim):
        sim.game.push(sim.balls[0], 25 / 120, 0)

    sim = game("Gravity 0\nFriction 0 0\nBall B 19 5 0 0")
    (ball,) = run(sim, 0.1, push).balls
    before = (ball.vx - 25 / 120) ** 2 / 2 - 25 * ball.x
    run(sim, 10, push)
    assert (ball.vx - 25 / 120) ** 2 / 2 - 25 * ball.x == approx(before, abs=1e-6)


def test_an_orbit_round_a_magnet_neither_grows_nor_shrinks():
    def energy():
        return ball.speed**2 / 2 + 60 * dist((ball.x, ball.y), CENTRE)

    sim = game(SPACE + MAGNET + "Ball B 8 10.5 0 9")
    (ball,) = sim.balls
    before = energy()
    run(sim, 10, magnet())
    assert energy() == approx(before, rel=0.05)


def test_one_shove_is_not_steady_and_so_the_ball_bounces():
    sim = run(game(MAGNET + "Ball B 5.5 9.75 0 0"), 1)
    sim.game.push(sim.balls[0], 0, 10)
    assert run(sim, 0.1).scoreboard.hits["M"] == 1
    assert sim.balls[0].vy < -7
