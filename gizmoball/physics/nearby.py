"""Find the few things that a ball could meet, without testing them all."""

from bisect import bisect_left, bisect_right
from collections import deque
from functools import cached_property
from math import hypot
from operator import attrgetter

from gizmoball.physics.ball import Ball
from gizmoball.physics.geometry import (
    BALL_DIAMETER,
    BALL_RADIUS,
    BAR_TRAVEL,
    FIELD_SIZE,
    Segment,
)

LOOK_AHEAD = 0.5  # A cell lists each shape that a ball in it is this close to.

Pair = tuple[Ball, Ball]


def cells_in(left: float, top: float, right: float, bottom: float) -> list[int]:
    """Return the numbers of the field's 1L cells that a box overlaps."""
    columns = range(max(0, int(left)), min(FIELD_SIZE, int(right) + 1))
    rows = range(max(0, int(top)), min(FIELD_SIZE, int(bottom) + 1))
    return [row * FIELD_SIZE + column for row in rows for column in columns]


class ShapeIndex:
    """A platform's shapes, filed by the cells that they are near."""

    def __init__(self, shapes: list[Segment]) -> None:
        """Keep the shapes; they are filed when a ball first needs them."""
        self.shapes = shapes

    @cached_property
    def cells(self) -> list[list[Segment]]:
        """The shapes near each cell."""
        cells: list[list[Segment]] = [[] for _ in range(FIELD_SIZE * FIELD_SIZE)]
        edge = BALL_RADIUS + LOOK_AHEAD
        for shape in self.shapes:
            left, top, right, bottom = shape.bounds()
            for cell in cells_in(left - edge, top - edge, right + edge, bottom + edge):
                cells[cell].append(shape)
        return cells

    def survey(self, ball: Ball) -> None:
        """Note the shapes within a ball's reach, and how much room it has."""
        x, y, reach = ball.mid_x, ball.mid_y, ball.reach
        if reach <= LOOK_AHEAD and 0 <= x < FIELD_SIZE and 0 <= y < FIELD_SIZE:
            candidates = self.cells[int(y) * FIELD_SIZE + int(x)]
        else:
            cells = cells_in(x - reach, y - reach, x + reach, y + reach)
            candidates = list({s: None for cell in cells for s in self.cells[cell]})
        room = LOOK_AHEAD
        ball.shapes = []
        for shape in candidates:
            gap = shape.touch(x, y)[0]
            if shape.spin:
                gap -= BAR_TRAVEL
            if gap < room:
                room = gap
            if gap < reach and shape.owner not in ball.inside:
                ball.shapes.append(shape)
        ball.seen_x, ball.seen_y = x, y
        ball.room = 0.0 if ball.shapes else room


class Crowd:
    """A platform's balls from left to right, by the middles of their paths."""

    def __init__(self, balls: list[Ball]) -> None:
        """Sort the balls in place, which is quick as they were nearly in order."""
        balls.sort(key=attrgetter("mid_x"))
        self.balls = balls
        self.xs = [ball.mid_x for ball in balls]
        self.widest = max([ball.reach for ball in balls], default=0.0)

    def pairs(self) -> list[Pair]:
        """Return the pairs that could touch in this step, unless both are asleep."""
        awake = [ball for ball in self.balls if not ball.asleep]
        if len(awake) > len(self.balls) / 3:
            return self.sweep()
        found = [pair for ball in awake for pair in self.pairs_with(ball)]
        # Two balls that are both awake have found each other: keep one of the two.
        return [(a, b) for a, b in found if b.asleep or a.name < b.name]

    def sweep(self) -> list[Pair]:
        """Find the pairs in one pass from left to right."""
        pairs, span = [], BALL_DIAMETER + 2 * self.widest
        behind: deque[Ball] = deque()  # The balls to the left that are still in range.
        for ball in self.balls:
            x, y, near = ball.mid_x, ball.mid_y, BALL_DIAMETER + ball.reach
            while behind and behind[0].mid_x < x - span:
                behind.popleft()
            top, bottom = y - span, y + span
            for other in behind:
                if (
                    top < other.mid_y < bottom
                    and hypot(other.mid_x - x, other.mid_y - y) < near + other.reach
                    and not (ball.asleep and other.asleep)
                ):
                    pairs.append((other, ball))
            behind.append(ball)
        return pairs

    def pairs_with(self, ball: Ball) -> list[Pair]:
        """Pair one ball, whose reach may just have grown, with all it could touch."""
        if ball.reach > self.widest:
            self.widest = ball.reach
        x, y, near = ball.mid_x, ball.mid_y, BALL_DIAMETER + ball.reach
        span = near + self.widest
        top, bottom = y - span, y + span
        first, last = bisect_left(self.xs, x - span), bisect_right(self.xs, x + span)
        return [
            (ball, other)
            for other in self.balls[first:last]
            if top < other.mid_y < bottom
            and other is not ball
            and hypot(other.mid_x - x, other.mid_y - y) < near + other.reach
        ]
