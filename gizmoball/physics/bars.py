"""The bars of a platform's flippers. A bar stalls rather than crush a ball."""

from collections.abc import Callable
from dataclasses import dataclass
from math import hypot

from gizmoball.physics.ball import Ball
from gizmoball.physics.event_queue import CollisionQueue
from gizmoball.physics.geometry import STEP, TINY, Bar
from gizmoball.physics.islands import find_islands

BAR_RANGE = 3.0  # A bar cannot disturb a still ball that is further from its pivot.
# A stalled bar tries again only after this many steps. A try can take thousands of
# collisions, so one in every step would slow the game to a crawl.
RETRY_STEPS = 12


def balls_in_range(bars: list[Bar], balls: list[Ball]) -> list[Ball]:
    """Return the balls that are close enough for one of these bars to disturb."""
    return [
        ball
        for ball in balls
        if any(hypot(ball.x - bar.x, ball.y - bar.y) < BAR_RANGE for bar in bars)
    ]


@dataclass
class Stall:
    """The record of a bar's failure to turn."""

    target: int  # The angle that it was turning to.
    balls: list[Ball]  # The crushed balls, and all that they collided with.
    age: int = 0  # The steps since then.

    def worth_retrying(self) -> bool:
        """Return True if the bar has waited, and the balls may have moved."""
        return self.age >= RETRY_STEPS and not all(ball.asleep for ball in self.balls)


class Bars:
    """The bars of one platform."""

    def __init__(self, bars: list[Bar]) -> None:
        """Start with none stalled."""
        self.all = bars
        self.stalls: dict[Bar, Stall] = {}

    def start_turning(self) -> list[Bar]:
        """Set spinning each bar that is to turn in this step, and return those bars."""
        for bar, stall in list(self.stalls.items()) if self.stalls else ():
            stall.age += 1
            if bar.target != stall.target or stall.worth_retrying():
                del self.stalls[bar]
        bars = [b for b in self.all if b.angle != b.target and b not in self.stalls]
        for bar in bars:
            bar.start_turning()
        return bars

    def swing(
        self, bars: list[Bar], balls: list[Ball], collide: Callable[[], CollisionQueue]
    ) -> CollisionQueue:
        """Run a step's collisions while some bars turn, and return the results.

        If a bar crushes a ball, put the balls back, hold that bar still, and try again.
        """
        saved = [(ball, ball.save()) for ball in balls]
        queue = collide()
        free = [bar for bar in bars if not self.stall_if_crushing(bar, queue)]
        if free != bars:
            for ball, state in saved:
                ball.restore(state)
            return self.swing(free, balls, collide)
        for bar in bars:
            bar.set_angle(bar.next_angle)
        for ball in balls_in_range(bars, balls):
            ball.wake()  # It may have been lying on the bar.
        return queue

    def stall_if_crushing(self, bar: Bar, queue: CollisionQueue) -> bool:
        """Stall a bar if its swing would end inside a jammed ball. Return True if so.

        A jammed ball is one that was stopped because it collided too often in the step.
        """
        crushed = [b for b in queue.jammed if bar.at(STEP).gap(b.x, b.y) <= -TINY]
        if crushed:
            islands = find_islands(crushed, queue.collided)
            self.stalls[bar] = Stall(bar.target, sum(islands, []))
            bar.set_angle(bar.angle)
        return bool(crushed)
