"""The shapes that a ball can touch, and when it will touch them.

Lengths are in L, the edge of a square bumper, and y points down. There is one
shape, a segment with a radius: a wall has no radius, a disc has no length, and a
flipper has both.
"""

from copy import copy
from math import cos, hypot, inf, radians, sin, sqrt

STEPS_PER_SECOND = 120
STEP = 1 / STEPS_PER_SECOND
HALF_STEP = STEP / 2
FIELD_SIZE = 20
BALL_RADIUS = 0.25
BALL_DIAMETER = 2 * BALL_RADIUS
NEVER = inf

# A gap or a speed this small is rounding error. Taken for real, it would have a ball
# that lies on a slope hit that slope again and again.
TINY = 1e-9
# A path that clips a corner this lightly misses it. Otherwise a rolling ball would
# trip on the seam between two squares.
GRAZE = 1e-8
# Things that are this close can be in resting contact. It is also the height of the
# lowest bounce. Without one, a dropped ball would hop, and fire triggers, for ever.
CONTACT_GAP = 0.015

BAR_LENGTH = 1.5
BAR_RADIUS = 0.25
BAR_SWING = 90
BAR_DEGREES_PER_STEP = 9  # 1080 degrees a second.
BAR_TRAVEL = radians(BAR_DEGREES_PER_STEP) * BAR_LENGTH  # Of the tip, in one step.
# The shortest stride in `Bar.impact`. Without it, the strides would shrink for ever as
# the gap closed.
BAR_PRECISION = 0.001

Point = tuple[float, float]


def time_to_circle(x: float, y: float, vx: float, vy: float, radius: float) -> float:
    """Return when a moving point comes within radius of the origin.

    That is the smaller root of the quadratic (x + vx*t)² + (y + vy*t)² = radius².

    >>> time_to_circle(-3, 0, 2, 0, radius=1)
    1.0
    """
    closing = -(x * vx + y * vy)
    if closing <= TINY:
        return NEVER
    speed2 = vx * vx + vy * vy
    discriminant = closing * closing - speed2 * (x * x + y * y - radius * radius)
    if discriminant <= speed2 * GRAZE:
        return NEVER
    time = (closing - sqrt(discriminant)) / speed2
    return time if time > 0.0 else 0.0


