"""The editor's tools that add several things at once, or one that is like another."""

from gizmoball.board.board import cell_of
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.keycodes import ENTER, ESCAPE
from gizmoball.board.kinds import Triangle
from gizmoball.editor.cursor import ARROWS
from gizmoball.editor.edits import fresh_name, mirror_image
from gizmoball.editor.placing import chosen, here, pick_shift
from gizmoball.editor.tools import Editor
from gizmoball.errors import BoardError

# The drain fires each lost ball up into the plunger.
TABLE = """\
Gravity 8
Absorber drain 0 19 20 20 DRAIN=yes
Connect drain drain
Plunger plunger 19 11 20 13
KeyConnect key space down plunger
Ball ball 19.75 12.75 0 0
Square lane1 18 5 SCORE=0 COLOR=blue
copy lane1 0 1 5
Triangle left_corner 0 0 SCORE=0
mirror left_corner
Triangle right_slope1 13 16 SCORE=0
Rotate right_slope1
Rotate right_slope1
copy right_slope1 1 -1 5
mirror right_slope1
copy left_slope1 -1 -1 6""".splitlines()
BETWEEN_FLIPPERS = 10, 16


def lay_table(editor: Editor) -> list[str]:
    """Lay the parts that every table has, and go to where its flippers belong."""
    if len(editor.document.board.items) > 1:
        raise BoardError("t needs an empty board")
    editor.cursor.go(*BETWEEN_FLIPPERS)
    reply = "Laid a table, with gravity 8; space launches. Press f for flippers."
    return editor.do(*TABLE, say=reply)


def add_flippers(editor: Editor) -> list[str]:
    """Add two flippers that lie flat, one each side of the cursor, with their keys."""
    (x, y), lines = editor.cursor.spot, []
    for kind, across, turns, key in ("Left", -3, 3, "z"), ("Right", 1, 1, "m"):
        name = fresh_name(editor.document.board, f"{kind}Flipper1")
        lines += [f"{kind}Flipper {name} {x + across} {y} {here(editor)}"]
        lines += [f"Rotate {name}"] * turns
        lines += [f"KeyConnect key {key} {way} {name}" for way in ("down", "up")]
    return editor.do(*lines, say="Added flippers for z and m. Ctrl-R plays.")


def copy(editor: Editor) -> list[str]:
    """Copy the chosen thing as far as the cursor then moves, and as far again."""
    item = chosen(editor)
    right, down = pick_shift(editor, item, "Copy")
    count = editor.ask.value("How many copies, each a step further", "1")
    line = f"copy {item.name} {right} {down} {count} {here(editor)}"
    return editor.do(line, say=f"Copied {item.name}.")


def mirror(editor: Editor) -> list[str]:
    """Add the chosen thing's mirror image, and go to it."""
    item = chosen(editor)
    image = mirror_image(editor.document.board, item)
    reply = editor.do(f"mirror {item.name}", say=f"Added {image.name}.")
    editor.cursor.go(*cell_of(image))
    return reply


def lay_row(editor: Editor) -> list[str]:
    """Leave a copy of this gizmo, or else of the last one, at each arrow."""
    item, gizmos = editor.cursor.item, editor.document.board.gizmos
    if not gizmos:
        raise BoardError("place a gizmo first, to start the row")
    gizmo = item if isinstance(item, Gizmo) else gizmos[-1]
    x, y = (gizmo.x, gizmo.y) if gizmo is item else editor.cursor.spot
    problem = "" if gizmo is item else lay(editor, gizmo, x, y)
    while True:
        editor.view.message = f"Each arrow lays a {gizmo.kind}; Enter stops. {problem}"
        key = editor.ask.next_key()
        if key.number not in ARROWS:
            break
        right, down = ARROWS[key.number]
        if right and isinstance(gizmo, Triangle):  # Follow it, to make a smooth slope.
            down = right if gizmo.turns % 2 else -right
        spot = x + right * gizmo.width, y + down * gizmo.height
        if not (problem := lay(editor, gizmo, *spot)):
            x, y = spot
    if key.number not in (ENTER, ESCAPE):
        editor.terminal.events.appendleft(key)  # It ends the row, and is then obeyed.
    return ["The row is done."]


def lay(editor: Editor, gizmo: Gizmo, x: int, y: int) -> str:
    """Put a copy of a gizmo in a cell and go there, or else return why not."""
    line = f"copy {gizmo.name} {x - gizmo.x} {y - gizmo.y} {here(editor)}"
    try:
        editor.commands.edit(line)
    except BoardError as error:
        return f"Not done: {error}"
    editor.cursor.go(x, y)
    return ""
