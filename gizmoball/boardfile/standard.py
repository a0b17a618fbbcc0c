"""Reduce a board to what the amendment's grammar allows, for other programs to read.

That grammar has no comments. Every name, and both parts of every property, must be an
identifier: ASCII letters, digits and underscores.
"""

import re
from dataclasses import replace
from decimal import Decimal

from gizmoball.board.board import Board, Setting
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import Item, Platform, Properties
from gizmoball.board.kinds import property_problem
from gizmoball.boardfile.names import unused_name
from gizmoball.boardfile.syntax import NUMBER
from gizmoball.boardfile.writer import link_words
from gizmoball.errors import plural, quoted

NOT_IN_IDENTIFIER = re.compile("[^0-9A-Za-z_]")


class StandardCopy:
    """A copy of a board that fits the grammar, and the changes that made it fit."""

    def __init__(self, original: Board) -> None:
        """Copy a board, without its comments. The original is not changed."""
        self.board = copy = Board()
        comments = sum(bool(comment.text) for comment in original.comments)
        self.changes = [f"Dropped {plural(comments, 'comment')}"] if comments else []
        self.banks = bank_identifiers(original)
        for which, (numbers, properties) in original.settings.items():
            copy.settings.put(which, Setting(numbers, self.fit(properties, which[1:])))
        for key, item in original.items.items():
            copy.items.put(
                key, replace(item, properties=self.fit(item.properties, item))
            )
        for link, properties in original.links.items():
            copy.links.put(link, self.fit(properties, " ".join(link_words(link))))
        for key, item in original.items.items():
            if (name := identifier(item.name)) != item.name:
                name = unused_name(copy, name)
                copy.rename(copy.items[key], name)
                self.changes.append(f"Renamed {item} to {name}")

    def fit(self, properties: Properties, owner: Item | str) -> Properties:
        """Return the properties of an item or a command, changed or dropped to fit."""
        fitted = {}
        for name, value in properties.items():
            new = self.fit_value(name.upper(), value, owner)
            if not new or name != identifier(name):
                self.changes.append(f"Dropped {name}={quoted(value)} from {owner}")
                continue
            if new != value:
                self.changes.append(f"Changed {name}={value} to {new} on {owner}")
            fitted[name] = new
        return fitted

    def fit_value(self, name: str, value: str, owner: Item | str) -> str:
        """Return the identifier nearest in meaning to a value, or "" to drop it."""
        if name == "PLATFORM" and not isinstance(owner, Platform | str):
            return ""  # It is mistyped, and a renamed platform might now match it.
        if value == identifier(value):
            return value
        if not isinstance(owner, Gizmo) or property_problem(owner, name, value):
            return ""  # It has no effect, and changing it might give it one.
        if name in owner.property_rules and NUMBER.fullmatch(value):
            return str(max(0, round(float(value))))
        return self.banks[owner.bank] if name == "BANK" else ""


def identifier(word: str) -> str:
    """Return a word with an underscore for each character that the grammar forbids.

    >>> identifier("my-wall!")
    'my_wall_'
    """
    return NOT_IN_IDENTIFIER.sub("_", word)


def bank_identifiers(board: Board) -> dict[str, str]:
    """Return an identifier for the name of each bank, with no two the same."""
    names = {gizmo.bank: gizmo.bank for gizmo in board.gizmos}
    for bank in names:
        new = identifier(bank)
        while new != bank and new in names.values():
            new += "_"
        names[bank] = new
    return names


def plain_decimal(number: float) -> str:
    """Write a number exactly, with no exponent, and with a point if it is a float.

    >>> plain_decimal(3), plain_decimal(3.0), plain_decimal(1e-7)
    ('3', '3.0', '0.0000001')
    """
    return f"{Decimal(repr(number)):f}"
