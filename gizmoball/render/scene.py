"""Draw gizmos and balls on their floors. `looks.py` chooses the characters."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gizmoball.board.board import Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import FIELD, BallStart, Box, Platform
from gizmoball.board.standard_kinds import BUILT_IN
from gizmoball.game.scoreboard import Award
from gizmoball.game.simulation import Simulation
from gizmoball.physics.ball import Ball
from gizmoball.physics.geometry import Bar
from gizmoball.render import looks
from gizmoball.render.canvas import Canvas
from gizmoball.render.floors import Floors, Spot
from gizmoball.render.looks import Look, PlatformPoint

LARGEST_SCALE = 3


class Sprite(NamedTuple):
    """A gizmo's look, and where it is drawn."""

    platform: str
    spot: Spot
    look: Look


def best_scale(columns: int, rows: int) -> int:
    """Return the largest scale at which the field fits a space, or 1 if none does."""
    across, down = (columns - 2) // (2 * FIELD.width), (rows - 2) // FIELD.height
    return max(1, min(across, down, LARGEST_SCALE))


class Scene(Floors):
    """Draws a board, or a game on it, from above.

    Each picture starts as a copy of `background`, which has the gizmos on it. That is
    drawn again only when play changes one of them.
    """

    def __init__(
        self,
        board: Board,
        platforms: list[Platform],
        scale: int,
        area: Box = FIELD,
        signs: looks.Signs | None = None,
        unlit: Sequence[Platform] = (),
    ) -> None:
        """Draw some platforms lit, and dimly any of `unlit` that are not among them.

        To make many scenes of one board quickly, pass the first one's `signs` on.
        """
        super().__init__(platforms, unlit, scale, area)
        self.board = board
        self.signs = looks.transporter_signs(board) if signs is None else signs
        items = [item for name in self.floors for item in board.contents(name)]
        self.starts = [item for item in items if isinstance(item, BallStart)]
        self.gizmos = {item.name: item for item in items if isinstance(item, Gizmo)}
        self.sprites = {name: self.sprite(each) for name, each in self.gizmos.items()}
        self.changes: dict[str, Sprite | None] = {}  # Those that `background` shows.
        self.background = self.draw_gizmos()

    # The background

    def sprite(self, gizmo: Gizmo) -> Sprite:
        """Return how and where a gizmo is drawn."""
        look = looks.look(gizmo, self.scale, self.signs)
        return Sprite(gizmo.platform, self.spot(gizmo.x, gizmo.y), look)

    def draw_gizmos(self) -> Canvas:
        """Return the floors with their titles, and with the gizmos as they are now."""
        canvas = self.bare.copy()
        unchanged = [g for name, g in self.gizmos.items() if name not in self.changes]
        for (platform, x, y), shade in looks.notches(unchanged, self.scale):
            self.put(canvas, platform, self.spot(x, y), shade)
        for sprite in (self.sprites | self.changes).values():
            if sprite:
                self.put(canvas, *sprite)
        for drain in [gizmo for gizmo in unchanged if gizmo.drains]:
            # Every other column shows through, so that what is over it shows too.
            platform, spot, (rows, style) = self.sprites[drain.name]
            stripes = [" ".join(row[::2]) for row in rows]
            self.put(canvas, platform, spot, (stripes, style), through=True)
        self.draw_titles(canvas)
        return canvas

    def update(self, simulation: Simulation) -> None:
        """Redraw the background, if play has moved, removed or altered a gizmo."""
        changes: dict[str, Sprite | None] = {}
        for name, gizmo in simulation.gizmos.copies.items():
            if name in simulation.gizmos.removed or gizmo.platform not in self.floors:
                changes[name] = None
            elif self.may_look_different(gizmo):
                changes[name] = self.sprite(gizmo)
        changes = {n: new for n, new in changes.items() if new != self.sprites.get(n)}
        if changes != self.changes:
            self.changes = changes
            self.background = self.draw_gizmos()

    def may_look_different(self, gizmo: Gizmo) -> bool:
        """Return False if a gizmo is sure to look as it is saved, which saves time.

        A built-in kind's look follows from its attributes. A student's may not.
        """
        saved = self.gizmos.get(gizmo.name)
        return not (saved and type(gizmo) in BUILT_IN and vars(gizmo) == vars(saved))

    # Whole pictures

    def board_picture(self) -> Canvas:
        """Return a picture of the board as it is saved, with its balls at the start."""
        canvas = self.background.copy()
        shapes = [(g, shape) for g in self.gizmos.values() for shape in g.shapes()]
        self.draw_bars(canvas, [(g, s) for g, s in shapes if isinstance(s, Bar)])
        self.draw_balls(canvas, self.starts, "bold")
        return canvas

    def game_picture(
        self,
        simulation: Simulation,
        trail: Iterable[PlatformPoint] = (),
        awards: Iterable[Award] = (),
    ) -> Canvas:
        """Return a picture of a game as it is now.

        `trail` is where fast balls have just been, and is drawn as dots. `awards` are
        points that have just been scored, and are written beside their gizmos.
        """
        self.update(simulation)
        canvas, gizmos = self.background.copy(), simulation.gizmos
        for name, glyph in simulation.scoreboard.flashes(simulation.time).items():
            for gizmo in gizmos.remaining([name]):
                flash = looks.flash(gizmo, self.scale, glyph)
                self.put(canvas, gizmo.platform, self.spot(gizmo.x, gizmo.y), flash)
        for platform, x, y in trail:
            if self.is_free(canvas, spot := self.spot(x, y)):
                self.put(canvas, platform, spot, ([looks.TRAIL], ""))
        for award in awards:
            self.draw_award(canvas, gizmos.named(award.gizmo), award.points)
        for ball in simulation.balls:
            if simulation.time < simulation.scoreboard.arrows.get(ball.name, 0):
                column, row = self.corner(ball, looks.BALLS[self.scale])
                arrows = [f"->{' ' * self.scale}<-"], "bold"  # The ball fills the gap.
                self.put(canvas, ball.platform, (column - 2, row), arrows)
        bars = simulation.worlds.bars
        self.draw_bars(canvas, [(gizmos.named(name), bars[name]) for name in bars])
        self.draw_balls(canvas, simulation.balls, looks.BALL)
        return canvas

    # What moves

    def corner(self, thing: Ball | BallStart | Bar, rows: list[str]) -> Spot:
        """Return where some rows must start, to be centred on a ball or a pivot."""
        across, down = (len(rows[0]) - 1) / 4, (len(rows) - 1) / 2
        return self.spot(thing.x - across / self.scale, thing.y - down / self.scale)

    def draw_award(self, canvas: Canvas, gizmo: Gizmo, points: int) -> None:
        """Write points, such as "+10", above or below a gizmo, if there is room."""
        text, (left, middle) = f"{points:+}", self.spot(*gizmo.centre)
        rows = [middle - self.scale, middle + self.scale]
        for row in rows if gizmo.platform in self.floors else []:
            if self.overlay(canvas, (left - len(text) // 2, row), text, "bold"):
                return

    def draw_bars(self, canvas: Canvas, bars: list[tuple[Gizmo, Bar]]) -> None:
        """Draw each flipper's bar and its pivot, from the lowest floor up."""
        pivot = looks.PIVOTS[self.scale]
        for gizmo, bar in sorted(bars, key=lambda pair: self.height(pair[0].platform)):
            start, shaft = looks.bar_rows((bar.x, bar.y), bar.end, self.scale)
            shaft = looks.with_own_glyph(gizmo, shaft)
            finish = looks.BAR if gizmo.platform in self.platforms else looks.BRIGHT
            style = f"{gizmo.colour} {finish}"
            for spot, rows in (
                (self.spot(*start), shaft),
                (self.corner(bar, pivot), pivot),
            ):
                self.put(canvas, gizmo.platform, spot, (rows, style), through=True)

    def draw_balls(
        self, canvas: Canvas, balls: Sequence[Ball | BallStart], style: str
    ) -> None:
        """Draw each ball, from the lowest floor up. At scale 1, o is low in its row."""
        for ball in sorted(balls, key=lambda ball: self.height(ball.platform)):
            is_low = self.scale == 1 and ball.y % 1 >= 0.5
            rows = [looks.BALL_LOW] if is_low else looks.BALLS[self.scale]
            spot = self.corner(ball, rows)
            look = rows, style if ball.platform in self.platforms else ""
            self.put(canvas, ball.platform, spot, look, through=True)
