"""A Group: things that are moved, copied, mirrored or deleted as one.

A group may be one thing, all that is in a marked rectangle, or a platform with all that
is on it. First `shifted` and `mirrored` say where it is to go, and change nothing. Then
`move` or `copy` puts it there. Those two belong inside an edit, which takes every
change back if any member does not fit.
"""

import re
from dataclasses import dataclass, replace

from gizmoball.board.board import Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import BallStart, Item, KeyMove, Link, Platform
from gizmoball.board.kinds import Absorber
from gizmoball.board.properties import merged
from gizmoball.boardfile.names import unused_name
from gizmoball.errors import BoardError, listed, plural
from gizmoball.physics.geometry import Point

SIDES = [("left", "right"), ("Left", "Right"), ("LEFT", "RIGHT")]
OTHER_SIDE = dict(SIDES) | {right: left for left, right in SIDES}
# One word within a name. "topLeft" has two, and so has "WALL_LEFT".
WORD_IN_NAME = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
OTHER_FLIPPER_KEY = {ord("Z"): ord("M"), ord("M"): ord("Z")}  # By key number.


@dataclass(frozen=True)
class Group:
    """Some items of a board, as they would be in another place."""

    board: Board
    members: dict[str, Item]  # The name that each has on the board -> how it would be.
    is_mirrored: bool = False

    @classmethod
    def of(cls, board: Board, items: list[Item]) -> "Group":
        """Return a group of gizmos and balls, or of a platform and its contents."""
        contents = sorted(board.contents(items[0].name), key=board.serial)
        return cls(board, {item.name: item for item in items + contents})

    @property
    def first(self) -> Item:
        """The first member. If the group has a platform, this is it."""
        return next(iter(self.members.values()))

    @property
    def chosen(self) -> list[Item]:
        """The members, less those that only come along with their platform."""
        return [m for m in self.members.values() if m.platform == self.first.platform]

    def links(self) -> list[Link]:
        """Return every connection to or from a member, in the board's order."""
        links = {link for name in self.members for link in self.board.links_of(name)}
        return sorted(links, key=self.board.links.serials.__getitem__)

    def wiring(self) -> list[Link]:
        """Return the connections that a copy keeps: among members, and from keys."""
        return [
            link
            for link in self.links()
            if link.target in self.members
            and (link.source in self.members or isinstance(link.source, KeyMove))
        ]

    # Where it is to go

    def with_first(self, item: Item) -> "Group":
        """Return the group with its first member changed."""
        return replace(self, members=self.members | {next(iter(self.members)): item})

    def shifted(self, right: float, down: float) -> "Group":
        """Return the group, further right and further down."""
        members = {name: shifted(m, right, down) for name, m in self.members.items()}
        return replace(self, members=members)

    def onto(self, platform: Platform) -> "Group":
        """Return the group on another platform. A platform stays on the default one."""
        if isinstance(self.first, Platform) or self.first.platform == platform.name:
            return self
        members = {name: put_on(m, platform) for name, m in self.members.items()}
        return replace(self, members=members)

    def mirrored(self) -> "Group":
        """Return the group's mirror image, across the middle of what it stands on."""
        under = self.board.platform(self.first.platform)
        members = {name: mirror_image(m, under) for name, m in self.members.items()}
        return replace(self, members=members, is_mirrored=True)

    # Changing the board

    def move(self) -> None:
        """Move the members to where the group is."""
        self.board.update(*self.chosen)

    def delete(self) -> None:
        """Delete the members."""
        for item in self.chosen:
            self.board.delete(item)

    def copy(self, step: Point, count: int, wired: bool = True) -> "Group":
        """Add a copy where the group is, then others a step apart. Return the last."""
        if self.first.fixed:
            raise BoardError(f"{self.first} cannot be copied; mark what is on it")
        if count < 1:
            raise BoardError("that makes no copies; give a count of 1 or more")
        self.board.check_limit(self.first, count)
        group, wiring = self, self.wiring() if wired else []
        for number in range(count):
            group = (group.shifted(*step) if number else group).add_members()
            for link in wiring:
                self.board.connect(group.copied_link(link), self.board.links[link])
        return group

    def add_members(self) -> "Group":
        """Add each member under an unused name. Return the group with those names."""
        copies: dict[str, Item] = {}
        for name, item in self.members.items():
            copies[name] = copy = replace(item, name=unused_name(self.board, item.name))
            if item.platform in copies:  # It goes on the copy of its platform.
                copy = replace(copy, platform=copies[item.platform].name)
            try:
                self.board.add(copy)
            except BoardError as error:  # It names the copy, which the user never saw.
                whose = f"in the copy of {name}, " if len(self.members) > 1 else ""
                raise BoardError(f"{whose}{error}", error.code) from None
        return replace(self, members=copies)

    def copied_link(self, link: Link) -> Link:
        """Return a link of the originals' `wiring`, changed to join the copies."""
        source, target = link.source, self.members[link.target].name
        if isinstance(source, str):
            return Link(self.members[source].name, target)
        if self.is_mirrored:
            source = KeyMove(OTHER_FLIPPER_KEY.get(source.key, source.key), source.way)
        return Link(source, target)

    # In a message

    def __str__(self) -> str:
        """Name the one thing that was chosen, or else count them."""
        count = len(self.chosen)
        return next(iter(self.members)) if count == 1 else plural(count, "thing")

    def also_deleted(self) -> str:
        """Return the end of a sentence that says what else a deletion takes, or ""."""
        contents = self.board.contents(self.first.name)
        balls = sum(isinstance(item, BallStart) for item in contents)
        counts = {"gizmo": len(contents) - balls, "ball": balls}
        counts["connection"] = len(self.links())
        lost = ", ".join(plural(count, noun) for noun, count in counts.items() if count)
        them = "it" if len(self.chosen) == 1 else "them"
        return f", and with {them} {lost}" if lost else ""

    def not_copied(self) -> str:
        """Return sentences on what a copy lacks, or "" if it lacks nothing."""
        kept = set(self.wiring())
        lacks = [f"{a} -> {b}" for a, b in self.links() if Link(a, b) not in kept]
        text = f" Not copied: {listed(lacks)}." if lacks else ""
        wide = any(
            isinstance(m, Absorber) and m.width > 1 for m in self.members.values()
        )
        if wide and self.is_mirrored:
            text += (
                " An absorber still fires from its right end, so check what is above."
            )
        return text


def shifted(item: Item, right: float, down: float) -> Item:
    """Return an item moved right and down, rounded so that 0.1 + 0.2 is 0.3."""
    return item.moved_to(round(item.x + right, 12), round(item.y + down, 12))


def put_on(item: Item, platform: Platform) -> Item:
    """Return an item on a platform, without any mistyped PLATFORM= that it had."""
    properties = merged(item.properties, {"PLATFORM": ""})
    return replace(item, platform=platform.name, properties=properties)


def mirror_image(item: Item, platform: Platform) -> Item:
    """Return an item's mirror image across the middle of a platform.

    In its name, the words left and right are swapped: wall_left gives wall_right.
    """
    across = 2 * (platform.x - item.x) + platform.width
    if isinstance(item, BallStart):
        item = replace(item, vx=0 - item.vx)  # Not -vx, which makes 0 into "-0".
    elif isinstance(item, Gizmo | Platform):
        across -= item.width  # Its x is its left edge, which becomes its right.
        item = item.flipped() if isinstance(item, Gizmo) else item
    name = WORD_IN_NAME.sub(lambda word: OTHER_SIDE.get(word[0], word[0]), item.name)
    return replace(shifted(item, across, 0), name=name)
