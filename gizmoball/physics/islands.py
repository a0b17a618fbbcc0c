"""Islands: groups of balls that touch one another, directly or through other balls.

An island is checked for energy as a whole, and it falls asleep and wakes as a whole. It
wakes when one of its balls is hit, pushed or taken away, when a bar turns near it, or
when a shape that it lies on stops blocking.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import fsum, hypot, sqrt
from operator import attrgetter
from typing import NamedTuple

from gizmoball.physics.ball import Ball, OutcomeOf
from gizmoball.physics.contacts import Contacts, balls_in
from gizmoball.physics.geometry import HALF_STEP, STEP, TINY, Point, Segment, slide
from gizmoball.physics.laws import Outcome

# An island may sleep once all its balls have been slow for so many steps. Otherwise a
# heap that rocks to and fro could fall asleep in the instant when it turns round.
SLEEP_STEPS = 15
# Only a thing that is as close as this can hold up a sleeping ball. Otherwise a ball
# could fall asleep in the air, up to CONTACT_GAP above what it is landing on.
TOUCHING = 0.001

Island = list[Ball]
Touches = Iterable[tuple[Ball, Ball | Segment]]


def find_islands(balls: Iterable[Ball], touches: Touches) -> list[Island]:
    """Return the islands that some balls are in, given every pair that touches."""
    neighbours = defaultdict(list)
    for ball, other in touches:
        if isinstance(other, Ball):
            neighbours[ball].append(other)
            neighbours[other].append(ball)
    islands, seen = [], set()
    for first in balls:
        if first not in seen:
            seen.add(first)
            island = [first]
            for ball in island:  # A breadth-first search: the list grows as we go.
                for other in neighbours[ball]:
                    if other not in seen:
                        seen.add(other)
                        island.append(other)
            islands.append(sorted(island, key=attrgetter("number")))
    return islands


# Energy


def limit_energy(island: Island, contacts: Contacts) -> None:
    """Slow an island down, if it has more energy than it began the step with.

    Contacts are solved only roughly, and their errors must not make energy. The
    balls' average vx, called their drift, is left alone so that momentum is kept.
    So `kinetic` is the energy of their other motion, and `allowed` is the most that it
    may be: all that they began with, less what is now in their height and their drift.
    """
    drift, kinetic, allowed = free_drift(island), 0.0, 0.0
    for ball in island:  # Not `sum`, whose rounding differs between Pythons.
        if ball.skip_energy_check:
            return
        laws = ball.laws
        vx, vy = ball.start_vx - laws.half_gx, ball.start_vy - laws.half_gy
        potential = -(laws.gx * ball.start_x + laws.gy * ball.start_y)
        energy = (vx * vx + vy * vy) / 2 + potential  # As the step began.
        potential_now = -(laws.gx * ball.x + laws.gy * ball.y)
        allowed += energy - potential_now - drift * drift / 2
        kinetic += ((ball.vx - drift) * (ball.vx - drift) + ball.vy * ball.vy) / 2
    if kinetic <= allowed + TINY:
        return
    if allowed < 0.0:  # It has risen further than all its speed could pay for.
        take_back_rise(island, contacts, drift, -allowed / len(island))
    scale = sqrt(allowed / kinetic) if allowed > 0.0 else 0.0
    for ball in island:
        ball.vx, ball.vy = drift + (ball.vx - drift) * scale, ball.vy * scale


def free_drift(island: Island) -> float:
    """Return an island's average vx, or 0 if a shape has pushed it sideways."""
    before, after = fsum([b.start_vx for b in island]), fsum([b.vx for b in island])
    return after / len(island) if abs(after - before) <= TINY else 0.0


