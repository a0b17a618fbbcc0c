"""One platform's balls and shapes, moved a fixed step at a time."""

from math import hypot

from gizmoball.physics.ball import Ball
from gizmoball.physics.contacts import lie_on_shapes, part, slide, touching
from gizmoball.physics.geometry import (
    BALL_DIAMETER,
    HALF_STEP,
    STEP,
    TINY,
    Bar,
    Segment,
)
from gizmoball.physics.impacts import Hit, Sweep
from gizmoball.physics.laws import Laws, Meet, Outcome
from gizmoball.physics.nearby import Crowd, Pair, ShapeIndex

GENTLE_PUSH = 0.017  # A push this small cannot sink a ball far into the next thing.
CRUSHED_DEPTH = 0.045  # Deeper than this after every pass: the move is taken back.
MOST_PASSES = 8
CALM_DISTANCE = 0.025  # A ball that stays this close to one spot...
CALM_STEPS = 30  # ...for this long may sleep.
BAR_RANGE = 3.0  # A swing cannot disturb a slow ball that is further from the pivot.


class World:
    """Everything on one platform that can touch."""

    def __init__(self, shapes: list[Segment], laws: Laws, meet: Meet) -> None:
        """Start with no balls."""
        self.laws, self.meet = laws, meet
        self.fickle = any(shape.fickle for shape in shapes)
        self.index = ShapeIndex(shapes)
        self.bars = [shape for shape in shapes if isinstance(shape, Bar)]
        self.balls: list[Ball] = []

    def fixed_parts(self) -> list[object]:
        """Return what never changes, which copies of this world can share."""
        shapes = [shape for shape in self.index.shapes if not isinstance(shape, Bar)]
        return [*shapes] if self.bars else [*shapes, self.index]

    def add(self, ball: Ball) -> None:
        """Put a ball into play."""
        ball.wake()
        ball.supported, ball.tilt = False, 0.0
        self.balls.append(ball)

    def remove(self, ball: Ball) -> None:
        """Take a ball out of play, and let any that lay on it fall."""
        self.balls.remove(ball)
        self.wake_near(ball.start_x, ball.start_y, 2 * BALL_DIAMETER)

    def has_room(self, x: float, y: float) -> bool:
        """Return True if a ball at (x, y) would overlap no other."""
        return all(hypot(b.x - x, b.y - y) >= BALL_DIAMETER for b in self.balls)

    def wake_near(self, x: float, y: float, distance: float) -> None:
        """Wake the balls within a distance of (x, y)."""
        for ball in self.balls:
            if hypot(ball.x - x, ball.y - y) < distance:
                ball.wake()

    def step(self) -> list[Hit]:
        """Move everything on by one step, and return what the balls hit."""
        if self.fickle:
            self.wake_unsupported()
        swinging = [bar for bar in self.bars if bar.angle != bar.target]
        hits = self.swing(swinging) if swinging else self.advance([])[0]
        # A square has four sides, and a hit on its corner is a hit on two of them.
        return list(dict.fromkeys(hits)) if hits else hits

    def wake_unsupported(self) -> None:
        """Wake the sleeping balls beside each shape that no longer blocks them."""
        for ball in self.balls:
            for shape in ball.shapes if ball.asleep else ():
                if shape.fickle and self.meet(ball, shape.owner) is Outcome.PASS:
                    self.wake_near(ball.x, ball.y, 2 * BALL_DIAMETER)

    def swing(self, bars: list[Bar]) -> list[Hit]:
        """Take a step with bars turning; if one crushes a ball, retry without it."""
        angles = {bar: bar.angle for bar in bars}
        saved = [(b, b.x, b.y, b.vx, b.vy, b.tilt) for b in self.balls]
        insides = {ball: ball.inside for ball in self.balls}
        for bar in bars:
            self.wake_near(bar.x, bar.y, BAR_RANGE)
        hits, taken_back = self.advance(bars)
        free = [
            bar
            for bar in bars
            if all(bar.touch(ball.x, ball.y)[0] > -TINY for ball in taken_back)
        ]
        if free == bars:
            return hits
        for bar, angle in angles.items():
            bar.set_angle(angle)
        self.balls = [state[0] for state in saved]
        for ball, *state in saved:
            ball.x, ball.y, ball.vx, ball.vy, ball.tilt = state
            ball.inside = insides[ball]
            ball.wake()
        return self.swing(free)

    def advance(self, bars: list[Bar]) -> tuple[list[Hit], list[Ball]]:
        """Run the phases of a step; return the hits, and the balls that were stuck."""
        angles = [bar.start_step() for bar in bars]
        striking = self.aim()
        hits: list[Hit] = []
        jammed: list[Ball] = []
        pairs: list[Pair] = []
        if striking or len(self.balls) > 1:
            hits, jammed, pairs = self.bounce(striking)
        for bar, angle in zip(bars, angles, strict=True):
            bar.set_angle(angle)
        near_shapes = self.fly()
        if jammed or ((near_shapes or pairs) and not self.settle(near_shapes, pairs)):
            jammed = self.untangle(jammed)
        return hits, jammed

    def aim(self) -> list[Ball]:
        """Set each ball's path for the step; return those whose path meets a shape."""
        laws = self.laws
        keep, drag = 1 - laws.mu * STEP, laws.mu2 * STEP
        half_gravity, margin = laws.gravity * HALF_STEP, laws.margin
        striking = []
        for ball in self.balls:
            ball.start_x, ball.start_y = ball.x, ball.y
            if ball.asleep:
                continue
            vx, vy = ball.vx, ball.vy
            friction = keep - drag * hypot(vx, vy)
            if friction < 0:
                friction = 0.0
            vx, vy = vx * friction, vy * friction + half_gravity
            if ball.supports:
                vx, vy = slide(vx, vy, ball.supports)
            ball.vx, ball.vy = vx, vy
            ball.mid_x = x = ball.x + vx * HALF_STEP
            ball.mid_y = y = ball.y + vy * HALF_STEP
            ball.reach = reach = hypot(vx, vy) * HALF_STEP + margin
            if hypot(x - ball.seen_x, y - ball.seen_y) + reach > ball.room:
                self.index.survey(ball)
                for shape in ball.shapes:
                    if shape.impact(ball.x, ball.y, vx, vy, 0.0) <= STEP:
                        striking.append(ball)
                        break
        return striking

    def bounce(self, striking: list[Ball]) -> tuple[list[Hit], list[Ball], list[Pair]]:
        """Play the impacts; return the hits, the jammed balls and the close pairs."""
        sweep = Sweep(self.laws, self.index, Crowd(self.balls), self.meet)
        sweep.run(striking)
        pairs = sweep.pairs
        for ball in sweep.stopped:
            self.remove(ball)
            pairs = [pair for pair in pairs if ball not in pair]
        return sweep.hits, sweep.jammed, pairs

    def fly(self) -> list[Ball]:
        """Move each ball to its path's end; return those that may touch a shape."""
        half_gravity = self.laws.gravity * HALF_STEP
        near_shapes = []
        for ball in self.balls:
            if ball.asleep:
                continue
            ball.x = x = ball.x + ball.vx * STEP
            ball.y = y = ball.y + ball.vy * STEP
            if hypot(x - ball.calm_x, y - ball.calm_y) > CALM_DISTANCE:
                ball.calm_x, ball.calm_y, ball.calm = x, y, 0
            elif self.dozes(ball):
                continue
            ball.vy += half_gravity
            if ball.supported:
                ball.supported = ball.piled = False
                ball.tilt, ball.supports = 0.0, []
            if ball.shapes:
                near_shapes.append(ball)
        return near_shapes

    def dozes(self, ball: Ball) -> bool:
        """Count a calm step, and put a ball to sleep if it would stay where it is."""
        ball.calm += 1
        # A lone ball stops by itself. A piled one keeps a speed that takes it nowhere,
        # so the longer it stays put, the less that speed is believed.
        still = self.laws.rest_speed * ball.calm / CALM_STEPS if ball.piled else TINY
        borne = ball.supported or not self.laws.gravity
        if ball.calm > CALM_STEPS and borne and ball.speed <= still:
            ball.x, ball.y = ball.start_x, ball.start_y
            ball.asleep = True
            ball.vx = ball.vy = 0.0
        return ball.asleep

    def settle(self, near_shapes: list[Ball], pairs: list[Pair]) -> bool:
        """Make one pass over all contacts; return True if every push was gentle."""
        laws = self.laws
        pushes = [lie_on_shapes(ball, laws, self.meet) for ball in near_shapes]
        for a, b in pairs:
            if a.asleep != b.asleep and not (a.calm and b.calm):
                a.rouse()
                b.rouse()
        contacts = touching(pairs, laws.gravity)
        pushes += [part(lower, upper, laws) for lower, upper in contacts]
        pushed = {ball: None for pair in contacts for ball in pair if ball.shapes}
        pushes += [lie_on_shapes(ball, laws, self.meet) for ball in pushed]
        return max(pushes, default=0.0) <= GENTLE_PUSH

    def untangle(self, jammed: list[Ball]) -> list[Ball]:
        """Ease a crush apart, and take back the moves of the balls left sunk or jammed.

        Every ball was in a sound place when the step began, so this always works.
        Return the balls that went back.
        """
        for _ in range(MOST_PASSES):
            if self.settle(*self.look_around()):
                break
        self.balls += jammed
        taken_back: list[Ball] = []
        stuck = jammed or self.crushed()
        while stuck:
            for ball in stuck:
                ball.x, ball.y = ball.start_x, ball.start_y
                ball.vx, ball.vy = ball.vx / 2, ball.vy / 2
                ball.supports = []
            taken_back += stuck
            stuck = [ball for ball in self.crushed() if ball not in taken_back]
        return taken_back

    def look_around(self) -> tuple[list[Ball], list[Pair]]:
        """Return the balls near shapes and the close pairs, where they now stand."""
        for ball in self.balls:
            ball.mid_x, ball.mid_y, ball.reach = ball.x, ball.y, CRUSHED_DEPTH
            self.index.survey(ball)
        near_shapes = [ball for ball in self.balls if ball.shapes and not ball.asleep]
        return near_shapes, Crowd(self.balls).pairs()

    def crushed(self) -> list[Ball]:
        """Return the balls that are sunk too far into a shape or each other."""
        near_shapes, pairs = self.look_around()
        sunk = [
            ball
            for ball in near_shapes
            if min(s.touch(ball.x, ball.y)[0] for s in ball.shapes) < -CRUSHED_DEPTH
        ]
        for a, b in pairs:
            if hypot(a.x - b.x, a.y - b.y) < BALL_DIAMETER - CRUSHED_DEPTH:
                sunk += a, b
        return list(dict.fromkeys(sunk))
