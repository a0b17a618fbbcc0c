"""The board language, plus the changes that it has no command for."""

from dataclasses import replace

from gizmoball.board.board import END
from gizmoball.board.items import DEFAULT, BallStart, Box, Item, Platform
from gizmoball.boardfile.commands import Builder, Subject
from gizmoball.boardfile.syntax import Command, decimal, expect, whole
from gizmoball.errors import BoardError

EDITS = {
    "set": "set name NAME=value...",
    "unset": "unset name PROPERTY",
    "resize": "resize name width height",
    "level": "level platform z",
    "velocity": "velocity ball vx vy",
    "disconnect": "disconnect producer consumer",
}


def revise(builder: Builder, command: Command) -> Subject:
    """Carry out a typed command that changes the board."""
    verb = command.verb.lower()
    if verb == "disconnect":
        return disconnect(builder, command)
    if verb not in EDITS:
        return builder.run(command)
    if verb == "set" and (len(command.words) > 1 or not command.properties):
        raise BoardError("write each property as NAME=value, such as DRAIN=yes")
    name, *words = expect(command, EDITS[verb].removesuffix("NAME=value..."))
    item, properties = builder.item(name), command.properties
    if verb == "unset":
        is_place = words[0].upper() == "PLATFORM" and not isinstance(item, Platform)
        properties = {words[0]: DEFAULT if is_place else ""}  # "" removes one.
    elif verb != "set":
        item = revised(item, verb, words)
    builder.board.update(builder.with_properties(item, properties))
    return item.name


def disconnect(builder: Builder, command: Command) -> Subject:
    """Remove one connection, one key's, or all that an item has."""
    board = builder.board
    if len(command.words) == 1:
        links = board.links_of(builder.item(command.words[0]).name)
    elif len(command.words) == 4:
        links = [builder.link("keyconnect", command.words)]
    else:
        links = [builder.link("connect", expect(command, EDITS["disconnect"]))]
    if not links or links[0] not in board.links:
        raise BoardError("there is no such connection; the producer comes first")
    for link in links:
        board.disconnect(link)
    return END


def revised(item: Item, verb: str, words: list[str]) -> Item:
    """Return an item with a new size, level or velocity."""
    if verb == "resize" and isinstance(item, Box) and item.stretches:
        return replace(item, width=whole(words[0]), height=whole(words[1]))
    if verb == "level" and isinstance(item, Platform):
        return replace(item, level=whole(words[0]))
    if verb == "velocity" and isinstance(item, BallStart):
        return replace(item, vx=decimal(words[0]), vy=decimal(words[1]))
    takers = {"resize": "an absorber or a platform", "level": "a platform"}
    raise BoardError(f"{verb} is not for {item}; choose {takers.get(verb, 'a ball')}")
