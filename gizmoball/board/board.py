"""The Board: everything that is saved, and the rules for what may go where.

Files and the editor both change a board through these methods. A change that
breaks a rule raises BoardError and leaves the board as it was. Balls may overlap
things while a board is being built; `placement.py` judges them when it is finished.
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
    """A comment or blank line, and the command that it stood above or beside."""

    subject: str | Link  # An item's name, a link, or one of the places below.
    text: str
    beside: bool = False


# No name has "=" in it, so these subjects cannot be mistaken for an item's.
PLACES = TOP, END, GRAVITY, FRICTION = "=top", "=end", "=gravity", "=friction"
USUAL_SETTINGS = {GRAVITY: Setting((25.0,), {}), FRICTION: Setting((0.025, 0.025), {})}


Cell = tuple[str, int, int]  # A platform's name, x and y.


@dataclass
class Journal:
    """The record of some changes to a board."""

    undos: list[Undo] = field(default_factory=list)  # To be run from last to first.
    items: list[Item] = field(default_factory=list)  # As they were, and as they became.


class Board:
    """Platforms, gizmos, balls, connections and settings, in the order they came."""

    def __init__(self) -> None:
        """Make an empty board."""
        self.journal: Journal | None = None  # The editor keeps one.
        # Items are by name, with case folded.
        self.items: UndoableDict[str, Item] = UndoableDict(self._note, self._index_item)
        self.links: UndoableDict[Link, Properties] = UndoableDict(
            self._note, self._index_link
        )
        self.settings: UndoableDict[str, Setting] = UndoableDict(self._note)
        self.comments: list[Comment] = []
        # These indexes keep the cost of a command from growing with the board.
        self._cells: dict[Cell, Gizmo] = {}
        self._balls: defaultdict[Cell, dict[str, BallStart]] = defaultdict(dict)
        self._contents: defaultdict[str, dict[str, Item]] = defaultdict(dict)
        self._links: defaultdict[str | KeyMove, dict[Link, None]] = defaultdict(dict)
        self._counts: defaultdict[str, int] = defaultdict(int)
        self.items.put(FIELD.name.casefold(), FIELD)
        for which, setting in USUAL_SETTINGS.items():
            self.settings.put(which, setting)

    # Questions

    def snapshot(self) -> object:
        """Return the board as it stands, to compare."""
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
        return list(self._contents[platform].values())

    def gizmo_at(self, platform: str, x: int, y: int) -> Gizmo | None:
        """Return the gizmo whose box covers a cell."""
        return self._cells.get((platform, x, y))

    def balls_at(self, platform: str, x: int, y: int) -> list[BallStart]:
        """Return the balls whose centres are in a cell."""
        return list(self._balls.get((platform, x, y), {}).values())

    def links_of(self, end: str | KeyMove) -> list[Link]:
        """Return the connections to and from an item or a key."""
        return list(self._links[end])

    # Changes

    def add(self, item: Item) -> None:
        """Put a new item on the board."""
        self._check_name(item)
        most = {"Platform": MOST_PLATFORMS, "Ball": MOST_BALLS}.get(item.kind)
        if most and self._counts[item.kind] >= most:
            what = f"{most:,} {item.kind.lower()}s"
            raise LimitError(f"a board may have at most {what}; remove some")
        self._check(item)
        self.items.put(item.name.casefold(), item)

    def update(self, item: Item) -> None:
        """Swap in a changed item. It keeps its connections, and a platform its load."""
        old = self.items[item.name.casefold()]
        check_free(old)
        self._check(item)
        carried = self._carried(old, item) if isinstance(item, Platform) else []
        for each in [item, *carried]:
            self.items.put(each.name.casefold(), each)

    def rename(self, item: Item, name: str) -> Item:
        """Return an item renamed. It keeps its connections, comments and order."""
        check_free(item)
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
        check_free(item)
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
        """Set GRAVITY or FRICTION."""
        lowest = -STRONGEST_FORCE if which == GRAVITY else 0
        if not all(lowest <= number <= STRONGEST_FORCE for number in numbers):
            limits = f"{lowest:,} to {STRONGEST_FORCE:,}"
            raise BoardError(f"{which[1:]} is past its limit; keep it from {limits}")
        properties = merged(self.settings[which].properties, properties)
        self.settings.put(which, Setting(tuple(numbers), properties))

    def put_comments(self, start: int, comments: list[Comment]) -> None:
        """Replace the comments from a place in their list to its end."""
        self._note(partial(self.put_comments, start, self.comments[start:]))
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

    def _check(self, item: Item) -> None:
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

    def _carried(self, old: Item, new: Platform) -> list[Item]:
        """Return a platform's contents where they will be once it has changed."""
        right, down = new.x - old.x, new.y - old.y
        carried = [
            item.moved_to(item.x + right, item.y + down)
            for item in self.contents(old.name)
        ]
        for item in carried:
            if isinstance(item, Gizmo):
                check_fit(item, new)
        return carried

    # The journal and the indexes, which the ledgers keep up to date

    def _note(self, undo: Undo) -> None:
        """Note how to take back a change that is about to be made."""
        if self.journal:
            self.journal.undos.append(undo)

    def _index_item(self, _: str, old: Item | None, new: Item | None) -> None:
        """Follow an item as it comes, changes or goes."""
        if self.journal:
            self.journal.items += filter(None, [old, new])
        if old:
            self._unfile(old)
        if new:
            self._file(new)

    def _index_link(self, link: Link, _: object, new: Properties | None) -> None:
        """Follow a connection as it comes or goes."""
        for end in link:
            if new is None:
                self._links[end].pop(link, None)
            else:
                self._links[end][link] = None

    def _file(self, item: Item) -> None:
        """Enter an item in the indexes."""
        self._counts[item.kind] += 1
        if not isinstance(item, Platform):
            self._contents[item.platform][item.name] = item
        if isinstance(item, BallStart):
            x, y = cell_of(item)
            self._balls[item.platform, x, y][item.name] = item
        if isinstance(item, Gizmo):
            for x, y in item.cells():
                self._cells[item.platform, x, y] = item

    def _unfile(self, item: Item) -> None:
        """Strike an item from the indexes."""
        self._counts[item.kind] -= 1
        self._contents[item.platform].pop(item.name, None)
        if isinstance(item, BallStart):
            x, y = cell_of(item)
            self._balls[item.platform, x, y].pop(item.name, None)
        if isinstance(item, Gizmo):
            for x, y in item.cells():
                # As a platform moves, a neighbour may have taken the cell already.
                if self.gizmo_at(item.platform, x, y) is item:
                    del self._cells[item.platform, x, y]


def cell_of(item: Item) -> tuple[int, int]:
    """Return the cell of the field that is nearest to an item's x and y."""
    x, y = (int(max(0, min(each, FIELD.width - 1))) for each in (item.x, item.y))
    return x, y


def check_free(item: Item) -> None:
    """Refuse to change an item that is fixed."""
    if item.fixed:
        raise BoardError(f"{item} is fixed; choose another")


def check_fit(box: Box, platform: Platform) -> None:
    """Refuse a box that has no size or that reaches outside a platform."""
    if box.width < 1 or box.height < 1:
        corners = isinstance(box, Gizmo)
        mend = (
            "give its top-left corner, then its bottom-right"
            if corners
            else "enlarge it"
        )
        raise BoardError(f"{box} must be at least 1L wide and high; {mend}")
    if not platform.contains(box.x, box.y, box.width, box.height):
        right, bottom = platform.x + platform.width, platform.y + platform.height
        limits = f"x {platform.x} to {right} and y {platform.y} to {bottom}"
        raise BoardError(f"{box} reaches outside {platform}; keep it within {limits}")
