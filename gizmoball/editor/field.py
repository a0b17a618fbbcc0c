"""Draw the platform being edited, with its grid, labels, highlights and cursor."""

from collections import defaultdict
from itertools import cycle
from string import ascii_lowercase

from gizmoball.board.board import Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.hints import reachable, routes
from gizmoball.board.items import Box, Item, Platform
from gizmoball.render.canvas import Canvas
from gizmoball.render.scene import Scene, Spot

Labels = dict[str, str]  # The character shown on each transporter, by its name.


def draw_field(scene: Scene, platform: Platform, labels: Labels, grid: bool) -> Canvas:
    """Return a platform as saved, perhaps on a grid, with the others in outline."""
    board, canvas = scene.board, scene.board_picture()
    for item in board.contents(platform.name):
        draw_label(canvas, scene, item, labels)
    faint = Canvas(canvas.width, canvas.height)
    for x, y in platform.cells() if grid else []:
        gizmo = board.gizmo_at(platform.name, x, y)
        if not gizmo:
            faint.write(*scene.spot(x, y), ".", "dim")
        elif not gizmo.picture(scene.scale):  # A flipper: show its box.
            faint.write(*scene.spot(x, y), "'" * 2 * scene.scale, "dim")
    for other in board.platforms[1:]:
        scene.draw_outline(faint, other, ":::", "dim")
    for row, under in zip(canvas.rows, faint.rows, strict=True):
        row[:] = [b if a[0] == " " else a for a, b in zip(row, under, strict=True)]
    return canvas


def transporter_labels(board: Board) -> Labels:
    """Return a label for each connected transporter. Those that connect share one."""
    joined: defaultdict[str, set[str]] = defaultdict(set)
    for way_in, way_out in routes(board):
        joined[way_in.name].add(way_out.name)
        joined[way_out.name].add(way_in.name)
    labels: Labels = {}
    characters = cycle("123456789" + ascii_lowercase)
    for name in joined:
        if name not in labels:
            labels |= dict.fromkeys(reachable({name}, joined), next(characters))
    return labels


def draw_label(canvas: Canvas, scene: Scene, item: Item, labels: Labels) -> None:
    """Write an item's label on it, if it has one."""
    if item.name in labels:
        canvas.write(*scene.spot(item.x + 0.5, item.y + 0.5), labels[item.name], "bold")


def highlight_connected(
    canvas: Canvas, scene: Scene, item: Item, labels: Labels
) -> None:
    """Highlight what an item is connected to, even on other platforms."""
    for link in scene.board.links_of(item.name):
        for end in link:
            other_end = scene.board.find(end) if isinstance(end, str) else None
            if isinstance(other_end, Gizmo) and other_end is not item:
                if other_end.platform not in scene.platforms:
                    rows = other_end.picture(scene.scale) or [other_end.glyph]
                    corner = scene.spot(other_end.x, other_end.y)
                    canvas.write_lines(*corner, [(row, "dim") for row in rows])
                    draw_label(canvas, scene, other_end, labels)
                add_style(canvas, scene.spots(other_end), "bold underline")


def highlight_cursor(canvas: Canvas, scene: Scene, cell: Spot, box: Box) -> None:
    """Highlight a box, and put arrows in the frame at the cursor's row and column."""
    add_style(canvas, scene.spots(box), "reverse")
    column, row = scene.spot(*cell)
    canvas.write(column, 0, "v" * 2 * scene.scale, "bold")
    canvas.write(0, row, ">", "bold")


def add_style(canvas: Canvas, spots: list[Spot], style: str) -> None:
    """Add a style to some characters."""
    for spot in spots:
        canvas.restyle(*spot, style)
