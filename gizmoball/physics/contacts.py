"""Resting contacts: balls that lie, roll or lean on shapes and on each other.

A contact pushes two things apart just hard enough that they do not sink into each
other. It never bounces them, and never fires a trigger. Two balls push each other
equally, so a ball bears a weight without moving only if something else holds it.

The pushes are found by sequential impulses, the method of the Box2D engine: `solve`
visits each contact in turn, and adjusts its impulse until the two do not approach.
"""

from dataclasses import dataclass
from math import hypot
from operator import attrgetter

from gizmoball.physics.ball import Ball, OutcomeOf
from gizmoball.physics.broad_phase import Pair
from gizmoball.physics.geometry import (
    BALL_DIAMETER,
    CONTACT_GAP,
    STEP,
    TINY,
    Segment,
    exposed_surfaces,
)
from gizmoball.physics.laws import Laws, Outcome

# The solver goes over all the contacts at most this many times in each half step.
# Without a limit, a deep pile would take hundreds of passes. With it, such a pile's
# balls sink a little into each other.
MOST_PASSES = 8
# Two balls may overlap by SLOP. Without it, the slightest overlap would be pushed
# apart, and a pile would jitter. A deeper overlap shrinks by PUSH_OUT, or a fifth, in
# each step. Without that, it would grow for as long as the pile moved.
SLOP, PUSH_OUT = 0.005, 0.2
# An impulse that is this close to the right one is left alone. Otherwise the solver
# would spend all its passes on rounding errors.
SOLVED = TINY / 10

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
    every = [ball for c in contacts.values() for ball in (c.ball, c.other) if ball]
    return list(dict.fromkeys(every))


def find_contacts(
    old: Contacts, pairs: list[Pair], balls: list[Ball], outcome_of: OutcomeOf
) -> Contacts:
    """Return the contacts among some pairs of balls, and of some balls with shapes."""
    found = between_balls(old, pairs) if old or pairs else {}
    return found | with_shapes(old, balls, outcome_of)


def laws_between(a: Ball, b: Ball) -> Laws:
    """Return the laws by which two balls rest on each other: the heavier one's."""
    return a.laws if a.laws.weight >= b.laws.weight else b.laws


def between_balls(old: Contacts, pairs: list[Pair]) -> Contacts:
    """Return the contacts between balls: the old ones that last, and new ones.

    Two close balls have a contact only while they approach or part at no more than the
    rest speed. A new one also needs them to overlap, or not to be approaching at all:
    otherwise they are about to collide, and `hit_ball` decides if they bounce.
    """
    found: Contacts = {}
    for contact in [*old.values(), *new_candidates(old, pairs)]:
        a, b = contact.ball, contact.other
        if b is None:  # It is a contact with a shape.
            continue
        x, y = a.x - b.x, a.y - b.y
        distance = hypot(x, y)
        nx, ny, gap = x / distance, y / distance, distance - BALL_DIAMETER
        approach = (b.vx - a.vx) * nx + (b.vy - a.vy) * ny
        rest_speed = (a.laws if a.laws is b.laws else laws_between(a, b)).rest_speed
        if gap > CONTACT_GAP or abs(approach) > rest_speed + TINY:
            continue
        may_start = approach <= TINY or gap < -TINY
        if may_start or ((a, b) in old and contact.prevents_bounce()):
            contact.nx, contact.ny, contact.gap = nx, ny, gap
            contact.allowed = gap / STEP if gap > 0.0 else 0.0  # Just close the gap.
            # Parting two balls lifts those above them, which takes energy. A still
            # pile has none to give, so only balls that are moving are parted.
            if gap < -SLOP and own_speed(a) + own_speed(b) > rest_speed / 2:
                contact.allowed = PUSH_OUT * (gap + SLOP) / STEP  # Negative: part.
            found[a, b] = contact
    return found


def new_candidates(old: Contacts, pairs: list[Pair]) -> list[Contact]:
    """Return a blank contact for each pair that is close, awake, and has none yet.

    They are sorted, so that their order never depends on how the pairs were found.
    """
    new = []
    for a, b in pairs:
        x, y = a.x - b.x, a.y - b.y
        if x * x + y * y <= NEAR_SQUARED and not (a.asleep or b.asleep):
            pair = (a, b) if a.number < b.number else (b, a)
            if pair not in old:
                new.append(Contact(*pair))
    return sorted(new, key=attrgetter("ball.number", "other.number"))


def own_speed(ball: Ball) -> float:
    """Return a ball's speed, without the half step of gravity that was just added."""
    return hypot(ball.vx - ball.laws.half_gx, ball.vy - ball.laws.half_gy)


def with_shapes(old: Contacts, balls: list[Ball], outcome_of: OutcomeOf) -> Contacts:
    """Return the contacts between some balls and the still, solid shapes beside them.

    A contact starts when a ball lands so gently that its weight will keep it there.
    """
    found: Contacts = {}
    for ball in balls:
        solid = []
        for shape in ball.shapes:
            near = shape.gap(ball.x, ball.y) <= CONTACT_GAP and not shape.spin
            if near and outcome_of(ball, shape.owner) is Outcome.BOUNCE:
                solid.append(shape)
        if ball.asleep or not solid:
            continue
        laws = ball.laws
        # Leave out the gravity just added, which the contact is there to cancel.
        vx, vy = ball.vx - laws.half_gx, ball.vy - laws.half_gy
        for shape, gap, nx, ny in exposed_surfaces(solid, ball.x, ball.y):
            approach = -(vx * nx + vy * ny)
            contact = old.get((ball, shape))
            gentle = approach <= resting_speed(contact, nx, ny, laws) + TINY
            # The square of the speed at which it would land, after falling the gap.
            landing_squared = approach**2 - 2 * (laws.gx * nx + laws.gy * ny) * gap
            if gentle and landing_squared <= laws.rest_speed**2 + TINY:
                impulse = contact.impulse if contact else 0.0
                allowed = max(gap, 0.0) / STEP
                found[ball, shape] = Contact(ball, None, nx, ny, gap, allowed, impulse)
    return found


def resting_speed(contact: Contact | None, nx: float, ny: float, laws: Laws) -> float:
    """Return the fastest that a ball can run into a shape and not bounce.

    Something must press it to the shape: a contact that it has already, or its weight.
    Weight presses fully on a floor, less on a slope, and not at all on a wall.
    At a ceiling, only a speed that one step's gravity would undo is too slow to bounce.
    """
    if contact and contact.prevents_bounce():
        return laws.rest_speed
    upness = laws.upness(nx, ny)
    return abs(upness) * (laws.rest_speed if upness > 0.0 else laws.weight * STEP)


def solve(contacts: Contacts) -> None:
    """Push on the balls until no contact closes faster than it is allowed to.

    Begin with the impulses that were right last time, which is called warm starting.
    """
    every = list(contacts.values())
    for contact in [each for each in every if each.impulse]:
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
        ball, other = contact.ball, contact.other
        nx, ny = contact.nx, contact.ny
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
            x, y = change * nx, change * ny
            ball.vx += x
            ball.vy += y
            if other:
                other.vx -= x
                other.vy -= y
    return changed
