"""Draw platforms, gizmos and balls on a Canvas. `looks.py` chooses the characters."""

from collections.abc import Iterable, Sequence
from itertools import groupby, product
from math import floor
from operator import attrgetter

from gizmoball.board.board import Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import FIELD, BallStart, Box, Platform
from gizmoball.game.scoreboard import Award
from gizmoball.game.simulation import Simulation
from gizmoball.physics.ball import Ball
from gizmoball.physics.geometry import Bar, Point
from gizmoball.render import looks
from gizmoball.render.canvas import BLANK, Canvas, styled
from gizmoball.render.looks import FAINT, Look

LARGEST_SCALE = 3
MOST_FAINT_FLOORS = 20  # More would only be a tangle, and slow to draw.

Spot = tuple[int, int]  # A column and a row of the screen.
PlatformPoint = tuple[str, float, float]  # A platform's name, and a point on it.
place = attrgetter("platform", "x", "y")  # Returns the PlatformPoint of a gizmo.


def best_scale(columns: int, rows: int) -> int:
    """Return the largest scale at which the field fits a space, or 1 if none does."""
    across, down = (columns - 2) // (2 * FIELD.width), (rows - 2) // FIELD.height
    return max(1, min(across, down, LARGEST_SCALE))


class Scene:
    """Draws some platforms of a board, as seen from above.

    `area` is the part of the field that is shown. An L is `scale` rows high and twice
    as many columns wide. What never moves is drawn once, on `background`, and each
    picture starts as a copy of that. To make many scenes of one board quickly, pass
    the `signs` of the first to the rest.
    """

    def __init__(
        self,
        board: Board,
        platforms: list[Platform],
        scale: int,
        area: Box = FIELD,
        signs: looks.Signs | None = None,
    ) -> None:
        """Draw the platforms and their gizmos as saved, from the lowest level up."""
        self.board, self.scale, self.area = board, scale, area
        self.signs = looks.transporter_signs(board) if signs is None else signs
        self.platforms = {platform.name: platform for platform in platforms}
        self.background = Canvas(2 * scale * area.width + 2, scale * area.height + 2)
        # The name of the platform whose floor shows at each spot, or None for a wall.
        self.on_top: dict[Spot, str | None] = {}
        self.saved: dict[str, tuple[Gizmo, Look]] = {}  # The background's, by name.
        level = attrgetter("level")
        for _, group in groupby(sorted(platforms, key=level), level):
            # Floors go last, so that no wall hides that of a neighbour at its level.
            steps = self.draw_shadow, self.draw_walls, self.draw_floor
            for draw, platform in product(steps, group):
                draw(platform)

    # Where things go

    def spot(self, x: float, y: float) -> Spot:
        """Return the spot that a point of the field falls in.

        Row 0 and column 0 are the walls.
        """
        column = floor((x - self.area.x) * 2 * self.scale)
        return column + 1, floor((y - self.area.y) * self.scale) + 1

    def middle(self, spot: Spot) -> Point:
        """Return the point of the field at the middle of a spot."""
        x, y = (spot[0] - 0.5) / (2 * self.scale), (spot[1] - 0.5) / self.scale
        return self.area.x + x, self.area.y + y

    def edges(self, box: Box) -> tuple[int, int, int, int]:
        """Return a box's first column and row, and then the first that are past it."""
        return self.spot(box.x, box.y) + self.spot(
            box.x + box.width, box.y + box.height
        )

    def spots(self, box: Box, margin: int = 0) -> list[Spot]:
        """Return the spots that a box covers, and `margin` more on every side."""
        left, top, right, bottom = self.edges(box)
        columns = range(left - margin, right + margin)
        return list(product(columns, range(top - margin, bottom + margin)))

    def corner(self, thing: Ball | BallStart | Bar, rows: list[str]) -> Spot:
        """Return where some rows must start, to be centred on a ball or a pivot."""
        across, down = (len(rows[0]) - 1) / 4, (len(rows) - 1) / 2
        return self.spot(thing.x - across / self.scale, thing.y - down / self.scale)

    def put(self, canvas: Canvas, platform: str, spot: Spot, look: Look) -> None:
        """Draw rows from a spot, but only where this platform's floor is what shows."""
        rows, style = look
        for row, text in enumerate(rows, start=spot[1]):
            for column, character in enumerate(styled(text, style), start=spot[0]):
                if self.on_top.get((column, row)) == platform:
                    canvas.rows[row][column] = character

    # What never moves

    def draw_shadow(self, platform: Platform) -> None:
        """Shade the bare floor to the right of a platform's walls, and below them."""
        left, top, right, bottom = self.edges(platform)
        right, bottom = right + 1, bottom + 1  # Past the walls.
        beside = product(range(right, right + self.scale), range(top, bottom + 1))
        for spot in *beside, *product(range(left + 1, right), [bottom]):
            if spot in self.on_top and self.is_bare(spot, platform):
                self.background.write(*spot, looks.SHADOW, FAINT)

    def draw_walls(self, platform: Platform) -> None:
        """Draw a platform's walls, with its title in the top one."""
        self.on_top.update(dict.fromkeys(self.spots(platform, margin=1)))
        left, top, right, bottom = self.edges(platform)
        width = right - left
        wall, inside = (f"+{'-' * width}+", ""), (f"|{' ' * width}|", "")
        rows = [wall, *[inside] * (bottom - top), wall]
        self.background.write_lines(left - 1, top - 1, rows)
        title = looks.title(platform, width - 1)[: width - 1]
        self.background.write(left + 1, top - 1, title, "bold")

    def draw_floor(self, platform: Platform) -> None:
        """Cover what is under a platform, and draw its gizmos."""
        self.on_top.update(dict.fromkeys(self.spots(platform), platform.name))
        left, top, right, bottom = self.edges(platform)
        blank = " " * (right - left), ""
        self.background.write_lines(left, top, [blank] * (bottom - top))
        for item in self.board.contents(platform.name):
            if isinstance(item, Gizmo):
                self.saved[item.name] = item, looks.look(item, self.scale, self.signs)
                self.draw_gizmo(self.background, *self.saved[item.name])

    def outline(self, platforms: list[Platform]) -> None:
        """Give each platform that is not shown a title, and a dashed line inside it."""
        hidden = [p for p in platforms if p.name not in (FIELD.name, *self.platforms)]
        steps = self.draw_title, self.draw_dashes
        for draw, platform in product(steps, hidden[:MOST_FAINT_FLOORS]):
            draw(platform)

    def draw_title(self, platform: Platform) -> None:
        """Write a platform's title on the first bare stretch that starts inside it."""
        left, top, right, bottom = self.edges(platform)
        text = f" {looks.title(platform, right - left - 4)} "
        for row, column in product(range(top, bottom), range(left + 1, right)):
            start = min(column, self.background.width - 1 - len(text))
            if all(self.is_bare((start + n, row), platform) for n in range(len(text))):
                self.background.write(start, row, text, FAINT)
                return

    def draw_dashes(self, platform: Platform) -> None:
        """Draw a dashed line just inside a platform's edges, on bare floor."""
        left, top, right, bottom = self.edges(platform)
        marks = dict.fromkeys(product(range(left, right, 2), (top, bottom - 1)), "-")
        marks |= dict.fromkeys(product((left, right - 1), range(top, bottom)), "'")
        for spot, mark in marks.items():
            if self.is_bare(spot, platform):
                self.background.write(*spot, mark, FAINT)

    def is_bare(self, spot: Spot, platform: Platform) -> bool:
        """Return True if nothing is at a spot, not even a floor above this platform."""
        shown = self.platforms.get(self.on_top.get(spot) or "", FIELD)
        is_blank = self.background.rows[spot[1]][spot[0]] == BLANK
        return is_blank and shown.level <= platform.level

    # What moves

    def board_picture(self) -> Canvas:
        """Return a picture of the board as it is saved, with its balls at the start."""
        canvas = self.background.copy()
        for gizmo, _ in self.saved.values():
            for shape in gizmo.shapes():
                if isinstance(shape, Bar):
                    self.draw_bar(canvas, gizmo, shape)
        items = [item for name in self.platforms for item in self.board.contents(name)]
        self.draw_balls(canvas, [i for i in items if isinstance(i, BallStart)], "bold")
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
        canvas = self.background.copy()
        self.draw_changes(canvas, simulation)
        for name, bar in simulation.worlds.bars.items():
            if simulation.gizmos.named(name).platform in self.platforms:
                self.draw_bar(canvas, simulation.gizmos.named(name), bar)
        for name, glyph in simulation.scoreboard.flashes(simulation.time).items():
            for gizmo in simulation.gizmos.remaining([name]):
                self.draw_gizmo(canvas, gizmo, looks.flash(gizmo, self.scale, glyph))
        for ball in simulation.balls:
            if simulation.time < simulation.scoreboard.arrows.get(ball.name, 0):
                column, row = self.corner(ball, looks.BALLS[self.scale])
                arrows = [f"->{' ' * self.scale}<-"], "bold"  # The ball fills the gap.
                self.put(canvas, ball.platform, (column - 2, row), arrows)
        for award in awards:
            self.draw_award(canvas, simulation.gizmos.named(award.gizmo), award.points)
        for platform, x, y in trail:
            self.overlay(canvas, platform, self.spot(x, y), looks.TRAIL)
        self.draw_balls(canvas, simulation.balls, looks.BALL_STYLE)
        return canvas

    def draw_changes(self, canvas: Canvas, simulation: Simulation) -> None:
        """Redraw the gizmos that play has moved, removed or given another look."""
        changed, removed = [], simulation.gizmos.removed
        for gizmo in simulation.gizmos.copies.values():
            saved, old = self.saved.get(gizmo.name, (None, None))
            is_shown = gizmo.platform in self.platforms and gizmo.name not in removed
            is_same = saved and is_shown and vars(gizmo) == vars(saved)
            if is_same and type(gizmo) in looks.FINISHED:
                continue  # A built-in kind with the same attributes looks the same.
            new = looks.look(gizmo, self.scale, self.signs) if is_shown else None
            if saved and new == old and place(gizmo) == place(saved):
                continue
            if saved:
                blank = [" " * 2 * self.scale * saved.width] * self.scale * saved.height
                self.draw_gizmo(canvas, saved, (blank, ""))
            changed += [(gizmo, new)] if new else []
        for gizmo, look in changed:  # Only now, as one may be where another was.
            self.draw_gizmo(canvas, gizmo, look)

    def draw_gizmo(self, canvas: Canvas, gizmo: Gizmo, look: Look) -> None:
        """Draw a gizmo, except where a higher platform covers it."""
        self.put(canvas, gizmo.platform, self.spot(gizmo.x, gizmo.y), look)

    def draw_bar(self, canvas: Canvas, gizmo: Gizmo, bar: Bar) -> None:
        """Draw a flipper's bar and its pivot."""
        style, pivot = f"{gizmo.colour} bold", looks.PIVOTS[self.scale]
        for (x, y), text in looks.bar_strokes((bar.x, bar.y), bar.end, self.scale):
            self.put(canvas, gizmo.platform, self.spot(x, y), ([text], style))
        self.put(canvas, gizmo.platform, self.corner(bar, pivot), (pivot, style))

    def draw_award(self, canvas: Canvas, gizmo: Gizmo, points: int) -> None:
        """Write points, such as "+10", above or below a gizmo, if there is room."""
        text, (left, middle) = f"{points:+}", self.spot(*gizmo.centre)
        for row in middle - self.scale, middle + self.scale:
            if self.overlay(canvas, gizmo.platform, (left - len(text) // 2, row), text):
                return

    def overlay(self, canvas: Canvas, platform: str, spot: Spot, text: str) -> bool:
        """Write text if a platform has empty floor for it, and say whether it had."""
        left, row = spot
        for x in range(left, left + len(text)):
            if self.on_top.get((x, row)) != platform:
                return False
            if canvas.rows[row][x][0] != " " and canvas.rows[row][x][1] != FAINT:
                return False
        canvas.write(left, row, text, "" if text == looks.TRAIL else "bold")
        return True

    def draw_balls(
        self, canvas: Canvas, balls: Sequence[Ball | BallStart], style: str
    ) -> None:
        """Draw each ball, or an x if it is covered. At scale 1, o is low in its row."""
        for ball in balls:  # These go first, so that none hides a ball in the open.
            spot, platform = self.spot(ball.x, ball.y), ball.platform
            if platform in self.platforms and self.on_top.get(spot) != platform:
                canvas.write(*spot, looks.BALL_COVERED, style)
        for ball in balls:
            is_low = self.scale == 1 and ball.y % 1 >= 0.5
            rows = [looks.BALL_LOW] if is_low else looks.BALLS[self.scale]
            self.put(canvas, ball.platform, self.corner(ball, rows), (rows, style))
