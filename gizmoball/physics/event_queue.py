"""Predict a step's collisions, and give them in order of time.

Textbooks call this an event queue, and the method event-driven simulation.

During a step, a ball's path is a straight line: at time t it is at (x + vx*t,
y + vy*t). A collision swaps that line for another through the same point. So no ball
has to move until the step ends, and no part of the step is dropped.

The velocity of that line is the ball's true velocity at the middle of the step. At
any other moment, gravity makes the true vy differ from it by `vy_offset`. Bouncing
the true velocity is what keeps the energy exact.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from gizmoball.physics.ball import Ball
from gizmoball.physics.broad_phase import Nearby, Pair
from gizmoball.physics.geometry import (
    BALL_DIAMETER,
    HALF_STEP,
    STEP,
    Point,
    Segment,
    time_to_circle,
)
from gizmoball.physics.laws import Laws, Outcome, OutcomeOf

# A ball that has more collisions than this in one step is jammed, and stops. Without a
# limit, a row of balls from wall to wall would pass one blow to and fro for ever.
MOST_COLLISIONS = 500
COLLISIONS_PER_L = 4  # A fast ball is allowed more, or it would jam in a small box.

TWO_STEPS, DIAMETER_SQUARED = 2 * STEP, BALL_DIAMETER**2

# A predicted collision. It has a time; three numbers that settle a tie; the ball; what
# it runs into; and how many collisions those two had had in all when it was made.
Prediction = tuple[float, int, int, int, Ball, Ball | Segment, int]


class Hit(NamedTuple):
    """A ball has bounced off a shape, been caught by it, or begun to pass through."""

    ball: Ball
    owner: str
    time: float
    outcome: Outcome


class CollisionQueue:
    """One platform's collisions in one step: those to come, and their results."""

    def __init__(self, laws: Laws, outcome_of: OutcomeOf, nearby: Nearby) -> None:
        """Start at the beginning of the step, with nothing predicted."""
        self.laws, self.outcome_of, self.nearby = laws, outcome_of, nearby
        self.now = self.vy_offset = 0.0
        self.heap: list[Prediction] = []
        self.serial = count()
        self.hits: list[Hit] = []
        self.collided: list[Pair] = []  # The pairs of balls that have collided.
        self.caught: list[Ball] = []  # The balls that a shape's owner has taken.
        self.landed: list[Ball] = []  # The balls that have come to rest on a shape.
        self.jammed: list[Ball] = []

    def collisions(self) -> Iterator[tuple[Ball, Ball | Segment]]:
        """Yield each ball and what it runs into, and move the clock on to that moment.

        A prediction is skipped if either ball has collided since it was made.
        """
        while self.heap:
            time, _, _, _, ball, other, before = heappop(self.heap)
            others = other.collisions if isinstance(other, Ball) else 0
            gone = ball in self.caught or other in self.caught
            if ball.collisions + others == before and not gone:
                self.now, self.vy_offset = time, self.laws.gravity * (time - HALF_STEP)
                yield ball, other

    # The present moment

    def position(self, ball: Ball) -> Point:
        """Return where a ball is now."""
        return ball.x + ball.vx * self.now, ball.y + ball.vy * self.now

    def redirect(self, ball: Ball, vx: float, vy: float) -> None:
        """Put a ball on a new straight path, which goes through where it is now."""
        ball.x += (ball.vx - vx) * self.now
        ball.y += (ball.vy - vy) * self.now
        ball.vx, ball.vy = vx, vy

    def outcome(self, ball: Ball, owner: str) -> Outcome:
        """Ask what becomes of a ball, showing the owner its true position and speed."""
        path = ball.x, ball.y, ball.vy
        ball.x, ball.y = self.position(ball)
        ball.vy += self.vy_offset
        outcome = self.outcome_of(ball, owner)
        ball.x, ball.y, ball.vy = path
        return outcome

    def record(self, ball: Ball, owner: str, outcome: Outcome) -> None:
        """Note a hit. A square's corner is two of its sides, but it makes one hit."""
        hit = Hit(ball, owner, self.now, outcome)
        if hit not in self.hits:
            self.hits.append(hit)
        ball.slow_steps = 0  # Keep it awake, as the owner may be about to throw it.

    # Predictions

    def after_collision(self, ball: Ball) -> None:
        """Count a ball's collision, and predict what it runs into on its new path."""
        ball.collisions += 1
        ball.asleep = False
        if ball in self.caught:
            return
        if ball.collisions > MOST_COLLISIONS and self.jam_if_over_limit(ball):
            self.redirect(ball, 0.0, 0.0)
        else:
            self.nearby.index.search_one(ball, self.now)
            self.predict_shapes(ball)
        self.predict_pairs(self.nearby.pairs_with(ball))

    def jam_if_over_limit(self, ball: Ball) -> bool:
        """Mark a ball as jammed if it has collided too often. Return whether it is."""
        most = MOST_COLLISIONS + COLLISIONS_PER_L * ball.speed * STEP
        if ball.collisions > most and ball not in self.jammed:
            self.jammed.append(ball)
        return ball in self.jammed

    def predict_shapes(self, ball: Ball) -> None:
        """Queue each nearby shape that a ball will run into before the step ends."""
        for shape in ball.shapes:
            x, y = self.position(ball)
            time = shape.impact(x, y, ball.vx, ball.vy, self.now)
            if time <= STEP:
                order = time, 0, ball.number, next(self.serial)
                heappush(self.heap, (*order, ball, shape, ball.collisions))

    def predict_pairs(self, pairs: list[Pair]) -> None:
        """Queue each pair of balls that will collide before the step ends."""
        for a, b in pairs:
            x, y = a.x - b.x, a.y - b.y
            vx, vy = a.vx - b.vx, a.vy - b.vy
            # Most pairs are parting, or too slow to close their gap in a whole step.
            dot = x * vx + y * vy
            if dot < 0.0 and x * x + y * y + dot * TWO_STEPS <= DIAMETER_SQUARED:
                now = self.now
                x, y = x + vx * now, y + vy * now
                time = now + time_to_circle(x, y, vx, vy, BALL_DIAMETER)
                if time <= STEP:
                    if a.number > b.number:
                        a, b = b, a
                    order = time, a.number, b.number, next(self.serial)
                    heappush(self.heap, (*order, a, b, a.collisions + b.collisions))
