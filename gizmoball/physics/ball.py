"""A ball in play."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from math import hypot
from operator import attrgetter
from typing import NamedTuple

from gizmoball.physics.geometry import TINY, Point, Segment

IN_PLAY, HELD, WAITING = "in play", "held", "waiting in an exit"


class Place(NamedTuple):
    """A ball's whereabouts. Out of play, it is in a gizmo and has a turn in line."""

    state: str
    gizmo: str = ""
    turn: int = 0


@dataclass(slots=True, eq=False)
class Ball:
    """Where a ball is, how it moves, and what the physics remembers about it."""

    name: str
    platform: str
    x: float
    y: float
    vx: float
    vy: float
    place: Place = Place(IN_PLAY)
    inside: tuple[str, ...] = ()  # The owners of shapes that it passes through.
    asleep: bool = False

    # The rest is private to the physics.
    number: int = 0  # Of two meetings at one instant, the lower number's is first.
    energy: float = 0.0  # The most that it may have when this step ends.
    shapes: Sequence[Segment] = ()  # Those that it could reach in this step.
    room: float = 0.0  # How far it can go before it must look for shapes again.
    supports: Sequence[Point] = ()  # The normals of the shapes that it lies on.
    creep: float = TINY  # At this speed or less, it counts as stopped.
    supported: bool = False  # Something bears its weight: a shape or a ball.
    tilt: float = 0.0  # How hard that pushes it sideways, from 0 to 1.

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
        """Whether it has stopped rising and falling."""
        return self.asleep or (self.supported and not self.vy)

    def wake(self) -> None:
        """Make the physics look at this ball afresh, as something has changed."""
        self.asleep = False
        self.room = 0.0
        self.supports = ()

    def save(self) -> tuple[object, ...]:
        """Return every field, for `restore`."""
        return read_fields(self)

    def restore(self, saved: tuple[object, ...]) -> None:
        """Go back to how it was at a `save`."""
        for name, value in zip(FIELDS, saved, strict=True):
            setattr(self, name, value)


FIELDS = [field.name for field in fields(Ball)]
read_fields = attrgetter(*FIELDS)
