"""Deal with what is touching when a step ends: balls that lie, roll, lean or pile up.

None of this is a hit, so none of it fires a trigger.
"""

from math import hypot, sqrt

from gizmoball.physics.ball import Ball
from gizmoball.physics.geometry import BALL_DIAMETER, TINY, Point
from gizmoball.physics.laws import Laws, Meet, Outcome
from gizmoball.physics.nearby import Pair

SLACK = 0.01  # Piled balls are left this far into each other, so they stay in touch.
CRADLE_GAP = 0.001

# Shared evenly, a pile's weight would need a pass for every ball it is deep. Moving
# the upper ball of each pair more than the lower settles any depth in one.
UPPER_BIAS = 0.4


def slide(vx: float, vy: float, normals: list[Point]) -> Point:
    """Return the nearest velocity that goes into none of the surfaces.

    >>> slide(3.0, 1.0, [(0.0, -1.0)])
    (3.0, 0.0)
    >>> slide(0.0, 1.0, [(0.6, -0.8), (-0.6, -0.8)])
    (0.0, 0.0)
    """
    wedged = False
    for nx, ny in normals:
        approach = -(vx * nx + vy * ny)
        if approach > 0:
            along_x, along_y = vx + approach * nx, vy + approach * ny
            if len(normals) == 1 or all(
                along_x * x + along_y * y >= -TINY for x, y in normals
            ):
                return along_x, along_y
            wedged = True
    return (0.0, 0.0) if wedged else (vx, vy)


def lie_on_shapes(ball: Ball, laws: Laws, meet: Meet) -> float:
    """Stop a ball's slow fall into the shapes it touches; return its push out."""
    touches = [shape.touch(ball.x, ball.y) for shape in ball.shapes]
    # Deepest first: at a seam that is the flat face, not the next square's corner.
    gap, nx, ny = min(touches)
    if gap > CRADLE_GAP:
        ball.supports = []
        return 0.0
    if gap < -TINY:
        shove(ball, -gap * nx, -gap * ny, laws)
        touches = [shape.touch(ball.x, ball.y) for shape in ball.shapes]
    near = [
        touch
        for touch, shape in zip(touches, ball.shapes, strict=True)
        if touch[0] <= CRADLE_GAP and meet(ball, shape.owner) is Outcome.BOUNCE
    ]
    normals = [(nx, ny) for _, nx, ny in near]
    if len(near) < 2 or not cradled(ball, normals, laws):
        normals = [(nx, ny) for apart, nx, ny in near if apart <= TINY]
    bear(ball, normals, laws)
    return -gap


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
    """Return True if a slow ball is dropping into a notch with no flat bottom.

    Between curves it never quite touches both sides at once, and would rock for ever.
    """
    return (
        ball.speed <= laws.rest_speed
        and all(abs(nx) > TINY for nx, _ in normals)
        and slide(ball.vx, ball.vy, normals) == (0.0, 0.0)
    )


def bear(ball: Ball, normals: list[Point], laws: Laws) -> None:
    """Let surfaces take a ball's weight. A firm approach is left to become a hit."""
    ball.supports = []
    for nx, ny in normals:
        if ny * laws.gravity < -TINY:
            ball.supported = True
            ball.tilt = max(ball.tilt, abs(nx))
    for nx, ny in normals:
        if -(ball.vx * nx + ball.vy * ny) <= laws.resting_speed(ny, ball.tilt):
            ball.supports.append((nx, ny))
    ball.vx, ball.vy = slide(ball.vx, ball.vy, ball.supports)


def touching(pairs: list[Pair], gravity: float) -> list[Pair]:
    """Return the pairs that overlap, as (lower, upper), from the bottom up."""
    found = [
        (a, b) if (a.y - b.y) * gravity > 0 else (b, a)
        for a, b in pairs
        if hypot(a.x - b.x, a.y - b.y) < BALL_DIAMETER and not (a.asleep and b.asleep)
    ]
    found.sort(key=lambda pair: -pair[0].y * gravity)
    return found


def part(lower: Ball, upper: Ball, laws: Laws) -> float:
    """Rest or bounce two balls that overlap, and return how far either is pushed."""
    x, y = upper.x - lower.x, upper.y - lower.y
    distance = hypot(x, y)
    nx, ny = (x / distance, y / distance) if distance else (1.0, 0.0)
    approach = (lower.vx - upper.vx) * nx + (lower.vy - upper.vy) * ny
    if lower.supported and approach < laws.resting_speed(ny, lower.tilt or upper.tilt):
        share = lean(lower, upper, ny)
    else:
        share, approach = 0.5, 2 * approach
        lower.rouse()
        upper.rouse()
    if approach > 0:
        upper.vx += approach * share * nx
        upper.vy += approach * share * ny
        lower.vx -= approach * (1 - share) * nx
        lower.vy -= approach * (1 - share) * ny
    excess = BALL_DIAMETER - SLACK - distance
    if excess > 0:
        upper.x += excess * share * nx
        upper.y += excess * share * ny
        lower.x -= excess * (1 - share) * nx
        lower.y -= excess * (1 - share) * ny
    return excess * (share or 1.0)


def lean(lower: Ball, upper: Ball, ny: float) -> float:
    """Note that one ball lies on another; return the upper one's share of any push."""
    if abs(ny) > TINY:
        upper.supported = upper.piled = lower.piled = True
        upper.tilt = lower.tilt = 1.0
    if lower.asleep or upper.asleep:
        return 1.0 if lower.asleep else 0.0
    return 0.5 + UPPER_BIAS * abs(ny)
