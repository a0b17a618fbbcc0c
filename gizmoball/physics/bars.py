"""A platform's flippers. A bar stalls rather than crush a ball."""

from collections.abc import Callable
from dataclasses import dataclass
from math import hypot

from gizmoball.physics.ball import Ball
from gizmoball.physics.geometry import TINY, Bar
from gizmoball.physics.timeline import News

BAR_RANGE = 3.0  # A swing cannot reach a still ball that is further from the pivot.
# A bar that a pile has stalled tries again only every so many steps. Each try can
# take thousands of meetings, so a rattling pile would slow the game to a crawl.
PILE_PAUSE = 12


def in_range(bars: list[Bar], ball: Ball) -> bool:
    """Return True if any of these bars could disturb a still ball."""
    return any(hypot(ball.x - bar.x, ball.y - bar.y) < BAR_RANGE for bar in bars)


@dataclass
class Stall:
    """A bar's failure to turn towards a target, and the balls that were in its way."""

    target: int
    balls: set[Ball]
    age: int = 0
    stirred: bool = False  # Until something moves, another try would fail too.

    def wait(self) -> bool:
        """Let a step pass, and return True if it is still too soon to try again."""
        self.age += 1
        self.stirred = self.stirred or not all(ball.asleep for ball in self.balls)
        return not self.stirred or (len(self.balls) > 1 and self.age % PILE_PAUSE > 0)


class Bars:
    """The bars of one platform."""

    def __init__(self, bars: list[Bar]) -> None:
        """Start with none stalled."""
        self.all = bars
        self.stalls: dict[Bar, Stall] = {}

    def turning(self) -> list[Bar]:
        """Return the bars that try to turn in this step."""
        for bar, stall in list(self.stalls.items()) if self.stalls else ():
            if bar.target != stall.target or not stall.wait():
                del self.stalls[bar]
        return [b for b in self.all if b.angle != b.target and b not in self.stalls]

    def swing(
        self, bars: list[Bar], balls: list[Ball], bounce: Callable[[], News]
    ) -> News:
        """Bounce with bars turning. If one jams a ball, go back and do without it."""
        for ball in balls:
            ball.room = 0.0  # That was measured to where the bars used to be.
        saved = [(ball, ball.save()) for ball in balls]
        angles = [(bar, bar.angle, bar.start_step()) for bar in bars]
        news = bounce()
        for bar, _, after in angles:
            bar.set_angle(after)
        free = [bar for bar in bars if not self.stall(bar, news)]
        if free == bars:
            for stall in self.stalls.values():
                stall.stirred = True  # These bars may have been part of its jam.
            return news
        for bar, before, _ in angles:
            bar.set_angle(before)
        for ball, state in saved:
            ball.restore(state)
        return self.swing(free, balls, bounce) if free else bounce()

    def stall(self, bar: Bar, news: News) -> bool:
        """Stall a bar if it has turned into a jammed ball, and say whether it has."""
        crushed = {b for b in news.jammed if bar.gap(b.x, b.y) <= -TINY}
        if crushed:
            pile = news.driven if crushed & news.driven else set()
            self.stalls[bar] = Stall(bar.target, crushed | pile)
        return bool(crushed)
