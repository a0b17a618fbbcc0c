"""The numbers under "One ball, in numbers" in the physics' docstring are true."""

import re

from game_helpers import NO_FRICTION, game
from pytest import approx

from gizmoball import physics
from gizmoball.physics.collision_queue import CollisionQueue

MANUAL = physics.__doc__


def table(title):
    """Return the ball that an example starts with, and the values in its table."""
    text = MANUAL.split(f"\n{title}. ")[1]
    rows = text.split("\n\n")[1].splitlines()
    return re.search("`(Ball .*?)`", text)[1], [float(r.split()[-1]) for r in rows]


def test_the_falling_ball():
    ball_line, values = table("Falling")
    sim = game(ball_line)
    (ball,), (world,) = sim.balls, sim.worlds.values()
    factor = sim.laws.keep - sim.laws.drag * ball.speed
    world.accelerate()
    half_way = ball.vy
    world.move()
    assert [factor, half_way, ball.y, ball.vy] == approx(values, abs=5e-5)


def test_the_bouncing_ball(monkeypatch):
    seen, redirect = [], CollisionQueue.redirect

    def watch(queue, ball, vx, vy):
        _, added = queue.gravity_since_middle(ball)
        seen.extend([ball.vy, queue.now * 1000, added, ball.vy + added, vy])
        redirect(queue, ball, vx, vy)

    monkeypatch.setattr("gizmoball.physics.world.take_short_cut", lambda *_: None)
    monkeypatch.setattr(CollisionQueue, "redirect", watch)
    ball_line, values = table("Bouncing")
    sim = game(NO_FRICTION + ball_line)
    sim.step()
    (ball,) = sim.balls
    assert [*seen, ball.y, ball.vy] == approx(values, abs=5e-5)
    assert f"is {ball.vy**2 / 2 - 25 * ball.y:.6g} both before and after" in MANUAL
