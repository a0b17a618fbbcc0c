"""What happens when a ball collides with another ball or with a shape.

A collision is a bounce, unless it is so gentle that the two would be pressed together
again at once. Then it is inelastic: they stop approaching, and no trigger fires.
Two balls get equal and opposite impulses, so momentum is kept either way.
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
    """Add to a ball's true velocity along a normal, but not past the top speed."""
    dvx, dvy = queue.gravity_since_middle(ball)
    top_speed = ball.laws.top_speed
    vx, vy = ball.vx + dvx + impulse * nx, ball.vy + dvy + impulse * ny
    speed = hypot(vx, vy)
    if speed > top_speed:  # A ball that was already faster may keep its speed.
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
    bounces = approach > gentle_speed(a, b, nx, ny, contacts)
    overlap_left = DEEPEST + distance - BALL_DIAMETER
    if bounces and not (a in queue.jammed and b in queue.jammed):
        impulse = approach  # Elastic: they swap their speeds along the normal.
    elif approach * STEP > DEPTH_SHARE * overlap_left:
        impulse = approach / 2  # Inelastic: they go on at their average speed.
    else:
        return False
    push(queue, a, nx, ny, -impulse)
    push(queue, b, nx, ny, impulse)
    return True


def gentle_speed(a: Ball, b: Ball, nx: float, ny: float, contacts: Contacts) -> float:
    """Return the fastest that two balls can run into each other and not bounce.

    It is 0 for free balls. It is more if one rests on the other, or if they are hemmed
    in, but not side by side: a row on the floor makes a Newton's cradle.
    """
    laws, speed = laws_between(a, b), 0.0
    if hemmed_in := a.collisions + b.collisions:
        upright = abs(laws.upness(nx, ny))  # 0 for balls side by side.
        speed = laws.hop_speed * min(hemmed_in, MOST_HEMMED_IN) * upright
    if (contact := contacts.get((a, b))) and contact.prevents_bounce():
        return max(speed, laws.rest_speed)
    return speed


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
    """Let a ball pass into a shape, be caught by it, land on it, or bounce off it."""
    touches = find_touches(queue, ball, shape, contacts)
    if touches[0].outcome is Outcome.PASS:
        pass_into(queue, ball, shape)
    elif catcher := first_catcher(touches):
        be_caught(queue, ball, touches, catcher)
    elif isinstance(shape, Bar) and shape.spin:
        bounce_off_bar(queue, ball, touches, shape)
    elif touches[0].gentle:
        land(queue, ball, touches)
    else:
        bounce(queue, ball, touches)


def find_touches(
    queue: CollisionQueue, ball: Ball, first: Segment, contacts: Contacts
) -> list[Touch]:
    """Return how a ball touches one shape, and then each solid one that it also does.

    It touches two at once in a corner, or on the seam between two squares.
    """
    (x, y), (dvx, dvy) = queue.position(ball), queue.gravity_since_middle(ball)
    touches = []
    for shape in [first] + [each for each in ball.shapes if each is not first]:
        gap, nx, ny = shape.at(queue.now).touch(x, y)
        if gap <= TINY or shape is first:
            ux, uy = surface_velocity(shape, x, y)
            approach = (ux - ball.vx - dvx) * nx + (uy - ball.vy - dvy) * ny
            outcome = queue.outcome(ball, shape.owner)
            limit = resting_speed(contacts.get((ball, shape)), nx, ny, ball.laws)
            caught = shape is first and outcome is Outcome.CATCH  # However slow it is.
            gentle = approach - TINY <= limit and not caught
            if shape is first or outcome is not Outcome.PASS:
                touches.append(Touch(shape, nx, ny, approach, outcome, gentle))
    return touches


def first_catcher(touches: list[Touch]) -> str:
    """Return the name of the first owner that would catch the ball, or else ""."""
    for touch in touches:
        if touch.outcome is Outcome.CATCH and not touch.gentle:
            return touch.shape.owner
    return ""


def record_hits(
    queue: CollisionQueue, ball: Ball, touches: list[Touch], catcher: str = ""
) -> None:
    """Record a hit for each touch that is not gentle."""
    for touch in touches:
        if not touch.gentle:
            owner = touch.shape.owner
            outcome = Outcome.CATCH if owner == catcher else Outcome.BOUNCE
            queue.record(ball, owner, outcome)


def pass_into(queue: CollisionQueue, ball: Ball, shape: Segment) -> None:
    """Let a ball go straight on, and ignore this owner's shapes until it is out."""
    ball.inside += (shape.owner,)
    queue.record(ball, shape.owner, Outcome.PASS)


def be_caught(
    queue: CollisionQueue, ball: Ball, touches: list[Touch], catcher: str
) -> None:
    """Take a ball out of the step, with the true velocity that it has now."""
    record_hits(queue, ball, touches, catcher)
    dvx, dvy = queue.gravity_since_middle(ball)
    ball.vx, ball.vy, ball.skip_energy_check = ball.vx + dvx, ball.vy + dvy, True
    queue.caught.append(ball)


def land(queue: CollisionQueue, ball: Ball, touches: list[Touch]) -> None:
    """Let a ball slide along the still shapes that it has touched gently."""
    record_hits(queue, ball, touches)
    normals = [(t.nx, t.ny) for t in touches if t.gentle and not t.shape.spin]
    queue.redirect(ball, *slide(ball.vx, ball.vy, normals))
    queue.landed.append(ball)


def bounce(queue: CollisionQueue, ball: Ball, touches: list[Touch]) -> None:
    """Bounce a ball off still shapes, along the normal: straight out of the surface.

    The push cancels the ball's approach. Then it gives back the fraction `restitution`
    of that speed or, if it is more, a kicker's `kick`. Shapes that are hit at one
    instant act as one, with an average normal.
    """
    record_hits(queue, ball, touches)
    nx, ny, restitution, kick = 0.0, 0.0, inf, 0.0
    for touch in touches:
        if not touch.gentle and not touch.shape.spin:
            nx += touch.nx * touch.approach
            ny += touch.ny * touch.approach
            restitution = min(restitution, touch.shape.bounce)
            kick = max(kick, touch.shape.kick)
    length = hypot(nx, ny)
    nx, ny = nx / length, ny / length
    dvx, dvy = queue.gravity_since_middle(ball)
    approach = -((ball.vx + dvx) * nx + (ball.vy + dvy) * ny)
    if kick or restitution > 1:
        ball.skip_energy_check = True  # Such a shape adds energy.
    push(queue, ball, nx, ny, approach + max(restitution * approach, kick))


def bounce_off_bar(
    queue: CollisionQueue, ball: Ball, touches: list[Touch], bar: Bar
) -> None:
    """Bounce a ball off a turning bar, which is the first thing that it touches."""
    record_hits(queue, ball, touches)
    queue.count_blow(bar, ball)
    touch = touches[0]
    # Allow for gravity, so that the ball's path leaves the bar that fast too.
    least = LEAST_PARTING + hypot(*queue.gravity_since_middle(ball))
    parting = max(bar.bounce * touch.approach, least)
    ball.skip_energy_check = True  # The bar adds energy.
    push(queue, ball, touch.nx, touch.ny, touch.approach + parting)
