"""Play the bounces of one step, each at its own moment and in order of time.

During a step a ball's path is a straight line: at time t it is at (x + vx*t,
y + vy*t). A bounce swaps that line for another through the same point, so no ball
has to move until the step ends, and no part of the step is dropped.

The velocity on that line is the true one for the middle of the step. At any other
moment gravity makes the true vy differ by `lag`. Bouncing the true velocity is
what keeps the energy exact.
"""

from heapq import heappop, heappush
from itertools import count
from math import hypot
from typing import NamedTuple

from gizmoball.physics.ball import Ball
from gizmoball.physics.contacts import slide
from gizmoball.physics.geometry import (
    BALL_DIAMETER,
    HALF_STEP,
    STEP,
    TINY,
    Segment,
    surface_velocity,
    time_to_circle,
)
from gizmoball.physics.laws import SLOW_SPEED, Laws, Meet, Outcome
from gizmoball.physics.nearby import Crowd, Pair, ShapeIndex

MOST_BOUNCES = 40  # In one step. A ball that needs more is jammed.
BOUNCES_PER_L = 4  # A fast ball is allowed more.
LEAST_PARTING = 0.5  # A turning bar would chase a slower ball in endless tiny hits.

# In a crowd, two balls that end the step only a little way into each other are left
# to `contacts`, which bounces them at a tenth of the cost.
FEW_PAIRS = 8  # More close pairs than this make a crowd.
NEAR = BALL_DIAMETER - SLOW_SPEED * STEP  # Centres closer than this are too far in.
BRISK = 12.0  # Any faster, and two balls might clip each other and be clear by then.


class Hit(NamedTuple):
    """A ball has met a shape."""

    ball: Ball
    owner: str
    time: float
    outcome: Outcome


class Touch(NamedTuple):
    """A shape against a ball: the normal, and the true speed at which they close."""

    shape: Segment
    nx: float
    ny: float
    approach: float


