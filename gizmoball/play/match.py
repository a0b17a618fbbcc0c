"""A game with three balls to lose, that can be wound back."""

from collections import deque
from typing import NamedTuple

from ..board import Board
from ..geometry import STEPS_PER_SECOND
from ..items import KeyMove
from ..simulation import Simulation

LIVES = 3
LONGEST_REWIND = 10  # Seconds.
NUDGE = "nudge"

Move = KeyMove | str  # What a player can do: move a key, or NUDGE.


class Second(NamedTuple):
    """The game as a second began, and each move since, with its step."""

    game: Simulation
    moves: list[tuple[int, Move]]


class Match:
    """One game, from the first ball to the last."""

    def __init__(self, board: Board, seed: int | None) -> None:
        """Start at time 0."""
        self.game = Simulation(board, seed)
        self.past = deque([Second(self.game.copy(), [])], maxlen=LONGEST_REWIND + 1)
        self.drains = [gizmo.name for gizmo in board.gizmos if gizmo.drains]
        fired = {link.target for link in board.links}
        self.dead_ends = [name for name in self.drains if name not in fired]
        self.starts = {start.name: start for start in board.balls}

    @property
    def lives(self) -> int:
        """The balls left to lose."""
        return max(0, LIVES - self.game.drained)

    @property
    def over(self) -> bool:
        """Whether the last ball has drained."""
        return not self.lives

    def move(self, move: Move) -> None:
        """Move a key or nudge the table, and remember it."""
        self.past[-1].moves.append((self.game.steps, move))
        if isinstance(move, KeyMove):
            self.game.key(move)
        else:
            self.game.nudge()

    def step(self) -> None:
        """Play one step, unless the game is over."""
        if self.over:
            return
        self.game.step()
        if self.game.steps % STEPS_PER_SECOND == 0:
            self.serve_again()
            self.past.append(Second(self.game.copy(), []))

    def serve_again(self) -> None:
        """Send the balls in a drain that nothing can fire back to where they began."""
        game = self.game
        for drain in self.dead_ends:
            for ball in list(game.held[drain]):
                start = self.starts[ball.name]
                if game.worlds[start.platform].has_room(start.x, start.y):
                    game.held[drain].remove(ball)
                    game.serve(ball, start)

    def rewind(self) -> bool:
        """Go back one second, or return False if no more is remembered.

        A game repeats exactly, so replay from the whole second before.
        """
        target = max(0, self.game.steps - STEPS_PER_SECOND)
        if not self.past[0].game.steps <= target < self.game.steps:
            return False
        while self.past[-1].game.steps > target:
            self.past.pop()
        start, moves = self.past.pop()
        self.game = start.copy()
        self.past.append(Second(start, []))
        for step in range(start.steps, target):
            for move in [move for when, move in moves if when == step]:
                self.move(move)
            self.step()
        self.let_go()
        return True

    def let_go(self) -> None:
        """Release every key, so that no flipper is left up with no finger on it."""
        for key in list(self.game.keys_down):
            self.move(KeyMove(key, "up"))
