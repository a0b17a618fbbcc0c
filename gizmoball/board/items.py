"""The things that a board file describes, as records that never change."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple

from gizmoball.board.keycodes import NAMES, key_name
from gizmoball.board.properties import Properties
from gizmoball.physics.geometry import FIELD_SIZE, Point, box_corners

WALLS = "OuterWalls"  # The name of the default platform, where a file needs one.
# The cause of an action that a nudge sets off. The space tells it from any name.
NUDGE = "a nudge"
COLOURS = ("red", "green", "yellow", "blue", "magenta", "cyan", "white")


@dataclass(frozen=True, kw_only=True)
class Item:
    """Anything with a name: a gizmo, a ball or a platform."""

    name: str
    x: float
    y: float
    platform: str = WALLS
    properties: Properties = field(default_factory=dict)

    fixed: ClassVar[bool] = False  # It cannot be changed or deleted.

    @property
    def kind(self) -> str:
        """The command that makes one of these."""
        return type(self).__name__

    def get(self, wanted: str) -> str:
        """Return the value of a property, in lower case, or "" if there is none.

        >>> Item(name="a", x=0, y=0, properties={"Color": "RED"}).get("COLOR")
        'red'
        """
        for name, value in self.properties.items():
            if name.upper() == wanted.upper():
                return value.lower()
        return ""

    def numbers(self) -> tuple[float, ...]:
        """Return the numbers that follow the name in a board file."""
        return self.x, self.y

    def moved_to(self, x: float, y: float) -> "Item":
        """Return the same item at another place."""
        return replace(self, x=x, y=y)

    def __str__(self) -> str:
        """Name the item in a message."""
        return f"{self.kind} {self.name}"


@dataclass(frozen=True, kw_only=True)
class Box(Item):
    """An item that covers whole cells."""

    x: int
    y: int
    width: int = 1
    height: int = 1

    stretches: ClassVar[bool] = False  # It can be resized, but not rotated.

    def cells(self) -> list[tuple[int, int]]:
        """Return the top-left corner of every cell that it covers."""
        columns = range(self.x, self.x + self.width)
        return [(x, y) for y in range(self.y, self.y + self.height) for x in columns]

    def corners(self) -> list[Point]:
        """Return its outline, clockwise."""
        return box_corners(self.x, self.y, self.width, self.height)

    def contains(self, x: float, y: float, width: float = 0, height: float = 0) -> bool:
        """Return True if a point or a rectangle lies within the box."""
        return (
            self.x <= x <= self.x + self.width - width
            and self.y <= y <= self.y + self.height - height
        )


@dataclass(frozen=True, kw_only=True)
class SavedGizmo(Box):
    """All that a board file says about a gizmo. `Gizmo` adds what it does in play."""

    turns: int = 0  # Its rotation, in quarter turns clockwise: 0 to 3.


@dataclass(frozen=True, kw_only=True)
class Platform(Box):
    """A walled rectangle. One with a higher level is drawn over one with a lower."""

    level: int = 0

    stretches = True

    @property
    def written_name(self) -> str:
        """Its name as drawn in its top wall, and as written after PLATFORM=.

        The default platform has none: a thing with no PLATFORM= is on it.
        """
        return "" if self.fixed else self.name

    @property
    def label(self) -> str:
        """Its name on the screen, which is "default" for the default platform."""
        return self.written_name or "default"

    def numbers(self) -> tuple[float, ...]:
        """Return the corner, the size and the level."""
        return self.x, self.y, self.width, self.height, self.level


class Field(Platform):
    """The default platform: the whole field, which every board starts with."""

    fixed = True

    def __str__(self) -> str:
        """Name the platform in a message."""
        return "the default platform"


FIELD = Field(name=WALLS, x=0, y=0, width=FIELD_SIZE, height=FIELD_SIZE)


@dataclass(frozen=True, kw_only=True)
class BallStart(Item):
    """Where a ball starts, and how fast."""

    vx: float = 0.0
    vy: float = 0.0

    @property
    def kind(self) -> str:
        """The command that makes one of these."""
        return "Ball"

    @property
    def still(self) -> bool:
        """Whether it starts with no speed at all."""
        return self.vx == self.vy == 0

    def numbers(self) -> tuple[float, ...]:
        """Return the centre and the velocity."""
        return self.x, self.y, self.vx, self.vy


class KeyMove(NamedTuple):
    """A key going down or coming up."""

    key: int
    way: str  # "down" or "up"

    def __str__(self) -> str:
        """Name the move in a message, as in "space down"."""
        return f"{key_name(self.key)} {self.way}"

    @property
    def described(self) -> str:
        """The move in words that start with "key", as in "key space down"."""
        return f"key {NAMES.get(self.key, self.key)} {self.way}"


class Link(NamedTuple):
    """A connection: the source's trigger runs the target's action."""

    source: str | KeyMove
    target: str
