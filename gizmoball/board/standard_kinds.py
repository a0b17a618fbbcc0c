"""How any kind of gizmo is saved as a standard one, and is known again when read.

The amendment lets a file carry a non-standard gizmo in its properties. So a Plunger is
saved as an Absorber with KIND=plunger, which any other program reads as an Absorber.
"""

from dataclasses import replace

from gizmoball.board.gizmos import Gizmo
from gizmoball.board.kind_table import KINDS, sample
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
from gizmoball.board.properties import Properties

STANDARD = Square, Circle, Triangle, LeftFlipper, RightFlipper, Absorber, Transporter
BUILT_IN = (*STANDARD, Target, Plunger, Kicker)  # Any other kind is a student's.


def saved_as(gizmo_class: type[Gizmo]) -> tuple[type[Gizmo], Properties]:
    """Return the standard kind that a kind is saved as, and the property to add.

    >>> saved_as(Plunger) == (Absorber, {"KIND": "plunger"})
    True
    """
    if gizmo_class in STANDARD:
        return gizmo_class, {}
    if gizmo_class is Kicker:  # Its KICK property is enough to know it by.
        return Circle, {}
    parents = [each for each in STANDARD if issubclass(gizmo_class, each)]
    otherwise = Absorber if sample(gizmo_class).stretches else Square
    return (parents or [otherwise])[0], {"KIND": gizmo_class.__name__.lower()}


def kind_by_properties(gizmo: Gizmo) -> type[Gizmo]:
    """Return the kind that a gizmo's KIND and KICK properties make it.

    KIND= counts only on the standard kind that the named one is saved as.
    """
    standard = saved_as(type(gizmo))[0]
    named = KINDS.get(gizmo.get("KIND"), standard)
    if saved_as(named)[0] is not standard:
        named = standard
    if named in (Circle, Kicker):
        return Kicker if gizmo.kick else Circle
    return named


def in_its_kind(gizmo: Gizmo) -> Gizmo:
    """Return a gizmo, made again as its `kind_by_properties` if that is not its class.

    So an Absorber with KIND=plunger becomes a Plunger, and a Kicker with no KICK
    becomes a Circle.
    """
    wanted = kind_by_properties(gizmo)
    if wanted is type(gizmo):
        return gizmo
    new = wanted.build(gizmo.name, [int(number) for number in gizmo.numbers()])
    return replace(
        new, platform=gizmo.platform, turns=gizmo.turns, properties=gizmo.properties
    )