class Segment:
    """A fixed line with round ends, which starts at (x, y) and runs along (dx, dy)."""

    def __init__(self, start: Point, end: Point, radius: float = 0.0) -> None:
        """Join two points. The simulation then sets the owner, bounce and kick."""
        self.x, self.y = start
        self.length = hypot(end[0] - self.x, end[1] - self.y)
        self.dx = (end[0] - self.x) / self.length if self.length else 1.0
        self.dy = (end[1] - self.y) / self.length if self.length else 0.0
        self.radius = radius
        self.spin = 0.0  # Radians a second about the start, clockwise.
        self.owner = ""  # The name of the gizmo, or platform, whose surface this is.
        self.bounce = 1.0  # Its restitution: 1 is a perfect spring, and 0 is dead.
        self.kick = 0.0  # A ball that hits it leaves at least this fast.

    def __deepcopy__(self, _: object) -> "Segment":
        """Let copies of a game share a fixed shape, since it never changes."""
        return self

    @property
    def end(self) -> Point:
        """The centre of the far end."""
        return self.x + self.dx * self.length, self.y + self.dy * self.length

    def bounds(self) -> tuple[float, float, float, float]:
        """Return the left, top, right and bottom of all that this can ever cover."""
        (x, y), edge = self.end, self.radius
        left, right = (x, self.x) if x < self.x else (self.x, x)
        top, bottom = (y, self.y) if y < self.y else (self.y, y)
        return left - edge, top - edge, right + edge, bottom + edge

    def at(self, time: float) -> "Segment":
        """Return the shape as it stands part of the way through a step."""
        return self

    def gap(self, x: float, y: float) -> float:
        """Return the distance from this to the surface of a ball centred at (x, y).

        It is negative if they overlap.
        """
        x -= self.x
        y -= self.y
        # How far the ball's centre is along the segment's line, and to one side of it.
        along, across = x * self.dx + y * self.dy, x * self.dy - y * self.dx
        if along > self.length:
            along -= self.length
        elif along > 0.0:
            return abs(across) - self.radius - BALL_RADIUS
        return hypot(along, across) - self.radius - BALL_RADIUS

    def touch(self, x: float, y: float) -> tuple[float, float, float]:
        """Return the gap to a ball at (x, y), and the unit normal that points at it.

        >>> Segment((0, 0), (4, 0)).touch(1, 2)
        (1.75, 0.0, 1.0)
        """
        x -= self.x
        y -= self.y
        along = x * self.dx + y * self.dy
        if along > 0.0:
            if along > self.length:
                along = self.length
            x -= along * self.dx
            y -= along * self.dy
        distance = hypot(x, y)  # From the nearest point of the centre line.
        if not distance:  # The ball's centre is on that line, so either side will do.
            return -self.radius - BALL_RADIUS, self.dy, -self.dx
        return distance - self.radius - BALL_RADIUS, x / distance, y / distance

    def impact(self, x: float, y: float, vx: float, vy: float, now: float) -> float:
        """Return the time at which a ball, at (x, y) now, will hit this, or NEVER.

        Times are counted from the start of the step, and the ball flies straight. Its
        centre must come within `radius` of the centre line: by a side, or else an end.
        """
        x -= self.x
        y -= self.y
        dx, dy, radius = self.dx, self.dy, self.radius + BALL_RADIUS
        # Its distance from the line, and how fast that shrinks.
        height, approach = x * dy - y * dx, vy * dx - vx * dy
        if height < 0.0:  # It is on the other side.
            height, approach = -height, -approach
        if approach > TINY:
            wait = (height - radius) / approach if height > radius else 0.0
            if 0.0 <= (x + vx * wait) * dx + (y + vy * wait) * dy <= self.length:
                return now + wait  # It reaches the line between the two ends.
        elif height > radius - TINY:  # It is clear of the line, and comes no nearer.
            return NEVER
        far_x, far_y = x - dx * self.length, y - dy * self.length
        return now + min(
            time_to_circle(x, y, vx, vy, radius),
            time_to_circle(far_x, far_y, vx, vy, radius),
        )


class Bar(Segment):
    """A flipper's bar: a segment that swings a quarter turn about its start."""

    def __init__(self, pivot: Point, heading: int, sense: int) -> None:
        """Make an unswung bar. Its heading is where it points: 0 is right, 90 is down.

        It swings clockwise if sense is 1, and anticlockwise if sense is -1.
        """
        super().__init__(pivot, (pivot[0] + BAR_LENGTH, pivot[1]), BAR_RADIUS)
        self.heading, self.sense = heading, sense
        self.target = 0  # The angle that it is turning to: 0 or BAR_SWING.
        self.set_angle(0)

    def __deepcopy__(self, _: object) -> "Bar":
        """Give a copy of a game a bar of its own to turn."""
        return copy(self)

    def set_angle(self, angle: int) -> None:
        """Stop spinning, and stand swung by so many degrees from the heading."""
        self.angle = angle
        self.direction = radians(self.heading + self.sense * angle)
        self.dx, self.dy = cos(self.direction), sin(self.direction)
        self.spin = 0.0

    def reverse(self) -> None:
        """Set the target to the other end of the swing."""
        self.target = BAR_SWING - self.target

    @property
    def next_angle(self) -> int:
        """The angle after one more step, for a bar that is not yet at its target."""
        direction = 1 if self.target > self.angle else -1
        return self.angle + direction * BAR_DEGREES_PER_STEP

    def start_turning(self) -> None:
        """Spin at the rate that reaches the next angle as this step ends."""
        self.spin = radians(self.sense * (self.next_angle - self.angle)) / STEP

    def bounds(self) -> tuple[float, float, float, float]:
        """Return the left, top, right and bottom of a box round the whole swing."""
        span = BAR_LENGTH + BAR_RADIUS
        return self.x - span, self.y - span, self.x + span, self.y + span

    def at(self, time: float) -> Segment:
        """Return a still copy of the bar, part of the way through a step."""
        if not self.spin:
            return self
        direction = self.direction + self.spin * time
        tip = self.x + BAR_LENGTH * cos(direction), self.y + BAR_LENGTH * sin(direction)
        return Segment((self.x, self.y), tip, self.radius)

    def impact(self, x: float, y: float, vx: float, vy: float, now: float) -> float:
        """Return when a ball will hit the bar in this step, even if it is turning.

        No formula gives that time, so advance in strides. Each is only as long as the
        two could go, at their fastest, without touching: conservative advancement.
        """
        if not self.spin:
            return super().impact(x, y, vx, vy, now)
        fastest = hypot(vx, vy) + abs(self.spin) * BAR_LENGTH
        time = now
        while time <= STEP:
            ball_x, ball_y = x + vx * (time - now), y + vy * (time - now)
            gap, nx, ny = self.at(time).touch(ball_x, ball_y)
            if gap <= TINY:
                ux, uy = surface_velocity(self, ball_x, ball_y)
                if (ux - vx) * nx + (uy - vy) * ny > TINY:  # They are closing.
                    return time
            time += max(gap, BAR_PRECISION) / fastest
        return NEVER


