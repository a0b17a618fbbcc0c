"""A running game: balls, triggers, events and seeded randomness.

A Simulation never changes its Board, so to restart is to make a new one. Rewind
keeps deep copies of it.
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
from gizmoball.board.items import NUDGE, BallStart, KeyMove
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
        self.gizmos: dict[str, Gizmo] = {}  # Those that play has reached; see `gizmo`.
        self.ticking = [gizmo.name for gizmo in board.gizmos if has_tick(gizmo)]
        self.scoreboard = Scoreboard([gizmo.name for gizmo in board.gizmos])
        self.events: list[Event] = []  # Since the last step ended.
        self.actions: list[tuple[str, str | KeyMove]] = []  # To run: gizmo and cause.
        self.cause: str | KeyMove = ""
        self.triggers: Counter[str] = Counter()  # Calls of `trigger`, yet to be obeyed.
        self.timers: dict[int, list[Callable[[], None]]] = {}  # By the step when due.
        self.crossing: list[Ball] = []  # Those that are passing through gizmos.
        self.lent: list[Ball] = []  # Returned by `balls_near` since the balls moved.
        self.catches = 0  # Numbers the held balls, to keep them in order.
        self.bars: dict[str, Bar] = {}
        self.laws = Laws(*board.settings[GRAVITY][0], *board.settings[FRICTION][0])
        self.worlds = self.build_worlds()
        self.busy: list[World] = []  # Only these are stepped; see `activate`.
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
        """Return this game's own copy of a gizmo, in which it may remember things.

        Each is made when it is first wanted, so rewind has few to copy.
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
        """Return a ball as the board has it."""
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
            shapes[gizmo.platform] += self.note_bars(self.shapes_of(gizmo))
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

    def note_bars(self, shapes: list[Segment]) -> list[Segment]:
        """Remember the bars among shapes that are going into a world; return all."""
        self.bars |= {shape.owner: shape for shape in shapes if isinstance(shape, Bar)}
        return shapes

    def activate(self, platform: str) -> World:
        """Return a platform's world, which is stepped from now until it is idle."""
        world = self.worlds[platform]
        if world not in self.busy:
            busy = {world, *self.busy}
            self.busy = [each for each in self.worlds.values() if each in busy]
        return world

    # What a player can do

    def step(self) -> list[Event]:
        """Play 1/120 of a second, and return what has happened since the last step."""
        self.steps += 1
        if self.ticking or self.lent:
            self.run_ticks()
        hits: list[Hit] = []
        for world in self.busy:
            hits += world.step()
        if not self.steps % STEPS_PER_SECOND:
            self.busy = [world for world in self.busy if not world.idle]
        if hits or self.crossing:
            self.follow_crossing()
            self.react(hits)
        if self.timers or self.triggers or self.actions:
            self.finish_step()
        events, self.events = self.events, []
        return events

    def key(self, move: KeyMove) -> None:
        """Press or release a key."""
        self.record(KEY, cause=move)
        self.queue_actions(move)
        self.run_actions()

    def knock(self, name: str) -> None:
        """Run a gizmo's action with no key, to free a ball that it holds."""
        self.actions.append((name, NUDGE))
        self.run_actions()

    # The rest of a step

    def run_ticks(self) -> None:
        """Run each `tick`, and wake any ball whose velocity a gizmo set by hand."""
        for name in self.ticking:
            self.gizmo(name).tick(self)
        for ball in self.lent:
            if ball.asleep and ball.speed:
                ball.wake()
        self.lent = []

    def outcome_of(self, ball: Ball, owner: str) -> Outcome:
        """Tell the physics what becomes of a ball that touches a gizmo or a wall."""
        if owner in self.worlds:  # A platform owns its walls.
            return Outcome.BOUNCE
        gizmo = self.gizmo(owner)
        if not gizmo.blocks(self, ball):
            return Outcome.PASS
        return Outcome.CATCH if gizmo.catches(self, ball) else Outcome.BOUNCE

    def follow_crossing(self) -> None:
        """Tell each gizmo of the balls inside it, and forget those that have left."""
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
        """Let each gizmo deal with the balls that reached it; then run the actions.

        A bounce does not count if an earlier hit in this step has already knocked
        the gizmo down. So a target that two balls hit at once pays once.
        """
        solid = [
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
        """Line up the action of each gizmo that is connected to a source."""
        self.actions += [(name, source) for name in self.wiring.targets.get(source, ())]

    def run_actions(self) -> None:
        """Run the actions that have been lined up."""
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
        for job in self.timers.pop(self.steps, ()):
            job()
        if self.triggers:
            for name in self.triggers:
                self.queue_actions(name)
            self.triggers -= Counter(self.triggers.keys())
        self.run_actions()

    def record(
        self, kind: str, gizmo: str = "", ball: str = "", cause: str | KeyMove = ""
    ) -> None:
        """Add an event to this step's list, and show it to the scoreboard."""
        self.events.append(event := Event(self.time, kind, gizmo, ball, cause))
        if gizmo and gizmo not in self.worlds:
            self.scoreboard.read(event, self.gizmo(gizmo))

    # Where balls are. Only `put_in_play` and `keep_in` change `ball.place`.

    def serve(self, ball: Ball, start: BallStart) -> None:
        """Start a ball. In an absorber it is held if still, and leaving if not."""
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
        """Put a ball into play, perhaps inside a gizmo that it must first leave."""
        ball.place, ball.inside = Place(IN_PLAY), inside
        self.activate(ball.platform).add(ball)
        if inside and ball not in self.crossing:
            self.crossing.append(ball)

    def keep_in(self, ball: Ball, state: str, gizmo: Gizmo, spot: Point) -> None:
        """Keep a ball out of play, at a point in a gizmo."""
        if ball in self.worlds[ball.platform].balls:
            self.worlds[ball.platform].remove(ball)
        self.catches += 1
        ball.place, ball.inside = Place(state, gizmo.name, self.catches), ()
        ball.platform, (ball.x, ball.y) = gizmo.platform, spot

    def let_out(self, ball: Ball, kind: str) -> bool:
        """Put a kept ball into play where it is, unless another is in the way."""
        if not self.worlds[ball.platform].has_room(ball.x, ball.y):
            return False
        self.record(kind, ball.place.gizmo, ball.name)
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
        if not (isinstance(name, str) and (item := self.board.find(name))):
            raise SlipError("must give game.trigger a gizmo's name, like self.name")
        self.triggers[item.name] += 1

    def count_hit(self, name: str, ball: Ball) -> None:
        """Score a hit on a gizmo, and fire its trigger."""
        if not isinstance(name, str):
            raise SlipError("must give game.count_hit a gizmo's name, like self.name")
        self.record(HIT, name, ball.name)
        if name in self.worlds or self.gizmo(name).triggers:
            self.queue_actions(name)

    def linked(self, gizmo: Gizmo) -> list[Gizmo]:
        """Return the gizmos that this one's trigger sets off."""
        return [self.gizmo(name) for name in self.wiring.targets.get(gizmo.name, ())]

    def bank(self, gizmo: Gizmo) -> list[Gizmo]:
        """Return the gizmos in this one's bank, or it alone if it has none."""
        names = self.wiring.banks.get(gizmo.bank, [gizmo.name])
        return [self.gizmo(name) for name in names]

    def clear_bank(self, last: Gizmo) -> None:
        """Run, once, the action of all that is connected to any gizmo of a bank."""
        self.record(BANK, last.name)
        names = [each.name for gizmo in self.bank(last) for each in self.linked(gizmo)]
        self.actions += [(name, last.name) for name in dict.fromkeys(names)]

    def move(self, gizmo: Gizmo, x: int, y: int) -> bool:
        """Move a gizmo, with any balls that it holds, unless something is there."""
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
        shapes = self.note_bars(self.shapes_of(gizmo))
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
        """Return the balls in play on a gizmo's platform, this near to its centre."""
        balls, centre = self.worlds[gizmo.platform].balls, gizmo.centre
        near = [ball for ball in balls if dist(centre, (ball.x, ball.y)) <= distance]
        self.lent += near
        return near

    def push(self, ball: Ball, dvx: float, dvy: float) -> None:
        """Add to the velocity of a ball in play, up to the speed limit, and wake it."""
        if not (isfinite(dvx) and isfinite(dvy)):
            raise SlipError("must give game.push finite numbers; check its divisions")
        if not ball.held_by:
            ball.vx, ball.vy = ball.vx + dvx, ball.vy + dvy
            excess = max(1.0, ball.speed / FASTEST_START)
            ball.vx, ball.vy = ball.vx / excess, ball.vy / excess
            ball.wake()

    def hold(self, ball: Ball, gizmo: Gizmo, spot: Point) -> None:
        """Keep a caught ball still at a point in a gizmo."""
        self.keep_in(ball, HELD, gizmo, spot)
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
        """Make a caught ball come out at the centre of a gizmo, as this step ends."""
        self.keep_in(ball, WAITING, way_out, way_out.centre)
        self.timers.setdefault(self.steps, []).append(partial(self.arrive, ball))


def has_tick(gizmo: Gizmo) -> bool:
    """Return True if a gizmo's kind has a `tick` method of its own to run."""
    return callable(gizmo.tick) and type(gizmo).tick is not Gizmo.tick
