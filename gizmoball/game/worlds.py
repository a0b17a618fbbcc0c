"""The physics of one game: a World of shapes and balls for each platform."""

from gizmoball.board.board import Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.physics.ball import OutcomeOf
from gizmoball.physics.collision_queue import Hit
from gizmoball.physics.geometry import Bar, Segment, edges
from gizmoball.physics.laws import Laws
from gizmoball.physics.world import World


class Worlds(dict[str, World]):
    """Each platform's World, by the platform's name."""

    __slots__ = "bars", "active"  # Naming them here makes every step a little quicker.

    def __init__(self, board: Board, laws: Laws, outcome_of: OutcomeOf) -> None:
        """Give each platform a world of its own walls and its gizmos' shapes."""
        self.bars: dict[str, Bar] = {}  # Each flipper's bar, by the flipper's name.
        self.active: list[World] = []  # The worlds to step. Nothing moves in the rest.
        shapes: dict[str, list[Segment]] = {}
        for platform in board.platforms:
            shapes[platform.name] = edges(platform.corners())
            for wall in shapes[platform.name]:
                wall.owner = platform.name
        for gizmo in board.gizmos:
            shapes[gizmo.platform] += self.shapes_of(gizmo)
        for platform_name, its_shapes in shapes.items():
            self[platform_name] = World(its_shapes, laws, outcome_of)
            self.note_bars(its_shapes)

    def step(self) -> list[Hit]:
        """Move the balls and bars on by one step, and return what the balls hit."""
        hits: list[Hit] = []
        for world in self.active:
            hits += world.step()
            if not world.balls and world.idle:
                self.active = [each for each in self.active if each is not world]
        return hits

    def activate(self, platform: str) -> World:
        """Make sure that each step moves a platform's world, and return that world.

        Worlds are always stepped in file order, whichever was activated first.
        """
        world = self[platform]
        if world not in self.active:
            wanted = {world, *self.active}
            self.active = [each for each in self.values() if each in wanted]
        return world

    def shapes_of(self, gizmo: Gizmo) -> list[Segment]:
        """Return new shapes for a gizmo, with its bar swung as far as it now is."""
        shapes, bounce, kick = gizmo.shapes(), gizmo.restitution, gizmo.kick
        for shape in shapes:
            shape.owner, shape.bounce, shape.kick = gizmo.name, bounce, kick
            if isinstance(shape, Bar) and (bar := self.bars.get(gizmo.name)):
                shape.set_angle(bar.angle)
                shape.target = bar.target
        return shapes

    def update_shapes(self, gizmo: Gizmo, old_platform: str) -> None:
        """Replace the shapes of a gizmo that has moved with ones where it now is."""
        if old_platform != gizmo.platform:
            self[old_platform].replace_shapes(gizmo.name, [])
        shapes = self.shapes_of(gizmo)
        self.note_bars(shapes)
        self.activate(gizmo.platform).replace_shapes(gizmo.name, shapes)

    def remove_shapes(self, gizmo: Gizmo) -> None:
        """Take a gizmo's shapes out of its world."""
        self.bars.pop(gizmo.name, None)
        self[gizmo.platform].replace_shapes(gizmo.name, [])

    def note_bars(self, shapes: list[Segment]) -> None:
        """Keep any bars among some shapes, so that their flippers can swing them."""
        self.bars |= {shape.owner: shape for shape in shapes if isinstance(shape, Bar)}
