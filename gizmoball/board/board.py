"""The Board: everything that is saved, and the rules for what may go where.

Files and the editor both change a board through these methods. A change that
breaks a rule raises BoardError and leaves the board as it was. Balls may overlap
things while a board is being built; `placement.py` checks them when it is finished.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import hypot
from typing import NamedTuple

from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import FIELD, BallStart, Box, Item, KeyMove, Link, Platform
from gizmoball.board.properties import Properties, merged
from gizmoball.board.undoable import Undo, UndoableDict
from gizmoball.errors import BoardError, quoted

MOST_PLATFORMS = 1000
MOST_BALLS = 5000
HIGHEST_LEVEL = 100
FASTEST_START = 10_000  # For a ball, in L/s.
STRONGEST_FORCE = 1000  # For the numbers of Gravity and Friction.

# What a line of a file is about: an item's name, a link, or a part such as TOP.
Subject = str | Link


class Setting(NamedTuple):
    """The numbers and properties of a Gravity or Friction command."""

    numbers: tuple[float, ...]
    properties: Properties


class Comment(NamedTuple):
    """A comment or blank line in a file, kept so that saving can write it again."""

    subject: Subject
    text: str
    beside: bool = False  # It ends its subject's line. Otherwise it is above that line.


# The parts that every file has: its top, its end, and its two settings.
# No name has "=" in it, so these subjects cannot be mistaken for an item's.
TOP, END, GRAVITY, FRICTION = "=top", "=end", "=gravity", "=friction"
USUAL_SETTINGS = {GRAVITY: Setting((25.0,), {}), FRICTION: Setting((0.025, 0.025), {})}


@dataclass
class Edit:
    """The changes to a board that one undo takes back."""

    name: str
    undos: list[Undo] = field(default_factory=list)  # One for each change.
    items: list[Item] = field(default_factory=list)  # Changed items, old and new.

    def undo(self) -> None:
        """Take back the changes, the last first."""
        for undo in reversed(self.undos):
            undo()


class Board:
    """Platforms, gizmos, balls, connections and settings. Each keeps its order."""

    def __init__(self) -> None:
        """Make an empty board."""
        self.edit: Edit | None = None  # If set, every change is recorded in it.
        # An item's key is its name with the case folded.
        self.items = UndoableDict[str, Item](self._record, item_headings)
        # A link is a key, and its value is its properties.
        self.links = UndoableDict[Link, Properties](self._record, link_headings)
        self.settings = UndoableDict[str, Setting](self._record)
        self.comments: list[Comment] = []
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
        """The comment on the first line of its file, without the #, or ""."""
        first = next((c.text for c in self.comments if c.subject == TOP), "")
        return first.lstrip("# ")

    @property
    def platforms(self) -> list[Platform]:
        """Every platform, the default one first."""
        found = sorted(self.items.under(("kind", "Platform")).values(), key=self.serial)
        return [item for item in found if isinstance(item, Platform)]

    @property
    def gizmos(self) -> list[Gizmo]:
        """Every gizmo."""
        return [item for item in self.items.values() if isinstance(item, Gizmo)]

    @property
    def balls(self) -> list[BallStart]:
        """Every ball."""
        return [item for item in self.items.values() if isinstance(item, BallStart)]

    def find(self, name: str) -> Item | None:
        """Return the item with a name, in capitals or not, or None if there is none."""
        return self.items.entries.get(name.casefold())

    def serial(self, item: Item) -> int:
        """Return a number that identifies an item, even if it is moved or renamed."""
        return self.items.serials[item.name.casefold()]

    def platform(self, name: str) -> Platform:
        """Return a platform that is known to exist."""
        platform = self.find(name)
        assert isinstance(platform, Platform)
        return platform

    def contents(self, platform: str) -> list[Item]:
        """Return the gizmos and balls on a platform."""
        return list(self.items.under(("on", platform)).values())

    def gizmo_at(self, platform: str, x: int, y: int) -> Gizmo | None:
        """Return the gizmo whose box covers a cell."""
        for item in self.items.under(("gizmo at", platform, x, y)).values():
            if isinstance(item, Gizmo):
                return item
        return None

    def balls_at(self, platform: str, x: int, y: int) -> list[BallStart]:
        """Return the balls whose centres are in a cell."""
        found = self.items.under(("balls at", platform, x, y)).values()
        return [ball for ball in found if isinstance(ball, BallStart)]

    def links_of(self, end: str | KeyMove) -> list[Link]:
        """Return the connections to and from an item or a key."""
        return list(self.links.under(end))

    # Changes

    def add(self, item: Item) -> None:
        """Put a new item on the board."""
        self._check_name(item)
        self.check_limit(item, 1)
        self._check_placement(item)
        self._check_overlaps([item])
        self.items.put(item.name.casefold(), item)

    def update(self, *items: Item) -> None:
        """Replace the items of the same names. A platform's contents move with it.

        The items are judged where they end up, so one may take another's old place.
        """
        contents = []
        for item in items:
            old = self.items[item.name.casefold()]
            check_not_fixed(old)
            self._check_placement(item)
            if isinstance(item, Platform):
                contents += self._moved_contents(old, item)
        self._check_overlaps(items)
        for item in [*items, *contents]:
            self.items.put(item.name.casefold(), item)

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
        new: dict[Subject, Subject] = {item.name: name}  # For comments: old -> new.
        for link in self.links_of(item.name):
            source, target = (name if end == item.name else end for end in link)
            new[link] = new_link = Link(source, str(target))
            self.links.replace_key(link, new_link, self.links[link])
        for index, comment in enumerate(self.comments):
            if comment.subject in new:
                self.put_comment(index, comment._replace(subject=new[comment.subject]))
        return renamed

    def delete(self, item: Item) -> None:
        """Remove an item with its connections, and a platform with its contents."""
        check_not_fixed(item)
        for each in [*self.contents(item.name), item]:
            for link in self.links_of(each.name):
                self.disconnect(link)
            self.items.put(each.name.casefold(), None)

    def connect(self, link: Link, properties: Properties) -> None:
        """Add a connection. If it is there already, only add to its properties."""
        for end in link:
            if isinstance(end, str) and isinstance(self.find(end), BallStart):
                advice = "connect only gizmos and walls"
                raise BoardError(f"{end} is a ball; {advice}", "ball-connected")
        self.links.put(link, merged(self.links.get(link, {}), properties))

    def disconnect(self, link: Link) -> None:
        """Remove a connection."""
        self.links.put(link, None)

    def set(self, which: str, numbers: list[float], properties: Properties) -> None:
        """Set the numbers of GRAVITY or of FRICTION, and add to its properties."""
        lowest = -STRONGEST_FORCE if which == GRAVITY else 0
        if not all(lowest <= number <= STRONGEST_FORCE for number in numbers):
            advice = f"keep it from {lowest:,} to {STRONGEST_FORCE:,}"
            name = which.removeprefix("=")
            raise BoardError(f"{name} is past its limit; {advice}", "out-of-range")
        properties = merged(self.settings[which].properties, properties)
        self.settings.put(which, Setting(tuple(numbers), properties))

    def put_comment(self, index: int, new: Comment | None) -> None:
        """Replace the comment at an index, or add one if the index is just past them.

        If new is None, remove the old one. That is how adding one is undone.
        """
        old = self.comments[index] if index < len(self.comments) else None
        self._record(partial(self.put_comment, index, old))
        self.comments[index : index + 1] = [new] if new else []

    # Placement rules

    def check_limit(self, item: Item, more: int) -> None:
        """Refuse so many more platforms or balls, if a board may not hold them."""
        most = {Platform: MOST_PLATFORMS, BallStart: MOST_BALLS}.get(type(item))
        if most and len(self.items.under(("kind", item.kind))) + more > most:
            what = f"{most:,} {item.kind.lower()}s"
            raise BoardError(f"a board may have at most {what}; remove some", "too-big")

    def _check_name(self, item: Item) -> None:
        """Refuse a name that is reserved, taken, or unsafe to print."""
        name = item.name.casefold()
        if self.find(name) is FIELD or (name == FIELD.label and type(item) is Platform):
            problem = "is reserved"
        elif name in self.items:
            problem = f"is taken by {self.items[name]}"
        elif not name.isprintable():
            problem = "has an unprintable character"
        else:
            return
        message = f"the name {quoted(item.name)} {problem}; choose another"
        raise BoardError(message, "bad-name")

    def _check_placement(self, item: Item) -> None:
        """Refuse a bad speed or level, or a box that is off its platform."""
        if isinstance(item, BallStart) and hypot(item.vx, item.vy) > FASTEST_START:
            limit = f"the speed limit of {FASTEST_START:,} L/s"
            raise BoardError(f"{item} is past {limit}; slow it down", "out-of-range")
        if isinstance(item, Platform) and not 0 <= item.level <= HIGHEST_LEVEL:
            levels = f"from 0 to {HIGHEST_LEVEL}"
            raise BoardError(f"{item} needs a level {levels}", "out-of-range")
        if isinstance(item, Box):
            check_fit(item, self.platform(item.platform))

    def _check_overlaps(self, items: Sequence[Item]) -> None:
        """Refuse new or moved gizmos that overlap each other, or one that stays put."""
        moving = {item.name for item in items}
        claimed: dict[tuple[str, int, int], Gizmo] = {}  # By platform, x and y.
        for gizmo in [item for item in items if isinstance(item, Gizmo)]:
            for x, y in gizmo.cells():
                other = self.gizmo_at(gizmo.platform, x, y)
                if other is None or other.name in moving:
                    other = claimed.get((gizmo.platform, x, y))
                if other:
                    clash = f"{gizmo} overlaps {other} at {x} {y}"
                    raise BoardError(f"{clash}; move one of them", "gizmos-overlap")
                claimed[gizmo.platform, x, y] = gizmo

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

    def _record(self, undo: Undo, *values: object) -> None:
        """Note a change in the edit that is being made, if there is one.

        undo takes the change back. values are what it replaces, and with what.
        """
        if self.edit:
            self.edit.undos.append(undo)
            self.edit.items += [each for each in values if isinstance(each, Item)]


