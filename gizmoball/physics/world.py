"""One platform's balls and shapes, moved a fixed step at a time."""

from functools import partial
from math import hypot

from gizmoball.physics.ball import Ball
from gizmoball.physics.bars import Bars
from gizmoball.physics.broad_phase import Pair, ShapeIndex, SortedBalls
from gizmoball.physics.collisions import resolve_collisions
from gizmoball.physics.contacts import Contacts, between_balls, solve, with_shapes
from gizmoball.physics.event_queue import EventQueue, Hit
from gizmoball.physics.geometry import BALL_DIAMETER, CONTACT_GAP, STEP, Bar, Segment
from gizmoball.physics.islands import Sleepers, find_islands, limit_energy, note_start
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
        self.contacts = {k: c for k, c in self.contacts.items() if ball not in k}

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
        bars = self.bars.all and self.start_bars()
        self.accelerate()
        near_shape, fastest = self.index.search(self.balls)
        if bars or near_shape or self.contacts or (fastest and len(self.balls) > 1):
            return self.move_among_things(bars, SortedBalls(self.balls, fastest))
        self.move()  # No ball can touch anything.
        return []

    def start_bars(self) -> list[Bar]:
        """Set spinning the bars that turn in this step, and return them."""
        bars = self.bars.start_turning()
        for ball in self.balls if bars else ():  # Even one that is asleep may be hit.
            self.index.find_shapes(ball, ball.x, ball.y, 0.0)
            ball.clearance = 0.0
        return bars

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

    def move_among_things(self, bars: list[Bar], crowd: SortedBalls) -> list[Hit]:
        """Do the rest of a step in which balls may touch things, and return the hits.

        Contacts push back after each half of gravity, and collisions come between.
        """
        note_start(self.balls, self.laws)
        pairs = crowd.pairs()
        first_contacts = self.find_contacts(pairs)
        pairs += self.solve_before_moving(crowd)
        collide = partial(self.collide, crowd, pairs)
        queue = self.bars.swing(bars, self.balls, collide) if bars else collide()
        if self.sleepers.islands:
            self.sleepers.wake_disturbed(self.contacts)
        for ball in queue.caught:
            self.remove(ball)
        self.move()
        solve(
            self.find_contacts(
                [
                    p
                    for p in queue.collided
                    if p[0] not in queue.caught and p[1] not in queue.caught
                ]
            )
        )
        self.settle(first_contacts | self.contacts, queue)
        return queue.hits

    def find_contacts(self, pairs: list[Pair]) -> Contacts:
        """Update the contacts and return them. Any of these pairs may be a new one."""
        old = self.contacts
        self.contacts = between_balls(old, pairs, self.laws) if old or pairs else {}
        self.contacts |= with_shapes(old, self.balls, self.laws, self.outcome_of)
        return self.contacts

    def solve_before_moving(self, crowd: SortedBalls) -> list[Pair]:
        """Solve the contacts, and return the further pairs that may now collide."""
        speeds = {
            b: b.speed for c in self.contacts.values() for b in (c.ball, c.other) if b
        }
        solve(self.contacts)
        pairs = []
        for ball, speed in speeds.items():
            self.index.use_clearance(ball, 0.0)
            if ball.speed > speed + CONTACT_GAP / 2 / STEP:
                pairs += crowd.pairs_with(ball)
        return pairs

    def collide(self, crowd: SortedBalls, pairs: list[Pair]) -> EventQueue:
        """Predict the step's collisions, and deal with them in order of time."""
        queue = EventQueue(self.laws, self.outcome_of, self.index, crowd)
        for ball in self.balls:
            if ball.shapes:
                queue.predict_shapes(ball)
        queue.predict_pairs(pairs)
        resolve_collisions(queue, self.contacts)
        return queue

    def settle(self, contacts: Contacts, queue: EventQueue) -> None:
        """Check the energy of each island that rests on something, and let it sleep."""
        if resting := [ball for ball, _ in contacts] + queue.landed + queue.jammed:
            for island in find_islands(resting, [*contacts, *queue.collided]):
                limit_energy(island, self.contacts, self.laws)
                self.sleepers.try_to_sleep(island, self.contacts)
