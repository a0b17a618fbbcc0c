"""The kinds of gizmo: one small class each.

A class says how its kind is written in a file, what shape it is, how it looks, and
what it does. `@kind` puts it in the table of kinds: see kind_table.py.
"""

from dataclasses import replace
from typing import ClassVar

from gizmoball.board.events import ARRIVAL, CATCH, HIT
from gizmoball.board.gizmos import Game, Gizmo
from gizmoball.board.items import NUDGE
from gizmoball.board.kind_table import kind
from gizmoball.board.outlines import RINGS, filled, wedge
from gizmoball.board.properties import matching, number_from, one_of
from gizmoball.physics.ball import Ball
from gizmoball.physics.geometry import (
    BALL_RADIUS,
    BAR_RADIUS,
    STEP,
    Bar,
    Point,
    Segment,
    box_corners,
)

LAUNCH_SPEED = 50.0
WEAKEST_PLUNGE = 20.0
METER_SECONDS = 1.5  # A plunger takes so long to go from its weakest to its strongest.
HARDEST_KICK = 200
DOWN_SECONDS = 1.0  # Before a cleared bank stands again.
SKILL_GLYPH = "$$"


class Bumper(Gizmo):
    """A plain solid. KICK=n makes it kick, and BOUNCE=n makes it soft."""

    property_rules = {
        "KICK": number_from(1, HARDEST_KICK, "a speed"),
        "BOUNCE": number_from(0, 100, "a percentage, with no % sign,"),
    }

    @property
    def restitution(self) -> float:
        """Its BOUNCE property as a fraction, or else the bounce of its kind."""
        percent = self.valid_property("BOUNCE")
        return float(percent) / 100 if percent else self.bounce

    @property
    def kick(self) -> float:
        """Its KICK property, or 0 if it has no valid one."""
        return float(self.valid_property("KICK") or 0)

    @property
    def legend_entry(self) -> str:
        """Its kind, unless it looks different because it is a wall or it kicks."""
        if is_wall(self):
            return "Round wall" if isinstance(self, Disc) else "Wall"
        kicks = self.kick and is_plain(self)
        return f"Kick {self.kind.lower()}" if kicks else self.kind


@kind
class Square(Bumper):
    """A square bumper."""

    glyph = "[]"
    usual_colour = "red"

    def picture(self, scale: int) -> list[str]:
        """Return a block such as [##], or one of its `filling` or its own glyph."""
        if self.glyph != Square.glyph:
            return super().picture(scale)
        block = ["[" + "#" * (2 * scale - 2) + "]"] * scale
        inside = filling(self, "")
        return [inside * 2 * scale] * scale if inside else block


class Disc(Gizmo):
    """A round gizmo, 1L across."""

    def corners(self) -> list[Point]:
        """Return no corners, as a disc has none."""
        return []

    def shapes(self) -> list[Segment]:
        """Return a disc."""
        return [Segment(self.centre, self.centre, radius=0.5)]

    def picture(self, scale: int) -> list[str]:
        """Return the glyph, with a ring round it when there is room for one."""
        return filled(RINGS[scale], self.glyph)


@kind
class Circle(Disc, Bumper):
    """A round bumper."""

    glyph = "()"
    usual_colour = "green"
    usual_points = 20

    def picture(self, scale: int) -> list[str]:
        """Return a ring round its `filling`, or round its own glyph."""
        if self.glyph not in (Circle.glyph, Kicker.glyph):
            return super().picture(scale)
        if scale == 1:
            return [Kicker.glyph if self.kick else self.glyph]
        return filled(RINGS[scale], filling(self, "o"))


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
        """Return a wedge of its `filling`, or of its own glyph."""
        outline = wedge(self.turns, scale)
        if self.glyph != Triangle.glyph:
            return filled(outline, self.glyph) if scale > 1 else [self.glyph]
        return filled(outline, filling(self, "#"))


