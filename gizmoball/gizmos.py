"""The kinds of gizmo: one small class each.

A class says how its kind is written in a file, what shape it is, how it looks, and
what it does. The parser, the writer, the legend and the editor's palette all read
KINDS, so a new kind needs a class here and nothing else.
"""

import re
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Protocol, TypeVar

from .ball import Ball
from .geometry import (
    BALL_RADIUS,
    BAR_RADIUS,
    TINY,
    Bar,
    Point,
    Segment,
    box_corners,
    edges,
    encloses,
)
from .items import COLOURS, Box

LAUNCH_SPEED = 50.0
SCORE = re.compile(r"[+-]?[0-9]{1,9}")


class Game(Protocol):
    """What a gizmo may ask of the running game. `Simulation` provides it."""

    rng: Random

    def targets(self, gizmo: "Gizmo") -> list["Gizmo"]:
        """Return the gizmos that this one's trigger sets off."""

    def flash(self, gizmo: "Gizmo", look: str) -> None:
        """Draw a gizmo with other characters for a moment."""

    def swing(self, gizmo: "Gizmo") -> None:
        """Send a gizmo's bar to the other end of its swing."""

    def hold(self, ball: Ball, gizmo: "Gizmo", spot: Point) -> None:
        """Keep a caught ball still at a spot in a gizmo."""

    def fire(self, gizmo: "Gizmo", velocity: Point) -> None:
        """Let go of the ball that a gizmo has held longest, if the way is clear."""

    def send(self, ball: Ball, way_out: "Gizmo") -> None:
        """Make a caught ball come out at the centre of a gizmo."""


@dataclass(frozen=True, kw_only=True)
class Gizmo(Box):
    """A solid 1L block that scores and flashes. Each kind changes what differs."""

    turns: int = 0  # Quarter turns clockwise.

    arguments: ClassVar[tuple[str, ...]] = ("x", "y")
    size: ClassVar[int] = 1
    swings: ClassVar[bool] = False  # Its shape is a bar that moves.
    hollow: ClassVar[bool] = False  # A ball may start inside it.
    bounce: ClassVar[float] = 1.0
    usual_points: ClassVar[int] = 10
    usual_colour: ClassVar[str] = "white"
    glyph: ClassVar[str] = "??"  # Two columns by one row make 1L.
    role: ClassVar[str] = "flash"  # What the list of keys says that its action does.
    hint: ClassVar[str] = ""  # What the editor suggests once one is placed.

    # In a file

    @classmethod
    def build(cls, name: str, numbers: list[int]) -> "Gizmo":
        """Make one from the numbers that follow its name."""
        x, y = numbers
        return cls(name=name, x=x, y=y, width=cls.size, height=cls.size)

    # As a solid

    @property
    def centre(self) -> Point:
        """The middle of its box."""
        return self.x + self.width / 2, self.y + self.height / 2

    def shapes(self) -> list[Segment]:
        """Return its surfaces."""
        return edges(self.corners())

    def overlaps(self, x: float, y: float) -> bool:
        """Return True if a ball at (x, y) would be in it, wholly or partly."""
        return encloses(self.corners(), x, y) or any(
            shape.touch(x, y)[0] < -TINY for shape in self.shapes()
        )

    # On the screen

    @property
    def colour(self) -> str:
        """Its COLOR property, or the usual colour of its kind."""
        return self.get("COLOR") if self.get("COLOR") in COLOURS else self.usual_colour

    def picture(self, scale: int) -> list[str]:
        """Return its rows, at so many rows and twice as many columns to an L."""
        return [self.glyph * self.width * scale] * self.height * scale

    # In play

    @property
    def points(self) -> int:
        """Its SCORE property, or the usual points of its kind."""
        score = self.get("SCORE")
        return int(score) if SCORE.fullmatch(score) else self.usual_points

    @property
    def drains(self) -> bool:
        """Whether a ball caught here is a ball lost."""
        return self.hollow and self.get("DRAIN") == "yes"

    def catches(self, game: Game) -> bool:
        """Return True if balls are caught, not bounced. Asked once, at the start."""
        return False

    def catch(self, game: Game, ball: Ball) -> None:
        """Do something with a ball that has been caught."""

    def hit(self, game: Game, ball: Ball) -> None:
        """React to a ball that has bounced off."""
        game.flash(self, "**")

    def act(self, game: Game) -> None:
        """Run the action: a key or another gizmo has triggered this one."""
        game.flash(self, "**")


KINDS: dict[str, type[Gizmo]] = {}
Kind = TypeVar("Kind", bound=type[Gizmo])


def kind(gizmo_class: Kind) -> Kind:
    """Add a class to the table of kinds. Its name is its command in board files."""
    KINDS[gizmo_class.__name__.lower()] = gizmo_class
    return gizmo_class


@kind
class Square(Gizmo):
    """A square bumper."""

    glyph = "[]"
    usual_colour = "red"

    def picture(self, scale: int) -> list[str]:
        """Return a bracketed block."""
        return ["[" + "#" * (2 * scale - 2) + "]"] * scale


