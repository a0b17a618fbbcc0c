"""Draw the platform being edited, with its grid, its cursor and a carried group."""

from dataclasses import replace
from math import floor

from gizmoball.board.board import Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import FIELD, Box, Item, Platform
from gizmoball.editor.cursor import Cursor
from gizmoball.editor.group import Group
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
            gizmo, (left, top) = board.gizmo_at(platform.name, x, y), scene.spot(x, y)
            if not gizmo:
                if grid and scene.is_bare(canvas, (left, top)):
                    scene.write(canvas, (left, top), ".", "dim")
            elif gizmo.name in scene.signs and not sign_on(gizmo, scene.signs):
                label = scene.signs[gizmo.name].label.strip("@>")  # A student's kind.
                scene.write(canvas, scene.spot(*gizmo.centre), label, "bold")
            elif grid and not gizmo.picture(scale):  # A flipper: show its box.
                for column in range(left, left + 2 * scale):
                    scene.overlay(canvas, (column, top), "'", "dim")

    def with_cursor(self, cursor: Cursor, carried: Group | None) -> Canvas:
        """Return a copy of the picture, with the cursor and its group highlighted.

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
        if carried:
            self.highlight(canvas, list(carried.members.values()), self.alone(carried))
        marked = cursor.marked() if cursor.anchor else []
        self.highlight(canvas, [cursor.box(), *marked], canvas.copy())
        column, row = scene.spot(*cursor.cell)
        scene.write(canvas, (column, 0), "v" * 2 * scene.scale, "bold")
        scene.write(canvas, (0, row), ">", "bold")
        return canvas

    def highlight(self, canvas: Canvas, items: list[Item], picture: Canvas) -> None:
        """Draw in reverse video what a picture has in the cells of some items."""
        for item in items:
            cell = Box(name="", x=floor(item.x), y=floor(item.y))  # For a ball.
            for column, row in self.scene.spots(
                item if isinstance(item, Box) else cell
            ):
                if self.scene.is_inside(column, row):
                    canvas.rows[row][column] = picture.rows[row][column]
                    canvas.restyle(column, row, "reverse")

    def alone(self, group: Group) -> Canvas:
        """Return a picture of a group on an empty field, even if it does not fit."""
        board = Board()
        for item in group.members.values():
            if not isinstance(item, Platform):
                board.items.put(item.name, replace(item, platform=FIELD.name))
        return Scene(board, [FIELD], self.scene.scale).board_picture()