class Flipper(Gizmo):
    """A bar that swings about one corner of a 2L box."""

    size = 2
    bounce = 0.95
    usual_points = 0
    usual_colour = "yellow"
    flashes = {}  # A flash would fill the whole box, and hide the bar.
    acts_on = "both"
    if_unlinked = "nothing moves"
    editor_tip = "Press k to give it a key."
    pivot_corner: ClassVar[int]  # Unrotated, counting clockwise from the top left.
    sense: ClassVar[int]  # The way that it swings: 1 is clockwise, and -1 is not.

    def corners(self) -> list[Point]:
        """Return no corners: the bar is solid, but the box round it is not."""
        return []

    def flipped(self) -> Gizmo:
        """Return its mirror image: a right flipper for a left one, or the reverse."""
        other = LeftFlipper if isinstance(self, RightFlipper) else RightFlipper
        return other(**vars(super().flipped()))

    def shapes(self) -> list[Segment]:
        """Return the bar, as it is before any swing."""
        side = self.size - 2 * BAR_RADIUS
        pivots = box_corners(self.x + BAR_RADIUS, self.y + BAR_RADIUS, side, side)
        pivot = pivots[(self.pivot_corner + self.turns) % 4]
        return [Bar(pivot, heading=90 + 90 * self.turns, sense=self.sense)]

    @property
    def legend_entry(self) -> str:
        """Its kind, less any Left or Right, as the two look alike."""
        return self.kind.removeprefix("Left").removeprefix("Right")

    def picture(self, scale: int) -> list[str]:
        """Return nothing: bars move, so they are drawn from their shapes."""
        return []

    def act(self, game: Game) -> None:
        """Swing the bar up, or back down if it is up or on its way up."""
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
    if_unlinked = "nothing fires"
    editor_tip = "Press k to give it a key that fires the ball."
    property_rules = {"DRAIN": one_of("yes", "no")}

    last_fired: Ball | None = None  # The ball that it fired most recently.
    # An absorber that is connected to itself fires each ball that it catches. If its
    # exit is blocked just then, the shot waits. This is how many are waiting.
    shots_waiting = 0

    @classmethod
    def build(cls, name: str, numbers: list[int]) -> Gizmo:
        """Make one from its top-left and bottom-right corners."""
        x, y, right, bottom = numbers
        return cls(name=name, x=x, y=y, width=right - x, height=bottom - y)

    def numbers(self) -> tuple[float, ...]:
        """Return the two corners."""
        return self.x, self.y, self.x + self.width, self.y + self.height

    @property
    def drains(self) -> bool:
        """Whether it has DRAIN=yes."""
        return self.get("DRAIN") == "yes"

    def houses(self, x: float, y: float) -> bool:
        """Let a ball start anywhere inside."""
        return self.contains(x, y)

    @property
    def legend_entry(self) -> str:
        """Its kind, unless it is a drain."""
        return "Drain" if self.drains else self.kind

    def picture(self, scale: int) -> list[str]:
        """Return a block of its glyph, or of "v" if it is a drain."""
        rows = super().picture(scale)
        return ["v" * len(row) for row in rows] if self.drains else rows

    def catches(self, game: Game, ball: Ball) -> bool:
        """Catch every ball."""
        return True

    def catch(self, game: Game, ball: Ball) -> None:
        """Hold the ball in the bottom-right corner."""
        right, bottom = self.x + self.width, self.y + self.height
        game.hold(ball, self, (right - BALL_RADIUS, bottom - BALL_RADIUS))

    def while_inside(self, game: Game, ball: Ball) -> None:
        """Catch a ball that stops inside it, or that it fired and that falls back.

        After a weak or blocked shot, the ball would otherwise be stuck here. If this
        absorber is connected to itself, it then fires again.
        """
        lowest = self.y + self.height - BALL_RADIUS  # Where a held ball's centre is.
        is_back = ball.vy > 0 and ball.y + ball.vy * STEP > lowest - BALL_RADIUS
        if ball.at_rest or (is_back and ball is self.last_fired):
            self.catch(game, ball)
            if self in game.linked(self):
                self.fire_soon(game)

    def speed(self, game: Game) -> float:
        """Return how fast it would fire a ball now."""
        return LAUNCH_SPEED

    def act(self, game: Game) -> None:
        """Fire a ball. If it triggered itself and cannot fire yet, try again later."""
        if not self.fire(game) and game.cause == self.name:
            self.fire_soon(game)

    def fire_soon(self, game: Game) -> None:
        """Add a waiting shot, to be fired as soon as the exit is clear."""
        self.shots_waiting += 1
        if self.shots_waiting == 1:
            game.after(0, self.retry_shot, game)

    def retry_shot(self, game: Game) -> None:
        """Try to fire one waiting shot, and try again next step if any are left."""
        if self.fire(game) or not game.held(self):
            self.shots_waiting -= 1
        if self.shots_waiting:
            game.after(0, self.retry_shot, game)

    def fire(self, game: Game) -> bool:
        """Fire the ball that it has held longest, and return True.

        Return False if it holds none, if the last one fired is still inside it, or if
        something is in the way.
        """
        if self.last_fired and self.name in self.last_fired.inside:
            return False
        for ball in game.held(self)[:1]:  # The first, if there is one.
            if game.launch(ball, (0.0, -self.speed(game))):
                self.last_fired = ball
                return True
        return False


