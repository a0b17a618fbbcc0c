"""What every gizmo is and does, unless its kind says otherwise.

Each game plays with its own copy of each gizmo. So whatever a gizmo keeps in an
attribute is forgotten at a restart, wound back by rewind, and never saved.

A new ability belongs on `Game`. A new name on `Gizmo` might clash with one that a
student's class already uses.
"""

from collections.abc import Callable, Hashable, Sequence
from copy import deepcopy
from dataclasses import replace
from random import Random
from typing import ClassVar, Protocol

from gizmoball.board.events import ACTION, HIT
from gizmoball.board.items import COLOURS, KeyMove, SavedGizmo
from gizmoball.board.properties import Rule, matching, one_of
from gizmoball.board.slips import check_assignment
from gizmoball.physics.ball import Ball
from gizmoball.physics.geometry import TINY, Point, Segment, edges, encloses


class Game(Protocol):
    """What a gizmo may ask of the running game. game/for_gizmos.py provides it."""

    @property
    def rng(self) -> Random:
        """The game's one source of luck, so that the same seed gives the same game."""

    @property
    def cause(self) -> str | KeyMove:
        """The gizmo, key or NUDGE that set off the action that is now running."""

    @property
    def time(self) -> float:
        """The seconds played."""

    def after(self, seconds: float, method: Callable[..., None], *args: object) -> None:
        """Call a method in so many seconds, and no sooner than the next step."""

    # Triggers

    def trigger(self, name: str) -> None:
        """Fire a gizmo's trigger, so that the gizmos connected to it act."""

    def count_hit(self, name: str, ball: Ball) -> None:
        """Score a hit on a gizmo and, if its `triggers` is True, fire its trigger."""

    def linked(self, gizmo: "Gizmo") -> list["Gizmo"]:
        """Return the gizmos that this one's trigger sets off."""

    def bank(self, gizmo: "Gizmo") -> list["Gizmo"]:
        """Return the gizmos in this one's bank, or it alone if it has none."""

    def clear_bank(self, last: "Gizmo") -> None:
        """Record that a bank is cleared, now that its `last` target has dropped.

        Each gizmo that any member of the bank is connected to then acts, just once.
        """

    # Gizmos

    def gizmos_near(self, gizmo: "Gizmo", distance: float) -> list["Gizmo"]:
        """Return the other gizmos on its platform, this near to its centre."""

    def move(self, gizmo: "Gizmo", x: int, y: int) -> bool:
        """Move a gizmo, or return False if a wall, a gizmo or a ball is in the way."""

    def transport(self, gizmo: "Gizmo", transporter: "Gizmo") -> bool:
        """Take a gizmo through a transporter that it touches, or else return False."""

    def remove(self, gizmo: "Gizmo") -> None:
        """Take a gizmo out of this game, and let go of the balls that it holds."""

    def swing(self, gizmo: "Gizmo") -> None:
        """Send a flipper's bar to the other end of its swing."""

    def is_clear(self, gizmo: "Gizmo") -> bool:
        """Return True if no ball is passing through a gizmo."""

    # Balls

    def balls_near(self, gizmo: "Gizmo", distance: float) -> list[Ball]:
        """Return the balls in play on a gizmo's platform, this near to its centre."""

    def push(self, ball: Ball, dvx: float, dvy: float) -> None:
        """Add to the velocity of a ball in play, and wake it."""

    def hold(self, ball: Ball, gizmo: "Gizmo", point: Point) -> None:
        """Keep a caught ball still at a point in a gizmo."""

    def held(self, gizmo: "Gizmo") -> list[Ball]:
        """Return the balls that a gizmo holds, in the order that it caught them."""

    def launch(self, ball: Ball, velocity: Point) -> bool:
        """Fire a held ball, or return False if something is in the way."""

    def send(self, ball: Ball, way_out: "Gizmo") -> None:
        """Make a caught ball come out at the centre of a gizmo, as this step ends."""


