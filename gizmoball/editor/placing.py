"""The editor's tools that add things, and change one of them."""

import re
from dataclasses import replace
from string import ascii_uppercase

from gizmoball.board.board import FRICTION, GRAVITY, HIGHEST_LEVEL, Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import FIELD, BallStart, Box, Item, Platform
from gizmoball.board.kind_table import KINDS, sample
from gizmoball.board.kinds import Target
from gizmoball.board.placement import gizmos_near
from gizmoball.board.properties import Properties, merged
from gizmoball.boardfile.names import unused_name
from gizmoball.boardfile.syntax import split_command
from gizmoball.editor.panel import format_numbers, palette
from gizmoball.editor.starters import stretching
from gizmoball.editor.tools import Editor, selected_item, this_platform
from gizmoball.errors import BoardError, plural, quoted


def add_gizmo(kind: type[Gizmo], editor: Editor) -> list[str]:
    """Add a gizmo at the cursor."""
    name = unused_name(editor.document.board, f"{kind.__name__}1")
    (x, y), size = editor.cursor.cell, sample(kind).size
    box = Box(name="", x=x, y=y, width=size, height=size)
    if sample(kind).stretches:
        box = editor.ask.box("Choose the opposite corner")
    gizmo = kind(name=name, x=box.x, y=box.y, width=box.width, height=box.height)
    editor.cursor.selected = 0
    numbers = format_numbers(gizmo.numbers())
    line = f"{kind.__name__} {name} {numbers} {this_platform(editor)}"
    if issubclass(kind, Target):
        line += f" BANK={bank_for_target(editor)}"
    return editor.do(line, say=f"Added {name}. {gizmo.editor_tip}")


def add_other_gizmo(editor: Editor) -> list[str]:
    """Ask for a kind of gizmo by name, and add one.

    The palette has keys for only 14 kinds. This is for any more that students write.
    """
    others = [kind.__name__ for kind in KINDS.values()][len(palette()) :]
    name = editor.ask.text(f"Add which kind of gizmo? {', '.join(others)}")
    if name.lower() not in KINDS:
        raise BoardError(f"no kind of gizmo is called {quoted(name)}")
    return add_gizmo(KINDS[name.lower()], editor)


def bank_for_target(editor: Editor) -> str:
    """Return the bank for a new target at the cursor.

    That is a neighbour's bank, or else the first letter that starts no bank, or else Z.
    """
    board, cursor = editor.document.board, editor.cursor
    near = gizmos_near(board, cursor.platform.name, cursor.x, cursor.y, 1)
    used = {gizmo.bank[:1] for gizmo in board.gizmos}
    banks = [gizmo.bank for gizmo in near if gizmo.bank]
    return [*banks, *(each for each in ascii_uppercase if each not in used), "Z"][0]


def add_ball(editor: Editor) -> list[str]:
    """Add a still ball in the middle of the cursor's cell."""
    name, (x, y) = unused_name(editor.document.board, "Ball1"), editor.cursor.cell
    line = f"Ball {name} {x}.5 {y}.5 0 0 {this_platform(editor)}"
    return editor.do(line, say=f"Added {name}. Press e to set it moving.")


def add_platform(editor: Editor) -> list[str]:
    """Add a platform one level up, and start to edit it."""
    board = editor.document.board
    box = editor.ask.box("Choose the platform's opposite corner")
    name = editor.ask.value("Its name", unused_name(board, "Platform1"))
    if len(name.split()) > 1:
        raise BoardError("a name is one word; join the words with _")
    level = min(editor.cursor.platform.level + 1, HIGHEST_LEVEL)
    line = f"Platform {name} {box.x} {box.y} {box.width} {box.height} {level}"
    reply = editor.do(line, say=f"Now editing {name}. Tab changes platform.")
    editor.cursor.enter(board.platform(name))
    return reply


