"""A ball: where it is, how it moves, and what the physics remembers about it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from math import hypot
from operator import attrgetter
from typing import NamedTuple

from gizmoball.physics.geometry import TINY, Segment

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
    number: int = 0  # Of two collisions at one instant, the lower number's is first.
    collisions: int = 0  # How many it has had in this step.
    shapes: Sequence[Segment] = ()  # The shapes that it could reach in this step.
    clearance: float = 0.0  # How far it can go before it must look for shapes again.
    start_x: float = 0.0  # These three are as they were when this step began.
    start_y: float = 0.0
    start_vx: float = 0.0
    energy: float = 0.0  # Kinetic plus potential, also as the step began.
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

    def push(self, dvx: float, dvy: float) -> None:
        """Add to the velocity, as a gizmo or a nudge does between steps."""
        self.vx, self.vy = self.vx + dvx, self.vy + dvy
        self.wake()

    def save(self) -> tuple[object, ...]:
        """Return the value of every field, for `restore`."""
        return read_fields(self)

    def restore(self, saved: tuple[object, ...]) -> None:
        """Put every field back as it was at a `save`."""
        for name, value in zip(FIELDS, saved, strict=True):
            setattr(self, name, value)


FIELDS = [field.name for field in fields(Ball)]
read_fields = attrgetter(*FIELDS)
