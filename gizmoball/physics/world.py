"""One platform's balls and shapes, moved a fixed step at a time.

A step adds half of its gravity before the balls move, and half after. In between, each
ball's path is a straight line, so a formula gives the moment when two things meet. And
yet a ball in free flight ends each step exactly on its parabola.
"""

from math import hypot

from gizmoball.physics.ball import Ball, OutcomeOf
from gizmoball.physics.bars import Bars, pressed_by
from gizmoball.physics.broad_phase import Nearby, ShapeIndex
from gizmoball.physics.collision_queue import CollisionQueue, Hit
from gizmoball.physics.collisions import resolve_collisions
from gizmoball.physics.contacts import Contacts, balls_in, find_contacts, solve
from gizmoball.physics.geometry import BALL_DIAMETER, STEP, Segment
from gizmoball.physics.islands import Sleepers, find_islands, limit_energy
from gizmoball.physics.laws import Laws
from gizmoball.physics.short_cuts import take_short_cut


class World:
    """Everything on one platform that can touch."""

    def __init__(
        self, shapes: list[Segment], laws: Laws, outcome_of: OutcomeOf
    ) -> None:
        """Start with no balls."""
        self.laws, self.outcome_of = laws, outcome_of
        self.index = ShapeIndex(shapes)
        self.bars = Bars(shapes, self.outcome_of)
        self.sleepers = Sleepers(outcome_of)
        self.contacts: Contacts = {}  # Those of the balls that are awake.
        self.balls: list[Ball] = []
        self.balls_by_x: list[Ball] = []  # The same, which `Nearby` keeps sorted.
        self.added = 0  # How many balls have ever been added, to number them.

    @property
    def idle(self) -> bool:
        """Whether a step has nothing to do, until a ball is added or a bar reversed."""
        return not self.balls and all(b.angle == b.target for b in self.bars.all)

    def add(self, ball: Ball) -> None:
        """Put a ball into play."""
        ball.wake()
        ball.laws, ball.last_push = self.laws, None
        self.added += 1
        ball.number = self.added
        self.balls.append(ball)
        self.balls_by_x.append(ball)

    def remove(self, ball: Ball) -> None:
        """Take a ball out of play."""
        self.balls.remove(ball)
        self.balls_by_x.remove(ball)
        ball.wake()
        self.sleepers.wake_disturbed(self.contacts)
        self.contacts = {
            pair: contact for pair, contact in self.contacts.items() if ball not in pair
        }

    def replace_shapes(self, owner: str, shapes: list[Segment]) -> None:
        """Give one owner new shapes in place of its old ones, and wake every ball."""
        shapes = [each for each in self.index.shapes if each.owner != owner] + shapes
        self.index = ShapeIndex(shapes)
        self.bars = Bars(shapes, self.outcome_of)
        for ball in self.balls:
            ball.wake()

    def has_room(self, x: float, y: float) -> bool:
        """Return True if a ball at (x, y) would overlap no other."""
        return all(hypot(b.x - x, b.y - y) >= BALL_DIAMETER for b in self.balls)

    # A step, and its phases

    def step(self) -> list[Hit]:
        """Move everything on by one step, and return what the balls hit."""
        if self.bars.all:
            self.bars.start_turning(self.balls)
        if not self.bars.turning:  # An easy step has the same result, but sooner.
            hits = take_short_cut(
                self.balls, self.index, self.contacts, self.sleepers, self.outcome_of
            )
            if hits is not None:
                return hits
        self.wake()
        self.accelerate()
        nearby = Nearby(self.index, self.balls_by_x, bool(self.bars.turning))
        contacts = self.support(nearby)
        queue = self.collide(nearby)
        self.move()
        self.settle(contacts, queue)
        return list(queue.hits)

    def wake(self) -> None:
        """Wake the balls that have been pushed, or whose island is disturbed."""
        for ball in self.balls:
            if ball.last_push or ball.vx != ball.end_vx or ball.vy != ball.end_vy:
                ball.feel_push()
        self.sleepers.wake_disturbed(self.contacts)
        if not self.laws.gravity:
            self.sleepers.sleep_floating(self.balls, self.contacts)

    def accelerate(self) -> None:
        """Apply a step's friction to each ball, and the first half of its gravity."""
        for ball in self.balls:
            if not ball.asleep:
                laws = ball.laws
                friction = laws.keep - laws.drag * hypot(ball.vx, ball.vy)
                if friction < 0.0:  # Friction can stop a ball, but never reverse it.
                    friction = 0.0
                ball.vx = ball.start_vx = ball.vx * friction + laws.half_gx
                ball.vy = ball.start_vy = ball.vy * friction + laws.half_gy
                ball.start_x, ball.start_y = ball.x, ball.y

    def support(self, nearby: Nearby) -> Contacts:
        """Find the resting contacts, let them push back, and return them."""
        pairs, balls = nearby.pairs, list(nearby.beside_shapes)
        if pairs or balls or self.contacts:
            self.contacts = find_contacts(self.contacts, pairs, balls, self.outcome_of)
        if self.contacts:
            solve(self.contacts)
            nearby.search_again(balls_in(self.contacts))
        return self.contacts

    def collide(self, nearby: Nearby) -> CollisionQueue:
        """Play the step's collisions in order of time, and return their results.

        If a bar would crush a ball, put the balls back and try with that bar still.
        """
        saved = {ball: ball.save() for ball in self.balls} if self.bars.turning else {}
        queue = CollisionQueue(nearby, self.outcome_of)
        resolve_collisions(queue, self.contacts)
        if queue.crushing:
            pressed = {bar: pressed_by(bar, queue) for bar in queue.crushing}
            for ball, state in saved.items():
                ball.restore(state)
            for bar, balls in pressed.items():
                self.bars.stall(bar, balls, queue.hits)
            return self.collide(nearby)
        self.bars.finish_turning(self.balls)
        self.sleepers.wake_disturbed(self.contacts)
        for ball in queue.caught:
            self.remove(ball)
        return queue

    def move(self) -> None:
        """Move each ball to the end of its path, and apply the rest of gravity."""
        for ball in self.balls:
            if not ball.asleep:
                ball.x += ball.vx * STEP
                ball.y += ball.vy * STEP
                ball.vx += ball.laws.half_gx
                ball.vy += ball.laws.half_gy

    def settle(self, earlier: Contacts, queue: CollisionQueue) -> None:
        """End a step: solve the contacts again, check energy, and let islands sleep.

        The `earlier` contacts are those from before the balls moved.
        """
        if earlier or queue.collided or queue.landed or queue.jammed:
            gone = set(queue.caught)
            pairs = [pair for pair in queue.collided if gone.isdisjoint(pair)]
            balls = balls_in(self.contacts) + [b for b in queue.landed if b not in gone]
            self.contacts = find_contacts(self.contacts, pairs, balls, self.outcome_of)
            solve(self.contacts)
            touches = earlier | self.contacts
            resting = [ball for ball, _ in touches] + queue.landed + list(queue.jammed)
            for island in find_islands(resting, [*touches, *queue.collided]):
                limit_energy(island, self.contacts)
                self.sleepers.try_to_sleep(island, self.contacts)
        for ball in self.balls + queue.caught:
            ball.end_vx, ball.end_vy = ball.vx, ball.vy
            ball.collisions, ball.skip_energy_check = 0, False
