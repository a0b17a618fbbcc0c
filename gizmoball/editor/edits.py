"""The editor's commands that change a board, beyond those that files have."""

from dataclasses import replace

from gizmoball.board.board import END, Board, Subject
from gizmoball.board.items import BallStart, Box, Item, Platform
from gizmoball.boardfile.commands import Builder
from gizmoball.boardfile.names import unused_name
from gizmoball.boardfile.syntax import Command, decimal, expect, whole
from gizmoball.editor.group import Group
from gizmoball.errors import BoardError
from gizmoball.physics.geometry import Point

# How to write each of them.
EDITS = {
    "rename": "rename old new",
    "set": "set name NAME=value...",
    "unset": "unset name PROPERTY",
    "resize": "resize name width height",
    "level": "level platform z",
    "velocity": "velocity ball vx vy",
    "copy": "copy name dx dy [count]",
    "mirror": "mirror name",
    "disconnect": "disconnect producer consumer",
}


def run_edit(builder: Builder, command: Command) -> Subject:
    """Run a typed command that changes the board, and return its subject."""
    verb = command.verb.lower()
    if verb == "disconnect":
        return disconnect(builder, command)
    if verb == "copy":
        return copy(builder, command)
    if verb == "mirror":
        return mirror(builder, command)
    if verb not in EDITS:
        return builder.run(command)
    if verb == "set" and (len(command.words) > 1 or not command.properties):
        raise BoardError("write each property as NAME=value, such as DRAIN=yes")
    name, *words = expect(command, EDITS[verb].removesuffix("NAME=value..."))
    item, properties = builder.item(name), command.properties
    if verb == "rename":
        item = builder.board.rename(item, words[0])
    elif verb == "unset":
        properties[words[0]] = ""  # That removes it: see `with_properties`.
    elif verb != "set":
        item = with_new_numbers(item, verb, words)
    builder.board.update(builder.with_properties(item, properties))
    return item.name


def side_effects(board: Board, command: Command) -> list[str]:
    """If a command will do more or less than its words say, return what to report."""
    verb = command.verb.lower()
    item = board.find(command.words[0]) if command.words else None
    if item is None or item.fixed or verb not in ("delete", "copy", "mirror"):
        return []
    group = Group.of(board, [item])
    if verb == "delete" and (lost := group.also_deleted()):
        return [f"Deleted {item}{lost}."]
    group = group.mirrored() if verb == "mirror" else group
    if isinstance(item, Platform) and verb != "delete" and group.not_copied():
        return [f"Copied {item}.{group.not_copied()}"]
    return []


def copy(builder: Builder, command: Command) -> Subject:
    """Add copies of an item, each dx to the right of the last and dy below it."""
    if len(command.words) == 3:
        command.words.append("1")
    name, dx, dy, count = expect(command, EDITS["copy"])
    group = Group.of(builder.board, [builder.item(name)])
    number = decimal if isinstance(group.first, BallStart) else whole
    return add_copies(builder, command, group, (number(dx), number(dy)), whole(count))


def mirror(builder: Builder, command: Command) -> Subject:
    """Add an item's mirror image, across the middle of its platform."""
    (name,) = expect(command, EDITS["mirror"])
    image = Group.of(builder.board, [builder.item(name)]).mirrored()
    return add_copies(builder, command, image, (0, 0), 1)


def add_copies(
    builder: Builder, command: Command, group: Group, step: Point, count: int
) -> Subject:
    """Add copies of the item that a command names, with the command's properties.

    A platform's copies keep their wiring. Those of a gizmo have no connections.
    """
    # Name it as the first copy now, so that a warning about a property names that.
    item = replace(group.first, name=unused_name(builder.board, group.first.name))
    group = group.with_first(builder.with_properties(item, command.properties))
    first = group.shifted(*step)
    return first.copy(step, count, wired=isinstance(item, Platform)).first.name


def disconnect(builder: Builder, command: Command) -> Subject:
    """Remove one connection, or all of an item's if only its name is given.

    Return END as the subject, since what the command was about is gone.
    """
    board = builder.board
    if len(command.words) == 1:
        links = board.links_of(builder.item(command.words[0]).name)
    elif len(command.words) == 4 and command.words[0].lower() == "key":
        links = [builder.link("keyconnect", command.words)]
    else:
        links = [builder.link("connect", expect(command, EDITS["disconnect"]))]
    if not links or links[0] not in board.links:
        raise BoardError("there is no such connection; the producer comes first")
    for link in links:
        board.disconnect(link)
    return END


def with_new_numbers(item: Item, verb: str, words: list[str]) -> Item:
    """Return an item with a new size, velocity, or level (a platform's height)."""
    if verb == "resize" and isinstance(item, Box) and item.stretches:
        return replace(item, width=whole(words[0]), height=whole(words[1]))
    if verb == "level" and isinstance(item, Platform):
        return replace(item, level=whole(words[0]))
    if verb == "velocity" and isinstance(item, BallStart):
        return replace(item, vx=decimal(words[0]), vy=decimal(words[1]))
    suitable = {"resize": "an absorber or a platform", "level": "a platform"}
    raise BoardError(f"{verb} is not for {item}; choose {suitable.get(verb, 'a ball')}")
