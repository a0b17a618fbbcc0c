"""A ball: where it is, how it moves, and what the physics remembers about it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import dist, hypot
from operator import attrgetter
from typing import NamedTuple

from gizmoball.physics.geometry import TINY, Point, Segment
from gizmoball.physics.laws import Laws, Outcome

IN_PLAY, HELD, WAITING = "in play", "held", "waiting in an exit"


class Place(NamedTuple):
    """Whether a ball is in play, or else which gizmo has it."""

    state: str
    gizmo: str = ""
    order: int = 0  # Of two balls in one gizmo, the lower order came first.


@dataclass(slots=True, eq=False)
class Ball:
    """One ball. All balls have the same size, and a mass of 1."""

    name: str
    platform: str
    x: float
    y: float
    vx: float
    vy: float
    place: Place = Place(IN_PLAY)
    inside: tuple[str, ...] = ()  # The names of the gizmos that it is passing through.
    asleep: bool = False  # It has stopped, and steps skip it.

    # The rest is private to the physics.
    laws: Laws = Laws(0, 0, 0)  # Its world's, with any steady push added.
    number: int = 0  # Of two collisions at one instant, the lower number's is first.
    collisions: int = 0  # How many it has had in this step.
    shapes: list[Segment] = field(default_factory=list)  # Those in reach this step.
    clearance: float = 0.0  # How far it can go before it must look for shapes again.
    search_speed: float = 0.0  # Its speed when this step's broad phase looked at it.
    start_x: float = 0.0  # These four are its path as `World.accelerate` left it.
    start_y: float = 0.0
    start_vx: float = 0.0
    start_vy: float = 0.0
    skip_energy_check: bool = False  # It was kicked, batted or caught in this step.
    end_vx: float = 0.0  # These two are as the last step left them.
    end_vy: float = 0.0
    last_push: Point | None = None  # What was added to them between steps, if anything.
    slow_steps: int = 0  # For how many steps it has been slow enough to sleep.

    @property
    def speed(self) -> float:
        """The speed, in L a second."""
        return hypot(self.vx, self.vy)

    @property
    def held_by(self) -> str | None:
        """The gizmo that it is in, if it is out of play."""
        return self.place.gizmo or None

    @property
    def at_rest(self) -> bool:
        """Whether it is asleep, or lies or rolls on a horizontal surface."""
        touches = (shape.touch(self.x, self.y) for shape in self.shapes)
        on_floor = any(gap <= TINY and abs(nx) <= TINY for gap, nx, _ in touches)
        return self.asleep or (on_floor and abs(self.vy) <= TINY)

    def wake(self) -> None:
        """Make the next step look at this ball afresh, as something has changed."""
        self.asleep = False
        self.clearance = 0.0
        self.slow_steps = 0

    def sleep(self) -> None:
        """Stop, and be skipped by steps until something wakes it."""
        self.asleep, self.vx, self.vy = True, 0.0, 0.0
        # `accelerate` will skip it too, so note what that would, for the energy check.
        self.start_x, self.start_y = self.x, self.y
        self.start_vx, self.start_vy = 0.0, self.laws.half_gy

    def feel_push(self) -> None:
        """Find how a gizmo or a nudge has changed its velocity since the last step.

        A push is steady if it differs from the last step's by less than half its size.
        Then it is added to gravity, for this ball alone, and the sum is its weight. So
        a ball that a magnet pulls comes to rest on the magnet, as it would on a floor.
        """
        push = self.vx - self.end_vx, self.vy - self.end_vy
        last, laws = self.last_push, self.laws
        steady = 0.0, 0.0
        if last and dist(push, last) < hypot(*push) / 2:
            steady = push
            # Take it out of the velocity, as the step will add it again as weight. Half
            # of the last push stands in for half of this, or orbits would gain energy.
            self.vx -= (push[0] + last[0]) / 2
            self.vy -= (push[1] + last[1]) / 2
        self.laws = Laws(laws.gravity, laws.mu, laws.mu2, push=steady)
        self.last_push = push if any(push) else None
        self.wake()

    def save(self) -> tuple[object, ...]:
        """Return the value of every field, for `restore`."""
        return read_fields(self)

    def restore(self, saved: tuple[object, ...]) -> None:
        """Put every field back as it was at a `save`."""
        for name, value in zip(Ball.__slots__, saved, strict=True):
            setattr(self, name, value)


# `read_fields(ball)` returns the value of each of a ball's fields, as a tuple.
read_fields = attrgetter(*Ball.__slots__)

# A function that is given a ball and the name of a shape's owner, and says what becomes
# of the ball. The simulation supplies it, so the physics need not know about gizmos.
OutcomeOf = Callable[[Ball, str], Outcome]
