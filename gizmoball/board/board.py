"""The Board: everything that is saved, and the rules for what may go where.

Files and the editor both change a board through these methods. A change that
breaks a rule raises BoardError and leaves the board as it was. Balls may overlap
things while a board is being built; `placement.py` checks them when it is finished.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import partial
from math import hypot
from typing import NamedTuple

from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import (
    DEFAULT,
    FIELD,
    BallStart,
    Box,
    Item,
    KeyMove,
    Link,
    Platform,
    Properties,
    merged,
)
from gizmoball.board.undoable import Undo, UndoableDict
from gizmoball.errors import BoardError, LimitError, quoted

MOST_PLATFORMS = 1000
MOST_BALLS = 5000
HIGHEST_LEVEL = 100
FASTEST_START = 10_000
STRONGEST_FORCE = 1000


class Setting(NamedTuple):
    """The numbers and properties of a Gravity or Friction command."""

    numbers: tuple[float, ...]
    properties: Properties


class Comment(NamedTuple):
    """A comment or blank line in a file, kept so that saving can write it again."""

    subject: str | Link  # What it is about: an item's name, a link, or one of PLACES.
    text: str
    beside: bool = False  # It ends its subject's line. Otherwise it is above that line.


# The top and the end of a file, and its Gravity and Friction lines.
# No name has "=" in it, so these subjects cannot be mistaken for an item's.
PLACES = TOP, END, GRAVITY, FRICTION = "=top", "=end", "=gravity", "=friction"
USUAL_SETTINGS = {GRAVITY: Setting((25.0,), {}), FRICTION: Setting((0.025, 0.025), {})}


# A platform's name for what is on it; with x and y for the gizmo in that cell; with
# "ball" too for the balls there; or the class Platform or BallStart, for all of them.
IndexKey = str | tuple[str, int, int] | tuple[str, int, int, str] | type[Item]


@dataclass
class Journal:
    """The changes made to a board during one edit, and how to undo them."""

    undos: list[Undo] = field(default_factory=list)  # To be called from last to first.
    items: list[Item] = field(default_factory=list)  # Each one, before and after.


class Board:
    """Platforms, gizmos, balls, connections and settings, in the order they came."""

    def __init__(self) -> None:
        """Make an empty board."""
        self.journal: Journal | None = None  # If set, every change is recorded in it.
        # An item's key is its name with the case folded.
        self.items: UndoableDict[str, Item] = UndoableDict(
            self._record_undo, self._index_item
        )
        self.links: UndoableDict[Link, Properties] = UndoableDict(
            self._record_undo, self._index_link
        )
        self.settings: UndoableDict[str, Setting] = UndoableDict(self._record_undo)
        self.comments: list[Comment] = []
        # These indexes find things without searching, however large the board is.
        self._index: defaultdict[IndexKey, dict[str, Item]] = defaultdict(dict)
        self._links: defaultdict[str | KeyMove, dict[Link, None]] = defaultdict(dict)
        self.items.put(FIELD.name.casefold(), FIELD)
        for which, setting in USUAL_SETTINGS.items():
            self.settings.put(which, setting)

    # Questions

    def snapshot(self) -> object:
        """Return a copy of the contents, to compare with a later one."""
        items, comments = list(self.items.values()), list(self.comments)
        return items, dict(self.links), dict(self.settings), comments

    @property
    def description(self) -> str:
        """The words of the comment on the first line of its file, or ""."""
        first = next((c.text for c in self.comments if c.subject == TOP), "")
        return first.lstrip("# ")

    @property
    def platforms(self) -> list[Platform]:
        """Every platform, the default one first."""
        return [item for item in self.items.values() if isinstance(item, Platform)]

    @property
    def gizmos(self) -> list[Gizmo]:
        """Every gizmo."""
        return [item for item in self.items.values() if isinstance(item, Gizmo)]

    @property
    def balls(self) -> list[BallStart]:
        """Every ball."""
        return [item for item in self.items.values() if isinstance(item, BallStart)]

    def find(self, name: str) -> Item | None:
        """Return the item with a name, in any case."""
        return self.items.entries.get(name.casefold())

    def platform(self, name: str) -> Platform:
        """Return a platform that is known to exist."""
        platform = self.find(name)
        assert isinstance(platform, Platform)
        return platform

    def contents(self, platform: str) -> list[Item]:
        """Return the gizmos and balls on a platform."""
        return list(self._index[platform].values())

    def gizmo_at(self, platform: str, x: int, y: int) -> Gizmo | None:
        """Return the gizmo whose box covers a cell."""
        found = next(iter(self._index.get((platform, x, y), {}).values()), None)
        return found if isinstance(found, Gizmo) else None

    def balls_at(self, platform: str, x: int, y: int) -> list[BallStart]:
        """Return the balls whose centres are in a cell."""
        found = self._index.get((platform, x, y, "ball"), {}).values()
        return [ball for ball in found if isinstance(ball, BallStart)]

    def links_of(self, end: str | KeyMove) -> list[Link]:
        """Return the connections to and from an item or a key."""
        return list(self._links[end])

    # Changes

    def add(self, item: Item) -> None:
        """Put a new item on the board."""
        self._check_name(item)
        most = {Platform: MOST_PLATFORMS, BallStart: MOST_BALLS}.get(type(item))
        if most and len(self._index[type(item)]) >= most:
            what = f"{most:,} {item.kind.lower()}s"
            raise LimitError(f"a board may have at most {what}; remove some")
        self._check_placement(item)
        self.items.put(item.name.casefold(), item)

    def update(self, item: Item) -> None:
        """Replace the item of the same name. A platform's contents move with it."""
        old = self.items[item.name.casefold()]
        check_not_fixed(old)
        self._check_placement(item)
        contents = self._moved_contents(old, item) if isinstance(item, Platform) else []
        for each in [item, *contents]:
            self.items.put(each.name.casefold(), each)

    def rename(self, item: Item, name: str) -> Item:
        """Rename an item, keeping its connections and comments. Return it."""
        check_not_fixed(item)
        renamed = replace(item, name=name)
        if name == item.name:
            return item
        if name.casefold() != item.name.casefold():
            self._check_name(renamed)
        self.items.replace_key(item.name.casefold(), name.casefold(), renamed)
        for each in self.contents(item.name):
            self.items.put(each.name.casefold(), replace(each, platform=name))
        new: dict[str | Link, str | Link] = {item.name: name}
        for link in self.links_of(item.name):
            source, target = (name if end == item.name else end for end in link)
            new[link] = new_link = Link(source, str(target))
            self.links.replace_key(link, new_link, self.links[link])
        if any(comment.subject in new for comment in self.comments):
            kept = [
                c._replace(subject=new.get(c.subject, c.subject)) for c in self.comments
            ]
            self.put_comments(0, kept)
        return renamed

    def delete(self, item: Item) -> None:
        """Remove an item with its connections, and a platform with its contents."""
        check_not_fixed(item)
        for each in [*self.contents(item.name), item]:
            for link in self.links_of(each.name):
                self.disconnect(link)
            self.items.put(each.name.casefold(), None)

    def connect(self, link: Link, properties: Properties) -> None:
        """Add a connection. Adding it again counts once."""
        for end in link:
            if isinstance(end, str) and isinstance(self.find(end), BallStart):
                raise BoardError(f"{end} is a ball; connect only gizmos and walls")
        self.links.put(link, merged(self.links.get(link, {}), properties))

    def disconnect(self, link: Link) -> None:
        """Remove a connection."""
        self.links.put(link, None)

    def set(self, which: str, numbers: list[float], properties: Properties) -> None:
        """Set the numbers of GRAVITY or of FRICTION, and add to its properties."""
        lowest = -STRONGEST_FORCE if which == GRAVITY else 0
        if not all(lowest <= number <= STRONGEST_FORCE for number in numbers):
            limits = f"{lowest:,} to {STRONGEST_FORCE:,}"
            raise BoardError(f"{which[1:]} is past its limit; keep it from {limits}")
        properties = merged(self.settings[which].properties, properties)
        self.settings.put(which, Setting(tuple(numbers), properties))

    def put_comments(self, start: int, comments: list[Comment]) -> None:
        """Replace the comments from index start onwards."""
        self._record_undo(partial(self.put_comments, start, self.comments[start:]))
        self.comments[start:] = comments

    # Placement rules

    def _check_name(self, item: Item) -> None:
        """Refuse a name that is reserved, taken, or unsafe to print."""
        name = item.name.casefold()
        if self.find(name) is FIELD or (name == DEFAULT and isinstance(item, Platform)):
            problem = "is reserved"
        elif name in self.items:
            problem = f"is taken by {self.items[name]}"
        elif not name.isprintable():
            problem = "has an unprintable character"
        else:
            return
        raise BoardError(f"the name {quoted(item.name)} {problem}; choose another")

    def _check_placement(self, item: Item) -> None:
        """Refuse an item that is past a limit, off its platform or on a gizmo."""
        if isinstance(item, BallStart) and hypot(item.vx, item.vy) > FASTEST_START:
            limit = f"the speed limit of {FASTEST_START:,} L/s"
            raise BoardError(f"{item} is past {limit}; slow it down")
        if isinstance(item, Platform) and not 0 <= item.level <= HIGHEST_LEVEL:
            raise BoardError(f"{item} needs a level from 0 to {HIGHEST_LEVEL}")
        if isinstance(item, Box):
            check_fit(item, self.platform(item.platform))
        if isinstance(item, Gizmo):
            for x, y in item.cells():
                other = self.gizmo_at(item.platform, x, y)
                if other and other.name != item.name:
                    clash = f"{item} overlaps {other} at {x} {y}"
                    raise BoardError(f"{clash}; move one of them")

    def _moved_contents(self, old: Item, new: Platform) -> list[Item]:
        """Return a platform's contents moved with it. Refuse if a gizmo won't fit."""
        right, down = new.x - old.x, new.y - old.y
        contents = [
            item.moved_to(item.x + right, item.y + down)
            for item in self.contents(old.name)
        ]
        for item in contents:
            if isinstance(item, Gizmo):
                check_fit(item, new)
        return contents

    # The journal and the indexes, which each UndoableDict keeps up to date

    def _record_undo(self, undo: Undo) -> None:
        """Put a function that undoes a change in the journal, if there is one."""
        if self.journal:
            self.journal.undos.append(undo)

    def _index_item(self, _: str, old: Item | None, new: Item | None) -> None:
        """Update the index when an item is added (old is None), changed or deleted."""
        if self.journal:
            self.journal.items += filter(None, [old, new])
        if old:
            for key in index_keys(old):
                self._index[key].pop(old.name, None)
        if new:
            for key in index_keys(new):
                self._index[key][new.name] = new

    def _index_link(self, link: Link, _: object, new: Properties | None) -> None:
        """Update the index when a connection is added, or deleted (new is None)."""
        for end in link:
            if new is None:
                self._links[end].pop(link, None)
            else:
                self._links[end][link] = None


