"""Quicker ways through the easiest steps, which are most of the steps in a game.

Each leaves a world just as the phases of `World.step` would, to the last bit, and
tests/physics/test_short_cuts.py checks that. So a reader can skip this file.
"""

from math import hypot

from gizmoball.physics.ball import Ball, OutcomeOf
from gizmoball.physics.broad_phase import ShapeIndex
from gizmoball.physics.collision_queue import Hit
from gizmoball.physics.contacts import SOLVED, Contacts, with_shapes
from gizmoball.physics.geometry import HALF_STEP, STEP, TINY, exposed_surfaces
from gizmoball.physics.islands import Sleepers
from gizmoball.physics.laws import Outcome


def take_short_cut(
    balls: list[Ball],
    index: ShapeIndex,
    contacts: Contacts,
    sleepers: Sleepers,
    outcome_of: OutcomeOf,
) -> list[Hit] | None:
    """Play a whole step and return its hits, if all balls sleep or there is only one.

    Return None if the step is not an easy one, and leave it to be played in full.
    """
    if len(balls) != 1 or (ball := balls[0]).asleep or sleepers.islands:
        return [] if all_stay_asleep(balls, sleepers) else None
    x, y, vx, vy, laws = ball.x, ball.y, ball.vx, ball.vy, ball.laws
    speed = hypot(vx, vy)
    friction = laws.keep - laws.drag * speed
    pushed = ball.last_push or vx != ball.end_vx or vy != ball.end_vy
    if pushed or friction < 0.0 or speed <= TINY:
        return None
    ball.vx, ball.vy = vx * friction + laws.half_gx, vy * friction + laws.half_gy
    travel = hypot(ball.vx, ball.vy) * STEP
    ball.clearance -= travel
    if ball.clearance <= 0.0:
        index.find_shapes(ball, x, y, travel)
    if not ball.shapes and not contacts:  # The commonest step: nothing is in reach.
        ball.x += ball.vx * STEP
        ball.y += ball.vy * STEP
        ball.end_vx = ball.vx
        ball.end_vy = ball.vy = ball.vy + laws.half_gy
        return []
    hits = move_among_shapes(ball, contacts, outcome_of)
    if hits is None:  # The step was not easy after all, so put the ball back.
        ball.x, ball.y, ball.vx, ball.vy = x, y, vx, vy
    ball.end_vx, ball.end_vy = ball.vx, ball.vy
    return hits


def all_stay_asleep(balls: list[Ball], sleepers: Sleepers) -> bool:
    """Return True if every ball is asleep, and nothing has pushed or disturbed one."""
    for ball in balls:
        if not ball.asleep or ball.vx or ball.vy:
            return False
    return not sleepers.disturbed()


def move_among_shapes(
    ball: Ball, contacts: Contacts, outcome_of: OutcomeOf
) -> list[Hit] | None:
    """Roll, fly or bounce a lone ball, and return its hits, or None if it does more."""
    if contacts:
        return [] if roll(ball, contacts, outcome_of) else None
    if with_shapes({}, [ball], outcome_of):  # It is coming to rest on a shape.
        return None
    return [] if fly(ball) else bounce_once(ball, outcome_of)


def fly(ball: Ball, now: float = 0.0) -> bool:
    """Move a ball to the end of its path, or return False if it would hit a shape."""
    for shape in ball.shapes:
        x, y = ball.x + ball.vx * now, ball.y + ball.vy * now
        if shape.impact(x, y, ball.vx, ball.vy, now) <= STEP:
            return False
    ball.x += ball.vx * STEP
    ball.y += ball.vy * STEP
    ball.vy += ball.laws.half_gy
    return True


def bounce_once(ball: Ball, outcome_of: OutcomeOf) -> list[Hit] | None:
    """Bounce a ball off a level, springy surface, or return None if it does more."""
    x, y, vy, laws = ball.x, ball.y, ball.vy, ball.laws
    shape, *others = ball.shapes
    time = shape.impact(x, y, ball.vx, vy, 0.0)
    if others or shape.kick or shape.bounce != 1:
        return None
    since_middle = laws.gy * (time - HALF_STEP)  # What gravity has added since then.
    ball.x, ball.y, ball.vy = x + ball.vx * time, y + vy * time, vy + since_middle
    _, nx, ny = shape.touch(ball.x, ball.y)
    if nx or -ball.vy * ny - TINY <= laws.rest_speed:  # A slope, or a gentle landing.
        return None
    if outcome_of(ball, shape.owner) is not Outcome.BOUNCE:
        return None
    ball.vy = -ball.vy - since_middle
    ball.x, ball.y = x, y + (vy - ball.vy) * time  # As in `CollisionQueue.redirect`.
    ball.slow_steps = 0
    return [Hit(ball, shape.owner, time, Outcome.BOUNCE)] if fly(ball, time) else None


def roll(ball: Ball, contacts: Contacts, outcome_of: OutcomeOf) -> bool:
    """Move a ball along one straight surface, or return False if it does more.

    The surface pushes back twice, as it does in `World.support` and `World.settle`.
    """
    ((_, shape), contact), *others = contacts.items()
    impulse = push_back(ball, contact.impulse, contact.gap, contact.nx, contact.ny)
    if others or not (impulse and fly(ball)):
        return False
    surfaces = exposed_surfaces(ball.shapes, ball.x, ball.y)
    if len(surfaces) != 1 or surfaces[0][0] is not shape:
        return False
    surface, gap, nx, ny = surfaces[0]
    solid = outcome_of(ball, surface.owner) is Outcome.BOUNCE
    impulse = push_back(ball, impulse, gap, nx, ny)
    if not (impulse and solid) or ball.speed <= ball.laws.sleep_speed:
        return False
    contact.impulse, contact.gap, contact.nx, contact.ny = impulse, gap, nx, ny
    ball.slow_steps = 0
    return True


def push_back(ball: Ball, impulse: float, gap: float, nx: float, ny: float) -> float:
    """Let a surface hold a ball up with the same impulse as last time, and return it.

    On a straight surface that is right but for rounding, which is corrected. If it is
    further out, the real solver is needed, so change nothing and return 0.
    """
    vx, vy = ball.vx + impulse * nx, ball.vy + impulse * ny
    error = -(vx * nx + vy * ny) - (gap / STEP if gap > 0.0 else 0.0)
    if abs(gap) > TINY / 2 or abs(error) > TINY or impulse < TINY:
        return 0.0
    change = error if abs(error) > SOLVED else 0.0
    ball.vx, ball.vy = vx + change * nx, vy + change * ny
    return impulse + change
