"""The broad phase: find the few things that a ball could touch, without testing all.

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
    CONTACT_GAP,
    FIELD_SIZE,
    STEP,
    Segment,
)

LOOK_AHEAD = 0.74  # A cell lists each shape that a ball in that cell may be this near.
# The search for pairs reaches CONTACT_GAP further than it must. So if a contact speeds
# a ball up by less than this, the ball's pairs need not be sought again.
SPEED_MARGIN = CONTACT_GAP / 2 / STEP

Pair = tuple[Ball, Ball]


def cells_in(left: float, top: float, right: float, bottom: float) -> list[int]:
    """Return the numbers of the field's 1L cells that a box overlaps.

    >>> cells_in(0.5, 0.5, 1.5, 1.5)
    [0, 1, 20, 21]
    """
    columns = range(max(0, int(left)), min(FIELD_SIZE, int(right) + 1))
    rows = range(max(0, int(top)), min(FIELD_SIZE, int(bottom) + 1))
    return [row * FIELD_SIZE + column for row in rows for column in columns]


class ShapeIndex:
    """A platform's shapes, listed under each cell of the field that they are near."""

    def __init__(self, shapes: list[Segment]) -> None:
        """Keep the shapes. The lists are made when a ball first needs them."""
        self.shapes = shapes

    def __deepcopy__(self, copies: dict[int, object]) -> "ShapeIndex":
        """Copy the index for rewind, or share it if nothing in it can ever change.

        A fixed shape's deep copy is that same shape, and only a bar's is a new one. So
        the two lists are equal unless there is a bar, which the new index must list.
        """
        copied = deepcopy(self.shapes, copies)
        return self if copied == self.shapes else ShapeIndex(copied)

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

    def search(self, ball: Ball, now: float) -> None:
        """Bring `ball.shapes` up to date for the rest of a ball's path, from now."""
        travel = hypot(ball.vx, ball.vy) * (STEP - now)
        ball.clearance -= travel
        if ball.clearance <= 0.0:
            x, y = ball.x + ball.vx * now, ball.y + ball.vy * now
            self.find_shapes(ball, x, y, travel)

    def find_shapes(self, ball: Ball, x: float, y: float, travel: float) -> None:
        """Set `ball.shapes` to those that it could reach by travelling from (x, y).

        Also set `ball.clearance`: how much further it could go and still touch nothing.
        """
        reach = travel + CONTACT_GAP
        if reach <= LOOK_AHEAD:  # Its own cell lists all that it could reach.
            candidates = self.cells[floor(y) * FIELD_SIZE + floor(x)]
        else:
            cells = cells_in(x - reach, y - reach, x + reach, y + reach)
            once_each = {shape: None for cell in cells for shape in self.cells[cell]}
            candidates = list(once_each)
        nearest = LOOK_AHEAD  # A shape that is not listed is at least this far away.
        ball.shapes = shapes = []
        for shape in candidates:
            gap = shape.gap(x, y)
            if shape.spin:
                gap -= BAR_TRAVEL  # A turning bar may come to meet the ball.
            if gap < nearest:
                nearest = gap
            if gap < reach and shape.owner not in ball.inside:
                shapes.append(shape)
        ball.clearance = nearest - reach


class Nearby:
    """What may touch in one step: `pairs` of balls, and the balls `beside_shapes`.

    The balls are sorted from left to right, as two can touch only if they are close in
    that order. This is called sweep and prune. `bisect(xs, x)` finds by binary search
    how many of them are to the left of x.
    """

    def __init__(self, index: ShapeIndex, balls: list[Ball], bars_turn: bool) -> None:
        """Sort the balls, and search round each that is awake and has no clearance.

        A turning bar can reach any ball, so then none counts as asleep or as clear.
        """
        balls.sort(key=attrgetter("x"))
        self.index, self.balls, self.bars_turn = index, balls, bars_turn
        self.xs = [ball.x for ball in balls]  # As they were when the step began.
        self.awake = [ball for ball in balls if bars_turn or not ball.asleep]
        self.beside_shapes: dict[Ball, None] = {}  # A set that keeps its order.
        self.fastest = 0.0  # The highest speed that a search has seen in this step.
        for ball in self.awake:
            speed = ball.search_speed = hypot(ball.vx, ball.vy)
            if speed > self.fastest:
                self.fastest = speed
            ball.clearance -= speed * STEP
            if ball.clearance <= 0.0 or bars_turn:
                index.find_shapes(ball, ball.x, ball.y, speed * STEP)
                if ball.shapes:
                    self.beside_shapes[ball] = None
        self.pairs = self.all_pairs()

    def search_again(self, balls: list[Ball]) -> None:
        """Add what some balls may touch, if contacts have sped them up."""
        for ball in balls:
            gain = hypot(ball.vx, ball.vy) - ball.search_speed
            if gain > 0.0:
                self.index.search(ball, 0.0)
                self.beside_shapes[ball] = None
            if gain > SPEED_MARGIN:
                self.pairs += self.pairs_with(ball)

    def all_pairs(self) -> list[Pair]:
        """Return the pairs of balls that could touch, at their present speeds."""
        if len(self.awake) < len(self.balls) / 2:  # It is quicker to skip the sleepers.
            return [pair for ball in self.awake for pair in self.pairs_with(ball)]
        pairs, balls, xs = [], self.balls, self.xs
        near = BALL_DIAMETER + CONTACT_GAP + self.fastest * STEP
        # Each ball need only look to its right: at those from number `after` on.
        for after, ball in enumerate(balls, 1):
            span = near + ball.search_speed * STEP
            top, bottom = ball.y - span, ball.y + span
            for other in balls[after : bisect(xs, ball.x + span, after)]:
                if other.y > top and other.y < bottom:
                    pairs.append((ball, other))
        return pairs

    def pairs_with(self, ball: Ball) -> list[Pair]:
        """Pair one ball, whose path may just have changed, with all it could touch."""
        speed = hypot(ball.vx, ball.vy)
        if speed > self.fastest:
            self.fastest = speed
        span = BALL_DIAMETER + CONTACT_GAP + (speed + self.fastest) * STEP
        xs, pairs = self.xs, []
        top, bottom = ball.y - span, ball.y + span
        for other in self.balls[bisect(xs, ball.x - span) : bisect(xs, ball.x + span)]:
            if other.y > top and other.y < bottom and other is not ball:
                pairs.append((ball, other))
        return pairs