@kind
class Transporter(Disc):
    """Sends a ball to a transporter that it is connected to; alone, it is a circle."""

    glyph = "@@"
    flashes = {HIT: "**", CATCH: "><", ARRIVAL: "<>"}
    role = ""  # Only a ball that hits it is moved.
    usual_colour = "cyan"
    usual_points = 50
    editor_tip = "Press c to connect it to another transporter, on any platform."

    def exits(self, game: Game) -> list[Gizmo]:
        """Return the transporters that this one leads to."""
        return [each for each in game.linked(self) if isinstance(each, Transporter)]

    def catches(self, game: Game, ball: Ball) -> bool:
        """Catch balls only if there is somewhere to send them."""
        return bool(self.exits(game))

    def catch(self, game: Game, ball: Ball) -> None:
        """Send the ball to one of the exits, chosen at random.

        If the last exit was removed in this very step, the ball comes out here.
        """
        game.send(ball, game.rng.choice(self.exits(game) or [self]))


# The kinds above are those of the specification. The rest are our own.


@kind
class Target(Square):
    """A drop target: a hit makes it drop, and balls then pass over it.

    It stands again once its whole bank is down.
    """

    glyph = "TT"
    usual_points = 100
    triggers = False  # The bank fires one trigger instead, when its last target drops.
    role = "raise target"
    editor_tip = "Targets that share a BANK=name raise the multiplier."
    property_rules = {
        "BANK": matching(r"\w+", "a name of letters, digits and _"),
        "SKILL": number_from(WEAKEST_PLUNGE, LAUNCH_SPEED, "a launch speed"),
    }

    down = False
    times_dropped = 0  # In this game.
    # True from when its bank's last target drops until this one stands again. A bank
    # cannot be cleared, and so paid for, a second time while any target has this set.
    bank_cleared = False
    rising = False  # It will stand as soon as no ball is on it.

    @property
    def bank(self) -> str:
        """Its BANK property in capitals, or "" if it has no valid one."""
        return self.valid_property("BANK").upper()

    @property
    def skill_speed(self) -> float:
        """Its SKILL property, or 0: the launch speed to tell the player to hit it with.

        The number is only advice. A hit at any speed counts as the skill shot.
        """
        return float(self.valid_property("SKILL") or 0)

    @property
    def legend_entry(self) -> str:
        """Its kind and its bank, unless it is a skill shot."""
        return "Skill shot" if self.skill_speed else f"{self.kind} {self.bank}".strip()

    def picture(self, scale: int) -> list[str]:
        """Return a box round its bank's initial, or a line on the floor once down."""
        if self.down:
            return [""] * (scale - 1) + ["_" * 2 * scale]
        if self.glyph != Target.glyph:
            return super().picture(scale)
        letter = (SKILL_GLYPH if self.skill_speed else self.bank or self.glyph)[0]
        return [f"[{letter * (2 * scale - 2)}]" if scale > 1 else f"{letter}]"] * scale

    def blocks(self, game: Game, ball: Ball) -> bool:
        """Let balls pass over once it has dropped."""
        return not self.down

    def hit(self, game: Game, ball: Ball) -> None:
        """Drop, and clear the bank if this was the last of it."""
        self.down = True
        self.times_dropped += 1
        clear_bank_if_down(game, self)

    def act(self, game: Game) -> None:
        """Stand up."""
        self.stand(game, self.times_dropped)

    def stand(self, game: Game, times_dropped: int) -> None:
        """Start to rise, if it is down.

        `times_dropped` is its count when a timer for this was set. If the count has
        changed, the timer is for an earlier drop, and is ignored.
        """
        if self.down and not self.rising and times_dropped == self.times_dropped:
            self.rising = True
            self.rise(game)

    def rise(self, game: Game) -> None:
        """Stand now or, if a ball is in the way, try again in the next step."""
        if game.is_clear(self):
            self.down = self.rising = self.bank_cleared = False
        else:
            game.after(0, self.rise, game)


