"""The editor's screen: one platform with the cursor on it, a panel and a message."""

from collections import defaultdict
from collections.abc import Callable
from itertools import cycle
from string import ascii_lowercase
from textwrap import wrap

from gizmoball.board.board import Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.hints import hints
from gizmoball.board.items import Box, Item, Platform
from gizmoball.board.kinds import Transporter
from gizmoball.boardfile.locate import title
from gizmoball.editor.cursor import Cursor
from gizmoball.editor.document import Document
from gizmoball.editor.panel import PANEL_WIDTH, details, draw_buttons, draw_recipe
from gizmoball.editor.preview import Preview
from gizmoball.render.canvas import Canvas
from gizmoball.render.scene import Scene, Spot, best_scale

Labels = dict[str, str]  # By the name of a transporter.


class View:
    """What the screen shows."""

    def __init__(self, document: Document, cursor: Cursor) -> None:
        """Start with nothing to say."""
        self.document, self.cursor = document, cursor
        self.message = ""
        self.asking = False  # The message is a question, so hints must wait.
        self.typing: str | None = None
        self.lit: Callable[[], Box] = cursor.cell  # What the cursor lights up.
        self.page: list[str] = []  # Text that covers the screen.
        self.show_paths = self.show_recipe = False
        self.preview: Preview | None = None
        self.drawn: object = None  # What `refresh_field` last worked from.

    @property
    def unfinished(self) -> bool:
        """Whether the next screen will show more, even if no key is pressed."""
        return bool(self.preview and not self.preview.finished and not self.page)

    def screen(self, columns: int, rows: int) -> Canvas:
        """Return the whole screen."""
        canvas = Canvas(columns, rows)
        if self.page:
            canvas.write_lines(0, 0, [(line, "") for line in self.page])
            canvas.write(0, rows - 1, self.message, "reverse")
            return canvas
        self.refresh_field(best_scale(columns - PANEL_WIDTH, rows - 2))
        if self.preview:
            self.preview.draw_more(self.field, self.scene)
        field = self.field.copy()
        mark_partners(field, self.scene, self.cursor.item, self.labels)
        mark_cursor(field, self.scene, self.cursor.spot, self.lit())
        canvas.paste(field, 0, 0)
        self.draw_panel(canvas, field.width + 1)
        lines = [(line, "bold") for line in fold(self.message, columns)]
        if self.typing is not None:
            entry = " | ".join(self.typing.expandtabs(1).split("\n"))
            lines[1:] = [(f"> {entry}_"[-columns + 1 :], "")]
        elif len(lines) == 1 and not self.asking:
            lines.append((self.hint(), "yellow"))
        canvas.write_lines(0, rows - max(2, len(lines)), lines)
        return canvas

    def refresh_field(self, scale: int) -> None:
        """Draw the platform again, if anything about it has changed."""
        board, platform = self.document.board, self.cursor.platform
        state = self.document.edition, platform, scale, self.show_paths
        if state != self.drawn:
            self.drawn = state
            self.scene = Scene(board, [platform], scale)
            self.hints, self.labels = hints(board), transporter_labels(board)
            self.field = draw_field(self.scene, platform, grid=not self.show_paths)
            for item in board.contents(platform.name):
                draw_label(self.field, self.scene, item, self.labels)
            self.preview = Preview(board) if self.show_paths else None

    def hint(self) -> str:
        """Return the hint about the thing under the cursor, or else the first."""
        name, count = self.cursor.item.name, len(self.hints)
        own = [hint for hint in self.hints if hint.subject == name]
        start = f"Hint (i lists {count})" if count > 1 else "Hint"
        return f"{start}: {(own or self.hints)[0].message}" if count else ""

    def draw_panel(self, canvas: Canvas, left: int) -> None:
        """Draw the title, then the recipe or else the keys and the chosen item."""
        document, platform = self.document, self.cursor.platform
        name, (x, y) = title(document.path)[-26:], self.cursor.spot
        if document.unsaved or not document.stamp:
            name += " (unsaved)" if document.unsaved else " (new)"
        where = f"At {x} {y} on {platform.label[:14]}, level {platform.level}"
        canvas.write_lines(left, 0, [(name, "bold"), (where, "")])
        if self.show_recipe:
            draw_recipe(canvas, left)
            return
        top = draw_buttons(canvas, left)
        if top < canvas.height - 7:  # There is room for a gap.
            top += 1
        name, *lines = details(
            document.board, self.cursor.item, platform.name, canvas.width - left
        )
        if len(self.cursor.items()) > 2:
            lines.insert(1, "n selects the next thing here")
        room = canvas.height - 3 - top
        if len(lines) > room:
            lines[room - 1 :] = ["... press i to see the rest"]
        canvas.write_lines(
            left, top, [(name, "yellow bold"), *[(t, "") for t in lines]]
        )


def fold(line: str, width: int) -> list[str]:
    """Return a line as it is if it fits, and otherwise broken between words."""
    return [line] if len(line) <= width else wrap(line, width)


def draw_field(scene: Scene, platform: Platform, grid: bool) -> Canvas:
    """Return a platform as saved, perhaps on a grid, with the others in outline."""
    board, canvas = scene.board, scene.at_rest()
    faint = Canvas(canvas.width, canvas.height)
    for x, y in platform.cells():
        gizmo = board.gizmo_at(platform.name, x, y)
        if grid and not gizmo:
            faint.write(*scene.spot(x, y), ".", "dim")
        elif (
            grid and gizmo and not gizmo.picture(scene.scale)
        ):  # Show the room that it takes.
            faint.write(*scene.spot(x, y), "'" * 2 * scene.scale, "dim")
    for other in board.platforms[1:]:
        scene.draw_outline(faint, other, ":::", "dim")
    for row, under in zip(canvas.rows, faint.rows, strict=True):
        row[:] = [b if a[0] == " " else a for a, b in zip(row, under, strict=True)]
    return canvas


def transporter_labels(board: Board) -> Labels:
    """Return a label for each connected transporter, which all of its group share."""
    names = {gizmo.name for gizmo in board.gizmos if isinstance(gizmo, Transporter)}
    joined: defaultdict[str, list[str]] = defaultdict(list)
    for source, target in board.links:
        if isinstance(source, str) and source in names and target in names:
            joined[source].append(target)
            joined[target].append(source)
    labels: Labels = {}
    signs = cycle("123456789" + ascii_lowercase)
    for first in joined:
        if first not in labels:
            sign, frontier = next(signs), [first]
            while frontier:
                if (name := frontier.pop()) not in labels:
                    labels[name] = sign
                    frontier += joined[name]
    return labels


def draw_label(canvas: Canvas, scene: Scene, item: Item, labels: Labels) -> None:
    """Write an item's label on it, if it has one."""
    if item.name in labels:
        canvas.write(*scene.spot(item.x + 0.5, item.y + 0.5), labels[item.name], "bold")


def mark_partners(canvas: Canvas, scene: Scene, item: Item, labels: Labels) -> None:
    """Highlight what an item is connected to, even on other platforms."""
    for link in scene.board.links_of(item.name):
        for end in link:
            partner = scene.board.find(end) if isinstance(end, str) else None
            if isinstance(partner, Gizmo) and partner is not item:
                if partner.platform not in scene.platforms:
                    rows = partner.picture(scene.scale) or [partner.glyph]
                    corner = scene.spot(partner.x, partner.y)
                    canvas.write_lines(*corner, [(row, "dim") for row in rows])
                    draw_label(canvas, scene, partner, labels)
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