def rotate(editor: Editor) -> list[str]:
    """Rotate the selected item 90 degrees clockwise."""
    name = selected_item(editor).name
    return editor.do(f"Rotate {name}", say=f"Rotated {name}.")


def resize(editor: Editor) -> list[str]:
    """Move the bottom-right corner of an absorber or a platform."""
    item = selected_item(editor)
    if not (isinstance(item, Box) and item.stretches):
        raise BoardError(f"{item} has a fixed size; choose an absorber or a platform")
    cursor = editor.cursor
    cursor.anchor = item.x, item.y
    cursor.go(item.x + item.width - 1, item.y + item.height - 1)
    room = replace(FIELD, x=item.x, y=item.y)  # All that is right of it and below.
    editor.ask.pick_cell("Choose the bottom-right corner", within=room)
    box = cursor.box()
    lines = [f"resize {item.name} {box.width} {box.height}"]
    lines += stretching(editor.document.board, item, box.width)
    if box.width < item.width:  # What is on a platform must make way first.
        lines.reverse()
    return editor.do(*lines, say=f"Resized {item.name}.", name=f"Resize {item.name}")


def set_values(editor: Editor) -> list[str]:
    """Ask for new values for the item under the cursor, and its properties or name.

    A ball has a position and velocity, and a platform a level. The default platform
    has only gravity and friction.
    """
    item = editor.cursor.item
    lines = []
    for question, command, numbers in questions(editor.document.board, item):
        answer = editor.ask.value(question, format_numbers(numbers))
        if len(answer.split()) != len(numbers):
            wanted = plural(len(numbers), "number")
            raise BoardError(f"that takes {wanted}, like {format_numbers(numbers)}")
        lines.append(f"{command} {answer}")
    if item.fixed:
        return editor.do(*lines, say="Set gravity and friction.")
    old = "".join(f"{name}={value} " for name, value in offered(item).items())
    question = "Add a new name, or properties like SCORE=100 DRAIN=yes (Ctrl-U clears):"
    lines += property_commands(item, editor.ask.text(question, old))
    return editor.do(*lines, say=f"Changed {item.name}.")


def offered(item: Item) -> Properties:
    """Return the properties to offer for editing: all but the KIND= that makes it so.

    Otherwise clearing the line would turn a target, or a student's kind, into a square.
    """
    is_in_effect = item.get("KIND") == item.kind.lower()
    return merged(item.properties, {"KIND": ""}) if is_in_effect else item.properties


def property_commands(item: Item, answer: str) -> list[str]:
    """Return commands that leave an item with just the properties in an answer.

    A word with no = in it is a new name. By itself, it leaves the properties alone.
    """
    typed = re.sub(r"\s*=\s*", "=", answer).split()
    renames = [f"rename {item.name} {word}" for word in typed if "=" not in word]
    if len(renames) > 1:
        raise BoardError("a name is one word, and a property is NAME=value")
    new = " ".join(word for word in typed if "=" in word)
    kept = split_command(f"set {new}").properties
    unsets = [f"unset {item.name} {old}" for old in offered(item) if old not in kept]
    return [*unsets, f"set {item.name} {new}", *renames] if new else renames or unsets


def questions(board: Board, item: Item) -> list[tuple[str, str, tuple[float, ...]]]:
    """Return the questions that `set_values` asks about an item.

    Each is its text, the command that the answer completes, and the present values.
    """
    if item.fixed:
        return [
            ("Gravity, in L/s/s", "Gravity", board.settings[GRAVITY].numbers),
            ("Friction, as mu and mu2", "Friction", board.settings[FRICTION].numbers),
        ]
    if isinstance(item, BallStart):
        return [
            ("Centre, as x y", f"Move {item.name}", (item.x, item.y)),
            ("Velocity, as vx vy", f"velocity {item.name}", (item.vx, item.vy)),
        ]
    if isinstance(item, Platform):
        return [("Level", f"level {item.name}", (item.level,))]
    return []
