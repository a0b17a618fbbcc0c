"""The editor's commands that change a board, beyond those that files have."""

import re
from dataclasses import replace

from gizmoball.board.board import END, Board, Subject
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import BallStart, Box, Item, Platform
from gizmoball.boardfile.commands import Builder
from gizmoball.boardfile.names import unused_name
from gizmoball.boardfile.syntax import Command, decimal, expect, whole
from gizmoball.errors import BoardError, plural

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
SIDES = [("left", "right"), ("Left", "Right"), ("LEFT", "RIGHT")]
OTHER_SIDE = dict(SIDES) | {right: left for left, right in SIDES}
# One word within a name. "topLeft" has two, and so has "WALL_LEFT".
WORD_IN_NAME = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def run_edit(builder: Builder, command: Command) -> Subject:
    """Run a typed command that changes the board, and return its subject."""
    verb = command.verb.lower()
    if verb == "disconnect":
        return disconnect(builder, command)
    if verb == "copy":
        return copy(builder, command)
    if verb not in EDITS:
        return builder.run(command)
    if verb == "set" and (len(command.words) > 1 or not command.properties):
        raise BoardError("write each property as NAME=value, such as DRAIN=yes")
    name, *words = expect(command, EDITS[verb].removesuffix("NAME=value..."))
    item, properties = builder.item(name), command.properties
    if verb == "rename":
        item = builder.board.rename(item, words[0])
    elif verb == "mirror":
        item = mirror_image(builder.board, item)
        builder.board.add(builder.with_properties(item, properties))
        return item.name
    elif verb == "unset":
        properties[words[0]] = ""  # That removes it: see `with_properties`.
    elif verb != "set":
        item = with_new_numbers(item, verb, words)
    builder.board.update(builder.with_properties(item, properties))
    return item.name


def deletion_report(board: Board, command: Command) -> list[str]:
    """If a command will delete more than the item that it names, return what to say."""
    item = command.verb.lower() == "delete" and board.find("".join(command.words))
    if not item:
        return []
    contents = board.contents(item.name)
    links = {link for each in [item, *contents] for link in board.links_of(each.name)}
    balls = sum(isinstance(each, BallStart) for each in contents)
    counts = {"gizmo": len(contents) - balls, "ball": balls, "connection": len(links)}
    lost = ", ".join(plural(count, noun) for noun, count in counts.items() if count)
    return [f"Deleted {item}, and with it {lost}."] if lost else []


def copy(builder: Builder, command: Command) -> Subject:
    """Add copies of an item, each dx to the right of the last and dy below it."""
    if len(command.words) == 3:
        command.words.append("1")
    name, dx, dy, copies = expect(command, EDITS["copy"])
    item = copyable(builder.item(name))
    # Name it as the first copy now, so that a warning about a property names that.
    item = replace(item, name=unused_name(builder.board, item.name))
    item = builder.with_properties(item, command.properties)
    number = decimal if isinstance(item, BallStart) else whole
    if whole(copies) < 1:
        raise BoardError("that makes no copies; give a count of 1 or more")
    for _ in range(whole(copies)):
        item = replace(item, name=unused_name(builder.board, item.name))
        builder.board.add(item := shifted(item, number(dx), number(dy)))
    return item.name


def mirror_image(board: Board, item: Item) -> Item:
    """Return an item's mirror image across the middle of its platform.

    In its name, the words left and right are swapped: wall_left gives wall_right.
    """
    platform = board.platform(copyable(item).platform)
    across = 2 * (platform.x - item.x) + platform.width
    if isinstance(item, Gizmo):
        item, across = item.flipped(), across - item.width
    elif isinstance(item, BallStart):
        item = replace(item, vx=0 - item.vx)  # Not -vx, which makes 0 into "-0".
    name = WORD_IN_NAME.sub(lambda word: OTHER_SIDE.get(word[0], word[0]), item.name)
    return replace(shifted(item, across, 0), name=unused_name(board, name))


def copyable(item: Item) -> Item:
    """Return an item, or refuse it if it is a platform."""
    if isinstance(item, Platform):
        raise BoardError(f"{item} cannot be copied; choose a gizmo or a ball")
    return item


def shifted(item: Item, right: float, down: float) -> Item:
    """Return an item moved right and down, rounded so that 0.1 + 0.2 is 0.3."""
    return item.moved_to(round(item.x + right, 12), round(item.y + down, 12))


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
