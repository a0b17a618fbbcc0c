"""Foresee the meetings of one step, and hand them out in order of time.

During a step a ball's path is a straight line: at time t it is at (x + vx*t,
y + vy*t). A bounce swaps that line for another through the same point, so no ball
has to move until the step ends, and no part of the step is dropped.

The velocity on that line is the true one for the middle of the step. At any other
moment gravity makes the true vy differ by `lag`. Bouncing the true velocity is
what keeps the energy exact.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import hypot
from typing import NamedTuple

from gizmoball.physics.ball import Ball
from gizmoball.physics.geometry import (
    BALL_DIAMETER,
    HALF_STEP,
    STEP,
    TINY,
    Point,
    Segment,
    time_to_circle,
)
from gizmoball.physics.laws import Laws, Meet, Outcome
from gizmoball.physics.nearby import Crowd, Pair, ShapeIndex

# A ball that has more meetings than this in one step is jammed, and stops. Without a
# limit, a row of balls from wall to wall would pass one blow to and fro for ever.
MOST_MEETINGS = 40
MEETINGS_PER_L = 4  # More for a fast ball, or it would jam just by crossing a box.
MOST_DRIVEN = 300  # More in a pile that a bar drives, or a handful would stall it.

TWO_STEPS, SIZE_SQUARED = 2 * STEP, BALL_DIAMETER**2


class Hit(NamedTuple):
    """A ball has met a shape."""

    ball: Ball
    owner: str
    time: float
    outcome: Outcome


class News:
    """What has come of a step's meetings."""

    def __init__(self) -> None:
        """Start with nothing."""
        self.hits: list[Hit] = []
        self.caught: list[Ball] = []
        self.disturbed: set[Ball] = set()  # Woken or hit, so not to sleep just yet.
        self.driven: set[Ball] = set()  # Part of a pile that a bar or a kicker drives.
        self.jammed: set[Ball] = set()


NO_NEWS = News()  # Of a step with no meetings. Nothing writes to it.


class Timeline:
    """The meetings that are due on one platform in one step."""

    def __init__(self, laws: Laws, meet: Meet, index: ShapeIndex, crowd: Crowd) -> None:
        """Start at the beginning of the step, with nothing foreseen."""
        self.laws, self.meet, self.index, self.crowd = laws, meet, index, crowd
        self.now = self.lag = 0.0
        self.queue: list[tuple[float, int, int, int, Ball, Ball | Segment]] = []
        self.tickets = 0  # Each meeting that is foreseen takes the next.
        self.void: dict[object, int] = {}  # A ball's last ticket on its old paths.
        self.met: dict[Ball, int] = {}  # How many meetings each ball has had.
        self.news = News()

    def meetings(self) -> Iterator[tuple[Ball, Ball | Segment]]:
        """Yield each meeting in turn; after it, look ahead along the new paths."""
        void = self.void
        while self.queue:
            time, _, _, ticket, ball, other = heappop(self.queue)
            if ticket > void.get(ball, 0) and ticket > void.get(other, 0):
                self.now, self.lag = time, self.laws.gravity * (time - HALF_STEP)
                yield ball, other
                self.look_again(ball)
                if isinstance(other, Ball):
                    self.look_again(other)

    # The present moment

    def place(self, ball: Ball) -> Point:
        """Return where a ball is now."""
        return ball.x + ball.vx * self.now, ball.y + ball.vy * self.now

    def turn(self, ball: Ball, vx: float, vy: float) -> None:
        """Put a ball on a new path from where it is now."""
        ball.x += (ball.vx - vx) * self.now
        ball.y += (ball.vy - vy) * self.now
        ball.vx, ball.vy = vx, vy

    def ask(self, ball: Ball, owner: str) -> Outcome:
        """Ask a shape's owner what becomes of a ball, showing it as it is now."""
        path = ball.x, ball.y, ball.vy
        ball.x, ball.y = self.place(ball)
        ball.vy += self.lag
        outcome = self.meet(ball, owner)
        ball.x, ball.y, ball.vy = path
        return outcome

    def record(self, ball: Ball, owner: str, outcome: Outcome) -> None:
        """Note a hit. A square's corner is two of its sides, but one hit."""
        hit = Hit(ball, owner, self.now, outcome)
        if hit not in self.news.hits:
            self.news.hits.append(hit)
        self.news.disturbed.add(ball)

    # Looking ahead

    def look_again(self, ball: Ball) -> None:
        """Foresee what a ball meets on its new path, or stop it if it cannot go on."""
        if ball.asleep:
            return
        self.void[ball] = self.tickets
        self.met[ball] = met = self.met.get(ball, 0) + 1
        if ball in self.news.caught:
            self.crowd.remove(ball)
            return
        if met > MOST_MEETINGS and self.jams(ball):
            self.turn(ball, 0.0, 0.0)
        else:
            end_y = ball.y + ball.vy * STEP
            if ball.energy + self.laws.gravity * end_y < -TINY:
                self.turn(ball, 0.0, 0.0)  # It has not the energy to climb so high.
            travel = hypot(ball.vx, ball.vy) * (STEP - self.now)
            ball.room -= travel
            if ball.room <= 0.0:
                x, y = self.place(ball)
                self.index.survey(ball, x, y, travel)
                self.foresee_shapes(ball, x, y)
        self.foresee_pairs(self.crowd.pairs_with(ball))

    def jams(self, ball: Ball) -> bool:
        """Return True if a ball has had too many meetings to go on in this step."""
        most = MOST_DRIVEN if ball in self.news.driven else MOST_MEETINGS
        if self.met[ball] > most + MEETINGS_PER_L * ball.speed * STEP:
            self.news.jammed.add(ball)
        return ball in self.news.jammed

    def foresee_shapes(self, ball: Ball, x: float, y: float) -> None:
        """Queue each shape that a ball, now at (x, y), meets before the step ends."""
        for shape in ball.shapes:
            time = shape.impact(x, y, ball.vx, ball.vy, self.now)
            if time <= STEP:
                self.tickets += 1
                heappush(self.queue, (time, 0, ball.number, self.tickets, ball, shape))

    def foresee_pairs(self, pairs: list[Pair]) -> None:
        """Queue each pair of balls whose paths meet before the step ends."""
        for a, b in pairs:
            x, y = a.x - b.x, a.y - b.y
            vx, vy = a.vx - b.vx, a.vy - b.vy
            # Most pairs are parting, or too slow to close their gap in a whole step.
            parting = x * vx + y * vy
            if parting < 0.0 and x * x + y * y + parting * TWO_STEPS <= SIZE_SQUARED:
                now = self.now
                x, y = x + vx * now, y + vy * now
                time = now + time_to_circle(x, y, vx, vy, BALL_DIAMETER)
                if time <= STEP:
                    if a.number > b.number:
                        a, b = b, a
                    self.tickets += 1
                    heappush(self.queue, (time, a.number, b.number, self.tickets, a, b))
