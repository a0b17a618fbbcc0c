"""What happens when a ball collides with another ball or with a shape.

A collision is a bounce, unless it is so gentle that the two would be pressed together
again at once. Then it is inelastic: they stop approaching, and no trigger fires.
"""

from math import hypot, inf
from typing import NamedTuple

from gizmoball.physics.ball import Ball
from gizmoball.physics.contacts import Contacts, resting_speed
from gizmoball.physics.event_queue import CollisionQueue
from gizmoball.physics.geometry import (
    BALL_DIAMETER,
    STEP,
    TINY,
    Segment,
    slide,
    surface_velocity,
)
from gizmoball.physics.laws import Outcome

# Two balls that have had n collisions in this step are hemmed in, and count as gentle
# up to n times the hop speed. Otherwise a deep pile would rattle for a minute, at great
# cost. But n stops here, or a pile would swallow even the hardest blow.
MOST_HEMMED_IN = 4

# Balls never overlap by more than DEEPEST. A gentle collision is ignored if a step of
# it would take their overlap no more than this share of the way there. Otherwise a pile
# would pass ever smaller blows about without end.
DEEPEST, DEPTH_SHARE = 0.04, 0.05

# A ball leaves a turning bar at least this much faster than the bar moves. Otherwise
# the bar would chase it in endless tiny hits.
LEAST_PARTING = 0.5


def resolve_collisions(queue: CollisionQueue, contacts: Contacts) -> None:
    """Deal with every collision of a step, the earliest first."""
    for ball, other in queue.collisions():
        if isinstance(other, Segment):
            hit_shape(queue, ball, other, contacts)
            queue.after_collision(ball)
        elif hit_ball(queue, ball, other, contacts):
            queue.collided.append((ball, other))
            queue.after_collision(ball)
            queue.after_collision(other)


def push(
    queue: CollisionQueue, ball: Ball, nx: float, ny: float, impulse: float
) -> None:
    """Add to a ball's velocity along a normal, but not past the top speed."""
    offset, top_speed = queue.vy_offset, queue.laws.top_speed
    vx, vy = ball.vx + impulse * nx, ball.vy + offset + impulse * ny
    speed = hypot(vx, vy)
    if speed > top_speed:
        scale = min(1.0, max(top_speed, hypot(ball.vx, ball.vy + offset)) / speed)
        vx, vy = vx * scale, vy * scale
    queue.redirect(ball, vx, vy - offset)


# A ball and a ball


def hit_ball(queue: CollisionQueue, a: Ball, b: Ball, contacts: Contacts) -> bool:
    """Give two balls equal and opposite impulses, along the line between their centres.

    Fast balls bounce, and slow ones go on together. If they are so slow that they will
    hardly overlap, do nothing and return False: a contact will stop them next step.
    """
    (ax, ay), (bx, by) = queue.position(a), queue.position(b)
    distance = hypot(bx - ax, by - ay)
    nx, ny = (bx - ax) / distance, (by - ay) / distance
    approach = (a.vx - b.vx) * nx + (a.vy - b.vy) * ny
    hemmed_in = min(a.collisions + b.collisions, MOST_HEMMED_IN)
    gentle = queue.laws.hop_speed * hemmed_in * abs(ny)  # 0 for balls side by side.
    if (contact := contacts.get((a, b))) and contact.prevents_bounce():
        gentle = max(gentle, queue.laws.rest_speed)
    if approach > gentle:
        impulse = approach  # Elastic: they swap their speeds along the normal.
    elif approach * STEP > DEPTH_SHARE * (DEEPEST + distance - BALL_DIAMETER):
        impulse = approach / 2  # Inelastic: they go on at their average speed.
    else:
        return False
    push(queue, a, nx, ny, -impulse)
    push(queue, b, nx, ny, impulse)
    return True


# A ball and a shape


class Touch(NamedTuple):
    """A shape that a ball is touching at the moment of a collision."""

    shape: Segment
    nx: float  # The unit normal, which points from the shape to the ball.
    ny: float
    approach: float  # The speed at which the two close, along the normal.
    outcome: Outcome


