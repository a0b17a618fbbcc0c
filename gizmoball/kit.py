"""All that a new kind of gizmo needs. This is Gizmoball's one public module.

docs/writing-a-gizmo.md teaches it.
"""

from gizmoball.board.events import ACTION, ARRIVAL, BANK, CATCH, HIT, LAUNCH, LOST
from gizmoball.board.gizmos import Game, Gizmo
from gizmoball.board.kind_table import kind
from gizmoball.board.kinds import (
    Absorber,
    Circle,
    Kicker,
    LeftFlipper,
    Plunger,
    RightFlipper,
    Square,
    Target,
    Transporter,
    Triangle,
)
from gizmoball.board.properties import matching, number_from, one_of
from gizmoball.physics.ball import Ball

__all__ = [
    "Gizmo", "Game", "Ball", "kind",
    # The built-in kinds
    "Square", "Circle", "Triangle", "LeftFlipper", "RightFlipper", "Absorber",
    "Transporter", "Target", "Plunger", "Kicker",
    # The rules for a property's value
    "matching", "number_from", "one_of",
    # The kinds of event that a gizmo can flash for
    "HIT", "CATCH", "LAUNCH", "ARRIVAL", "ACTION", "BANK", "LOST",
]  # fmt: skip
