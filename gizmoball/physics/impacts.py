"""What happens when a ball meets another ball or a shape.

A firm meeting is a bounce. A gentle one, which the ball's weight would make again at
once, is a rest: the ball stops moving that way, and no trigger fires.
"""

from math import hypot, inf
from typing import NamedTuple

from gizmoball.physics.ball import Ball
from gizmoball.physics.contacts import contacts, holds, note_weight, slide
from gizmoball.physics.geometry import TINY, Segment, surface_velocity
from gizmoball.physics.laws import Outcome
from gizmoball.physics.timeline import Timeline

LEAST_PARTING = 0.5  # A turning bar would chase a slower ball in endless tiny hits.


def play(timeline: Timeline) -> None:
    """Deal with every meeting of a step."""
    for ball, other in timeline.meetings():
        if isinstance(other, Ball):
            collide(timeline, ball, other)
        else:
            strike(timeline, ball, other)


def push(timeline: Timeline, ball: Ball, nx: float, ny: float, impulse: float) -> None:
    """Add an impulse along a normal, but never gain speed past the top speed."""
    lag, top_speed = timeline.lag, timeline.laws.top_speed
    vx, vy = ball.vx + impulse * nx, ball.vy + lag + impulse * ny
    speed = hypot(vx, vy)
    if speed > top_speed:
        scale = min(1.0, max(top_speed, hypot(ball.vx, ball.vy + lag)) / speed)
        vx, vy = vx * scale, vy * scale
    timeline.turn(ball, vx, vy - lag)
    if ball.asleep:
        ball.wake()
        timeline.news.disturbed.add(ball)


# A ball and a ball


def collide(timeline: Timeline, a: Ball, b: Ball) -> None:
    """Let two balls lean on each other, or swap their speeds along the line between."""
    ax, ay = timeline.place(a)
    bx, by = timeline.place(b)
    distance = hypot(bx - ax, by - ay)
    nx, ny = (bx - ax) / distance, (by - ay) / distance
    a_speed, b_speed = a.vx * nx + a.vy * ny, b.vx * nx + b.vy * ny
    a.creep = b.creep = timeline.laws.creep_speed
    knocks = timeline.met.get(a, 0) + timeline.met.get(b, 0)
    if a.energy + b.energy == inf:  # A bar drives one, and so can drive a whole pile.
        a.energy = b.energy = inf
        timeline.news.driven |= {a, b}
    elif knocks or a.supported or b.supported:  # In free fall, nothing presses them.
        gentle = timeline.laws.resting_speed(ny, max(a.tilt, b.tilt), knocks)
        if a_speed <= gentle and -b_speed <= gentle:
            lean(timeline, a, gentle)
            lean(timeline, b, gentle)
            return
    approach = a_speed - b_speed
    push(timeline, a, nx, ny, -approach)
    push(timeline, b, nx, ny, approach)
    work = approach * ((a_speed + b_speed) / 2 + timeline.lag * ny)
    if work > 0.0:
        pay(a, b, work, -timeline.laws.gravity * ay)
    else:
        pay(b, a, -work, -timeline.laws.gravity * by)


def pay(giver: Ball, taker: Ball, work: float, potential: float) -> None:
    """Hand over the energy of a bounce, but none that the giver has only by height."""
    if work > giver.energy - potential:
        work = giver.energy - potential
    giver.energy -= work
    taker.energy += work


def lean(timeline: Timeline, ball: Ball, gentle: float) -> None:
    """End a ball's gentle approach to all that it touches, and push nothing."""
    if ball.asleep:
        return
    laws = timeline.laws
    normals = [
        (nx, ny)
        for ny, nx, _ in contacts(ball, timeline.crowd, timeline.now, timeline.ask)
        if -(ball.vx * nx + ball.vy * ny) <= gentle + TINY
    ]
    note_weight(ball, normals, laws)
    if ball.speed <= laws.rest_speed and holds(normals, laws):
        timeline.turn(ball, 0.0, 0.0)  # Or it would creep on, and keep a pile awake.
    else:
        timeline.turn(ball, *slide(ball.vx, ball.vy, normals))


