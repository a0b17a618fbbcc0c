"""The rules of a game: three lives, ball save, and what is worth announcing."""

from math import inf

from gizmoball.board.board import Board
from gizmoball.board.events import BANK, CATCH, LAUNCH, Event
from gizmoball.board.items import KeyMove
from gizmoball.board.placement import home_of
from gizmoball.physics.ball import HELD, Ball
from gizmoball.physics.geometry import STEPS_PER_SECOND
from gizmoball.simulation import Simulation

LIVES = 3
SAVE_SECONDS = 5  # A last ball that drains this soon after its launch is given back.
RETURN_SECONDS = 1  # A drain may fire a ball to the plunger: that is not yet play.
NEWS_SECONDS = 2.5
NUDGE = "nudge"

Move = KeyMove | str  # What a player can do: move a key, or NUDGE.


class Match:
    """One game, from the first ball to the last."""

    def __init__(self, board: Board, seed: int | None) -> None:
        """Start at time 0."""
        self.game = Simulation(board, seed)
        self.lives = LIVES
        self.may_save = True
        self.keys_down: set[int] = set()
        self.drains = [gizmo.name for gizmo in board.gizmos if gizmo.drains]
        fired = {link.target for link in board.links}
        self.dead_ends = [name for name in self.drains if name not in fired]
        self.launched: dict[str, float] = {}  # When each ball last was.
        self.drained: dict[str, float] = {}
        self.multiball = len(self.in_play()) > 1
        self.announced: dict[str, float] = {}

    @property
    def over(self) -> bool:
        """Whether the last life is lost."""
        return not self.lives

    def in_play(self) -> list[Ball]:
        """Return the balls that are neither held nor on their way from a drain."""
        return [
            ball
            for ball in self.game.balls
            if ball.place.state != HELD
            and not self.within(RETURN_SECONDS, self.drained, ball.name)
        ]

    def within(self, seconds: float, times: dict[str, float], name: str) -> bool:
        """Return True if a name's time in a table is no more than seconds ago."""
        return self.game.time - times.get(name, -inf) <= seconds

    def announce(self, text: str) -> None:
        """Have something shown for a moment."""
        self.announced.pop(text, None)
        self.announced[text] = self.game.time

    def news(self) -> list[str]:
        """Return the announcements that are still fresh, the latest last."""
        return [
            t for t in self.announced if self.within(NEWS_SECONDS, self.announced, t)
        ]

    def move(self, move: Move) -> None:
        """Move a key, or nudge the table."""
        if not isinstance(move, KeyMove):
            self.game.nudge()
            return
        self.game.key(move)
        self.keys_down.discard(move.key)
        if move.way == "down":
            self.keys_down.add(move.key)

    def step(self) -> list[Event]:
        """Play one step, and return its events."""
        events = self.game.step()
        if any(event.kind in (CATCH, LAUNCH, BANK) for event in events):
            self.judge(events)
        if self.game.steps % STEPS_PER_SECOND == 0:
            self.empty_dead_ends()
        return events

    def judge(self, events: list[Event]) -> None:
        """Apply the rules to what has happened in one step."""
        saved = []  # For each ball that drained, whether it was only just launched.
        for time, kind, gizmo, ball, _ in events:
            if kind == CATCH and gizmo in self.drains:
                self.drained[ball] = time
                saved.append(self.within(SAVE_SECONDS, self.launched, ball))
            elif kind == LAUNCH:
                self.launched[ball] = time
                if gizmo not in self.drains:
                    self.drained.pop(ball, None)
            elif kind == BANK and (bank := self.game.saved[gizmo].bank):
                self.announce(f"{bank} cleared: x{self.game.scoreboard.multiplier}")
        balls = len(self.in_play())
        if saved and not balls:
            self.last_ball_drains(any(saved))
        if balls > 1 and not self.multiball:
            self.announce("Multiball!")
        self.multiball = balls > 1

    def last_ball_drains(self, just_launched: bool) -> None:
        """Save the ball, once a life, or lose the life and the multiplier."""
        if just_launched and self.may_save:
            self.may_save = False
            self.announce("Ball saved")
        else:
            self.lives -= 1
            self.may_save = True
            self.game.scoreboard.multiplier = 1
            self.announce("Ball lost")

    def empty_dead_ends(self) -> None:
        """Send the balls in a drain that nothing fires back to where they began.

        Only a locked ball goes back while others play. Any other would be free to
        play again at once, and then a game with two balls need never end.
        """
        game = self.game
        balls = [ball for ball in game.balls if ball.held_by in self.dead_ends]
        none_in_play = bool(balls) and not self.in_play()
        for ball in balls:
            start = game.start_of(ball)
            home = home_of(game.board, start.platform, start.x, start.y)
            locked = home and start.still and not game.keys_for(home.name)
            if locked or none_in_play:
                self.drained.pop(ball.name, None)
                game.serve_again(ball)
