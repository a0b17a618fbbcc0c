"""A ball in play."""

from math import hypot
from typing import NamedTuple

from gizmoball.physics.geometry import Point, Segment

IN_PLAY, HELD, WAITING = "in play", "held", "waiting in an exit"


class Place(NamedTuple):
    """A ball's whereabouts. Out of play, it is in a gizmo and has a turn in line."""

    state: str
    gizmo: str = ""
    turn: int = 0


class Ball:
    """Where a ball is, how it moves, and what the physics remembers about it."""

    def __init__(
        self, name: str, platform: str, x: float, y: float, vx: float, vy: float
    ) -> None:
        """Make a free ball."""
        self.name, self.platform = name, platform
        self.x, self.y, self.vx, self.vy = x, y, vx, vy
        self.place = Place(IN_PLAY)
        self.inside: tuple[
            str, ...
        ] = ()  # The owners of shapes that it passes through.

        # What is near it.
        self.start_x, self.start_y = x, y  # Where this step began.
        self.mid_x, self.mid_y = x, y  # The middle of the path that it set out on.
        self.reach = 0.0  # It stays this close to that middle until the step ends.
        self.shapes: list[Segment] = []  # The shapes within that reach.
        self.seen_x, self.seen_y = x, y  # Where it last looked for shapes.
        self.room = 0.0  # How far it was from any of them.

        # What it rests on.
        self.supports: list[Point] = []  # The normals of the shapes that it lies on.
        self.supported = False  # Something bears its weight: a shape or a ball.
        self.piled = False  # It leans on a ball, or a ball leans on it.
        self.tilt = 0.0  # How hard its weight pushes it sideways, from 0 to 1.

        # Whether it is worth moving.
        self.calm_x, self.calm_y = x, y
        self.calm = 0  # The steps that it has spent close to that spot.
        self.asleep = False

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
        self.calm = 1
        self.room = 0.0
        self.supports = []

    def rouse(self) -> None:
        """Wake the ball if it is asleep."""
        if self.asleep:
            self.wake()
