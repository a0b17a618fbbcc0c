"""A running game: balls, triggers, events and seeded randomness.

A Simulation never changes its Board, so to restart is to make a new one. Rewind
keeps deep copies of it. Start reading at `step`.
"""

from collections import Counter
from collections.abc import Callable
from copy import copy
from functools import partial
from math import dist, isfinite
from random import Random

from gizmoball.board.board import FASTEST_START, FRICTION, GRAVITY, Board
from gizmoball.board.events import ACTION, ARRIVAL, BANK, CATCH, HIT, KEY, LAUNCH, Event
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import NUDGE, BallStart, Box, KeyMove
from gizmoball.board.placement import home_of, is_held
from gizmoball.board.slips import SlipError, check_timer
from gizmoball.board.wiring import Wiring
from gizmoball.physics.ball import HELD, IN_PLAY, WAITING, Ball, Place
from gizmoball.physics.event_queue import Hit
from gizmoball.physics.geometry import STEPS_PER_SECOND, Bar, Point, Segment, edges
from gizmoball.physics.laws import Laws, Outcome
from gizmoball.physics.world import World
from gizmoball.scoreboard import Scoreboard


class Simulation:
    """A board in motion. Gizmos and platforms are known here by their names."""

    def __init__(self, board: Board, seed: int | None = 0) -> None:
        """Set up a board at time 0. The same seed gives the same game."""
        self.wiring = Wiring(board)
        self.rng = Random(seed)
        self.steps = 0
        self.gizmos: dict[str, Gizmo] = {}  # The copies that `gizmo` has made so far.
        self.ticking = [gizmo.name for gizmo in board.gizmos if has_tick(gizmo)]
        self.scoreboard = Scoreboard([gizmo.name for gizmo in board.gizmos])
        self.events: list[Event] = []  # Recorded, and waiting for `take_events`.
        # The actions that are waiting to run, each as a gizmo and what set it off.
        self.actions: list[tuple[str, str | KeyMove]] = []
        self.cause: str | KeyMove = ""  # What set off the action that is now running.
        self.triggers: Counter[str] = Counter()  # Calls of `trigger`, yet to be obeyed.
        self.timers: dict[int, list[Callable[[], None]]] = {}  # By the step when due.
        self.crossing: list[Ball] = []  # The balls that are passing through gizmos.
        self.catches = 0  # How many so far. It gives the held balls their order.
        self.bars: dict[str, Bar] = {}  # Each flipper's bar, by the flipper's name.
        self.laws = Laws(*board.settings[GRAVITY][0], *board.settings[FRICTION][0])
        self.worlds = self.build_worlds()
        self.busy: list[World] = []  # The worlds to step. The rest have nothing moving.
        starts = board.balls
        self.balls = [Ball(s.name, s.platform, s.x, s.y, s.vx, s.vy) for s in starts]
        for ball, start in zip(self.balls, starts, strict=True):
            self.serve(ball, start)

    @property
    def board(self) -> Board:
        """The board that is being played, as it is saved."""
        return self.wiring.board

    @property
    def time(self) -> float:
        """The seconds played."""
        return self.steps / STEPS_PER_SECOND

    def gizmo(self, name: str) -> Gizmo:
        """Return this game's own copy of a gizmo, whose attributes play may change.

        A copy is made only when it is first asked for, so that rewind has less to save.
        """
        if name not in self.gizmos:
            saved = self.board.find(name)
            assert isinstance(saved, Gizmo)
            self.gizmos[name] = saved.for_one_game()
        return self.gizmos[name]

    def gizmos_on(self, platform: str) -> list[Gizmo]:
        """Return a platform's gizmos as they now stand, to look at but not change."""
        items = self.board.contents(platform)
        return [self.gizmos.get(g.name, g) for g in items if isinstance(g, Gizmo)]

    def start_of(self, ball: Ball) -> BallStart:
        """Return the item that says where a ball starts, and how fast."""
        start = self.board.find(ball.name)
        assert isinstance(start, BallStart)
        return start

    # Each platform's physics

    def build_worlds(self) -> dict[str, World]:
        """Give each platform a world of its own walls and its gizmos' shapes."""
        shapes: dict[str, list[Segment]] = {}
        for platform in self.board.platforms:
            shapes[platform.name] = edges(platform.corners())
            for wall in shapes[platform.name]:
                wall.owner = platform.name
        for gizmo in self.board.gizmos:
            shapes[gizmo.platform] += self.shapes_for_world(gizmo)
        return {
            name: World(own, self.laws, self.outcome_of) for name, own in shapes.items()
        }

    def shapes_of(self, gizmo: Gizmo) -> list[Segment]:
        """Return new shapes for a gizmo, with its bar swung as far as it now is."""
        shapes, bounce, kick = gizmo.shapes(), gizmo.restitution, gizmo.kick
        for shape in shapes:
            shape.owner, shape.bounce, shape.kick = gizmo.name, bounce, kick
            if isinstance(shape, Bar) and (bar := self.bars.get(gizmo.name)):
                shape.set_angle(bar.angle)
                shape.target = bar.target
        return shapes

    def shapes_for_world(self, gizmo: Gizmo) -> list[Segment]:
        """Return `shapes_of` a gizmo, and keep its bar in `bars` for `swing`."""
        shapes = self.shapes_of(gizmo)
        self.bars |= {shape.owner: shape for shape in shapes if isinstance(shape, Bar)}
        return shapes

    def activate(self, platform: str) -> World:
        """Make sure that `step` moves a platform's world, and return that world."""
        world = self.worlds[platform]
        if world not in self.busy:
            busy = {world, *self.busy}
            self.busy = [each for each in self.worlds.values() if each in busy]
        return world

    # What a player can do

    def step(self) -> list[Event]:
        """Play 1/120 of a second, and return what has happened since the last step.

        Gizmos tick, the balls move, the gizmos that they hit react, and timers run.
        """
        self.steps += 1
        for name in self.ticking:
            self.gizmo(name).tick(self)
        hits: list[Hit] = []
        for world in self.busy:
            hits += world.step()
        if self.steps % STEPS_PER_SECOND == 0:  # Stop stepping the empty worlds.
            self.busy = [world for world in self.busy if not world.idle]
        if hits or self.crossing:
            self.follow_crossing()
            self.react(hits)
        if self.timers or self.triggers or self.actions:
            self.finish_step()
        return self.take_events()

    def take_events(self) -> list[Event]:
        """Return the events that have been recorded since this was last called."""
        events, self.events = self.events, []
        return events

    def key(self, move: KeyMove) -> None:
        """Press or release a key, and run the actions that are connected to that."""
        self.record(KEY, cause=move)
        self.queue_actions(move)
        self.run_actions()

    def knock(self, name: str) -> None:
        """Run one gizmo's action as a nudge would, to fire a ball that it holds."""
        self.actions.append((name, NUDGE))
        self.run_actions()

    # The rest of a step

    def outcome_of(self, ball: Ball, owner: str) -> Outcome:
        """Tell the physics what becomes of a ball that touches a gizmo or a wall."""
        if owner in self.worlds:  # A platform owns its walls.
            return Outcome.BOUNCE
        gizmo = self.gizmo(owner)
        if not gizmo.blocks(self, ball):
            return Outcome.PASS
        return Outcome.CATCH if gizmo.catches(self, ball) else Outcome.BOUNCE

    def follow_crossing(self) -> None:
        """Call `while_inside` for each ball that is passing through a gizmo.

        Once a ball is clear of the gizmo, they can collide again.
        """
        for ball in self.crossing:
            if ball not in self.worlds[ball.platform].balls:  # It has just been caught.
                continue
            for name in ball.inside:
                if self.gizmo(name).overlaps(ball.x, ball.y):
                    self.gizmo(name).while_inside(self, ball)
                else:
                    ball.inside = tuple(each for each in ball.inside if each != name)
                    ball.wake()
        self.crossing = [ball for ball in self.crossing if ball.inside]

    def react(self, hits: list[Hit]) -> None:
        """Tell each gizmo of a pass, a catch or a bounce. Then run the actions.

        A bounce does not count if an earlier hit in this step has already made the
        gizmo passable. So a target that two balls hit at once pays once.
        """
        solid = [  # For each hit, whether its gizmo is solid before any of them reacts.
            self.outcome_of(ball, owner) is Outcome.BOUNCE for ball, owner, _, _ in hits
        ]
        for (ball, owner, _, outcome), was_solid in zip(hits, solid, strict=True):
            if owner in self.worlds:
                self.count_hit(owner, ball)
            elif outcome is Outcome.PASS:
                self.crossing += [] if ball in self.crossing else [ball]
                self.gizmo(owner).enter(self, ball)
            elif outcome is Outcome.CATCH:
                self.count_hit(owner, ball)
                self.record(CATCH, owner, ball.name)
                self.gizmo(owner).catch(self, ball)
            elif not was_solid or self.gizmo(owner).blocks(self, ball):
                self.count_hit(owner, ball)
                self.gizmo(owner).hit(self, ball)
        self.run_actions()

    def queue_actions(self, source: str | KeyMove) -> None:
        """Queue the action of each gizmo that a gizmo, a wall or a key sets off."""
        for name in self.wiring.sets_off.get(source, ()):
            self.actions.append((name, source))

    def run_actions(self) -> None:
        """Run the queued actions. Any that they queue wait for the next call."""
        actions, self.actions = self.actions, []
        for name, self.cause in actions:
            self.record(ACTION, name, cause=self.cause)
            self.gizmo(name).act(self)
        self.cause = ""

    def finish_step(self) -> None:
        """Run the timers that are due, and then the triggers that gizmos have fired.

        Each gizmo fires at most one such trigger here, and any more wait for later
        steps. So a ring of gizmos that trigger each other cannot hang a step.
        """
        for step in self.steps - 1, self.steps:  # `send` may have just missed a step.
            for job in self.timers.pop(step, ()):
                job()
        if self.triggers:
            for name in self.triggers:
                self.queue_actions(name)
            self.triggers -= Counter(self.triggers.keys())
        self.run_actions()

    def record(
        self, kind: str, gizmo: str = "", ball: str = "", cause: str | KeyMove = ""
    ) -> None:
        """Record an event of some kind, such as HIT, and pass it to the scoreboard."""
        self.events.append(event := Event(self.time, kind, gizmo, ball, cause))
        if gizmo and gizmo not in self.worlds:
            self.scoreboard.read(event, self.gizmo(gizmo))

    # Where balls are. Only `put_in_play` and `keep_in` change `ball.place`.

    def serve(self, ball: Ball, start: BallStart) -> None:
        """Put a ball at its start, with its starting velocity.

        If that is inside an absorber, a still ball is held, and a moving one flies out.
        """
        ball.platform, ball.x, ball.y = start.platform, start.x, start.y
        ball.vx, ball.vy = start.vx, start.vy
        home = home_of(self.board, start.platform, start.x, start.y)
        if home and start.still:
            self.gizmo(home.name).catch(self, ball)
        else:
            self.put_in_play(ball, (home.name,) if home else ())

    def serve_again(self, ball: Ball) -> None:
        """Put a held ball back at its start, unless a ball or a gizmo is in the way."""
        start = self.start_of(ball)
        x, y = start.x, start.y
        blocked = not self.worlds[start.platform].has_room(x, y) or any(
            gizmo.overlaps(x, y, self.shapes_of(gizmo)) and not gizmo.houses(x, y)
            for gizmo in self.gizmos_on(start.platform)
            if dist(gizmo.centre, (x, y)) < gizmo.width + gizmo.height
        )
        if is_held(self.board, start) or not blocked:
            self.serve(ball, start)

    def put_in_play(self, ball: Ball, inside: tuple[str, ...]) -> None:
        """Put a ball into play. It passes freely out of any gizmo named in `inside`."""
        ball.place, ball.inside = Place(IN_PLAY), inside
        self.activate(ball.platform).add(ball)
        if inside and ball not in self.crossing:
            self.crossing.append(ball)

    def keep_in(self, ball: Ball, state: str, gizmo: Gizmo, point: Point) -> None:
        """Keep a ball out of play at a point in a gizmo, as HELD or as WAITING."""
        if ball in self.worlds[ball.platform].balls:
            self.worlds[ball.platform].remove(ball)
        self.catches += 1
        ball.place, ball.inside = Place(state, gizmo.name, self.catches), ()
        ball.platform, (ball.x, ball.y) = gizmo.platform, point

    def let_out(self, ball: Ball, event_kind: str) -> bool:
        """Put a held or waiting ball into play, and record a LAUNCH or an ARRIVAL.

        Return False, and do nothing, if another ball is in the way.
        """
        if not self.worlds[ball.platform].has_room(ball.x, ball.y):
            return False
        self.record(event_kind, ball.place.gizmo, ball.name)
        self.put_in_play(ball, (ball.place.gizmo,))
        return True

    def arrive(self, ball: Ball) -> None:
        """Let a ball out of the transporter that it waits in, or try next step."""
        if not self.let_out(ball, ARRIVAL):
            self.after(0, self.arrive, ball)

    # What a gizmo can do: the `Game` of board/gizmos.py

    def after(self, seconds: float, method: Callable[..., None], *args: object) -> None:
        """Call a method in so many seconds, and no sooner than the next step."""
        check_timer(method, args)
        step = self.steps + max(1, round(seconds * STEPS_PER_SECOND))
        self.timers.setdefault(step, []).append(partial(method, *args))

    def trigger(self, name: str) -> None:
        """Fire a gizmo's trigger, as this step ends."""
        self.triggers[self.checked_name(name, "game.trigger")] += 1

    def checked_name(self, name: object, call: str) -> str:
        """Return a gizmo's or a platform's name as the board spells it.

        For anything else, raise SlipError about the call that was given it.
        """
        item = self.board.find(name) if isinstance(name, str) else None
        if not isinstance(item, Box):
            raise SlipError(f"must give {call} a gizmo's name, like self.name")
        return item.name

    def count_hit(self, name: str, ball: Ball) -> None:
        """Record a hit on a gizmo or a platform's walls, score it, and fire a trigger.

        A gizmo whose `triggers` is False, such as a target, scores but fires nothing.
        """
        name = self.checked_name(name, "game.count_hit")
        self.record(HIT, name, ball.name)
        if name in self.worlds or self.gizmo(name).triggers:
            self.queue_actions(name)

    def linked(self, gizmo: Gizmo) -> list[Gizmo]:
        """Return the gizmos that this one's trigger sets off."""
        return [self.gizmo(name) for name in self.wiring.sets_off.get(gizmo.name, ())]

    def bank(self, gizmo: Gizmo) -> list[Gizmo]:
        """Return the gizmos in this one's bank, or it alone if it has none."""
        names = self.wiring.banks.get(gizmo.bank, [gizmo.name])
        return [self.gizmo(name) for name in names]

    def clear_bank(self, last: Gizmo) -> None:
        """Record that a bank is cleared, now that its `last` target has dropped.

        Each gizmo that any member of the bank is connected to then acts, just once.
        """
        self.record(BANK, last.name)
        names = [each.name for gizmo in self.bank(last) for each in self.linked(gizmo)]
        self.actions += [(name, last.name) for name in dict.fromkeys(names)]

    def move(self, gizmo: Gizmo, x: int, y: int) -> bool:
        """Move a gizmo and the balls it holds, or return False if it would not fit."""
        if x % 1 or y % 1:
            raise SlipError("must give game.move whole numbers; round them")
        moved = copy(gizmo)
        vars(moved).update(x=int(x), y=int(y))  # An assignment would be refused.
        if not self.fits(moved):
            return False
        for ball in self.balls:
            if ball.held_by == gizmo.name:
                ball.x, ball.y = ball.x + x - gizmo.x, ball.y + y - gizmo.y
        vars(gizmo).update(x=moved.x, y=moved.y)
        shapes = self.shapes_for_world(gizmo)
        self.worlds[gizmo.platform].replace_shapes(gizmo.name, shapes)
        return True

    def fits(self, gizmo: Gizmo) -> bool:
        """Return True if a gizmo is clear of the walls, the other gizmos and balls."""
        platform = self.board.platform(gizmo.platform)
        others = [g for g in self.gizmos_on(gizmo.platform) if g.name != gizmo.name]
        balls, shapes = self.worlds[gizmo.platform].balls, self.shapes_of(gizmo)
        return (
            platform.contains(gizmo.x, gizmo.y, gizmo.width, gizmo.height)
            and set(gizmo.cells()).isdisjoint(c for g in others for c in g.cells())
            and not any(gizmo.overlaps(ball.x, ball.y, shapes) for ball in balls)
        )

    def swing(self, gizmo: Gizmo) -> None:
        """Send a flipper's bar to the other end of its swing."""
        self.bars[gizmo.name].reverse()
        self.activate(gizmo.platform)

    def is_clear(self, gizmo: Gizmo) -> bool:
        """Return True if no ball is passing through a gizmo."""
        balls = self.worlds[gizmo.platform].balls
        return not any(gizmo.name in ball.inside for ball in balls)

    def balls_near(self, gizmo: Gizmo, distance: float) -> list[Ball]:
        """Return the balls in play on a gizmo's platform, this near to its centre.

        They are woken, in case the gizmo goes on to set their velocities by hand.
        """
        balls, centre = self.worlds[gizmo.platform].balls, gizmo.centre
        near = [ball for ball in balls if dist(centre, (ball.x, ball.y)) <= distance]
        for ball in near:
            ball.wake()
        return near

    def push(self, ball: Ball, dvx: float, dvy: float) -> None:
        """Add to the velocity of a ball in play, up to the speed limit, and wake it."""
        if not (isfinite(dvx) and isfinite(dvy)):
            raise SlipError("must give game.push finite numbers; check its divisions")
        if not ball.held_by:
            ball.push(dvx, dvy)
            excess = max(1.0, ball.speed / FASTEST_START)
            ball.vx, ball.vy = ball.vx / excess, ball.vy / excess

    def hold(self, ball: Ball, gizmo: Gizmo, point: Point) -> None:
        """Keep a caught ball still at a point in a gizmo."""
        self.keep_in(ball, HELD, gizmo, point)
        ball.vx = ball.vy = 0.0

    def held(self, gizmo: Gizmo) -> list[Ball]:
        """Return the balls that a gizmo holds, in the order that it caught them."""
        balls = [ball for ball in self.balls if ball.place[:2] == (HELD, gizmo.name)]
        return sorted(balls, key=lambda ball: ball.place)

    def launch(self, ball: Ball, velocity: Point) -> bool:
        """Fire a held ball, or return False if another is in the way."""
        if launched := self.let_out(ball, LAUNCH):
            ball.vx, ball.vy = velocity
        return launched

    def send(self, ball: Ball, way_out: Gizmo) -> None:
        """Make a caught ball come out at the centre of a gizmo, as this step ends.

        It keeps its velocity. If another ball is in the way, it waits there.
        """
        self.keep_in(ball, WAITING, way_out, way_out.centre)
        self.timers.setdefault(self.steps, []).append(partial(self.arrive, ball))


def has_tick(gizmo: Gizmo) -> bool:
    """Return True if a gizmo's kind has a `tick` method of its own to run."""
    return callable(gizmo.tick) and type(gizmo).tick is not Gizmo.tick
