"""Copy a board into one of the assignment's own two formats, for other programs.

The standard format is the amendment's, without our additions. It has no comments. Every
name, and both parts of every property, must be an identifier: ASCII letters, digits
and underscores.

The base format is the one from before the amendment. It has the same names, but no
properties, platforms or transporters.
"""

import re
from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from functools import partial
from math import dist

from gizmoball.board.board import Board, Setting
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.ignored import property_problem
from gizmoball.board.items import FIELD, BallStart, Item, Platform
from gizmoball.board.kinds import Circle, Square, Transporter
from gizmoball.board.placement import home_of, overlap
from gizmoball.board.properties import Properties
from gizmoball.board.standard_kinds import in_its_kind
from gizmoball.boardfile.names import unused_name
from gizmoball.boardfile.syntax import NUMBER
from gizmoball.boardfile.writer import commands_for, link_words
from gizmoball.errors import BoardError, listed, plural, quoted

NOT_IN_IDENTIFIER = re.compile("[^0-9A-Za-z_]")


class StandardCopy:
    """A copy of a board that fits the standard format, and a list of what changed."""

    def __init__(self, original: Board) -> None:
        """Copy a board, without its comments. The original is not changed."""
        self.board = copy = Board()
        comments = sum(bool(comment.text) for comment in original.comments)
        self.changes = [f"Dropped {plural(comments, 'comment')}"] if comments else []
        for which, (numbers, properties) in original.settings.items():
            copy.settings.put(which, Setting(numbers, self.fit(properties, which[1:])))
        for key, item in original.items.items():
            properties = self.fit(item.properties, item)
            copy.items.put(key, replace(item, properties=properties))
        for link, properties in original.links.items():
            copy.links.put(link, self.fit(properties, " ".join(link_words(link))))
        for key, item in original.items.items():
            if (name := identifier(item.name)) != item.name:
                name = unused_name(copy, name)
                copy.rename(copy.items[key], name)
                self.changes.append(f"Renamed {item} to {name}")

    def lines(self) -> list[str]:
        """Return the lines of the copy's file."""
        commands = commands_for(self.board, plain_decimal)
        return [f"{line}\n" for _, lines in commands for line in lines]

    def fit(self, properties: Properties, holder: Item | str) -> Properties:
        """Return properties that fit the format, and note each one changed or dropped.

        holder is the item that has them, or else the words of their command.
        """
        fitted = {}
        for name, value in properties.items():
            new = self.fit_value(name.upper(), value, holder)
            if not new or name != identifier(name):
                self.changes.append(f"Dropped {name}={quoted(value)} from {holder}")
                continue
            if new != value:
                self.changes.append(f"Changed {name}={value} to {new} on {holder}")
            fitted[name] = new
        return fitted

    def fit_value(self, name: str, value: str, holder: Item | str) -> str:
        """Return a property's value as an identifier, or "" to drop the property.

        An identifier is kept. A number that the game uses is rounded, to 0 at least:
        KICK=2.6 gives 3, and SCORE=-5 gives 0. A bank's letters outside ASCII are
        given by number, so É is _xc9. Any other value is dropped, such as SCORE=2.6,
        which the game ignores.
        """
        if name == "PLATFORM" and not isinstance(holder, Platform | str):
            return ""  # It is mistyped, and after renaming it could match a platform.
        if value == identifier(value):
            return value
        if not isinstance(holder, Gizmo) or property_problem(holder, name, value):
            return ""  # It has no effect, and changing it might give it one.
        if name in holder.property_rules and NUMBER.fullmatch(value):
            return str(max(0, round(float(value))))
        return identifier(ascii(holder.bank)[1:-1]) if name == "BANK" else ""


class BaseCopy(StandardCopy):
    """A copy of a board that fits the base format, and a list of what was lost."""

    def __init__(self, original: Board) -> None:
        """Copy a board, or refuse one that has platforms or transporters."""
        transporters = [g for g in original.gizmos if isinstance(g, Transporter)]
        if found := [*original.platforms[1:], *transporters]:
            problem = "the base format has no platforms or transporters"
            raise BoardError(f"{problem}; use --standard, or delete {listed(found)}")
        # For each loss, such as "Dropped SCORE= from", the names that end its line.
        self.losses: defaultdict[str, list[str]] = defaultdict(list)
        super().__init__(original)
        for old, gizmo in zip(original.gizmos, self.board.gizmos, strict=True):
            new = in_its_kind(gizmo)  # With no properties, it is a standard gizmo.
            if new.kind != old.kind:
                self.losses[f"Changed {old.kind} to {new.kind} for"].append(old.name)
            # Some programs refuse to rotate these, and it makes no difference to them.
            turns = 0 if isinstance(new, Square | Circle) else new.turns
            self.board.items.put(new.name.casefold(), replace(new, turns=turns))
        self.changes += [f"{loss} {listed(on)}" for loss, on in self.losses.items()]
        for ball in self.board.balls:
            if home := home_of(self.board, ball.platform, ball.x, ball.y):
                self.lift_out(ball, home)

    def lift_out(self, ball: BallStart, absorber: Gizmo) -> None:
        """Put a ball at rest above the absorber that it starts in, to fall into it.

        Some programs refuse a ball that starts inside one, and some never launch it.
        It goes in the middle of an empty cell: the one over the absorber's right end,
        or else the nearest that is above the absorber, or else the nearest of all.
        """
        best = absorber.x + absorber.width - 1, absorber.y - 1
        cells = sorted(FIELD.cells(), key=partial(dist, best))
        columns = range(absorber.x, absorber.x + absorber.width)
        above = [(x, y) for x, y in cells if x in columns and y < absorber.y]
        for x, y in above + cells:
            lifted = replace(ball, x=x + 0.5, y=y + 0.5, vx=0.0, vy=0.0)
            is_empty = not self.board.gizmo_at(FIELD.name, x, y)
            if is_empty and not overlap(self.board, lifted, self.board):
                self.board.update(lifted)
                where = f"to rest at {lifted.x:g} {lifted.y:g}"
                self.changes.append(f"Moved {ball} out of {absorber}, {where}")
                return
        problem = f"there is no room to start {ball} outside {absorber}"
        raise BoardError(f"{problem}; use --standard, or delete some balls")

    def lines(self) -> list[str]:
        """Return the file's lines with the balls last, as some programs need."""
        return sorted(super().lines(), key=lambda line: line.startswith("Ball "))

    def fit(self, properties: Properties, holder: Item | str) -> Properties:
        """Drop all of a holder's properties, and note each one."""
        owner = holder if isinstance(holder, str) else holder.name
        for name in properties:
            self.losses[f"Dropped {name.upper()}= from"].append(owner)
        return {}


def identifier(word: str) -> str:
    """Return a word with an underscore for each character that the format forbids.

    >>> identifier("my-wall!")
    'my_wall_'
    """
    return NOT_IN_IDENTIFIER.sub("_", word)


def plain_decimal(number: float) -> str:
    """Write a number exactly, with no exponent.

    >>> plain_decimal(3), plain_decimal(3.0), plain_decimal(1e-7)
    ('3', '3.0', '0.0000001')
    """
    return f"{Decimal(repr(number)):f}"
