"""Resting contacts: balls that lie, roll or lean on shapes and on each other.

A contact pushes two things apart just hard enough that they do not sink into each
other. It never bounces them, and never fires a trigger. Two balls push each other
equally, so a ball bears a weight without moving only if something else holds it.

The pushes are found by sequential impulses, the method of the Box2D engine.
"""

from dataclasses import dataclass
from math import hypot

from gizmoball.physics.ball import Ball
from gizmoball.physics.broad_phase import Pair
from gizmoball.physics.geometry import (
    BALL_DIAMETER,
    CONTACT_GAP,
    STEP,
    TINY,
    Segment,
    exposed_surfaces,
)
from gizmoball.physics.laws import Laws, Outcome, OutcomeOf

# The solver goes over all the contacts at most this many times in each half step. That
# is too few for a deep pile, whose balls therefore sink a little into each other.
MOST_PASSES = 8
# Two balls that overlap by more than SLOP lose this share of the excess in each step.
# Otherwise the overlap would grow for as long as the pile moved.
SLOP, PUSH_OUT = 0.005, 0.2

SOLVED = TINY / 10  # An impulse that is this close to the right one is left alone.
NEAR_SQUARED = (BALL_DIAMETER + CONTACT_GAP) ** 2


@dataclass(slots=True)
class Contact:
    """A ball that touches, or all but touches, another ball or a shape."""

    ball: Ball
    other: Ball | None  # None stands for a shape, which no ball can move.
    nx: float = 0.0  # The unit normal, which points from the other thing to the ball.
    ny: float = 0.0
    gap: float = 0.0  # The distance between their surfaces. An overlap is negative.
    allowed: float = 0.0  # The fastest that they may approach each other.
    impulse: float = 0.0  # The speed that it gives the ball in half a step.

    def prevents_bounce(self) -> bool:
        """Return True if a gentle collision between these two should not bounce.

        That is so if the contact is pushing, or if neither has collided in this step.
        Otherwise they bounce, so that a slow blow passes along a row on the floor.
        """
        struck = self.ball.collisions or (self.other and self.other.collisions)
        return self.impulse > 0.0 or not struck


# Contacts, by the two things that touch. Of two balls, the lower number comes first.
Contacts = dict[tuple[Ball, Ball | Segment], Contact]


def balls_in(contacts: Contacts) -> list[Ball]:
    """Return each ball that has a contact, once."""
    every = (ball for c in contacts.values() for ball in (c.ball, c.other) if ball)
    return list(dict.fromkeys(every))


def between_balls(old: Contacts, pairs: list[Pair], laws: Laws) -> Contacts:
    """Return the contacts between balls: the old ones that last, and new ones.

    Two close balls have a contact only while they approach or part at no more than the
    rest speed. A new one also needs them to overlap, or not to be approaching at all.
    """
    found: Contacts = {}
    for contact in [*old.values(), *new_candidates(old, pairs)]:
        a, b = contact.ball, contact.other
        if b is None:
            continue
        x, y = a.x - b.x, a.y - b.y
        distance = hypot(x, y)
        nx, ny, gap = x / distance, y / distance, distance - BALL_DIAMETER
        approach = (b.vx - a.vx) * nx + (b.vy - a.vy) * ny
        if gap > CONTACT_GAP or abs(approach) > laws.rest_speed + TINY:
            continue
        if (
            approach <= TINY
            or gap < -TINY
            or ((a, b) in old and contact.prevents_bounce())
        ):
            contact.nx, contact.ny, contact.gap = nx, ny, gap
            contact.allowed = gap / STEP if gap > 0.0 else 0.0  # Just close the gap.
            if gap < -SLOP and is_lively(a, b, laws):
                contact.allowed = PUSH_OUT * (gap + SLOP) / STEP  # Negative: part.
            found[a, b] = contact
    return found


def new_candidates(old: Contacts, pairs: list[Pair]) -> list[Contact]:
    """Return a blank contact for each pair that is close, awake, and has none yet.

    They are sorted, so that their order never depends on how the pairs were found.
    """
    close = []
    for a, b in pairs:
        x, y = a.x - b.x, a.y - b.y
        if x * x + y * y <= NEAR_SQUARED and not (a.asleep or b.asleep):
            close.append((a, b) if a.number < b.number else (b, a))
    new = [pair for pair in close if pair not in old]
    new.sort(key=lambda pair: (pair[0].number, pair[1].number))
    return [Contact(a, b) for a, b in new]


