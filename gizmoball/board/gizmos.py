"""What every gizmo is and does, unless its kind in `kinds.py` says otherwise.

Each game plays with its own copy of each gizmo. So whatever a gizmo keeps in an
attribute is forgotten at a restart, wound back by rewind, and never saved.
"""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import ClassVar, Protocol

from gizmoball.board.events import ACTION, HIT
from gizmoball.board.items import COLOURS, SCORE, Box, KeyMove, Properties
from gizmoball.physics.ball import Ball
from gizmoball.physics.geometry import TINY, Point, Segment, edges, encloses


class Game(Protocol):
    """What a gizmo may ask of the running game. `Simulation` provides it."""

    rng: Random
    cause: str | KeyMove  # What has set off the action that is running.

    @property
    def time(self) -> float:
        """The seconds played."""

    def linked(self, gizmo: "Gizmo") -> list["Gizmo"]:
        """Return the gizmos that this one's trigger sets off."""

    def bank(self, gizmo: "Gizmo") -> list["Gizmo"]:
        """Return the gizmos in this one's bank, or it alone if it has none."""

    def clear_bank(self, last: "Gizmo") -> None:
        """Run, once, the action of all that is connected to any gizmo of a bank."""

    def is_clear(self, gizmo: "Gizmo") -> bool:
        """Return True if no ball is on a gizmo."""

    def count_hit(self, name: str, ball: Ball) -> None:
        """Score a hit on a gizmo, and fire its trigger."""

    def after(self, seconds: float, method: Callable[..., None], *args: object) -> None:
        """Call a method in so many seconds, and no sooner than the next step."""

    def swing(self, gizmo: "Gizmo") -> None:
        """Send a gizmo's bar to the other end of its swing."""

    def hold(self, ball: Ball, gizmo: "Gizmo", spot: Point) -> None:
        """Keep a caught ball still at a spot in a gizmo."""

    def held(self, gizmo: "Gizmo") -> list[Ball]:
        """Return the balls that a gizmo holds, the first that it caught first."""

    def launch(self, ball: Ball, velocity: Point) -> bool:
        """Fire a held ball, or return False if another is in the way."""

    def send(self, ball: Ball, way_out: "Gizmo") -> None:
        """Make a caught ball come out at the centre of a gizmo, as this step ends."""


@dataclass(frozen=True, kw_only=True)
class Gizmo(Box):
    """A solid 1L block that scores and flashes. Each kind changes what differs."""

    turns: int = 0  # Quarter turns clockwise.

    arguments: ClassVar[tuple[str, ...]] = ("x", "y")
    size: ClassVar[int] = 1
    bounce: ClassVar[float] = 1.0
    triggers: ClassVar[bool] = True  # Each hit fires its trigger.
    usual_points: ClassVar[int] = 10
    usual_colour: ClassVar[str] = "white"
    glyph: ClassVar[str] = "??"  # Two columns by one row make 1L.
    flashes: ClassVar[dict[str, str]] = {HIT: "**", ACTION: "**"}  # By event.
    role: ClassVar[str] = "flash"  # What the list of keys says that its action does.
    acts_on: ClassVar[str] = "down"  # Which move of a key the editor offers first.
    idle: ClassVar[str] = ""  # What is wrong, if nothing is connected to it.
    hint: ClassVar[str] = ""  # What the editor suggests once one is placed.

    # In a file

    @classmethod
    def build(cls, name: str, numbers: list[int]) -> "Gizmo":
        """Make one from the numbers that follow its name."""
        x, y = numbers
        return cls(name=name, x=x, y=y, width=cls.size, height=cls.size)

    @classmethod
    def marks(cls) -> Properties:
        """Return the properties that tell this kind from the one it is saved as."""
        return {"KIND": cls.__name__.lower()}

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
        """Return it in the same box, with left and right swapped."""
        return replace(self, turns=-self.turns % 4)

    def shapes(self) -> list[Segment]:
        """Return its surfaces."""
        return edges(self.corners())

    def overlaps(self, x: float, y: float) -> bool:
        """Return True if a ball at (x, y) would be in it, wholly or partly."""
        return encloses(self.corners(), x, y) or any(
            shape.gap(x, y) < -TINY for shape in self.shapes()
        )

    def houses(self, x: float, y: float) -> bool:
        """Return True if a ball may start inside it, at (x, y)."""
        return False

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
        return False

    @property
    def bank(self) -> str:
        """The name of its bank, if it is in one."""
        return ""

    def for_one_game(self) -> "Gizmo":
        """Return a copy that shares nothing, not even a list that its class has."""
        twin = deepcopy(self)
        kind: type = type(self)
        for name in collections_of(kind):
            vars(twin).setdefault(name, deepcopy(getattr(self, name)))
        return twin

    # Two questions, asked whenever a ball touches it. They must change nothing.

    def blocks(self, game: Game, ball: Ball) -> bool:
        """Return True if it is solid to this ball just now."""
        return True

    def catches(self, game: Game, ball: Ball) -> bool:
        """Return True if a ball that it blocks is caught, not bounced."""
        return False

    # What happens to it

    def hit(self, game: Game, ball: Ball) -> None:
        """React to a ball that has bounced off."""

    def catch(self, game: Game, ball: Ball) -> None:
        """Keep a ball that has been caught, or send it on."""
        game.hold(ball, self, self.centre)

    def enter(self, game: Game, ball: Ball) -> None:
        """React to a ball that it did not block, and that is now passing through."""

    def strand(self, game: Game, ball: Ball) -> None:
        """React to a ball that has come to rest on its way through."""

    def act(self, game: Game) -> None:
        """Run the action: a key or another gizmo has triggered this one."""


@cache
def collections_of(kind: type) -> list[str]:
    """Return the names of a class's lists, dictionaries and sets."""
    names = [name for name in dir(kind) if not name.startswith("__")]
    return [n for n in names if isinstance(getattr(kind, n), list | dict | set)]
