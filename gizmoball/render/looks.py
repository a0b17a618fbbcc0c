"""How gizmos, balls and titles look: their characters and their style.

A gizmo's class says what it looks like, in `picture`. This file adds the finish that
the built-in kinds share: quiet walls, boxed targets, and rings with signs in them. It
goes by the exact class, so a student's kind is drawn just as it says, whichever kind
it extends.
"""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import cycle
from string import ascii_lowercase

from gizmoball.board import kinds
from gizmoball.board.board import Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.hints import reachable, routes
from gizmoball.board.items import Platform
from gizmoball.board.slips import checked_picture
from gizmoball.physics.geometry import BALL_RADIUS, BAR_RADIUS, Point, Segment

# These three are by scale. A ball is 0.5L across, to the nearest whole character.
BALLS = {1: ["O"], 2: ["()"], 3: ["/O\\", "\\O/"]}
PIVOTS = {1: ["+"], 2: ["++"], 3: ["(+)"]}
RINGS = {2: ["/{top}\\", "\\{low}/"], 3: ['.-""-.', "({fill}{mark}{fill})", "'-..-'"]}
BALL_LOW, BALL_COVERED, TRAIL, SHADOW = "o", "x", ".", "%"
GROUND = "ground"  # What play mode calls the default platform.
FAINT = "dim"  # The style of marks that no ball can hit. Anything may cover them.
BALL_STYLE = "bold reverse"  # In play, nothing else on the field is in reverse video.
ROUND = {kinds.Circle: " ", kinds.Kicker: "!", kinds.Transporter: "@"}  # And the fill.
FINISHED = {*ROUND, kinds.Square, kinds.Triangle, kinds.Target}
NEARLY_STRAIGHT = 0.35  # A bar that leans by less than this is drawn with | or -.

Look = tuple[list[str], str]  # Rows of characters, and their style.
# For each connected transporter, by name: its mark, such as "@1"; the character that
# fills its ring; and what the legend calls it.
Signs = dict[str, tuple[str, str, str]]


def look(gizmo: Gizmo, scale: int, signs: Signs) -> Look:
    """Return how a gizmo is drawn. `signs` are its board's `transporter_signs`."""
    rows, kind, colour = checked_picture(gizmo, scale), type(gizmo), gizmo.colour
    if kind in ROUND:
        mark, fill, _ = signs.get(gizmo.name, ("", ROUND[kind], ""))
        fill = ":" if kinds.is_wall(gizmo) else fill
        rows = ring(mark or fill * 2, fill, scale) if scale > 1 else [mark or rows[0]]
    elif type(gizmo) is kinds.Target and not gizmo.down:
        rows = [f"[{row[2:]}]" if scale > 1 else f"{row[0]}]" for row in rows]
    if kinds.is_wall(gizmo):
        rows = [row.translate(str.maketrans("[#]", ":::")) for row in rows]
        return rows, "white dim" if colour == "white" else colour
    return rows, f"{colour} bold" if kind in FINISHED else colour


def ring(mark: str, fill: str, scale: int) -> list[str]:
    """Return a ring round a mark of two characters, at scale 2 or 3.

    >>> ring("@1", "^", 3)[1]
    '(^@1^)'
    """
    top, low = fill.replace(" ", '"') * 2, mark.replace(" ", "_")
    return [row.format(fill=fill, mark=mark, top=top, low=low) for row in RINGS[scale]]


def flash(gizmo: Gizmo, scale: int, glyph: str) -> Look:
    """Return how a gizmo looks as it flashes a glyph, such as "><".

    The first character fills its left half, and the second its right. A ring or a
    triangle keeps its shape.
    """
    half = scale * gizmo.width
    lit = glyph[0] * half + glyph[1] * half
    rows = [lit] * scale * gizmo.height
    if type(gizmo) in ROUND and scale > 1:
        rows = [row[0] + lit[1:-1] + row[-1] for row in RINGS[scale]]
    elif type(gizmo) is kinds.Triangle:
        rows = [re.sub(r"\S", glyph[0], row) for row in gizmo.picture(scale)]
    return rows, f"{gizmo.colour} bold"


@lru_cache(maxsize=256)  # A bar is only ever at a few angles.
def bar_strokes(pivot: Point, tip: Point, scale: int) -> list[tuple[Point, str]]:
    """Return a flipper's bar, as level strokes: where each starts, and its text.

    It is solid or, at scale 1, made of characters that lean as it does. There is a
    stroke for each half of a row, so that a leaning bar has no gap in it.
    """
    bar = Segment(pivot, tip, BAR_RADIUS)
    pen = "\\" if bar.dx * bar.dy > 0 else "/"
    if min(abs(bar.dx), abs(bar.dy)) < NEARLY_STRAIGHT:
        pen = "|" if abs(bar.dx) < abs(bar.dy) else "-"
    left, top, right, bottom = (int(edge * 2 * scale) for edge in bar.bounds())
    xs = [(column + 0.5) / (2 * scale) for column in range(left, right + 1)]
    halves = [(half + 0.5) / (2 * scale) for half in range(top, bottom + 1)]
    # `gap` assumes a ball at the point, so it is short by a ball's radius.
    rows = [(y, [x for x in xs if bar.gap(x, y) + BALL_RADIUS < 0]) for y in halves]
    return [((r[0], y), (pen if scale == 1 else "#") * len(r)) for y, r in rows if r]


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
                mark = f"@{label}" if name in ways else f"{label}>"
                signs[name] = mark, *ways.get(name, (" ", "Exit from an @"))
    return signs
