"""The editor's tools that act on a group: move, copy, mirror, delete and lay a row."""

from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import Platform
from gizmoball.board.keycodes import ENTER, ESCAPE
from gizmoball.board.kinds import Triangle
from gizmoball.boardfile.syntax import whole
from gizmoball.editor.cursor import ARROWS
from gizmoball.editor.group import Group
from gizmoball.editor.tools import Editor, selected_group
from gizmoball.errors import BoardError, plural
from gizmoball.physics.geometry import Point


def move(editor: Editor) -> list[str]:
    """Let the user carry the selected group to a new place."""
    group = editor.ask.carry(selected_group(editor), "Move")
    with editor.document.edit(f"Move {group}"):
        group.move()
    return [f"Moved {group}."]


def copy(editor: Editor) -> list[str]:
    """Ask where the selected group's copy goes, and how many times to repeat that."""
    cursor, (x, y) = editor.cursor, editor.cursor.cell
    group = editor.ask.carry(selected_group(editor), "Copy")
    count = whole(editor.ask.value("How many copies, each as far again", "1"))
    return add_copies(editor, group, (cursor.x - x, cursor.y - y), count)


def mirror(editor: Editor) -> list[str]:
    """Offer the selected group's mirror image, across the middle of its platform."""
    group, cursor = selected_group(editor), editor.cursor
    under = editor.document.board.platform(group.first.platform)
    from_left = cursor.x - under.x
    cursor.go(under.x + under.width - 1 - from_left, cursor.y)
    return add_copies(editor, editor.ask.carry(group.mirrored(), "Mirror"))


def add_copies(
    editor: Editor, group: Group, step: Point = (0, 0), count: int = 1
) -> list[str]:
    """Add copies of a group as one edit. If it is a platform, go on to the last."""
    verb, done = ("Mirror", "Mirrored") if group.is_mirrored else ("Copy", "Copied")
    with editor.document.edit(f"{verb} {group}") as board:
        last = group.copy(step, count).first
    if isinstance(last, Platform):
        editor.cursor.enter(board.platform(last.name))
    return [f"{done} {group}.{group.not_copied()}"]


def delete(editor: Editor) -> list[str]:
    """Delete the selected group. Ask first for a platform, as its contents go too."""
    group = selected_group(editor)
    if isinstance(group.first, Platform):
        things = plural(len(group.members) - 1, "thing")
        editor.ask.confirm(f"Delete {group.first} and the {things} on it?")
    reply = f"Deleted {group}{group.also_deleted()}; u undoes it."
    with editor.document.edit(f"Delete {group}"):
        group.delete()
    return [reply]


def lay_row(editor: Editor) -> list[str]:
    """Lay a row of the gizmo under the cursor, or else of the newest gizmo.

    Each arrow key adds a copy, and any other key ends the row. One undo removes it.
    """
    item, gizmos = editor.cursor.item, editor.document.board.gizmos
    if not gizmos:
        raise BoardError("place a gizmo first, to start the row")
    editor.cursor.anchor = None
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
    group = Group.of(editor.document.board, [gizmo]).onto(editor.cursor.platform)
    try:
        add_copies(editor, group.shifted(x - gizmo.x, y - gizmo.y))
    except BoardError as error:
        return f"Not done: {error}"
    editor.cursor.go(x, y)
    return ""
