"""Balls that lie, roll and lean. None of this is a hit, so none fires a trigger."""

from collections.abc import Sequence
from math import copysign, hypot, sqrt

from gizmoball.physics.ball import Ball
from gizmoball.physics.geometry import BALL_DIAMETER, TINY, TOUCHING, Point, Segment
from gizmoball.physics.laws import Laws, Meet, Outcome
from gizmoball.physics.nearby import Crowd

Contact = tuple[float, float, Ball | Segment]  # The normal, y first, and the thing.


def slide(vx: float, vy: float, normals: Sequence[Point]) -> Point:
    """Return the nearest velocity that goes into none of the surfaces.

    >>> slide(3.0, 1.0, [(0.0, -1.0)])
    (3.0, 0.0)
    >>> slide(0.0, 1.0, [(0.6, -0.8), (-0.6, -0.8)])
    (0.0, 0.0)
    """
    wedged = False
    for nx, ny in normals:
        approach = -(vx * nx + vy * ny)
        if approach > 0.0:
            along_x, along_y = vx + approach * nx, vy + approach * ny
            if len(normals) == 1 or all(
                along_x * x + along_y * y >= -TINY for x, y in normals
            ):
                return along_x, along_y
            wedged = True
    return (0.0, 0.0) if wedged else (vx, vy)


def holds(normals: list[Point], laws: Laws) -> bool:
    """Return True if gravity cannot move a ball that touches these surfaces."""
    fall = laws.gravity  # A second's worth: what stops a step's fall stops this too.
    return hypot(*slide(0.0, fall, normals)) <= TINY * abs(fall)


def note_weight(ball: Ball, normals: list[Point], laws: Laws) -> None:
    """Note whether any of these surfaces bears a ball, and how steep they are."""
    for nx, ny in normals:
        if ny * laws.gravity < -TINY:
            ball.supported = True
            ball.tilt = max(ball.tilt, abs(nx))


def contacts(ball: Ball, crowd: Crowd, now: float, meet: Meet) -> list[Contact]:
    """Return the solid things that a ball touches now, from the bottom up."""
    x, y = ball.x + ball.vx * now, ball.y + ball.vy * now
    found: list[Contact] = []
    for shape in ball.shapes:
        gap, nx, ny = shape.touch(x, y)
        near = gap <= TOUCHING and not shape.spin
        if near and meet(ball, shape.owner) is Outcome.BOUNCE:
            found.append((ny, nx, shape))
    for _, other in crowd.pairs_with(ball):
        dx, dy = x - other.x - other.vx * now, y - other.y - other.vy * now
        distance = hypot(dx, dy)
        if distance <= BALL_DIAMETER + TOUCHING:
            found.append((dy / distance, dx / distance, other))
    return sorted(found, key=lambda contact: contact[:2])


# When a step ends


def lie_on_shapes(ball: Ball, laws: Laws, meet: Meet) -> None:
    """Let shapes take a ball's weight. A firm approach is left to become a hit."""
    near = []
    for shape in ball.shapes:
        touch = shape.touch(ball.x, ball.y)
        if touch[0] <= TOUCHING and meet(ball, shape.owner) is Outcome.BOUNCE:
            near.append(touch)
    if not near:
        return
    gap, nx, ny = min(near)
    if gap < -TINY:  # A turning bar is only found to within its precision.
        shove(ball, -gap * nx, -gap * ny, laws)
    normals = [(nx, ny) for _, nx, ny in near]
    if len(near) < 2 or not cradled(ball, normals, laws):
        normals = [(nx, ny) for gap, nx, ny in near if gap <= TINY]
    note_weight(ball, normals, laws)
    ball.supports = [
        (nx, ny)
        for nx, ny in normals
        if -(ball.vx * nx + ball.vy * ny) <= laws.resting_speed(ny, ball.tilt)
    ]
    ball.vx, ball.vy = slide(ball.vx, ball.vy, ball.supports)


def shove(ball: Ball, right: float, down: float, laws: Laws) -> None:
    """Move a ball, and pay for any height out of its speed, so no energy is made."""
    ball.x += right
    ball.y += down
    speed2, cost = ball.vx**2 + ball.vy**2, -2 * laws.gravity * down
    if speed2 and cost > 0:
        scale = sqrt(max(0.0, 1 - cost / speed2))
        ball.vx *= scale
        ball.vy *= scale


def cradled(ball: Ball, normals: list[Point], laws: Laws) -> bool:
    """Return True if a slow ball is dropping into a notch with no flat bottom."""
    return (
        ball.speed <= laws.rest_speed
        and all(abs(nx) > TINY for nx, _ in normals)
        and slide(ball.vx, ball.vy, normals) == (0.0, 0.0)
    )


def trim(ball: Ball, laws: Laws) -> None:
    """Slow a ball that has more energy than it came by.

    One that was borne for only part of a step has been given all of its gravity. So
    the excess is in vy, and comes out of that first.
    """
    most = max(0.0, 2 * (ball.energy + laws.gravity * ball.y))  # As a speed, squared.
    if ball.vx**2 + ball.vy**2 > most + TINY * (1 + most):
        ball.vx = copysign(min(abs(ball.vx), sqrt(most)), ball.vx)
        ball.vy = copysign(sqrt(max(0.0, most - ball.vx**2)), ball.vy)
