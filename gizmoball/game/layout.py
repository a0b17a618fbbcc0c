"""Where the gizmos stand in one game, and each platform's physics."""

from copy import copy

from gizmoball.board.gizmos import Gizmo
from gizmoball.board.wiring import Wiring
from gizmoball.physics.geometry import Bar, Segment, edges
from gizmoball.physics.laws import Laws, OutcomeOf
from gizmoball.physics.world import World

Position = tuple[str, int, int]  # A platform's name, and a cell on it.


class Layout:
    """A game's own gizmos, and a World for each platform that has their shapes."""

    def __init__(self, wiring: Wiring, laws: Laws, outcome_of: OutcomeOf) -> None:
        """Give each platform a world of its own walls and its gizmos' shapes."""
        self.wiring = wiring
        self.gizmos: dict[str, Gizmo] = {}  # The copies that `gizmo` has made so far.
        self.removed: set[str] = set()  # The names of those that have left the game.
        self.bars: dict[str, Bar] = {}  # Each flipper's bar, by the flipper's name.
        shapes: dict[str, list[Segment]] = {}
        for platform in wiring.board.platforms:
            shapes[platform.name] = edges(platform.corners())
            for wall in shapes[platform.name]:
                wall.owner = platform.name
        for gizmo in wiring.board.gizmos:
            shapes[gizmo.platform] += self.shapes_for_world(gizmo)
        count = len(wiring.board.balls)
        self.worlds = {p: World(shapes[p], laws, outcome_of, count) for p in shapes}
        self.busy: list[World] = []  # The worlds to step. The rest have nothing moving.

    def gizmo(self, name: str) -> Gizmo:
        """Return this game's own copy of a gizmo, whose attributes play may change.

        A copy is made only when it is first asked for, so that rewind has less to save.
        """
        if name not in self.gizmos:
            saved = self.wiring.board.find(name)
            assert isinstance(saved, Gizmo)
            self.gizmos[name] = saved.for_one_game()
        return self.gizmos[name]

    def remaining(self, names: list[str]) -> list[Gizmo]:
        """Return the gizmos with these names, except those that have been removed."""
        return [self.gizmo(name) for name in names if name not in self.removed]

    def gizmos_on(self, platform: str) -> list[Gizmo]:
        """Return a platform's gizmos as they now stand, to look at but not change."""
        items = self.wiring.board.contents(platform)
        saved = {item.name: item for item in items if isinstance(item, Gizmo)}
        return [
            gizmo
            for name, gizmo in (saved | self.gizmos).items()
            if gizmo.platform == platform and name not in self.removed
        ]

    def taken_cells(self, platform: str, besides: Gizmo) -> set[tuple[int, int]]:
        """Return the cells that a platform's gizmos cover, leaving one gizmo out."""
        others = [g for g in self.gizmos_on(platform) if g.name != besides.name]
        return {cell for gizmo in others for cell in gizmo.cells()}

    def shapes_of(self, gizmo: Gizmo) -> list[Segment]:
        """Return new shapes for a gizmo, with its bar swung as far as it now is."""
        shapes, bounce, kick = gizmo.shapes(), gizmo.restitution, gizmo.kick
        for shape in shapes:
            shape.owner, shape.bounce, shape.kick = gizmo.name, bounce, kick
            if isinstance(shape, Bar) and (bar := self.bars.get(gizmo.name)):
                shape.set_angle(bar.angle)
                shape.target = bar.target
        return shapes

    def shapes_for_world(self, gizmo: Gizmo) -> list[Segment]:
        """Return `shapes_of` a gizmo, and keep its bar in `bars` to be swung."""
        shapes = self.shapes_of(gizmo)
        self.bars |= {shape.owner: shape for shape in shapes if isinstance(shape, Bar)}
        return shapes

    def activate(self, platform: str) -> World:
        """Make sure that each step moves a platform's world, and return that world."""
        world = self.worlds[platform]
        if world not in self.busy:
            busy = {world, *self.busy}
            self.busy = [each for each in self.worlds.values() if each in busy]
        return world

    def fits(self, gizmo: Gizmo, position: Position) -> bool:
        """Return True if a gizmo would be clear there of walls, gizmos and balls."""
        name, x, y = position
        trial = copy(gizmo)
        set_position(trial, position)
        balls, shapes = self.worlds[name].balls, self.shapes_of(trial)
        platform = self.wiring.board.platform(name)
        return (
            gizmo.name not in self.removed
            and platform.contains(x, y, gizmo.width, gizmo.height)
            and self.taken_cells(name, besides=gizmo).isdisjoint(trial.cells())
            and not any(trial.overlaps(ball.x, ball.y, shapes) for ball in balls)
        )

    def place(self, gizmo: Gizmo, position: Position) -> None:
        """Put a gizmo, and its shapes, at a position where it `fits`."""
        if gizmo.platform != position[0]:
            self.worlds[gizmo.platform].replace_shapes(gizmo.name, [])
        set_position(gizmo, position)
        shapes = self.shapes_for_world(gizmo)
        self.activate(gizmo.platform).replace_shapes(gizmo.name, shapes)

    def remove(self, gizmo: Gizmo) -> None:
        """Take a gizmo, and its shapes, out of the game."""
        self.removed.add(gizmo.name)
        self.bars.pop(gizmo.name, None)
        self.worlds[gizmo.platform].replace_shapes(gizmo.name, [])


def set_position(gizmo: Gizmo, position: Position) -> None:
    """Set a gizmo's platform, x and y. No other code changes a saved field.

    They are frozen, so that a gizmo cannot move itself and leave its shapes behind.
    """
    for field, value in zip(("platform", "x", "y"), position, strict=True):
        object.__setattr__(gizmo, field, value)
