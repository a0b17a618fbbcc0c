"""How gizmos, balls and floors look: their characters and their style.

A gizmo's class gives its characters and its colour. This file adds a finish, which
says how to fill them in, and terminal/styles.py turns that into a terminal's colours.
"""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import cycle
from string import ascii_lowercase
from typing import NamedTuple

from gizmoball.board import kinds
from gizmoball.board.board import Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.hints import reachable, routes
from gizmoball.board.items import Platform
from gizmoball.board.outlines import RINGS, filled, wedge
from gizmoball.board.slips import checked_picture
from gizmoball.physics.geometry import BALL_RADIUS, BAR_RADIUS, Point, Segment
from gizmoball.render.canvas import StyledChar, styled

# These three are by scale. A ball is 0.5L across, to the nearest whole character.
BALLS = {1: ["O"], 2: ["()"], 3: ["/O\\", "\\O/"]}
PIVOTS = {1: ["+"], 2: ["++"], 3: ["(+)"]}
BALL_LOW, TRAIL, EDGE = "o", ".", "."
NEARLY_STRAIGHT = 0.35  # A bar that leans by less than this is drawn with | or -.
GROUND = "ground"  # What play mode calls the default platform.

# The words of a style on the field. First, the tints: the higher a pane, the lighter.
TINTS = CLOTH, *PANES = "cloth", "pane1", "pane2", "pane3", "pane4"
# The finishes, which fill a thing's cells. SHADE is for `notches`, QUIET is for what
# does not score but is more than a wall, and BAR is for a flipper on a lit floor.
SHADE, WALL, QUIET, BRIGHT = "shade", "wall", "quiet", "bright"
BAR, FLASH, BALL = "bar", "flash", "ball"
RIM = "rim"  # For a cell that a thing only half covers.
DIM = "dim"  # For what is under glass or unlit, and for marks that no ball can hit.

Look = tuple[list[str], str]  # Rows of characters, and their style.
PlatformPoint = tuple[str, float, float]  # A platform's name, and a point on it.


class Sign(NamedTuple):
    """What is written on a connected transporter, and about it in the legend."""

    label: str  # Such as "@1".
    filling: str  # The character that fills the rest of its ring.
    name: str


Signs = dict[str, Sign]  # By the transporter's name.


