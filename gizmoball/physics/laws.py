"""Gravity, friction, and the line between a bounce and a rest."""

from collections.abc import Callable
from enum import Enum
from math import sqrt

from gizmoball.physics.ball import Ball
from gizmoball.physics.geometry import HALF_STEP, STEP, TINY

TOP_SPEED = 200.0

# A bounce that would rise less than this is a rest. Otherwise a dropped ball would
# hop, and fire triggers, for ever. With no friction nothing should die away, so the
# line is then drawn as low as the timestep allows.
LOWEST_HOP = 0.015

# Two balls that have had n meetings in this step are hemmed in, and rest at n times
# the speed of that hop. Otherwise a deep pile would rattle for many seconds, at great
# cost. But n stops here, or a pile would swallow even the hardest blow.
MOST_KNOCKS = 4

# A ball that has been jostled by another may sleep below this speed. Otherwise one on
# the floor of a pile would stay awake for minutes, while friction wore it down to TINY.
CREEP_SPEED = 0.005


class Outcome(Enum):
    """What becomes of a ball that meets a shape."""

    BOUNCE, CATCH, PASS = range(3)


Meet = Callable[[Ball, str], Outcome]  # Asks that of the shape's owner.


class Laws:
    """What is the same for every ball on every platform."""

    def __init__(self, gravity: float, mu: float, mu2: float) -> None:
        """Work out the speeds that follow from gravity and friction."""
        self.gravity = gravity
        self.half_gravity = gravity * HALF_STEP  # The speed that half a step adds.
        # A step's friction scales a velocity by keep - drag * speed.
        self.keep, self.drag = 1 - mu * STEP, mu2 * STEP
        one_step = abs(gravity) * STEP
        self.hop_speed = sqrt(2 * abs(gravity) * LOWEST_HOP) if mu or mu2 else 0.0
        self.rest_speed = max(one_step, self.hop_speed)
        self.rest_speeds = [  # By the number of knocks.
            max(self.rest_speed, self.hop_speed * n) for n in range(MOST_KNOCKS + 1)
        ]
        self.creep_speed = CREEP_SPEED if self.hop_speed else TINY
        # Leave room for the gravity that the rest of the step will add.
        self.top_speed = TOP_SPEED - one_step

    def resting_speed(self, ny: float, tilt: float, knocks: int = 0) -> float:
        """Return the fastest approach along a normal that is a rest, not a bounce.

        Only weight can hold a ball to a surface. So it always bounces off an upright
        wall, unless a slope or a pile (its tilt) presses it there.
        """
        speed = self.rest_speeds[knocks if knocks < MOST_KNOCKS else MOST_KNOCKS]
        return speed * (tilt if -tilt < ny < tilt else abs(ny))
