"""The kinds of gizmo: one small class each.

A class says how its kind is written in a file, what shape it is, how it looks, and
what it does. The parser, the writer, the legend and the editor's palette all read
KINDS, so a new kind needs a class here and nothing else.
"""

import re
from dataclasses import replace
from typing import ClassVar, TypeVar

from gizmoball.board.events import ARRIVAL, CATCH, HIT
from gizmoball.board.gizmos import Game, Gizmo
from gizmoball.board.items import Properties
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
WEAKEST_PLUNGE = 20.0
METER_SECONDS = 1.5  # From the weakest to the strongest.
HARDEST_KICK = 200
DOWN_SECONDS = 1.0  # Before a cleared bank stands again.

KINDS: dict[str, type[Gizmo]] = {}
Kind = TypeVar("Kind", bound=type[Gizmo])


def kind(gizmo_class: Kind) -> Kind:
    """Add a class to the table of kinds. Its name is its command in board files."""
    KINDS[gizmo_class.__name__.lower()] = gizmo_class
    return gizmo_class


class Bumper(Gizmo):
    """A plain solid. KICK=n makes it a kicker, and BOUNCE=n makes it soft."""

    def doubt(self, name: str, value: str) -> str:
        """Check the KICK and BOUNCE properties too."""
        if name == "KICK":
            return "" if self.kick else f"give a speed from 1 to {HARDEST_KICK}"
        if name == "BOUNCE":
            is_valid = self.number("BOUNCE", 0, 100) is not None
            return "" if is_valid else "give a percentage from 0 to 100, with no % sign"
        return super().doubt(name, value)

    def number(self, name: str, least: float, most: float) -> float | None:
        """Return a property as a number, or None if it is not one in this range."""
        text = self.get(name)
        is_number = re.fullmatch(r"[0-9]+(\.[0-9]*)?", text)
        return float(text) if is_number and least <= float(text) <= most else None

    @property
    def restitution(self) -> float:
        """Its BOUNCE property as a fraction, or else the bounce of its kind."""
        percent = self.number("BOUNCE", 0, 100)
        return self.bounce if percent is None else percent / 100

    @property
    def kick(self) -> float:
        """Its KICK property, or 0 if it has no valid one."""
        return self.number("KICK", 1, HARDEST_KICK) or 0.0

    def charged(self, rows: list[str]) -> list[str]:
        """Return its picture, with other characters if it kicks."""
        swaps = str.maketrans("[#]()", "!!!{}") if self.kick else {}
        return [row.translate(swaps) for row in rows]


@kind
class Square(Bumper):
    """A square bumper."""

    glyph = "[]"
    usual_colour = "red"

    def picture(self, scale: int) -> list[str]:
        """Return a bracketed block."""
        return self.charged(["[" + "#" * (2 * scale - 2) + "]"] * scale)


class Disc(Gizmo):
    """A round gizmo, 1L across."""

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
class Circle(Disc, Bumper):
    """A round bumper."""

    glyph = "()"
    usual_colour = "green"
    usual_points = 20

    def picture(self, scale: int) -> list[str]:
        """Return a ring."""
        return self.charged(super().picture(scale))


@kind
class Triangle(Bumper):
    """A bumper that is half a square. Unrotated, its right angle is at the top left."""

    glyph = "#/"
    usual_colour = "blue"

    def corners(self) -> list[Point]:
        """Return the box's corners, less the one opposite the right angle."""
        corners = super().corners()
        del corners[(self.turns + 2) % 4]
        return corners

    def flipped(self) -> Gizmo:
        """Return it with its right angle on the other side."""
        return replace(self, turns=(1 - self.turns) % 4)

    def picture(self, scale: int) -> list[str]:
        """Return a wedge, mirrored to face the way it has been turned."""
        slope = "/\\"[self.turns % 2]
        rows = [("#" * (2 * n + 1) + slope).ljust(2 * scale) for n in range(scale)]
        if self.turns in (0, 1):
            rows.reverse()
        if self.turns in (1, 2):
            rows = [row[::-1] for row in rows]
        return self.charged(rows)


class Flipper(Gizmo):
    """A bar that swings about one corner of a 2L box."""

    size = 2
    bounce = 0.95
    usual_points = 0
    usual_colour = "yellow"
    flashes = {}  # A flash would fill the whole box, and hide the bar.
    acts_on = "both"
    idle = "nothing moves"
    hint = "Press k to give it a key."
    pivot_corner: ClassVar[int]  # Unrotated, counting clockwise from the top left.
    sense: ClassVar[int]  # 1 swings clockwise, and -1 the other way.

    def corners(self) -> list[Point]:
        """Return none: only the bar is solid."""
        return []

    def flipped(self) -> Gizmo:
        """Return a flipper of the other hand."""
        other = LeftFlipper if isinstance(self, RightFlipper) else RightFlipper
        return other(**vars(super().flipped()))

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
    idle = "nothing fires"
    hint = "Press k to give it a key that fires the ball."

    last_fired: Ball | None = None
    owed = 0  # Balls that it would have fired by itself, had the way been clear.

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
        return ["v" * len(row) for row in rows] if self.drains else rows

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

    def speed(self, game: Game) -> float:
        """Return how fast it would fire a ball now."""
        return LAUNCH_SPEED

    def act(self, game: Game) -> None:
        """Fire a ball. If its own hit is the cause, do that as soon as it can."""
        if not self.fire(game) and game.cause == self.name:
            self.owed += 1
            if self.owed == 1:
                game.after(0, self.catch_up, game)

    def catch_up(self, game: Game) -> None:
        """Try again to fire the balls that are owed."""
        if self.fire(game) or not game.held(self):
            self.owed -= 1
        if self.owed:
            game.after(0, self.catch_up, game)

    def fire(self, game: Game) -> bool:
        """Fire the ball that has waited longest, or return False if it cannot."""
        if self.last_fired and self.name in self.last_fired.inside:
            return False
        for ball in game.held(self)[:1]:
            if game.launch(ball, (0.0, -self.speed(game))):
                self.last_fired = ball
                return True
        return False