def look(gizmo: Gizmo, scale: int, signs: Signs) -> Look:
    """Return how a gizmo is drawn. `signs` are its board's `transporter_signs`."""
    rows = checked_picture(gizmo, scale)
    if sign := sign_on(gizmo, signs):
        rows = [row.replace("@", sign.filling) for row in rows]
        middle = rows[scale // 2]
        rows[scale // 2] = middle[: scale - 1] + sign.label + middle[scale + 1 :]
    is_loud = gizmo.points or gizmo.kick or sign
    finish = BRIGHT if is_loud else WALL if kinds.is_wall(gizmo) else QUIET
    return rows, f"{gizmo.colour} {finish}"


def sign_on(gizmo: Gizmo, signs: Signs) -> Sign | None:
    """Return a transporter's sign, unless it would cover a look of its kind's own."""
    sign = signs.get(gizmo.name)
    return sign if sign and kinds.looks_like(gizmo, kinds.Transporter) else None


def flash(gizmo: Gizmo, scale: int, glyph: str) -> Look:
    """Return how a gizmo looks as it flashes a glyph, such as "><".

    The first character fills its left half, and the second its right. A ring or a
    triangle keeps its outline.
    """
    half = scale * gizmo.width
    lit = glyph[0] * half + glyph[1] * half
    rows = [lit] * scale * gizmo.height
    if isinstance(gizmo, kinds.Disc):
        rows = filled(RINGS[scale], lit)
    elif isinstance(gizmo, kinds.Triangle):
        rows = filled(wedge(gizmo.turns, scale), lit)
    return rows, f"{gizmo.colour} {FLASH}"


def notches(gizmos: list[Gizmo], scale: int) -> list[tuple[PlatformPoint, Look]]:
    """Return the place and the shading of each notch behind a run of triangles.

    A run touches only at its corners, and looks like loose steps until they are shaded.
    """
    triangles = [each for each in gizmos if isinstance(each, kinds.Triangle)]
    places = {(each.platform, each.x, each.y, each.turns) for each in triangles}
    found: list[tuple[PlatformPoint, Look]] = []
    for each in triangles:
        dx, dy = [(1, -1), (-1, -1), (-1, 1), (1, 1)][each.turns]  # Along its slope.
        if (each.platform, each.x + dx, each.y + dy, each.turns) in places:
            shade = wedge((each.turns + 2) % 4, scale), f"{each.colour} {SHADE}"
            found.append(((each.platform, each.x, each.y + dy), shade))
    return found


@lru_cache(maxsize=4096)  # Most of a frame's marks were in the last frame too.
def mark(character: str, style: str, tint: str, is_dim: bool = False) -> StyledChar:
    """Return one character of a look, as it is drawn on a floor.

    A slash is the rim of a thing, and so is the bracket of a round wall. An underscore
    lies flat, so its cell is not filled.
    """
    if character == " ":
        return character, tint
    words = style.split()[:1] if character == "_" else style.split()
    is_rim = character in ("/\\()" if WALL in words else "/\\")
    words += [tint, DIM] if is_dim else [tint, RIM] if is_rim else [tint]
    return styled(" " if SHADE in words else character, " ".join(words))[0]


@lru_cache(maxsize=256)  # A bar is only ever at a few angles.
def bar_rows(pivot: Point, tip: Point, scale: int) -> tuple[Point, list[str]]:
    """Return where the picture of a flipper's bar starts, and its rows.

    It is solid or, at scale 1, made of characters that lean as it does. A cell is
    drawn if the bar covers either half of it, so that a leaning bar has no gap in it.
    """
    bar = Segment(pivot, tip, BAR_RADIUS)
    pen = "\\" if bar.dx * bar.dy > 0 else "/"
    if min(abs(bar.dx), abs(bar.dy)) < NEARLY_STRAIGHT:
        pen = "|" if abs(bar.dx) < abs(bar.dy) else "-"
    pen, half = pen if scale == 1 else "#", 1 / (2 * scale)  # Of a row, in L.
    left, top, right, bottom = (int(edge * 2 * scale) for edge in bar.bounds())
    xs = [(column + 0.5) * half for column in range(left, right + 1)]
    ys = [(row + 0.5) / scale for row in range(top // 2, bottom // 2 + 1)]

    def covers(x: float, y: float) -> bool:
        """Test both halves. `gap` assumes a ball, so it is short by a ball's radius."""
        return min(bar.gap(x, y - half / 2), bar.gap(x, y + half / 2)) < -BALL_RADIUS

    rows = ["".join(pen if covers(x, y) else " " for x in xs).rstrip() for y in ys]
    return (xs[0], ys[0]), rows


def with_own_glyph(flipper: Gizmo, rows: list[str]) -> list[str]:
    """Return the rows of a bar, redrawn in its flipper's glyph if that is a new one."""
    if flipper.glyph in (kinds.LeftFlipper.glyph, kinds.RightFlipper.glyph):
        return rows
    return filled([re.sub(r"\S", "#", row) for row in rows], flipper.glyph)


def title(platform: Platform, room: int) -> str:
    """Return a platform's name, with its level if so many columns have room for it."""
    name, level = platform.written_name[:20], platform.level
    titles = [f"{name}, level {level}", f"{name} lv{level}"]
    return next((each for each in titles if name and len(each) <= room), name)


def transporter_signs(board: Board) -> Signs:
    """Return what to write on a board's connected transporters.

    Those that are connected to each other, either way, share a label, such as 1. One
    that takes balls in shows "@1", and one that only lets them out shows "1>".
    """
    joined: defaultdict[str, set[str]] = defaultdict(set)
    ways: dict[str, tuple[str, str]] = {}  # Each entrance's fill, and its name.
    for way_in, way_out in routes(board):
        joined[way_in.name].add(way_out.name)
        joined[way_out.name].add(way_in.name)
        here, there = board.platform(way_in.platform), board.platform(way_out.platform)
        fill, words = ("^", "Up") if there.level > here.level else ("v", "Down")
        way = fill, f"{words} to {there.written_name or GROUND}"
        if ways.setdefault(way_in.name, way) != way or there.level == here.level:
            ways[way_in.name] = "@", "Transporter"  # It is not just one way up or down.
    signs: Signs = {}
    labels = cycle("123456789" + ascii_lowercase)
    for first in joined:
        if first not in signs:
            label = next(labels)
            for name in reachable({first}, joined):
                text = f"@{label}" if name in ways else f"{label}>"
                signs[name] = Sign(text, *ways.get(name, ("-", "Exit from an @")))
    return signs
