"""Read the editor's keys and clicks, and ask the user questions."""

from collections.abc import Callable
from contextlib import suppress

from gizmoball.board.items import FIELD, Box
from gizmoball.board.keycodes import BACKSPACE, ENTER, ESCAPE
from gizmoball.editor.panel import buttons
from gizmoball.editor.view import EditorView, fold
from gizmoball.terminal.decode import (
    CTRL_C,
    CTRL_D,
    CTRL_R,
    CTRL_U,
    PASTE,
    RELEASE,
    Click,
    Key,
    typed,
)
from gizmoball.terminal.screen import Terminal

CLICKED = Key(-1, "click")  # Stands for a click that has moved the cursor.


class CancelledError(Exception):
    """The user has cancelled a question, as with Esc."""


class Prompts:
    """Asks questions on the bottom lines. A cancelled one raises CancelledError."""

    def __init__(self, terminal: Terminal, view: EditorView) -> None:
        """Read from a terminal, and keep a view up to date on it."""
        self.terminal, self.view, self.cursor = terminal, view, view.cursor

    def next_key(self, urgent: bool = False) -> Key:
        """Keep the screen up to date until a key is pressed or a click is made.

        If the terminal is too small to show the board, only Ctrl-C counts. With urgent,
        every key does, so that a question about losing work can still be answered.
        """
        terminal, view = self.terminal, self.view
        while True:
            busy = False
            # Keys that are waiting go first, so a pasted line is drawn only once.
            if not terminal.events and terminal.fits(view.message):
                terminal.show(view.screen(*terminal.size()))
                busy = view.unfinished
            event = terminal.read(0 if busy else None)
            if isinstance(event, Click) and terminal.fits(view.message):
                return self.clicked(event)
            if not isinstance(event, Key) or event.kind == RELEASE:
                continue
            if urgent or event.text == CTRL_C or terminal.fits(view.message):
                return event

    def clicked(self, click: Click) -> Key:
        """Move the cursor to a click, or return the key that was clicked on."""
        if self.view.drawn is None or self.view.page or self.view.typing is not None:
            return Key(-1)
        x, y = self.view.scene.middle(click)
        if FIELD.contains(x, y):
            self.cursor.go(int(x), int(y))
            return CLICKED
        for column, row, key, label in [] if self.view.show_recipe else buttons():
            offset = click.column - self.view.field.width - 1 - column
            if row == click.row and 0 <= offset <= len(key + label):
                return typed({"Tab": "\t", "Ctrl-R": CTRL_R}.get(key, key))
        return Key(-1)

    def answer_key(self, urgent: bool = False) -> Key:
        """Return the next key, or raise CancelledError. Ctrl-R cancels, then plays."""
        key = self.next_key(urgent)
        if key.text == CTRL_R:
            self.terminal.events.appendleft(key)
        if key.number == ESCAPE or key.text in (CTRL_C, CTRL_D, CTRL_R):
            raise CancelledError
        return key

    # Questions

    def key(self, question: str, choices: str, urgent: bool = False) -> str:
        """Wait for one of the keys in choices, and return it. Enter means the first."""
        self.view.message = question
        while (key := self.answer_key(urgent)).number != ENTER:
            if key.text.lower() in list(choices):
                return key.text.lower()
        return choices[0]

    def confirm(self, question: str) -> None:
        """Ask a yes-or-no question. Return at a yes, and cancel at a no."""
        if self.key(f"{question} (y/n)", "ny", urgent=True) != "y":
            raise CancelledError

    def text(self, question: str, start: str = "") -> str:
        """Return a line that the user types, with start already typed for them."""
        self.view.message, self.view.typing = question, start
        try:
            while (key := self.answer_key()).number != ENTER:
                if key.number == BACKSPACE:
                    self.view.typing = self.view.typing[:-1]
                elif key.text == CTRL_U:
                    self.view.typing = ""
                elif key.text.isprintable() or key.kind == PASTE:
                    self.view.typing += key.text
            return self.view.typing.strip()
        finally:
            self.view.typing = None

    def value(self, question: str, usual: str) -> str:
        """Return a typed line, or the usual answer if nothing is typed."""
        return self.text(f"{question} (Enter for {usual}):") or usual

    def cell(self, question: str, highlight: Callable[[], Box] | None = None) -> None:
        """Let the cursor move until Enter or a click, highlighting a box as it goes."""
        self.view.message = f"{question}: arrows and Enter, or click. Esc cancels."
        if len(self.cursor.document.board.platforms) > 1:
            self.view.message += " Tab changes platform."
        self.view.highlight = highlight or self.cursor.cell
        try:
            while (key := self.answer_key()).number != ENTER and key != CLICKED:
                self.cursor.handle_key(key)
        finally:
            self.view.highlight = self.cursor.cell

    def box(self, question: str) -> Box:
        """Return the rectangle from the cursor's cell to one that the user picks."""
        x, y = self.cursor.spot

        def box() -> Box:
            """Return the rectangle from the corner to the cursor."""
            width, height = abs(self.cursor.x - x) + 1, abs(self.cursor.y - y) + 1
            left, top = min(x, self.cursor.x), min(y, self.cursor.y)
            return Box(name="", x=left, y=top, width=width, height=height)

        self.cell(question, box)
        return box()

    def tell(self, lines: list[str]) -> None:
        """Show one line at the bottom, or several as pages that fill the screen."""
        columns, rows = self.terminal.size()
        if len(lines) <= 1:
            self.view.message = "".join(lines)
            return
        lines = [part for line in lines for part in fold(line, columns)]
        height = max(1, rows - 1)
        with suppress(CancelledError):
            for first in range(0, len(lines), height):
                self.view.page = lines[first : first + height]
                then = "for more" if first + height < len(lines) else "to go back"
                self.view.message = f"Press a key {then}."
                self.answer_key()
        self.view.page, self.view.message = [], ""
