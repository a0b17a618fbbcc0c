"""Quicker ways through the easiest steps, which are most of the steps in a game.

Each leaves a world just as the phases of `World.step` would, to the last bit, and
tests/physics/test_short_cuts.py checks that. So a reader can skip this file.
"""

from math import hypot
from typing import TYPE_CHECKING

from gizmoball.physics.ball import Ball
from gizmoball.physics.collision_queue import Hit
from gizmoball.physics.contacts import SOLVED, with_shapes
from gizmoball.physics.geometry import HALF_STEP, STEP, TINY, exposed_surfaces
from gizmoball.physics.laws import Outcome

if TYPE_CHECKING:
    from gizmoball.physics.world import World


def take_short_cut(world: "World") -> list[Hit] | None:
    """Do a whole step and return its hits, if all balls sleep or there is only one.

    Return None if the step is not an easy one, and leave it to be done in full.
    """
    balls, sleepers = world.balls, world.sleepers
    if world.bars.turning:
        return None
    if len(balls) != 1 or balls[0].asleep or sleepers.islands:
        for ball in balls:
            if not ball.asleep or ball.vx or ball.vy:
                return None
        return None if sleepers.disturbed() else []
    ball, laws = balls[0], world.laws
    x, y, vx, vy, speed = ball.x, ball.y, ball.vx, ball.vy, hypot(ball.vx, ball.vy)
    friction = laws.keep - laws.drag * speed
    pushed = ball.last_push or vx != ball.end_vx or vy != ball.end_vy
    if pushed or friction < 0.0 or speed <= TINY:
        return None
    ball.vx, ball.vy = vx * friction + laws.half_gx, vy * friction + laws.half_gy
    travel = hypot(ball.vx, ball.vy) * STEP
    ball.clearance -= travel
    if ball.clearance <= 0.0:
        world.index.find_shapes(ball, x, y, travel)
    hits: list[Hit] | None = None
    if world.contacts:
        hits = [] if roll(world, ball) else None
    elif not (ball.shapes and with_shapes({}, [ball], world.outcome_of)):
        hits = [] if fly(ball) else bounce_once(world, ball)
    if hits is None:  # Put it back.
        ball.x, ball.y, ball.vx, ball.vy = x, y, vx, vy
    ball.end_vx, ball.end_vy = ball.vx, ball.vy
    return hits


def fly(ball: Ball, now: float = 0.0) -> bool:
    """Move a ball to the end of its path, or return False if it would hit a shape."""
    x, y, vx, vy = ball.x, ball.y, ball.vx, ball.vy
    for shape in ball.shapes:
        if shape.impact(x + vx * now, y + vy * now, vx, vy, now) <= STEP:
            return False
    ball.x, ball.y, ball.vy = x + vx * STEP, y + vy * STEP, vy + ball.laws.half_gy
    return True


def bounce_once(world: "World", ball: Ball) -> list[Hit] | None:
    """Bounce a ball off a level, springy surface, or return None if it does more."""
    x, y, vy, laws, (shape, *others) = ball.x, ball.y, ball.vy, ball.laws, ball.shapes
    time = shape.impact(x, y, ball.vx, vy, 0.0)
    if others or shape.kick or shape.bounce != 1:
        return None
    offset = laws.gy * (time - HALF_STEP)
    ball.x, ball.y, ball.vy = x + ball.vx * time, y + vy * time, vy + offset
    _, nx, ny = shape.touch(ball.x, ball.y)
    if nx or -ball.vy * ny - TINY <= laws.rest_speed:
        return None
    if world.outcome_of(ball, shape.owner) is not Outcome.BOUNCE:
        return None
    ball.vy = -ball.vy - offset
    ball.x, ball.y, ball.slow_steps = x, y + (vy - ball.vy) * time, 0
    return [Hit(ball, shape.owner, time, Outcome.BOUNCE)] if fly(ball, time) else None


def roll(world: "World", ball: Ball) -> bool:
    """Move a ball along one straight surface, or return False if it does more."""
    ((_, shape), contact), *others = world.contacts.items()
    impulse = bear(ball, contact.impulse, contact.gap, contact.nx, contact.ny)
    if others or not (impulse and fly(ball)):
        return False
    surfaces = exposed_surfaces(ball.shapes, ball.x, ball.y)
    if len(surfaces) != 1 or surfaces[0][0] is not shape:
        return False
    surface, gap, nx, ny = surfaces[0]
    solid = world.outcome_of(ball, surface.owner) is Outcome.BOUNCE
    impulse = bear(ball, impulse, gap, nx, ny)
    if not (impulse and solid) or ball.speed <= ball.laws.sleep_speed:
        return False
    contact.impulse, contact.gap, contact.nx, contact.ny = impulse, gap, nx, ny
    ball.slow_steps = 0
    return True


def bear(ball: Ball, impulse: float, gap: float, nx: float, ny: float) -> float:
    """Solve a ball's one contact, starting from its last impulse. Return the new one.

    Return 0 unless they are the same but for rounding, as on a straight surface.
    """
    vx, vy = ball.vx + impulse * nx, ball.vy + impulse * ny
    error = -(vx * nx + vy * ny) - (gap / STEP if gap > 0.0 else 0.0)
    if abs(gap) > TINY / 2 or abs(error) > TINY or impulse < TINY:
        return 0.0
    change = error if abs(error) > SOLVED else 0.0
    ball.vx, ball.vy = vx + change * nx, vy + change * ny
    return impulse + change
