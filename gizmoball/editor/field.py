"""Draw the platform being edited, with its grid, cursor, and what lies below."""

from gizmoball.board.board import Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import Box, Platform
from gizmoball.editor.cursor import Cursor
from gizmoball.render.canvas import BLANK, Canvas
from gizmoball.render.looks import FAINT, FINISHED
from gizmoball.render.scene import MOST_FAINT_FLOORS, Scene

BELOW = "`"  # Draws the shape of a gizmo that is under the platform being edited.


class FieldPicture:
    """A picture of one platform before play starts. It is remade after each edit."""

    def __init__(
        self, board: Board, platform: Platform, scale: int, grid: bool
    ) -> None:
        """Draw the platform, with a dot in each empty cell if grid is True."""
        self.scene = scene = Scene(board, [platform], scale)
        lower = [each for each in board.platforms if each.level < platform.level]
        scene.outline([p for p in board.platforms if p.level >= platform.level])
        self.canvas = scene.board_picture()
        # A scene labels only the built-in transporters, so label students' kinds here.
        for each, _ in scene.saved.values():
            if each.name in scene.signs and type(each) not in FINISHED:
                label = scene.signs[each.name][0].strip("@>")
                self.canvas.write(*scene.spot(*each.centre), label, "bold")
        # The grid and the lower floors show only where nothing else does.
        faint = Canvas(self.canvas.width, self.canvas.height)
        for x, y in platform.cells() if grid else []:
            gizmo = board.gizmo_at(platform.name, x, y)
            if not gizmo:
                faint.write(*scene.spot(x, y), ".", FAINT)
            elif not gizmo.picture(scale):  # A flipper: show its box.
                faint.write(*scene.spot(x, y), "'" * 2 * scale, FAINT)
        self.draw_below(faint, lower[:MOST_FAINT_FLOORS])
        for row, under in zip(self.canvas.rows, faint.rows, strict=True):
            row[:] = [b if a == BLANK else a for a, b in zip(row, under, strict=True)]

    def draw_below(self, faint: Canvas, lower: list[Platform]) -> None:
        """Draw some lower floors faintly, to line things up by.

        Under the platform itself only shapes show, so that none passes for its own.
        """
        scene = self.scene
        below = Scene(scene.board, lower, scene.scale, signs=scene.signs)
        rows = below.board_picture().rows
        for spot in below.on_top:
            character, style = rows[spot[1]][spot[0]]
            if character != " " and style != FAINT:
                faint.write(*spot, BELOW if spot in scene.on_top else character, FAINT)

    def with_cursor(self, cursor: Cursor, box: Box) -> Canvas:
        """Return a copy of the picture, with a box and the cursor marked on it.

        Arrows in the frame point to the cursor's row and column. Gizmos that are
        connected to the selected item have their cells underlined, on any platform.
        """
        canvas, scene, item = self.canvas.copy(), self.scene, cursor.item
        for link in scene.board.links_of(item.name):
            for end in link:
                other = scene.board.find(end) if isinstance(end, str) else None
                if isinstance(other, Gizmo) and other is not item:
                    for spot in scene.spots(other):
                        canvas.restyle(*spot, "bold underline")
        for spot in scene.spots(box):
            canvas.restyle(*spot, "reverse")
        column, row = scene.spot(*cursor.cell)
        canvas.write(column, 0, "v" * 2 * scene.scale, "bold")
        canvas.write(0, row, ">", "bold")
        return canvas
