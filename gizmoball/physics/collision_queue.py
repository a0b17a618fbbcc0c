"""Predict a step's collisions, and give them in order of time.

Textbooks call this an event queue, and the method event-driven simulation.

During a step, a ball's path is a straight line: at time t it is at (x + vx*t,
y + vy*t). A collision swaps that line for another through the same point. So no ball
has to move until the step ends, and a collision drops no part of the step.

The velocity of that line is the ball's true velocity at the middle of the step. To get
the true one at any other moment, add `gravity_since_middle`. It is the true velocity
that bounces, and that keeps the energy exact.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from math import hypot
from typing import NamedTuple

from gizmoball.errors import BoardError
from gizmoball.physics.ball import Ball, OutcomeOf
from gizmoball.physics.broad_phase import Nearby, Pair
from gizmoball.physics.geometry import (
    BALL_DIAMETER,
    HALF_STEP,
    STEP,
    Bar,
    Point,
    Segment,
    time_to_circle,
)
from gizmoball.physics.laws import Outcome

# A ball that has more collisions than this in one step is jammed. Without a limit, a
# row of balls from wall to wall would pass one blow to and fro for ever. The longest
# row that has room to move needs 77, when it bounces off a wall.
MOST_COLLISIONS = 80
MOST_WITH_BARS = 500  # The limit once a bar has struck, or a small pile would stall it.
COLLISIONS_PER_L = 4  # A fast ball is allowed more, or it would jam in a small box.

# A turning bar that strikes balls more often than this in one step is crushing them, as
# they have nowhere to go. To lift a pile of 32 takes about 120 blows.
MOST_BLOWS = 150

# The most times that one platform's step may test whether two things will collide. Past
# it the game stops, and does not seem to hang. Tests are counted, and not seconds, so
# that a board does the same on every machine. A field full of balls needs one
# million, or five million if they move at 50 L/s.
MOST_TESTS = 20_000_000

TWO_STEPS, DIAMETER_SQUARED = 2 * STEP, BALL_DIAMETER**2

# A predicted collision, as the heap sorts it: its time; the numbers of the two things
# (0 for a shape) and a serial number, which settle a tie; the ball; what it runs into;
# and the sum of their `collisions`, which changes if the prediction goes out of date.
Prediction = tuple[float, int, int, int, Ball, Ball | Segment, int]


class Hit(NamedTuple):
    """A ball has bounced off a shape, been caught by it, or begun to pass through."""

    ball: Ball
    owner: str
    time: float
    outcome: Outcome


class CollisionQueue:
    """One platform's collisions in one step: those to come, and their results."""

    def __init__(self, nearby: Nearby, outcome_of: OutcomeOf) -> None:
        """Start at the beginning of the step, and predict each ball's collisions."""
        self.nearby, self.outcome_of = nearby, outcome_of
        self.now = 0.0  # The seconds since the step began.
        self.tests = 0  # How many times it has asked whether two things will collide.
        self.heap: list[Prediction] = []
        self.serial = count()
        self.hits: dict[Hit, None] = {}  # A dictionary keeps order, and drops repeats.
        self.collided: list[Pair] = []  # The pairs of balls that have collided.
        self.caught: list[Ball] = []  # The balls that a shape's owner has taken.
        self.landed: list[Ball] = []  # The balls that have come to rest on a shape.
        self.jammed: dict[Ball, int] = {}  # Each with its `collisions` when it jammed.
        self.blows: dict[Bar, list[Ball]] = {}  # What each turning bar has struck.
        self.crushing: list[Bar] = []  # The bars that have struck too many blows.
        for ball in nearby.beside_shapes:
            self.predict_shapes(ball)
        self.predict_pairs(nearby.pairs)

    def collisions(self) -> Iterator[tuple[Ball, Ball | Segment]]:
        """Yield each ball and what it runs into, and move the clock on to that moment.

        A prediction is skipped if either ball has collided since it was made.
        """
        while self.heap:
            time, _, _, _, ball, other, count_then = heappop(self.heap)
            other_count = other.collisions if isinstance(other, Ball) else 0
            if self.caught and (ball in self.caught or other in self.caught):
                continue
            if self.crushing and other in self.crushing:
                continue  # It will stall. Play on without it, in case others do too.
            if ball.collisions + other_count == count_then:
                self.now = time
                yield ball, other

    # The present moment

    def position(self, ball: Ball) -> Point:
        """Return where a ball is now."""
        return ball.x + ball.vx * self.now, ball.y + ball.vy * self.now

    def gravity_since_middle(self, ball: Ball) -> Point:
        """Return the velocity that gravity has added since the middle of the step.

        Before the middle, it points against gravity.
        """
        since_middle = self.now - HALF_STEP
        return ball.laws.gx * since_middle, ball.laws.gy * since_middle

    def redirect(self, ball: Ball, vx: float, vy: float) -> None:
        """Put a ball on a new straight path, which goes through where it is now.

        Its x and y become where it would have begun the step, on that path.
        """
        if ball.collisions >= MOST_COLLISIONS:
            vx, vy = self.jam(ball, vx, vy)
        ball.x += (ball.vx - vx) * self.now
        ball.y += (ball.vy - vy) * self.now
        ball.vx, ball.vy = vx, vy

    def jam(self, ball: Ball, vx: float, vy: float) -> Point:
        """Return what is left of a new velocity, for a ball that collides very often.

        A jam takes only the motion that is blocked: vx if the ball is struck from the
        side, and otherwise vy. So two balls that fill a lane go on falling. If
        MOST_COLLISIONS more such blows do not free it, it loses both.
        """
        most = MOST_WITH_BARS if self.blows else MOST_COLLISIONS
        if ball.collisions >= most + COLLISIONS_PER_L * hypot(vx, vy) * STEP:
            self.jammed.setdefault(ball, ball.collisions)
        if ball not in self.jammed:
            return vx, vy
        if ball.collisions > self.jammed[ball] + MOST_COLLISIONS:
            return 0.0, 0.0
        from_the_side = abs(vx - ball.vx) > abs(vy - ball.vy)
        return (0.0, vy) if from_the_side else (vx, 0.0)

    def outcome(self, ball: Ball, owner: str) -> Outcome:
        """Ask what becomes of a ball, showing the owner its true position and speed."""
        path = ball.x, ball.y, ball.vx, ball.vy
        dvx, dvy = self.gravity_since_middle(ball)
        ball.x, ball.y = self.position(ball)
        ball.vx, ball.vy = ball.vx + dvx, ball.vy + dvy
        outcome = self.outcome_of(ball, owner)
        ball.x, ball.y, ball.vx, ball.vy = path
        return outcome

    def record(self, ball: Ball, owner: str, outcome: Outcome) -> None:
        """Note a hit. A square's corner is two of its sides, but it makes one hit."""
        self.hits[Hit(ball, owner, self.now, outcome)] = None  # As in a set.
        ball.slow_steps = 0  # Keep it awake, as the owner may be about to throw it.

    def count_blow(self, bar: Bar, ball: Ball) -> None:
        """Note that a turning bar has struck a ball."""
        self.blows.setdefault(bar, []).append(ball)
        if len(self.blows[bar]) > MOST_BLOWS:
            self.crushing.append(bar)

    # Predictions

    def after_collision(self, ball: Ball) -> None:
        """Count a ball's collision, and predict what it runs into on its new path."""
        ball.collisions += 1
        ball.asleep = False
        if ball in self.caught:
            return
        self.nearby.index.search(ball, self.now)
        self.predict_shapes(ball)
        self.predict_pairs(self.nearby.pairs_with(ball))
        if self.tests > MOST_TESTS:
            raise BoardError(
                "there are too many collisions in one step; "
                "use fewer balls, or slower ones"
            )

    def predict_shapes(self, ball: Ball) -> None:
        """Queue each nearby shape that a ball will run into before the step ends."""
        self.tests += len(ball.shapes)
        for shape in ball.shapes:
            x, y = ball.x + ball.vx * self.now, ball.y + ball.vy * self.now
            time = shape.impact(x, y, ball.vx, ball.vy, self.now)
            if time <= STEP:
                order = time, 0, ball.number, next(self.serial)
                heappush(self.heap, (*order, ball, shape, ball.collisions))

    def predict_pairs(self, pairs: list[Pair]) -> None:
        """Queue each pair of balls that will collide before the step ends."""
        self.tests += len(pairs)
        for a, b in pairs:
            x, y = a.x - b.x, a.y - b.y  # The path of a, as seen from b.
            vx, vy = a.vx - b.vx, a.vy - b.vy
            # Most pairs are parting (dot > 0), or too slow to meet: their squared
            # distance falls by at most -2 * dot a second, so look no further.
            dot = x * vx + y * vy
            if dot < 0.0 and x * x + y * y + dot * TWO_STEPS <= DIAMETER_SQUARED:
                now = self.now
                x, y = x + vx * now, y + vy * now
                time = now + time_to_circle(x, y, vx, vy, BALL_DIAMETER)
                if time <= STEP:
                    if a.number > b.number:
                        a, b = b, a
                    order = time, a.number, b.number, next(self.serial)
                    heappush(self.heap, order + (a, b, a.collisions + b.collisions))
