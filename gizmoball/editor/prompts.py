"""Read the editor's keys and clicks, and ask the user questions."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from gizmoball.board.items import FIELD, Box
from gizmoball.board.keycodes import BACKSPACE, DOWN, ENTER, ESCAPE, UP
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
    key_for_character,
)
from gizmoball.terminal.screen import Terminal

# Given how far right and down the cursor has moved, it returns a box to highlight.
Outline = Callable[[int, int], Box]
CLICKED = Key(-1, "click")  # Stands for a click that has moved the cursor.
NO_KEY = Key(-1)  # Stands for a click that does nothing.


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
            if not terminal.unread and terminal.fits(view.message):
                self.draw(*terminal.size())
                busy = view.unfinished
            event = terminal.read(0 if busy else None)
            if isinstance(event, Click) and terminal.fits(view.message):
                return self.clicked(event)
            if not isinstance(event, Key) or event.kind == RELEASE:
                continue
            if urgent or event.text == CTRL_C or terminal.fits(view.message):
                return event

    def draw(self, columns: int, rows: int) -> None:
        """Draw the screen. On a crowded board that is slow, so Ctrl-C can break in."""
        try:
            with self.terminal.interruptible():
                canvas = self.view.screen(columns, rows)
            self.terminal.show(canvas)
        except KeyboardInterrupt:  # The Ctrl-C is still queued, behind any edits.
            self.view.preview = None  # Its game may have stopped in mid-step.

    def clicked(self, click: Click) -> Key:
        """Move the cursor to a click on the field, or return a clicked button's key."""
        if self.view.drawn is None or self.view.page or self.view.typing is not None:
            return NO_KEY
        x, y = self.view.field.scene.middle((click.column, click.row))
        if FIELD.contains(x, y):
            self.cursor.go(int(x), int(y))
            return CLICKED
        for column, row, key, text in [] if self.view.show_tutorial else buttons():
            offset = click.column - self.view.field.canvas.width - 1 - column
            if row == click.row and 0 <= offset <= len(key + text):
                return key_for_character({"Tab": "\t", "Ctrl-R": CTRL_R}.get(key, key))
        return NO_KEY

    def key_or_cancel(self, urgent: bool = False) -> Key:
        """Return the next key. Esc, Ctrl-C, Ctrl-D and Ctrl-R raise CancelledError.

        Ctrl-R is also put back to be read again, so that it goes on to start a game.
        """
        key = self.next_key(urgent)
        if key.text == CTRL_R:
            self.terminal.unread.appendleft(key)
        if key.number == ESCAPE or key.text in (CTRL_C, CTRL_D, CTRL_R):
            raise CancelledError
        return key

    # Questions

    def key(self, question: str, choices: str, urgent: bool = False) -> str:
        """Wait for one of the keys in choices, and return it. Enter means the first."""
        self.view.message = question
        while (key := self.key_or_cancel(urgent)).number != ENTER:
            if key.text.lower() in list(choices):  # As a string, it would hold "".
                return key.text.lower()
        return choices[0]

    def confirm(self, question: str) -> None:
        """Ask a yes-or-no question. Return at a yes, and cancel at a no."""
        if self.key(f"{question} (y/n)", "ny", urgent=True) != "y":
            raise CancelledError

    def text(self, question: str, start: str = "", earlier: Sequence[str] = ()) -> str:
        """Return a line that the user types, with start already typed for them.

        Up and Down move through the earlier answers, and back to the new one. The text
        so far is kept in `view.typing`, where the view finds it to draw.
        """
        answers = [old for old in earlier if old != start] + [start]
        place = last = len(answers) - 1
        self.view.message, self.view.typing = question, start
        try:
            while (key := self.key_or_cancel()).number != ENTER:
                if key.number == BACKSPACE:
                    self.view.typing = self.view.typing[:-1]
                elif key.number in (UP, DOWN):
                    answers[place] = self.view.typing
                    place += -1 if key.number == UP else 1
                    place = max(0, min(place, last))
                    self.view.typing = answers[place]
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

    def pick_cell(
        self, question: str, outline: Outline | None = None
    ) -> tuple[int, int]:
        """Let the cursor move until Enter or a click. Return how far right and down.

        As it moves, the box from outline is highlighted, or else the cursor's cell.
        """
        cursor, (x, y) = self.cursor, self.cursor.cell
        self.view.message = f"{question}: arrows and Enter, or click. Esc cancels."
        if len(cursor.document.board.platforms) > 1:
            self.view.message += " Tab changes platform."
        if outline:
            self.view.highlight = lambda: outline(cursor.x - x, cursor.y - y)
        try:
            while (key := self.key_or_cancel()).number != ENTER and key != CLICKED:
                cursor.handle_key(key)
        finally:
            self.view.highlight = cursor.box
        return cursor.x - x, cursor.y - y

    def box(self, question: str) -> Box:
        """Return the rectangle from the cursor's cell to one that the user picks."""
        x, y = self.cursor.cell

        def rectangle(right: int, down: int) -> Box:
            """Return the rectangle from the first cell to one so far from it."""
            left, top = min(x, x + right), min(y, y + down)
            return Box(
                name="", x=left, y=top, width=abs(right) + 1, height=abs(down) + 1
            )

        return rectangle(*self.pick_cell(question, rectangle))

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
                self.key_or_cancel()
        self.view.page, self.view.message = [], ""
