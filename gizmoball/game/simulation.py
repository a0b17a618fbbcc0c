"""A running game, a step at a time. Start reading at `step`.

A Simulation never changes its Board, so to restart is to make a new one. Rewind
keeps deep copies of it.
"""

from random import Random

from gizmoball.board.board import FRICTION, GRAVITY, Board
from gizmoball.board.events import ACTION, CATCH, KEY, Event
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import NUDGE, KeyMove
from gizmoball.board.slips import check_velocity
from gizmoball.board.standard_kinds import BUILT_IN
from gizmoball.board.wiring import Wiring
from gizmoball.game.for_gizmos import GameForGizmos
from gizmoball.game.live_balls import LiveBalls
from gizmoball.game.live_gizmos import LiveGizmos
from gizmoball.game.schedule import Cause, Schedule
from gizmoball.game.scoreboard import Scoreboard
from gizmoball.game.worlds import Worlds
from gizmoball.physics.ball import Ball
from gizmoball.physics.collision_queue import Hit
from gizmoball.physics.geometry import STEPS_PER_SECOND
from gizmoball.physics.laws import Laws, Outcome


class Simulation:
    """A board in motion."""

    def __init__(self, board: Board, seed: int | None = 0) -> None:
        """Set up a board at time 0. The same seed gives the same game."""
        self.wiring = Wiring(board)
        gravity, friction = board.settings[GRAVITY], board.settings[FRICTION]
        self.laws = Laws(*gravity.numbers, *friction.numbers)
        self.worlds = Worlds(board, self.laws, self.outcome_of)
        self.gizmos = LiveGizmos(self.wiring, self.worlds)
        self.balls = LiveBalls(self.gizmos, self.record)
        self.schedule = Schedule(self.wiring)
        self.scoreboard = Scoreboard([gizmo.name for gizmo in board.gizmos])
        self.game = GameForGizmos(self.gizmos, self.balls, self.schedule, Random(seed))
        self.events: list[Event] = []  # Recorded, and waiting for `take_events`.
        self.ticking = [gizmo.name for gizmo in board.gizmos if has_tick(gizmo)]
        self.has_new_kinds = any(type(each) not in BUILT_IN for each in board.gizmos)
        for ball in self.balls:
            self.serve(ball)

    @property
    def board(self) -> Board:
        """The board that is being played, as it is saved."""
        return self.wiring.board

    @property
    def steps(self) -> int:
        """The steps played."""
        return self.schedule.steps

    @property
    def time(self) -> float:
        """The seconds played."""
        return self.schedule.steps / STEPS_PER_SECOND

    # A step, and its phases

    def step(self) -> list[Event]:
        """Play 1/120 of a second, and return what has happened since the last step."""
        self.tick()
        hits = self.worlds.step()
        self.react(hits)
        self.finish_step()
        if self.has_new_kinds:
            self.check_velocities()
        return self.take_events() if self.events else []

    def tick(self) -> None:
        """Move the clock on, and call `tick` for each gizmo that has one."""
        self.schedule.steps += 1
        for name in self.ticking:
            if name not in self.gizmos.removed:
                self.gizmos.named(name).tick(self.game)
        if self.has_new_kinds:
            self.check_velocities()

    def react(self, hits: list[Hit]) -> None:
        """Tell the gizmos what the balls have done, and run the actions that follow.

        First note which balls have left gizmos, so that an absorber knows when it can
        fire again. Most steps have nothing to tell, and skip all this for speed.
        """
        if hits or self.balls.passing:
            self.follow_passing_balls()
            self.report_hits(hits)
            self.run_actions()

    def finish_step(self) -> None:
        """Run the timers that are due, let balls out of exits, and fire triggers.

        Timers come before triggers, so that a trigger which a timer fires is not late.
        A ball that one of these timers or actions sends arrives in the next step.
        """
        schedule = self.schedule
        if (
            schedule.timers
            or schedule.triggers
            or schedule.actions
            or self.balls.waiting
        ):
            already_waiting = list(self.balls.waiting)
            self.run_timers()
            self.balls.let_arrive(already_waiting)
            schedule.fire_triggers()
            self.run_actions()

    # What follows a hit

    def outcome_of(self, ball: Ball, owner: str) -> Outcome:
        """Tell the physics what becomes of a ball that touches a gizmo or a wall."""
        if owner in self.worlds:  # It is a platform's name, so this is its wall.
            return Outcome.BOUNCE
        gizmo = self.gizmos.named(owner)
        if not gizmo.blocks(self.game, ball):
            return Outcome.PASS
        return Outcome.CATCH if gizmo.catches(self.game, ball) else Outcome.BOUNCE

    def report_hits(self, hits: list[Hit]) -> None:
        """Tell each gizmo that a ball has entered it, been caught, or bounced off."""
        solid = [self.outcome_of(h.ball, h.owner) is Outcome.BOUNCE for h in hits]
        for hit, was_solid in zip(hits, solid, strict=True):
            if hit.owner in self.worlds:  # A wall has a trigger, and nothing else.
                self.game.count_hit(hit.owner, hit.ball)
            elif hit.outcome is Outcome.PASS:
                self.ball_entered(self.gizmos.named(hit.owner), hit.ball)
            elif hit.outcome is Outcome.CATCH:
                self.ball_caught(self.gizmos.named(hit.owner), hit.ball)
            else:
                self.ball_bounced(self.gizmos.named(hit.owner), hit.ball, was_solid)

    def ball_entered(self, gizmo: Gizmo, ball: Ball) -> None:
        """Tell a gizmo that a ball has begun to pass through it."""
        self.balls.note_passing(ball)
        if gizmo.name not in self.gizmos.removed:
            gizmo.enter(self.game, ball)
            check_velocity(ball.vx, ball.vy)

    def ball_caught(self, gizmo: Gizmo, ball: Ball) -> None:
        """Give a gizmo the ball that it has taken out of play."""
        if gizmo.name in self.gizmos.removed:  # By an earlier hit in this step.
            self.game.send(ball, gizmo)  # So the ball comes out where the gizmo was.
        else:
            self.game.count_hit(gizmo.name, ball)
            self.record(CATCH, gizmo.name, ball.name)
            gizmo.catch(self.game, ball)
            check_velocity(ball.vx, ball.vy)

    def ball_bounced(self, gizmo: Gizmo, ball: Ball, was_solid: bool) -> None:
        """Count a bounce, unless an earlier hit has just opened or removed the gizmo.

        Two balls can bounce off a target in one step. The first hit drops it, so the
        second must not pay. To tell, the gizmo is asked twice whether it is solid to
        the ball: before any hit is reported (`was_solid`), and now. Asking only now
        would lose every hit on a one-way gate, which never blocks a departing ball.
        """
        if gizmo.name in self.gizmos.removed:
            return
        has_opened = was_solid and not gizmo.blocks(self.game, ball)
        if not has_opened:
            self.game.count_hit(gizmo.name, ball)
            gizmo.hit(self.game, ball)
            check_velocity(ball.vx, ball.vy)

    def follow_passing_balls(self) -> None:
        """Follow each ball in play through the gizmos that it is inside."""
        for ball in self.balls.passing:
            for name in ball.inside:
                if ball in self.worlds[ball.platform].balls:  # Unless it is now caught.
                    self.follow_ball(self.gizmos.named(name), ball)
        self.balls.passing = [ball for ball in self.balls.passing if ball.inside]

    def follow_ball(self, gizmo: Gizmo, ball: Ball) -> None:
        """Tell a gizmo that a ball is inside, or else let the ball hit it again."""
        is_gone = gizmo.platform != ball.platform or gizmo.name in self.gizmos.removed
        if not is_gone and gizmo.overlaps(ball.x, ball.y):
            gizmo.while_inside(self.game, ball)
            check_velocity(ball.vx, ball.vy)
        else:
            ball.inside = tuple(name for name in ball.inside if name != gizmo.name)
            ball.wake()

    def run_actions(self) -> None:
        """Run the queued actions. Any that they queue wait for the next call."""
        for name, cause in self.schedule.take_actions():
            if name not in self.gizmos.removed:
                self.schedule.cause = cause
                self.record(ACTION, name, cause=cause)
                self.gizmos.named(name).act(self.game)
        self.schedule.cause = ""

    def run_timers(self) -> None:
        """Call the methods that are due in this step, but not a removed gizmo's."""
        for method, args in self.schedule.timers.pop(self.steps, ()):
            owner = getattr(method, "__self__", None)  # The object whose method it is.
            if not (isinstance(owner, Gizmo) and owner.name in self.gizmos.removed):
                method(*args)

    def check_velocities(self) -> None:
        """Check every ball, as any method of a student's gizmo may have changed it.

        A hook's own ball is also checked at once, so that the error can name its class.
        """
        for ball in self.balls:
            check_velocity(ball.vx, ball.vy)

    # Events

    def record(
        self, kind: str, gizmo: str = "", ball: str = "", cause: Cause = ""
    ) -> None:
        """Record an event of some kind, such as HIT, and pass it to the scoreboard."""
        self.events.append(event := Event(self.time, kind, gizmo, ball, cause))
        if gizmo and gizmo not in self.worlds:
            self.scoreboard.update(event, self.gizmos.named(gizmo))

    def take_events(self) -> list[Event]:
        """Return the events that have been recorded since this was last called."""
        events, self.events = self.events, []
        return events

    # What a player, or the rules of a match, can do

    def key(self, move: KeyMove) -> None:
        """Press or release a key, and run the actions that are connected to that."""
        self.record(KEY, cause=move)
        self.schedule.queue_actions(move)
        self.run_actions()

    def nudge(self, name: str) -> None:
        """Make a gizmo fire a ball that it holds, as a nudge does if none is free."""
        self.schedule.actions.append((name, NUDGE))
        self.run_actions()

    def serve(self, ball: Ball) -> None:
        """Put a ball at its start, with its starting velocity.

        If it starts in an absorber, a still ball is held there, even if the absorber
        has moved, and a moving one flies out.
        """
        start, home = self.balls.start_of(ball), self.balls.home_of(ball)
        ball.platform, ball.x, ball.y = start.platform, start.x, start.y
        ball.vx, ball.vy = start.vx, start.vy
        if home and start.still:
            home.catch(self.game, ball)
        else:
            self.balls.put_in_play(ball, home.name if home else "")

    def serve_again(self, ball: Ball) -> None:
        """Serve a held ball, unless a ball or a gizmo is now in the way."""
        start, home = self.balls.start_of(ball), self.balls.home_of(ball)
        leaving, point = home.name if home else "", (start.x, start.y)
        if (home and start.still) or self.balls.has_room(
            start.platform, point, leaving
        ):
            self.serve(ball)


def has_tick(gizmo: Gizmo) -> bool:
    """Return True if a kind has its own `tick`, and that is a method, not a value."""
    return callable(gizmo.tick) and type(gizmo).tick is not Gizmo.tick
