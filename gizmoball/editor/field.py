"""Draw the platform being edited, with its grid, labels, highlights and cursor."""

from collections import defaultdict
from itertools import cycle
from string import ascii_lowercase

from gizmoball.board.board import Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.hints import reachable, routes
from gizmoball.board.items import Box, Item, Platform
from gizmoball.editor.cursor import Cursor
from gizmoball.render.canvas import Canvas
from gizmoball.render.scene import Scene


class FieldPicture:
    """A picture of one platform before play starts. It is remade after each edit."""

    def __init__(
        self, board: Board, platform: Platform, scale: int, grid: bool
    ) -> None:
        """Draw the platform, with a dot in each empty cell if grid is True."""
        self.scene = scene = Scene(board, [platform], scale)
        self.canvas = scene.board_picture()
        self.labels = transporter_labels(board)
        for item in board.contents(platform.name):
            self.draw_label(self.canvas, item)
        # The grid and the other platforms' outlines show only where nothing else does.
        faint = Canvas(self.canvas.width, self.canvas.height)
        for x, y in platform.cells() if grid else []:
            gizmo = board.gizmo_at(platform.name, x, y)
            if not gizmo:
                faint.write(*scene.spot(x, y), ".", "dim")
            elif not gizmo.picture(scale):  # A flipper: show its box.
                faint.write(*scene.spot(x, y), "'" * 2 * scale, "dim")
        for other in board.platforms[1:]:
            scene.draw_outline(faint, other, ":::", "dim")
        for row, under in zip(self.canvas.rows, faint.rows, strict=True):
            row[:] = [b if a[0] == " " else a for a, b in zip(row, under, strict=True)]

    def with_cursor(self, cursor: Cursor, box: Box) -> Canvas:
        """Return a copy of the picture, with a box and the cursor marked on it.

        Arrows in the frame point to the cursor's row and column. Gizmos that are
        connected to the selected item are underlined.
        """
        canvas, scene, item = self.canvas.copy(), self.scene, cursor.item
        for link in scene.board.links_of(item.name):
            for end in link:
                other = scene.board.find(end) if isinstance(end, str) else None
                if isinstance(other, Gizmo) and other is not item:
                    self.underline(canvas, other)
        for spot in scene.spots(box):
            canvas.restyle(*spot, "reverse")
        column, row = scene.spot(*cursor.cell)
        canvas.write(column, 0, "v" * 2 * scene.scale, "bold")
        canvas.write(0, row, ">", "bold")
        return canvas

    def underline(self, canvas: Canvas, gizmo: Gizmo) -> None:
        """Underline a gizmo. If it is on another platform, first draw it faintly."""
        if gizmo.platform not in self.scene.platforms:
            rows = gizmo.picture(self.scene.scale) or [gizmo.glyph]
            corner = self.scene.spot(gizmo.x, gizmo.y)
            canvas.write_lines(*corner, [(row, "dim") for row in rows])
            self.draw_label(canvas, gizmo)
        for spot in self.scene.spots(gizmo):
            canvas.restyle(*spot, "bold underline")

    def draw_label(self, canvas: Canvas, item: Item) -> None:
        """Write a connected transporter's label on it. No other item has one."""
        if label := self.labels.get(item.name):
            canvas.write(*self.scene.spot(item.x + 0.5, item.y + 0.5), label, "bold")


def transporter_labels(board: Board) -> dict[str, str]:
    """Return, by name, the character to show on each connected transporter.

    Transporters that are connected to each other, either way, get the same label.
    """
    joined: defaultdict[str, set[str]] = defaultdict(set)
    for way_in, way_out in routes(board):
        joined[way_in.name].add(way_out.name)
        joined[way_out.name].add(way_in.name)
    labels: dict[str, str] = {}
    characters = cycle("123456789" + ascii_lowercase)
    for name in joined:
        if name not in labels:
            labels |= dict.fromkeys(reachable({name}, joined), next(characters))
    return labels
