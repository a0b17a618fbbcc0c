"""Carry out the commands of the board language, for files and the editor alike."""

from dataclasses import replace

from gizmoball.board.board import FRICTION, GRAVITY, Board, Subject
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.ignored import why_ignored
from gizmoball.board.items import FIELD, BallStart, Item, Link, Platform
from gizmoball.board.kind_table import KINDS, sample
from gizmoball.board.properties import Properties, merged
from gizmoball.board.standard_kinds import in_its_kind, saved_as
from gizmoball.boardfile.syntax import Command, decimal, expect, key_move, whole
from gizmoball.errors import BoardError, did_you_mean, quoted

# How to write each command, but for those that create gizmos: see `usages`.
USAGE = {
    "ball": "Ball name x y vx vy",
    "platform": "Platform name x y width height z",
    "rotate": "Rotate name",
    "move": "Move name x y",
    "delete": "Delete name",
    "connect": "Connect producer consumer",
    "keyconnect": "KeyConnect key NUMBER down|up name",
    "gravity": "Gravity g",
    "friction": "Friction mu mu2",
}
# To suggest a spelling, an unknown name is compared with every item's. A Builder stops
# after this many comparisons, or a long file of mistakes would take quadratic time.
MOST_COMPARISONS = 100_000


def usages() -> dict[str, str]:
    """Return how to write each command, by its verb in lower case."""
    gizmos = {
        verb: " ".join([kind.__name__, "name", *sample(kind).arguments])
        for verb, kind in KINDS.items()
    }
    return gizmos | USAGE


def creates(verb: str) -> bool:
    """Return True if a verb, the first word of a command, makes a new item."""
    return verb.lower() in KINDS or verb.lower() in ("ball", "platform")


