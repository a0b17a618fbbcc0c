"""The board language, plus the changes that it has no command for."""

from dataclasses import replace

from ..board import END
from ..commands import Builder, Subject
from ..errors import BoardError
from ..items import DEFAULT, BallStart, Box, Item, Platform
from ..words import Command, decimal, expect, whole

EDITS = {
    "set": "set name NAME=value...",
    "unset": "unset name PROPERTY",
    "resize": "resize name width height",
    "level": "level platform z",
    "velocity": "velocity ball vx vy",
    "disconnect": "disconnect producer consumer",
}


class Reviser(Builder):
    """Applies typed commands to a board."""

    def run(self, command: Command) -> Subject:
        """Carry out a command."""
        verb = command.verb.lower()
        if verb == "disconnect":
            return self.disconnect(command)
        if verb not in EDITS:
            return super().run(command)
        if verb == "set" and (len(command.words) > 1 or not command.properties):
            raise BoardError("write each property as NAME=value, such as DRAIN=yes")
        name, *words = expect(command, EDITS[verb].removesuffix("NAME=value..."))
        item, properties = self.item(name), command.properties
        if verb == "unset":
            is_place = words[0].upper() == "PLATFORM" and not isinstance(item, Platform)
            properties = {words[0]: DEFAULT if is_place else ""}  # "" removes one.
        elif verb != "set":
            item = revised(item, verb, words)
        self.board.update(self.dressed(item, properties))
        return item.name

    def disconnect(self, command: Command) -> Subject:
        """Remove one connection, one key's, or all that an item has."""
        if len(command.words) == 1:
            links = self.board.links_of(self.item(command.words[0]).name)
        elif len(command.words) == 4:
            links = [self.link("keyconnect", command.words)]
        else:
            links = [self.link("connect", expect(command, EDITS["disconnect"]))]
        if not links or links[0] not in self.board.links:
            raise BoardError("there is no such connection; the producer comes first")
        for link in links:
            self.board.disconnect(link)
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
