"""The editor's tools that lay the parts that every table has: `t` and `f`."""

from math import dist

from gizmoball.board.board import Board
from gizmoball.board.items import FIELD, Platform
from gizmoball.board.kinds import Plunger
from gizmoball.board.placement import balls_round, is_held
from gizmoball.boardfile.names import unused_name
from gizmoball.editor.placing import here
from gizmoball.editor.tools import Editor
from gizmoball.errors import BoardError

# The drain fires each lost ball up into the plunger.
MAIN_FLOOR = """\
Gravity 8
Absorber drain 0 19 20 20 DRAIN=yes
Connect drain drain
Plunger plunger 19 11 20 13
KeyConnect key space down plunger
Ball ball 19.75 12.75 0 0
Square lane1 18 5 SCORE=0 COLOR=blue
copy lane1 0 1 5
Triangle left_corner 0 0 SCORE=0
mirror left_corner"""

BETWEEN_FLIPPERS = 10, 16
FLIPPER_REACH = 3  # From the middle of the gap between two flippers to either pivot.
OPEN_LANDING = 8, 1  # High above the left flipper.


def lay_table(editor: Editor) -> list[str]:
    """Lay a main floor or an upper one, and go to where its flippers belong."""
    board, platform = editor.document.board, editor.cursor.platform
    if board.contents(platform.name):
        raise BoardError("t needs an empty platform")
    if platform.fixed:
        (x, y), lines = BETWEEN_FLIPPERS, MAIN_FLOOR.splitlines()
        lines += slope(editor, "left", x - FLIPPER_REACH - 1, y, length=7)
        lines += slope(editor, "right", x + FLIPPER_REACH, y, length=6)
        reply = "Laid a table, with gravity 8; space launches. Press f for flippers."
    else:
        x, y = platform.x + platform.width // 2, platform.y + platform.height - 3
        lines = way_down(editor, platform) + upper_slopes(editor, platform, x, y)
        reply = "Laid slopes and a way down. Now add a way up: 7, and c to connect."
    editor.cursor.go(x, y)
    return editor.do(*lines, say=reply)


def slope(editor: Editor, side: str, x: int, y: int, length: int) -> list[str]:
    """Return commands for soft triangles that rise from x y towards one side."""
    board, platform = editor.document.board, editor.cursor.platform
    prefix = "" if platform.fixed else f"{platform.name}_"
    name = unused_name(board, f"{prefix}{side}_slope1")
    across, rotations = (-1, 3) if side == "left" else (1, 2)
    lines = [f"Triangle {name} {x} {y} SCORE=0 BOUNCE=20 {here(editor)}"]
    lines += [f"Rotate {name}"] * rotations
    return lines + ([f"copy {name} {across} -1 {length - 1}"] if length > 1 else [])


def upper_slopes(editor: Editor, platform: Platform, x: int, y: int) -> list[str]:
    """Return commands for two slopes beside x y, with room for flippers if any."""
    reach = min(FLIPPER_REACH, platform.width // 2 - 1)
    rows = y - platform.y + 1
    left = min(rows, x - reach - platform.x)
    right = min(rows, platform.x + platform.width - x - reach)
    lines = slope(editor, "left", x - reach - 1, y, left)
    return lines + slope(editor, "right", x + reach, y, right)


def way_down(editor: Editor, platform: Platform) -> list[str]:
    """Return commands that take a ball from the bottom of a platform to the main floor.

    An absorber, the pit, fires each ball up into a transporter, which sends it to a
    landing. The landing is connected to itself, so other balls pass through it.
    """
    if platform.width < 4 or platform.height < 3:
        raise BoardError("t needs a platform of at least 4 by 3; z resizes it")
    board, parts = editor.document.board, ("pit", "exit", "landing")
    pit, door, landing = (unused_name(board, f"{platform.name}_{p}") for p in parts)
    right, bottom = platform.x + platform.width, platform.y + platform.height
    x, y = landing_cell(board)
    return [
        f"Absorber {pit} {platform.x} {bottom - 1} {right} {bottom} {here(editor)}",
        f"Transporter {door} {right - 1} {bottom - 2} SCORE=0 {here(editor)}",
        f"Transporter {landing} {x} {y} SCORE=0",
        f"Connect {pit} {pit}",
        f"Connect {door} {landing}",
        f"Connect {landing} {landing}",
    ]


def landing_cell(board: Board) -> tuple[int, int]:
    """Return a free cell of the main floor, for a ball that arrives moving upwards.

    Just under a plunger is best, since the ball then goes straight into it.
    """
    plungers = [g for g in board.contents(FIELD.name) if isinstance(g, Plunger)]
    cells = [(each.x + each.width - 1, each.y + each.height) for each in plungers]
    for x, y in cells + sorted(FIELD.cells(), key=lambda xy: dist(xy, OPEN_LANDING)):
        near = balls_round(board, FIELD.name, x, y)
        taken = board.gizmo_at(FIELD.name, x, y) or not FIELD.contains(x, y, 1, 1)
        if not taken and all(is_held(board, ball) for ball in near):
            return x, y
    raise BoardError("the main floor has no room for a transporter; clear a cell")


def add_flippers(editor: Editor) -> list[str]:
    """Add two flippers that lie flat, one each side of the cursor, with their keys."""
    (x, y), lines = editor.cursor.spot, []
    for kind, across, rotations, key in ("Left", -3, 3, "z"), ("Right", 1, 1, "m"):
        name = unused_name(editor.document.board, f"{kind}Flipper1")
        lines += [f"{kind}Flipper {name} {x + across} {y} {here(editor)}"]
        lines += [f"Rotate {name}"] * rotations
        lines += [f"KeyConnect key {key} {way} {name}" for way in ("down", "up")]
    return editor.do(*lines, say="Added flippers for z and m. Ctrl-R plays.")
