"""The bars of a platform's flippers. A bar stalls rather than crush a ball."""

from dataclasses import dataclass
from math import hypot

from gizmoball.physics.ball import Ball
from gizmoball.physics.collision_queue import CollisionQueue
from gizmoball.physics.geometry import STEP, TINY, Bar
from gizmoball.physics.islands import find_islands

BAR_RANGE = 3.0  # A bar cannot disturb a still ball that is further from its pivot.
# A stalled bar tries again only after this many steps. A try can take thousands of
# collisions, so one in every step would slow the game to a crawl.
RETRY_STEPS = 12


def balls_in_range(bar: Bar, balls: list[Ball]) -> list[Ball]:
    """Return the balls that are close enough for a bar to disturb."""
    return [ball for ball in balls if hypot(ball.x - bar.x, ball.y - bar.y) < BAR_RANGE]


def crushed_by(bar: Bar, queue: CollisionQueue) -> list[Ball]:
    """Return the jammed balls that a bar's turn would end inside."""
    return [b for b in queue.jammed if bar.at(STEP).gap(*queue.position(b)) <= -TINY]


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
        self.turning: list[Bar] = []  # Those that turn in this step.
        self.stalls: dict[Bar, Stall] = {}

    def start_turning(self) -> None:
        """Set spinning each bar that is to turn in this step."""
        for bar, stall in list(self.stalls.items()):
            stall.age += 1
            if bar.target != stall.target or stall.worth_retrying():
                del self.stalls[bar]
        self.turning = []
        for bar in self.all:
            if bar.angle != bar.target and bar not in self.stalls:
                bar.start_turning()
                self.turning.append(bar)

    def stall_crushing(self, queue: CollisionQueue) -> bool:
        """Stall each bar that would crush a ball. Return True if there is one."""
        crushing = [bar for bar in self.turning if crushed_by(bar, queue)]
        for bar in crushing:
            islands = find_islands(crushed_by(bar, queue), queue.collided)
            self.stalls[bar] = Stall(bar.target, [b for each in islands for b in each])
            self.turning.remove(bar)
            bar.set_angle(bar.angle)
        return bool(crushing)

    def finish_turning(self, balls: list[Ball]) -> None:
        """Stand each turning bar at its new angle."""
        for bar in self.turning:
            bar.set_angle(bar.next_angle)
            for ball in balls_in_range(bar, balls):
                ball.wake()  # It may have been lying on the bar.
