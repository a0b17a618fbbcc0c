"""The editor's keys by name, and a way to press them without starting a program."""

from collections import deque
from contextlib import nullcontext, suppress
from pathlib import Path

from game_helpers import board, reloaded
from pty_session import ENTER

from gizmoball.boardfile.problems import BoardFile
from gizmoball.editor.document import Document
from gizmoball.editor.loop import edit
from gizmoball.editor.tools import Editor
from gizmoball.terminal.decode import decode

ADD_SQUARE, ADD_CIRCLE, ADD_TRIANGLE, ADD_LEFT_FLIPPER = "1", "2", "3", "4"
ADD_ABSORBER, ADD_TRANSPORTER, ADD_TARGET, ADD_BY_NAME = "6", "7", "8", "+"
ADD_BALL, ADD_PLATFORM, LAY_TABLE, ADD_FLIPPERS, LAY_ROW = "b", "p", "t", "f", "l"
MOVE, ROTATE, DELETE, RESIZE, SET_VALUES = "m", "r", "x", "z", "e"
COPY, MIRROR, BIND_KEY, CONNECT, DISCONNECT = "w", "h", "k", "c", "d"
MARK, SHIFT_TAB = " ", "\x1b[Z"
NEXT_THING, SHOW_PATH, INFO, TUTORIAL, PROMPT = "n", "v", "i", "?", ":"
UNDO, REDO, SAVE, SAVE_AS, QUIT, YES, NO = "u", "y", "s", "a", "q", "y", "n"
PLAY_OR_EDIT, CLEAR_LINE, BACKSPACE = "\x12", "\x15", "\x7f"  # Ctrl-R and Ctrl-U.


def answer(*lines):
    """Return the keys that answer some questions. "" accepts the usual answer."""
    return "".join(line + ENTER for line in lines)


def commands(*lines):
    """Return the keys that type some commands."""
    return "".join(PROMPT + answer(line) for line in lines)


def pasted(*lines):
    return f"\x1b[200~{answer(*lines)}\x1b[201~"


def click(column, row):
    return f"\x1b[<0;{column + 1};{row + 1}M"


def click_cell(x, y):
    return click(column=2 * x + 1, row=y + 1)


def drag(start, *cells):
    """Return a press of the mouse button on one cell, and a drag over others."""
    moves = [click_cell(*cell).replace("<0", "<32") for cell in cells]
    release = click_cell(*cells[-1]).replace("M", "m")
    return "".join([click_cell(*start), *moves, release])


class OutOfKeysError(Exception):
    """The editor is waiting for a key, and the test has given no more."""


class PretendTerminal:
    """An 80 by 24 terminal whose keys are all queued beforehand."""

    def __init__(self):
        self.unread = deque()

    def size(self):
        return 80, 24

    def interruptible(self):
        return nullcontext()

    def fits(self, message):
        return True

    def show(self, canvas):
        self.canvas = canvas

    def read(self, timeout):
        if not self.unread and timeout is None:
            raise OutOfKeysError
        return self.unread.popleft() if self.unread else None


class Editing:
    """The full-screen editor on a pretend terminal, with a board called mine.txt."""

    def __init__(self, text=""):
        self.terminal = PretendTerminal()
        file = BoardFile(board(text), path=Path("mine.txt"))
        self.editor = Editor(self.terminal, Document(file), skip=False)
        self.press()  # A click means nothing until the screen is drawn.

    def press(self, *keys):
        """Return the screen after some keys. An open question or page then closes."""
        self.terminal.unread += decode("".join(keys))
        with suppress(OutOfKeysError):
            edit(self.editor)
        self.editor.view.page = []
        return "\n".join(self.terminal.canvas.lines())

    @property
    def board(self):
        """The board, as it would be saved and read again."""
        return reloaded(self.editor.document.board)

    @property
    def places(self):
        return [(gizmo.x, gizmo.y) for gizmo in self.board.gizmos]
