"""The editor's screen: one platform with the cursor on it, the keys, and an item."""

from textwrap import wrap
from typing import NamedTuple

from ..board import FRICTION, GRAVITY, Board
from ..canvas import Canvas
from ..gizmos import KINDS, Gizmo
from ..items import FIELD, WALLS, BallStart, Box, Item, KeyMove, Platform
from ..keys import NAMES
from ..render import Scene, Spot
from ..words import spelled

PANEL_WIDTH = 37
KEY_ROWS = [
    "p new platform|Tab next platform",
    "m move|r rotate|x delete|z size",
    "k key|c connect|d disconnect",
    "e properties|g gravity|f friction",
    "u undo|y redo|: type a command",
    "o open|s save|a save as",
    "Ctrl-R play|? help|q quit",
]
FIRST_BUTTON_ROW = 3


class Button(NamedTuple):
    """A key on show, which a click presses: where it is in the panel, and its words."""

    column: int
    row: int
    key: str
    label: str


def palette() -> dict[str, type[Gizmo]]:
    """Return the kind of gizmo that each digit places."""
    return dict(zip("1234567890", KINDS.values(), strict=False))


def buttons() -> list[Button]:
    """Return the palette in two columns, and under it the other keys."""
    entries = [
        (key, f"{kind.glyph} {kind.__name__}") for key, kind in palette().items()
    ]
    entries.append(("b", "o  Ball"))
    rows = (len(entries) + 1) // 2
    found = [
        Button(place // rows * 18, FIRST_BUTTON_ROW + place % rows, *entry)
        for place, entry in enumerate(entries)
    ]
    for row, text in enumerate(KEY_ROWS, start=FIRST_BUTTON_ROW + rows):
        column = 0
        for entry in text.split("|"):
            found.append(Button(column, row, *entry.split(" ", 1)))
            column += len(entry) + 2
    return found


def box_of(item: Item) -> Box:
    """Return the cells that an item is in."""
    if isinstance(item, Box):
        return item
    x, y = min(int(item.x), FIELD.width - 1), min(int(item.y), FIELD.height - 1)
    return Box(name=item.name, x=x, y=y, platform=item.platform)


def label(board: Board, end: str | KeyMove, here: str) -> str:
    """Name one end of a connection, with its platform if that is not this one."""
    if isinstance(end, KeyMove):
        return f"key {NAMES.get(end.key, end.key)} {end.way}"
    item = board.items[end.casefold()]
    if isinstance(item, Platform):
        return f"{item.label} walls"
    away = f" on {board.platform(item.platform).label}"
    return item.name + (away if item.platform != here else "")


# The field


def draw_field(scene: Scene, board: Board, platform: Platform) -> Canvas:
    """Return a platform as saved, on a grid, with the outlines of the others."""
    canvas = scene.at_rest()
    faint = Canvas(canvas.width, canvas.height)
    for x, y in platform.cells():
        gizmo = board.gizmo_at(platform.name, x, y)
        if not gizmo:
            faint.write(*scene.spot(x, y), ".", "dim")
        elif gizmo.swings:  # The room that a flipper swings in.
            faint.write(*scene.spot(x, y), "'" * 2 * scene.scale, "dim")
    for other in board.platforms[1:]:
        scene.draw_outline(faint, other, ":::", "dim")
    for row, under in zip(canvas.rows, faint.rows, strict=True):
        row[:] = [b if a[0] == " " else a for a, b in zip(row, under, strict=True)]
    return canvas


def mark_partners(canvas: Canvas, scene: Scene, board: Board, item: Item) -> None:
    """Highlight what an item is connected to, even on other platforms."""
    for link in board.links_of(item.name):
        for end in link:
            partner = board.find(end) if isinstance(end, str) else None
            if isinstance(partner, Gizmo) and partner is not item:
                if partner.platform not in scene.platforms:
                    rows = partner.picture(scene.scale) or [partner.glyph]
                    corner = scene.spot(partner.x, partner.y)
                    canvas.write_lines(*corner, [(row, "dim") for row in rows])
                mark(canvas, scene.spots(partner), "bold underline")


def mark_cursor(canvas: Canvas, scene: Scene, cell: Spot, box: Box) -> None:
    """Light up a box, and point at the cursor from the frame."""
    mark(canvas, scene.spots(box), "reverse")
    column, row = scene.spot(*cell)
    canvas.write(column, 0, "v" * 2 * scene.scale, "bold")
    canvas.write(0, row, ">", "bold")


def mark(canvas: Canvas, spots: list[Spot], style: str) -> None:
    """Add a style to some characters."""
    for spot in spots:
        canvas.restyle(*spot, style)


# The panel


def draw_buttons(canvas: Canvas, left: int) -> int:
    """Draw the keys, and return the row after them."""
    shown = buttons()
    for column, row, key, text in shown:
        canvas.write(left + column, row, key, "cyan bold")
        canvas.write(left + column + len(key) + 1, row, text)
    return shown[-1].row + 1


def details(board: Board, item: Item, here: str, width: int) -> list[str]:
    """Describe an item: what it is, its properties, and its connections both ways."""
    links = board.links_of(item.name)
    lists = {
        "": [f"{name}={value}" for name, value in item.properties.items()],
        "Triggers: ": [label(board, b, here) for a, b in links if a == item.name],
        "Set off by: ": [label(board, a, here) for a, b in links if b == item.name],
    }
    lines = [
        "Default platform" if item.name == WALLS else str(item),
        facts(board, item),
    ]
    for start, words in lists.items():
        if words:
            lines += wrap(start + ", ".join(words), width, subsequent_indent="  ")
    return lines


def facts(board: Board, item: Item) -> str:
    """Return an item's numbers, in words."""
    if item.name == WALLS:
        numbers = [*board.settings[GRAVITY].numbers, *board.settings[FRICTION].numbers]
        return "gravity {}, friction {} {}".format(*map(spelled, numbers))
    place = f"at {item.x:.4g} {item.y:.4g}"
    if isinstance(item, BallStart):
        return f"{place}, velocity {item.vx:.4g} {item.vy:.4g}"
    if isinstance(item, Gizmo) and not item.stretches:
        return f"{place}, rotated {90 * item.turns}"
    box = box_of(item)
    level = f", level {item.level}" if isinstance(item, Platform) else ""
    return f"{place}, {box.width} by {box.height}{level}"
