"""The bars of a platform's flippers. A bar stalls rather than crush a ball.

While a bar turns, a step's collisions are played on trial. If the bar has to strike
more than MOST_BLOWS blows, some balls cannot get away, and `World.collide` takes the
trial back. The bar stalls, and the balls that it presses stop dead. A failed trial
takes hundreds of collisions, so it tries again only when what is in its way changes.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import dist, hypot

from gizmoball.physics.ball import Ball, OutcomeOf
from gizmoball.physics.collision_queue import CollisionQueue, Hit
from gizmoball.physics.geometry import BALL_RADIUS, Bar, Point, Segment
from gizmoball.physics.islands import find_islands

BAR_RANGE = 3.0  # A bar cannot disturb a still ball that is further from its pivot.
LOOK_STEPS = 12  # A stalled bar looks for a change once in this many steps.
# A ball is pressed if it had this share of the collisions of the ball that had most.
# One that had fewer was only knocked in passing, and must not be stopped in the air.
PRESSED_SHARE = 0.1


@dataclass
class Stall:
    """How things stood when a bar failed to turn."""

    target: int  # The angle that it was turning to.
    pressed: dict[Ball, Point]  # The balls in its way, and where they were.
    hits: list[Hit]  # Each pressed ball's last hit on each thing that hemmed it in.
    angles: dict[Bar, int]  # The angle of each bar among those things.
    age: int = 0  # The steps since then.

    def has_changed(self, in_play: list[Ball], outcome_of: OutcomeOf) -> bool:
        """Return True if a pressed ball has moved off, or what hemmed it in has."""
        for ball, place in self.pressed.items():
            if ball not in in_play or dist((ball.x, ball.y), place) > BALL_RADIUS:
                return True
        if any(bar.angle != angle for bar, angle in self.angles.items()):
            return True
        return any(outcome_of(h.ball, h.owner) is not h.outcome for h in self.hits)


def pressed_by(bar: Bar, trial: CollisionQueue) -> list[Ball]:
    """Return the balls that a bar pressed in a trial, directly or through others."""
    islands = find_islands(trial.blows[bar], trial.collided)
    knocked = [ball for island in islands for ball in island]
    most = max(ball.collisions for ball in knocked)
    return [ball for ball in knocked if ball.collisions >= PRESSED_SHARE * most]


class Bars:
    """The bars of one platform."""

    def __init__(self, shapes: list[Segment], outcome_of: OutcomeOf) -> None:
        """Pick out the bars from a platform's shapes. None is stalled yet."""
        self.all = [shape for shape in shapes if isinstance(shape, Bar)]
        self.outcome_of = outcome_of
        self.turning: list[Bar] = []  # Those that turn in this step.
        self.stalls: dict[Bar, Stall] = {}

    def start_turning(self, balls: list[Ball]) -> None:
        """Set spinning each bar that is to turn in this step."""
        if self.stalls:
            self.end_stalls(balls)
        self.turning = []
        for bar in self.all:
            if bar.angle != bar.target and bar not in self.stalls:
                bar.start_turning()
                self.turning.append(bar)

    def end_stalls(self, balls: list[Ball]) -> None:
        """Free each stalled bar that has been reversed, or whose way may be clear."""
        for bar, stall in list(self.stalls.items()):
            stall.age += 1
            looks = stall.age % LOOK_STEPS == 0
            may_be_clear = looks and stall.has_changed(balls, self.outcome_of)
            if may_be_clear or bar.target != stall.target:
                del self.stalls[bar]

    def stall(self, bar: Bar, pressed: list[Ball], hits: Iterable[Hit]) -> None:
        """Stop a bar and the balls that it presses, given its failed trial's hits."""
        bar.set_angle(bar.angle)
        self.turning.remove(bar)
        for ball in pressed:
            ball.vx = ball.vy = 0.0
        places = {ball: (ball.x, ball.y) for ball in pressed}
        last_hits = {(hit.ball, hit.owner): hit for hit in hits if hit.ball in places}
        owners = {owner for _, owner in last_hits}
        angles = {each: each.angle for each in self.all if each.owner in owners}
        self.stalls[bar] = Stall(bar.target, places, list(last_hits.values()), angles)

    def finish_turning(self, balls: list[Ball]) -> None:
        """Stand each turning bar at its new angle."""
        for bar in self.turning:
            bar.set_angle(bar.next_angle)
            for ball in balls:
                if hypot(ball.x - bar.x, ball.y - bar.y) < BAR_RANGE:
                    ball.wake()  # It may have been lying on the bar.