@kind
class Transporter(Disc):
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
        return [each for each in game.linked(self) if isinstance(each, Transporter)]

    def catches(self, game: Game, ball: Ball) -> bool:
        """Catch balls only if there is somewhere to send them."""
        return bool(self.exits(game))

    def catch(self, game: Game, ball: Ball) -> None:
        """Send the ball to one of the exits, chosen at random."""
        game.send(ball, game.rng.choice(self.exits(game)))


# The kinds so far are the amendment's. Any other is saved as one of them, with marks.
STANDARD = list(KINDS.values())


@kind
class Target(Square):
    """A square that drops when it is hit, and stands again once its bank is down."""

    glyph = "TT"
    usual_points = 100
    triggers = False  # Its whole bank does, as the last one drops.
    role = "raise target"
    hint = "Targets that share a BANK=name raise the multiplier."

    down = False
    rising = False  # It will stand as soon as it may.

    def doubt(self, name: str, value: str) -> str:
        """Know the BANK property too."""
        if name == "BANK":
            return "" if self.bank else "write a name of letters, digits and _"
        return super().doubt(name, value)

    @property
    def bank(self) -> str:
        """Its BANK property in capitals, if that is sound."""
        name = self.get("BANK")
        return name.upper() if re.fullmatch(r"\w+", name) else ""

    def picture(self, scale: int) -> list[str]:
        """Return a block of its bank's initial, or a line on the floor."""
        if self.down:
            return [""] * (scale - 1) + ["_" * 2 * scale]
        return [(self.bank[:1] or "T") * 2 * scale] * scale

    def blocks(self, game: Game, ball: Ball) -> bool:
        """Let balls pass over once it has dropped."""
        return not self.down

    def hit(self, game: Game, ball: Ball) -> None:
        """Drop, and clear the bank if this was the last."""
        self.down = True
        bank = [each for each in game.bank(self) if isinstance(each, Target)]
        if all(each.down and not each.rising for each in bank):
            game.clear_bank(self)
            for each in bank:
                each.rising = True
                game.after(DOWN_SECONDS, each.rise, game)

    def act(self, game: Game) -> None:
        """Stand up."""
        self.rising = self.down
        self.rise(game)

    def rise(self, game: Game) -> None:
        """Stand now, or else as soon as no ball is in the way."""
        if self.rising and game.is_clear(self):
            self.down = self.rising = False
        elif self.rising:
            game.after(0, self.rise, game)


@kind
class Plunger(Absorber):
    """An absorber whose strength sweeps to and fro, so a launch takes timing."""

    glyph = "~~"

    def power(self, game: Game) -> float:
        """Return where its meter stands, from 0 to 1."""
        return 1 - abs(game.time / METER_SECONDS % 2 - 1)

    def speed(self, game: Game) -> float:
        """Return the speed that the meter shows."""
        return WEAKEST_PLUNGE + (LAUNCH_SPEED - WEAKEST_PLUNGE) * self.power(game)


@kind
class Kicker(Circle):
    """A short way to write a circle with KICK=20."""

    glyph = "{}"
    hint = "KICK= sets its strength, and works on squares and triangles too."

    @classmethod
    def marks(cls) -> Properties:
        """Return the one property that makes a kicker."""
        return {"KICK": "20"}


def saved_as(gizmo_class: type[Gizmo]) -> tuple[type[Gizmo], Properties]:
    """Return the standard kind that a kind is most like, and what marks it out.

    >>> saved_as(Plunger) == (Absorber, {"KIND": "plunger"})
    True
    """
    if gizmo_class in STANDARD:
        return gizmo_class, {}
    parents = [each for each in STANDARD if issubclass(gizmo_class, each)]
    otherwise = Absorber if gizmo_class.stretches else Square
    return (parents or [otherwise])[0], gizmo_class.marks()


def recast(gizmo: Gizmo) -> Gizmo:
    """Return a gizmo as the kind that its KIND property names, or else as standard."""
    standard = saved_as(type(gizmo))[0]
    wanted = KINDS.get(gizmo.get("KIND"), standard)
    if saved_as(wanted) != (standard, {"KIND": gizmo.get("KIND")}):
        wanted = standard
    if wanted is type(gizmo):
        return gizmo
    new = wanted.build(gizmo.name, [int(number) for number in gizmo.numbers()])
    return replace(
        new, platform=gizmo.platform, turns=gizmo.turns, properties=gizmo.properties
    )
