"""The table of kinds, which `@kind` fills.

The parser, the writer and the editor's palette all read it. So a new kind of gizmo is
one class, in kinds.py or in a student's own file, and nothing else changes.
"""

from dataclasses import fields
from inspect import ismethod, signature
from typing import TypeVar

from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import COLOURS
from gizmoball.board.slips import SlipError, takes

KINDS: dict[str, type[Gizmo]] = {}  # By the class's name, in lower case.
Kind = TypeVar("Kind", bound=type[Gizmo])
# The methods that a kind may override, for the game to call.
HOOKS = ("shapes", "picture", "blocks", "catches", "tick", "hit", "catch", "enter",
         "while_inside", "act")  # fmt: skip


def kind(gizmo_class: Kind) -> Kind:
    """Check a class, and add it to the table. Its name is its command in a file."""
    if not (isinstance(gizmo_class, type) and issubclass(gizmo_class, Gizmo)):
        raise SlipError("@kind needs a class that extends Gizmo: class Brick(Gizmo):")
    name = gizmo_class.__name__
    if name.lower() in KINDS:
        raise SlipError(f"there is already a kind called {name}; choose another name")
    check_fields(gizmo_class)
    check_values(gizmo_class)
    for hook in HOOKS:
        check_hook(gizmo_class, hook)
    inherit_rules(gizmo_class)
    KINDS[name.lower()] = gizmo_class
    return gizmo_class


def check_fields(gizmo_class: type[Gizmo]) -> None:
    """Refuse a class that sets one of a gizmo's saved fields, to no effect."""
    for field in fields(Gizmo):
        name = field.name
        if getattr(gizmo_class, name, None) != getattr(Gizmo, name, None):
            mend = "that comes from the board file, so choose another name"
            if name in ("width", "height"):
                mend = (
                    "set size, as in size = 3, which is both its width and its height"
                )
            raise SlipError(f"{gizmo_class.__name__} cannot set {name}; {mend}")


def check_values(gizmo_class: type[Gizmo]) -> None:
    """Refuse an unusable size, glyph or usual colour. A @property is let be."""
    size, colour = gizmo_class.size, gizmo_class.usual_colour
    if not isinstance(size, int | property):
        wanted = "size to one whole number, as in size = 2, which makes it 2L square"
    elif not isinstance(gizmo_class.glyph, str | property):
        wanted = 'glyph to two characters, as in glyph = "<>"'
    elif not isinstance(colour, property) and colour not in COLOURS:
        wanted = f"usual_colour to one of {', '.join(COLOURS)}"
    else:
        return
    raise SlipError(f"{gizmo_class.__name__} must set {wanted}")


def inherit_rules(gizmo_class: type[Gizmo]) -> None:
    """Add its parents' property rules to a kind's, so that SCORE= is still checked."""
    if isinstance(gizmo_class.property_rules, dict):  # It is not a @property.
        tables = [vars(each).get("property_rules") for each in gizmo_class.__mro__]
        gizmo_class.property_rules = {
            name.upper(): rule
            for table in reversed(tables)
            if isinstance(table, dict)
            for name, rule in table.items()
        }


def check_hook(gizmo_class: type[Gizmo], hook: str) -> None:
    """Refuse a class whose hook cannot be called as the game will call it."""
    method = getattr(sample(gizmo_class), hook)
    if hook == "tick" and not callable(method):
        return  # It is a value, such as a count, so the game never calls it.
    own, *parameters = signature(getattr(Gizmo, hook)).parameters
    if not callable(method) or not takes(method, len(parameters)):
        wanted = f"def {hook}({', '.join([own, *parameters])}):"
        problem = f"the game cannot call {gizmo_class.__name__}.{hook}"
        message = f"{problem}; write `{wanted}`, or give it another name"
        raise SlipError(message, method if ismethod(method) else None)


def sample(gizmo_class: type[Gizmo]) -> Gizmo:
    """Return a gizmo that is on no board, to read its kind's attributes from.

    A student may make any of them a @property, which has no value on the class itself.
    """
    gizmo = object.__new__(gizmo_class)  # A faulty __init__ must not stop every board.
    Gizmo.__init__(gizmo, name=gizmo_class.__name__, x=0, y=0)
    return gizmo
