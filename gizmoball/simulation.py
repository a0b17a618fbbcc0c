"""A running game: balls, triggers, score and seeded randomness.

A Simulation never changes its Board, so to restart is to make a new one.
"""

from collections import defaultdict, deque
from copy import deepcopy
from random import Random

from .ball import Ball
from .board import FRICTION, GRAVITY, Board
from .geometry import STEPS_PER_SECOND, Bar, Point, Segment, edges
from .gizmos import Gizmo
from .items import BallStart, KeyMove
from .physics.impacts import Hit
from .physics.laws import Laws
from .physics.world import World
from .spots import Spots

FLASH_STEPS = 18
NUDGE_SPEED = 8.0


class Simulation:
    """A board in motion. Gizmos are known here by their names."""

    def __init__(self, board: Board, seed: int | None = 0) -> None:
        """Set up a board at time 0. The same seed gives the same game."""
        self.board = board
        self.rng = Random(seed)
        self.steps = self.score = self.drained = 0
        self.gizmos = {gizmo.name: gizmo for gizmo in board.gizmos}
        self.hits = dict.fromkeys(self.gizmos, 0)
        self.wiring: dict[str | KeyMove, list[Gizmo]] = {}
        for source, target in board.links:
            if target in self.gizmos:  # Walls have no action.
                self.wiring.setdefault(source, []).append(self.gizmos[target])
        self.keys_down: dict[int, None] = {}
        self.flashes: dict[str, tuple[str, int]] = {}  # A look, and its last step.
        self.held: defaultdict[str, deque[Ball]] = defaultdict(deque)
        self.last_fired: dict[str, Ball] = {}
        self.arriving: list[Ball] = []  # Waiting in an exit for room.
        self.leaving: list[Ball] = []  # In play, but still inside a gizmo.
        self.bars: dict[str, Bar] = {}
        self.laws = Laws(*board.settings[GRAVITY][0], *board.settings[FRICTION][0])
        self.worlds = self.build_worlds()
        starts = board.balls
        self.balls = [Ball(s.name, s.platform, s.x, s.y, s.vx, s.vy) for s in starts]
        for ball, start in zip(self.balls, starts, strict=True):
            self.serve(ball, start)

    def build_worlds(self) -> dict[str, World]:
        """Give each platform a world of its own walls and its gizmos' shapes."""
        shapes: dict[str, list[Segment]] = {}
        for platform in self.board.platforms:
            shapes[platform.name] = edges(platform.corners())
            for wall in shapes[platform.name]:
                wall.owner = platform.name
        for name, gizmo in self.gizmos.items():
            catches = gizmo.catches(self)
            for shape in gizmo.shapes():
                shape.owner, shape.bounce, shape.catches = name, gizmo.bounce, catches
                shapes[gizmo.platform].append(shape)
                if isinstance(shape, Bar):
                    self.bars[name] = shape
        return {name: World(each, self.laws) for name, each in shapes.items()}

    def serve(self, ball: Ball, start: BallStart) -> None:
        """Start a ball. In an absorber it is held if still, and leaving if not."""
        ball.platform, ball.x, ball.y = start.platform, start.x, start.y
        ball.vx, ball.vy = start.vx, start.vy
        home = Spots(self.board).home(start, start.x, start.y)
        if home and start.still:
            home.catch(self, ball)
        else:
            self.release(ball, home.name if home else None)

    @property
    def time(self) -> float:
        """The seconds played."""
        return self.steps / STEPS_PER_SECOND

    def copy(self) -> "Simulation":
        """Return a game that goes on from here, sharing only what never changes."""
        fixed: list[object] = [self.board, self.gizmos, self.wiring]
        for world in self.worlds.values():
            shapes = world.index.shapes
            fixed += [s for s in shapes if not isinstance(s, Bar)]
            fixed += [] if world.bars else [world.index]
        return deepcopy(self, {id(each): each for each in fixed})

    # What a player can do

    def step(self) -> None:
        """Play 1/120 of a second: move everything, then run what was triggered."""
        self.steps += 1
        hits: list[Hit] = []
        for world in self.worlds.values():
            hits += world.step()
        if self.leaving:
            self.follow_leavers()
        if hits:
            self.react(hits)
        if self.arriving:
            self.let_in_arrivals()

    def key(self, move: KeyMove) -> None:
        """Press or release a key."""
        if move.way == "down":
            self.keys_down[move.key] = None
        else:
            self.keys_down.pop(move.key, None)
        self.trigger(move)

    def nudge(self) -> None:
        """Shake the table: throw each free ball against gravity, and a little aside."""
        if all(ball.held_by for ball in self.balls):  # Then knock them loose instead.
            for name in [name for name, queue in self.held.items() if queue]:
                self.gizmos[name].act(self)
            return
        up = -1 if self.laws.gravity >= 0 else 1
        for ball in self.balls:
            if not ball.held_by:
                ball.vx += self.rng.choice([-1, 1]) * self.rng.uniform(2, 4)
                ball.vy += up * NUDGE_SPEED
                ball.wake()

    # The rest of a step

    def react(self, hits: list[Hit]) -> None:
        """Score the hits and stow the caught balls; then fire every trigger."""
        for ball, owner, _, caught in hits:
            if gizmo := self.gizmos.get(owner):
                self.hits[owner] += 1
                self.score += gizmo.points
                if caught:
                    self.drained += gizmo.drains
                    ball.inside = None
                    gizmo.catch(self, ball)
                else:
                    gizmo.hit(self, ball)
        for hit in hits:
            self.trigger(hit.owner)

    def trigger(self, source: str | KeyMove) -> None:
        """Run the action of each gizmo that is connected to a source."""
        for gizmo in self.wiring.get(source, ()):
            gizmo.act(self)

    def follow_leavers(self) -> None:
        """Make a gizmo solid again to a ball that has got clear of it."""
        for ball in self.leaving:
            if ball.inside is None or ball not in self.worlds[ball.platform].balls:
                ball.inside = None
                continue
            gizmo = self.gizmos[ball.inside]
            if not gizmo.overlaps(ball.x, ball.y):
                ball.inside = None
                ball.wake()
            elif gizmo.hollow and (ball.asleep or ball.supported and not ball.vy):
                # Its way out was blocked. Hold it again, or it would be lost here.
                self.worlds[ball.platform].remove(ball)
                ball.inside = None
                gizmo.catch(self, ball)
        self.leaving = [ball for ball in self.leaving if ball.inside]

    def let_in_arrivals(self) -> None:
        """Put each waiting ball into play, once no other is in its way."""
        for ball in self.arriving:
            if ball.held_by and self.worlds[ball.platform].has_room(ball.x, ball.y):
                self.flash(self.gizmos[ball.held_by], "<>")
                self.release(ball, ball.held_by)
        self.arriving = [ball for ball in self.arriving if ball.held_by]

    def release(self, ball: Ball, inside: str | None) -> None:
        """Put a ball into play, perhaps inside a gizmo that it must first leave."""
        ball.held_by, ball.inside = None, inside
        self.worlds[ball.platform].add(ball)
        if inside:
            self.leaving.append(ball)

    # What a gizmo can do

    def targets(self, gizmo: Gizmo) -> list[Gizmo]:
        """Return the gizmos that this one's trigger sets off."""
        return self.wiring.get(gizmo.name, [])

    def flash(self, gizmo: Gizmo, look: str) -> None:
        """Draw a gizmo with other characters for a moment."""
        self.flashes[gizmo.name] = look, self.steps + FLASH_STEPS

    def swing(self, gizmo: Gizmo) -> None:
        """Send a gizmo's bar to the other end of its swing."""
        self.bars[gizmo.name].reverse()

    def hold(self, ball: Ball, gizmo: Gizmo, spot: Point) -> None:
        """Keep a caught ball still at a spot in a gizmo."""
        ball.held_by = gizmo.name
        ball.x, ball.y = spot
        ball.vx = ball.vy = 0.0
        self.held[gizmo.name].append(ball)

    def fire(self, gizmo: Gizmo, velocity: Point) -> None:
        """Let go of the ball that a gizmo has held longest, if the way is clear."""
        queue, last = self.held[gizmo.name], self.last_fired.get(gizmo.name)
        if not queue or (last and last.inside == gizmo.name):
            return
        if self.worlds[gizmo.platform].has_room(queue[0].x, queue[0].y):
            ball = self.last_fired[gizmo.name] = queue.popleft()
            ball.vx, ball.vy = velocity
            self.release(ball, gizmo.name)

    def send(self, ball: Ball, way_out: Gizmo) -> None:
        """Make a caught ball come out at the centre of a gizmo."""
        ball.held_by, ball.platform = way_out.name, way_out.platform
        ball.x, ball.y = way_out.centre
        self.arriving.append(ball)
