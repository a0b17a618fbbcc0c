"""One platform's balls and shapes, moved a fixed step at a time."""

from math import hypot

from gizmoball.physics.ball import Ball
from gizmoball.physics.bars import Bars, in_range
from gizmoball.physics.contacts import lie_on_shapes, slide, trim
from gizmoball.physics.geometry import (
    BALL_DIAMETER,
    STEP,
    TINY,
    Bar,
    Segment,
)
from gizmoball.physics.impacts import play
from gizmoball.physics.laws import Laws, Meet
from gizmoball.physics.nearby import Crowd, ShapeIndex
from gizmoball.physics.sleep import Sleepers
from gizmoball.physics.timeline import NO_NEWS, Hit, News, Timeline


class World:
    """Everything on one platform that can touch."""

    def __init__(self, shapes: list[Segment], laws: Laws, meet: Meet) -> None:
        """Start with no balls."""
        self.laws, self.meet = laws, meet
        self.index = ShapeIndex(shapes)
        self.bars = Bars([shape for shape in shapes if isinstance(shape, Bar)])
        self.sleepers = Sleepers(laws, meet)
        self.balls: list[Ball] = []
        self.added = 0

    def fixed_parts(self) -> list[object]:
        """Return what never changes, which copies of this world can share."""
        shapes = [shape for shape in self.index.shapes if not isinstance(shape, Bar)]
        return [*shapes] if self.bars.all else [*shapes, self.index]

    @property
    def idle(self) -> bool:
        """Whether a step has nothing to do, until a ball is added or a bar reversed."""
        return not self.balls and all(b.angle == b.target for b in self.bars.all)

    def add(self, ball: Ball) -> None:
        """Put a ball into play."""
        ball.wake()
        ball.supported, ball.tilt = False, 0.0
        ball.number = self.added = self.added + 1
        self.balls.append(ball)

    def remove(self, ball: Ball) -> None:
        """Take a ball out of play."""
        self.balls.remove(ball)
        ball.wake()  # So that the next step wakes any that lay on it.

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
        if self.sleepers.riders or self.sleepers.fickle:
            self.sleepers.wake_unsupported()
        bars = self.bars.all and self.bars.turning()
        news = self.swing(bars) if bars else self.bounce()
        for ball in news.caught:
            self.remove(ball)
        if stopped := self.fly():
            self.doze(stopped, news.disturbed)
        return news.hits

    def swing(self, bars: list[Bar]) -> News:
        """Wake the balls near turning bars, and bounce."""
        near = [ball for ball in self.balls if in_range(bars, ball)]
        for ball in near:
            ball.wake()
        self.sleepers.wake_riders(near)
        return self.bars.swing(bars, self.balls, self.bounce)

    def bounce(self) -> News:
        """Aim the balls, and play their meetings if there can be any."""
        striking, fastest = self.aim()
        if not (striking or (fastest and len(self.balls) > 1)):
            return NO_NEWS
        crowd = Crowd(self.balls, fastest)
        timeline = Timeline(self.laws, self.meet, self.index, crowd)
        for ball in striking:
            timeline.foresee_shapes(ball, ball.x, ball.y)
        if len(self.balls) > 1:
            timeline.foresee_pairs(crowd.pairs())
        play(timeline)
        return timeline.news

    def aim(self) -> tuple[list[Ball], float]:
        """Set each path; return the balls that head into shapes, and the top speed."""
        laws, striking, fastest = self.laws, [], 0.0
        for ball in self.balls:
            if ball.asleep:
                continue
            vx, vy = ball.vx, ball.vy
            friction = laws.keep - laws.drag * hypot(vx, vy)
            if friction < 0.0:
                friction = 0.0
            vx, vy = vx * friction, vy * friction
            ball.energy = 0.5 * (vx * vx + vy * vy) - laws.gravity * ball.y
            vy += laws.half_gravity
            if ball.supports:
                vx, vy = slide(vx, vy, ball.supports)
            ball.vx, ball.vy = vx, vy
            speed = hypot(vx, vy)
            if speed > fastest:
                fastest = speed
            ball.room -= speed * STEP
            if ball.room <= 0.0:
                self.index.survey(ball, ball.x, ball.y, speed * STEP)
                for shape in ball.shapes:
                    if shape.impact(ball.x, ball.y, vx, vy, 0.0) <= STEP:
                        striking.append(ball)
                        break
        return striking, fastest

    def fly(self) -> list[Ball]:
        """Move each ball to its path's end; return those that went nowhere."""
        laws, stopped = self.laws, []
        for ball in self.balls:
            if ball.asleep:
                continue
            vx, vy = ball.vx, ball.vy
            ball.x += vx * STEP
            ball.y += vy * STEP
            if hypot(vx, vy) <= ball.creep:
                stopped.append(ball)
            ball.vy = vy = vy + laws.half_gravity
            if ball.supported or ball.supports:
                ball.supported, ball.tilt, ball.supports = False, 0.0, ()
            if ball.shapes:
                lie_on_shapes(ball, laws, self.meet)
            if 0.5 * (vx * vx + vy * vy) - laws.gravity * ball.y > ball.energy + TINY:
                trim(ball, laws)
        return stopped

    def doze(self, stopped: list[Ball], disturbed: set[Ball]) -> None:
        """Offer sleep to balls that have stopped, unless they were hit or woken."""
        crowd = Crowd(self.balls, 0.0)
        for ball in stopped:
            if ball not in disturbed:
                self.sleepers.doze(ball, crowd)
