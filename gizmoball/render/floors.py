"""The floors of a picture: where each point of the field goes, and what is over it."""

from collections.abc import Sequence
from itertools import product
from math import floor

from gizmoball.board.items import FIELD, Box, Platform
from gizmoball.physics.geometry import Point
from gizmoball.render import looks
from gizmoball.render.canvas import Canvas
from gizmoball.render.looks import CLOTH, DIM, PANES, Look

# No more unlit floors than this are drawn, and no more titles. They would be a tangle.
MOST_FAINT = 20

Spot = tuple[int, int]  # A column and a row of the screen.


def uppermost(platforms: list[Platform]) -> list[Platform]:
    """Return the platforms that the others do not wholly cover, from the lowest up."""
    uncovered, found = set(FIELD.cells()), []
    for each in sorted(platforms, key=lambda p: p.level)[::-1]:
        if uncovered and not uncovered.isdisjoint(each.cells()):
            uncovered.difference_update(each.cells())
            found.append(each)
    return found[::-1]


class Floors:
    """Some platforms seen from above, with nothing on them yet.

    `area` is the part of the field that is shown, and is dark cloth. Any other platform
    is a pane of tinted glass. A platform is lit or unlit. A thing is drawn solid only
    where its own platform is the highest lit one, and is dim everywhere else.

    An L is `scale` rows high and twice as many columns wide.
    """

    def __init__(
        self, lit: list[Platform], unlit: Sequence[Platform], scale: int, area: Box
    ) -> None:
        """Draw the cloth, the panes and the frame, on `bare`."""
        self.scale, self.area = scale, area
        self.platforms = {platform.name: platform for platform in lit}  # The lit ones.
        every = {p.name: p for p in [*unlit[:MOST_FAINT], *lit]}.values()
        self.floors = {p.name: p for p in sorted(every, key=lambda p: p.level)}
        self.panes = [each for each in self.floors.values() if each is not area]
        self.bare = Canvas(2 * scale * area.width + 2, scale * area.height + 2)
        # By row and column: the tint of the highest floor, and the highest lit one.
        levels = sorted({each.level for each in self.panes})
        tints = dict(zip(levels, PANES, strict=False))
        showing = uppermost(self.panes)
        self.tints = self.grid(
            CLOTH, [(p, tints.get(p.level, PANES[-1])) for p in showing]
        )
        self.on_top = self.grid("", [(p, p.name) for p in uppermost(lit)])
        self.bare.rows = [[(" ", tint) for tint in row] for row in self.tints]
        self.draw_frame()
        for pane in showing + self.panes[-MOST_FAINT:]:
            self.draw_edge(pane)

    def grid(self, usual: str, boxes: list[tuple[Platform, str]]) -> list[list[str]]:
        """Return a word for each spot: that of the last box over it, or the usual."""
        rows = [[usual] * self.bare.width for _ in range(self.bare.height)]
        for box, word in boxes:
            left, top, right, bottom = self.edges(box)
            for row in rows[top:bottom]:
                row[left:right] = [word] * (right - left)
        return rows

    def draw_frame(self) -> None:
        """Draw the walls round the area."""
        width, style = self.bare.width, f"{looks.WALL} {CLOTH}"
        for row in range(self.bare.height):
            self.bare.write(0, row, "|", style)
            self.bare.write(width - 1, row, "|", style)
        for row in 0, self.bare.height - 1:
            self.bare.write(0, row, f"+{'-' * (width - 2)}+", style)

    def draw_edge(self, pane: Platform) -> None:
        """Dot the edge of a pane, too sparsely for it to be taken for a wall."""
        left, top, right, bottom = self.edges(pane)
        across = product([*range(left, right - 2, 2), right - 1], (top, bottom - 1))
        for spot in *across, *product((left, right - 1), range(top, bottom, 2)):
            self.write(self.bare, spot, looks.EDGE, DIM)

    def height(self, platform: str) -> int:
        """Return a platform's level, or 0 if it is not drawn."""
        return self.floors[platform].level if platform in self.floors else 0

    # Where things go

    def spot(self, x: float, y: float) -> Spot:
        """Return the spot that a point of the field falls in.

        Row 0 and column 0 are the frame.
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

    def spots(self, box: Box) -> list[Spot]:
        """Return the spots that a box covers."""
        left, top, right, bottom = self.edges(box)
        return list(product(range(left, right), range(top, bottom)))

    # Drawing on them

    def put(
        self,
        canvas: Canvas,
        platform: str,
        spot: Spot,
        look: Look,
        through: bool = False,
    ) -> None:
        """Draw a thing that is on a platform. Its spaces let the floor show.

        Where it is dim it covers nothing solid, unless it is on a lit platform and
        must show `through`, as a ball must.
        """
        rows, style = look
        through = through and platform in self.platforms
        right, bottom = canvas.width - 1, canvas.height - 1  # Where the frame is.
        for row, text in enumerate(rows if platform in self.floors else [], spot[1]):
            for column, character in enumerate(text, spot[0]):
                if character == " " or not (0 < column < right and 0 < row < bottom):
                    continue
                is_dim = self.on_top[row][column] != platform
                if not is_dim or through or self.is_free(canvas, (column, row)):
                    mark = looks.mark(character, style, self.tints[row][column], is_dim)
                    canvas.rows[row][column] = mark

    def draw_titles(self, canvas: Canvas) -> None:
        """Write each pane's title on the first bare stretch of it, from the top."""
        for pane in reversed(self.panes[-MOST_FAINT:]):
            left, top, right, bottom = self.edges(pane)
            text = f" {looks.title(pane, right - left - 4)} "[: right - left - 1]
            starts = range(left + 1, right - len(text) + 1)
            for row, column in product(range(top, bottom), starts):
                stretch = slice(column, column + len(text))
                if canvas.rows[row][stretch] == self.bare.rows[row][stretch]:
                    self.write(canvas, (column, row), text, DIM)
                    break

    def is_inside(self, column: int, row: int) -> bool:
        """Return True if a spot is inside the frame."""
        return 0 < column < self.bare.width - 1 and 0 < row < self.bare.height - 1

    def is_bare(self, canvas: Canvas, spot: Spot) -> bool:
        """Return True if nothing at all is drawn at a spot."""
        return canvas.rows[spot[1]][spot[0]] == (" ", self.tints[spot[1]][spot[0]])

    def is_free(self, canvas: Canvas, spot: Spot) -> bool:
        """Return True if a spot is inside the frame, and has nothing solid on it."""
        if not self.is_inside(*spot):
            return False
        character, style = canvas.rows[spot[1]][spot[0]]
        return character == " " or DIM in style

    def write(self, canvas: Canvas, spot: Spot, text: str, style: str) -> None:
        """Write some text, on the tint of the floor."""
        left, row = spot
        for column, character in enumerate(text[: canvas.width - left], start=left):
            canvas.write(column, row, character, f"{style} {self.tints[row][column]}")

    def overlay(self, canvas: Canvas, spot: Spot, text: str, style: str) -> bool:
        """Write some text if all its spots are free, and say whether they were."""
        left, row = spot
        fits = all(self.is_free(canvas, (left + n, row)) for n in range(len(text)))
        if fits:
            self.write(canvas, spot, text, style)
        return fits
