"""What happens when a ball collides with another ball or with a shape.

A collision is a bounce, unless it is so gentle that the two would be pressed together
again at once. Then it is inelastic: they stop approaching, and no trigger fires.
"""

from math import hypot, inf
from typing import NamedTuple

from gizmoball.physics.ball import Ball
from gizmoball.physics.collision_queue import CollisionQueue
from gizmoball.physics.contacts import Contacts, laws_between, resting_speed
from gizmoball.physics.geometry import (
    BALL_DIAMETER,
    STEP,
    TINY,
    Bar,
    Segment,
    slide,
    surface_velocity,
)
from gizmoball.physics.laws import Outcome

# Two balls that have already had n collisions in this step are hemmed in by others.
# Their next is gentle up to n times the hop speed, or a deep pile would rattle for a
# minute. No more than this many are counted, or a pile would swallow the hardest blow.
MOST_HEMMED_IN = 4

# DEEPEST is the most that two balls may overlap. Without it, a deep pile's weight would
# squash its lowest balls together. A gentle collision is ignored if, in one step, it
# would use up less than DEPTH_SHARE of the overlap that is still allowed. Otherwise a
# pile would pass ever smaller blows about without end.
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
    dvx, dvy = queue.offset(ball)
    top_speed = ball.laws.top_speed
    vx, vy = ball.vx + dvx + impulse * nx, ball.vy + dvy + impulse * ny
    speed = hypot(vx, vy)
    if speed > top_speed:
        scale = min(1.0, max(top_speed, hypot(ball.vx + dvx, ball.vy + dvy)) / speed)
        vx, vy = vx * scale, vy * scale
    queue.redirect(ball, vx - dvx, vy - dvy)


# A ball and a ball


def hit_ball(queue: CollisionQueue, a: Ball, b: Ball, contacts: Contacts) -> bool:
    """Give two balls equal and opposite impulses, along the line between their centres.

    Fast balls bounce, and slow or jammed ones go on together. If they will hardly
    overlap, do nothing and return False: a contact will stop them next step.
    """
    (ax, ay), (bx, by) = queue.position(a), queue.position(b)
    distance = hypot(bx - ax, by - ay)
    nx, ny = (bx - ax) / distance, (by - ay) / distance
    approach = (a.vx - b.vx) * nx + (a.vy - b.vy) * ny
    laws, gentle = laws_between(a, b), 0.0
    if hemmed_in := a.collisions + b.collisions:
        upright = abs(laws.upness(nx, ny))  # 0 for balls side by side.
        gentle = laws.hop_speed * min(hemmed_in, MOST_HEMMED_IN) * upright
    if (contact := contacts.get((a, b))) and contact.prevents_bounce():
        gentle = max(gentle, laws.rest_speed)
    if approach > gentle and not (a in queue.jammed and b in queue.jammed):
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
    gentle: bool  # Whether the ball comes to rest on it, with no hit.


def hit_shape(
    queue: CollisionQueue, ball: Ball, shape: Segment, contacts: Contacts
) -> None:
    """Let a ball pass into a shape, be caught by it, bounce off it, or land on it.

    `touches` lists that shape, and any others that the ball meets at the same instant.
    A gentle touch is a landing, and only a hard one is a hit. If two owners would catch
    the ball at once, the first of them gets it.
    """
    first, *others = touches(queue, ball, shape, contacts)
    if first.outcome is Outcome.PASS:
        ball.inside += (shape.owner,)
        queue.record(ball, shape.owner, Outcome.PASS)
        return
    solid = [first] + [touch for touch in others if touch.outcome is not Outcome.PASS]
    hard = [touch for touch in solid if not touch.gentle]
    catcher = ""
    for touch in hard:
        owner = touch.shape.owner
        catcher = catcher or (owner if touch.outcome is Outcome.CATCH else "")
        queue.record(ball, owner, Outcome.CATCH if owner == catcher else Outcome.BOUNCE)
    if catcher:
        dvx, dvy = queue.offset(ball)  # Correct for gravity, to this very instant.
        ball.vx, ball.vy, ball.skip_energy_check = ball.vx + dvx, ball.vy + dvy, True
        queue.caught.append(ball)
    elif isinstance(shape, Bar) and shape.spin:
        queue.count_blow(shape, ball)
        bounce_off_bar(queue, ball, first)
    elif not first.gentle:
        bounce(queue, ball, [touch for touch in hard if not touch.shape.spin])
    else:
        gentle = [(t.nx, t.ny) for t in solid if t.gentle and not t.shape.spin]
        queue.redirect(ball, *slide(ball.vx, ball.vy, gentle))
        queue.landed.append(ball)


def touches(
    queue: CollisionQueue, ball: Ball, first: Segment, contacts: Contacts
) -> list[Touch]:
    """Return how a ball touches one shape, and then any others that it touches now."""
    (x, y), (dvx, dvy) = queue.position(ball), queue.offset(ball)
    found = []
    for shape in [first] + [each for each in ball.shapes if each is not first]:
        gap, nx, ny = shape.at(queue.now).touch(x, y)
        if gap <= TINY or shape is first:
            ux, uy = surface_velocity(shape, x, y)
            approach = (ux - ball.vx - dvx) * nx + (uy - ball.vy - dvy) * ny
            outcome = queue.outcome(ball, shape.owner)
            limit = resting_speed(contacts.get((ball, shape)), nx, ny, ball.laws)
            caught = shape is first and outcome is Outcome.CATCH
            gentle = approach - TINY <= limit and not caught
            found.append(Touch(shape, nx, ny, approach, outcome, gentle))
    return found


def bounce(queue: CollisionQueue, ball: Ball, hard: list[Touch]) -> None:
    """Bounce a ball off still shapes, along the normal: straight out of the surface.

    The push cancels the ball's approach. Then it gives back the fraction `restitution`
    of that speed or, if it is more, a kicker's `kick`. Shapes that are hit at one
    instant act as one, with an average normal.
    """
    nx, ny, restitution, kick = 0.0, 0.0, inf, 0.0
    for touch in hard:
        nx += touch.nx * touch.approach
        ny += touch.ny * touch.approach
        restitution = min(restitution, touch.shape.bounce)
        kick = max(kick, touch.shape.kick)
    length = hypot(nx, ny)
    nx, ny = nx / length, ny / length
    dvx, dvy = queue.offset(ball)
    approach = -((ball.vx + dvx) * nx + (ball.vy + dvy) * ny)
    if kick or restitution > 1:
        ball.skip_energy_check = True  # Such a shape adds energy.
    push(queue, ball, nx, ny, approach + max(restitution * approach, kick))


def bounce_off_bar(queue: CollisionQueue, ball: Ball, touch: Touch) -> None:
    """Bounce a ball off a flipper's bar as it turns."""
    least = LEAST_PARTING + hypot(*queue.offset(ball))
    parting = max(touch.shape.bounce * touch.approach, least)
    ball.skip_energy_check = True  # The bar adds energy.
    push(queue, ball, touch.nx, touch.ny, touch.approach + parting)
