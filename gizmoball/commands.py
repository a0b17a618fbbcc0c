"""Carry out the commands of the board language, for files and the editor alike."""

from dataclasses import replace

from .board import FRICTION, GRAVITY, Board
from .errors import BoardError, did_you_mean, quoted
from .gizmos import KINDS, SCORE, Gizmo
from .items import (
    COLOURS,
    DEFAULT,
    WALLS,
    BallStart,
    Item,
    Link,
    Platform,
    Properties,
    merged,
)
from .words import Command, decimal, expect, key_move, whole

Subject = str | Link  # What a command was about, for its comments to stay with.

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
MOST_COMPARISONS = 200_000  # For "did you mean", lest a huge bad file take hours.


def usages() -> dict[str, str]:
    """Return how to write each command, by its verb in lower case."""
    gizmos = {
        verb: " ".join([kind.__name__, "name", *kind.arguments])
        for verb, kind in KINDS.items()
    }
    return gizmos | USAGE


def creates(verb: str) -> bool:
    """Return True if a verb makes a new item."""
    return verb.lower() in KINDS or verb.lower() in ("ball", "platform")


class Builder:
    """Applies commands to a board, and collects the warnings that they earn."""

    def __init__(self, board: Board) -> None:
        """Work on a board."""
        self.board = board
        self.usages = usages()
        self.warnings: list[str] = []
        self.comparisons = 0

    def run(self, command: Command) -> Subject:
        """Carry out a command, or raise BoardError and change nothing."""
        verb = command.verb.lower()
        if verb not in self.usages:
            raise self.unknown_command(command)
        words = expect(command, self.usages[verb])
        if creates(verb):
            return self.create(build(verb, words), command.properties)
        if verb in ("connect", "keyconnect"):
            return self.connect(verb, words, command.properties)
        if verb in ("gravity", "friction"):
            which = GRAVITY if verb == "gravity" else FRICTION
            self.board.set(which, [decimal(word) for word in words], command.properties)
            return which
        item = self.item(words[0])
        if verb == "delete":
            self.board.delete(item)
        else:
            changed = rotated(item) if verb == "rotate" else moved(item, *words[1:])
            self.board.update(self.dressed(changed, command.properties))
        return item.name

    def create(self, item: Item, properties: Properties) -> str:
        """Add a new item, and return its name."""
        self.board.add(self.dressed(item, properties))
        return item.name

    def connect(self, verb: str, words: list[str], properties: Properties) -> Link:
        """Add the connection that a Connect or KeyConnect command asks for."""
        link = self.link(verb, words)
        self.board.connect(link, properties)
        return link

    def link(self, verb: str, words: list[str]) -> Link:
        """Return the connection that the words of a command describe."""
        if verb == "connect":
            return Link(self.item(words[0]).name, self.item(words[1]).name)
        if words[0].lower() != "key":
            usage = self.usages[verb]
            raise BoardError(f"{quoted(words[0])} should be 'key'; write: {usage}")
        return Link(key_move(words[1], words[2]), self.item(words[3]).name)

    # Names

    def find(self, name: str) -> Item | None:
        """Return the item that a name means."""
        return self.board.find(name)

    def find_platform(self, name: str) -> Item | None:
        """Return the item that a name means after PLATFORM=."""
        return self.find(WALLS if name.casefold() == DEFAULT else name)

    def item(self, name: str) -> Item:
        """Return the item that a name means, or refuse the name."""
        item = self.find(name)
        if item is None:
            raise BoardError(f"nothing is named {quoted(name)}; {self.advice(name)}")
        return item

    def advice(self, name: str) -> str:
        """Say what to do about an unknown name."""
        if name.casefold() == DEFAULT:
            return f"the default platform's walls are called {WALLS}"
        return self.suggestion(name, Item) or "create it, or remove this line"

    def suggestion(self, name: str, kind: type[Item]) -> str:
        """Offer the nearest name of a kind of item."""
        self.comparisons += len(self.board.items)
        if self.comparisons > MOST_COMPARISONS:
            return ""
        items = self.board.items.values()
        return did_you_mean(name, [i.name for i in items if isinstance(i, kind)])

    def unknown_command(self, command: Command) -> BoardError:
        """Return the refusal of a verb, with a near miss if there is one."""
        verbs = [usage.split()[0] for usage in self.usages.values()]
        mend = "correct it, or start the line with # to make it a comment"
        self.comparisons += len(verbs)
        if self.comparisons <= MOST_COMPARISONS:
            joined = "".join([command.verb, *command.words[:1]])  # "Left Flipper"
            word = joined if joined.lower() in self.usages else command.verb
            mend = did_you_mean(word, verbs) or mend
        return BoardError(f"unknown command {quoted(command.verb)}; {mend}")

    # Properties

    def dressed(self, item: Item, properties: Properties) -> Item:
        """Return an item with more properties, on the platform that they name."""
        for name, value in properties.items():
            if name.upper() == "PLATFORM" and not isinstance(item, Platform):
                item = replace(item, platform=self.platform_for(item, value))
            else:
                item = replace(item, properties=merged(item.properties, {name: value}))
                if value and (doubt := property_doubt(item, name.upper(), value)):
                    self.warnings.append(f"{name}={quoted(value)} is ignored; {doubt}")
        return item

    def platform_for(self, item: Item, name: str) -> str:
        """Return the platform that a name means; if none, the item stays put."""
        platform = self.find_platform(name)
        if isinstance(platform, Platform):
            return platform.name
        mend = self.suggestion(name, Platform) or "add a Platform line for it"
        where = f"{item} is on {self.board.platform(item.platform)}"
        self.warnings.append(f"no platform is named {quoted(name)}, so {where}; {mend}")
        return item.platform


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
    """Return a gizmo turned a quarter clockwise."""
    if not isinstance(item, Gizmo) or item.stretches:
        raise BoardError(f"{item} cannot rotate; choose a bumper or a flipper")
    return replace(item, turns=(item.turns + 1) % 4)


def moved(item: Item, x: str, y: str) -> Item:
    """Return an item at a new place. Only a ball may be off the grid."""
    number = decimal if isinstance(item, BallStart) else whole
    return item.moved_to(number(x), number(y))


def property_doubt(item: Item, name: str, value: str) -> str:
    """Return how to mend one of our own properties, or "" if it is sound."""
    if name == "SCORE" and not SCORE.fullmatch(value):
        return "give a whole number of up to nine digits"
    if name == "COLOR" and value.lower() not in COLOURS:
        return did_you_mean(value, COLOURS) or "choose from " + ", ".join(COLOURS)
    if name == "DRAIN" and value.lower() not in ("yes", "no"):
        return "write yes or no"
    if name == "DRAIN" and not (isinstance(item, Gizmo) and item.hollow):
        return "only an absorber can be a drain"
    return ""