def surface_velocity(shape: Segment, x: float, y: float) -> Point:
    """Return how fast a point would move if it turned with the shape.

    Along the normal, which is all that a bounce uses, the answer is the same for a
    ball's centre as for the spot that it touches.
    """
    return -shape.spin * (y - shape.y), shape.spin * (x - shape.x)


def sides(corners: list[Point]) -> list[tuple[Point, Point]]:
    """Return each corner of a polygon paired with the next."""
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def edges(corners: list[Point]) -> list[Segment]:
    """Return the outline of a polygon."""
    return [Segment(start, end) for start, end in sides(corners)]


def encloses(corners: list[Point], x: float, y: float) -> bool:
    """Return True if a convex polygon, listed clockwise, has (x, y) in it or on it.

    The point must be to the right of every side, as the sign of a cross product tells.
    """
    return bool(corners) and all(
        (bx - ax) * (y - ay) >= (by - ay) * (x - ax)
        for (ax, ay), (bx, by) in sides(corners)
    )


def box_corners(x: float, y: float, width: float, height: float) -> list[Point]:
    """Return a rectangle's corners, clockwise from the top left."""
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


Surface = tuple[Segment, float, float, float]  # A shape, and its `touch`: gap, nx, ny.


def exposed_surfaces(shapes: list[Segment], x: float, y: float) -> list[Surface]:
    """Return the shapes that none hides from a ball at (x, y), with gaps and normals.

    Straight sides are taken before corners. A shape is hidden if its nearest point is
    on or behind the line of a surface already taken. Without this, a ball that rolled
    along a row of squares would trip on their corners.
    """
    if len(shapes) == 1:
        return [(shapes[0], *shapes[0].touch(x, y))]
    found: list[Surface] = []
    touches = [(shape, *shape.touch(x, y)) for shape in shapes]
    touches.sort(key=corner_share)
    for shape, gap, nx, ny in touches:
        # It must be nearer than each surface taken, along that one's normal (mx, my).
        if all(
            (gap + BALL_RADIUS) * (nx * mx + ny * my) < its_gap + BALL_RADIUS - TINY
            for _, its_gap, mx, my in found
        ):
            found.append((shape, gap, nx, ny))
    return found


def corner_share(surface: Surface) -> float:
    """Return how much of a normal lies along its shape: 0 at a side, more at an end."""
    shape, _, nx, ny = surface
    return abs(shape.dx * nx + shape.dy * ny)


def slide(vx: float, vy: float, normals: list[Point]) -> Point:
    """Return the nearest velocity that goes into none of some surfaces.

    Each surface is given by its normal. A ball slides along a floor, and stops in a V:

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
            if all(along_x * x + along_y * y >= -TINY for x, y in normals):
                return along_x, along_y
            wedged = True
    return (0.0, 0.0) if wedged else (vx, vy)