def is_lively(a: Ball, b: Ball, laws: Laws) -> bool:
    """Return True if two balls are moving, even without the gravity just added.

    Pushing balls apart lifts a pile. Only a pile that moves has the energy for that.
    """
    speeds = [hypot(ball.vx, ball.vy - laws.half_gravity) for ball in (a, b)]
    return sum(speeds) > laws.rest_speed / 2


def with_shapes(
    old: Contacts, balls: list[Ball], laws: Laws, outcome_of: OutcomeOf
) -> Contacts:
    """Return the contacts between some balls and the still, solid shapes beside them.

    A contact starts when a ball lands so gently that its weight will keep it there.
    """
    found: Contacts = {}
    for ball in balls:
        solid = [
            shape
            for shape in ball.shapes
            if shape.gap(ball.x, ball.y) <= CONTACT_GAP
            and not (shape.spin or ball.asleep)
            and outcome_of(ball, shape.owner) is Outcome.BOUNCE
        ]
        for shape, gap, nx, ny in exposed_surfaces(solid, ball.x, ball.y):
            # Leave out the gravity just added, which the contact is there to cancel.
            approach = -(ball.vx * nx + (ball.vy - laws.half_gravity) * ny)
            contact = old.get((ball, shape))
            gentle = approach <= resting_speed(contact, ny, laws) + TINY
            # The square of the speed at which it would land, after falling the gap.
            landing_squared = approach**2 - 2 * laws.gravity * ny * gap
            if gentle and landing_squared <= laws.rest_speed**2 + TINY:
                impulse = contact.impulse if contact else 0.0
                allowed = max(gap, 0.0) / STEP
                found[ball, shape] = Contact(ball, None, nx, ny, gap, allowed, impulse)
    return found


def resting_speed(contact: Contact | None, ny: float, laws: Laws) -> float:
    """Return the fastest that a ball can run into a shape and not bounce.

    Something must press it to the shape: a contact that it has already, or its weight.
    Weight presses fully on a floor (ny is -1), and not at all on a wall (ny is 0).
    At a ceiling, only a speed that one step's gravity would undo is too slow to bounce.
    """
    if contact and contact.prevents_bounce():
        return laws.rest_speed
    is_ceiling = ny * laws.gravity > 0.0
    return abs(ny) * (abs(laws.gravity) * STEP if is_ceiling else laws.rest_speed)


def solve(contacts: Contacts) -> None:
    """Push on the balls until no contact closes faster than it is allowed to.

    Begin with the impulses that were right last time, which is called warm starting.
    """
    every = list(contacts.values())
    for contact in every:
        x, y = contact.impulse * contact.nx, contact.impulse * contact.ny
        contact.ball.vx += x
        contact.ball.vy += y
        if contact.other:
            contact.other.vx -= x
            contact.other.vy -= y
    for _ in range(MOST_PASSES):
        if not correct_each(every):
            break


def correct_each(contacts: list[Contact]) -> bool:
    """Correct each contact's impulse in turn. Return True if any of them has changed.

    Correcting one contact upsets its neighbours, so it takes several passes.
    """
    changed = False
    for contact in contacts:
        ball, other, nx, ny = contact.ball, contact.other, contact.nx, contact.ny
        if other:  # Both balls move, so each needs only half of the correction.
            approach = (other.vx - ball.vx) * nx + (other.vy - ball.vy) * ny
            change = (approach - contact.allowed) * 0.5
        else:
            change = -(ball.vx * nx + ball.vy * ny) - contact.allowed
        if change < -contact.impulse:  # A contact can push, but it cannot pull.
            change = -contact.impulse
        if change > SOLVED or change < -SOLVED:
            changed = True
            contact.impulse += change
            ball.vx += change * nx
            ball.vy += change * ny
            if other:
                other.vx -= change * nx
                other.vy -= change * ny
    return changed
