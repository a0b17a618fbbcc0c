"""One platform's balls and shapes, moved a fixed step at a time."""

from functools import partial
from math import hypot

from gizmoball.physics.ball import Ball
from gizmoball.physics.bars import Bars
from gizmoball.physics.broad_phase import Nearby, Pair, ShapeIndex
from gizmoball.physics.collisions import resolve_collisions
from gizmoball.physics.contacts import (
    Contacts,
    balls_in,
    between_balls,
    solve,
    with_shapes,
)
from gizmoball.physics.event_queue import CollisionQueue, Hit
from gizmoball.physics.geometry import BALL_DIAMETER, STEP, Bar, Segment
from gizmoball.physics.islands import (
    Sleepers,
    find_islands,
    limit_energy,
    note_start,
    sleep_floating_balls,
)
from gizmoball.physics.laws import Laws, OutcomeOf


class World:
    """Everything on one platform that can touch."""

    def __init__(
        self, shapes: list[Segment], laws: Laws, outcome_of: OutcomeOf
    ) -> None:
        """Start with no balls."""
        self.laws, self.outcome_of = laws, outcome_of
        self.index = ShapeIndex(shapes)
        self.bars = Bars([shape for shape in shapes if isinstance(shape, Bar)])
        self.sleepers = Sleepers(laws, outcome_of)
        self.contacts: Contacts = {}  # Those of the balls that are awake.
        self.balls: list[Ball] = []
        self.added = 0  # How many balls have ever been added, to number them.

    @property
    def idle(self) -> bool:
        """Whether a step has nothing to do, until a ball is added or a bar reversed."""
        return not self.balls and all(b.angle == b.target for b in self.bars.all)

    def add(self, ball: Ball) -> None:
        """Put a ball into play."""
        ball.wake()
        ball.number = self.added = self.added + 1
        self.balls.append(ball)

    def remove(self, ball: Ball) -> None:
        """Take a ball out of play."""
        self.balls.remove(ball)
        ball.wake()
        self.sleepers.wake_disturbed(self.contacts)
        self.contacts = {p: c for p, c in self.contacts.items() if ball not in p}

    def replace_shapes(self, owner: str, shapes: list[Segment]) -> None:
        """Give one owner new shapes in place of its old ones, and wake every ball."""
        shapes = [each for each in self.index.shapes if each.owner != owner] + shapes
        self.index = ShapeIndex(shapes)
        self.bars = Bars([shape for shape in shapes if isinstance(shape, Bar)])
        for ball in self.balls:
            ball.wake()

    def has_room(self, x: float, y: float) -> bool:
        """Return True if a ball at (x, y) would overlap no other."""
        return all(hypot(b.x - x, b.y - y) >= BALL_DIAMETER for b in self.balls)

    # A step, and its phases

    def step(self) -> list[Hit]:
        """Move everything on by one step, and return what the balls hit."""
        if self.sleepers.islands:
            self.sleepers.wake_disturbed(self.contacts)
        if not self.laws.gravity:
            sleep_floating_balls(self.balls, self.contacts)
        bars = self.bars.all and self.bars.start_turning()
        self.accelerate()
        beside_shapes, fastest = self.index.search(self.balls, bool(bars))
        if bars or beside_shapes or self.contacts or (fastest and len(self.balls) > 1):
            return self.move_among_things(bars, beside_shapes, fastest)
        self.move()  # No ball can touch anything.
        return []

    def accelerate(self) -> None:
        """Apply a step's friction to each ball, and the first half of its gravity."""
        laws = self.laws
        for ball in self.balls:
            if not ball.asleep:
                friction = laws.keep - laws.drag * hypot(ball.vx, ball.vy)
                if friction < 0.0:  # Friction can stop a ball, but never reverse it.
                    friction = 0.0
                ball.vx *= friction
                ball.vy = ball.vy * friction + laws.half_gravity

    def move(self) -> None:
        """Move each ball to the end of its path, and apply the rest of gravity."""
        for ball in self.balls:
            if not ball.asleep:
                ball.x += ball.vx * STEP
                ball.y += ball.vy * STEP
                ball.vy += self.laws.half_gravity

    def move_among_things(
        self, bars: list[Bar], beside_shapes: list[Ball], fastest: float
    ) -> list[Hit]:
        """Do the rest of a step in which balls may touch things, and return the hits.

        Contacts push back after each half of gravity, and collisions come between.
        """
        note_start(self.balls, self.laws)
        nearby = Nearby(self.index, self.balls, beside_shapes, fastest)
        contacts = self.update_contacts(nearby.pairs, nearby.beside_shapes)
        if contacts:
            speeds = {ball: ball.speed for ball in balls_in(contacts)}
            solve(contacts)
            nearby.search_again(speeds)

        collide = partial(self.collide, nearby)
        queue = self.bars.swing(bars, self.balls, collide) if bars else collide()
        if self.sleepers.islands:
            self.sleepers.wake_disturbed(self.contacts)
        for ball in queue.caught:
            self.remove(ball)
        self.move()

        if contacts or queue.collided or queue.landed or queue.jammed:
            self.settle(contacts, queue)
        return queue.hits

    def update_contacts(self, pairs: list[Pair], beside_shapes: list[Ball]) -> Contacts:
        """Find the contacts afresh, and return them.

        New ones are sought among these pairs, and between these balls and shapes.
        """
        old, laws = self.contacts, self.laws
        self.contacts = between_balls(old, pairs, laws) if old or pairs else {}
        self.contacts |= with_shapes(old, beside_shapes, laws, self.outcome_of)
        return self.contacts

    def collide(self, nearby: Nearby) -> CollisionQueue:
        """Predict the step's collisions, and deal with them in order of time."""
        queue = CollisionQueue(self.laws, self.outcome_of, nearby)
        for ball in nearby.beside_shapes:
            queue.predict_shapes(ball)
        queue.predict_pairs(nearby.pairs)
        resolve_collisions(queue, self.contacts)
        return queue

    def settle(self, earlier: Contacts, queue: CollisionQueue) -> None:
        """End a step: solve the contacts again, check energy, and let islands sleep."""
        gone = set(queue.caught)
        pairs = [pair for pair in queue.collided if gone.isdisjoint(pair)]
        balls = balls_in(self.contacts) + [b for b in queue.landed if b not in gone]
        solve(self.update_contacts(pairs, balls))
        touches = earlier | self.contacts
        resting = [ball for ball, _ in touches] + queue.landed + queue.jammed
        for island in find_islands(resting, [*touches, *queue.collided]):
            limit_energy(island, self.contacts, self.laws)
            self.sleepers.try_to_sleep(island, self.contacts)