def clear_bank_if_down(game: Game, last: Gizmo) -> None:
    """If all of a gizmo's bank is down, clear the bank, and have it stand up soon.

    To clear the bank again, every target must first stand, and be hit again.
    """
    bank = [each for each in game.bank(last) if isinstance(each, Target)]
    if bank and all(t.down and not (t.bank_cleared or t.rising) for t in bank):
        game.clear_bank(last)
        for each in bank:
            each.bank_cleared = True
            game.after(DOWN_SECONDS, each.stand, game, each.times_dropped)


@kind
class Plunger(Absorber):
    """An absorber whose strength sweeps to and fro, so a launch takes timing."""

    glyph = "~~"

    def speed(self, game: Game) -> float:
        """Return a speed that sweeps from 20 to 50 and back, or 50 for a nudge."""
        if game.cause == NUDGE:
            return LAUNCH_SPEED
        power = 1 - abs(game.time / METER_SECONDS % 2 - 1)  # From 0 to 1, and back.
        return WEAKEST_PLUNGE + (LAUNCH_SPEED - WEAKEST_PLUNGE) * power


@kind
class Kicker(Circle):
    """A circle that kicks. It is saved as a Circle, and KICK=n tells it apart."""

    glyph = "{}"
    editor_tip = "KICK= sets its strength, and works on squares and triangles too."

    @classmethod
    def build(cls, name: str, numbers: list[int]) -> Gizmo:
        """Make one with KICK=20, which its line in a file may then change."""
        return replace(super().build(name, numbers), properties={"KICK": "20"})


# How the kinds look


def looks_like(gizmo: Gizmo, other: type[Gizmo]) -> bool:
    """Return True if a gizmo's kind has the same `glyph` and `picture` as another."""
    return gizmo.glyph == other.glyph and type(gizmo).picture is other.picture


def is_plain(gizmo: Gizmo) -> bool:
    """Return True for a square, circle or triangle that has no look of its own."""
    return any(looks_like(gizmo, each) for each in (Square, Circle, Triangle))


def is_wall(gizmo: Gizmo) -> bool:
    """Return True for a plain bumper that has no points, kick or flashes of its own."""
    is_dull = not (gizmo.points or gizmo.kick) and gizmo.flashes == Gizmo.flashes
    return is_dull and is_plain(gizmo)


def filling(bumper: Bumper, usual: str) -> str:
    """Return the character that fills a bumper: ! if it kicks, and : for a wall."""
    return "!" if bumper.kick else ":" if is_wall(bumper) else usual
