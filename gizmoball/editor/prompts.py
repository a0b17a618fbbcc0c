"""Read the editor's keys and clicks, and ask the user questions."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from gizmoball.board.items import FIELD, Box, Platform
from gizmoball.board.keycodes import BACKSPACE, DOWN, ENTER, ESCAPE, TAB, UP
from gizmoball.editor.group import Group
from gizmoball.editor.panel import button_at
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

CLICKED = Key(-1, "click")  # Stands for a click that has moved the cursor.
NO_KEY = Key(-1)  # Stands for a click that does nothing.


class CancelledError(Exception):
    """The user has cancelled a question, as with Esc."""


class Prompts:
    """Asks questions on the bottom lines. A cancelled one raises CancelledError."""

    def __init__(self, terminal: Terminal, view: EditorView) -> None:
        """Read from a terminal, and keep a view up to date on it."""
        self.terminal, self.view, self.cursor = terminal, view, view.cursor
        # The cell where the mouse button went down, if dragging from there would mark.
        self.drag_start: tuple[int, int] | None = None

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
            self.view.preview = None  # Its simulation may have stopped in mid-step.

    def clicked(self, click: Click) -> Key:
        """Act on a click or a drag on the field, or return a clicked button's key."""
        view, cursor = self.view, self.cursor
        if view.drawn is None or view.page or view.typing is not None:
            return NO_KEY
        x, y = view.field.scene.middle((click.column, click.row))
        if click.dragged:
            if self.drag_start and not view.asking:
                cursor.go(int(x), int(y))
                has_moved = cursor.cell != self.drag_start
                cursor.anchor = self.drag_start if has_moved else None
            return NO_KEY
        self.drag_start = None
        if FIELD.contains(x, y):
            cursor.go(int(x), int(y))
            if not view.asking:
                cursor.anchor, self.drag_start = None, cursor.cell
            return CLICKED
        button = button_at(click.column - view.panel_left, click.row)
        if button and not view.show_tutorial:
            return key_for_character(button)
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

    def keys(self, question: str, urgent: bool = False) -> Iterator[Key]:
        """Show a question, and yield each key until Enter. Every question uses this."""
        self.view.message = question
        while (key := self.key_or_cancel(urgent)).number != ENTER:
            yield key

    def key(self, question: str, choices: str, urgent: bool = False) -> str:
        """Wait for one of the keys in choices, and return it. Enter means the first."""
        for key in self.keys(question, urgent):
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
        self.view.typing = start
        for key in self.keys(question):
            if key.number == BACKSPACE:
                answers[place] = answers[place][:-1]
            elif key.number == UP:
                place = max(place - 1, 0)
            elif key.number == DOWN:
                place = min(place + 1, last)
            elif key.text == CTRL_U:
                answers[place] = ""
            elif key.text.isprintable() or key.kind == PASTE:
                answers[place] += key.text
            self.view.typing = answers[place]
        self.view.typing = None
        return answers[place].strip()

    def value(self, question: str, usual: str) -> str:
        """Return a typed line, or the usual answer if nothing is typed."""
        return self.text(f"{question} (Enter for {usual}):") or usual

    def pick_cell(self, question: str, within: Box | None = None) -> None:
        """Let the cursor move until Enter or a click.

        Given a box to stay within, it also stays on its platform.
        """
        cursor = self.cursor
        question += ": arrows and Enter, or click. Esc cancels."
        if not within and len(cursor.document.board.platforms) > 1:
            question += " Tab changes platform."
        for key in self.keys(question):
            if not within or key.number != TAB:
                cursor.handle_key(key)
            if within:
                cursor.go(cursor.x, cursor.y, within)
            if key == CLICKED:
                break

    def box(self, question: str) -> Box:
        """Return the marked rectangle. If there is none, mark one from the cursor."""
        if not self.cursor.anchor:
            self.cursor.anchor = self.cursor.cell
            self.pick_cell(question, within=FIELD)
        return self.cursor.box()

    def carry(self, group: Group, verb: str) -> Group:
        """Let a group follow the cursor, and return it where the user puts it down."""
        cursor, (x, y) = self.cursor, self.cursor.cell

        def where_it_is() -> Group:
            """Return the group, moved as far as the cursor has moved."""
            return group.shifted(cursor.x - x, cursor.y - y).onto(cursor.platform)

        cursor.anchor, self.view.carried = None, where_it_is
        within = FIELD if isinstance(group.first, Platform) else None
        self.pick_cell(f"{verb} {group} to where", within)
        return where_it_is()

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
