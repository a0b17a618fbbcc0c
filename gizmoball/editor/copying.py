"""The editor's tools that copy an item: copy, mirror, and lay a row."""

from gizmoball.board.board import cell_of
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.keycodes import ENTER, ESCAPE
from gizmoball.board.kinds import Triangle
from gizmoball.editor.cursor import ARROWS
from gizmoball.editor.edits import mirror_image
from gizmoball.editor.placing import pick_shift
from gizmoball.editor.tools import Editor, selected_item, this_platform
from gizmoball.errors import BoardError


def place_copies(editor: Editor) -> list[str]:
    """Ask where the selected item's copy goes, and how many times to repeat that."""
    item = selected_item(editor)
    right, down = pick_shift(editor, item, "Copy")
    count = editor.ask.value("How many copies, each as far again", "1")
    line = f"copy {item.name} {right} {down} {count} {this_platform(editor)}"
    return editor.do(line, say=f"Copied {item.name}.")


def place_mirror_image(editor: Editor) -> list[str]:
    """Add the selected item's mirror image, and go to it."""
    item = selected_item(editor)
    image = mirror_image(editor.document.board, item)
    reply = editor.do(f"mirror {item.name}", say=f"Added {image.name}.")
    editor.cursor.go(*cell_of(image))
    return reply


def lay_row(editor: Editor) -> list[str]:
    """Lay a row of the gizmo under the cursor, or else of the newest gizmo.

    Each arrow key adds a copy, and any other key ends the row. One undo removes it.
    """
    item, gizmos = editor.cursor.item, editor.document.board.gizmos
    if not gizmos:
        raise BoardError("place a gizmo first, to start the row")
    gizmo = item if isinstance(item, Gizmo) else gizmos[-1]
    x, y = (gizmo.x, gizmo.y) if gizmo is item else editor.cursor.cell
    problem = "" if gizmo is item else lay(editor, gizmo, x, y)
    while True:
        editor.view.message = f"Each arrow lays a {gizmo.kind}; Enter stops. {problem}"
        key = editor.ask.next_key()
        if key.number not in ARROWS:
            break
        right, down = ARROWS[key.number]
        if right and isinstance(gizmo, Triangle):  # Follow its slope, not the arrow.
            down = right if gizmo.turns % 2 else -right
        cell = x + right * gizmo.width, y + down * gizmo.height
        if not (problem := lay(editor, gizmo, *cell)):
            x, y = cell
    laid = len(editor.document.board.gizmos) - len(gizmos)
    editor.document.merge_edits(laid, f"laying a row of {laid}")
    if key.number not in (ENTER, ESCAPE):
        editor.terminal.unread.appendleft(key)  # It ends the row, and is then obeyed.
    return ["The row is done."]


def lay(editor: Editor, gizmo: Gizmo, x: int, y: int) -> str:
    """Put a copy of a gizmo in a cell and move there. Return why that failed, or ""."""
    line = f"copy {gizmo.name} {x - gizmo.x} {y - gizmo.y} {this_platform(editor)}"
    try:
        editor.commands.edit(line)
    except BoardError as error:
        return f"Not done: {error}"
    editor.cursor.go(x, y)
    return ""
