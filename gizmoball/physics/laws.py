"""Gravity, friction, and the speeds that tell a bounce from a rest."""

from enum import Enum
from math import hypot, sqrt

from gizmoball.physics.geometry import CONTACT_GAP, HALF_STEP, STEP, TINY, Point

TOP_SPEED = 200.0

# A ball is slow enough to sleep below SLEEP_SHARE * hop_speed, which is 0.005 L/s at
# the usual gravity. Without it no ball would sleep, as friction never quite stops one.
SLEEP_SHARE = 0.006


class Outcome(Enum):
    """What becomes of a ball that touches a shape."""

    BOUNCE, CATCH, PASS = range(3)


class Laws:
    """The forces on a ball. Balls share the board's, unless something pushes them."""

    def __init__(
        self, gravity: float, mu: float, mu2: float, *, push: Point = (0.0, 0.0)
    ) -> None:
        """Work out the speeds that follow from gravity and friction.

        A ball loses the share mu of its speed each second, and mu2 with each L it goes.
        The push is a velocity that it gains in every step, as it does near a magnet.
        """
        self.gravity, self.mu, self.mu2 = gravity, mu, mu2
        # The ball's weight is gravity and the push together, as an acceleration.
        self.gx, self.gy = push[0] / STEP, gravity + push[1] / STEP
        self.weight = weight = hypot(self.gx, self.gy)
        # The velocity that the weight adds in half a step.
        self.half_gx, self.half_gy = self.gx * HALF_STEP, self.gy * HALF_STEP
        # A step's friction multiplies a velocity by (keep - drag * speed).
        self.keep, self.drag = 1 - mu * STEP, mu2 * STEP
        # The speed that throws a ball just CONTACT_GAP high. With no friction, no
        # bounce should die away, so it is 0.
        self.hop_speed = sqrt(2 * weight * CONTACT_GAP) if mu or mu2 else 0.0
        # A ball that lands no faster than this comes to rest, and does not bounce. It
        # is at least what its weight adds in a step, or a ball could never lie still.
        # With the usual gravity it is 0.87 L/s, or 0.21 L/s with no friction.
        self.rest_speed = max(weight * STEP, self.hop_speed)
        self.sleep_speed = max(TINY, SLEEP_SHARE * self.hop_speed)
        # The top speed, less the gravity that the rest of a step may add.
        self.top_speed = TOP_SPEED - abs(gravity) * STEP

    def upness(self, nx: float, ny: float) -> float:
        """Return how nearly a normal points against the weight.

        That is 1 for a floor, 0 for an upright wall, and -1 for a ceiling:

        >>> Laws(25, 0, 0).upness(0.6, -0.8)
        0.8
        """
        weight = self.weight
        return -(self.gx / weight * nx + self.gy / weight * ny) if weight else 0.0