def item_headings(_key: str, item: Item) -> list[object]:
    """Return the headings under which a board's index lists an item.

    Each heading is a question that must be answered quickly, even on a huge board.
    "What is on the attic?" is ("on", "attic"), and "which gizmo covers its cell 3 4?"
    is ("gizmo at", "attic", 3, 4).

    >>> item_headings("b", BallStart(name="b", x=3.5, y=4.5, platform="attic"))
    [('kind', 'Ball'), ('on', 'attic'), ('balls at', 'attic', 3, 4)]
    """
    if isinstance(item, Gizmo):
        cells = [("gizmo at", item.platform, x, y) for x, y in item.cells()]
        return [("on", item.platform), *cells]
    if isinstance(item, BallStart):
        cell = ("balls at", item.platform, *cell_of(item))
        return [("kind", "Ball"), ("on", item.platform), cell]
    return [("kind", "Platform")]


def link_headings(link: Link, _properties: Properties) -> list[object]:
    """Return the headings under which a board's index lists a link: its two ends."""
    return [link.source, link.target]


def cell_of(item: Item) -> tuple[int, int]:
    """Return the cell that an item's x and y are in, or the nearest on the field."""
    x, y = (int(max(0, min(each, FIELD.width - 1))) for each in (item.x, item.y))
    return x, y


def check_not_fixed(item: Item) -> None:
    """Refuse to change a fixed item. The only one is the default platform."""
    if item.fixed:
        raise BoardError(f"{item} is fixed; choose another", "walls-are-fixed")


def check_fit(box: Box, platform: Platform) -> None:
    """Refuse a box that has no size or that reaches outside a platform."""
    if box.width < 1 or box.height < 1:
        corners = "give its top-left corner, then its bottom-right"
        advice = corners if isinstance(box, Gizmo) else "enlarge it"
        raise BoardError(
            f"{box} must be at least 1L wide and high; {advice}", "size-too-small"
        )
    if not platform.contains(box.x, box.y, box.width, box.height):
        right, bottom = platform.x + platform.width, platform.y + platform.height
        limits = f"x {platform.x} to {right} and y {platform.y} to {bottom}"
        message = f"{box} reaches outside {platform}; keep it within {limits}"
        raise BoardError(message, "outside-platform")
