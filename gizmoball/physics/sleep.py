"""Balls that have come to rest. They cost nothing until something disturbs them."""

from gizmoball.physics.ball import Ball
from gizmoball.physics.contacts import contacts, holds, note_weight
from gizmoball.physics.geometry import Segment
from gizmoball.physics.laws import Laws, Meet, Outcome
from gizmoball.physics.nearby import Crowd


class Sleepers:
    """What each sleeping ball depends on, so that none is left hanging in the air."""

    def __init__(self, laws: Laws, meet: Meet) -> None:
        """Start with none."""
        self.laws, self.meet = laws, meet
        self.riders: dict[Ball, set[Ball]] = {}  # Those that lie on each ball.
        self.fickle: dict[Ball, list[str]] = {}  # Owners of what a ball touches.

    def doze(self, ball: Ball, crowd: Crowd) -> None:
        """Put a ball that has stopped to sleep, if what it touches will hold it."""
        touching = contacts(ball, crowd, 0.0, self.meet)
        if self.laws.gravity < 0:
            touching.reverse()
        # Its bed is as few things as will do. If it depended on the balls above it
        # too, one ball that moved would wake the whole pile.
        normals = [(nx, ny) for ny, nx, _ in touching]
        sizes = range(len(normals) + 1)
        size = next((n for n in sizes if holds(normals[:n], self.laws)), None)
        if size is None:
            return
        ball.asleep = True
        ball.vx = ball.vy = 0.0
        ball.energy = -self.laws.gravity * ball.y
        note_weight(ball, normals[:size], self.laws)
        for _, _, thing in touching[:size]:
            if isinstance(thing, Ball):
                self.riders.setdefault(thing, set()).add(ball)
        shapes = [thing for _, _, thing in touching if isinstance(thing, Segment)]
        if owners := [shape.owner for shape in shapes]:
            self.fickle[ball] = owners

    def wake_unsupported(self) -> None:
        """Wake each ball whose bed no longer blocks it, or is itself awake."""
        for ball, owners in list(self.fickle.items()):
            if not ball.asleep:
                del self.fickle[ball]
            elif any(self.meet(ball, owner) is not Outcome.BOUNCE for owner in owners):
                ball.wake()
        self.wake_riders([ball for ball in self.riders if not ball.asleep])

    def wake_riders(self, balls: list[Ball]) -> None:
        """Wake the balls that lie on these, and those that lie on them, and so on."""
        while balls:
            for rider in self.riders.pop(balls.pop(), ()):
                if rider.asleep:
                    rider.wake()
                    balls.append(rider)
