"""The editor's tools that add, move and change things."""

from dataclasses import replace
from itertools import count

from gizmoball.board.board import HIGHEST_LEVEL
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import BallStart, Box, Item, Platform
from gizmoball.boardfile.syntax import spelled
from gizmoball.boardfile.writer import item_line
from gizmoball.editor.cursor import box_of
from gizmoball.editor.tools import Editor
from gizmoball.errors import BoardError, plural


def add_gizmo(kind: type[Gizmo], editor: Editor) -> list[str]:
    """Add a gizmo at the cursor."""
    name = fresh_name(editor, kind.__name__)
    box = replace(editor.cursor.cell(), width=kind.size, height=kind.size)
    if kind.stretches:
        box = editor.ask.box("Choose the opposite corner")
    gizmo = kind(name=name, x=box.x, y=box.y, width=box.width, height=box.height)
    editor.cursor.turn = 0
    line = f"{item_line(gizmo, editor.document.board)} {here(editor)}"
    return editor.do(line, say=f"Added {name}. {kind.hint}")


def add_ball(editor: Editor) -> list[str]:
    """Add a ball."""
    name = fresh_name(editor, "Ball")
    place = editor.ask.pair(
        "Its centre, as x y", f"{editor.cursor.x + 0.5} {editor.cursor.y + 0.5}"
    )
    velocity = editor.ask.pair("Its velocity, as vx vy", "0 0")
    return editor.do(
        f"Ball {name} {place} {velocity} {here(editor)}", say=f"Added {name}."
    )


def add_platform(editor: Editor) -> list[str]:
    """Add a platform, and start to edit it."""
    box = editor.ask.box("Choose the platform's opposite corner")
    name = editor.ask.value("Its name", fresh_name(editor, "Platform"))
    if len(name.split()) > 1:
        raise BoardError("a name is one word; join the words with _")
    above = min(editor.cursor.platform.level + 1, HIGHEST_LEVEL)
    level = editor.ask.value(f"Its level, from 0 to {HIGHEST_LEVEL}", str(above))
    line = f"Platform {name} {box.x} {box.y} {box.width} {box.height} {level}"
    hint = "Tab changes platform. A ball gets here by transporter."
    reply = editor.do(line, say=f"Now editing {name}. {hint}")
    editor.cursor.platform_name = name
    return reply


def move(editor: Editor) -> list[str]:
    """Move the chosen thing as far as the cursor then moves."""
    item, (x, y) = chosen(editor), editor.cursor.spot

    def moved() -> Item:
        """Return the thing where it would land, with no rounding error to save."""
        right, down = editor.cursor.x - x, editor.cursor.y - y
        return item.moved_to(round(item.x + right, 12), round(item.y + down, 12))

    editor.ask.cell(f"Move {item.name} to where", lambda: box_of(moved()))
    platform = "" if isinstance(item, Platform) else here(editor)
    line = f"Move {item.name} {moved().x} {moved().y} {platform}"
    return editor.do(line, say=f"Moved {item.name}.")


def rotate(editor: Editor) -> list[str]:
    """Turn the chosen thing."""
    name = chosen(editor).name
    return editor.do(f"Rotate {name}", say=f"Rotated {name}.")


def delete(editor: Editor) -> list[str]:
    """Remove the chosen thing. A platform takes so much with it that we ask."""
    item = chosen(editor)
    if isinstance(item, Platform):
        load = plural(len(editor.document.board.contents(item.name)), "thing")
        editor.ask.insist(f"Delete {item} and the {load} on it?")
    return editor.do(f"Delete {item.name}", say=f"Deleted {item.name}; u undoes it.")


def resize(editor: Editor) -> list[str]:
    """Move the bottom-right corner of an absorber or a platform."""
    item = chosen(editor)
    if not (isinstance(item, Box) and item.stretches):
        raise BoardError(f"{item} has a fixed size; choose an absorber or a platform")

    def sized() -> Box:
        """Return the box from its corner to the cursor."""
        width, height = (
            max(1, editor.cursor.x - item.x + 1),
            max(1, editor.cursor.y - item.y + 1),
        )
        return replace(item, width=width, height=height)

    editor.cursor.go(item.x + item.width - 1, item.y + item.height - 1)
    editor.ask.cell("Choose the bottom-right corner", sized)
    line = f"resize {item.name} {sized().width} {sized().height}"
    return editor.do(line, say=f"Resized {item.name}.")


def set_properties(editor: Editor) -> list[str]:
    """Set a platform's level or a ball's numbers, and anything's properties."""
    item = chosen(editor)
    lines = [f"unset {item.name} {name}" for name in item.properties]
    if isinstance(item, Platform):
        lines += [f"level {item.name} {editor.ask.value('Level', str(item.level))}"]
    if isinstance(item, BallStart):
        x, y, vx, vy = map(spelled, item.numbers())
        centre = editor.ask.pair("Centre", f"{x} {y}")
        velocity = editor.ask.pair("Velocity", f"{vx} {vy}")
        lines += [f"Move {item.name} {centre}", f"velocity {item.name} {velocity}"]
    old = "".join(f"{name}={value} " for name, value in item.properties.items())
    question = "Properties, such as SCORE=100 COLOR=red DRAIN=yes (Ctrl-U clears):"
    if new := editor.ask.text(question, old):
        lines += [f"set {item.name} {new}"]
    return editor.do(*lines, say=f"Changed {item.name}.")


def set_force(which: str, verb: str, unit: str, editor: Editor) -> list[str]:
    """Set gravity or friction."""
    old = " ".join(map(spelled, editor.document.board.settings[which].numbers))
    new = editor.ask.value(f"{verb}, {unit}", old)
    return editor.do(f"{verb} {new}", say=f"{verb} is {new}.")


def chosen(editor: Editor) -> Item:
    """Return the thing under the cursor, if it is one that can be changed."""
    if editor.cursor.item.fixed:
        raise BoardError("there is nothing here; put the cursor on something")
    return editor.cursor.item


def fresh_name(editor: Editor, stem: str) -> str:
    """Return a name that is not in use."""
    names = (f"{stem}{number}" for number in count(1))
    return next(name for name in names if not editor.document.board.find(name))


def here(editor: Editor) -> str:
    """Return the property that means the platform being edited."""
    return f"PLATFORM={editor.cursor.platform.name}"
