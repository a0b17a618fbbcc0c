"""Catch slips: the mistakes that are easy to make in a new kind of gizmo.

Each of them would otherwise go wrong in silence, or far from its cause.
"""

from collections.abc import Callable
from inspect import isfunction, ismethod, signature
from typing import Any

from gizmoball.board.items import SavedGizmo

# The gizmo that a timer belongs to, the method to call, and its arguments.
Timer = tuple[object, Callable[..., None], tuple[object, ...]]
RENAME_TICK = "must rename its method tick, as the game calls tick(game) in every step"


class SlipError(Exception):
    """A mistake in a gizmo's class. The message names the class and what to do."""

    def __init__(self, gizmo: object, problem: str) -> None:
        """Start the message with the name of the gizmo's class."""
        super().__init__(f"{type(gizmo).__name__} {problem}")


def check_assignment(gizmo: SavedGizmo, name: str) -> None:
    """Refuse to set an attribute that is saved with the board, or is a @property."""
    member = getattr(type(gizmo), name, None)
    if name in ("x", "y"):
        mend = "call game.move(self, x, y)"
    elif name == "platform":
        mend = "call game.transport(self, transporter), or choose another name"
    elif name in gizmo.__dataclass_fields__:
        mend = "that is saved with the board, so choose another name"
    elif isinstance(member, property) and not member.fset:
        mend = "override that @property, or choose another name"
    else:
        return
    raise SlipError(gizmo, f"cannot assign to {name}; {mend}")


def checked_timer(gizmo: object, method: object, args: tuple[object, ...]) -> Timer:
    """Return what a gizmo gave to `game.after`, which must be a method, and not `tick`.

    Rewind copies the whole game, and a copied method acts on the copied gizmo. A lambda
    is never copied, so after a rewind it would change the game that was thrown away.
    """
    like = "write it like game.after(1, self.rise, game)"
    if not ismethod(method) or any(map(isfunction, args)):
        problem = "must give game.after one of its methods, and no lambda or other"
        raise SlipError(gizmo, f"{problem} function, or rewind would not work; {like}")
    owner = method.__self__ if isinstance(method.__self__, SavedGizmo) else gizmo
    if method.__name__ == "tick" and owner is method.__self__:
        raise SlipError(owner, RENAME_TICK)
    if not takes(method, *args):
        problem = f"must give game.after the arguments of {method.__name__} too"
        raise SlipError(gizmo, f"{problem}; {like}")
    return owner, method, args


def takes(method: Callable[..., None], *args: object) -> bool:
    """Return True if a method can be called with so many arguments."""
    try:
        signature(method).bind(*args)
    except TypeError:
        return False
    return True


def checked_picture(gizmo: Any, scale: int) -> list[str]:
    """Return a gizmo's picture, or raise SlipError if it or its colour is mistyped."""
    rows = gizmo.picture(scale) if callable(gizmo.picture) else None
    if not isinstance(rows, list | tuple) or not all(isinstance(r, str) for r in rows):
        mend = 'must have picture(self, scale) return a list of strings, like ["<>"]'
        raise SlipError(gizmo, mend)
    if not isinstance(gizmo.colour, str):
        raise SlipError(gizmo, "must make colour a @property that returns a string")
    return list(rows)
