"""Catch slips: the mistakes that are easy to make in a new kind of gizmo.

Each of them would otherwise go wrong in silence, or far from its cause.
"""

from inspect import isfunction, ismethod, signature
from types import MethodType
from typing import Any

from gizmoball.board.items import SavedGizmo

Timer = tuple[MethodType, tuple[object, ...]]  # A method, and its arguments.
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
    if not ismethod(method) or any(map(isfunction, args)):
        example = "game.after(1, self.rise, game)"
        raise SlipError(
            gizmo,
            "must give game.after one of its methods, and no lambda or other function,"
            f" or rewind would not work; write it like {example}",
        )
    if isinstance(method.__self__, SavedGizmo) and method.__name__ == "tick":
        raise SlipError(method.__self__, RENAME_TICK)
    return method, args


def check_tick(gizmo: Any) -> None:
    """Refuse a method named `tick` that the game could not call as `tick(game)`."""
    try:
        signature(gizmo.tick).bind("game")
    except TypeError:
        raise SlipError(gizmo, RENAME_TICK) from None


def checked_picture(gizmo: Any, scale: int) -> list[str]:
    """Return a gizmo's picture, or raise SlipError if it or its colour is mistyped."""
    rows = gizmo.picture(scale) if callable(gizmo.picture) else None
    if not isinstance(rows, list | tuple) or not all(isinstance(r, str) for r in rows):
        mend = 'must have picture(self, scale) return a list of strings, like ["<>"]'
        raise SlipError(gizmo, mend)
    if not isinstance(gizmo.colour, str):
        raise SlipError(gizmo, "must make colour a @property that returns a string")
    return list(rows)