@kind
class Circle(Gizmo):
    """A round bumper."""

    glyph = "()"
    usual_colour = "green"
    usual_points = 20
    filling: ClassVar[str] = " "

    def corners(self) -> list[Point]:
        """Return none."""
        return []

    def shapes(self) -> list[Segment]:
        """Return a disc."""
        return [Segment(self.centre, self.centre, radius=0.5)]

    def picture(self, scale: int) -> list[str]:
        """Return the glyph, or a ring when there is room for one."""
        if scale == 1:
            return [self.glyph]
        inside = self.filling * (2 * scale - 2)
        rim = inside.replace(" ", "-")
        return [f".{rim}.", *[f"({inside})"] * (scale - 2), f"'{rim}'"]


@kind
class Triangle(Gizmo):
    """A bumper that is half a square. Unrotated, its right angle is at the top left."""

    glyph = "#/"
    usual_colour = "blue"

    def corners(self) -> list[Point]:
        """Return the box's corners, less the one opposite the right angle."""
        corners = super().corners()
        del corners[(self.turns + 2) % 4]
        return corners

    def picture(self, scale: int) -> list[str]:
        """Return a wedge, mirrored to face the way it has been turned."""
        slope = "/\\"[self.turns % 2]
        rows = [("#" * (2 * n + 1) + slope).ljust(2 * scale) for n in range(scale)]
        if self.turns in (0, 1):
            rows.reverse()
        return [row[::-1] for row in rows] if self.turns in (1, 2) else rows


class Flipper(Gizmo):
    """A bar that swings about one corner of a 2L box."""

    size = 2
    swings = True
    bounce = 0.95
    usual_points = 0
    usual_colour = "yellow"
    hint = "Press k to give it a key."
    pivot_corner: ClassVar[int]  # Unrotated, counting clockwise from the top left.
    sense: ClassVar[int]  # 1 swings clockwise, and -1 the other way.

    def corners(self) -> list[Point]:
        """Return none: only the bar is solid."""
        return []

    def shapes(self) -> list[Segment]:
        """Return the bar, at rest."""
        side = self.size - 2 * BAR_RADIUS
        pivots = box_corners(self.x + BAR_RADIUS, self.y + BAR_RADIUS, side, side)
        pivot = pivots[(self.pivot_corner + self.turns) % 4]
        return [Bar(pivot, heading=90 + 90 * self.turns, sense=self.sense)]

    def picture(self, scale: int) -> list[str]:
        """Return nothing: bars move, so they are drawn from their shapes."""
        return []

    def hit(self, game: Game, ball: Ball) -> None:
        """Do nothing: a flash would fill the whole box, and hide the bar."""

    def act(self, game: Game) -> None:
        """Swing, or swing back."""
        game.swing(self)


@kind
class LeftFlipper(Flipper):
    """Hangs from the top left of its box, and swings up to the right."""

    glyph = "+-"
    role = "left flipper"
    pivot_corner, sense = 0, -1


@kind
class RightFlipper(Flipper):
    """Hangs from the top right of its box, and swings up to the left."""

    glyph = "-+"
    role = "right flipper"
    pivot_corner, sense = 1, 1


@kind
class Absorber(Gizmo):
    """A rectangle that holds the balls that hit it, and fires them straight up."""

    arguments = ("x1", "y1", "x2", "y2")
    stretches = hollow = True
    usual_points = 0
    usual_colour = "magenta"
    glyph = "=="
    role = "launch"
    hint = "Press k to give it a key that fires the ball."

    @classmethod
    def build(cls, name: str, numbers: list[int]) -> Gizmo:
        """Make one from two opposite corners."""
        x, y, right, bottom = numbers
        return cls(name=name, x=x, y=y, width=right - x, height=bottom - y)

    def numbers(self) -> tuple[float, ...]:
        """Return the two corners."""
        return self.x, self.y, self.x + self.width, self.y + self.height

    def picture(self, scale: int) -> list[str]:
        """Return a band, which points down if it is a drain."""
        rows = super().picture(scale)
        return [row.replace("=", "v") for row in rows] if self.drains else rows

    def catches(self, game: Game) -> bool:
        """Catch every ball."""
        return True

    def catch(self, game: Game, ball: Ball) -> None:
        """Hold the ball in the bottom-right corner."""
        right, bottom = self.x + self.width, self.y + self.height
        game.hold(ball, self, (right - BALL_RADIUS, bottom - BALL_RADIUS))

    def act(self, game: Game) -> None:
        """Fire a held ball."""
        game.fire(self, (0.0, -LAUNCH_SPEED))


@kind
class Transporter(Circle):
    """Sends a ball to a transporter that it is connected to; alone, it is a circle."""

    glyph = "@@"
    filling = "@"
    role = ""
    usual_colour = "cyan"
    usual_points = 50
    hint = "Press c to connect it to another transporter, on any platform."

    def exits(self, game: Game) -> list[Gizmo]:
        """Return the transporters that this one leads to."""
        return [each for each in game.targets(self) if isinstance(each, Transporter)]

    def catches(self, game: Game) -> bool:
        """Catch balls only if there is somewhere to send them."""
        return bool(self.exits(game))

    def catch(self, game: Game, ball: Ball) -> None:
        """Send the ball to one of the exits, chosen at random."""
        game.flash(self, "><")
        game.send(ball, game.rng.choice(self.exits(game)))

    def act(self, game: Game) -> None:
        """Do nothing: only a ball that hits a transporter is moved."""
