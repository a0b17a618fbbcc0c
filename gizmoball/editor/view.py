"""The editor's screen: one platform with the cursor on it, a panel and a message."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from textwrap import wrap

from gizmoball.board.hints import all_hints
from gizmoball.editor.cursor import Cursor
from gizmoball.editor.document import Document
from gizmoball.editor.field import FieldPicture
from gizmoball.editor.group import Group
from gizmoball.editor.panel import PANEL_WIDTH, details, draw_buttons, draw_tutorial
from gizmoball.editor.preview import Preview
from gizmoball.errors import BoardError, plural
from gizmoball.render.canvas import Canvas
from gizmoball.render.scene import best_scale

MARK_KEYS = "m moves, w copies, h mirrors, x deletes. Esc unmarks."


class EditorView:
    """Draws the editor's screen, and holds its message and display settings."""

    def __init__(self, document: Document, cursor: Cursor) -> None:
        """Start with no message, and with the keys in the panel."""
        self.document, self.cursor = document, cursor
        self.message = ""
        self.asking = False  # A tool is asking questions, so no hint is shown.
        self.typing: str | None = None  # The answer so far, while one is typed.
        # While a group follows the cursor, this returns it where it would land.
        self.carried: Callable[[], Group] | None = None
        self.page: list[str] = []  # If set, these lines replace the whole screen.
        self.show_paths = self.show_tutorial = False
        self.preview: Preview | None = None
        self.drawn: object = None  # The state that `field` shows: see `refresh_field`.
        self.hinted = -1  # The document's `change_count` when `hints` was worked out.

    @contextmanager
    def dialogue(self) -> Iterator[None]:
        """Let a tool ask questions, and clear them away however it ends."""
        self.asking = True
        try:
            yield
        finally:
            self.asking, self.typing, self.carried = False, None, None

    @property
    def panel_left(self) -> int:
        """The column where the panel starts."""
        return self.field.canvas.width + 1

    @property
    def unfinished(self) -> bool:
        """Whether the path preview needs more frames. It waits during a question."""
        is_waiting = self.page or self.asking
        return bool(self.preview and not self.preview.finished and not is_waiting)

    def screen(self, columns: int, rows: int) -> Canvas:
        """Return the whole screen."""
        canvas = Canvas(columns, rows)
        if self.page:
            canvas.write_lines(0, 0, [(line, "") for line in self.page])
            canvas.write(0, rows - 1, self.message, "reverse")
            return canvas
        self.refresh_field(best_scale(columns - PANEL_WIDTH, rows - 2))
        if self.preview and self.unfinished:
            try:
                self.preview.draw_more(self.field.canvas, self.field.scene)
            except BoardError as error:  # The board is too crowded to simulate.
                self.preview, self.message = None, f"The path stops: {error}"
        carried = self.carried() if self.carried else None
        canvas.paste(self.field.with_cursor(self.cursor, carried))
        self.draw_panel(canvas, self.panel_left)
        lines = [(line, "bold") for line in fold(self.message, columns)]
        if self.typing is not None:
            entry = " | ".join(self.typing.expandtabs(1).split("\n"))
            lines.append((f"> {entry}_"[-columns + 1 :], ""))
        elif self.cursor.anchor and not self.asking:
            things = plural(len(self.cursor.marked()), "thing")
            lines.append((f"Marked {things}: {MARK_KEYS}", "cyan bold"))
        elif len(lines) == 1 and not self.asking:
            lines.append((self.hint(), "yellow"))
        canvas.write_lines(0, rows - max(2, len(lines)), lines)
        return canvas

    def refresh_field(self, scale: int) -> None:
        """Draw the platform again, if anything about it has changed."""
        board, platform = self.document.board, self.cursor.platform
        state = self.document.change_count, platform, scale, self.show_paths
        if state != self.drawn:
            grid = not self.show_paths  # Its dots would hide the path's.
            self.field = FieldPicture(board, platform, scale, grid)
            self.preview = Preview(board) if self.show_paths else None
            self.drawn = state

    def hint(self) -> str:
        """Return the hint about the selected item, or else the first hint."""
        if self.hinted != self.document.change_count:
            self.hints = all_hints(self.document.board)
            self.hinted = self.document.change_count
        name, count = self.cursor.item.name, len(self.hints)
        own = [hint for hint in self.hints if hint.subject == name]
        start = f"Hint (i lists {count})" if count > 1 else "Hint"
        return f"{start}: {(own or self.hints)[0].message}" if count else ""

    def draw_panel(self, canvas: Canvas, left: int) -> None:
        """Draw the title, then the tutorial or else the keys and the selected item."""
        document, platform = self.document, self.cursor.platform
        name, (x, y) = document.title[-26:], self.cursor.cell
        if document.unsaved or not document.version:
            name += " (unsaved)" if document.unsaved else " (new)"
        where = f"At {x} {y} on {platform.label[:14]}, level {platform.level}"
        canvas.write_lines(left, 0, [(name, "bold"), (where, "")])
        if self.show_tutorial:
            draw_tutorial(canvas, left)
            return
        top = draw_buttons(canvas, left)
        if top < canvas.height - 7:  # A tall screen can spare a blank row.
            top += 1
        name, *lines = details(
            document.board, self.cursor.item, platform.name, canvas.width - left
        )
        if len(self.cursor.items()) > 2:
            lines.insert(1, "n selects the next thing here")
        height = canvas.height - 3 - top
        if len(lines) > height:
            lines[height - 1 :] = ["... press i to see the rest"]
        canvas.write(left, top, name, "yellow bold")
        canvas.write_lines(left, top + 1, [(line, "") for line in lines])


def fold(line: str, width: int) -> list[str]:
    """Return a line as it is if it fits, and otherwise broken between words."""
    return [line] if len(line) <= width else wrap(line, width)
