"""The rules of a game: three lives, ball save, nudges, and what is announced."""

from math import inf

from gizmoball.board.board import Board
from gizmoball.board.events import BANK, CATCH, HIT, LAUNCH, LOST, Event
from gizmoball.board.items import KeyMove
from gizmoball.board.kinds import Target
from gizmoball.board.wiring import keys_for
from gizmoball.game.simulation import Simulation
from gizmoball.physics.ball import HELD, Ball
from gizmoball.physics.geometry import STEPS_PER_SECOND

LIVES = 3
SAVE_SECONDS = 5  # A last ball that drains this soon after its launch is given back.
RETURN_SECONDS = 1  # For so long after it drains, a ball is on its way to a launcher.
NEWS_SECONDS = 2.5  # How long an announcement is shown.
NUDGE_SPEED = 8.0  # The L/s that a nudge adds to a ball, against gravity.

Move = KeyMove | str  # What a player can do: move a key, or NUDGE.


class Match:
    """A Simulation, played by the rules until the last life is lost.

    Three sorts of gizmo hold balls. A launcher holds one until a key fires it. A lock
    has no key, so only another gizmo can fire it. A drain catches the balls that are
    lost, and the last one in play costs a life.
    """

    def __init__(self, board: Board, seed: int | None) -> None:
        """Start at time 0."""
        self.simulation = Simulation(board, seed)
        self.lives = LIVES
        self.may_save = True  # This life has not yet had its ball saved.
        self.nudges = 0  # In this life.
        self.keys_down: set[int] = set()
        self.drains = [gizmo.name for gizmo in board.gizmos if gizmo.drains]
        fired = {link.target for link in board.links}
        self.unlinked_drains = [name for name in self.drains if name not in fired]
        targets = [gizmo for gizmo in board.gizmos if isinstance(gizmo, Target)]
        # For each skill shot, by name, the launch speed that hits it.
        self.skill_shots = {t.name: t.skill_speed for t in targets if t.skill_speed}
        self.launched: dict[str, float] = {}  # When each ball was last launched.
        self.drained: dict[str, float] = {}  # When each ball last drained.
        self.from_play: set[str] = set()  # Balls that went from play into a launcher.
        self.multiball = len(self.in_play()) > 1
        self.announced: dict[str, float] = {}  # When each announcement was made.

    @property
    def over(self) -> bool:
        """Whether the last life is lost."""
        return self.lives <= 0

    def in_play(self) -> list[Ball]:
        """Return the balls that keep this life going.

        Those are the balls that are not held, and any that went from play into a
        launcher. A ball that drained within the last second, and has not left a
        launcher since, does not count.
        """
        return [
            ball
            for ball in self.simulation.balls
            if (ball.place.state != HELD or ball.name in self.from_play)
            and not self.within(RETURN_SECONDS, self.drained, ball.name)
        ]

    def within(self, seconds: float, times: dict[str, float], name: str) -> bool:
        """Return True if `times[name]` exists, and is at most `seconds` ago."""
        return self.simulation.time - times.get(name, -inf) <= seconds

    def announce(self, text: str) -> None:
        """Add some text to the news, which the panel shows for a moment."""
        self.announced.pop(text, None)  # If it is a repeat, it goes to the end.
        self.announced[text] = self.simulation.time

    def news(self) -> list[str]:
        """Return the announcements that are still fresh, the latest last."""
        times = self.announced
        return [text for text in times if self.within(NEWS_SECONDS, times, text)]

    # What a player can do

    def move(self, move: Move) -> None:
        """Move a key, or nudge."""
        if not isinstance(move, KeyMove):
            self.nudge()
            return
        self.simulation.key(move)
        self.keys_down.discard(move.key)
        if move.way == "down":
            self.keys_down.add(move.key)

    def nudge(self) -> None:
        """Throw each free ball up and a little aside. If none is free, fire some."""
        simulation = self.simulation
        self.nudges += 1
        free = [ball for ball in simulation.balls if not ball.held_by]
        up = -1 if simulation.laws.gravity >= 0 else 1
        for ball in free:
            aside = simulation.game.rng.choice([-1, 1]) * simulation.game.rng.uniform(
                2, 4
            )
            simulation.game.push(ball, aside, up * NUDGE_SPEED)
        if not free:
            self.nudge_holders()

    def nudge_holders(self) -> None:
        """Fire the launchers that hold balls, or else the drains, or else one lock."""
        balls = sorted(self.simulation.balls, key=lambda ball: ball.place.order)
        holders = list(dict.fromkeys(ball.place.gizmo for ball in balls))
        launchers = [name for name in holders if keys_for(self.simulation.board, name)]
        drains = [name for name in holders if name in self.drains]
        for name in launchers or drains or holders[:1]:
            self.simulation.nudge(name)

    # The rules

    def step(self) -> list[Event]:
        """Play one step, and return its events."""
        events = self.simulation.step()
        for event in events:
            self.announce_score(event)
        if any(event.kind in (CATCH, LAUNCH) for event in events):
            events += self.apply_life_rules(events)
        if self.simulation.steps % STEPS_PER_SECOND == 0:
            self.empty_unlinked_drains()
        return events

    def announce_score(self, event: Event) -> None:
        """Announce an event if it is a skill shot or a cleared bank."""
        scoreboard = self.simulation.scoreboard
        if event.kind == HIT and event.gizmo in self.skill_shots:
            paid = [
                f"{a.points:+,}" for a in scoreboard.awards if a.gizmo == event.gizmo
            ]
            self.announce(" ".join(["Skill shot!", *paid[-1:]]))
        elif event.kind == BANK and (
            bank := self.simulation.gizmos.named(event.gizmo).bank
        ):
            self.announce(f"{bank} cleared: x{scoreboard.multiplier}")

    def apply_life_rules(self, events: list[Event]) -> list[Event]:
        """Note a step's catches and launches, and act on how many balls are left.

        Announce multiball, or deal with a last ball that has drained. Return any new
        events: a LOST, if that has cost a life.
        """
        drain, just_launched = "", False
        for time, kind, gizmo, ball, _ in events:
            if kind == CATCH:
                self.from_play.discard(ball)
                returning = self.within(RETURN_SECONDS, self.drained, ball)
                if gizmo in self.drains:
                    drain, self.drained[ball] = gizmo, time
                    just_launched |= self.within(SAVE_SECONDS, self.launched, ball)
                elif keys_for(self.simulation.board, gizmo) and not returning:
                    self.from_play.add(ball)
            elif kind == LAUNCH:
                self.launched[ball] = time
                if gizmo not in self.drains:
                    self.drained.pop(ball, None)
        balls = len(self.in_play())
        if drain and not balls:
            self.last_ball_drains(drain, just_launched)
        if balls > 1 and not self.multiball:
            self.announce("Multiball!")
        self.multiball = balls > 1
        return self.simulation.take_events()

    def last_ball_drains(self, drain: str, just_launched: bool) -> None:
        """Lose a life. But once in each life, a ball just launched is saved."""
        if just_launched and self.may_save:
            self.may_save = False
            self.announce("Ball saved")
        else:
            self.lives -= 1
            self.may_save, self.nudges = True, 0
            self.simulation.record(LOST, drain)
            self.announce("Ball lost")

    def empty_unlinked_drains(self) -> None:
        """Send the balls in a drain that nothing fires back to where they began.

        A ball that began in a lock goes back at once. Any other waits until none is in
        play. Otherwise two balls could keep replacing each other, and lose no life.
        """
        simulation = self.simulation
        balls = [
            ball for ball in simulation.balls if ball.held_by in self.unlinked_drains
        ]
        none_in_play = bool(balls) and not self.in_play()
        for ball in balls:
            start, home = (
                simulation.balls.start_of(ball),
                simulation.balls.home_of(ball),
            )
            locked = home and start.still and not keys_for(simulation.board, home.name)
            if locked or none_in_play:
                self.drained.pop(ball.name, None)
                simulation.serve_again(ball)
