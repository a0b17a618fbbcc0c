"""Gravity, friction, and the line between a bounce and a rest."""

from collections.abc import Callable
from enum import Enum
from math import sqrt

from gizmoball.physics.ball import Ball
from gizmoball.physics.geometry import STEP

TOP_SPEED = 200.0
SLOW_SPEED = 4.0  # Balls that close at this speed overlap by 1/30 L in a step.

# A bounce that would rise less than this is a rest. With no friction nothing should
# die away, so the line is then drawn as low as the timestep allows.
LOWEST_HOP = 0.015


class Outcome(Enum):
    """What becomes of a ball that meets a shape."""

    BOUNCE, CATCH, PASS = range(3)


Meet = Callable[[Ball, str], Outcome]  # Asks that of the shape's owner.


class Laws:
    """What is the same for every ball on every platform."""

    def __init__(self, gravity: float, mu: float, mu2: float) -> None:
        """Work out the speeds that follow from gravity and friction."""
        self.gravity, self.mu, self.mu2 = gravity, mu, mu2
        one_step = abs(gravity) * STEP
        hop = sqrt(2 * abs(gravity) * LOWEST_HOP) if mu or mu2 else 0.0
        self.rest_speed = max(one_step, hop)
        self.slow_speed = max(SLOW_SPEED, self.rest_speed)
        # Leave room for the gravity that the rest of the step will add.
        self.top_speed = TOP_SPEED - one_step
        # A ball may be pushed this far off its path by the balls that it touches.
        self.margin = 0.02 + one_step * STEP

    def resting_speed(self, ny: float, tilt: float) -> float:
        """Return the fastest approach along a normal that is a rest, not a bounce.

        Only weight can hold a ball to a surface. So it always bounces off an upright
        wall, unless a slope or a pile (its tilt) presses it there.
        """
        return self.rest_speed * max(abs(ny), tilt)
