"""Gravity, friction, and the speeds that tell a bounce from a rest."""

from collections.abc import Callable
from enum import Enum
from math import sqrt

from gizmoball.physics.ball import Ball
from gizmoball.physics.geometry import CONTACT_GAP, HALF_STEP, STEP, TINY

TOP_SPEED = 200.0

# A ball that is slower than this share of the hop speed is slow enough to sleep: 0.005
# L/s at the usual gravity. Friction alone would never bring it to exactly 0.
SLEEP_SHARE = 0.006


class Outcome(Enum):
    """What becomes of a ball that touches a shape."""

    BOUNCE, CATCH, PASS = range(3)


# A function that is given a ball and the name of a shape's owner, and says what becomes
# of the ball. The simulation supplies it, so the physics need not know about gizmos.
OutcomeOf = Callable[[Ball, str], Outcome]


class Laws:
    """The numbers that are the same for every ball on every platform."""

    def __init__(self, gravity: float, mu: float, mu2: float) -> None:
        """Work out the speeds that follow from gravity and friction.

        A ball loses the share mu of its speed each second, and mu2 with each L it goes.
        """
        self.gravity = gravity
        self.half_gravity = gravity * HALF_STEP  # The speed that half a step adds.
        # A step's friction multiplies a velocity by (keep - drag * speed).
        self.keep, self.drag = 1 - mu * STEP, mu2 * STEP
        # The speed that throws a ball just CONTACT_GAP high. With no friction, no
        # bounce should die away, so it is 0.
        self.hop_speed = sqrt(2 * abs(gravity) * CONTACT_GAP) if mu or mu2 else 0.0
        # A ball that lands no faster than this comes to rest, and does not bounce. It
        # is at least what gravity adds in a step, or a ball could never lie still.
        self.rest_speed = max(abs(gravity) * STEP, self.hop_speed)
        self.sleep_speed = max(TINY, SLEEP_SHARE * self.hop_speed)
        # The top speed, less the gravity that the rest of a step may add.
        self.top_speed = TOP_SPEED - abs(gravity) * STEP
