"""What each of the editor's tools has to work with, and how one is used."""

from collections.abc import Callable
from copy import copy

from gizmoball.board.items import Item
from gizmoball.editor.commands import Interpreter
from gizmoball.editor.cursor import Cursor
from gizmoball.editor.document import Document
from gizmoball.editor.group import Group
from gizmoball.editor.prompts import CancelledError, Prompts
from gizmoball.editor.view import EditorView
from gizmoball.errors import BoardError
from gizmoball.terminal.screen import Terminal

# A tool asks what it needs to know, makes one edit, and returns its reply.
Tool = Callable[["Editor"], list[str]]


class Editor:
    """A document that is being edited, with its cursor, its view and its prompts."""

    def __init__(self, terminal: Terminal, document: Document, skip: bool) -> None:
        """Set up the editor. If `skip` is true, files open in spite of bad lines."""
        self.terminal, self.document = terminal, document
        self.cursor = Cursor(document)
        self.view = EditorView(document, self.cursor)
        self.ask = Prompts(terminal, self.view)
        self.commands = Interpreter(document, self.ask.confirm, skip)
        self.typed: list[str] = []  # What has been entered at `:`, the oldest first.

    def do(self, *lines: str, say: str, name: str = "") -> list[str]:
        """Run commands as one edit; return what that reports, or else what to say."""
        return self.commands.edit(*lines, name=name) or [say]

    def use(self, tool: Tool) -> None:
        """Call a tool, and show its reply.

        If it is refused or cancelled, the cursor and its mark go back to how they were,
        ready for another try. Otherwise the mark is used up.
        """
        before = copy(self.cursor)
        try:
            with self.view.dialogue():
                reply = tool(self)
            self.cursor.anchor = None
        except (BoardError, CancelledError) as error:
            self.cursor.return_to(before)
            is_refused = isinstance(error, BoardError)
            reply = f"Not done: {error}".split("\n") if is_refused else ["Cancelled."]
        self.ask.tell(reply)


def selected_group(editor: Editor) -> Group:
    """Return all that is marked or, with no mark, the selected item as a group."""
    items = editor.cursor.marked() if editor.cursor.anchor else [selected_item(editor)]
    if not items:
        raise BoardError("nothing is in the marked rectangle; arrows stretch it")
    return Group.of(editor.document.board, items)


def selected_item(editor: Editor) -> Item:
    """Return the selected item. Refuse the default platform, which cannot change."""
    if editor.cursor.item.fixed:
        raise BoardError("there is nothing here; put the cursor on something")
    return editor.cursor.item


def this_platform(editor: Editor) -> str:
    """Return the PLATFORM= property that names the platform being edited."""
    return f"PLATFORM={editor.cursor.platform.label}"
