"""The gizmos of one game as they now stand. Play may change, move or remove them."""

from copy import copy

from gizmoball.board.gizmos import Gizmo
from gizmoball.board.placement import gizmos_near
from gizmoball.board.wiring import Wiring
from gizmoball.game.worlds import Worlds
from gizmoball.physics.geometry import BALL_RADIUS

Position = tuple[str, int, int]  # A platform's name, and a cell on it.


class LiveGizmos:
    """A game's own copies of the board's gizmos, so that the board never changes."""

    def __init__(self, wiring: Wiring, worlds: Worlds) -> None:
        """Start with every gizmo as it is saved."""
        self.wiring, self.worlds = wiring, worlds
        self.copies: dict[str, Gizmo] = {}  # Those that `named` has made so far.
        self.moved: set[str] = set()  # The names of those that have ever moved.
        self.removed: set[str] = set()  # The names of those that have left the game.

    def named(self, name: str) -> Gizmo:
        """Return this game's own copy of a gizmo, whose attributes play may change.

        A copy is made only when it is first asked for, so that rewind has less to save.
        """
        if name not in self.copies:
            self.copies[name] = self.saved(name).for_one_game()
        return self.copies[name]

    def saved(self, name: str) -> Gizmo:
        """Return a gizmo as the board has it, before any play."""
        gizmo = self.wiring.board.find(name)
        assert isinstance(gizmo, Gizmo)
        return gizmo

    def remaining(self, names: list[str]) -> list[Gizmo]:
        """Return the gizmos with these names, except those that have been removed."""
        return [self.named(name) for name in names if name not in self.removed]

    def on(self, platform: str) -> list[Gizmo]:
        """Return a platform's gizmos as they now stand, to look at but not change."""
        items = self.wiring.board.contents(platform)
        saved = {item.name: item for item in items if isinstance(item, Gizmo)}
        return [
            gizmo
            for name, gizmo in (saved | self.copies).items()
            if gizmo.platform == platform and name not in self.removed
        ]

    def overlapping(self, platform: str, x: float, y: float) -> set[str]:
        """Return the names of the gizmos that a ball at a point would now overlap."""
        saved_near = gizmos_near(self.wiring.board, platform, x, y, BALL_RADIUS)
        return {
            gizmo.name
            for gizmo in self.remaining([*(g.name for g in saved_near), *self.moved])
            if gizmo.platform == platform
            and gizmo.overlaps(x, y, self.worlds.shapes_of(gizmo))
        }

    def fits(self, gizmo: Gizmo, position: Position) -> bool:
        """Return True if a gizmo would be clear there of walls, gizmos and balls."""
        platform, x, y = position
        trial = copy(gizmo)
        set_position(trial, position)
        others = [other for other in self.on(platform) if other.name != gizmo.name]
        taken = {cell for other in others for cell in other.cells()}
        balls, shapes = self.worlds[platform].balls, self.worlds.shapes_of(trial)
        floor = self.wiring.board.platform(platform)
        return (
            gizmo.name not in self.removed
            and floor.contains(x, y, gizmo.width, gizmo.height)
            and taken.isdisjoint(trial.cells())
            and not any(trial.overlaps(ball.x, ball.y, shapes) for ball in balls)
        )

    def move(self, gizmo: Gizmo, position: Position) -> None:
        """Put a gizmo, and its shapes, at a position where it `fits`."""
        old_platform = gizmo.platform
        set_position(gizmo, position)
        self.moved.add(gizmo.name)
        self.worlds.update_shapes(gizmo, old_platform)

    def remove(self, gizmo: Gizmo) -> None:
        """Take a gizmo, and its shapes, out of the game."""
        self.removed.add(gizmo.name)
        self.worlds.remove_shapes(gizmo)


def set_position(gizmo: Gizmo, position: Position) -> None:
    """Set a gizmo's platform, x and y, which an ordinary assignment cannot do.

    They are frozen, so that a gizmo cannot move itself and leave its shapes behind.
    """
    for field, value in zip(("platform", "x", "y"), position, strict=True):
        object.__setattr__(gizmo, field, value)