class Builder:
    """Runs commands on a board. Their warnings collect in `warnings`."""

    # What to advise about an unknown word, when no known one is like it. This is for
    # someone who is typing in the editor; the reader of files has other advice.
    if_no_command = "type help for a list"
    if_no_item = "check the spelling"
    if_no_platform = "create that platform, and then set PLATFORM= again"

    def __init__(self, board: Board, *other_verbs: str) -> None:
        """Work on a board. For an unknown verb, other_verbs may be suggested too."""
        self.board = board
        self.usages = usages()
        self.verbs = [*(use.split()[0] for use in self.usages.values()), *other_verbs]
        self.warnings: list[tuple[str, str]] = []  # Each is a message and its code.
        self.comparisons = 0  # Made so far: see MOST_COMPARISONS.

    def run(self, command: Command) -> Subject:
        """Run a command and return its subject, or raise BoardError with no change."""
        verb, properties = command.verb.lower(), command.properties
        if verb not in self.usages:
            raise self.unknown_command(command)
        words = expect(command, self.usages[verb])
        if creates(verb):
            kind_property = saved_as(KINDS[verb])[1] if verb in KINDS else {}
            properties = merged(kind_property, properties)
            self.board.add(self.with_properties(build(verb, words), properties))
            return words[0]
        if verb in ("connect", "keyconnect"):
            link = self.link(verb, words)
            self.board.connect(link, properties)
            return link
        if verb in ("gravity", "friction"):
            which = GRAVITY if verb == "gravity" else FRICTION
            self.board.set(which, [decimal(word) for word in words], properties)
            return which
        item = self.item(words[0])
        if verb == "delete":
            self.board.delete(item)
        else:
            changed = rotated(item) if verb == "rotate" else moved(item, *words[1:])
            self.board.update(self.with_properties(changed, properties))
        return item.name

    def link(self, verb: str, words: list[str]) -> Link:
        """Return the connection that the words of a command describe."""
        if verb == "connect":
            return Link(self.item(words[0]).name, self.item(words[1]).name)
        if words[0].lower() != "key":
            problem = f"{quoted(words[0])} should be 'key'"
            raise BoardError(f"{problem}; write: {self.usages[verb]}", "bad-key")
        return Link(key_move(words[1], words[2]), self.item(words[3]).name)

    # Names

    def item(self, name: str) -> Item:
        """Return the item with a name, or raise BoardError with advice."""
        if item := self.board.find(name):
            return item
        if name.casefold() == FIELD.label:
            advice = f"{FIELD}'s walls are called {FIELD.name}"
        else:
            advice = self.advice(name, Item) or self.if_no_item
        raise BoardError(f"nothing is named {quoted(name)}; {advice}", "unknown-name")

    def advice(self, name: str, item_class: type[Item]) -> str:
        """Suggest a similar name among the items of a class, or return ""."""
        self.comparisons += len(self.board.items)
        if self.comparisons > MOST_COMPARISONS:
            return ""
        items = self.board.items.values()
        return did_you_mean(name, [i.name for i in items if isinstance(i, item_class)])

    def unknown_command(self, command: Command) -> BoardError:
        """Return the error for an unknown verb, offering a similar one if any."""
        joined = "".join([command.verb, *command.words[:1]])  # "Left Flipper"
        word = joined if joined.lower() in self.usages else command.verb
        advice = did_you_mean(word, self.verbs) or self.if_no_command
        message = f"unknown command {quoted(command.verb)}; {advice}"
        return BoardError(message, "unknown-command")

    # Properties

    def with_properties(self, item: Item, properties: Properties) -> Item:
        """Return an item with properties added, and warn of each that has no effect.

        PLATFORM= moves the item to that platform, and KIND= changes its class. A
        property whose value is "" is removed, and for PLATFORM that means the default.
        """
        for name, value in properties.items():
            moves_it = name.upper() == "PLATFORM" and not isinstance(item, Platform)
            # A mistyped platform stays among the properties, so saving keeps it.
            if moves_it and (platform := self.platform_for(item, value)):
                item, value = replace(item, platform=platform), ""
            item = replace(item, properties=merged(item.properties, {name: value}))
        item = in_its_kind(item) if isinstance(item, Gizmo) else item
        for name, value in properties.items():
            if value and (why := why_ignored(item, name, value)):
                advice, code = why
                message = f"{name}={quoted(value)} is ignored; {advice}"
                self.warnings.append((message, code))
        return item

    def platform_for(self, item: Item, name: str) -> str:
        """Return the name, as the board spells it, of the platform in PLATFORM=name.

        If there is no such platform, warn that the item stays put, and return "".
        """
        platform = FIELD if name.lower() in ("", FIELD.label) else self.board.find(name)
        if isinstance(platform, Platform):
            return platform.name
        advice = self.advice(name, Platform) or self.if_no_platform
        where = f"{item} is on {self.board.platform(item.platform)}"
        message = f"no platform is named {quoted(name)}, so {where}; {advice}"
        self.warnings.append((message, "unknown-platform"))
        return ""


def build(verb: str, words: list[str]) -> Item:
    """Return the item that a creating command describes."""
    name, *numbers = words
    if verb == "ball":
        x, y, vx, vy = map(decimal, numbers)
        return BallStart(name=name, x=x, y=y, vx=vx, vy=vy)
    if verb == "platform":
        x, y, width, height, level = map(whole, numbers)
        return Platform(name=name, x=x, y=y, width=width, height=height, level=level)
    return KINDS[verb].build(name, [whole(number) for number in numbers])


def rotated(item: Item) -> Item:
    """Return a gizmo rotated 90 degrees clockwise."""
    if not isinstance(item, Gizmo) or item.stretches:
        advice = "choose a bumper or a flipper"
        raise BoardError(f"{item} cannot rotate; {advice}", "cannot-rotate")
    return replace(item, turns=(item.turns + 1) % 4)


def moved(item: Item, x: str, y: str) -> Item:
    """Return an item at a new position. Only a ball may have fractions in it."""
    number = decimal if isinstance(item, BallStart) else whole
    return item.moved_to(number(x), number(y))
