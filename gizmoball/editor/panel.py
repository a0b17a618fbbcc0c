"""The panel beside the editor's field: the keys, the tutorial, and an item in words."""

from math import ceil
from textwrap import wrap
from typing import NamedTuple

from gizmoball.board.board import FRICTION, GRAVITY, Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import BallStart, Box, Item, KeyMove, Platform
from gizmoball.board.kind_table import KINDS, sample
from gizmoball.boardfile.syntax import format_number
from gizmoball.render.canvas import Canvas
from gizmoball.terminal.decode import CTRL_R

PANEL_WIDTH = 37
# The rows of buttons under the palette. A button is its key, a space, and its text.
KEY_ROWS = [
    "b ball|p platform|Tab next one",
    "t table|f flippers|l lay a row",
    "Space mark|m move|w copy|h mirror",
    "x delete|r rotate|z size|v path",
    "k key|c connect|d disconnect",
    "e edit values|i info|u undo|y redo",
    "o open|s save|a save as|: command",
    "Ctrl-R play|? help|q quit",
]
NAMED_KEYS = {"Space": " ", "Tab": "\t", "Ctrl-R": CTRL_R}  # What each of these types.
# The tutorial: the parts of a sample table, and the keys that build each.
TUTORIAL = {
    "Drain, plunger, slopes; flippers": "t f",
    "A transporter": "Up*10 7",
    "A bumper, and its mirror image": "Right*3 2 h Enter",
    "A platform, from corner to corner": "p Right*7 Up*5 Enter Enter",
    "Slopes and a way down; flippers": "t f",
    "A transporter upstairs": "Up*2 7",
    "Connect the one below to it": "Tab Down*4 c Tab Up*4 Enter",
    "A row of targets, in one bank": "Up 8 l Left*2",
    "See the path; save. Ctrl-R plays": "v s Enter",
}
FIRST_BUTTON_ROW = 2
PALETTE_KEYS = "1234567890-=[]"
PALETTE_COLUMN_WIDTH = 18
BUTTON_GAP = 2  # Spaces between two buttons in a row.
OTHER_KINDS = "+"  # The key for the kinds of gizmo that the palette has no key for.


class Button(NamedTuple):
    """A key that is listed in the panel, where a click presses it."""

    column: int
    row: int
    key: str
    text: str

    @property
    def end(self) -> int:
        """The column just after it."""
        return self.column + len(f"{self.key} {self.text}")


def palette() -> dict[str, type[Gizmo]]:
    """Return the palette: the kind of gizmo that each key places."""
    return dict(zip(PALETTE_KEYS, KINDS.values(), strict=False))


def palette_text(kind: type[Gizmo]) -> str:
    """Return a kind's glyph and name."""
    try:
        return f"{sample(kind).glyph} {kind.__name__}"
    except Exception:  # Its glyph may need a property that only a board can give it.
        return f"{Gizmo.glyph} {kind.__name__}"


def palette_buttons() -> list[Button]:
    """Return a button for each kind: half in a left column, and the rest in a right."""
    entries = [(key, palette_text(kind)) for key, kind in palette().items()]
    if len(KINDS) > len(entries):
        entries.append((OTHER_KINDS, f"{len(KINDS) - len(entries)} more..."))
    half = ceil(len(entries) / 2)
    found = []
    for column, part in [(0, entries[:half]), (PALETTE_COLUMN_WIDTH, entries[half:])]:
        for row, (key, text) in enumerate(part, start=FIRST_BUTTON_ROW):
            found.append(Button(column, row, key, text))
    return found


def buttons() -> list[Button]:
    """Return every button: the palette, and under it the other keys."""
    found = palette_buttons()
    first_row = max(button.row for button in found) + 1
    for row, entries in enumerate(KEY_ROWS, start=first_row):
        column = 0
        for entry in entries.split("|"):
            key, text = entry.split(" ", maxsplit=1)
            found.append(Button(column, row, key, text))
            column = found[-1].end + BUTTON_GAP
    return found


def button_at(column: int, row: int) -> str:
    """Return the character that a click in the panel types, or "" if it misses."""
    for button in buttons():
        if button.row == row and button.column <= column < button.end:
            return NAMED_KEYS.get(button.key, button.key)
    return ""


def end_name(board: Board, end: str | KeyMove, here: str) -> str:
    """Name one end of a connection. Add its platform if that is not `here`."""
    if isinstance(end, KeyMove):
        return end.described
    item = board.items[end.casefold()]
    if isinstance(item, Platform):
        return f"{item.label} walls"
    away = f" on {board.platform(item.platform).label}"
    return item.name + (away if item.platform != here else "")


def draw_buttons(canvas: Canvas, left: int) -> int:
    """Draw the keys, and return the row after them."""
    shown = buttons()
    for column, row, key, text in shown:
        canvas.write(left + column, row, key, "cyan bold")
        canvas.write(left + column + len(key) + 1, row, text)
    return shown[-1].row + 1


def draw_tutorial(canvas: Canvas, left: int) -> None:
    """Draw the numbered parts of the tutorial, each above its keys."""
    lines = [("", "")]
    for number, (part, keys) in enumerate(TUTORIAL.items(), start=1):
        lines += [(f"{number}. {part}", ""), (f"   {keys}", "cyan bold")]
    canvas.write_lines(left, FIRST_BUTTON_ROW, lines)


def details(board: Board, item: Item, here: str, width: int) -> list[str]:
    """Describe an item: what it is, its properties, and its connections both ways.

    here is the name of the platform being edited, and width is that of a line.
    """
    links = board.links_of(item.name)
    properties = [f"{name}={value}" for name, value in item.properties.items()]
    targets = [link.target for link in links if link.source == item.name]
    sources = [link.source for link in links if link.target == item.name]
    lists = {  # By the words that introduce each.
        "": properties,
        "Triggers: ": [end_name(board, end, here) for end in targets],
        "Set off by: ": [end_name(board, end, here) for end in sources],
    }
    lines = ["Default platform" if item.fixed else str(item), facts(board, item)]
    for start, words in lists.items():
        if words:
            lines += wrap(start + ", ".join(words), width, subsequent_indent="  ")
    return lines


def facts(board: Board, item: Item) -> str:
    """Return a line with an item's position, and its velocity, rotation or size.

    For the default platform, give gravity and friction.
    """
    if item.fixed:
        gravity = format_numbers(board.settings[GRAVITY].numbers)
        friction = format_numbers(board.settings[FRICTION].numbers)
        return f"gravity {gravity}, friction {friction}"
    place = f"at {item.x:.4g} {item.y:.4g}"
    if isinstance(item, BallStart):
        return f"{place}, velocity {item.vx:.4g} {item.vy:.4g}"
    if isinstance(item, Gizmo) and not item.stretches:
        return f"{place}, rotated {90 * item.turns}"
    assert isinstance(item, Box)  # An absorber or a platform.
    level = f", level {item.level}" if isinstance(item, Platform) else ""
    return f"{place}, {item.width} by {item.height}{level}"


def format_numbers(numbers: tuple[float, ...]) -> str:
    """Return numbers as they are typed."""
    return " ".join(map(format_number, numbers))
