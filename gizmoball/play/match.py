"""The rules of a game: three balls to lose."""

from gizmoball.board.board import Board
from gizmoball.board.events import CATCH
from gizmoball.board.items import KeyMove
from gizmoball.physics.geometry import STEPS_PER_SECOND
from gizmoball.simulation import Simulation

LIVES = 3
NUDGE = "nudge"

Move = KeyMove | str  # What a player can do: move a key, or NUDGE.


class Match:
    """One game, from the first ball to the last."""

    def __init__(self, board: Board, seed: int | None) -> None:
        """Start at time 0."""
        self.game = Simulation(board, seed)
        self.lives = LIVES
        self.keys_down: set[int] = set()
        self.drains = [gizmo.name for gizmo in board.gizmos if gizmo.drains]
        fired = {link.target for link in board.links}
        self.dead_ends = [name for name in self.drains if name not in fired]

    @property
    def over(self) -> bool:
        """Whether the last ball has drained."""
        return not self.lives

    def move(self, move: Move) -> None:
        """Move a key, or nudge the table."""
        if not isinstance(move, KeyMove):
            self.game.nudge()
            return
        self.game.key(move)
        self.keys_down.discard(move.key)
        if move.way == "down":
            self.keys_down.add(move.key)

    def step(self) -> None:
        """Play one step."""
        for event in self.game.step():
            if event.kind == CATCH and event.gizmo in self.drains:
                self.lives = max(0, self.lives - 1)
        if self.game.steps % STEPS_PER_SECOND == 0:
            self.serve_again()

    def serve_again(self) -> None:
        """Send the balls in a drain that nothing can fire back to where they began."""
        for drain in self.dead_ends:
            for ball in self.game.held(self.game.gizmo(drain)):
                self.game.serve_again(ball)
