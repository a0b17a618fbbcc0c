"""The editor's tools that add the usual parts of a pinball table: `t` and `f`."""

from collections.abc import Iterator
from dataclasses import replace
from math import dist

from gizmoball.board.board import Board
from gizmoball.board.items import FIELD, Box, Platform
from gizmoball.board.kinds import Absorber, Plunger, Transporter
from gizmoball.board.placement import balls_near, is_held
from gizmoball.boardfile.names import unused_name
from gizmoball.editor.tools import Editor, this_platform
from gizmoball.errors import BoardError

# The drain fires each lost ball up into the plunger.
DEFAULT_PLATFORM_PARTS = """\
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

# On the default platform, slopes keep clear of the plunger's lane and of the drain.
SLOPE_AREA: Platform = replace(FIELD, width=19, height=19)
FLIPPER_REACH = 3  # From the middle of the gap between two flippers to either pivot.
OPEN_LANDING = 8, 1  # A cell high above the default platform's left flipper.


def lay_table(editor: Editor) -> list[str]:
    """Fill an empty platform, and move the cursor to where its flippers belong.

    Every platform gets slopes. The default one also gets a drain, a plunger and a ball,
    and any other gets a way for the ball to go down to the default one.
    """
    platform = editor.cursor.platform
    if editor.document.board.contents(platform.name):
        raise BoardError("t needs an empty platform")
    if platform.fixed:
        area, lines = SLOPE_AREA, DEFAULT_PLATFORM_PARTS.splitlines()
        reply = "Laid a table, with gravity 8; space launches. Press f for flippers."
    else:
        area, lines = platform, way_down(editor, platform)
        fits = area.width >= 2 * (FLIPPER_REACH + 1)
        flippers = "Press f for flippers" if fits else "It is too narrow for flippers"
        reply = f"Laid slopes and a way down. {flippers}. Add a way up too."
    editor.cursor.go(area.x + (area.width + 1) // 2, area.y + area.height - 3)
    return editor.do(*lines, *slopes(editor, area), say=reply, name="laying a table")


def slopes(editor: Editor, area: Platform) -> Iterator[str]:
    """Yield commands for two slopes, from beside the cursor up to an area's sides.

    They hardly bounce, so a ball rolls down them. The gap between them is wide enough
    for flippers, unless the area is too narrow.
    """
    (x, y), prefix = editor.cursor.cell, "" if area.fixed else f"{area.name}_"
    reach = min(FLIPPER_REACH, area.width // 2 - 1)
    for side, start, dx, rotations, columns in [
        ("left", x - reach - 1, -1, 3, x - reach - area.x),
        ("right", x + reach, 1, 2, area.x + area.width - x - reach),
    ]:
        name = unused_name(editor.document.board, f"{prefix}{side}_slope1")
        yield f"Triangle {name} {start} {y} SCORE=0 BOUNCE=20 {this_platform(editor)}"
        yield from [f"Rotate {name}"] * rotations
        if copies := min(columns - 1, y - area.y):
            yield f"copy {name} {dx} -1 {copies}"


def way_down(editor: Editor, platform: Platform) -> list[str]:
    """Return commands for gizmos that take a fallen ball down to the default platform.

    An absorber, the pit, fires each ball up into a transporter. That sends it to the
    landing, a transporter on the default platform, which all platforms share. The
    landing is connected to itself, so that a ball which hits it passes through.
    """
    if platform.width < 4 or platform.height < 3:
        raise BoardError("t needs a platform of at least 4 by 3; z resizes it")
    board, upstairs = editor.document.board, this_platform(editor)
    pit, door = (unused_name(board, platform.name + end) for end in ("_pit", "_exit"))
    right, bottom = platform.x + platform.width, platform.y + platform.height
    lines = [
        f"Absorber {pit} {platform.x} {bottom - 1} {right} {bottom} {upstairs}",
        f"Transporter {door} {right - 1} {bottom - 2} SCORE=0 {upstairs}",
        f"Connect {pit} {pit}",
    ]
    name, old = "landing", board.find("landing")
    if not (isinstance(old, Transporter) and old.platform == FIELD.name):
        name, (x, y) = unused_name(board, name), landing_cell(board)
        lines += [f"Transporter {name} {x} {y} SCORE=0", f"Connect {name} {name}"]
    return [*lines, f"Connect {door} {name}"]


def stretching(board: Board, platform: Box, width: int) -> list[str]:
    """Return commands that keep a platform's way down working at a new width.

    An absorber that reaches from wall to wall goes on doing so, or a ball could come
    to rest beside it. It fires from its right end, so a transporter there moves too.
    """
    lines = []
    for pit in board.contents(platform.name):
        if type(pit) is Absorber and pit.width == platform.width:
            lines.append(f"resize {pit.name} {width} {pit.height}")
            door = board.gizmo_at(platform.name, pit.x + pit.width - 1, pit.y - 1)
            if isinstance(door, Transporter):
                lines.append(f"Move {door.name} {pit.x + width - 1} {door.y}")
    return lines


def landing_cell(board: Board) -> tuple[int, int]:
    """Return a free cell of the default platform for the landing: see `way_down`.

    A ball arrives moving upwards, so just under a plunger is best: it goes straight in.
    """
    plungers = [g for g in board.contents(FIELD.name) if isinstance(g, Plunger)]
    cells = [(each.x + each.width - 1, each.y + each.height) for each in plungers]
    for x, y in cells + sorted(FIELD.cells(), key=lambda xy: dist(xy, OPEN_LANDING)):
        near = balls_near(board, FIELD.name, x, y, 1)
        taken = board.gizmo_at(FIELD.name, x, y) or not FIELD.contains(x, y, 1, 1)
        if not taken and all(is_held(board, ball) for ball in near):
            return x, y
    raise BoardError("the default platform is full; clear a cell for a transporter")


def add_flippers(editor: Editor) -> list[str]:
    """Add two flippers that lie flat, one each side of the cursor, with their keys."""
    (x, y), lines = editor.cursor.cell, []
    for kind, across, rotations, key in ("Left", -3, 3, "z"), ("Right", 1, 1, "m"):
        name = unused_name(editor.document.board, f"{kind}Flipper1")
        lines += [f"{kind}Flipper {name} {x + across} {y} {this_platform(editor)}"]
        lines += [f"Rotate {name}"] * rotations
        lines += [f"KeyConnect key {key} {way} {name}" for way in ("down", "up")]
    reply = "Added flippers for z and m. Ctrl-R plays."
    return editor.do(*lines, say=reply, name="adding two flippers")
