"""The editor's cursor and screen, and the kinds of question that it can ask there."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from textwrap import wrap

from ..canvas import Canvas
from ..errors import BoardError
from ..items import FIELD, WALLS, BallStart, Box, Item, Platform
from ..keyboard import CTRL_C, CTRL_D, CTRL_R, CTRL_U, PASTE, RELEASE, Click, Key, typed
from ..keys import BACKSPACE, DOWN, ENTER, ESCAPE, LEFT, RIGHT, TAB, UP
from ..render import Scene, Spot, best_scale
from ..terminal import Terminal
from . import view
from .document import Document
from .typed import Interpreter

ARROWS = {LEFT: (-1, 0), UP: (0, -1), RIGHT: (1, 0), DOWN: (0, 1)}
CLICKED = Key(-1, "click")  # A click has put the cursor somewhere.


class CancelledError(Exception):
    """The user has backed out of a question."""


class Desk:
    """Where the user is looking, and what the bottom two lines say."""

    def __init__(self, terminal: Terminal, document: Document, skip: bool) -> None:
        """Start mid-field. With skip, files are opened in spite of bad lines."""
        self.terminal, self.document = terminal, document
        self.typed = Interpreter(document, self.insist, skip)
        self.x, self.y = FIELD.width // 2, FIELD.height // 2
        self.platform_name = WALLS
        self.turn = 0  # Which of the things in the cursor's cell is meant.
        self.message = ""
        self.typing: str | None = None
        self.lit: Callable[[], Box] = self.cell  # What the cursor lights up.
        self.page: list[str] = []  # Text that covers the screen.
        self.drawn: object = None  # What `scene` and `field` were made from.

    def do(self, *lines: str, say: str) -> list[str]:
        """Run commands as one change; return their warnings, or else what to say."""
        return self.typed.edit(*lines) or [say]

    # What is under the cursor

    @property
    def platform(self) -> Platform:
        """The platform being edited, or the default one if that has gone."""
        found = self.document.board.find(self.platform_name)
        return found if isinstance(found, Platform) else FIELD

    def cell(self) -> Box:
        """Return the cursor's cell."""
        return Box(name="", x=self.x, y=self.y)

    def items(self) -> list[Item]:
        """Return the balls in the cursor's cell, then its gizmo, then the platform."""
        board, platform = self.document.board, self.platform
        found: list[Item] = [
            item
            for item in board.contents(platform.name)
            if isinstance(item, BallStart) and view.box_of(item).cells() == [self.spot]
        ]
        gizmo = board.gizmo_at(platform.name, self.x, self.y)
        return [*found, gizmo, platform] if gizmo else [*found, platform]

    @property
    def spot(self) -> Spot:
        """The cursor's x and y."""
        return self.x, self.y

    @property
    def item(self) -> Item:
        """The thing that the keys act on."""
        items = self.items()
        return items[self.turn % len(items)]

    def go(self, x: int, y: int, within: Box = FIELD) -> None:
        """Move the cursor as near to a cell as it can get."""
        self.x = max(within.x, min(x, within.x + within.width - 1))
        self.y = max(within.y, min(y, within.y + within.height - 1))
        self.turn = 0

    def next_platform(self) -> None:
        """Edit the next platform."""
        platforms = self.document.board.platforms
        following = platforms[(platforms.index(self.platform) + 1) % len(platforms)]
        self.platform_name = following.name
        self.go(self.x, self.y, within=following)

    def steer(self, key: Key) -> bool:
        """Obey an arrow, Tab or n, and return True if the key was one."""
        if key.number in ARROWS:
            right, down = ARROWS[key.number]
            self.go(self.x + right, self.y + down)
        elif key.number == TAB:
            self.next_platform()
        elif key.text == "n":
            self.turn += 1
        return key.number in (*ARROWS, TAB) or key.text == "n"

    # Keys

    def next_key(self) -> Key:
        """Keep the screen up to date until a key is pressed or a click is made."""
        terminal, size = self.terminal, (0, 0)
        while True:
            # Keys that are waiting go first, so a pasted line is drawn only once.
            if not terminal.events and size != terminal.size():
                size = terminal.size()
                if terminal.fits(self.message):
                    terminal.show(self.screen(*size))
            event = terminal.read()
            if isinstance(event, Click):
                return self.clicked(event)
            if event and event.way != RELEASE:
                return event

    def clicked(self, click: Click) -> Key:
        """Move the cursor to a click, or return the key that was clicked on."""
        if self.drawn is None or self.page or self.typing is not None:
            return Key(-1)
        x, y = self.scene.middle(click)
        if FIELD.contains(x, y):
            self.go(int(x), int(y))
            return CLICKED
        for column, row, key, label in view.buttons():
            offset = click.column - self.field.width - 1 - column
            if row == click.row and 0 <= offset <= len(key + label):
                return typed({"Tab": "\t", "Ctrl-R": CTRL_R}.get(key, key))
        return Key(-1)

    def answer_key(self) -> Key:
        """Return the next key, unless it backs out. Ctrl-R still goes on to play."""
        key = self.next_key()
        if key.text == CTRL_R:
            self.terminal.events.appendleft(key)
        if key.number == ESCAPE or key.text in (CTRL_C, CTRL_D, CTRL_R):
            raise CancelledError
        return key

    # Questions

    def ask_key(self, question: str, choices: str) -> str:
        """Return which of some characters is pressed. Enter means the first."""
        self.message = question
        while (key := self.answer_key()).number != ENTER:
            if key.text.lower() in list(choices):
                return key.text.lower()
        return choices[0]

    def insist(self, question: str) -> None:
        """Go on only if the answer is yes. A no backs out, as Esc does."""
        if self.ask_key(f"{question} (y/n)", "ny") != "y":
            raise CancelledError

    def ask_text(self, question: str, start: str = "") -> str:
        """Return a typed line, which begins as start."""
        self.message, self.typing = question, start
        try:
            while (key := self.answer_key()).number != ENTER:
                if key.number == BACKSPACE:
                    self.typing = self.typing[:-1]
                elif key.text == CTRL_U:
                    self.typing = ""
                elif key.text.isprintable() or key.way == PASTE:
                    self.typing += key.text
            return self.typing.strip()
        finally:
            self.typing = None

    def ask_value(self, question: str, usual: str) -> str:
        """Return a typed line, or the usual one if it is empty."""
        return self.ask_text(f"{question} (Enter for {usual}):") or usual

    def ask_pair(self, question: str, usual: str) -> str:
        """Return two typed words, or the usual two."""
        answer = self.ask_value(question, usual)
        if len(answer.split()) != 2:
            raise BoardError(f"that takes two numbers; write them like {usual}")
        return answer

    def ask_cell(self, question: str, lit: Callable[[], Box] | None = None) -> None:
        """Let the cursor move until Enter or a click, lighting up a box as it goes."""
        self.message = f"{question}: arrows and Enter, or click. Esc cancels."
        if len(self.document.board.platforms) > 1:
            self.message += " Tab changes platform."
        self.lit = lit or self.cell
        try:
            while (key := self.answer_key()).number != ENTER and key != CLICKED:
                self.steer(key)
        finally:
            self.lit = self.cell

    def ask_box(self, question: str) -> Box:
        """Return the rectangle from the cursor's cell to one that the user picks."""
        x, y = self.spot

        def box() -> Box:
            """Return the rectangle from the corner to the cursor."""
            width, height = abs(self.x - x) + 1, abs(self.y - y) + 1
            corner = replace(self.cell(), x=min(x, self.x), y=min(y, self.y))
            return replace(corner, width=width, height=height)

        self.ask_cell(question, box)
        return box()

    def tell(self, lines: list[str]) -> None:
        """Show a short reply at the bottom, and a long one a screenful at a time."""
        columns, rows = self.terminal.size()
        if len(lines) <= 1:
            self.message = "".join(lines)
            return
        lines = [part for line in lines for part in fold(line, columns)]
        room = max(1, rows - 1)
        with suppress(CancelledError):
            for first in range(0, len(lines), room):
                self.page = lines[first : first + room]
                more = first + room < len(lines)
                self.message = "Press a key " + ("for more." if more else "to go back.")
                self.answer_key()
        self.page, self.message = [], ""

    # The screen

    def screen(self, columns: int, rows: int) -> Canvas:
        """Return the whole screen."""
        canvas = Canvas(columns, rows)
        if self.page:
            canvas.write_lines(0, 0, [(line, "") for line in self.page])
            canvas.write(0, rows - 1, self.message, "reverse")
            return canvas
        self.refresh_field(best_scale(columns - view.PANEL_WIDTH, rows - 2))
        field = self.field.copy()
        view.mark_partners(field, self.scene, self.document.board, self.item)
        view.mark_cursor(field, self.scene, self.spot, self.lit())
        canvas.paste(field, 0, 0)
        self.draw_panel(canvas, field.width + 1)
        lines = [(line, "bold") for line in fold(self.message, columns)]
        if self.typing is not None:
            entry = " | ".join(self.typing.expandtabs(1).split("\n"))
            lines[1:] = [(f"> {entry}_"[-columns + 1 :], "")]
        canvas.write_lines(0, rows - max(2, len(lines)), lines)
        return canvas

    def refresh_field(self, scale: int) -> None:
        """Draw the platform again, if anything about it has changed."""
        board, platform = self.document.board, self.platform
        state = board.snapshot(), platform, scale
        if state != self.drawn:
            self.drawn = state
            self.scene = Scene(board, [platform], scale)
            self.field = view.draw_field(self.scene, board, platform)

    def draw_panel(self, canvas: Canvas, left: int) -> None:
        """Draw the title, the keys, and the item under the cursor."""
        document, platform = self.document, self.platform
        title = document.title[-26:]
        if document.unsaved or not document.stamp:
            title += " (unsaved)" if document.unsaved else " (new)"
        where = f"At {self.x} {self.y} on {platform.label[:14]}, level {platform.level}"
        canvas.write_lines(left, 0, [(title, "bold"), (where, "")])
        top = view.draw_buttons(canvas, left) + 1
        name, *lines = view.details(
            document.board, self.item, platform.name, canvas.width - left
        )
        if len(self.items()) > 2:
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
