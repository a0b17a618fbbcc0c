"""Find the few things that a ball could meet, without testing them all.

A search may find too much but never too little. So this file decides how long a step
takes, and never how it ends.
"""

from bisect import bisect
from copy import deepcopy
from functools import cached_property
from math import floor, hypot
from operator import attrgetter

from gizmoball.physics.ball import Ball
from gizmoball.physics.geometry import (
    BALL_DIAMETER,
    BALL_RADIUS,
    BAR_TRAVEL,
    FIELD_SIZE,
    STEP,
    TOUCHING,
    Segment,
)

LOOK_AHEAD = 0.7  # A cell lists each shape that a ball in it is this close to.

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

    def __deepcopy__(self, copies: dict[int, object]) -> "ShapeIndex":
        """Let copies of a game share the index, unless it has bars, which turn."""
        shapes = deepcopy(self.shapes, copies)
        return self if shapes == self.shapes else ShapeIndex(shapes)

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

    def survey(self, ball: Ball, x: float, y: float, travel: float) -> None:
        """Note the shapes that a ball could reach from (x, y), and its room after."""
        reach = travel + TOUCHING
        if reach <= LOOK_AHEAD:
            candidates = self.cells[floor(y) * FIELD_SIZE + floor(x)]
        else:
            candidates = self.within(x - reach, y - reach, x + reach, y + reach)
        nearest = LOOK_AHEAD
        ball.shapes = shapes = []
        for shape in candidates:
            gap = shape.gap(x, y)
            if shape.spin:
                gap -= BAR_TRAVEL
            if gap < nearest:
                nearest = gap
            if gap < reach and shape.owner not in ball.inside:
                shapes.append(shape)
        ball.room = nearest - reach

    def within(self, *box: float) -> list[Segment]:
        """Return the shapes near any cell of a box, each once."""
        return list({s: None for cell in cells_in(*box) for s in self.cells[cell]})


class Crowd:
    """A platform's balls from left to right, as they stood when the step began."""

    def __init__(self, balls: list[Ball], fastest: float) -> None:
        """Line the balls up, which is quick as they were nearly in order."""
        balls.sort(key=attrgetter("x"))
        self.balls = balls.copy()
        self.xs = [ball.x for ball in balls]
        self.fastest = fastest  # No ball has gone faster in this step.

    def remove(self, ball: Ball) -> None:
        """Leave a ball out of all further searches."""
        at = self.balls.index(ball)
        del self.balls[at], self.xs[at]

    def pairs(self) -> list[Pair]:
        """Return the pairs that could meet on the paths that they set out on."""
        awake = [ball for ball in self.balls if not ball.asleep]
        if len(awake) < len(self.balls) / 2:
            return [pair for ball in awake for pair in self.pairs_with(ball)]
        pairs, balls, xs = [], self.balls, self.xs
        near = BALL_DIAMETER + self.fastest * STEP
        for after, ball in enumerate(balls, 1):  # Each need only look to its right.
            span = near + hypot(ball.vx, ball.vy) * STEP
            top, bottom = ball.y - span, ball.y + span
            for other in balls[after : bisect(xs, ball.x + span)]:
                if other.y < bottom and other.y > top:  # Quicker than a chain.
                    pairs.append((ball, other))
        return pairs

    def pairs_with(self, ball: Ball) -> list[Pair]:
        """Pair one ball, whose path may just have changed, with all it could touch."""
        speed = hypot(ball.vx, ball.vy)
        if speed > self.fastest:
            self.fastest = speed
        span = BALL_DIAMETER + TOUCHING + (speed + self.fastest) * STEP
        xs, pairs = self.xs, []
        top, bottom = ball.y - span, ball.y + span
        for other in self.balls[bisect(xs, ball.x - span) : bisect(xs, ball.x + span)]:
            if other.y < bottom and other.y > top and other is not ball:
                pairs.append((ball, other))
        return pairs
