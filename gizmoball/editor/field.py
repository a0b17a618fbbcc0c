"""Draw the platform being edited, with its grid, cursor, and what lies below."""

from gizmoball.board.board import Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import Box, Platform
from gizmoball.editor.cursor import Cursor
from gizmoball.render.canvas import Canvas
from gizmoball.render.looks import sign_on
from gizmoball.render.scene import Scene


class FieldPicture:
    """A picture of one platform before play starts. It is remade after each edit."""

    def __init__(
        self, board: Board, platform: Platform, scale: int, grid: bool
    ) -> None:
        """Draw the platform, with a dot in each empty cell if grid is True."""
        self.scene = scene = Scene(board, [platform], scale, unlit=board.platforms)
        self.canvas = canvas = scene.board_picture()
        for x, y in platform.cells():
            gizmo, spot = board.gizmo_at(platform.name, x, y), scene.spot(x, y)
            if gizmo and gizmo.name in scene.signs and not sign_on(gizmo, scene.signs):
                label = scene.signs[gizmo.name].label.strip("@>")  # A student's kind.
                scene.write(canvas, scene.spot(*gizmo.centre), label, "bold")
            elif grid and not gizmo and scene.is_bare(canvas, spot):
                scene.write(canvas, spot, ".", "dim")
            elif (
                grid and gizmo and not gizmo.picture(scale)
            ):  # A flipper: show its box.
                for column in range(spot[0], spot[0] + 2 * scale):
                    scene.overlay(canvas, (column, spot[1]), "'", "dim")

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
        scene.write(canvas, (column, 0), "v" * 2 * scene.scale, "bold")
        scene.write(canvas, (0, row), ">", "bold")
        return canvas