def index_keys(item: Item) -> list[IndexKey]:
    """Return every key under which a board's index lists an item."""
    if isinstance(item, Gizmo):
        return [item.platform, *((item.platform, x, y) for x, y in item.cells())]
    if isinstance(item, BallStart):
        return [BallStart, item.platform, (item.platform, *cell_of(item), "ball")]
    return [Platform]


def cell_of(item: Item) -> tuple[int, int]:
    """Return the cell of the field that is nearest to an item's x and y."""
    x, y = (int(max(0, min(each, FIELD.width - 1))) for each in (item.x, item.y))
    return x, y


def check_not_fixed(item: Item) -> None:
    """Refuse to change the default platform, which every board must have."""
    if item.fixed:
        raise BoardError(f"{item} is fixed; choose another")


def check_fit(box: Box, platform: Platform) -> None:
    """Refuse a box that has no size or that reaches outside a platform."""
    if box.width < 1 or box.height < 1:
        corners = "give its top-left corner, then its bottom-right"
        advice = corners if isinstance(box, Gizmo) else "enlarge it"
        raise BoardError(f"{box} must be at least 1L wide and high; {advice}")
    if not platform.contains(box.x, box.y, box.width, box.height):
        right, bottom = platform.x + platform.width, platform.y + platform.height
        limits = f"x {platform.x} to {right} and y {platform.y} to {bottom}"
        raise BoardError(f"{box} reaches outside {platform}; keep it within {limits}")
