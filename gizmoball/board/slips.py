"""Catch slips: the mistakes that are easy to make in a new kind of gizmo.

Each of them would otherwise go wrong in silence, or far from its cause.
"""

from collections.abc import Callable
from inspect import isfunction, ismethod, signature
from math import isfinite
from typing import Any

from gizmoball.board.items import SavedGizmo


class SlipError(Exception):
    """A mistake in a gizmo's class. The message says what to do about it.

    It need not say whose mistake it is: cli/blame.py finds that in the traceback.
    """

    def __init__(self, message: str, culprit: object = None) -> None:
        """Keep the class or method at fault, if the traceback will not lead to it."""
        super().__init__(message)
        self.culprit = culprit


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
    raise SlipError(f"cannot assign to {name}; {mend}")


def check_timer(method: object, args: tuple[object, ...]) -> None:
    """Refuse to give `game.after` anything but a method, and all its arguments.

    Rewind copies the whole game, and a copied method acts on the copied gizmo. A lambda
    is never copied, so after a rewind it would change the game that was thrown away.
    """
    like = "write it like game.after(1, self.rise, game)"
    if not ismethod(method) or any(map(isfunction, args)):
        problem = "give game.after one of its methods, and no lambda or other function"
        raise SlipError(f"{problem}, or rewind would not work; {like}")
    if method.__name__ == "tick" and isinstance(method.__self__, SavedGizmo):
        reason = "the game calls tick(game) in every step"
        raise SlipError(f"rename its method tick, as {reason}")
    if not takes(method, len(args)):
        problem = f"give game.after the arguments of {method.__name__} too"
        raise SlipError(f"{problem}; {like}")


def takes(method: Callable[..., object], count: int) -> bool:
    """Return True if a method can be called with so many arguments."""
    try:
        signature(method).bind(*range(count))
    except (TypeError, ValueError):  # The second is for a method with no `self`.
        return False
    return True


def check_velocity(vx: object, vy: object) -> None:
    """Refuse a velocity that a gizmo gives a ball, unless it is two finite numbers."""
    for value in vx, vy:
        if not isinstance(value, float | int) or not isfinite(value):
            raise SlipError(f"a ball's velocity needs finite numbers, not {value!r}")


def checked_picture(gizmo: Any, scale: int) -> list[str]:
    """Return a gizmo's picture, or raise SlipError if it or its colour is mistyped."""
    rows = gizmo.picture(scale) if callable(gizmo.picture) else None
    if not isinstance(rows, list | tuple) or not all(isinstance(r, str) for r in rows):
        mend = 'have picture(self, scale) return a list of strings, like ["<>"]'
        raise SlipError(mend)
    if not isinstance(gizmo.colour, str):
        raise SlipError("make colour a @property that returns a string")
    return list(rows)
