"""Catch slips: the mistakes that are easy to make in a new kind of gizmo.

Each of them would otherwise go wrong in silence, or far from its cause.
"""

from inspect import isfunction, ismethod, stack
from typing import Any

from gizmoball.board.items import SavedGizmo


class SlipError(Exception):
    """A mistake in a gizmo's class. The message names the class and what to do."""

    def __init__(self, problem: str, gizmo: object = None) -> None:
        """Start the message with the class of `gizmo`, or else of the calling gizmo."""
        callers = (each.frame.f_locals.get("self") for each in stack(0))
        gizmo = gizmo or next((c for c in callers if isinstance(c, SavedGizmo)), None)
        super().__init__(f"{type(gizmo).__name__} {problem}")


def check_assignment(gizmo: SavedGizmo, name: str) -> None:
    """Refuse to set an attribute that is saved with the board, or is a @property."""
    member = getattr(type(gizmo), name, None)
    if name in ("x", "y"):
        mend = "call game.move(self, x, y)"
    elif name in gizmo.__dataclass_fields__:
        mend = "that is saved with the board, so choose another name"
    elif isinstance(member, property) and not member.fset:
        mend = "override that @property, or choose another name"
    else:
        return
    raise SlipError(f"cannot assign to {name}; {mend}", gizmo)


def check_timer(method: object, args: tuple[object, ...]) -> None:
    """Refuse a lambda or a plain function for `game.after`, which needs a method.

    Rewind copies the whole game, and a copied method acts on the copied gizmo. A lambda
    is never copied, so after a rewind it would change the game that was thrown away.
    """
    if not ismethod(method) or any(map(isfunction, args)):
        example = "game.after(1, self.rise, game)"
        raise SlipError(
            "must give game.after one of its methods, and no lambda or other function,"
            f" or rewind would not work; write it like {example}"
        )


def checked_picture(gizmo: Any, scale: int) -> list[str]:
    """Return a gizmo's picture, or raise SlipError if it or its colour is mistyped."""
    rows = gizmo.picture(scale) if callable(gizmo.picture) else None
    if not isinstance(rows, list | tuple) or not all(isinstance(r, str) for r in rows):
        mend = 'must have picture(self, scale) return a list of strings, like ["<>"]'
        raise SlipError(mend, gizmo)
    if not isinstance(gizmo.colour, str):
        raise SlipError("must make colour a @property that returns a string", gizmo)
    return list(rows)