class Gizmo(SavedGizmo):
    """A solid 1L block that scores and flashes. Each kind changes what differs."""

    arguments: ClassVar[tuple[str, ...]] = ("x", "y")  # After its name, in a file.
    size: ClassVar[int] = 1  # The width and height of its box, in L.
    bounce: ClassVar[float] = 1.0  # The usual restitution of its kind.
    triggers: ClassVar[bool] = True  # Each hit fires its trigger.
    usual_points: ClassVar[int] = 10
    usual_colour: ClassVar[str] = "white"
    glyph: ClassVar[str] = "??"  # Two columns by one row make 1L.
    # The glyph that it shows for a moment after each kind of event.
    flashes: ClassVar[dict[str, str]] = {HIT: "**", ACTION: "**"}
    role: ClassVar[str] = "flash"  # What the list of keys says that its action does.
    # The editor offers to connect a key to it by this move: "down", "up" or "both".
    acts_on: ClassVar[str] = "down"
    # If it is useless with no link to it, these words and its name make a hint. So
    # "nothing fires" gives the hint "nothing fires Absorber a".
    if_unlinked: ClassVar[str] = ""
    editor_tip: ClassVar[str] = ""  # What the editor suggests once one is placed.
    # The rule for each property's value. `@kind` adds those of a kind's parents.
    property_rules: ClassVar[dict[str, Rule]] = {
        "SCORE": matching("[+-]?[0-9]{1,9}", "a whole number of up to nine digits"),
        "COLOR": one_of(*COLOURS),
    }

    # In a file

    @classmethod
    def build(cls, name: str, numbers: list[int]) -> "Gizmo":
        """Make one from the numbers that follow its name."""
        x, y = numbers
        size = cls(name=name, x=x, y=y).size  # A kind may have made it a @property.
        return cls(name=name, x=x, y=y, width=size, height=size)

    def valid_property(self, name: str) -> str:
        """Return a property's value as `get` does, or "" if it breaks its rule."""
        value, rule = self.get(name), self.property_rules.get(name.upper())
        return "" if value and rule and rule(value) else value

    # As a solid

    @property
    def restitution(self) -> float:
        """The fraction of its speed into the surface that a ball keeps in a bounce."""
        return self.bounce

    @property
    def kick(self) -> float:
        """The least speed at which a ball that hits it leaves."""
        return 0.0

    @property
    def centre(self) -> Point:
        """The middle of its box."""
        return self.x + self.width / 2, self.y + self.height / 2

    def flipped(self) -> "Gizmo":
        """Return its mirror image: the same box, with left and right swapped."""
        return replace(self, turns=-self.turns % 4)

    def shapes(self) -> list[Segment]:
        """Return the surfaces that balls bounce off."""
        return edges(self.corners())

    def overlaps(self, x: float, y: float, shapes: Sequence[Segment] = ()) -> bool:
        """Return True if a ball at (x, y) would be in it, wholly or partly.

        If `shapes` are given, they replace its own. That is for a raised flipper.
        """
        return encloses(self.corners(), x, y) or any(
            shape.gap(x, y) < -TINY for shape in shapes or self.shapes()
        )

    def houses(self, x: float, y: float) -> bool:
        """Return True if a ball may start inside it, at (x, y)."""
        return False

    # On the screen

    @property
    def colour(self) -> str:
        """Its COLOR property, or the usual colour of its kind."""
        return self.valid_property("COLOR") or self.usual_colour

    @property
    def legend_entry(self) -> str:
        """What the legend calls it. Gizmos that look different have their own entry."""
        return self.kind

    def picture(self, scale: int) -> list[str]:
        """Return its rows. An L is `scale` rows high, and twice as many columns."""
        return [self.glyph * self.width * scale] * self.height * scale

    # In play

    @property
    def points(self) -> int:
        """Its SCORE property, or the usual points of its kind."""
        return int(self.valid_property("SCORE") or self.usual_points)

    @property
    def drains(self) -> bool:
        """Whether a ball caught here is a ball lost."""
        return False

    @property
    def bank(self) -> str:
        """The name of its bank, if it is in one."""
        return ""

    def __setattr__(self, name: str, value: object) -> None:
        """Set an attribute. If Python would refuse, say what to do instead."""
        check_assignment(self, name)
        super().__setattr__(name, value)

    def for_one_game(self) -> "Gizmo":
        """Return a copy for one game to play with.

        A list that is written in a class, such as `seen = []`, is shared by all the
        objects of that class, and so by all games. So the copy is also given its own
        copy of each list, dictionary or set that a kind has added in this way.
        """
        own = deepcopy(self)
        for kind in type(self).__mro__:
            for name, value in vars(kind).items():
                is_built_in = name.startswith("__") or name in vars(Gizmo)
                if not is_built_in and not isinstance(value, Hashable):
                    vars(own)[name] = deepcopy(getattr(self, name))
        return own

    # Two questions, asked whenever a ball touches it. They must change nothing.

    def blocks(self, game: Game, ball: Ball) -> bool:
        """Return True if it is solid to this ball just now."""
        return True

    def catches(self, game: Game, ball: Ball) -> bool:
        """Return True if a ball that it blocks is caught, not bounced."""
        return False

    # What happens to it

    def tick(self, game: Game) -> None:
        """Do something at the start of every step, before the balls move."""

    def hit(self, game: Game, ball: Ball) -> None:
        """React to a ball that has bounced off."""

    def catch(self, game: Game, ball: Ball) -> None:
        """Keep a ball that has been caught, or send it on."""
        game.hold(ball, self, self.centre)

    def enter(self, game: Game, ball: Ball) -> None:
        """React to a ball that it did not block, and that is now passing through."""

    def while_inside(self, game: Game, ball: Ball) -> None:
        """React, in each step, to a ball that is still passing through."""

    def act(self, game: Game) -> None:
        """Run the action: a key or another gizmo has triggered this one."""
