"""Draw platforms, gizmos and balls on a Canvas."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby, product
from math import copysign, floor
from operator import attrgetter

from gizmoball.board.board import Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import FIELD, BallStart, Box, Platform
from gizmoball.board.kinds import Triangle
from gizmoball.board.slips import checked_picture
from gizmoball.physics.geometry import BALL_RADIUS, TINY, Bar, Point
from gizmoball.render.canvas import Canvas
from gizmoball.scoreboard import Award
from gizmoball.simulation import Simulation

BALL_HIGH, BALL_LOW, BALL_COVERED, TRAIL = "O", "o", "x", "."
LARGEST_SCALE = 3
BAR_SPILL = 0.01  # A character whose middle is on the very edge of a bar is drawn.
NEARLY_STRAIGHT = 0.35  # A bar that leans by less than this is drawn with | or -.

Spot = tuple[int, int]  # A column and a row of the screen.
PlatformPoint = tuple[str, float, float]  # A platform's name, and a point on it.


def picture_size(box: Box, scale: int) -> tuple[int, int]:
    """Return the columns and rows that a box takes, with its walls.

    >>> picture_size(FIELD, 1)
    (42, 22)
    """
    return 2 * scale * box.width + 2, scale * box.height + 2


def best_scale(columns: int, rows: int) -> int:
    """Return the largest scale at which the field fits a space, or 1 if none does."""
    across, down = (columns - 2) // (2 * FIELD.width), (rows - 2) // FIELD.height
    return max(1, min(across, down, LARGEST_SCALE))


class Scene:
    """Draws some platforms of a board, as seen from above.

    `area` is the part of the field that is shown. An L is `scale` rows high and twice
    as many columns wide. What never moves is drawn once, on `background`, and each
    picture starts as a copy of that.
    """

    def __init__(
        self, board: Board, platforms: list[Platform], scale: int, area: Box = FIELD
    ) -> None:
        """Draw the walls and the fixed gizmos, from the lowest level up."""
        self.board, self.scale, self.area = board, scale, area
        self.platforms = {platform.name for platform in platforms}
        self.background = Canvas(*picture_size(area, scale))
        # The name of the platform that shows at each spot, or "" where a wall does.
        self.on_top: dict[Spot, str] = {}
        self.draw_outline(self.background, area, ":.:", "dim")
        level = attrgetter("level")
        for _, group in groupby(sorted(platforms, key=level), level):
            # Walls go first, so that none hides the floor of a neighbour at its level.
            peers = list(group)
            for platform in peers:
                self.draw_walls(platform)
            for platform in peers:
                self.draw_floor(platform)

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

    def spots(self, box: Box, margin: int = 0) -> list[Spot]:
        """Return the spots that a box covers, and `margin` more on every side."""
        left, top = self.spot(box.x, box.y)
        right, bottom = self.spot(box.x + box.width, box.y + box.height)
        columns = range(left - margin, right + margin)
        return list(product(columns, range(top - margin, bottom + margin)))

    def put(
        self, canvas: Canvas, platform: str, spot: Spot, character: str, style: str
    ) -> None:
        """Draw one character, but only if this platform is what shows at that spot."""
        if self.on_top.get(spot) == platform:
            canvas.write(*spot, character, style)

    # What never moves

    def draw_outline(self, canvas: Canvas, box: Box, pens: str, style: str) -> None:
        """Draw round a box. `pens` has a character each for corners, top and sides."""
        corner, across, side = list(pens)
        left, top = self.spot(box.x, box.y)
        right, bottom = self.spot(box.x + box.width, box.y + box.height)
        edge = corner + across * (right - left) + corner
        for row in top - 1, bottom:
            canvas.write(left - 1, row, edge, style)
        for column, row in product((left - 1, right), range(top, bottom)):
            canvas.write(column, row, side, style)

    def draw_walls(self, platform: Platform) -> None:
        """Draw a platform's walls, with its name in the top one."""
        self.on_top.update(dict.fromkeys(self.spots(platform, margin=1), ""))
        self.draw_outline(self.background, platform, "+-|", "")
        column, row = self.spot(platform.x, platform.y)
        name = platform.written_name[: 2 * self.scale * platform.width - 2]
        self.background.write(column + 1, row - 1, name, "bold")

    def draw_floor(self, platform: Platform) -> None:
        """Cover what is under a platform, and draw its gizmos."""
        self.on_top.update(dict.fromkeys(self.spots(platform), platform.name))
        left, top = self.spot(platform.x, platform.y)
        blank = " " * 2 * self.scale * platform.width, ""
        self.background.write_lines(left, top, [blank] * self.scale * platform.height)
        for item in self.board.contents(platform.name):
            if isinstance(item, Gizmo):
                self.draw_gizmo(self.background, item)
            if isinstance(item, Triangle):
                self.draw_joint(item)

    def draw_joint(self, upper: Triangle) -> None:
        r"""Fill the notch between a triangle and the next one down the same slope.

        There is no notch at scale 1. At scale 2:

        #\                 #\
        ###\      becomes  ###\
            #\               ###\
            ###\               ###\
        """
        side = 1 if upper.turns % 2 else -1  # The slope falls to the right, or left.
        lower = self.board.gizmo_at(upper.platform, upper.x + side, upper.y + 1)
        # The notch is in the cell below this triangle, or else in the one beside it.
        x, y = (upper.x, upper.y + 1) if upper.turns >= 2 else (upper.x + side, upper.y)
        is_slope = isinstance(lower, Triangle) and lower.turns == upper.turns
        if is_slope and not self.board.gizmo_at(upper.platform, x, y):
            joint_x, joint_y = upper.x + (side > 0), upper.y + 1  # Their shared corner.
            reach = 1 - 0.5 / self.scale  # From that corner: 1L, less half a row.
            filler = "!" if upper.kick else "#"
            for spot in self.spots(replace(upper, x=x, y=y)):
                x_here, y_here = self.middle(spot)
                if abs(x_here - joint_x) + abs(y_here - joint_y) < reach:
                    self.background.write(*spot, filler, upper.colour)

    # What moves

    def board_picture(self) -> Canvas:
        """Return a picture of the board as it is saved, with its balls at the start."""
        canvas = self.background.copy()
        items = [item for name in self.platforms for item in self.board.contents(name)]
        for gizmo in [item for item in items if isinstance(item, Gizmo)]:
            for shape in gizmo.shapes():
                if isinstance(shape, Bar):
                    self.draw_bar(canvas, gizmo, shape)
        balls = [item for item in items if isinstance(item, BallStart)]
        self.draw_balls(canvas, [(ball.platform, ball.x, ball.y) for ball in balls])
        return canvas

    def game_picture(
        self,
        game: Simulation,
        trail: Iterable[PlatformPoint] = (),
        awards: Iterable[Award] = (),
    ) -> Canvas:
        """Return a picture of a game as it is now.

        `trail` is where fast balls have just been, and is drawn as dots. `awards` are
        points that have just been scored, and are written beside their gizmos.
        """
        canvas = self.background.copy()
        self.draw_changes(canvas, game)
        for platform, x, y in trail:
            spot = column, row = self.spot(x, y)
            if spot in self.on_top and canvas.rows[row][column][0] == " ":
                self.put(canvas, platform, spot, TRAIL, "")
        for name, bar in game.bars.items():
            if game.gizmo(name).platform in self.platforms:
                self.draw_bar(canvas, game.gizmo(name), bar)
        for name, glyph in game.scoreboard.flashes(game.time).items():
            self.draw_flash(canvas, game.gizmo(name), glyph)
        for award in awards:
            self.draw_award(canvas, game.gizmo(award.gizmo), award.points)
        self.draw_balls(canvas, [(b.platform, b.x, b.y) for b in game.balls])
        return canvas

    def draw_changes(self, canvas: Canvas, game: Simulation) -> None:
        """Redraw the gizmos that play has moved, or whose picture or colour changed."""
        changed = []
        for gizmo in game.gizmos.values():
            if gizmo.platform in self.platforms:
                saved = self.board.find(gizmo.name)
                assert isinstance(saved, Gizmo)
                if self.appearance(gizmo) != self.appearance(saved):
                    changed.append(gizmo)
                    for spot in self.spots(saved):
                        self.put(canvas, gizmo.platform, spot, " ", "")
        for gizmo in changed:  # Only now, as one may have moved to where another was.
            self.draw_gizmo(canvas, gizmo)

    def draw_gizmo(self, canvas: Canvas, gizmo: Gizmo) -> None:
        """Draw a gizmo's picture, except where a higher platform covers it."""
        (left, top), rows, colour = self.appearance(gizmo)
        for row, text in enumerate(rows, start=top):
            for column, character in enumerate(text, start=left):
                self.put(canvas, gizmo.platform, (column, row), character, colour)

    def appearance(self, gizmo: Gizmo) -> tuple[Spot, list[str], str]:
        """Return where a gizmo's picture starts, its rows, and its colour."""
        rows = checked_picture(gizmo, self.scale)
        return self.spot(gizmo.x, gizmo.y), rows, gizmo.colour

    def draw_bar(self, canvas: Canvas, gizmo: Gizmo, bar: Bar) -> None:
        """Draw a flipper's bar with strokes that lean as it does, and its pivot."""
        stroke = "\\" if bar.dx * bar.dy > 0 else "/"
        if min(abs(bar.dx), abs(bar.dy)) < NEARLY_STRAIGHT:
            stroke = "|" if abs(bar.dx) < abs(bar.dy) else "-"
        style = f"{gizmo.colour} bold"
        for spot in self.spots(gizmo):
            # `gap` assumes a ball here. Add BALL_RADIUS for the distance to the point.
            if bar.gap(*self.middle(spot)) + BALL_RADIUS < BAR_SPILL:
                self.put(canvas, gizmo.platform, spot, stroke, style)
        # A pivot on the line between two characters takes the outer one, so that a
        # left and a right flipper are mirror images.
        outwards = copysign(TINY, bar.x - gizmo.centre[0])
        self.put(canvas, gizmo.platform, self.spot(bar.x + outwards, bar.y), "+", style)

    def draw_flash(self, canvas: Canvas, gizmo: Gizmo, glyph: str) -> None:
        """Draw a gizmo that has just been hit or set off, with a glyph such as "><".

        The first character fills the left half of its box, and the second the right.
        """
        middle = self.spot(*gizmo.centre)[0]
        for spot in self.spots(gizmo):
            character = glyph[spot[0] >= middle]
            self.put(canvas, gizmo.platform, spot, character, f"{gizmo.colour} bold")

    def draw_award(self, canvas: Canvas, gizmo: Gizmo, points: int) -> None:
        """Write points, such as "+10", beside the gizmo that scored them.

        Use the first of above, below, right and left that looks empty. If none of
        those four is, write nothing.
        """
        text, (column, row) = f"{points:+}", self.spot(*gizmo.centre)
        centred, gap = column - len(text) // 2, self.scale + 1
        for left, top in [
            (centred, row - self.scale),
            (centred, row + self.scale),
            (column + gap, row),
            (column - gap - len(text), row),
        ]:
            spots = [(left + n, top) for n in range(len(text))]
            seen = all(self.on_top.get(spot) == gizmo.platform for spot in spots)
            if seen and all(canvas.rows[y][x][0] in " ." for x, y in spots):
                canvas.write(left, top, text, "bold")
                return

    def draw_balls(self, canvas: Canvas, balls: list[PlatformPoint]) -> None:
        """Draw each ball: O or o if high or low in its row, or x if it is covered."""
        # Every ball gets an x first. One in the open then writes over its own x, and
        # over that of any ball below it.
        for platform, x, y in balls:
            if platform in self.platforms:
                canvas.write(*self.spot(x, y), BALL_COVERED)
        for platform, x, y in balls:
            character = BALL_HIGH if y * self.scale % 1 < 0.5 else BALL_LOW
            self.put(canvas, platform, self.spot(x, y), character, "bold")