def hit_shape(
    queue: CollisionQueue, ball: Ball, shape: Segment, contacts: Contacts
) -> None:
    """Let a ball pass into a shape, be caught by it, bounce off it, or land on it.

    Other shapes that the ball touches at the same instant take part too.
    """
    first, *others = touches(queue, ball, shape)
    if first.outcome is Outcome.PASS:
        ball.inside += (shape.owner,)
        queue.record(ball, shape.owner, Outcome.PASS)
        return
    solid = [first] + [touch for touch in others if touch.outcome is not Outcome.PASS]
    too_fast = [  # To come to rest on.
        touch
        for touch in solid
        if touch.approach - TINY
        > resting_speed(contacts.get((ball, touch.shape)), touch.ny, queue.laws)
        or (touch is first and touch.outcome is Outcome.CATCH)
    ]
    if record_hits(queue, ball, too_fast):
        ball.vy += queue.vy_offset
        ball.energy = inf  # It takes energy out of play, so skip the energy check.
        queue.caught.append(ball)
    elif shape.spin:
        bounce_off_bar(queue, ball, first)
    elif first in too_fast:
        bounce(queue, ball, [touch for touch in too_fast if not touch.shape.spin])
    else:
        gentle = [(t.nx, t.ny) for t in solid if t not in too_fast and not t.shape.spin]
        queue.redirect(ball, *slide(ball.vx, ball.vy, gentle))
        queue.landed.append(ball)


def touches(queue: CollisionQueue, ball: Ball, first: Segment) -> list[Touch]:
    """Return how a ball touches one shape, and then any others that it touches now."""
    x, y = queue.position(ball)
    found = []
    for shape in [first] + [each for each in ball.shapes if each is not first]:
        gap, nx, ny = shape.at(queue.now).touch(x, y)
        if gap <= TINY or shape is first:
            ux, uy = surface_velocity(shape, x, y)
            approach = (ux - ball.vx) * nx + (uy - ball.vy - queue.vy_offset) * ny
            outcome = queue.outcome(ball, shape.owner)
            found.append(Touch(shape, nx, ny, approach, outcome))
    return found


def record_hits(queue: CollisionQueue, ball: Ball, hits: list[Touch]) -> bool:
    """Record each touch as a hit, and return True if the ball is caught.

    If two owners would catch the ball at once, the first of them gets it.
    """
    catcher = None
    for touch in hits:
        owner = touch.shape.owner
        if touch.outcome is Outcome.CATCH and catcher is None:
            catcher = owner
        outcome = Outcome.CATCH if owner == catcher else Outcome.BOUNCE
        queue.record(ball, owner, outcome)
    return catcher is not None


def bounce(queue: CollisionQueue, ball: Ball, hits: list[Touch]) -> None:
    """Bounce a ball off still shapes: v' = v - (1+e)(v.n)n, where e is the restitution.

    Shapes that are hit at one instant act as one, with an average normal.
    """
    nx, ny, restitution, kick = 0.0, 0.0, inf, 0.0
    for touch in hits:
        nx += touch.nx * touch.approach
        ny += touch.ny * touch.approach
        restitution = min(restitution, touch.shape.bounce)
        kick = max(kick, touch.shape.kick)
    length = hypot(nx, ny)
    nx, ny = nx / length, ny / length
    approach = -(ball.vx * nx + (ball.vy + queue.vy_offset) * ny)
    if kick or restitution > 1:
        ball.energy = inf  # Such a shape adds energy, so there is no limit this step.
    push(queue, ball, nx, ny, approach + max(restitution * approach, kick))


def bounce_off_bar(queue: CollisionQueue, ball: Ball, touch: Touch) -> None:
    """Bounce a ball off a flipper's bar as it turns."""
    least = LEAST_PARTING + abs(queue.vy_offset)
    parting = max(touch.shape.bounce * touch.approach, least)
    ball.energy = inf  # The bar adds energy, so there is no limit this step.
    push(queue, ball, touch.nx, touch.ny, touch.approach + parting)
