"""The kinds of gizmo: one small class each.

A class says how its kind is written in a file, what shape it is, how it looks, and
what it does. The parser, the writer, the legend and the editor's palette all read
KINDS, so a new kind needs a class here and nothing else.
"""

from typing import ClassVar, TypeVar

from gizmoball.board.events import ARRIVAL, CATCH, HIT
from gizmoball.board.gizmos import Game, Gizmo
from gizmoball.physics.ball import Ball
from gizmoball.physics.geometry import (
    BALL_RADIUS,
    BAR_RADIUS,
    Bar,
    Point,
    Segment,
    box_corners,
)

LAUNCH_SPEED = 50.0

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
    bounce = 0.95
    usual_points = 0
    usual_colour = "yellow"
    flashes = {}  # A flash would fill the whole box, and hide the bar.
    acts_on = "both"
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
    stretches = True
    usual_points = 0
    usual_colour = "magenta"
    glyph = "=="
    flashes = {}
    role = "launch"
    hint = "Press k to give it a key that fires the ball."

    last_fired: Ball | None = None

    @classmethod
    def build(cls, name: str, numbers: list[int]) -> Gizmo:
        """Make one from two opposite corners."""
        x, y, right, bottom = numbers
        return cls(name=name, x=x, y=y, width=right - x, height=bottom - y)

    def numbers(self) -> tuple[float, ...]:
        """Return the two corners."""
        return self.x, self.y, self.x + self.width, self.y + self.height

    def doubt(self, name: str, value: str) -> str:
        """Know the DRAIN property too."""
        if name == "DRAIN" and value.lower() in ("yes", "no"):
            return ""
        return super().doubt(name, value)

    @property
    def drains(self) -> bool:
        """Whether it has DRAIN=yes."""
        return self.get("DRAIN") == "yes"

    def houses(self, x: float, y: float) -> bool:
        """Let a ball start anywhere inside."""
        return self.contains(x, y)

    def picture(self, scale: int) -> list[str]:
        """Return a band, which points down if it is a drain."""
        rows = super().picture(scale)
        return [row.replace("=", "v") for row in rows] if self.drains else rows

    def catches(self, game: Game, ball: Ball) -> bool:
        """Catch every ball."""
        return True

    def catch(self, game: Game, ball: Ball) -> None:
        """Hold the ball in the bottom-right corner."""
        right, bottom = self.x + self.width, self.y + self.height
        game.hold(ball, self, (right - BALL_RADIUS, bottom - BALL_RADIUS))

    def strand(self, game: Game, ball: Ball) -> None:
        """Hold a ball again if its way out was blocked, or it would be lost here."""
        self.catch(game, ball)

    def act(self, game: Game) -> None:
        """Fire the ball that has waited longest, once the last one has left."""
        if self.last_fired and self.name in self.last_fired.inside:
            return
        held = game.held(self)
        if held and game.launch(held[0], (0.0, -LAUNCH_SPEED)):
            self.last_fired = held[0]


@kind
class Transporter(Circle):
    """Sends a ball to a transporter that it is connected to; alone, it is a circle."""

    glyph = "@@"
    filling = "@"
    flashes = {HIT: "**", CATCH: "><", ARRIVAL: "<>"}
    role = ""  # Only a ball that hits it is moved.
    usual_colour = "cyan"
    usual_points = 50
    hint = "Press c to connect it to another transporter, on any platform."

    def exits(self, game: Game) -> list[Gizmo]:
        """Return the transporters that this one leads to."""
        return [each for each in game.targets(self) if isinstance(each, Transporter)]

    def catches(self, game: Game, ball: Ball) -> bool:
        """Catch balls only if there is somewhere to send them."""
        return bool(self.exits(game))

    def catch(self, game: Game, ball: Ball) -> None:
        """Send the ball to one of the exits, chosen at random."""
        game.send(ball, game.rng.choice(self.exits(game)))