def take_back_rise(
    island: Island, contacts: Contacts, drift: float, excess: float
) -> None:
    """Put an island's balls back where they were, and weaken its contacts' impulses.

    Those lifted it, so the next step must not start from them as they are. The excess
    is the energy that the average ball has gained. An impulse that is 1% more than a
    ball's weight needs gives it about 1% of the needed impulse squared, in energy.
    """
    for ball in island:
        ball.x, ball.y = ball.start_x + drift * STEP, ball.start_y
        ball.clearance = 0.0
    needed = island[0].laws.weight * HALF_STEP  # The impulse that holds one ball up.
    share_to_cut = min(0.5, excess / (needed**2 + TINY))  # Never more than half.
    for contact in contacts_of(island, contacts).values():
        contact.impulse *= 1 - share_to_cut


def contacts_of(island: Island, contacts: Contacts) -> Contacts:
    """Return those of the contacts that belong to an island."""
    members = set(island)
    return {pair: contact for pair, contact in contacts.items() if pair[0] in members}


# Sleep


class Sleeper(NamedTuple):
    """An island that is asleep."""

    balls: Island
    contacts: Contacts
    supports: list[tuple[Ball, str]]  # Each ball that touches a shape, and its owner.


class Sleepers:
    """A platform's sleeping islands. They cost little until something disturbs them."""

    def __init__(self, outcome_of: OutcomeOf) -> None:
        """Start with none."""
        self.outcome_of = outcome_of
        self.islands: list[Sleeper] = []

    def try_to_sleep(self, island: Island, contacts: Contacts) -> None:
        """Put an island to sleep if it has been slow for a while, and no ball can fall.

        Its contacts are taken out of those given, and kept until it wakes.
        """
        for ball in island:
            slow = hypot(ball.vx, ball.vy) <= ball.laws.sleep_speed
            ball.slow_steps = ball.slow_steps + 1 if slow else 0
        if any(ball.slow_steps < SLEEP_STEPS for ball in island):
            return
        own = contacts_of(island, contacts)
        if all_held_up(island, own):
            for ball in island:
                ball.sleep()
            for pair in own:
                del contacts[pair]
            supports = [(b, each.owner) for b, each in own if isinstance(each, Segment)]
            self.islands.append(Sleeper(island, own, supports))

    def sleep_floating(self, balls: list[Ball], contacts: Contacts) -> None:
        """With no gravity, put to sleep each ball that has stopped, all alone."""
        touching = set(balls_in(contacts))
        for ball in balls:
            if ball.speed <= TINY and not (ball.last_push or ball in touching):
                ball.sleep()

    def wake_disturbed(self, contacts: Contacts) -> None:
        """Wake each island that is disturbed, and add its contacts to those given."""
        for island in self.disturbed():
            self.islands.remove(island)
            contacts.update(island.contacts)
            for ball in island.balls:
                ball.wake()

    def disturbed(self) -> list[Sleeper]:
        """Return the islands with a ball awake, or on a shape that stops blocking."""
        found = []
        for island in self.islands:
            has_woken = not all(ball.asleep for ball in island.balls)
            if has_woken or any(
                self.outcome_of(ball, owner) is not Outcome.BOUNCE
                for ball, owner in island.supports
            ):
                found.append(island)
        return found


def all_held_up(island: Island, contacts: Contacts) -> bool:
    """Return True if no ball could fall, or roll off, were all the others fixed."""
    normals: dict[Ball, list[Point]] = {ball: [] for ball in island}
    for contact in contacts.values():
        if contact.gap <= TOUCHING:
            normals[contact.ball].append((contact.nx, contact.ny))
            if contact.other:
                normals[contact.other].append((-contact.nx, -contact.ny))
    return all(holds(each, ball.laws.gravity) for ball, each in normals.items())


def holds(normals: list[Point], gravity: float) -> bool:
    """Return True if surfaces with these normals hold a ball still against gravity.

    >>> holds([(0.0, -1.0)], 25), holds([(0.6, -0.8)], 25)
    (True, False)
    """
    return hypot(*slide(0.0, gravity, normals)) <= TINY * abs(gravity)
