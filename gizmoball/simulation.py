"""A running game: balls, triggers, events and seeded randomness.

A Simulation never changes its Board, so to restart is to make a new one.
"""

from collections.abc import Callable
from copy import copy, deepcopy
from functools import partial
from random import Random
from typing import Any

from gizmoball.board.board import FRICTION, GRAVITY, Board
from gizmoball.board.events import ACTION, ARRIVAL, BANK, CATCH, HIT, KEY, LAUNCH, Event
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import BallStart, KeyMove
from gizmoball.board.placement import home_of
from gizmoball.physics.ball import HELD, IN_PLAY, WAITING, Ball, Place
from gizmoball.physics.geometry import STEPS_PER_SECOND, Bar, Point, Segment, edges
from gizmoball.physics.laws import Laws, Outcome
from gizmoball.physics.timeline import Hit
from gizmoball.physics.world import World
from gizmoball.scoreboard import Scoreboard

NUDGE_SPEED = 8.0


class Simulation:
    """A board in motion. Gizmos are known here by their names."""

    def __init__(self, board: Board, seed: int | None = 0) -> None:
        """Set up a board at time 0. The same seed gives the same game."""
        self.board = board
        self.rng = Random(seed)
        self.steps = 0
        self.saved = {gizmo.name: gizmo for gizmo in board.gizmos}
        self.gizmos: dict[str, Gizmo] = {}  # This game's own; see `gizmo`.
        self.wiring: dict[str | KeyMove, list[str]] = {}
        for source, target in board.links:
            if target in self.saved:  # Walls have no action.
                self.wiring.setdefault(source, []).append(target)
        self.banks: dict[str, list[str]] = {}
        for name, gizmo in self.saved.items():
            if gizmo.bank:
                self.banks.setdefault(gizmo.bank, []).append(name)
        self.scoreboard = Scoreboard(list(self.saved))
        self.events: list[Event] = []  # Since the last step ended.
        self.triggered: list[tuple[str, str | KeyMove]] = []  # Gizmos, and causes.
        self.cause: str | KeyMove = ""
        self.timers: dict[int, list[Callable[[], None]]] = {}  # By step.
        self.crossing: list[Ball] = []  # Passing through gizmos.
        self.turn = 0  # Counts the balls that are caught, to keep them in order.
        self.bars: dict[str, Bar] = {}
        self.laws = Laws(*board.settings[GRAVITY][0], *board.settings[FRICTION][0])
        self.worlds = self.build_worlds()
        self.busy: list[World] = []  # Only these are stepped; see `stir`.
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
        for name, gizmo in self.saved.items():
            fickle, kick = type(gizmo).blocks is not Gizmo.blocks, gizmo.kick
            for shape in gizmo.shapes():
                shape.owner, shape.fickle = name, fickle
                shape.bounce, shape.kick = gizmo.restitution, kick
                shapes[gizmo.platform].append(shape)
                if isinstance(shape, Bar):
                    self.bars[name] = shape
        return {name: World(own, self.laws, self.meet) for name, own in shapes.items()}

    def stir(self, platform: str) -> World:
        """Return a platform's world, which is stepped from now until it is idle."""
        world = self.worlds[platform]
        if world not in self.busy:
            busy = {world, *self.busy}
            self.busy = [each for each in self.worlds.values() if each in busy]
        return world

    def gizmo(self, name: str) -> Gizmo:
        """Return this game's own copy of a gizmo, in which it may remember things.

        Each is made when it is first wanted, so rewind has few to keep.
        """
        if name not in self.gizmos:
            self.gizmos[name] = self.saved[name].for_one_game()
        return self.gizmos[name]

    def start_of(self, ball: Ball) -> BallStart:
        """Return a ball as the board has it."""
        start = self.board.find(ball.name)
        assert isinstance(start, BallStart)
        return start

    def keys_for(self, name: str) -> list[int]:
        """Return the keys that run a gizmo's action."""
        sources = [link.source for link in self.board.links_of(name)]
        return [source.key for source in sources if isinstance(source, KeyMove)]

    @property
    def time(self) -> float:
        """The seconds played."""
        return self.steps / STEPS_PER_SECOND

    def __deepcopy__(self, copies: dict[int, Any]) -> "Simulation":
        """Return a game that goes on from here, sharing only what never changes."""
        fixed: list[object] = [self.board, self.saved, self.wiring, self.banks]
        for world in self.worlds.values():
            fixed += world.fixed_parts()
        copies |= {id(each): each for each in fixed}
        twin = copies[id(self)] = copy(self)
        vars(twin).update(deepcopy(vars(self), copies))
        return twin

    # What a player can do

    def step(self) -> list[Event]:
        """Play 1/120 of a second, and return what has happened since the last step."""
        self.steps += 1
        hits: list[Hit] = []
        for world in self.busy:
            hits += world.step()
        if not self.steps % STEPS_PER_SECOND:
            self.busy = [world for world in self.busy if not world.idle]
        if hits or self.crossing:
            self.follow_crossing()
            self.react(hits)
        if self.timers or self.triggered:
            self.run_timers()
        events, self.events = self.events, []
        return events

    def key(self, move: KeyMove) -> None:
        """Press or release a key."""
        self.record(KEY, cause=move)
        self.trigger(move)
        self.run_actions()

    def nudge(self) -> None:
        """Shake the table: throw each free ball against gravity, and a little aside."""
        free = [ball for ball in self.balls if not ball.held_by]
        up = -1 if self.laws.gravity >= 0 else 1
        for ball in free:
            ball.vx += self.rng.choice([-1, 1]) * self.rng.uniform(2, 4)
            ball.vy += up * NUDGE_SPEED
            ball.wake()
        if not free:  # Then knock them loose instead.
            for name in dict.fromkeys(ball.place.gizmo for ball in self.balls):
                self.gizmo(name).act(self)

    # The rest of a step

    def meet(self, ball: Ball, owner: str) -> Outcome:
        """Tell the physics what becomes of a ball that touches a gizmo or a wall."""
        if owner not in self.saved:
            return Outcome.BOUNCE
        gizmo = self.gizmo(owner)
        if not gizmo.blocks(self, ball):
            return Outcome.PASS
        return Outcome.CATCH if gizmo.catches(self, ball) else Outcome.BOUNCE

    def follow_crossing(self) -> None:
        """Make a gizmo solid again to a ball that has got clear of it."""
        for ball in self.crossing:
            if ball not in self.worlds[ball.platform].balls:  # It has just been caught.
                continue
            for name in ball.inside:
                if not self.saved[name].overlaps(ball.x, ball.y):
                    ball.inside = tuple(each for each in ball.inside if each != name)
                    ball.wake()
                elif ball.at_rest:
                    self.gizmo(name).strand(self, ball)
        self.crossing = [ball for ball in self.crossing if ball.inside]

    def react(self, hits: list[Hit]) -> None:
        """Let each gizmo deal with the balls that met it; then run every action."""
        for ball, owner, _, outcome in hits:
            if outcome is Outcome.PASS:
                self.crossing += [] if ball in self.crossing else [ball]
                self.gizmo(owner).enter(self, ball)
                continue
            self.count_hit(owner, ball)
            if outcome is Outcome.CATCH:
                self.record(CATCH, owner, ball.name)
                self.gizmo(owner).catch(self, ball)
            elif owner in self.saved:
                self.gizmo(owner).hit(self, ball)
        self.run_actions()

    def trigger(self, source: str | KeyMove) -> None:
        """Line up the action of each gizmo that is connected to a source."""
        self.triggered += [(name, source) for name in self.wiring.get(source, ())]

    def run_actions(self) -> None:
        """Run the actions that have been lined up."""
        triggered, self.triggered = self.triggered, []
        for name, self.cause in triggered:
            self.record(ACTION, name, cause=self.cause)
            self.gizmo(name).act(self)
        self.cause = ""

    def run_timers(self) -> None:
        """Do what was put off until this step."""
        for job in self.timers.pop(self.steps, ()):
            job()
        self.run_actions()

    def record(
        self, kind: str, gizmo: str = "", ball: str = "", cause: str | KeyMove = ""
    ) -> None:
        """Add an event to the stream."""
        self.events.append(event := Event(self.time, kind, gizmo, ball, cause))
        if gizmo in self.saved:
            self.scoreboard.read(event, self.gizmo(gizmo))

    # Where balls are. Only `release` and `stow` change a ball's place.

    def serve(self, ball: Ball, start: BallStart) -> None:
        """Start a ball. In an absorber it is held if still, and leaving if not."""
        ball.platform, ball.x, ball.y = start.platform, start.x, start.y
        ball.vx, ball.vy = start.vx, start.vy
        home = home_of(self.board, start.platform, start.x, start.y)
        if home and start.still:
            self.gizmo(home.name).catch(self, ball)
        else:
            self.release(ball, (home.name,) if home else ())

    def serve_again(self, ball: Ball) -> None:
        """Put a held ball back at its start, unless another is in the way."""
        start = self.start_of(ball)
        if self.worlds[start.platform].has_room(start.x, start.y):
            self.serve(ball, start)

    def release(self, ball: Ball, inside: tuple[str, ...]) -> None:
        """Put a ball into play, perhaps inside a gizmo that it must first leave."""
        ball.place, ball.inside = Place(IN_PLAY), inside
        self.stir(ball.platform).add(ball)
        if inside and ball not in self.crossing:
            self.crossing.append(ball)

    def stow(self, ball: Ball, state: str, gizmo: Gizmo, spot: Point) -> None:
        """Keep a ball out of play, at a spot in a gizmo."""
        if ball in self.worlds[ball.platform].balls:
            self.worlds[ball.platform].remove(ball)
        self.turn += 1
        ball.place, ball.inside = Place(state, gizmo.name, self.turn), ()
        ball.platform, (ball.x, ball.y) = gizmo.platform, spot

    def let_out(self, ball: Ball, kind: str) -> bool:
        """Put a stowed ball into play where it is, unless another is in the way."""
        if not self.worlds[ball.platform].has_room(ball.x, ball.y):
            return False
        self.record(kind, ball.place.gizmo, ball.name)
        self.release(ball, (ball.place.gizmo,))
        return True

    def arrive(self, ball: Ball) -> None:
        """Let a ball out of the exit that it waits in, or try again next step."""
        if not self.let_out(ball, ARRIVAL):
            self.after(0, self.arrive, ball)

    # What a gizmo can do: the `Game` of board/gizmos.py

    def linked(self, gizmo: Gizmo) -> list[Gizmo]:
        """Return the gizmos that this one's trigger sets off."""
        return [self.gizmo(name) for name in self.wiring.get(gizmo.name, ())]

    def bank(self, gizmo: Gizmo) -> list[Gizmo]:
        """Return the gizmos in this one's bank, or it alone if it has none."""
        return [self.gizmo(name) for name in self.banks.get(gizmo.bank, [gizmo.name])]

    def clear_bank(self, last: Gizmo) -> None:
        """Run, once, the action of all that is connected to any gizmo of a bank."""
        self.record(BANK, last.name)
        names = [each.name for gizmo in self.bank(last) for each in self.linked(gizmo)]
        self.triggered += [(name, last.name) for name in dict.fromkeys(names)]

    def is_clear(self, gizmo: Gizmo) -> bool:
        """Return True if no ball is on a gizmo."""
        balls = self.worlds[gizmo.platform].balls
        return not any(gizmo.name in ball.inside for ball in balls)

    def count_hit(self, name: str, ball: Ball) -> None:
        """Score a hit on a gizmo, and fire its trigger."""
        self.record(HIT, name, ball.name)
        if name not in self.saved or self.saved[name].triggers:
            self.trigger(name)

    def after(self, seconds: float, method: Callable[..., None], *args: object) -> None:
        """Call a method in so many seconds, and no sooner than the next step."""
        step = self.steps + max(1, round(seconds * STEPS_PER_SECOND))
        self.timers.setdefault(step, []).append(partial(method, *args))

    def swing(self, gizmo: Gizmo) -> None:
        """Send a gizmo's bar to the other end of its swing."""
        self.bars[gizmo.name].reverse()
        self.stir(gizmo.platform)

    def hold(self, ball: Ball, gizmo: Gizmo, spot: Point) -> None:
        """Keep a caught ball still at a spot in a gizmo."""
        self.stow(ball, HELD, gizmo, spot)
        ball.vx = ball.vy = 0.0

    def held(self, gizmo: Gizmo) -> list[Ball]:
        """Return the balls that a gizmo holds, the first that it caught first."""
        balls = [ball for ball in self.balls if ball.place[:2] == (HELD, gizmo.name)]
        return sorted(balls, key=lambda ball: ball.place.turn)

    def launch(self, ball: Ball, velocity: Point) -> bool:
        """Fire a held ball, or return False if another is in the way."""
        if launched := self.let_out(ball, LAUNCH):
            ball.vx, ball.vy = velocity
        return launched

    def send(self, ball: Ball, way_out: Gizmo) -> None:
        """Make a caught ball come out at the centre of a gizmo, as this step ends."""
        self.stow(ball, WAITING, way_out, way_out.centre)
        self.timers.setdefault(self.steps, []).append(partial(self.arrive, ball))
