"""A running game, a step at a time. Start reading at `step`.

A Simulation never changes its Board, so to restart is to make a new one. Rewind
keeps deep copies of it. Its parts are in the folder `game`.
"""

from math import dist
from random import Random

from gizmoball.board.board import FRICTION, GRAVITY, Board
from gizmoball.board.events import ACTION, CATCH, KEY, Event
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import NUDGE, KeyMove
from gizmoball.board.placement import home_of, is_held
from gizmoball.board.slips import RENAME_TICK, SlipError, takes
from gizmoball.board.wiring import Wiring
from gizmoball.game.calls import Calls
from gizmoball.game.custody import Custody
from gizmoball.game.layout import Layout
from gizmoball.game.schedule import Cause, Schedule
from gizmoball.physics.ball import Ball
from gizmoball.physics.event_queue import Hit
from gizmoball.physics.geometry import STEPS_PER_SECOND
from gizmoball.physics.laws import Laws, Outcome
from gizmoball.scoreboard import Scoreboard


class Simulation:
    """A board in motion. Gizmos and platforms are known here by their names."""

    def __init__(self, board: Board, seed: int | None = 0) -> None:
        """Set up a board at time 0. The same seed gives the same game."""
        wiring = Wiring(board)
        self.laws = Laws(*board.settings[GRAVITY][0], *board.settings[FRICTION][0])
        self.layout = Layout(wiring, self.laws, self.outcome_of)
        self.custody = Custody(self.layout, self.record)
        self.schedule = Schedule(wiring)
        self.calls = Calls(self.custody, self.schedule, Random(seed))
        self.scoreboard = Scoreboard([gizmo.name for gizmo in board.gizmos])
        self.events: list[Event] = []  # Recorded, and waiting for `take_events`.
        self.ticking = [gizmo.name for gizmo in board.gizmos if has_tick(gizmo)]
        # Shorter names for what the rest of the program reads most.
        self.balls, self.bars = self.custody.balls, self.layout.bars
        self.gizmo, self.gizmos = self.layout.gizmo, self.layout.gizmos
        self.gizmos_on, self.worlds = self.layout.gizmos_on, self.layout.worlds
        for ball in self.balls:
            self.serve(ball)

    @property
    def board(self) -> Board:
        """The board that is being played, as it is saved."""
        return self.layout.wiring.board

    @property
    def steps(self) -> int:
        """The steps played."""
        return self.schedule.steps

    @property
    def time(self) -> float:
        """The seconds played."""
        return self.calls.time

    # A step, and what follows a hit

    def step(self) -> list[Event]:
        """Play 1/120 of a second, and return what has happened since the last step."""
        layout, custody, schedule = self.layout, self.custody, self.schedule
        schedule.steps += 1
        for name in self.ticking:
            if name not in layout.removed:
                self.about_to_run(name).tick(self.calls)
        hits: list[Hit] = []
        for world in layout.busy:
            hits += world.step()
        if schedule.steps % STEPS_PER_SECOND == 0:  # Stop stepping the empty worlds.
            layout.busy = [world for world in layout.busy if not world.idle]
        if hits or custody.crossing:
            # `follow_crossing` notes which balls have come out of gizmos. It must go
            # first, as an absorber will not fire while its last ball is still inside.
            self.follow_crossing()
            self.react(hits)
            self.run_actions()
        if schedule.timers or schedule.fired or schedule.actions or custody.arriving:
            self.finish_step()
        return self.take_events()

    def react(self, hits: list[Hit]) -> None:
        """Tell each gizmo that a ball has passed into it, been caught, or bounced.

        A bounce does not count if an earlier hit in this step has already made the
        gizmo passable. So a target that two balls hit at once pays once.
        """
        calls = self.calls
        # For each hit, whether its gizmo is solid before any of them reacts. A one-way
        # gate is not, now that its ball has turned round, and yet its hit must count.
        solid = [
            self.outcome_of(ball, owner) is Outcome.BOUNCE for ball, owner, _, _ in hits
        ]
        for (ball, owner, _, outcome), was_solid in zip(hits, solid, strict=True):
            if owner in self.worlds:  # It hit a wall, which its platform owns.
                calls.count_hit(owner, ball)
                continue
            gizmo = self.about_to_run(owner)
            if outcome is Outcome.PASS:
                self.custody.follow(ball)
            if owner in self.layout.removed:  # By an earlier hit in this step.
                if outcome is Outcome.CATCH:
                    calls.send(ball, gizmo)  # Put the ball back into play.
            elif outcome is Outcome.PASS:
                gizmo.enter(calls, ball)
            elif outcome is Outcome.CATCH:
                calls.count_hit(owner, ball)
                self.record(CATCH, owner, ball.name)
                gizmo.catch(calls, ball)
            elif not was_solid or gizmo.blocks(calls, ball):
                calls.count_hit(owner, ball)
                gizmo.hit(calls, ball)

    def run_actions(self) -> None:
        """Run the queued actions. Any that they queue wait for the next call."""
        for name, cause in self.schedule.take_actions():
            if name not in self.layout.removed:
                self.calls.cause = cause
                self.record(ACTION, name, cause=cause)
                self.about_to_run(name).act(self.calls)
        self.calls.cause = ""

    def finish_step(self) -> None:
        """Run the timers that are due, let balls out of exits, and obey triggers.

        Timers come before triggers, so that a trigger which a timer fires is not late.
        A ball that a timer or an action sends from here arrives in the next step.
        """
        sent = list(self.custody.arriving)
        for owner, method, args in self.schedule.timers.pop(self.steps, ()):
            self.calls.caller = owner
            if not (isinstance(owner, Gizmo) and owner.name in self.layout.removed):
                method(*args)
        self.custody.let_arrive(sent)
        self.schedule.queue_fired()
        self.run_actions()

    def follow_crossing(self) -> None:
        """Call `while_inside` for each ball that is passing through a gizmo.

        Once a ball is clear of the gizmo, they can collide again.
        """
        custody = self.custody
        for ball in custody.crossing:
            if ball not in self.worlds[ball.platform].balls:  # It has just been caught.
                continue
            for name in ball.inside:
                gizmo = self.about_to_run(name)
                gone = gizmo.platform != ball.platform or name in self.layout.removed
                if not gone and gizmo.overlaps(ball.x, ball.y):
                    gizmo.while_inside(self.calls, ball)
                else:
                    ball.inside = tuple(each for each in ball.inside if each != name)
                    ball.wake()
        custody.crossing = [ball for ball in custody.crossing if ball.inside]

    def outcome_of(self, ball: Ball, owner: str) -> Outcome:
        """Tell the physics what becomes of a ball that touches a gizmo or a wall."""
        if owner in self.worlds:  # A platform owns its walls.
            return Outcome.BOUNCE
        calls = self.calls
        earlier, gizmo = calls.caller, self.about_to_run(owner)
        outcome = Outcome.PASS
        if gizmo.blocks(calls, ball):
            outcome = Outcome.CATCH if gizmo.catches(calls, ball) else Outcome.BOUNCE
        calls.caller = earlier  # The physics may ask in the middle of a gizmo's call.
        return outcome

    def about_to_run(self, name: str) -> Gizmo:
        """Return a gizmo whose method is about to run, noting it in case it slips."""
        self.calls.caller = gizmo = self.gizmo(name)
        return gizmo

    # Events

    def record(
        self, kind: str, gizmo: str = "", ball: str = "", cause: Cause = ""
    ) -> None:
        """Record an event of some kind, such as HIT, and pass it to the scoreboard."""
        self.events.append(event := Event(self.time, kind, gizmo, ball, cause))
        if gizmo and gizmo not in self.worlds:
            self.scoreboard.read(event, self.gizmo(gizmo))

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
        """Run one gizmo's action for a nudge, to fire a ball that it holds."""
        self.schedule.actions.append((name, NUDGE))
        self.run_actions()

    def serve(self, ball: Ball) -> None:
        """Put a ball at its start, with its starting velocity.

        If that is inside an absorber, a still ball is held, and a moving one flies out.
        """
        start = self.custody.start_of(ball)
        ball.platform, ball.x, ball.y = start.platform, start.x, start.y
        ball.vx, ball.vy = start.vx, start.vy
        home = home_of(self.board, start.platform, start.x, start.y)
        if home and start.still:
            self.about_to_run(home.name).catch(self.calls, ball)
        else:
            self.custody.put_in_play(ball, (home.name,) if home else ())

    def serve_again(self, ball: Ball) -> None:
        """Put a held ball back at its start, unless a ball or a gizmo is in the way."""
        start = self.custody.start_of(ball)
        x, y = start.x, start.y
        blocked = not self.worlds[start.platform].has_room(x, y) or any(
            gizmo.overlaps(x, y, self.layout.shapes_of(gizmo))
            for gizmo in self.gizmos_on(start.platform)
            if dist(gizmo.centre, (x, y)) < gizmo.width + gizmo.height
            and not gizmo.houses(x, y)
        )
        if is_held(self.board, start) or not blocked:
            self.serve(ball)


def has_tick(gizmo: Gizmo) -> bool:
    """Return True if a gizmo's kind has a `tick` method of its own to run."""
    is_own = callable(gizmo.tick) and type(gizmo).tick is not Gizmo.tick
    if is_own and not takes(gizmo.tick, "game"):
        raise SlipError(gizmo, RENAME_TICK)
    return is_own