# A ball and a shape


class Touch(NamedTuple):
    """A shape against a ball: the normal, and the true speed at which they close."""

    shape: Segment
    nx: float
    ny: float
    approach: float
    outcome: Outcome


def strike(timeline: Timeline, ball: Ball, shape: Segment) -> None:
    """Play a ball's meeting with a shape, and any other at that same instant."""
    first, *others = touches(timeline, ball, shape)
    if first.outcome is Outcome.PASS:
        ball.inside += (shape.owner,)
        timeline.record(ball, shape.owner, Outcome.PASS)
        return
    solid = [first] + [touch for touch in others if touch.outcome is not Outcome.PASS]
    firm = [
        touch
        for touch in solid
        if touch.approach > timeline.laws.resting_speed(touch.ny, ball.tilt) + TINY
        or (touch is first and touch.outcome is Outcome.CATCH)
    ]
    if report(timeline, ball, firm):
        ball.vy += timeline.lag
        timeline.news.caught.append(ball)
    elif shape.spin:
        bat(timeline, ball, first)
    elif first in firm:
        rebound(timeline, ball, [touch for touch in firm if not touch.shape.spin])
    else:
        gentle = [(t.nx, t.ny) for t in solid if t not in firm and not t.shape.spin]
        note_weight(ball, gentle, timeline.laws)
        timeline.turn(ball, *slide(ball.vx, ball.vy, gentle))


def touches(timeline: Timeline, ball: Ball, first: Segment) -> list[Touch]:
    """Return how a ball meets one shape, and then the others that it touches."""
    x, y = timeline.place(ball)
    found = []
    for shape in [first] + [each for each in ball.shapes if each is not first]:
        gap, nx, ny = shape.at(timeline.now).touch(x, y)
        if gap <= TINY or shape is first:
            ux, uy = surface_velocity(shape, x, y)
            approach = (ux - ball.vx) * nx + (uy - ball.vy - timeline.lag) * ny
            outcome = timeline.ask(ball, shape.owner)
            found.append(Touch(shape, nx, ny, approach, outcome))
    return found


def report(timeline: Timeline, ball: Ball, firm: list[Touch]) -> bool:
    """Record each hit, and return True if the ball is caught. Only one can catch it."""
    catcher = None
    for touch in firm:
        owner = touch.shape.owner
        if touch.outcome is Outcome.CATCH and catcher is None:
            catcher = owner
        outcome = Outcome.CATCH if owner == catcher else Outcome.BOUNCE
        timeline.record(ball, owner, outcome)
    return catcher is not None


def rebound(timeline: Timeline, ball: Ball, firm: list[Touch]) -> None:
    """Bounce off still shapes as if they were one, so a dead heat favours none."""
    nx, ny, bounce, kick = 0.0, 0.0, inf, 0.0
    for touch in firm:
        nx += touch.nx * touch.approach
        ny += touch.ny * touch.approach
        bounce, kick = min(bounce, touch.shape.bounce), max(kick, touch.shape.kick)
    length = hypot(nx, ny)
    nx, ny = nx / length, ny / length
    approach = -(ball.vx * nx + (ball.vy + timeline.lag) * ny)
    if kick or bounce > 1:
        ball.energy = inf  # Such a shape has energy of its own to give.
    push(timeline, ball, nx, ny, max((1 + bounce) * approach, approach + kick))


def bat(timeline: Timeline, ball: Ball, touch: Touch) -> None:
    """Bounce off a turning bar, which has energy of its own to give."""
    least = LEAST_PARTING + abs(timeline.lag)
    parting = max(touch.shape.bounce * touch.approach, least)
    ball.energy = inf
    push(timeline, ball, touch.nx, touch.ny, touch.approach + parting)
