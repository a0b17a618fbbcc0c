"""A match that can be wound back.

The same moves always give the same game. So it is enough to keep a copy of the match
each second, with the moves made since: rewind replays them on the copy.
"""

from collections import deque
from copy import deepcopy
from typing import NamedTuple

from gizmoball.board.events import Event
from gizmoball.board.items import KeyMove
from gizmoball.physics.geometry import STEPS_PER_SECOND
from gizmoball.play.match import Match, Move

LONGEST_REWIND = 10  # Seconds.


class Second(NamedTuple):
    """A copy of the match as a second began, and each (step, move) of that second."""

    match: Match
    moves: list[tuple[int, Move]]


class Recorder:
    """Plays a match, and remembers its last few seconds."""

    def __init__(self, match: Match) -> None:
        """Start recording."""
        self.match = match
        self.past = deque([Second(deepcopy(match), [])], maxlen=LONGEST_REWIND + 1)

    def move(self, move: Move) -> None:
        """Make a move, and remember it."""
        self.past[-1].moves.append((self.match.game.steps, move))
        self.match.move(move)

    def step(self) -> list[Event]:
        """Play one step, unless the match is over, and return its events."""
        if self.match.over:
            return []
        events = self.match.step()
        if self.match.game.steps % STEPS_PER_SECOND == 0:
            self.past.append(Second(deepcopy(self.match), []))
        return events

    def rewind(self) -> bool:
        """Go back a second, or to time 0. Return False if that is not remembered."""
        now = self.match.game.steps
        target = max(0, now - STEPS_PER_SECOND)
        if not self.past[0].match.game.steps <= target < now:
            return False
        while self.past[-1].match.game.steps > target:
            self.past.pop()
        start, moves = self.past.pop()
        self.match = deepcopy(start)
        self.past.append(Second(start, []))
        for step in range(start.game.steps, target):
            for move in [move for when, move in moves if when == step]:
                self.move(move)
            self.step()
        self.let_go()
        return True

    def let_go(self) -> None:
        """Release every key, so that no flipper is left up with no finger on it."""
        for key in sorted(self.match.keys_down):
            self.move(KeyMove(key, "up"))