class Sweep:
    """The queue of impacts for one platform in one step."""

    def __init__(self, laws: Laws, index: ShapeIndex, crowd: Crowd, meet: Meet) -> None:
        """Start with an empty queue. Bounces add their new neighbours to pairs."""
        self.laws, self.index, self.crowd, self.meet = laws, index, crowd, meet
        self.pairs = crowd.pairs()
        self.crowded = len(self.pairs) > FEW_PAIRS
        self.now = self.lag = 0.0
        self.queue: list[tuple[float, int, Ball, Ball | Segment]] = []
        self.tickets = count()
        self.changed: dict[object, int] = {}  # A ball's older tickets are void.
        self.bounces: dict[Ball, int] = {}
        self.hits: list[Hit] = []
        self.stopped: list[Ball] = []  # Caught or jammed: out of this step.
        self.jammed: list[Ball] = []

    def run(self, striking: list[Ball]) -> None:
        """Foresee the first impacts, then play the earliest until none is left."""
        for ball in striking:
            self.foresee_shapes(ball)
        self.foresee_pairs(self.pairs)
        changed = self.changed
        while self.queue:
            time, ticket, ball, other = heappop(self.queue)
            if ticket < changed.get(ball, 0) or ticket < changed.get(other, 0):
                continue
            self.now, self.lag = time, self.laws.gravity * (time - HALF_STEP)
            if isinstance(other, Ball):
                self.collide(ball, other)
                self.look_again(other)
            else:
                self.strike(ball, other)
            self.look_again(ball)

    # Looking ahead

    def place(self, ball: Ball) -> tuple[float, float]:
        """Return where a ball is now."""
        return ball.x + ball.vx * self.now, ball.y + ball.vy * self.now

    def foresee_shapes(self, ball: Ball) -> None:
        """Queue each shape that a ball's path meets before the step ends."""
        x, y = self.place(ball)
        for shape in ball.shapes:
            time = shape.impact(x, y, ball.vx, ball.vy, self.now)
            if time <= STEP:
                heappush(self.queue, (time, next(self.tickets), ball, shape))

    def foresee_pairs(self, pairs: list[Pair]) -> None:
        """Queue each pair of balls whose paths meet before the step ends."""
        now, slow, crowded = self.now, self.laws.slow_speed, self.crowded
        for a, b in pairs:
            vx, vy = a.vx - b.vx, a.vy - b.vy
            speed = hypot(vx, vy)
            if speed <= slow and (crowded or a.supported or b.supported):
                continue
            x, y = a.x - b.x, a.y - b.y
            if crowded and speed < BRISK and hypot(x + vx * STEP, y + vy * STEP) > NEAR:
                continue
            x, y = x + vx * now, y + vy * now
            if x * vx + y * vy < 0:
                time = now + time_to_circle(x, y, vx, vy, BALL_DIAMETER)
                if time <= STEP:
                    heappush(self.queue, (time, next(self.tickets), a, b))

    def look_again(self, ball: Ball) -> None:
        """Foresee what a ball meets on its new path, unless it is caught or jammed."""
        self.changed[ball] = next(self.tickets)
        self.bounces[ball] = bounces = self.bounces.get(ball, 0) + 1
        if ball in self.stopped:
            return
        if bounces > MOST_BOUNCES + BOUNCES_PER_L * ball.speed * STEP:
            self.stopped.append(ball)
            self.jammed.append(ball)
            return
        # The new path starts within reach, so only its end can be out of it.
        x, y = ball.x + ball.vx * STEP, ball.y + ball.vy * STEP
        reach = hypot(x - ball.mid_x, y - ball.mid_y) + self.laws.margin
        further = reach > ball.reach
        if further:
            ball.reach = reach
            moved = hypot(ball.mid_x - ball.seen_x, ball.mid_y - ball.seen_y)
            if moved + reach > ball.room:
                self.index.survey(ball)
        if ball.shapes:
            self.foresee_shapes(ball)
        pairs = self.crowd.pairs_with(ball)
        if self.stopped:
            pairs = [pair for pair in pairs if pair[1] not in self.stopped]
        self.foresee_pairs(pairs)
        if further:  # Otherwise they are all listed already.
            self.pairs += pairs

    # Bouncing

    def turn(self, ball: Ball, vx: float, vy: float) -> None:
        """Put a ball on a new path from where it is now."""
        ball.x += (ball.vx - vx) * self.now
        ball.y += (ball.vy - vy) * self.now
        ball.vx, ball.vy = vx, vy

    def kick(self, ball: Ball, nx: float, ny: float, impulse: float) -> None:
        """Add an impulse along a normal, but never gain speed past the top speed."""
        vx, vy = ball.vx + impulse * nx, ball.vy + self.lag + impulse * ny
        speed = hypot(vx, vy)
        if speed > self.laws.top_speed:
            limit = max(self.laws.top_speed, hypot(ball.vx, ball.vy + self.lag))
            scale = min(1.0, limit / speed)
            vx, vy = vx * scale, vy * scale
        self.turn(ball, vx, vy - self.lag)

    def collide(self, a: Ball, b: Ball) -> None:
        """Bounce two equal balls: they swap their speeds along the line between."""
        vx, vy = a.vx - b.vx, a.vy - b.vy
        x, y = a.x - b.x + vx * self.now, a.y - b.y + vy * self.now
        distance = hypot(x, y)
        nx, ny = x / distance, y / distance
        approach = -(vx * nx + vy * ny)
        self.kick(a, nx, ny, approach)
        self.kick(b, nx, ny, -approach)
        a.rouse()
        b.rouse()

    def strike(self, ball: Ball, shape: Segment) -> None:
        """Bounce a ball off a shape and any other it meets at that same instant."""
        touches = self.touches(ball, shape)
        outcomes = {t.shape.owner: self.ask(ball, t.shape.owner) for t in touches}
        for owner, outcome in outcomes.items():
            if outcome is Outcome.PASS:
                ball.inside += (owner,)
                ball.shapes = [each for each in ball.shapes if each.owner != owner]
                self.hits.append(Hit(ball, owner, self.now, outcome))
        if shape.owner not in ball.inside:
            solid = [t for t in touches if t.shape.owner not in ball.inside]
            catchers = [o for o in outcomes if outcomes[o] is Outcome.CATCH]
            self.bounce_off(ball, solid, catchers)

    def ask(self, ball: Ball, owner: str) -> Outcome:
        """Ask what becomes of a ball, showing it as it is at this moment."""
        path = ball.x, ball.y, ball.vy
        ball.x, ball.y, ball.vy = *self.place(ball), ball.vy + self.lag
        outcome = self.meet(ball, owner)
        ball.x, ball.y, ball.vy = path
        return outcome

    def bounce_off(self, ball: Ball, touches: list[Touch], catchers: list[str]) -> None:
        """Catch, bounce or rest a ball that touches solid shapes."""
        shape = touches[0].shape
        firm = [
            touch
            for touch in touches
            if touch.approach > self.laws.resting_speed(touch.ny, ball.tilt) + TINY
            or (touch.shape is shape and shape.owner in catchers)
        ]
        owners = [touch.shape.owner for touch in firm]
        catcher = next((owner for owner in owners if owner in catchers), None)
        for owner in owners:
            outcome = Outcome.CATCH if owner == catcher else Outcome.BOUNCE
            self.hits.append(Hit(ball, owner, self.now, outcome))
        if catcher is not None:
            ball.vy += self.lag
            self.stopped.append(ball)
        elif shape.spin:
            self.bat(ball, touches[0])
        elif touches[0] in firm:
            self.rebound(ball, [touch for touch in firm if not touch.shape.spin])
        else:
            gentle = [t for t in touches if t not in firm and not t.shape.spin]
            self.turn(ball, *slide(ball.vx, ball.vy, [(t.nx, t.ny) for t in gentle]))

    def touches(self, ball: Ball, first: Segment) -> list[Touch]:
        """Return how a ball meets one shape, and then the others that it touches."""
        x, y = self.place(ball)
        touches = []
        for shape in [first] + [each for each in ball.shapes if each is not first]:
            gap, nx, ny = shape.at(self.now).touch(x, y)
            if gap <= TINY or shape is first:
                ux, uy = surface_velocity(shape, x, y)
                approach = (ux - ball.vx) * nx + (uy - ball.vy - self.lag) * ny
                touches.append(Touch(shape, nx, ny, approach))
        return touches

    def rebound(self, ball: Ball, touches: list[Touch]) -> None:
        """Bounce off still shapes as if they were one, so a dead heat favours none."""
        nx = sum([touch.nx * touch.approach for touch in touches])
        ny = sum([touch.ny * touch.approach for touch in touches])
        length = hypot(nx, ny)
        nx, ny = nx / length, ny / length
        approach = -(ball.vx * nx + (ball.vy + self.lag) * ny)
        bounce = min([touch.shape.bounce for touch in touches])
        least = max([touch.shape.kick for touch in touches])
        self.kick(ball, nx, ny, max((1 + bounce) * approach, approach + least))

    def bat(self, ball: Ball, touch: Touch) -> None:
        """Bounce off a turning bar."""
        least = LEAST_PARTING + abs(self.lag)
        parting = max(touch.shape.bounce * touch.approach, least)
        self.kick(ball, touch.nx, touch.ny, touch.approach + parting)
